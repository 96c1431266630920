"""Lesson 01: one Gaussian for each class. That is a mixture whose labels are known."""

from collections.abc import Sequence

import numpy as np

from course_utils.models.arrays import Floats, Ints, log, row_blocks
from course_utils.models.covariances import (
    DEFAULT_FLOOR,
    CovarianceType,
    apply_floor,
    as_spreads,
    compute_robust_spreads,
    constrain,
)
from course_utils.models.gaussian import weighted_covariance
from course_utils.models.mixture import Mixture, m_step


def fit_labelled(
    X: Floats, labels: Ints, kind: CovarianceType = "full", floor: float = DEFAULT_FLOOR
) -> Mixture:
    """The supervised fit: the M-step on labels 0 .. K-1, each of which must occur."""
    counts = np.bincount(labels)
    # A point has no weight outside its own class, so each class needs only its own rows.
    order = np.argsort(labels.astype(np.min_scalar_type(len(counts))), kind="stable")
    fits = [_fit_one_class(X, rows, kind) for rows in np.split(order, counts.cumsum()[:-1])]
    classes = _side_by_side(fits, counts / len(X))
    weights, means, own = classes.weights, classes.means, classes.covariances
    variances = own if own.ndim == 2 else own.diagonal(axis1=1, axis2=2)
    spreads = as_spreads(merged(Mixture(weights, means, variances)).covariances[0], kind)
    covariances = constrain(own, weights, kind)
    distinct = covariances[:1] if kind == "tied" else covariances
    floored = apply_floor(distinct, spreads, floor)
    # The robust unit needs a sort and can only lower the floor, so a healthy fit skips it.
    if not np.array_equal(floored, distinct):
        floored = apply_floor(distinct, np.minimum(spreads, compute_robust_spreads(X, kind)), floor)
    return Mixture(weights, means, np.broadcast_to(floored, covariances.shape))


def _fit_one_class(X: Floats, members: Ints, kind: CovarianceType) -> Mixture:
    """A block of rows at a time, so that the class is never copied whole."""
    own_kind: CovarianceType = "full" if kind in ("full", "tied") else "diag"
    blocks = (members[rows] for rows in row_blocks(len(members), X.shape[1]))
    fits = ((m_step(X[rows], np.ones((len(rows), 1)), own_kind), len(rows)) for rows in blocks)
    whole, n_seen = next(fits)
    for fit, n_more in fits:
        whole = merged(_side_by_side([whole, fit], np.array([n_seen, n_more]) / (n_seen + n_more)))
        n_seen += n_more
    return whole


def _side_by_side(fits: list[Mixture], weights: Floats) -> Mixture:
    means = np.concatenate([fit.means for fit in fits])
    return Mixture(weights, means, np.concatenate([fit.covariances for fit in fits]))


def merged(model: Mixture) -> Mixture:
    """One Gaussian with a mixture's mean and covariance: that within its parts, plus between."""
    offsets = model.means - model.means[0]  # exactly 0 for a constant feature
    shift, within = model.weights @ offsets, (model.covariances.T @ model.weights).T
    if within.ndim == 1:
        between = model.weights @ (offsets - shift) ** 2
    else:
        between = weighted_covariance(offsets, model.weights, shift)
    return Mixture(np.ones(1), model.means[:1] + shift, (within + between)[None])


def linear_form(model: Mixture) -> tuple[Floats, Floats]:
    """With a shared Σ, each class's score is linear: w_kᵀx + b_k. Shapes (K, D) and (K,).

    The log-odds of one class against another is the difference of their scores.
    """
    means, shared = model.means, model.covariances[0]
    w = np.linalg.solve(shared, (means - means[0]).T).T  # Σ⁻¹(μ_k - μ_0)
    midpoints = (means + means[0]) / 2
    return w, log(model.weights) - np.sum(w * midpoints, axis=1)


def marginal(model: Mixture, kept: Sequence[int] | Ints) -> Mixture:
    """The model of some of the features: strike the others out of each mean and covariance."""
    covariances = model.covariances[:, kept]
    if covariances.ndim == 3:
        covariances = covariances[:, :, kept]
    return Mixture(model.weights, model.means[:, kept], covariances)
