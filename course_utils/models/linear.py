"""Lesson 06: the error of a linear discriminant, and its first two derivatives.

Weights have shape (D,) for one discriminant, or (K, D) for several. An intercept is the weight of
a feature that is always 1, which `with_ones` puts first.
"""

from dataclasses import dataclass
from functools import partial, reduce
from itertools import combinations_with_replacement

import numpy as np
from scipy import sparse

from course_utils.models.arrays import Floats, Matrix, dense, row_blocks
from course_utils.models.descent import Objective
from course_utils.models.losses import (
    Loss,
    cross_entropies,
    sigmoid_cross_entropy,
    softmax_cross_entropy,
)


@dataclass(frozen=True)
class Problem:
    """Everything that the error depends on, apart from the weights."""

    X: Matrix  # shape (N, D)
    targets: Floats  # shape (N,), or (N, K)
    loss: Loss = sigmoid_cross_entropy
    l2: Floats | float = 0.0  # λ, for all the features or for each


def error_and_gradient(problem: Problem, weights: Floats) -> tuple[float, Floats]:
    """E, and ∇E with the shape of the weights."""
    scores = (weights @ problem.X.T).T  # a_i = wᵀx_i
    error, residuals = problem.loss(scores, problem.targets)  # ∂E/∂a_i
    gradient = residuals.T @ problem.X  # Σ_i ∂E/∂a_i x_i
    return error + np.sum(problem.l2 * weights**2) / 2, gradient + problem.l2 * weights


def in_blocks(problem: Problem) -> Objective:
    """`error_and_gradient`, a block of rows at a time: each is then read from memory only once."""
    if sparse.issparse(problem.X):
        return partial(error_and_gradient, problem)
    blocks = list(row_blocks(*problem.X.shape))
    l2 = problem.l2 / len(blocks)
    parts = [Problem(problem.X[rows], problem.targets[rows], problem.loss, l2) for rows in blocks]

    def objective(weights: Floats) -> tuple[float, Floats]:
        errors, gradients = zip(*(error_and_gradient(part, weights) for part in parts), strict=True)
        return sum(errors), reduce(np.add, gradients)

    return objective


def error_surface(problem: Problem, grid: Floats) -> Floats:
    """A sigmoid's cross-entropy E at each row of weights in `grid`."""
    errors = cross_entropies(grid @ problem.X.T, problem.targets)
    return errors.sum(axis=1) + np.sum(problem.l2 * grid**2, axis=1) / 2


def with_ones(X: Matrix) -> Matrix:
    ones = np.ones((X.shape[0], 1))
    if sparse.issparse(X):
        return sparse.hstack([sparse.csr_array(ones), X], format="csr")
    return np.hstack([ones, X])


def predictions_of(problem: Problem, weights: Floats) -> Floats:
    """ŷ, for a cross-entropy, whose residuals are ŷ - y. Shape (N, K), where K may be 1."""
    _, residuals = problem.loss((weights @ problem.X.T).T, problem.targets)
    return (residuals + problem.targets).reshape(len(residuals), -1)


def hessian(problem: Problem, weights: Floats) -> Floats:
    """The second derivatives of a cross-entropy, by the flattened weights. Shape (KD, KD)."""
    predictions = predictions_of(problem, weights)
    K, D = predictions.shape[1], problem.X.shape[1]
    blocks = np.zeros((K, D, K, D))
    for j, k in combinations_with_replacement(range(K), 2):
        if j == k or problem.loss is softmax_cross_entropy:  # K sigmoids do not interact
            curvatures = predictions[:, j] * ((j == k) - predictions[:, k])
            blocks[j, :, k] = blocks[k, :, j] = weighted_gram(problem.X, curvatures)
    return blocks.reshape(K * D, K * D) + np.diag((problem.l2 * np.ones((K, D))).ravel())


def weighted_gram(X: Matrix, row_weights: Floats) -> Floats:
    """Σ_i c_i x_i x_iᵀ, shape (D, D)."""
    blocks = row_blocks(*X.shape)
    return np.asarray(sum(dense((X[rows].T * row_weights[rows]) @ X[rows]) for rows in blocks))


def standard_errors(problem: Problem, weights: Floats) -> Floats:
    """How much maximum-likelihood weights would vary from one sample to the next."""
    return np.sqrt(np.linalg.inv(hessian(problem, weights)).diagonal()).reshape(weights.shape)
