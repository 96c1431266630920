"""Gaussians whose features are independent. Each feature is a row of `columns`, shape (D, N).

In NumPy, every mean would cost three passes through the data. Expanding (x - μ)² into matrix
products avoids that, but loses the digits of a narrow Gaussian that lies far from the others.
"""

import numpy as np

from course_utils.models.arrays import Floats
from course_utils.models.compiled import compiled


@compiled
def squared_distances(columns: Floats, means: Floats, precisions: Floats) -> Floats:
    """Σ_d (x_id - μ_kd)² / σ²_kd, shape (K, N). A precision is 1 / σ²."""
    (D, N), K = columns.shape, len(means)
    distances = np.zeros((K, N))
    for d in range(D):
        for k in range(K):
            mean, precision = means[k, d], precisions[k, d]
            for i in range(N):
                distances[k, i] += (columns[d, i] - mean) ** 2 * precision
    return distances


@compiled
def weighted_squares(columns: Floats, means: Floats, proportions: Floats) -> Floats:
    """Σ_i p_ki (x_id - μ_kd)², shape (K, D), for `proportions` of shape (K, N)."""
    (D, N), K = columns.shape, len(means)
    squares = np.empty((K, D))
    for d in range(D):
        for k in range(K):
            mean, total = means[k, d], 0.0
            for i in range(N):
                total += (columns[d, i] - mean) ** 2 * proportions[k, i]
            squares[k, d] = total
    return squares
