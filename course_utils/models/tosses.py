"""Rows of coin tosses, read the way people type them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from course_utils.models.arrays import Ints
from course_utils.models.errors import InputError

_PUNCTUATION = r"""[\s,;/|"'\[\]()]+"""


@dataclass(frozen=True)
class Tosses:
    """All that matters about N rows of independent tosses."""

    heads: Ints  # h_i, shape (N,)
    tails: Ints  # t_i, shape (N,)

    def __len__(self) -> int:
        return len(self.heads)


def count_tosses(rows: str | Iterable[str], *, keep_empty: bool = False) -> Tosses:
    """Count the heads and tails of rows such as ["HHT", "TTT"] or "hht, ttt"."""
    spelled = read_rows(rows, keep_empty=keep_empty)
    return Tosses(
        heads=np.array([row.count("H") for row in spelled]),
        tails=np.array([row.count("T") for row in spelled]),
    )


def read_rows(rows: str | Iterable[str], *, keep_empty: bool = False) -> list[str]:
    """Each row as capital H and T alone. Raises ValueError, naming the row, for anything else."""
    if not isinstance(rows, Iterable) or hasattr(rows, "columns"):
        raise InputError('Give the rows as a list or one column of text, such as ["HHT", "TTT"].')
    typed = _split_into_rows(rows) if isinstance(rows, str) else rows
    spelled = [_spell(row, number) for number, row in enumerate(typed, start=1)]
    if not any(spelled):
        raise InputError("There are no tosses. Give rows of H and T, such as HHT TTT.")
    return [row for row in spelled if row or keep_empty]


def _split_into_rows(text: str) -> list[str]:
    words = [word for word in re.split(_PUNCTUATION, text) if word]
    if len(words) < 2 or any(len(word) > 1 for word in words):
        return words
    # The tosses are spaced out one by one, so only a stronger separator can end a row.
    for separator in "\n;/|,":
        rows = [row for row in text.split(separator) if row.strip()]
        if 1 < len(rows) < len(words):
            return rows
    for number, word in enumerate(words, start=1):
        _spell(word, number)
    raise InputError(
        "Is that one row, or many rows of a single toss? "
        "Write each row without gaps, such as HHT TTT."
    )


def _spell(row: object, number: int) -> str:
    if not isinstance(row, str):
        raise InputError(f'Row {number} is {row!r:.40}, but should be text such as "HHT".')
    if not row.strip("HT"):  # already clean, as most are
        return row
    spelled = re.sub(_PUNCTUATION, "", row).upper()
    if stray := re.search("[^HT]", spelled):
        raise InputError(
            f"Row {number} has {stray.group()!r} at toss {stray.start() + 1}. "
            "Use H for heads and T for tails."
        )
    return spelled
