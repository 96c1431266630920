"""The check behind every exercise."""

import copy
import dis
import inspect
import traceback
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from numbers import Number
from typing import Any

import numpy as np

from course_utils.exercises.answers import agree, describe, parts_of
from course_utils.exercises.verdict import Status, Verdict, hint_ladder
from course_utils.models.arrays import Floats

Function = Callable[..., Any]
Case = Mapping[str, Any]
_SHAPE_ERRORS = ("broadcast", "matmul", "aligned", "out of bounds", "inhomogeneous", "as indices")
_UNSOLVED = "Replace each `...` with your own code, then run the cell again."


@dataclass(frozen=True)
class Exercise:
    reference: Function  # the library's own code, which decides what is right
    cases: Sequence[Case]  # arguments by name, in order; the smallest case first
    mistakes: Mapping[Function, str]  # a wrong solution, and what to say to whoever matches it
    hints: Sequence[str]
    solution: Function
    shape_advice: str = ""  # said whenever shapes clash, or the answer has the wrong one

    def check(self, attempt: Function) -> Verdict:
        """Run a student's function on every case. Its faults are reported, never raised."""
        status, message = self._judge(attempt)
        return Verdict(status, message, hint_ladder(self.hints, self.solution))

    def _judge(self, attempt: Function) -> tuple[Status, str]:
        for case in self.cases:
            arguments = copy.deepcopy(case)
            try:
                answer = _call(attempt, arguments)
            except Exception as error:
                if _met_a_blank(error):
                    return "unsolved", _UNSOLVED
                return "wrong", self._explain_error(attempt, case, error)
            if fault := self._find_fault(attempt, case, answer):
                return fault
            if not agree(arguments, case):
                return "wrong", (
                    "The answer is right, but your function changed its arguments. "
                    "Write `a = a / b` in place of `a /= b`, which overwrites the caller's array."
                )
        return "correct", "Your function gives the right answer on every test case."

    def _explain_error(self, attempt: Function, case: Case, error: Exception) -> str:
        frames = traceback.walk_tb(error.__traceback__)
        own = [pair for pair in frames if pair[0].f_code is getattr(attempt, "__code__", None)]
        line = "".join(entry.line or "" for entry in traceback.StackSummary.extract(iter(own[-1:])))
        shapes_clash = any(word in str(error) for word in _SHAPE_ERRORS)
        advice = f" Shapes or indices do not fit. {self.shape_advice}" if shapes_clash else ""
        shown = describe(case, line=line, error=error) if line else describe(case, error=error)
        return f"Your function raised an error.{advice}\n\n{shown}"

    def _find_fault(self, attempt: Function, case: Case, answer: Any) -> tuple[Status, str] | None:
        expected = _call(self.reference, case)
        yours, right = parts_of(answer), parts_of(expected)
        if any(_is_blank(part) for part in yours.values()):
            return "unsolved", _UNSOLVED
        if answer is None:
            return "unsolved", "Your function returns nothing so far. End it with a `return`."
        if yours.keys() != right.keys():
            kind = type(expected).__name__
            wanted = "one number or array" if len(right) == 1 else f"`{kind}({', '.join(right)})`"
            return "wrong", f"Return {wanted}, as the starting code did."
        for name in right:
            if not agree(yours[name], right[name]):
                shown = describe(case, yours=yours[name], expected=right[name])
                diagnosis = self._diagnose(attempt, name, yours[name], right[name])
                where = f"Look at `{name}`. " if len(right) > 1 else ""
                return "wrong", f"{where}{diagnosis}\n\n{shown}"
        return None

    def _diagnose(self, attempt: Function, name: str, yours: Any, right: Any) -> str:
        """Name a known mistake only if the attempt behaves like it on every case."""
        # The parts before this one were right, so a mistake that spoils them is not the cause.
        names = list(parts_of(_call(self.reference, self.cases[0])))
        for mistake, message in self.mistakes.items():
            if all(
                agree(_part(attempt, case, part), _part(mistake, case, part))
                for case in self.cases
                for part in names[: names.index(name) + 1]
            ):
                return message
        try:
            shape = np.asarray(yours, dtype=float).shape
        except TypeError, ValueError:
            return "It should be a number, or an array of numbers."
        if shape != np.shape(right):
            wanted = np.shape(right) or "a single number"
            return f"Its shape is {shape}, and should be {wanted}. {self.shape_advice}"
        return _clue(attempt, np.asarray(yours, dtype=float), np.asarray(right, dtype=float))


def _clue(attempt: Function, yours: Floats, right: Floats) -> str:
    """What can be said of a mistake that nobody foresaw."""
    if borrowed := _borrowed_numbers(attempt):
        return f"Your function uses `{borrowed[0]}` from another cell. Use only its arguments."
    with np.errstate(all="ignore"):
        ratios = yours / right
    if ratios.size > 1 and np.isfinite(ratios).all() and agree(ratios.min(), ratios.max()):
        return f"Every entry is {ratios.min():.4g} times what it should be. Is a factor wrong?"
    return "Your answer does not match. Try working this case by hand."


def _borrowed_numbers(attempt: Function) -> list[str]:
    # inspect.getclosurevars would also count `heads` in `tosses.heads`.
    if not inspect.isfunction(attempt):
        return []
    names = (op.argval for op in dis.get_instructions(attempt) if op.opname == "LOAD_GLOBAL")
    return [n for n in names if isinstance(attempt.__globals__.get(n), Number | np.ndarray)]


def _call(function: Function, case: Case) -> Any:
    with np.errstate(all="ignore"):  # a NaN shows in the verdict, so a warning would add nothing
        return function(*case.values())


def _part(function: Function, case: Case, name: str) -> Any:
    try:
        return parts_of(_call(function, copy.deepcopy(case)))[name]
    except Exception:
        return "no answer"


def _is_blank(value: Any) -> bool:
    if isinstance(value, np.ndarray):
        return value.dtype == object and any(item is ... for item in value.flat)
    return value is ... or (isinstance(value, list) and any(item is ... for item in value))


def _met_a_blank(error: Exception) -> bool:
    """Did the function stumble over a `...` that is still to be filled in?"""
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    return (
        isinstance(error, NotImplementedError)
        or "ellipsis" in str(error)
        or any(_is_blank(value) for frame in frames for value in frame.f_locals.values())
    )
