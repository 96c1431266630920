"""Lesson 05: forward-backward in logarithms, which never underflow. See also `scaled`."""

import numpy as np

from course_utils.models.arrays import Floats, Ints
from course_utils.models.compiled import compiled
from course_utils.models.hmm_tables import Tables


@compiled
def forward(logs: Tables, symbols: Ints) -> Floats:
    """log α_t(k) = log P(x_1..t, z_t = k), shape (T, K): Viterbi with a sum."""
    T, K = len(symbols), len(logs.start)
    alpha = np.full((T, K), -np.inf)
    for k in range(K):
        alpha[0, k] = logs.start[k] + logs.emission[k, symbols[0]]
    for t in range(1, T):
        for j in range(K):
            for k in range(K):
                way_in = alpha[t - 1, j] + logs.transition[j, k]
                alpha[t, k] = np.logaddexp(alpha[t, k], way_in)
        for k in range(K):
            alpha[t, k] += logs.emission[k, symbols[t]]
    return alpha


@compiled
def backward(logs: Tables, symbols: Ints) -> Floats:
    """log β_t(j) = log P(x_t+1..T, and then the end | z_t = j), shape (T, K)."""
    T, K = len(symbols), len(logs.start)
    beta = np.full((T, K), -np.inf)
    for j in range(K):
        beta[-1, j] = logs.stop[j]
    for t in range(T - 2, -1, -1):
        for j in range(K):
            for k in range(K):
                step = logs.transition[j, k] + logs.emission[k, symbols[t + 1]]
                beta[t, j] = np.logaddexp(beta[t, j], step + beta[t + 1, k])
    return beta


@compiled
def expected_moves(
    logs: Tables, symbols: Ints, alpha: Floats, beta: Floats, log_likelihood: float
) -> Floats:
    """N_jk: the sum over t of P(z_t = j, z_t+1 = k | x), shape (K, K)."""
    T, K = alpha.shape
    moves = np.zeros((K, K))
    for t in range(T - 1):
        for j in range(K):
            for k in range(K):
                step = logs.transition[j, k] + logs.emission[k, symbols[t + 1]]
                moves[j, k] += np.exp(alpha[t, j] + step + beta[t + 1, k] - log_likelihood)
    return moves


def total(logs: Tables, alpha: Floats) -> float:
    """log P(x), from the last column of the forward pass."""
    return float(np.logaddexp.reduce(alpha[-1] + logs.stop))
