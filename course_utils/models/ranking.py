"""Lesson 06: learning a score from pairs, of which we know only which one is preferred."""

from collections.abc import Sequence
from itertools import combinations
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator
from sklearn.utils.validation import check_is_fitted

from course_utils.models import checks
from course_utils.models.arrays import Floats, Ints
from course_utils.models.errors import InputError
from course_utils.models.linear import Problem
from course_utils.models.losses import ranking_error
from course_utils.models.refitting import all_or_nothing
from course_utils.models.solvers import minimise


def pairs_in(order: Sequence[int]) -> Ints:
    """Every (preferred, other) that an order implies, best first. Shape (pairs, 2)."""
    return np.array(list(combinations(order, 2)))


def ranking_problem(X: Floats, order: Sequence[int], margin: float) -> Problem:
    """g(u) - g(v) = wᵀ(x_u - x_v), so each pair becomes one row: its difference."""
    preferred, other = pairs_in(order).T
    return Problem(X[preferred] - X[other], np.full(len(preferred), margin), ranking_error)


class PairwiseRanker(BaseEstimator):
    """A linear score g, with P(u is preferred to v) = sigmoid(g(u) - g(v)).

    This is logistic regression on the pairs' differences, with no intercept, as it would cancel.

    Parameters
    ----------
    l2 : λ. It adds λ/2 times the squared length of the weights to the summed cross-entropy.
    max_iter, tol : stop after this many steps, or when a step gains less than `tol` per pair.

    Attributes
    ----------
    coef_ : the weights, shape (D,).
    trace_, n_iter_ : the run.
    """

    def __init__(self, l2: float = 0.1, *, max_iter: int = 5000, tol: float = 1e-10) -> None:
        self.l2 = l2
        self.max_iter = max_iter
        self.tol = tol

    @all_or_nothing
    def fit(self, preferred: ArrayLike, other: ArrayLike) -> Self:
        """Row i of `preferred` should outscore row i of `other`. Both have shape (pairs, D)."""
        checks.check_positive("l2", self.l2)
        checks.check_count("max_iter", self.max_iter, minimum=0)
        checks.check_not_negative("tol", self.tol)
        winners = checks.as_sparse_or_dense(self, preferred, fitting=True)
        differences = self._differences(winners, other)
        problem = Problem(differences, np.ones(differences.shape[0]), l2=self.l2)
        self.trace_ = minimise(problem, max_iter=self.max_iter, tol=self.tol)
        self.coef_, self.n_iter_ = self.trace_.final.params.copy(), self.trace_.final.iteration
        checks.warn_if_unfinished(self.trace_, self.tol, "The fit")
        return self

    def decision_function(self, X: ArrayLike) -> Floats:
        """The score of each row, shape (N,). Higher is better, and only differences matter."""
        check_is_fitted(self)
        return checks.as_sparse_or_dense(self, X, fitting=False) @ self.coef_

    def score(self, preferred: ArrayLike, other: ArrayLike) -> float:
        """The share of pairs that are put in the right order. A tie counts as wrong."""
        check_is_fitted(self)
        winners = checks.as_sparse_or_dense(self, preferred, fitting=False)
        return float(np.mean(self._differences(winners, other) @ self.coef_ > 0))

    def _differences(self, winners: Floats, other: ArrayLike) -> Floats:
        losers = checks.as_sparse_or_dense(self, other, fitting=False)
        if winners.shape != losers.shape:
            raise InputError(
                f"Each pair takes a row of both tables, but preferred has {winners.shape[0]} "
                f"and other has {losers.shape[0]}."
            )
        return winners - losers
