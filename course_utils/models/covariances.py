"""The four shapes that K covariances may take, and the floor that keeps them from collapsing.

Full and tied covariances are held as (K, D, D); diagonal and spherical ones as (K, D).
"""

from functools import partial
from typing import Literal, get_args

import numpy as np

from course_utils.models.arrays import Bools, Floats, column_squares, row_blocks
from course_utils.models.errors import check_size
from course_utils.models.gaussian import weighted_covariance, weighted_variances
from course_utils.models.outliers import compute_robust_ranges

type CovarianceType = Literal["full", "tied", "diag", "spherical"]
COVARIANCE_TYPES: tuple[CovarianceType, ...] = get_args(CovarianceType.__value__)
DEFAULT_FLOOR = 1e-6
MAX_COVARIANCE_ENTRIES = 50_000_000
# The widest standard deviation, in the floor's units, at which eigenvalues stay accurate.
MAX_RELATIVE_WIDTH = 10


def fit_covariances(
    X: Floats, proportions: Floats, means: Floats, weights: Floats, kind: CovarianceType
) -> Floats:
    """The likeliest covariances of the given kind."""
    total = np.zeros(())
    for rows in row_blocks(*X.shape):
        if kind == "full":
            total = total + _own_covariances(X[rows], proportions[rows], means)
        elif kind == "tied":
            total = total + _pooled_covariance(X[rows], proportions[rows] * weights, means)
        else:
            total = total + weighted_variances(X[rows], proportions[rows], means)
    return unpack(total, means.shape, kind) if kind == "tied" else constrain(total, weights, kind)


def _own_covariances(X: Floats, proportions: Floats, means: Floats) -> Floats:
    return np.array([weighted_covariance(X, proportions[:, k], m) for k, m in enumerate(means)])


def _pooled_covariance(X: Floats, shares: Floats, means: Floats) -> Floats:
    """Σ_ik s_ik (x_i - μ_k)(x_i - μ_k)ᵀ, with one product over the points in place of K.

    It is each point's scatter about its own blend of the means, plus the means' about that blend.
    """
    totals, offsets = shares.sum(axis=1), means - means[0]
    blends = shares / totals[:, None]
    within = weighted_covariance(X - means[0], totals, (offsets.T @ blends.T).T)
    overlaps = shares.T @ blends
    return within + sum(map(partial(weighted_covariance, means), overlaps, means, strict=True)) / 2


def constrain(own: Floats, weights: Floats, kind: CovarianceType) -> Floats:
    """From each component's own covariance to the likeliest ones of the given kind."""
    if kind == "full":
        return own
    if kind == "tied":
        return (own.T @ weights).T[None].repeat(len(own), axis=0)
    variances = own.diagonal(axis1=1, axis2=2) if own.ndim == 3 else own
    if kind == "diag":
        return variances
    return variances.mean(axis=1, keepdims=True).repeat(variances.shape[1], axis=1)


def count_covariance_parameters(n_components: int, n_features: int, kind: CovarianceType) -> int:
    symmetric_matrix = n_features * (n_features + 1) // 2
    return {
        "full": n_components * symmetric_matrix,
        "tied": symmetric_matrix,
        "diag": n_components * n_features,
        "spherical": n_components,
    }[kind]


def pack(covariances: Floats, weights: Floats, kind: CovarianceType) -> Floats:
    """Drop the repeats, giving scikit-learn's shapes: (D, D) if tied and (K,) if spherical."""
    if kind == "tied":
        return covariances[weights.argmax()].copy()  # a component of weight 0 is not kept up
    return covariances[:, 0].copy() if kind == "spherical" else covariances.copy()


def unpack(packed: Floats, means_shape: tuple[int, ...], kind: CovarianceType) -> Floats:
    """Undo `pack`, for means of shape (K, D)."""
    n_components, n_features = means_shape
    if kind == "tied":
        return packed[None].repeat(n_components, axis=0)
    return packed[:, None].repeat(n_features, axis=1) if kind == "spherical" else packed


def feature_spreads(X: Floats, kind: CovarianceType = "full") -> Floats:
    """Each feature's standard deviation, or 1 if it is constant. A sphere has one for all."""
    deviations = X - X[0]  # exactly 0 for a constant
    deviations -= deviations.mean(axis=0)
    return as_spreads(column_squares(deviations) / len(X), kind)


def as_spreads(variances: Floats, kind: CovarianceType) -> Floats:
    if kind == "spherical":
        variances = np.full_like(variances, variances.mean())
    return np.sqrt(np.where(variances > 0, variances, 1.0))


def compute_floor_spreads(X: Floats, kind: CovarianceType) -> Floats:
    """The floor's unit: each feature's standard deviation, unless distant values inflate that."""
    return np.minimum(feature_spreads(X, kind), compute_robust_spreads(X, kind))


def compute_robust_spreads(X: Floats, kind: CovarianceType) -> Floats:
    ranges = compute_robust_ranges(X)
    if kind == "spherical" and np.isfinite(ranges).any():
        return np.full_like(ranges, np.sqrt(np.mean(ranges[np.isfinite(ranges)] ** 2)))
    return ranges


def apply_floor(covariances: Floats, spreads: Floats, floor: float) -> Floats:
    """Raise each eigenvalue to at least `floor`, in units of each feature's spread.

    This is the exact M-step among covariances that respect the floor, so EM still cannot
    fall. Adding a constant to the diagonal would lose that, and would bias healthy fits.
    """
    if covariances.ndim == 2:
        return np.maximum(covariances, floor * spreads**2)
    units = _compute_floor_units(covariances, spreads)
    if np.linalg.eigvalsh(covariances / units).min() >= floor:
        return covariances
    variances, directions = np.linalg.eigh(covariances / units)
    shortfall = np.maximum(floor - variances, 0)
    return covariances + units * ((directions * shortfall[:, None, :]) @ directions.mT)


def on_the_floor(covariances: Floats, spreads: Floats, floor: float) -> Bools:
    """Which components are no wider than the floor in some direction? Shape (K,)."""
    variances = (
        covariances / spreads**2
        if covariances.ndim == 2
        else np.linalg.eigvalsh(covariances / _compute_floor_units(covariances, spreads))
    )
    return variances.min(axis=1) <= 1.001 * floor


def _compute_floor_units(covariances: Floats, spreads: Floats) -> Floats:
    """A component that stretches to an outlier gets a larger unit, so that it stays invertible."""
    deviations = np.sqrt(np.abs(covariances.diagonal(axis1=1, axis2=2)))
    units = np.maximum(spreads, deviations / MAX_RELATIVE_WIDTH)
    return units[:, :, None] * units[:, None, :]


def has_floor_risen(before: Floats, after: Floats, spreads: Floats, floor: float) -> bool:
    """Does the floor of the covariances `after` exclude those `before`? EM may then fall."""
    if before.ndim == 2:
        return bool((before < 0.999 * floor * spreads**2).any())
    variances = np.linalg.eigvalsh(before / _compute_floor_units(after, spreads))
    return bool(variances.min() < (1 - 1e-7) * floor)


def check_covariance_size(count: int, feature_count: int, kind: CovarianceType) -> None:
    is_matrix = kind in ("full", "tied")
    check_size(
        "The covariances",
        count,
        *[feature_count] * (1 + is_matrix),
        remedy='Use fewer features, or diagonal covariances: GaussianNB or covariance_type="diag".',
        limit=MAX_COVARIANCE_ENTRIES,
    )
