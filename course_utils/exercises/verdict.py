"""What a student sees after a check."""

import ast
import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from course_utils.typeset.markdown import fenced, folded

type Status = Literal["unsolved", "wrong", "correct"]
_HEADLINES = {"unsolved": "○ Not solved yet.", "wrong": "✗ Not quite.", "correct": "✓ Correct."}


@dataclass(frozen=True, repr=False)
class Verdict:
    """True when the exercise is solved."""

    status: Status
    message: str
    hints: str

    def __bool__(self) -> bool:
        return self.status == "correct"

    def __repr__(self) -> str:
        return f"{_HEADLINES[self.status]} {self.message}"

    def _repr_markdown_(self) -> str:
        return f"**{_HEADLINES[self.status]}** {self.message}\n\n{self.hints}"


def hint_ladder(hints: Sequence[str], solution: Callable[..., Any]) -> str:
    """Each hint is folded inside the one before, and the solution inside the last.

    Folds need no kernel and keep no count, so re-running a cell gives nothing away.
    """
    ladder = folded("Solution", fenced(solution_source(solution), "python"))
    for number, hint in reversed(list(enumerate(hints, start=1))):
        ladder = folded(f"Hint {number} of {len(hints)}", f"{hint}\n\n{ladder}")
    return ladder


def solution_source(solution: Callable[..., Any]) -> str:
    """Without its type annotations, which name things that the notebook has not imported."""
    source = inspect.getsource(solution)
    (definition,) = ast.parse(source).body
    assert isinstance(definition, ast.FunctionDef)
    body = source.splitlines()[definition.body[0].lineno - 1 :]
    parameters = ", ".join(inspect.signature(solution).parameters)
    return "\n".join([f"def {solution.__name__}({parameters}):", *body])
