"""Lesson 05: learning an HMM by counting, with tags that are given, guessed or shared out."""

from collections.abc import Callable

import numpy as np

from course_utils.models.alphabet import Batch
from course_utils.models.arrays import Floats, Ints
from course_utils.models.chain_counts import smooth
from course_utils.models.compiled import compiled
from course_utils.models.em import run_em
from course_utils.models.forward_backward import forward_backward
from course_utils.models.hmm_tables import Tables, logs_of, packed
from course_utils.models.trace import Trace
from course_utils.models.viterbi import best_paths

type MStep = Callable[[Tables], Tables]


def count_tags(batch: Batch, tags: Ints, n_states: int, n_symbols: int) -> Tables:
    """How often each state starts, moves to each state, emits each symbol, and stops."""
    K, V = n_states, n_symbols
    first, last = batch.bounds[:-1], batch.bounds[1:] - 1
    followed = np.delete(np.arange(len(tags)), last)  # no move leads out of a sequence
    counts = Tables(np.zeros(K), np.zeros((K, K)), np.zeros((K, V)), np.zeros(K))
    np.add.at(counts.start, tags[first], 1.0)
    np.add.at(counts.transition, (tags[followed], tags[followed + 1]), 1.0)
    np.add.at(counts.emission, (tags, batch.codes), 1.0)
    np.add.at(counts.stop, tags[last], 1.0)
    return counts


def e_step(model: Tables, batch: Batch) -> tuple[Tables, float]:
    """The same four counts, expected over every path, and the log-likelihood."""
    responsibilities, moves, log_likelihoods = forward_backward(model, batch)
    first, last = batch.bounds[:-1], batch.bounds[1:] - 1
    counts = Tables(
        start=responsibilities[first].sum(axis=0),
        transition=moves,
        emission=sum_by_symbol(responsibilities, batch.codes, model.emission.shape[1]).T,
        stop=responsibilities[last].sum(axis=0),
    )
    return counts, float(log_likelihoods.sum())


def hard_e_step(model: Tables, batch: Batch) -> tuple[Tables, float]:
    """The counts along the best paths alone, and the joint log-likelihood log P(x, z)."""
    tags, scores = best_paths(logs_of(model), batch)
    return count_tags(batch, tags, *model.emission.shape), float(scores.sum())


@compiled
def sum_by_symbol(responsibilities: Floats, symbols: Ints, n_symbols: int) -> Floats:
    T, K = responsibilities.shape
    sums = np.zeros((n_symbols, K))
    for t in range(T):
        for k in range(K):
            sums[symbols[t], k] += responsibilities[t, k]
    return sums


def m_step(counts: Tables) -> Tables:
    """Divide each row by its total. Stopping is one more way to leave a state."""
    start, emission = as_shares(counts.start), as_shares(counts.emission)
    leaving = as_shares(np.column_stack([counts.transition, counts.stop]))
    transition, stop = leaving[:, :-1], leaving[:, -1]
    return Tables(start, transition, emission, stop)


def as_shares(counts: Floats) -> Floats:
    return smooth(counts, counts.sum(axis=-1, keepdims=True), 0, counts.shape[-1])


def fit_counts(counts: Tables, with_stop: bool, m_step: MStep = m_step) -> Tables:
    """The M-step, for a model with or without a stop. A row with no counts is spread evenly."""
    if with_stop:
        return packed(*m_step(counts))
    K = len(counts.start)
    start, transition, emission, _ = m_step(counts._replace(stop=np.zeros(K)))
    never_left = counts.transition.sum(axis=1, keepdims=True) == 0
    return packed(start, np.where(never_left, 1 / K, transition), emission, stop=np.ones(K))


def fit_hmm(
    batch: Batch,
    start: Tables,
    *,
    with_stop: bool,
    hard: bool = False,
    alpha: float = 0,
    max_iter: int,
    tol: float,
    m_step: MStep = m_step,
) -> Trace[Tables]:
    """Baum-Welch, or Viterbi training if `hard`. `alpha` spares the zeros of the start."""
    allowed = [table > 0 for table in start]

    def expect(model: Tables) -> tuple[Tables, float]:
        counts, objective = hard_e_step(model, batch) if hard else e_step(model, batch)
        if alpha:
            counts = Tables(*(n + alpha * where for n, where in zip(counts, allowed, strict=True)))
            objective += alpha * sum(
                np.log(table[where]).sum() for table, where in zip(model, allowed, strict=True)
            )
        return counts, objective

    def maximise(counts: Tables, old: Tables) -> Tables:
        return fit_counts(_old_rows_for_empty(counts, old, with_stop), with_stop, m_step)

    return run_em(start, expect, maximise, n_samples=len(batch.codes), max_iter=max_iter, tol=tol)


def _old_rows_for_empty(counts: Tables, old: Tables, with_stop: bool) -> Tables:
    """The data say nothing of a state that is never visited, or never left, so it keeps its row."""
    never_left = counts.transition.sum(axis=1) + with_stop * counts.stop == 0
    never_visited = counts.emission.sum(axis=1) == 0
    if not (never_left.any() or never_visited.any()):
        return counts
    return Tables(
        counts.start,
        np.where(never_left[:, None], old.transition, counts.transition),
        np.where(never_visited[:, None], old.emission, counts.emission),
        np.where(never_left, old.stop, counts.stop),
    )
