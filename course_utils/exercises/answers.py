"""Comparing and showing whatever an exercise takes or returns."""

import textwrap
from collections.abc import Mapping
from dataclasses import is_dataclass
from typing import Any

import numpy as np

from course_utils.typeset.markdown import fenced

_PLAIN = "the result"


def small_numbers(seed: int, **shapes: tuple[int, ...]) -> dict[str, Any]:
    """Arrays of tenths, none of them 0, for a case that can be worked by hand."""
    rng = np.random.default_rng(seed)
    tenths = np.delete(np.arange(-9, 10), 9) / 10
    return {name: rng.choice(tenths, shape) for name, shape in shapes.items()}


def parts_of(value: Any) -> dict[str, Any]:
    """A record's fields by name. A bare number or array is a single part."""
    if isinstance(value, Mapping):
        return dict(value)
    if is_dataclass(value):
        return vars(value)
    return value._asdict() if hasattr(value, "_asdict") else {_PLAIN: value}


def agree(first: Any, second: Any) -> bool:
    """Equal in shape and, up to rounding, in value."""
    ours, theirs = parts_of(first), parts_of(second)
    if ours.keys() != theirs.keys():
        return False
    if _PLAIN not in ours:
        return all(agree(ours[name], theirs[name]) for name in ours)
    try:
        a, b = np.asarray(first, dtype=float), np.asarray(second, dtype=float)
    except TypeError, ValueError:
        return False
    return a.shape == b.shape and np.allclose(a, b, rtol=1e-7, atol=1e-10, equal_nan=True)


def describe(case: Mapping[str, Any], **outcome: Any) -> str:
    """The arguments of a case and then what came of it, one value under another."""
    given = {
        name if field == _PLAIN else f"{name}.{field}": part
        for name, value in case.items()
        for field, part in parts_of(value).items()
    }
    width = max(map(len, given | outcome)) + 3

    def line(name: str, value: Any) -> str:
        text = repr(value) if isinstance(value, Exception) else str(value)
        return f"{name:<{width}}{textwrap.indent(text, ' ' * width).lstrip()}"

    with np.printoptions(precision=4, suppress=True, legacy="1.25"):
        blocks = [
            "\n".join(map(line, block, block.values(), strict=True)) for block in (given, outcome)
        ]
    return "The smallest case that shows it:\n\n" + fenced("\n\n".join(blocks))
