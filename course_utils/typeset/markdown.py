"""Output written in Markdown, which follows the theme and shows in an untrusted notebook too."""

import inspect
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from course_utils.models.errors import InputError

MOST_WORKED = 40


@dataclass(frozen=True, repr=False)
class Markdown:
    text: str

    def __repr__(self) -> str:
        return self.text

    def _repr_markdown_(self) -> str:
        return self.text


def fenced(text: str, language: str = "text") -> str:
    """Text shown exactly as it is. The long fence survives backticks inside it."""
    return f"````{language}\n{text.rstrip()}\n````"


def folded(summary: str, body: str) -> str:
    return f"<details><summary>{summary}</summary>\n\n{body}\n\n</details>"


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [header, ["--:"] * len(header), *rows]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)


def check_fits(count: int, things: str) -> None:
    if count > MOST_WORKED:
        raise InputError(f"The working is shown for up to {MOST_WORKED} {things}, not {count:,}.")


def aligned(equations: Iterable[str]) -> str:
    """Equations one under another, lined up at each one's `&`."""
    return r"$$\begin{aligned}" + r" \\ ".join(equations) + r"\end{aligned}$$"


def side_by_side(equations: Iterable[str]) -> str:
    return "$$" + r" \qquad ".join(equations) + "$$"


def show_source(*functions: Callable[..., Any]) -> Markdown:
    """The code that really runs, read from the library."""
    return Markdown(fenced("\n\n".join(map(inspect.getsource, functions)), "python"))
