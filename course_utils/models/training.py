"""Lesson 07: descent that looks at a batch of examples at a time."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from course_utils.models.arrays import Floats
from course_utils.models.descent import Position
from course_utils.models.losses import Loss
from course_utils.models.network import (
    Network,
    error_and_gradient,
    flattened,
    forward,
    with_weights,
)

BLOCK = 1024  # rows that go through a network together, where there is a choice


@dataclass(frozen=True)
class Task:
    X: Floats  # shape (N, D)
    targets: Floats  # shape (N, K)
    loss: Loss
    noise: float = 0  # the standard deviation of fresh noise, added to the inputs at every use

    def batches(self, size: int, rng: np.random.Generator) -> Iterator[tuple[Floats, Floats]]:
        """The inputs and targets of one epoch, in a new order."""
        order = rng.permutation(len(self.X))
        for first in range(0, len(order), size):
            rows = order[first : first + size]
            X = self.X.take(rows, axis=0)
            targets = X if self.targets is self.X else self.targets.take(rows, axis=0)
            yield X + rng.normal(0, self.noise, X.shape) if self.noise else X, targets


def epochs(
    start: Network,
    task: Task,
    optimiser: Callable[[Floats, Floats], None],
    batch_size: int,
    rng: np.random.Generator,
) -> Iterator[Position]:
    """The start, and then each pass through the data, with its mean error and gradient."""
    weights, N = flattened(start), len(task.X)
    network = with_weights(start, weights)  # it follows `weights` as they move
    errors = (task.loss(forward(network, X)[-1], y)[0] for X, y in task.batches(BLOCK, rng))
    yield Position(weights.copy(), sum(errors) / N)
    while True:
        total_error, total_gradient = 0.0, np.zeros_like(weights)
        for X, targets in task.batches(batch_size, rng):
            error, gradient = error_and_gradient(network, X, targets, task.loss)
            total_error += error
            total_gradient += gradient
            gradient *= 1 / len(X)
            optimiser(weights, gradient)
        yield Position(weights.copy(), total_error / N, total_gradient / N)


def outputs_of(network: Network, X: Floats) -> Floats:
    """The last layer's outputs, a block of rows at a time, so that the others take little room."""
    blocks = (X[first : first + BLOCK] for first in range(0, len(X), BLOCK))
    return np.concatenate([forward(network, block)[-1] for block in blocks])
