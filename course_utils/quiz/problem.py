"""A problem, and the helpers that word it. There is no TeX, so a sheet needs no script to print."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from course_utils.models.arrays import Floats
from course_utils.typeset.markdown import folded
from course_utils.typeset.numbers import signed


@dataclass(frozen=True, repr=False)
class Problem:
    title: str
    question: str  # Markdown, as is the key
    key: str
    given: Mapping[str, Any]  # the numbers in the question
    answers: Mapping[str, Any]  # and those in the key, unrounded

    def __repr__(self) -> str:
        return f"{self.title}\n\n{self.question}"

    def _repr_markdown_(self) -> str:
        return f"**{self.title}**\n\n{self.question}\n\n{folded('Worked answer', self.key)}"


def paragraphs(*parts: str) -> str:
    return "\n\n".join(parts)


def shown(value: Any, decimals: int = 3) -> str:
    """Without trailing zeros. A final 5 rounds up, as it does by hand."""
    text = signed(float(value) * (1 + 1e-9), decimals)
    return text.rstrip("0").rstrip(".") if "." in text else text


def factor(value: Any, decimals: int = 3) -> str:
    text = shown(value, decimals)
    return f"({text})" if text.startswith("−") else text


def vector(values: Iterable[Any]) -> str:
    return f"({', '.join(map(shown, values))})"


def dot(first: Iterable[Any], second: Iterable[Any]) -> str:
    return " + ".join(f"{factor(a)} × {factor(b)}" for a, b in zip(first, second, strict=True))


def tenths(rng: np.random.Generator, n_rows: int, n_columns: int) -> Floats:
    """Rows of probabilities in tenths, with no zeros."""
    spare = rng.multinomial(10 - n_columns, rng.dirichlet(np.ones(n_columns), n_rows))
    return (1 + spare) / 10
