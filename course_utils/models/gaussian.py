"""Gaussians: their densities, their weighted fits and their shapes.

A covariance is a (D, D) matrix, or just its diagonal, shape (D,), when the features
are independent. The diagonal alone keeps wide data at O(D) time and memory a point.
"""

from functools import partial

import numpy as np
from scipy.spatial.distance import cdist

from course_utils.models.arrays import Floats, row_blocks
from course_utils.models.errors import InputError


def log_density(X: Floats, mean: Floats, covariance: Floats) -> Floats:
    """log N(x_i; μ, Σ) for the points X, (N, D). Shape (N,)."""
    return log_densities(X, mean[None], covariance[None])[:, 0]


def log_densities(X: Floats, means: Floats, covariances: Floats) -> Floats:
    """log N(x_i; μ_k, Σ_k) for each of K Gaussians, shape (N, K)."""
    (N, D), K = X.shape, len(means)
    if covariances.ndim == 2:
        measure = partial(_distances_along_axes, precisions=1 / covariances)
        log_determinants = np.log(covariances).sum(axis=1)
    else:
        # With Σ = L Lᵀ, multiplying by L⁻¹ turns the ellipse into a unit circle.
        is_tied = K > 1 and (covariances == covariances[0]).all()
        roots = np.linalg.cholesky(covariances[:1] if is_tied else covariances)
        distances = _distances_whitened_once if is_tied else _distances_whitened
        measure = partial(distances, whitenings=np.linalg.inv(roots))
        log_determinants = 2 * np.log(roots.diagonal(axis1=1, axis2=2)).sum(axis=1)
    constants = log_determinants[:, None] + D * np.log(2 * np.pi)
    densities = np.empty((K, N))
    for rows in row_blocks(N, D + K):
        densities[:, rows] = -0.5 * (measure(X[rows], means) + constants)
    return densities.T


def _distances_whitened(X: Floats, means: Floats, whitenings: Floats) -> Floats:
    """(x_i - μ_k)ᵀ Σ_k⁻¹ (x_i - μ_k), shape (K, N). So are the next two."""
    circles = (W @ (X - mean).T for W, mean in zip(whitenings, means, strict=True))
    return np.array([np.einsum("dn,dn->n", circle, circle) for circle in circles])


def _distances_whitened_once(X: Floats, means: Floats, whitenings: Floats) -> Floats:
    centres, points = ((each - means[0]) @ whitenings[0].T for each in (means, X))
    return cdist(centres, points, "sqeuclidean")


def _distances_along_axes(X: Floats, means: Floats, precisions: Floats) -> Floats:
    from course_utils.models.diagonal import squared_distances  # Numba is slow to import

    shape = len(means), X.shape[1]
    return squared_distances(_laid_out(X.T), _laid_out(means, shape), _laid_out(precisions, shape))


def _laid_out(array: Floats, shape: tuple[int, int] | None = None) -> Floats:
    """One layout, so that a loop is compiled once. It would read past an array's end unawares."""
    if shape not in (None, array.shape):
        raise InputError(f"The shapes do not match: {array.shape} should be {shape}.")
    return np.require(array, float, ["C", "W"])


def weighted_means(X: Floats, proportions: Floats) -> Floats:
    """K weighted averages. Each column of `proportions`, (N, K), sums to 1."""
    # Measuring from one point keeps the digits of data that lie far from the origin.
    return X[0] + proportions.T @ (X - X[0])


def weighted_covariance(X: Floats, proportions: Floats, mean: Floats) -> Floats:
    """The average of (x_i - μ)(x_i - μ)ᵀ, weighted by `proportions`. Shape (D, D)."""
    deviations = X - mean
    deviations *= np.sqrt(proportions)[:, None]  # the product below squares this again
    return deviations.T @ deviations


def weighted_variances(X: Floats, proportions: Floats, means: Floats) -> Floats:
    """The diagonal of `weighted_covariance` for each of K means, shape (K, D)."""
    from course_utils.models.diagonal import weighted_squares

    (N, D), K = X.shape, len(means)
    shares = _laid_out(proportions.T, (K, N))
    return weighted_squares(_laid_out(X.T), _laid_out(means, (K, D)), shares)


def as_matrix(covariance: Floats) -> Floats:
    return np.diag(covariance) if covariance.ndim == 1 else covariance


def from_standard(noise: Floats, mean: Floats, covariance: Floats) -> Floats:
    """Stretch and shift points of N(0, I), shape (N, D), into points of N(μ, Σ)."""
    if covariance.ndim == 1:
        return mean + noise * np.sqrt(covariance)
    return mean + noise @ np.linalg.cholesky(covariance).T


def ellipse(mean: Floats, covariance: Floats, radius: float = 2) -> Floats:
    """The closed contour `radius` standard deviations from the mean of a 2-D Gaussian."""
    angles = np.linspace(0, 2 * np.pi, 97)
    circle = radius * np.column_stack([np.cos(angles), np.sin(angles)])
    return from_standard(circle, mean, covariance)
