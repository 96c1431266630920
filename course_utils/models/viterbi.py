"""Lesson 05: the likeliest path through a trellis. Every score is a logarithm."""

import numpy as np
from numpy.typing import NDArray

from course_utils.models.alphabet import Batch
from course_utils.models.arrays import Floats, Ints
from course_utils.models.compiled import compiled
from course_utils.models.hmm_tables import Tables

type Pointers = NDArray[np.int32]
# Scores this close differ only by rounding. The state listed first wins, on every machine.
TIE = 1e-12


@compiled
def viterbi(logs: Tables, symbols: Ints, best: Floats, back: Pointers) -> None:
    """Fill `best` with log δ_t(k), and `back` with ψ_t(k). Both are (T, K)."""
    T, K = len(symbols), len(logs.start)
    arrival, came_from = np.empty(K), np.zeros(K, dtype=np.intp)
    for k in range(K):
        best[0, k] = logs.start[k] + logs.emission[k, symbols[0]]
    for t in range(1, T):
        arrival[:] = -np.inf
        for j in range(K):
            so_far = best[t - 1, j]
            for k in range(K):
                candidate = so_far + logs.transition[j, k]
                came_from[k] = j if candidate > arrival[k] + TIE else came_from[k]
                arrival[k] = max(arrival[k], candidate)
        symbol = symbols[t]
        for k in range(K):
            best[t, k], back[t, k] = arrival[k] + logs.emission[k, symbol], came_from[k]


@compiled
def backtrace(logs: Tables, best: Floats, back: Pointers, path: Ints) -> float:
    """Fill in `path`, from the best last state backwards. Gives its score."""
    state, score = 0, -np.inf
    for k in range(len(logs.stop)):
        if best[-1, k] + logs.stop[k] > score + TIE:
            state, score = k, best[-1, k] + logs.stop[k]
    for t in range(len(path) - 1, -1, -1):
        path[t] = state
        state = back[t, state]
    return score


def filled_trellis(logs: Tables, symbols: Ints) -> tuple[Floats, Pointers]:
    best, back = _empty_trellis(len(symbols), len(logs.start))
    viterbi(logs, symbols, best, back)
    return best, back


def best_paths(logs: Tables, batch: Batch) -> tuple[Ints, Floats]:
    """The best path of each sequence, laid end to end, and the score of each."""
    paths, trellis = np.empty_like(batch.codes), _empty_trellis(batch.longest, len(logs.start))
    return paths, _decode_each(logs, batch.codes, batch.bounds, *trellis, paths)


def _empty_trellis(T: int, K: int) -> tuple[Floats, Pointers]:
    # Large arrays come quicker from NumPy than from inside compiled code.
    return np.empty((T, K)), np.zeros((T, K), dtype=np.int32)


@compiled
def _decode_each(
    logs: Tables, symbols: Ints, bounds: Ints, best: Floats, back: Pointers, paths: Ints
) -> Floats:
    scores = np.zeros(len(bounds) - 1)
    for i in range(len(scores)):
        begin, end = bounds[i], bounds[i + 1]
        if begin < end:
            viterbi(logs, symbols[begin:end], best[: end - begin], back)
            scores[i] = backtrace(logs, best[: end - begin], back, paths[begin:end])
    return scores
