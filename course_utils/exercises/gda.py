"""The exercises of lesson 01, part 2."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from course_utils.exercises.exercise import Exercise
from course_utils.models import gaussian_classes
from course_utils.models.arrays import Floats, Ints
from course_utils.models.gaussian import log_density
from course_utils.models.mixture import Mixture

# The classes differ in size and in shape, so that no mistake can hide.
_PLANE = np.array([[0.0, 1], [2, 5], [7, 2], [4, 0], [12, 4]]), np.array([0, 0, 1, 0, 1])
_SPACE = np.random.default_rng(0).integers(-5, 9, (7, 3)) * 1.0, np.array([1, 0, 1, 1, 0, 1, 1])


def my_fit(X: Floats, y: Ints) -> Mixture:
    phi = y.mean()
    means = np.array([X[y == k].mean(axis=0) for k in (0, 1)])
    deviations = X - means[y]
    shared = deviations.T @ deviations / len(X)
    return Mixture(np.array([1 - phi, phi]), means, np.array([shared, shared]))


def _fit(X: Floats, y: Ints) -> Mixture:
    return gaussian_classes.fit_labelled(X, y, "tied")


def _sharing(rule: Callable[[Floats, Ints], Floats]) -> Callable[[Floats, Ints], Mixture]:
    """A fit whose shared covariance is `rule(X, y)`."""
    return lambda X, y: replace(_fit(X, y), covariances=np.array([rule(X, y)] * 2))


fit = Exercise(
    reference=_fit,
    cases=[{"X": X, "y": y} for X, y in (_PLANE, _SPACE)],
    mistakes={
        _sharing(lambda X, y: _fit(X, 0 * y).covariances[0]): (
            "You measured from the mean of all the data. Measure each point from its own class's."
        ),
        _sharing(lambda X, y: _fit(X, y).covariances[0] * len(X)): (
            "This is the sum of the outer products. Divide it by N."
        ),
        _sharing(lambda X, y: _fit(X, y).covariances[0] * len(X) / (len(X) - 1)): (
            "You divided by N - 1, as `np.cov` does. Maximum likelihood divides by N."
        ),
        _sharing(lambda X, y: gaussian_classes.fit_labelled(X, y).covariances.mean(axis=0)): (
            "You gave the two classes' covariances equal weight. The larger class counts for more."
        ),
        lambda X, y: replace(_fit(X, y), weights=_fit(X, y).weights[::-1]): (
            "φ is the share of class 1, and this is the share of class 0."
        ),
    },
    shape_advice=(
        "Points are rows. `means[y]` has a mean for each, and their outer products add up to "
        "`deviations.T @ deviations`."
    ),
    hints=[
        "`y` holds 0s and 1s, so its mean is a share.",
        "`means[y]` has a row for each point: the mean of that point's class.",
        "`deviations.T @ deviations` adds up all N outer products.",
    ],
    solution=my_fit,
)


class Line(NamedTuple):
    """The log-odds of class 1, as wᵀx + b."""

    w: Any  # shape (D,)
    b: float


def my_line(phi: float, mean0: Floats, mean1: Floats, shared: Floats) -> Line:
    w = np.linalg.solve(shared, mean1 - mean0)
    b = np.log(phi / (1 - phi)) - w @ (mean0 + mean1) / 2
    return Line(w, b)


def _line(phi: float, mean0: Floats, mean1: Floats, shared: Floats) -> Line:
    model = Mixture(np.array([1 - phi, phi]), np.array([mean0, mean1]), np.array([shared] * 2))
    w, b = gaussian_classes.linear_form(model)
    return Line(w[1] - w[0], b[1] - b[0])


def _with_intercept(rule: Callable[[float, float], float]) -> Callable[..., Line]:
    """A line whose intercept is `rule(the prior's odds, wᵀ times the midpoint)`."""

    def line(phi: float, mean0: Floats, mean1: Floats, shared: Floats) -> Line:
        w = _line(phi, mean0, mean1, shared).w
        return Line(w, rule(phi / (1 - phi), w @ (mean0 + mean1) / 2))

    return line


line = Exercise(
    reference=_line,
    cases=[
        {
            "phi": 0.2,
            "mean0": np.array([1.0]),
            "mean1": np.array([4.0]),
            "shared": np.array([[2.0]]),
        },
        {
            "phi": 0.7,
            "mean0": np.array([1.0, -2.0]),
            "mean1": np.array([2.5, 1.0]),
            "shared": np.array([[2.0, 0.8], [0.8, 1.5]]),
        },
    ],
    mistakes={
        lambda phi, m0, m1, shared: _line(phi, m0, m1, np.linalg.inv(shared)): (
            "You multiplied by Σ. It should be the inverse of Σ."
        ),
        lambda phi, m0, m1, shared: _line(phi, m0, m1, np.eye(len(shared))): (
            "This leaves out Σ, and so is the nearest-mean rule."
        ),
        lambda phi, m0, m1, shared: _line(phi, m1, m0, shared): (
            "The sign is reversed: w points from class 0 towards class 1."
        ),
        lambda phi, m0, m1, shared: _line(0.5, m0, m1, shared): (
            "This leaves out the prior. Add its log-odds."
        ),
        lambda phi, m0, m1, shared: _line(1 - phi, m0, m1, shared): (
            "The prior's odds are upside down. Class 1 goes on top."
        ),
        _with_intercept(lambda odds, middle: np.log(odds) + middle): (
            "Subtract the midpoint's score. With equal priors, wᵀx + b must be 0 there."
        ),
        _with_intercept(lambda odds, middle: np.log(odds) - 2 * middle): (
            "The midpoint is half of the sum of the means."
        ),
        _with_intercept(lambda odds, middle: odds - middle): "Take the log of the prior's odds.",
        lambda phi, m0, m1, shared: Line((1 / shared) @ (m1 - m0), _line(phi, m0, m1, shared).b): (
            "`1 / shared` inverts each entry, and not the matrix. Use `np.linalg.solve`."
        ),
    },
    shape_advice=(
        "`w` has shape (D,) and `b` is one number. Use `@` for a dot product, and "
        "`np.linalg.solve` for the inverse: `/` does not invert a matrix."
    ),
    hints=[
        r"`np.linalg.solve(shared, v)` is $\Sigma^{-1} v$.",
        "With equal priors, the log-odds are 0 at the midpoint of the means.",
    ],
    solution=my_line,
)


def my_log_density(x: Floats, mean: Floats, covariance: Floats) -> float:
    deviation = x - mean
    squared_distance = deviation @ np.linalg.solve(covariance, deviation)
    log_determinant = np.log(np.linalg.det(covariance))
    return -(squared_distance + log_determinant + len(x) * np.log(2 * np.pi)) / 2


def _density(x: Floats, mean: Floats, covariance: Floats) -> float:
    return log_density(x[None], mean, covariance)[0]


def _with_distance(rule: Callable[[Floats, Floats], Any]) -> Callable[..., float]:
    """A log-density whose squared distance is `rule(deviation, covariance)`."""
    return lambda x, mean, cov: _density(mean, mean, cov) - rule(x - mean, cov) / 2


density = Exercise(
    reference=_density,
    cases=[
        {"x": np.array([4.0]), "mean": np.array([1.0]), "covariance": np.array([[2.5]])},
        {
            "x": np.array([0.5, 3.0]),
            "mean": np.array([2.0, 1.0]),
            "covariance": np.array([[2.0, -0.7], [-0.7, 3.0]]),
        },
    ],
    mistakes={
        _with_distance(lambda d, cov: d @ d): (
            "This is the ordinary distance. Put the inverse of Σ between the two deviations."
        ),
        _with_distance(lambda d, cov: d @ cov @ d): (
            "You used Σ itself. A wide Gaussian should shrink distances, so use its inverse."
        ),
        _with_distance(lambda d, cov: d @ (1 / cov) @ d): (
            "`1 / covariance` inverts each entry, and not the matrix. Use `np.linalg.solve`."
        ),
        _with_distance(lambda d, cov: d**2 @ (1 / cov.diagonal())): (
            "This ignores how the features vary together, as naive Bayes does."
        ),
    },
    shape_advice="`deviation @ vector` gives a single number.",
    hints=[
        r"It is $(x - \mu)^\top \Sigma^{-1} (x - \mu)$.",
        r"`np.linalg.solve(covariance, deviation)` is $\Sigma^{-1} (x - \mu)$.",
    ],
    solution=my_log_density,
)
