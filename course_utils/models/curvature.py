"""Dividing a gradient by the error's curvature, which turns a ravine into a round bowl."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from course_utils.models.arrays import Floats, column_squares
from course_utils.models.linear import Problem, predictions_of, weighted_gram

type Divide = Callable[[Floats], Floats]
WIDEST_MATRIX = 1500
ROWS_PER_FEATURE = 100
# Flatter directions than this are rounding noise: copies of one feature, or softmax's free shift.
FLATTEST = 1e-13


def inverse_of(curvature: Floats) -> Divide:
    scales = np.sqrt(np.where(curvature.diagonal() > 0, curvature.diagonal(), 1))
    amounts, directions = np.linalg.eigh(curvature / np.outer(scales, scales))
    kept = amounts > FLATTEST
    axes = (directions * (kept / np.sqrt(np.where(kept, amounts, 1)))).T / scales
    return lambda gradient: gradient @ axes.T @ axes


class Guesser:
    """One curvature for all K discriminants, worked out as cheaply as the data allow."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        N, D = problem.X.shape
        self._l2 = np.broadcast_to(problem.l2, D)
        self._is_wide = min(WIDEST_MATRIX, max(200, np.sqrt(problem.X.size))) < D
        self._sample = problem if self._is_wide else _typical_rows(problem)
        self._squares = problem.X**2 if self._is_wide else np.empty(0)
        work = (self._sample.X.shape[0] + 20 * D) * D // (10 * N)
        self.cost_in_steps = 3 if self._is_wide else int(np.clip(work, 1, 30))

    def at(self, weights: Floats, *, from_all_rows: bool) -> Divide:
        rows = self.problem if from_all_rows else self._sample
        predictions = predictions_of(rows, weights)
        curvatures = np.mean(predictions * (1 - predictions), axis=1)
        if self._is_wide:
            return self._feature_by_feature(curvatures)
        curvatures *= self.problem.X.shape[0] / len(curvatures)
        return inverse_of(weighted_gram(rows.X, curvatures) + np.diag(self._l2))

    def _feature_by_feature(self, curvatures: Floats) -> Divide:
        """Too wide for a D × D matrix: take the first feature out of the others, and scale each."""
        X = self.problem.X
        own = curvatures @ self._squares + self._l2
        own[own == 0] = 1
        overlaps = (curvatures * (X @ np.eye(1, X.shape[1])[0])) @ X / own[0]
        overlaps[0] = 0
        remaining = np.maximum(own - overlaps**2 * own[0], FLATTEST * own)

        def divide(gradient: Floats) -> Floats:
            result = (gradient - gradient[..., :1] * overlaps) / remaining
            result[..., 0] -= result @ overlaps
            return result

        return divide


def _typical_rows(problem: Problem) -> Problem:
    """Evenly spaced rows; or all of them, if those few misjudge the size of some feature."""
    N, D = problem.X.shape
    if (stride := N // (ROWS_PER_FEATURE * D)) < 2:
        return problem
    sample = replace(problem, X=problem.X[::stride].copy(), targets=problem.targets[::stride])
    guessed, true = stride * column_squares(sample.X), column_squares(problem.X)
    return sample if (np.abs(guessed - true) <= true / 2).all() else problem
