"""Backpropagation finds a gradient. An optimiser uses it to move the weights, in place."""

import numpy as np

from course_utils.models.arrays import Floats
from course_utils.models.compiled import compiled


class Plain:
    """Lesson 06's step."""

    def __init__(self, rate: float) -> None:
        self.rate = rate

    def __call__(self, weights: Floats, gradient: Floats) -> None:
        weights -= self.rate * gradient


class Adam(Plain):
    """Kingma and Ba's (2015): each weight moves by about `rate`, however steep its slope is."""

    n_steps = 0

    def __call__(self, weights: Floats, gradient: Floats) -> None:
        if not self.n_steps:
            self.means, self.squares = np.zeros((2, len(weights)))
        self.n_steps += 1
        # Both averages start at 0, and so begin too small. This makes up for it.
        correction = (1 - 0.999**self.n_steps) ** 0.5 / (1 - 0.9**self.n_steps)
        adam_step(weights, gradient, self.means, self.squares, self.rate * correction)


@compiled
def adam_step(w: Floats, gradient: Floats, means: Floats, squares: Floats, rate: float) -> None:
    for n in range(len(w)):
        mean = 0.9 * means[n] + 0.1 * gradient[n]
        # Left alone, a dead unit's mean would decay into subnormal floats, which are very slow.
        means[n] = mean if abs(mean) > 1e-100 else 0.0
        squares[n] = 0.999 * squares[n] + 0.001 * gradient[n] ** 2
        w[n] -= rate * means[n] / (np.sqrt(squares[n]) + 1e-8)


OPTIMISERS = {"adam": Adam, "sgd": Plain}
