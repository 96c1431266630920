"""Lesson 03: a hidden choice picks which of K Gaussians makes each point."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from scipy.special import logsumexp

from course_utils.models.arrays import Floats, Ints, log
from course_utils.models.covariances import (
    DEFAULT_FLOOR,
    CovarianceType,
    apply_floor,
    compute_floor_spreads,
    constrain,
    count_covariance_parameters,
    fit_covariances,
    has_floor_risen,
)
from course_utils.models.em import run_em
from course_utils.models.gaussian import from_standard, log_densities, weighted_means
from course_utils.models.responsibilities import Expectation, bayes_rule, harden, refit_used
from course_utils.models.trace import Trace

MAX_TRACE_ENTRIES = 25_000_000


@dataclass(frozen=True)
class Mixture:
    """θ, the parameters of a mixture of Gaussians."""

    weights: Floats  # π_k, shape (K,)
    means: Floats  # μ_k, shape (K, D)
    covariances: Floats  # Σ_k, shape (K, D, D), or (K, D) for diagonals alone


type EStep = Callable[[Floats, Mixture], Expectation]
type MStep = Callable[[Floats, Floats], Mixture]


def log_joint(X: Floats, mixture: Mixture) -> Floats:
    """log P(x_i, z_i = k) = log π_k + log N(x_i; μ_k, Σ_k), shape (N, K)."""
    return log(mixture.weights) + log_densities(X, mixture.means, mixture.covariances)


def e_step(X: Floats, mixture: Mixture) -> Expectation:
    """Which Gaussian made each point? r_ik = P(z_i = k | x_i), shape (N, K)."""
    return bayes_rule(log_joint(X, mixture))


def m_step(X: Floats, responsibilities: Floats, kind: CovarianceType = "full") -> Mixture:
    """Fit each Gaussian to all N points, weighted by its responsibility for them."""
    counts = responsibilities.sum(axis=0)  # N_k
    proportions = responsibilities / counts  # r_ik / N_k
    weights = counts / len(X)
    means = weighted_means(X, proportions)
    return Mixture(weights, means, fit_covariances(X, proportions, means, weights, kind))


def log_evidence(X: Floats, mixture: Mixture) -> Floats:
    """log P(x_i), the log of the mixture's density, shape (N,)."""
    return logsumexp(log_joint(X, mixture), axis=1)


def sample(mixture: Mixture, n_samples: int, rng: np.random.Generator) -> tuple[Floats, Ints]:
    """Tell the model's story: pick a component for each point, then draw from it."""
    labels = rng.choice(len(mixture.weights), size=n_samples, p=mixture.weights)
    X = rng.standard_normal((n_samples, mixture.means.shape[1]))
    for k, mean in enumerate(mixture.means):
        X[labels == k] = from_standard(X[labels == k], mean, mixture.covariances[k])
    return X, labels


def count_parameters(n_components: int, n_features: int, kind: CovarianceType) -> int:
    """How many numbers are free to vary. The last weight is not, as the weights sum to 1."""
    in_covariances = count_covariance_parameters(n_components, n_features, kind)
    return (n_components - 1) + n_components * n_features + in_covariances


def fit_mixture(
    X: Floats,
    start: Mixture,
    *,
    kind: CovarianceType = "full",
    floor: float = DEFAULT_FLOOR,
    spreads: Floats | None = None,
    hard: bool = False,
    max_iter: int = 1000,
    tol: float = 1e-6,
    e_step: EStep = e_step,
    m_step: MStep | None = None,
) -> Trace[Mixture]:
    """Run EM from `start`. Either step may be your own; an `m_step` gives full covariances.

    `spreads` is the unit of `floor`. Pass it to avoid computing it again for each start.
    """
    spreads = compute_floor_spreads(X, kind) if spreads is None else spreads

    def expect(mixture: Mixture) -> Expectation:
        return harden(e_step(X, mixture)) if hard else e_step(X, mixture)

    def maximise(responsibilities: Floats, old: Mixture) -> Mixture:
        new = refit_used(partial(_refit, X, kind, m_step), responsibilities, old)
        return replace(new, covariances=apply_floor(new.covariances, spreads, floor))

    run = partial(run_em, expect=expect, maximise=maximise, n_samples=len(X), tol=tol)
    # A trace of large covariances keeps only the start and the latest block of iterations.
    block_size = max(1, MAX_TRACE_ENTRIES // start.covariances.size)
    trace = run(start, max_iter=min(max_iter, block_size))
    while (done := trace.final.iteration) < max_iter:
        before, after = (step.params.covariances for step in trace.steps[-2:])
        if trace.stop == "max_iter":
            kept_steps = trace.steps[:1]
        elif trace.stop == "worsened" and has_floor_risen(before, after, spreads, floor):
            kept_steps = trace.steps[:-1]  # Widening a covariance to the floor is not a fault.
        else:
            break
        rest = run(trace.final.params, max_iter=min(max_iter - done, block_size))
        later_steps = (replace(step, iteration=step.iteration + done) for step in rest.steps)
        trace = Trace((*kept_steps, *later_steps), rest.stop)
    return trace


def _refit(X: Floats, kind: CovarianceType, own: MStep | None, responsibilities: Floats) -> Mixture:
    if own is None:
        return m_step(X, responsibilities, kind)
    full = own(X, responsibilities)
    return replace(full, covariances=constrain(full.covariances, full.weights, kind))
