"""Lesson 06: K classes, told apart by discriminants that each know only two sides."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np

from course_utils.models.arrays import Floats, Ints
from course_utils.models.logistic_regression import LogisticRegression


@dataclass(frozen=True)
class Discriminants:
    w: Floats  # shape (lines, D)
    b: Floats  # shape (lines,)
    sides: Floats  # +1 if a high score speaks for class k, -1 if a low one does. Shape (lines, K)


def one_against_all(X: Floats, labels: Ints) -> Discriminants:
    """K lines, each between one class and all the rest."""
    classes = range(labels.max() + 1)
    return _gather(
        [LogisticRegression().fit(X, labels == k) for k in classes], np.eye(len(classes))
    )


def pairwise(X: Floats, labels: Ints) -> Discriminants:
    """K(K - 1)/2 lines, each fitted to two classes and blind to the rest."""
    unit = np.eye(labels.max() + 1)
    fits, sides = [], []
    for j, k in combinations(range(len(unit)), 2):
        rows = (labels == j) | (labels == k)
        fits.append(LogisticRegression().fit(X[rows], labels[rows] == j))
        sides.append(unit[j] - unit[k])
    return _gather(fits, np.array(sides))


def _gather(fits: list[LogisticRegression], sides: Floats) -> Discriminants:
    w, b = np.vstack([fit.coef_ for fit in fits]), np.hstack([fit.intercept_ for fit in fits])
    return Discriminants(w, b, sides)


def scores_of(lines: Discriminants, X: Floats) -> Floats:
    """g(x) for each line, shape (N, lines)."""
    return X @ lines.w.T + lines.b


def claim_strengths(lines: Discriminants, X: Floats, *, by_distance: bool = False) -> Floats:
    """Each class's weakest score among its own lines, shape (N, K).

    A class claims a point where this is above 0. The largest settles any doubt.
    """
    scores = scores_of(lines, X)
    if by_distance:
        scores = scores / np.linalg.norm(lines.w, axis=1)
    return np.array([(scores * own)[:, own != 0].min(axis=1) for own in lines.sides.T]).T
