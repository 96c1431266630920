"""The one mapping between the user's labels ("Hot", 3, "dog") and the codes 0, 1, 2, ...

Unicode form and outer spaces never distinguish two labels. Letter case does, as "AA" and "Aa" may
be two genotypes, so labels that differ only in case are reported.
"""

import unicodedata
from collections.abc import Iterable, Sequence
from itertools import chain, repeat
from typing import Any

import numpy as np

from course_utils.models.arrays import Ints
from course_utils.models.errors import InputError, warn_user

type Label = Any  # anything hashable
UNKNOWN_CODE = -1


def normalize_label(label: Label) -> Label:
    """Return the key by which labels are compared. White space alone is a letter of a text."""
    return unicodedata.normalize("NFC", label.strip() or label) if isinstance(label, str) else label


def is_missing(label: Label) -> bool:
    # NaN differs from itself, and comparing pandas' NA gives NA.
    return label is None or str(label != label) != "False"


def find_distinct_labels(values: Iterable[Label]) -> list[Label]:
    """Return one spelling of each label: sorted if possible, or else in order of appearance.

    The spelling is one that the user gave, so predictions compare equal to their labels.
    """
    spellings: dict[Label, Label] = {}
    for label in dict.fromkeys(values):
        key = normalize_label(label)
        other = spellings.setdefault(key, label)
        if other != label:  # The shortest spelling is chosen, whatever the row order.
            spellings[key] = min(other, label, key=lambda text: (len(text), text))
    try:
        return [spellings[key] for key in sorted(spellings)]
    except TypeError:
        return list(spellings.values())


def warn_about_case_variants(labels: Iterable[Label], noun: str) -> None:
    first_by_key: dict[str, str] = {}
    for label in (label for label in labels if isinstance(label, str)):
        key = unicodedata.normalize("NFKC", normalize_label(label)).casefold()
        if (first := first_by_key.setdefault(key, label)) != label:
            warn_user(
                f"{first!r} and {label!r} differ only in letter case or width, and each is its own "
                f"{noun}. If they are the same, give them one spelling, as with .str.lower()."
            )
            return


class LabelEncoder:
    """Labels in a fixed order. `noun` is what an error message calls one of them."""

    def __init__(self, labels: Iterable[Label], noun: str) -> None:
        self.labels, self.noun = tuple(labels), noun
        # It holds each label's own spelling too, so that the usual lookup needs no normalization.
        self.code_of: dict[Label, int] = {}
        for code, label in enumerate(self.labels):
            if self.code_of.setdefault(normalize_label(label), code) != code:
                raise InputError(f"The {noun} {label!r} is listed more than once.")
            self.code_of[label] = code

    def __len__(self) -> int:
        return len(self.labels)

    def find_code(self, label: Label) -> int:
        """Return the label's index, or UNKNOWN_CODE."""
        return self.code_of.get(normalize_label(label), UNKNOWN_CODE)

    def find_codes(self, rows: Sequence[Iterable[Label]]) -> Ints:
        """Return the codes of all the rows, concatenated."""
        exact_matches = map(self.code_of.get, chain.from_iterable(rows), repeat(UNKNOWN_CODE))
        codes = np.fromiter(exact_matches, np.intp)
        if (unmatched := np.flatnonzero(codes == UNKNOWN_CODE)).size:
            values = list(chain.from_iterable(rows))
            codes[unmatched] = [self.find_code(values[index]) for index in unmatched.tolist()]
        return codes
