"""The hidden Markov model, in the user's own labels."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import islice, takewhile
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from course_utils.models import checks, forward_backward, hmm_counts
from course_utils.models.alphabet import Alphabet, Batch, place
from course_utils.models.arrays import Floats, Ints
from course_utils.models.chain_counts import walk
from course_utils.models.errors import InputError
from course_utils.models.hmm_tables import Tables, laid_out, logs_of, packed
from course_utils.models.labelled import LabelledModel, Table
from course_utils.models.labels import Label, warn_about_case_variants
from course_utils.models.parameters import read_array, read_distribution
from course_utils.models.tagged import count_tagged
from course_utils.models.trace import Step, Trace
from course_utils.models.viterbi import best_paths, filled_trellis
from course_utils.models.words import ANY_WORD, Vocabulary, add_word_classes, is_open_vocabulary

# 100 million floats take 800 MB.
MOST_CELLS = 100_000_000
MOST_KEPT = 200_000_000


class Decoded(NamedTuple):
    path: list[Label]
    log_probability: float  # log P(x, z): the sequence and this path together


class Sample(NamedTuple):
    symbols: list[Label]
    states: list[Label]


class HMM(LabelledModel):
    """A Markov chain of hidden states, each of which emits one symbol that we see.

    Parameters
    ----------
    states, symbols : K and V labels of any kind, such as ["Cold", "Hot"] and [1, 2, 3].
    start : P(z_1 = k), shape (K,).
    transition : P(z_t = k | z_t-1 = j) in row j and column k, shape (K, K).
    emission : P(x_t = v | z_t = k) in row k and column v, shape (K, V).
    stop : P(the sequence ends | z_t = k), shape (K,). With it, each row of `transition`
        sums to 1 - stop. Without it, the length of a sequence is taken as given.

    A sequence is any iterable of symbols, or text such as "3 1 3".
    """

    state_alphabet: Alphabet
    symbol_alphabet: Alphabet
    tables: Tables
    has_stop: bool

    def __init__(
        self,
        states: Iterable[Label],
        symbols: Iterable[Label],
        start: ArrayLike,
        transition: ArrayLike,
        emission: ArrayLike,
        stop: ArrayLike | None = None,
    ) -> None:
        hidden, seen = Alphabet(states, "state"), Alphabet(symbols, "symbol")
        if ANY_WORD in seen.code_of:
            seen = Vocabulary(seen.labels, "symbol")
        names = hidden.labels
        start = read_distribution("start", start, names)
        if stop is None:
            transition = read_distribution("transition", transition, names, names)
            ending = np.ones(len(names))
        else:
            columns = [read_array("transition", transition, names, names)]
            columns.append(read_array("stop", stop, names))
            leaving = read_distribution(
                "transition, with its stop,", np.column_stack(columns), names, [*names, "stop"]
            )
            transition, ending = leaving[:, :-1], leaving[:, -1]
        emission = read_distribution("emission", emission, names, seen.labels)
        tables = packed(start, transition, emission, ending)
        vars(self).update(
            state_alphabet=hidden, symbol_alphabet=seen, tables=tables, has_stop=stop is not None
        )

    @classmethod
    def from_tagged(
        cls,
        sentences: Iterable[Iterable[tuple[Label, Label]]],
        alpha: float = 0.1,
        unknown_words: bool | None = None,
        stop: bool = True,
    ) -> Self:
        """Fit by counting sentences of (word, tag) pairs, with `alpha` added to every count.

        With `unknown_words`, the model also learns classes such as "lower case -ing" for words
        that it has not seen, and a known word's `alpha` is shared among the tags of its class.
        By default it does so if the symbols are words, and at least one occurs only once.
        """
        checks.check_not_negative("alpha", alpha)
        tags, words, counts = count_tagged(sentences)
        symbols, smoothed = list(words.labels), Tables(*(table + alpha for table in counts))
        is_open = is_open_vocabulary(symbols, counts.emission)
        if not is_open and not unknown_words:  # In prose, "The" and "the" are expected.
            warn_about_case_variants(symbols, "symbol")
        if is_open if unknown_words is None else unknown_words:
            symbols, emission = add_word_classes(symbols, counts.emission, alpha)
            smoothed = smoothed._replace(emission=emission)
        start, transition, emission, ending = hmm_counts.fit_counts(smoothed, with_stop=stop)
        return cls(tags.labels, symbols, start, transition, emission, ending if stop else None)

    @property
    def states(self) -> tuple[Label, ...]:
        return self.state_alphabet.labels

    @property
    def symbols(self) -> tuple[Label, ...]:
        return self.symbol_alphabet.labels

    @property
    def start(self) -> Floats:
        return self.tables.start

    @property
    def transition(self) -> Floats:
        return self.tables.transition

    @property
    def emission(self) -> Floats:
        return self.tables.emission

    @property
    def stop(self) -> Floats | None:
        return self.tables.stop if self.has_stop else None

    @cached_property
    def logs(self) -> Tables:
        return logs_of(self.tables)

    def viterbi(self, sequence: Iterable[Label]) -> Decoded:
        """The likeliest path of states. A tie goes to the state that is listed first."""
        path, scores = self._best_paths(self.batch([sequence]))
        return Decoded(self.state_alphabet.decode(path), float(scores[0]))

    def decode(self, sequences: Iterable[Iterable[Label]]) -> list[list[Label]]:
        """The likeliest path of each sequence. An empty one keeps its place."""
        batch = self.symbol_alphabet.encode_all(sequences)
        self._check_size(batch.longest)
        labels = self.state_alphabet.decode(self._best_paths(batch)[0])
        return [labels] if len(batch.bounds) == 2 else batch.split(labels)

    def log_likelihood(self, sequence: Iterable[Label]) -> float:
        """log P(sequence), summed over every path; -inf if the model cannot produce it."""
        return float(forward_backward.log_likelihoods(self.tables, self.batch([sequence]))[0])

    def log_likelihood_of_each(self, sequences: Iterable[Iterable[Label]]) -> Floats:
        """The same for many sequences in one pass. An empty one keeps its place, and gets 0."""
        batch = self.symbol_alphabet.encode_all(sequences)
        self._check_size(batch.longest)
        return forward_backward.log_likelihoods(self.tables, batch)

    def posteriors(self, sequence: Iterable[Label]) -> Floats:
        """P(z_t = k | the whole sequence), shape (T, K)."""
        return self._posteriors(self.batch([sequence]))

    def posteriors_of_each(self, sequences: Iterable[Iterable[Label]]) -> list[Floats]:
        """The same for many sequences in one pass. An empty one keeps its place."""
        batch = self.symbol_alphabet.encode_all(sequences)
        self._check_size(len(batch.codes))
        return batch.split(self._posteriors(batch))

    def baum_welch(
        self,
        sequences: Iterable[Iterable[Label]],
        max_iter: int = 100,
        tol: float = 1e-6,
        *,
        hard: bool = False,
        alpha: float = 0,
        m_step: hmm_counts.MStep = hmm_counts.m_step,
    ) -> Trace[Self]:
        """Learn from untagged sequences by EM, starting here. The fit is `.final.params`.

        `tol` bounds the gain per symbol. `hard` counts only the best paths: Viterbi training.
        `alpha` is added to every count whose probability here is not 0.
        """
        checks.check_count("max_iter", max_iter, minimum=0)
        checks.check_not_negative("tol", tol)
        checks.check_not_negative("alpha", alpha)
        if max_iter > (most_rounds := MOST_KEPT // (self.emission.size + self.transition.size)):
            raise InputError(
                f"The trace keeps every round's tables, and has room for {most_rounds:,} rounds "
                "of this model. Lower max_iter, and go on from the final model."
            )
        batch = self.batch(sequences)
        if not all(table.all() for table in self.tables):
            self._best_paths(batch)  # names any sequence that the zeros rule out
        trace = hmm_counts.fit_hmm(
            Batch(batch.codes, np.unique(batch.bounds)),  # without the empty sequences
            self.tables,
            with_stop=self.has_stop,
            hard=hard,
            alpha=alpha,
            max_iter=max_iter,
            tol=tol,
            m_step=m_step,
        )
        steps = [Step(s.iteration, self._with(s.params), s.objective) for s in trace.steps]
        return Trace(tuple(steps), trace.stop)

    def sample(self, length: int, random_state: int | np.random.Generator | None = None) -> Sample:
        """Draw `length` symbols and their states, or fewer if the model stops first."""
        checks.check_sample_size("length", length, 2)
        rng, K = checks.create_generator(random_state), len(self.states)
        leaving = np.column_stack([self.transition, self.tables.stop * self.has_stop])
        steps = walk(lambda history: leaving[history] if history else self.start, 1, (), rng)
        states = np.array(list(takewhile(lambda state: state < K, islice(steps, length))))
        symbols = np.empty_like(states)
        for k in np.unique(states):
            row, here = self.emission[k], states == k
            symbols[here] = rng.choice(len(row), here.sum(), p=row / row.sum())
        return Sample(self.symbol_alphabet.decode(symbols), self.state_alphabet.decode(states))

    def batch(self, sequences: Iterable[Iterable[Label]]) -> Batch:
        """The sequences as numbers, for the functions behind these methods."""
        batch = self.symbol_alphabet.encode_all(sequences)
        if not len(batch.codes):
            raise InputError("The sequence is empty. Give at least one symbol.")
        self._check_size(len(batch.codes))
        return batch

    def _best_paths(self, batch: Batch) -> tuple[Ints, Floats]:
        paths, scores = best_paths(self.logs, batch)
        self._check_possible(batch, scores)
        return paths, scores

    def _posteriors(self, batch: Batch) -> Floats:
        posterior = forward_backward.forward_backward(self.tables, batch)
        self._check_possible(batch, posterior.log_likelihoods)
        return posterior.responsibilities

    def _with(self, tables: Tables) -> Self:
        model = type(self).__new__(type(self))
        vars(model).update(vars(self), tables=tables)
        vars(model).pop("logs", None)
        return model

    def _check_size(self, length: int) -> None:
        if (cells := int(length) * len(self.states)) > MOST_CELLS:
            raise InputError(
                f"The trellis would have {cells:,} cells, and the limit is {MOST_CELLS:,}."
            )

    def _check_possible(self, batch: Batch, scores: Floats) -> None:
        for row in np.flatnonzero(scores == -np.inf).tolist():
            codes = batch.codes[batch.bounds[row] : batch.bounds[row + 1]]
            alive = np.isfinite(filled_trellis(self.logs, codes)[0]).any(axis=1)
            position = min(int(alive.sum()), len(codes) - 1)
            fault = "no path can stop after" if alive.all() else "no path can emit"
            raise InputError(
                f"The model cannot produce this sequence: {fault} "
                f"{self.symbols[codes[position]]!r} at {place(position, row, len(scores))}."
            )

    def _summary(self) -> str:
        return f"An HMM with {len(self.states):,} states and {len(self.symbols):,} symbols."

    def labelled_tables(self) -> Iterator[Table]:
        return laid_out(self.tables, self.states, self.symbols, self.has_stop)

    def _identity(self) -> tuple[Any, ...]:
        return self.states, self.symbols, self.has_stop, [table.tobytes() for table in self.tables]
