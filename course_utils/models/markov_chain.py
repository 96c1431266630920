"""The Markov chain, in the user's own labels."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cached_property, partial
from itertools import islice, product
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import ArrayLike

from course_utils.models import chain_counts, checks, long_run
from course_utils.models.alphabet import Alphabet, as_list, as_sequences, words_in
from course_utils.models.arrays import Floats
from course_utils.models.chain_counts import ChainCounts, History, next_probabilities, recent
from course_utils.models.errors import InputError
from course_utils.models.labelled import (
    MOST_ROWS_SHOWN,
    LabelledModel,
    Table,
    read_only,
)
from course_utils.models.labels import Label, warn_about_case_variants
from course_utils.models.parameters import read_distribution
from course_utils.models.tokenizer import split_letters, split_on_spaces

HIGHEST_ORDER = 20
MOST_TABLE_ROWS = 3000
MAX_HISTORIES = 3_000_000  # each takes about 400 bytes
_SPLITTERS: dict[str, Callable[[str], list[str]]] = {
    "letters": split_letters,
    "words": lambda text: split_on_spaces(" ".join(words_in(text))),
}


class MarkovChain(LabelledModel):
    """A sequence of states, each of which depends only on the last few.

    Parameters
    ----------
    states : K labels of any kind, such as ["dry", "wet"].
    start : P(x_1 = k), shape (K,).
    transition : P(x_t = k | x_t-1 = j) in row j and column k, shape (K, K).
    """

    alphabet: Alphabet
    counts: ChainCounts

    def __init__(self, states: Iterable[Label], start: ArrayLike, transition: ArrayLike) -> None:
        alphabet = Alphabet(states, "state")
        labels = alphabet.labels
        start = read_only(read_distribution("start", start, labels))
        transition = read_only(read_distribution("transition", transition, labels, labels))
        # A row of probabilities is a row of counts that happens to sum to 1.
        rows: dict[History, Floats] = {(j,): row for j, row in enumerate(transition)}
        rows[()] = start
        moves = {h: {k: p for k, p in enumerate(row.tolist()) if p} for h, row in rows.items()}
        counts = ChainCounts(moves, order=1, n_states=len(labels), alpha=0)
        vars(self).update(alphabet=alphabet, counts=counts, start=start, transition=transition)

    @classmethod
    def from_sequences(
        cls,
        sequences: Iterable[Iterable[Label]],
        order: int = 1,
        alpha: float = 0,
        *,
        states: Iterable[Label] | None = None,
        split: Literal["letters", "words"] | None = None,
    ) -> Self:
        """Fit by counting, with `alpha` added to every count.

        One string is a sequence of letters. For several strings, `split` says whether each is a
        sequence of "letters" or of "words". `states` can name some that no sequence visits.
        """
        checks.check_count("order", order, minimum=0)
        if order > HIGHEST_ORDER:
            raise InputError(f"The order can be at most {HIGHEST_ORDER}, not {order}.")
        checks.check_not_negative("alpha", alpha)
        checks.check_option("split", split, (None, *_SPLITTERS))
        rows = as_sequences([sequences] if isinstance(sequences, str) else sequences)
        has_letters = split != "words" and any(isinstance(row, str) for row in rows)
        if states is None or split:
            rows = _split_strings(rows, split)
        alphabet = Alphabet.of(rows, "state") if states is None else Alphabet(states, "state")
        if states is None and not has_letters:
            warn_about_case_variants(alphabet.labels, "state")
        batch = alphabet.encode_all(rows)
        if batch.longest < (2 if order else 1):
            raise InputError(
                "There are no moves to count, as no sequence has two states. "
                "If this is one sequence, put it in a list: [sequence]."
            )
        if (history_count := min(len(batch.codes), len(alphabet) ** order)) > MAX_HISTORIES:
            raise InputError(
                f"order={order} could give {history_count:,} different histories, and the limit "
                f"is {MAX_HISTORIES:,}. Lower the order, or pass less data."
            )
        moves = chain_counts.count_moves(batch.split(tuple(batch.codes.tolist())), order)
        return cls._of(alphabet, ChainCounts(moves, order, len(alphabet), alpha))

    @classmethod
    def _of(cls, alphabet: Alphabet, counts: ChainCounts) -> Self:
        chain = cls.__new__(cls)
        vars(chain).update(alphabet=alphabet, counts=counts)
        return chain

    def smoothed(self, alpha: float) -> Self:
        """The same counts with another `alpha`, without counting again."""
        checks.check_not_negative("alpha", alpha)
        return self._of(self.alphabet, replace(self.counts, alpha=alpha))

    @property
    def states(self) -> tuple[Label, ...]:
        return self.alphabet.labels

    @property
    def order(self) -> int:
        return self.counts.order

    @property
    def n_parameters(self) -> int:
        """K^m (K - 1): the free numbers in the transition table."""
        return len(self.states) ** self.order * (len(self.states) - 1)

    @cached_property
    def start(self) -> Floats:
        return read_only(next_probabilities(self.counts, ()))

    @cached_property
    def transition(self) -> Floats:
        """Shape (K^m, K): a row for each history, in the order of `itertools.product`."""
        if (n_rows := len(self.states) ** self.order) > MOST_TABLE_ROWS:
            raise InputError(
                f"The whole table would have {n_rows:,} rows, and the limit is "
                f"{MOST_TABLE_ROWS:,}. next_probabilities(history) gives any one row."
            )
        return read_only(np.array([next_probabilities(self.counts, h) for h in self._histories()]))

    def next_probabilities(self, history: Iterable[Label]) -> Floats:
        """P(next state | the sequence so far), shape (K,)."""
        return next_probabilities(self.counts, recent(self._codes(history), self.order))

    def log_likelihood(self, sequence: Iterable[Label]) -> float:
        """log P(sequence), which is -inf if the chain cannot produce it."""
        codes = self.alphabet.encode(sequence)
        return chain_counts.log_likelihood(self.counts, tuple(codes.tolist()))

    def perplexity(self, sequence: Iterable[Label]) -> float:
        """exp(-log P / T): the number of equal choices that would be as hard to guess."""
        codes = tuple(self.alphabet.encode(sequence).tolist())
        return float(np.exp(-chain_counts.log_likelihood(self.counts, codes) / len(codes)))

    def stationary(self) -> Floats:
        """The long-run share of each state, shape (K,). Raises if that depends on the start."""
        if self.order == 0:
            return self.start.copy()
        n_histories, n_states = self.transition.shape
        # At order m, the chain moves among histories: each drops its oldest state and adds one.
        rows = np.arange(n_histories)[:, None]
        among_histories = np.zeros((n_histories, n_histories))
        among_histories[rows, (rows * n_states + range(n_states)) % n_histories] = self.transition
        groups = long_run.closed_groups(among_histories)
        if len(groups) > 1:
            names = [self._name(h) for h in self._histories()]
            first, second = ([names[row] for row in group[:5]] for group in groups[:2])
            raise InputError(
                f"The stationary distribution is not unique. The chain has {len(groups)} groups "
                f"that it never leaves, such as {first} and {second}."
            )
        shares = long_run.stationary_within(among_histories, groups[0])
        return shares.reshape(-1, n_states).sum(axis=0)

    def expected_stay(self) -> Floats:
        """1 / (1 - A_kk): the mean length of a spell in each state, shape (K,). Order 1 only."""
        if self.order != 1:
            raise InputError(f"expected_stay needs a chain of order 1, not {self.order}.")
        with np.errstate(divide="ignore"):
            return 1 / (1 - self.transition.diagonal())

    def sample(
        self,
        length: int,
        random_state: int | np.random.Generator | None = None,
        *,
        after: Iterable[Label] = (),
    ) -> list[Label]:
        """Draw `length` states, from the start or to follow the sequence `after`."""
        checks.check_sample_size("length", length, 1)
        rng = checks.create_generator(random_state)
        row_after = partial(next_probabilities, self.counts)
        states = chain_counts.walk(row_after, self.order, self._codes(after), rng)
        return self.alphabet.decode(list(islice(states, length)))

    def _codes(self, sequence: Iterable[Label]) -> History:
        return tuple(self.alphabet.encode_all([sequence]).codes.tolist())

    def _histories(self) -> Iterator[History]:
        return product(range(len(self.states)), repeat=self.order)

    def _name(self, history: History) -> Label:
        labels = [self.states[code] for code in history]
        return labels[0] if len(labels) == 1 else " ".join(map(str, labels))

    def _summary(self) -> str:
        return f"A Markov chain of order {self.order}, with {len(self.states):,} states."

    def labelled_tables(self) -> Iterator[Table]:
        # One row more than is shown, so that the table knows that it goes on.
        histories = list(islice(self._histories(), MOST_ROWS_SHOWN + 1))
        if self.order:
            yield Table("state", self.states, ["start"], self.start[:, None])
        rows = np.array([next_probabilities(self.counts, history) for history in histories])
        names = [self._name(history) if history else "anything" for history in histories]
        yield Table("from ↓ to →", names, self.states, rows)

    def _identity(self) -> tuple[Any, ...]:
        return self.states, self.counts


def _split_strings(rows: list[Any], split: str | None) -> list[list[Label]]:
    strings = [row for row in rows if isinstance(row, str)]
    if split is None and strings and len(rows) > 1:
        raise InputError(
            f"{strings[0]!r:.30} could be one state, or a sequence. If each string is one state, "
            "put the list in a list: from_sequences([sequence]). If each string is a sequence, "
            'pass split="letters" or split="words".'
        )
    split_text = _SPLITTERS[split or "letters"]
    return [split_text(row) if isinstance(row, str) else as_list(row, "A sequence") for row in rows]
