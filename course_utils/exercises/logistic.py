"""The exercises of lesson 06, part 1."""

from collections.abc import Callable

import numpy as np
from scipy.special import expit as sigmoid

from course_utils.exercises.exercise import Exercise
from course_utils.models.arrays import Floats
from course_utils.models.linear import Problem, error_and_gradient

_CASES = [
    {
        "X": np.array([[1.0, 0.5], [1.0, 2.0], [1.0, 3.5]]),
        "y": np.array([0.0, 1.0, 1.0]),
        "w": np.array([-0.6, 0.4]),
    },
    {
        "X": np.array([[1.0, -1, 2], [1, 0.5, -3], [1, 4, 1], [1, 2, 0.2]]),
        "y": np.array([1.0, 0.0, 0.0, 0.0]),
        "w": np.array([0.3, -0.8, 0.5]),
    },
]


def my_distances(X: Floats, w: Floats, b: float) -> Floats:
    scores = X @ w + b
    return scores / np.linalg.norm(w)


distances = Exercise(
    reference=my_distances,
    cases=[
        {
            "X": np.array([[3.0, 1.0], [0.0, 0.0], [-1.0, 4.0]]),
            "w": np.array([3.0, -4.0]),
            "b": 2.0,
        },
        {"X": np.array([[1.0, 2, 0], [-2, 0.5, 3]]), "w": np.array([0.5, 1, -2]), "b": -1.5},
    ],
    mistakes={
        lambda X, w, b: X @ w + b: "These are the scores. Divide them by the length of w.",
        lambda X, w, b: (X @ w + b) / (w @ w): "You divided by the squared length. Take its root.",
        lambda X, w, b: my_distances(X, w, 0): "This leaves out b, which moves the boundary.",
        lambda X, w, b: (X @ w + b) / np.sqrt(w @ w + b**2): "b is no part of the length of w.",
        lambda X, w, b: np.abs(my_distances(X, w, b)): "Keep the sign. It says which side.",
        lambda X, w, b: (X @ w + b) / len(w): "`len(w)` counts entries. Use `np.linalg.norm(w)`.",
    },
    shape_advice="`X @ w` has one score for each row of `X`.",
    hints=[r"`np.linalg.norm(w)` is $\lVert w \rVert$.", "See equation (2)."],
    solution=my_distances,
)


def my_error(X: Floats, y: Floats, w: Floats) -> float:
    predictions = sigmoid(X @ w)
    return -np.sum(y * np.log(predictions) + (1 - y) * np.log(1 - predictions))


def _error(X: Floats, y: Floats, w: Floats) -> float:
    return error_and_gradient(Problem(X, y), w)[0]


error = Exercise(
    reference=_error,
    cases=_CASES,
    mistakes={
        lambda X, y, w: -_error(X, y, w): "This is the log-likelihood. The error is minus that.",
        lambda X, y, w: _error(X, y, w) / len(y): "This is the mean. Our E is the sum.",
        lambda X, y, w: -y @ np.log(sigmoid(X @ w)): (
            "This charges only the points with y = 1. Those with y = 0 cost -log(1 - ŷ)."
        ),
        lambda X, y, w: _error(X, 1 - y, w): "The classes are swapped: ŷ is P(y = 1).",
        lambda X, y, w: -y @ np.log(X @ w) - (1 - y) @ np.log(1 - X @ w): (
            "A score can be negative, and then has no logarithm. Put it through the sigmoid first."
        ),
        lambda X, y, w: -y @ np.log(sigmoid(X @ w)) + (1 - y) @ np.log(sigmoid(-X @ w)): (
            "The minus sign belongs to both terms. Put brackets round them."
        ),
    },
    shape_advice="Add up the N costs, to get a single number.",
    hints=[
        "`sigmoid(X @ w)` gives every prediction at once.",
        "Multiplying by `y` keeps the points of class 1, and by `1 - y` the others.",
    ],
    solution=my_error,
)


def my_gradient(X: Floats, y: Floats, w: Floats) -> Floats:
    residuals = sigmoid(X @ w) - y
    return residuals @ X


def _with_residuals(rule: Callable[[Floats, Floats], Floats]) -> Callable[..., Floats]:
    """A gradient whose residuals are `rule(scores, y)`."""
    return lambda X, y, w: rule(X @ w, y) @ X


gradient = Exercise(
    reference=lambda X, y, w: error_and_gradient(Problem(X, y), w)[1],
    cases=_CASES,
    mistakes={
        _with_residuals(lambda a, y: y - sigmoid(a)): (
            "The sign is reversed. The gradient points uphill, and the step subtracts it."
        ),
        _with_residuals(lambda a, y: a - y): "You left out the sigmoid: a score is not yet ŷ.",
        _with_residuals(lambda a, y: (sigmoid(a) - y) / len(y)): "This is the mean. E is a sum.",
        _with_residuals(lambda a, y: (sigmoid(a) - y) * sigmoid(a) * sigmoid(-a)): (
            "The factor ŷ(1 - ŷ) should have cancelled. It stays only for the squared error."
        ),
        _with_residuals(lambda a, y: (a > 0) - y): "You rounded ŷ to 0 or 1. Keep the probability.",
    },
    shape_advice="The gradient has an entry for each weight. `residuals @ X` sums over the points.",
    hints=[r"A residual is $\hat{y}_i - y_i$.", "Each row of `X` is weighted by its residual."],
    solution=my_gradient,
)
