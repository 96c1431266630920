"""Lesson 02: a hidden coin picks which of K coins makes each row of tosses."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from scipy.special import logsumexp, xlogy
from scipy.stats import binom

from course_utils.models.arrays import Floats, log
from course_utils.models.em import run_em
from course_utils.models.responsibilities import Expectation, bayes_rule, harden, refit_used
from course_utils.models.tosses import Tosses
from course_utils.models.trace import Trace


@dataclass(frozen=True)
class Coins:
    """θ, the parameters of a mixture of coins."""

    weights: Floats  # π_k = P(coin k is picked), shape (K,)
    biases: Floats  # p_k = P(heads | coin k), shape (K,)


type EStep = Callable[[Tosses, Coins], Expectation]
type MStep = Callable[[Tosses, Floats], Coins]


def log_joint(tosses: Tosses, coins: Coins) -> Floats:
    """log P(row i, coin k) = log π_k + h_i log p_k + t_i log(1 - p_k), shape (N, K)."""
    weights, biases = coins.weights[:, None], coins.biases[:, None]
    log_likelihoods = xlogy(tosses.heads, biases) + xlogy(tosses.tails, 1 - biases)
    return (log(weights) + log_likelihoods).T


def e_step(tosses: Tosses, coins: Coins) -> Expectation:
    """Which coin made each row? r_ik = P(coin k | row i), shape (N, K)."""
    return bayes_rule(log_joint(tosses, coins))


def expected_counts(tosses: Tosses, responsibilities: Floats) -> tuple[Floats, ...]:
    """The rows N_k, heads H_k and tails T_k credited to each coin, each of shape (K,)."""
    rows = responsibilities.sum(axis=0)
    heads = tosses.heads @ responsibilities
    tails = tosses.tails @ responsibilities
    return rows, heads, tails


def m_step(tosses: Tosses, responsibilities: Floats) -> Coins:
    """Count and divide: π_k = N_k / N and p_k = H_k / (H_k + T_k)."""
    rows, heads, tails = expected_counts(tosses, responsibilities)
    return Coins(weights=rows / rows.sum(), biases=heads / (heads + tails))


def log_evidence(tosses: Tosses, coins: Coins) -> Floats:
    """log P(row i), shape (N,); -inf for a row that no coin can make."""
    return logsumexp(log_joint(tosses, coins), axis=1)


def head_count_probabilities(coins: Coins, n_tosses: int) -> Floats:
    """P(a row of `n_tosses` has h heads, in any order) for h = 0 .. n_tosses."""
    return binom.pmf(np.arange(n_tosses + 1)[:, None], n_tosses, coins.biases) @ coins.weights


def draw_biases(tosses: Tosses, n_coins: int, rng: np.random.Generator) -> Floats:
    """Starting biases that each suit a random row, largest first. Noise keeps them unequal."""
    rows = rng.choice(len(tosses), n_coins, replace=n_coins > len(tosses))
    return np.sort(rng.beta(tosses.heads[rows] + 1, tosses.tails[rows] + 1))[::-1]


def fit_coins(
    tosses: Tosses,
    start: Coins,
    *,
    learn_weights: bool = True,
    hard: bool = False,
    max_iter: int = 1000,
    tol: float = 1e-10,
    e_step: EStep = e_step,
    m_step: MStep = m_step,
) -> Trace[Coins]:
    """Run EM from `start`. Either step may be replaced by one of your own."""

    def expect(coins: Coins) -> Expectation:
        return harden(e_step(tosses, coins)) if hard else e_step(tosses, coins)

    def maximise(responsibilities: Floats, old: Coins) -> Coins:
        new = refit_used(partial(m_step, tosses), responsibilities, old)
        return new if learn_weights else replace(new, weights=old.weights)

    return run_em(start, expect, maximise, n_samples=len(tosses), max_iter=max_iter, tol=tol)
