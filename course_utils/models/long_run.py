"""Lesson 04: where a chain will be after many steps."""

from collections.abc import Callable

import numpy as np
from scipy.sparse.csgraph import connected_components, shortest_path

from course_utils.models.arrays import Floats, Ints

type Advance = Callable[[Floats, Floats, int], Floats]


def advance(distribution: Floats, transition: Floats, n_steps: int) -> Floats:
    """p A^n: the probability of each state, `n_steps` after having the distribution p."""
    return distribution @ np.linalg.matrix_power(transition, n_steps)


def closed_groups(transition: Floats) -> list[Ints]:
    """The groups of states that reach one another and are never left. There is always one."""
    possible = transition > 0
    n_groups, group_of = connected_components(possible, connection="strong")
    leaves = (possible & (group_of[:, None] != group_of)).any(axis=1)
    closed = np.setdiff1d(range(n_groups), group_of[leaves])
    return sorted((np.flatnonzero(group_of == group) for group in closed), key=min)


def stationary_within(transition: Floats, group: Ints) -> Floats:
    """The one distribution s with s A = s that lives on a closed group, shape (K,)."""
    # These are the equations s (A - I) = 0. Summing a row's other entries to get 1 - A_kk
    # keeps a rare move that subtraction would round away.
    balance = transition[np.ix_(group, group)]
    np.fill_diagonal(balance, 0)
    np.fill_diagonal(balance, -balance.sum(axis=1))
    # Any one equation follows from the rest, so the first gives way to "s sums to 1".
    balance[:, 0] = 1
    shares = np.zeros(len(transition))
    shares[group] = np.linalg.solve(balance.T, group == group[0]).clip(min=0)
    return shares


def period(transition: Floats, group: Ints) -> int:
    """The largest number that divides the length of every round trip in a closed group."""
    possible = transition[np.ix_(group, group)] > 0
    distance = shortest_path(possible, unweighted=True, indices=0).astype(int)
    sources, targets = np.nonzero(possible)
    return int(np.gcd.reduce(distance[sources] + 1 - distance[targets]))


def spell_probabilities(stay: float, lengths: Ints) -> Floats:
    """P(a spell lasts at least n steps) = A_kk^(n - 1), for each n of `lengths`."""
    return np.power(stay, lengths - 1)
