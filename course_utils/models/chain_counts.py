"""Lesson 04: a chain of any order, fitted by counting what follows each history.

Only the histories that occur are stored, as a table of all K^m would not fit in memory.
"""

from bisect import bisect
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from course_utils.models.arrays import Floats, log

type History = tuple[int, ...]  # the last m states; fewer near the start
type Moves = Mapping[History, Mapping[int, float]]


@dataclass(frozen=True)
class ChainCounts:
    moves: Moves  # moves[h][k] = N_hk, how often state k came after history h
    order: int  # m
    n_states: int  # K
    alpha: float  # α, added to every count


def count_moves(sequences: Iterable[tuple[int, ...]], order: int) -> Moves:
    """N_hk: how often each state k comes straight after each history h."""
    moves: dict[History, dict[int, int]] = defaultdict(dict)
    for sequence in sequences:
        for t, state in enumerate(sequence):
            history = sequence[max(0, t - order) : t]
            moves[history][state] = moves[history].get(state, 0) + 1
    return dict(moves)


def smooth(count: ArrayLike, total: ArrayLike, alpha: float, n_outcomes: int) -> Floats:
    """(N_hk + α) / (N_h + K α). Where that is 0/0, every outcome gets 1/K."""
    above, below = np.add(count, alpha), np.add(total, n_outcomes * alpha)
    evenly = np.full(above.shape, 1 / n_outcomes)
    return np.divide(above, below, out=evenly, where=below > 0)


def next_probabilities(chain: ChainCounts, history: History) -> Floats:
    """P(next state | history), shape (K,)."""
    followers = chain.moves.get(history, {})
    counts = np.zeros(chain.n_states)
    counts[list(followers)] = list(followers.values())
    return smooth(counts, counts.sum(), chain.alpha, chain.n_states)


def log_likelihood(chain: ChainCounts, sequence: tuple[int, ...]) -> float:
    """The sum over t of log P(x_t | history), taking equal moves together."""
    times, counts, totals = [], [], []
    for history, made in count_moves([sequence], chain.order).items():
        known = chain.moves.get(history, {})
        times += list(made.values())
        counts += [known.get(state, 0) for state in made]
        totals += [sum(known.values())] * len(made)
    return float(np.sum(times * log(smooth(counts, totals, chain.alpha, chain.n_states))))


def recent(states: History, order: int) -> History:
    return states[max(0, len(states) - order) :]


def walk(
    row_after: Callable[[History], Floats], order: int, past: History, rng: np.random.Generator
) -> Iterator[int]:
    """States without end, each drawn from the row of the history before it."""

    @lru_cache(maxsize=1000)
    def running_totals(history: History) -> list[float]:
        return row_after(history).cumsum().tolist()

    history = recent(past, order)
    while True:
        totals = running_totals(history)
        state = bisect(totals, rng.random() * totals[-1])
        yield state
        history = recent((*history, state), order)
