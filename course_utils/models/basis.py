"""Lesson 06: features made from features, so that a flat boundary in them is a curved one in x."""

import numpy as np

from course_utils.models.arrays import Floats


def quadratic(X: Floats) -> Floats:
    """Each feature, and then each product x_c x_d with c ≤ d. Shape (N, D + D(D + 1)/2)."""
    c, d = np.triu_indices(X.shape[1])
    return np.hstack([X, X[:, c] * X[:, d]])
