"""Forward-backward on plain probabilities, with each column rescaled to sum to 1.

This is many times quicker than logarithms. But a state whose share falls below the smallest float
is lost, though later symbols might have favoured it. So `forward` bounds what it may have lost,
and gives NaN if that could matter. Such a sequence is left to `log_space`.
"""

import numpy as np

from course_utils.models.arrays import Floats, Ints
from course_utils.models.compiled import compiled
from course_utils.models.hmm_tables import Tables

SMALLEST = np.finfo(float).tiny
NEGLIGIBLE = np.finfo(float).eps


@compiled
def forward(model: Tables, symbols: Ints, alpha: Floats, scale: Floats) -> float:
    """Fill `alpha` with P(z_t | x_1..t), and `scale` with 1 / P(x_t | x_1..t-1). Gives log P(x)."""
    T, K = alpha.shape
    predicted = model.start.copy()
    log_likelihood, product, lost = 0.0, 1.0, 0.0
    for t in range(T):
        symbol, total, least = symbols[t], 0.0, 1.0
        for k in range(K):
            joint = alpha[t, k] = predicted[k] * model.emission[k, symbol]
            total += joint
            least = min(least, predicted[k])
            predicted[k] = 0
        if total < 1e-100:
            return np.nan
        factor = scale[t] = 1 / total
        for j in range(K):
            share = alpha[t, j] = alpha[t, j] * factor
            for k in range(K):
                predicted[k] += share * model.transition[j, k]
        # Once every state holds far more than was lost, the loss is mere rounding for ever.
        if lost < NEGLIGIBLE * least:
            lost = 0.0
        lost = (lost + SMALLEST) * factor
        # A logarithm costs more than all of the above for a small K, so take few.
        product *= total
        if product < 1e-100:
            log_likelihood, product = log_likelihood + np.log(product), 1.0
    ending = 0.0
    for k in range(K):
        ending += alpha[-1, k] * model.stop[k]
    if lost > NEGLIGIBLE * ending:
        return np.nan
    return log_likelihood + np.log(product) + np.log(ending)


@compiled
def backward(model: Tables, symbols: Ints, alpha: Floats, scale: Floats, moves: Floats) -> None:
    """Turn `alpha` into the responsibilities r_tk, and add the expected moves to `moves`."""
    T, K = alpha.shape
    beta, ahead = np.empty(K), np.empty(K)
    ending = 0.0
    for k in range(K):
        ending += alpha[-1, k] * model.stop[k]
    for k in range(K):
        beta[k] = model.stop[k] / ending
        alpha[-1, k] *= beta[k]
    for t in range(T - 2, -1, -1):
        symbol, factor = symbols[t + 1], scale[t + 1]
        for k in range(K):
            ahead[k] = model.emission[k, symbol] * factor * beta[k]
        for j in range(K):
            share, total = alpha[t, j], 0.0
            for k in range(K):
                onward = model.transition[j, k] * ahead[k]
                moves[j, k] += share * onward
                total += onward
            beta[j], alpha[t, j] = total, share * total


@compiled
def run_batch(
    model: Tables, symbols: Ints, bounds: Ints, shares: Floats, scale: Floats, moves: Floats
) -> Floats:
    """Each sequence's log P(x), or NaN. With no room for `moves`, it runs forward alone."""
    log_likelihoods = np.zeros(len(bounds) - 1)
    for i in range(len(log_likelihoods)):
        begin, end = bounds[i], bounds[i + 1]
        if begin < end:
            alpha = shares[begin:end] if moves.size else shares[: end - begin]
            log_likelihoods[i] = forward(model, symbols[begin:end], alpha, scale)
            if moves.size and not np.isnan(log_likelihoods[i]):
                backward(model, symbols[begin:end], alpha, scale, moves)
    return log_likelihoods
