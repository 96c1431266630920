"""Lesson 03's exercises."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from scipy.special import logsumexp, softmax

from course_utils.exercises.exercise import Exercise
from course_utils.models import mixture as model
from course_utils.models.arrays import Floats
from course_utils.models.gaussian import log_density, weighted_covariance
from course_utils.models.mixture import Mixture
from course_utils.models.responsibilities import Expectation, bayes_rule

# N, D and K all differ and no variance is 1, so that no mistake can hide.
_LINE = np.array([[0.0], [1.5], [4.0]])
_ON_LINE = Mixture(np.array([0.3, 0.7]), np.array([[0.5], [3.0]]), np.array([[[0.8]], [[2.5]]]))
_PLANE = np.array([[0.0, 1.0], [1.5, -0.5], [4.0, 2.0], [2.5, 3.5], [-1.0, 0.5]])
_ON_PLANE = Mixture(
    weights=np.array([0.5, 0.15, 0.35]),
    means=np.array([[0.0, 0.5], [2.0, 0.0], [3.0, 2.5]]),
    covariances=np.array(
        [[[2, 0.5], [0.5, 0.8]], [[1.5, -0.4], [-0.4, 3]], [[0.7, 0.2], [0.2, 2]]]
    ),
)
_FAR_AWAY = np.array([[1.0], [2.0], [90.0]])


def my_e_step(X: Floats, mixture: Mixture) -> Expectation:
    components = zip(mixture.means, mixture.covariances, strict=True)
    log_densities = np.column_stack([log_density(X, mean, cov) for mean, cov in components])
    log_joint = np.log(mixture.weights) + log_densities
    log_evidence = logsumexp(log_joint, axis=1, keepdims=True)
    return Expectation(np.exp(log_joint - log_evidence), log_evidence.sum())


def _normalised_by(rule: Callable[[Floats], Floats]) -> model.EStep:
    """An E-step whose responsibilities are `rule(log_joint)`."""
    return lambda X, mixture: Expectation(
        rule(model.log_joint(X, mixture)), model.e_step(X, mixture).log_likelihood
    )


def _combined_by(rule: Callable[[Floats, Floats], Floats]) -> model.EStep:
    """An E-step whose log joint is `rule(log densities, weights)`."""

    def e_step(X: Floats, mixture: Mixture) -> Expectation:
        log_densities = model.log_joint(X, mixture) - np.log(mixture.weights)
        return bayes_rule(rule(log_densities, mixture.weights))

    return e_step


e_step = Exercise(
    reference=model.e_step,
    cases=[
        {"X": _LINE, "mixture": _ON_LINE},
        {"X": _PLANE, "mixture": _ON_PLANE},
        {"X": _FAR_AWAY, "mixture": _ON_LINE},
    ],
    mistakes={
        _combined_by(lambda logs, weights: logs): (
            "This is the answer without the prior. Add the log of `mixture.weights`."
        ),
        _combined_by(np.add): "You added the weights themselves. Add their logarithms.",
        _combined_by(np.multiply): (
            "You multiplied a logarithm by the weights. In log space, add the weights' logarithms."
        ),
        _combined_by(lambda logs, weights: logs * np.log(weights)): (
            "You multiplied two logarithms. The log of a product is the sum of the logs."
        ),
        _combined_by(lambda logs, weights: np.log(np.exp(logs) * weights)): (
            "Far from every mean, `np.exp(log_densities)` underflows to 0. Add logarithms instead."
        ),
        _normalised_by(lambda log_joint: softmax(log_joint, axis=0)): (
            "Your columns sum to 1, but it is each point that is shared out. Use `axis=1`."
        ),
        _normalised_by(softmax): (
            "Your whole table sums to 1. Each point needs its own evidence: use `axis=1`."
        ),
        _normalised_by(lambda log_joint: np.exp(log_joint - log_joint.sum(1, keepdims=True))): (
            "You summed the logarithms, which multiplies the probabilities. `logsumexp` adds them."
        ),
        _normalised_by(
            lambda log_joint: np.exp(log_joint - np.log(np.exp(log_joint).sum(1, keepdims=True)))
        ): (
            "Your mathematics is right, but far from every mean the densities underflow to 0. "
            "`logsumexp` adds them without leaving log space."
        ),
    },
    shape_advice=(
        "`log_joint` should be (N, K) and `log_evidence` (N, 1). "
        "`logsumexp` drops its axis, unless you pass `keepdims=True`."
    ),
    hints=[
        r"$\log \big(\pi_k \, \mathcal{N}\big) = \log \pi_k + \log \mathcal{N}$.",
        "`logsumexp(a, axis=1, keepdims=True)` is the log of each row's sum of `np.exp(a)`.",
    ],
    solution=my_e_step,
)


def my_m_step(X: Floats, responsibilities: Floats) -> Mixture:
    means, covariances = [], []
    for r in responsibilities.T:
        mean = r @ X / r.sum()
        deviations = X - mean
        covariance = (r[:, None] * deviations).T @ deviations / r.sum()
        means.append(mean)
        covariances.append(covariance)
    return Mixture(responsibilities.mean(axis=0), np.array(means), np.array(covariances))


def _with_mean(rule: Callable[[Floats, Floats], Floats]) -> model.MStep:
    """An M-step whose means are `rule(X, one component's responsibilities)`."""
    return lambda X, shares: replace(
        model.m_step(X, shares), means=np.array([rule(X, r) for r in shares.T])
    )


def _with_covariance(rule: Callable[[Floats], Floats]) -> model.MStep:
    """An M-step that weights the outer products by `rule(one component's responsibilities)`."""

    def m_step(X: Floats, shares: Floats) -> Mixture:
        right = model.m_step(X, shares)
        pairs = zip(shares.T, right.means, strict=True)
        covariances = [weighted_covariance(X, rule(r), mean) for r, mean in pairs]
        return replace(right, covariances=np.array(covariances))

    return m_step


m_step = Exercise(
    reference=model.m_step,
    cases=[
        {"X": _LINE, "responsibilities": np.array([[0.9, 0.1], [0.6, 0.4], [0.2, 0.8]])},
        {"X": _PLANE, "responsibilities": model.e_step(_PLANE, _ON_PLANE).responsibilities},
    ],
    mistakes={
        _with_mean(lambda X, r: r @ X / len(X)): (
            "You divided the weighted sum by N. This component owns only `r.sum()` points."
        ),
        _with_mean(lambda X, r: r @ X): "This is the weighted sum. Divide it by `r.sum()`.",
        _with_mean(lambda X, r: X.mean(axis=0)): (
            "This is the mean of all the data. Weight each point by `r`."
        ),
        _with_covariance(lambda r: r / len(r)): (
            "You divided the outer products by N. Divide by `r.sum()`, as for the mean."
        ),
        _with_covariance(lambda r: r): "This is the weighted scatter. Divide it by `r.sum()`.",
        _with_covariance(lambda r: r**2 / r.sum()): (
            "Each responsibility is counted twice. Weight one side of the product, not both."
        ),
        _with_covariance(lambda r: np.ones_like(r) / r.sum()): (
            "Every point counts in full here. Weight each outer product by `r`."
        ),
    },
    shape_advice=(
        "The first axis counts the components: each mean is (D,), and each covariance (D, D) even "
        "when D is 1. Points are rows, so outer products come from `deviations.T @ deviations`. "
        "Variances alone leave out how features vary together, and `np.cov` does not divide by N_k."
    ),
    hints=[
        r"`r` has shape (N,) and `X` has shape (N, D), so `r @ X` is $\sum_i r_{ik} x_i$.",
        "`deviations.T @ deviations` adds up all N outer products, and has shape (D, D).",
        "To weight them, multiply one of the two factors by `r[:, None]`.",
    ],
    solution=my_m_step,
)


def my_parameter_count(K: int, D: int) -> int:
    in_weights = K - 1
    in_means = K * D
    in_covariances = K * D * (D + 1) // 2
    return in_weights + in_means + in_covariances


def _count(K: int, D: int) -> int:
    return model.count_parameters(K, D, "full")


parameter_count = Exercise(
    reference=_count,
    cases=[{"K": 3, "D": 2}, {"K": 2, "D": 5}],
    mistakes={
        lambda K, D: _count(K, D) + 1: (
            "You counted one too many. The weights sum to 1, so the others fix the last."
        ),
        lambda K, D: K - 1 + K * D + K * D**2: (
            "You counted all D² entries of each covariance. It is symmetric, so some are repeats."
        ),
        lambda K, D: K + K * D + K * D**2: (
            "You counted every stored number. One weight and the mirrored entries are not free."
        ),
        lambda K, D: _count(K, D) - K * D: "You left out the means, or the covariances' diagonals.",
        lambda K, D: model.count_parameters(K, D, "tied"): (
            "You counted one covariance, as if they were tied. Each component has its own."
        ),
    },
    hints=[
        "If you know all the weights but one, you know that one too.",
        "A symmetric D by D matrix has D(D + 1)/2 free entries: the diagonal and one triangle.",
    ],
    solution=my_parameter_count,
)
