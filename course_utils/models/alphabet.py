"""Sequences of the user's own labels, given as lists or typed as text."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, pairwise
from typing import Any, Self

import numpy as np

from course_utils.models.arrays import Ints
from course_utils.models.errors import InputError
from course_utils.models.labels import (
    UNKNOWN_CODE,
    Label,
    LabelEncoder,
    find_distinct_labels,
    is_missing,
    normalize_label,
)
from course_utils.models.tokenizer import split_letters

_SEPARATORS = r"""\s,;/|"'\[\]()"""
_NOT_MANY = (
    "A sequence must be a list or a string, and many must be a list of those. "
    "Where many are wanted and you have one, put it in a list: [sequence]."
)


@dataclass(frozen=True)
class Batch:
    """Many sequences laid end to end. Sequence i is `codes[bounds[i] : bounds[i + 1]]`."""

    codes: Ints
    bounds: Ints

    @classmethod
    def of_one(cls, codes: Ints) -> Self:
        return cls(codes, np.array([0, len(codes)]))

    @property
    def longest(self) -> int:
        return int((self.bounds[1:] - self.bounds[:-1]).max(initial=0))

    def split(self, items: Any) -> list[Any]:
        """Cut anything with one item a position back into sequences."""
        return [items[begin:end] for begin, end in pairwise(self.bounds.tolist())]


class Alphabet(LabelEncoder):
    """The states or the symbols of a model."""

    def __init__(self, labels: Iterable[Label], noun: str) -> None:
        given = as_list(labels, f"The {noun}s")
        if not given:
            raise InputError(f"There must be at least one {noun}.")
        _check_labels([given], noun)
        super().__init__(given, noun)
        self._label_of = np.fromiter(self.labels, dtype=object)

    @classmethod
    def of(cls, sequences: Sequence[Sequence[Label]], noun: str) -> Self:
        """Every label that occurs: sorted if they can be, or else as they first appear."""
        _check_labels(sequences, noun)
        return cls(find_distinct_labels(chain.from_iterable(sequences)), noun)

    def decode(self, codes: Ints | Sequence[int]) -> list[Label]:
        return self._label_of.take(codes).tolist()

    def encode(self, sequence: Iterable[Label]) -> Ints:
        codes = self.encode_all([sequence]).codes
        if not len(codes):
            raise InputError(f"The sequence is empty. Give at least one {self.noun}.")
        return codes

    def encode_all(self, sequences: Iterable[Iterable[Label]]) -> Batch:
        given = as_sequences(sequences)
        if len(given) > 1 and all(isinstance(row, str) and self.is_one(row) for row in given):
            raise InputError(_NOT_MANY)
        kinds = {(row.ndim, row.dtype.kind) if type(row) is np.ndarray else () for row in given}
        are_numbers = kinds == {(1, "i")}
        rows: list[Any] = given if are_numbers else list(map(self._spelled_out, given))
        codes = self._look_up_numbers(rows) if are_numbers else self._look_up(rows)
        batch = Batch(codes, np.cumsum([0, *map(len, rows)]))
        for index in np.flatnonzero(batch.codes == UNKNOWN_CODE):
            row = int(np.searchsorted(batch.bounds, index, side="right")) - 1
            position = index - batch.bounds[row]
            label = rows[row][position]
            batch.codes[index] = self.stand_in(label, place(position, row, len(rows)))
        return batch

    def stand_in(self, label: Label, where: str) -> int:
        """The code to use for a label that is not in the alphabet. Here there is none."""
        label = label.item() if isinstance(label, np.generic) else label
        known = ", ".join(f"{known!r:.30}" for known in self.labels[:30])
        more = f", and {len(self) - 30:,} more" if len(self) > 30 else ""
        raise InputError(
            f"{label!r:.40} at {where} is not a {self.noun} of this model. "
            f"Its {self.noun}s are {known}{more}."
        )

    def read(self, text: str) -> list[Label]:
        """The labels in typed text, such as "3 1 3", "3,1,3", "313" or "hot, cold"."""
        spelled, any_case = self._spellings
        text = unicodedata.normalize("NFC", text)
        if not self._has_long_labels:
            numbers = re.findall(r"\d+", text) if all(map(str.isdigit, spelled)) else []
            if len(numbers) > 1 and len(longest := max(numbers, key=len)) > 1:
                raise InputError(
                    f"{longest!r:.30} could be one {self.noun} or several. Put a space between "
                    f"all the {self.noun}s, or between none."
                )
            # Where a space is itself a label, the text is prose, and nothing in it is a separator.
            words = [
                letter
                for letter in split_letters(text)
                if " " in spelled or letter in spelled or not re.match(f"[{_SEPARATORS}]", letter)
            ]
        else:
            words = self._label_pattern.findall(text)
        return [spelled.get(word, any_case.get(word.casefold(), word)) for word in words]

    @cached_property
    def _has_long_labels(self) -> bool:
        return any(len(split_letters(word)) > 1 for word in self._spellings[0])

    @cached_property
    def _label_pattern(self) -> re.Pattern[str]:
        """Match a label that contains a separator, as "(0.5, 2]" does, or else one plain word."""
        special = [word for word in self._spellings[0] if re.search(f"[{_SEPARATORS}]", word)]
        longest_first = sorted(filter(str.strip, special), key=len, reverse=True)
        patterns = [f"{re.escape(word)}(?![^{_SEPARATORS}])" for word in longest_first]
        return re.compile("|".join([*patterns, f"[^{_SEPARATORS}]+"]), re.IGNORECASE)

    def is_one(self, text: str) -> bool:
        """Is this text a single label, and so no sequence of its own?"""
        return len(self.read(text)) <= 1

    def write(self, labels: Iterable[Label]) -> str:
        """Text that `read` turns back into these labels."""
        spelled, _ = self._spellings
        gap = "" if " " in spelled else ", " if any(" " in word for word in spelled) else " "
        return gap.join(normalize_label(str(label)) for label in labels)

    @property
    def _typeable(self) -> Sequence[Label]:
        return self.labels

    @cached_property
    def _spellings(self) -> tuple[dict[str, Label], dict[str, Label]]:
        """Each label by its spelling, and by its lower-case spelling where no other shares that."""
        spelled = {normalize_label(str(label)): label for label in self._typeable}
        uses = Counter(word.casefold() for word in spelled)
        return spelled, {w.casefold(): spelled[w] for w in spelled if uses[w.casefold()] == 1}

    def _spelled_out(self, row: Iterable[Label]) -> list[Label]:
        return self.read(row) if isinstance(row, str) else as_list(row, "A sequence")

    def _look_up_numbers(self, rows: list[Ints]) -> Ints:
        """Whole numbers in a narrow range need only one look-up for each value."""
        values = np.concatenate(rows, dtype=np.intp)
        low, high = (int(values.min()), int(values.max())) if len(values) else (0, 0)
        if high - low >= len(values):
            return self._look_up([values.tolist()])
        table = [self.code_of.get(value, UNKNOWN_CODE) for value in range(low, high + 1)]
        return np.take(table, np.subtract(values, low, out=values))

    def _look_up(self, rows: list[Any]) -> Ints:
        try:
            return self.find_codes(rows)
        except TypeError:
            _check_labels(rows, self.noun)
            raise


def words_in(text: str) -> list[str]:
    """Typed labels, where there is no alphabet yet to read them by."""
    return re.findall(r"[^\s,;]+", text)


def place(position: int, row: int, n_rows: int) -> str:
    """Where something is, counted from 1 as people do."""
    return f"position {position + 1}" + (f" of sequence {row + 1}" if n_rows > 1 else "")


def as_list(items: Any, name: str) -> list[Any]:
    if type(items) is list:
        return items
    if not isinstance(items, Iterable) or isinstance(items, Set | Mapping):
        raise InputError(f"{name} must be given in order, as a list, but is {items!r:.40}.")
    if hasattr(items, "columns"):
        raise InputError(f"{name} must be one column, such as table['weather'], not a whole table.")
    return items.tolist() if hasattr(items, "tolist") else list(items)


def as_sequences(sequences: Any) -> list[Any]:
    """A list of sequences. One sequence given bare would be misread as many, so it is refused."""
    rows = as_list(sequences, "The sequences")
    if isinstance(sequences, str) or not all(issubclass(t, Iterable) for t in set(map(type, rows))):
        raise InputError(_NOT_MANY)
    return rows


def _check_labels(rows: Sequence[Sequence[Label]], noun: str) -> None:
    try:
        if not any(map(is_missing, set(chain.from_iterable(rows)))):
            return
    except TypeError:
        pass
    for row, labels in enumerate(rows):
        for position, label in enumerate(labels):
            where = place(position, row, len(rows))
            if type(label).__hash__ is None:
                raise InputError(f"{label!r:.40} at {where} should be one {noun}, not several.")
            if is_missing(label):
                raise InputError(
                    f"The {noun} at {where} is missing ({label}). Fill it in or cut there."
                )
