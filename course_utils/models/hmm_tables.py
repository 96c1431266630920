"""An HMM's numbers without its labels, in the form that compiled code takes."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from course_utils.models.arrays import Floats, log
from course_utils.models.labelled import Table, read_only
from course_utils.models.labels import Label


class Tables(NamedTuple):
    """θ, the parameters of an HMM. The same four tables also hold their logs, or their counts."""

    start: Floats  # π_k = P(z_1 = k), shape (K,)
    transition: Floats  # A_jk = P(z_t = k | z_t-1 = j), shape (K, K)
    emission: Floats  # B_kv = P(x_t = v | z_t = k), shape (K, V)
    stop: Floats  # ω_k = P(the sequence ends | z_t = k); all 1 if ending is not modelled


def packed(start: ArrayLike, transition: ArrayLike, emission: ArrayLike, stop: ArrayLike) -> Tables:
    """Always the same layout, so that each loop is compiled once. A column of B is read whole."""
    return Tables(
        read_only(np.array(start, dtype=float)),
        read_only(np.array(transition, dtype=float, order="C")),
        read_only(np.array(emission, dtype=float, order="F")),
        read_only(np.array(stop, dtype=float)),
    )


def logs_of(tables: Tables) -> Tables:
    return packed(*map(log, tables))


def laid_out(
    tables: Tables, states: Sequence[Label], symbols: Sequence[Label], with_stop: bool
) -> Iterator[Table]:
    """Probabilities or counts as three tables to show. Stopping stands beside the moves."""
    yield Table("state", states, ["start"], tables.start[:, None])
    ends = {"stop": tables.stop} if with_stop else {}
    leaving = np.column_stack([tables.transition, *ends.values()])
    yield Table("from ↓ to →", states, [*states, *ends], leaving)
    yield Table("emits →", states, symbols, tables.emission)
