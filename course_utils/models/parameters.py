"""Reading arrays of parameters: by their labels if they have any, and checked as distributions."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from course_utils.models.arrays import Floats
from course_utils.models.errors import InputError
from course_utils.models.labels import Label, LabelEncoder

# Seven typed digits, as in 0.3333333, are enough.
SUM_TOLERANCE = 1e-6


def read_array(name: str, values: Any, *axes: Sequence[Label]) -> Floats:
    """Return a finite copy of `values`, with one entry for each label of each axis.

    A dict, Series or DataFrame is read by its labels, and anything else by position.
    """
    shape = tuple(map(len, axes))
    try:
        numbers = np.array(_order_by_labels(name, values, axes), dtype=float)
    except InputError:
        raise
    except (TypeError, ValueError) as error:
        raise InputError(f"{name} must be an array of numbers with shape {shape}.") from error
    if numbers.shape != shape:
        raise InputError(f"{name} must have shape {shape}, but has shape {numbers.shape}.")
    if not np.isfinite(numbers).all():
        raise InputError(f"{name} has a missing or infinite value.")
    return numbers


def _order_by_labels(name: str, values: Any, axes: Sequence[Sequence[Label]]) -> Any:
    if axes and hasattr(values, "axes"):
        ordered = values.to_numpy()
        for axis, (index, labels) in enumerate(zip(values.axes, axes, strict=False)):
            ordered = ordered.take(_match_index(name, index.tolist(), labels), axis=axis)
        return ordered
    if axes and isinstance(values, Mapping):
        items = list(values.values())
        values = [items[index] for index in _match_keys(name, list(values), axes[0])]
    if len(axes) > 1 and isinstance(values, list | tuple):
        return [_order_by_labels(name, row, axes[1:]) for row in values]
    return values


def _match_index(name: str, index: list[Label], labels: Sequence[Label]) -> Sequence[int]:
    is_default_index = index == list(range(len(index))) and set(index) != set(labels)
    # An axis such as an array's columns has positions alone, so names on it say nothing.
    is_unnamed_axis = isinstance(labels, range) and all(isinstance(key, str) for key in index)
    if is_default_index or is_unnamed_axis:
        return range(len(index))
    return _match_keys(name, index, labels)


def _match_keys(name: str, keys: list[Label], labels: Sequence[Label]) -> list[int]:
    positions = LabelEncoder(keys, f"label of {name}").find_codes([labels]).tolist()
    if sorted(positions) != list(range(len(keys))):
        raise InputError(
            f"{name} has the labels {keys!r:.200}, but needs {list(labels)!r:.200}. "
            "Use those labels, or give a list or an array to have it read by position."
        )
    return positions


def find_component_labels(count: int, *parameters: Any) -> Sequence[Label]:
    """Components have no labels of their own, so the first labelled parameter supplies them."""
    for values in parameters:
        if isinstance(values, Mapping) or hasattr(values, "axes"):
            keys = list(values) if isinstance(values, Mapping) else values.axes[0].tolist()
            if len(set(keys)) == count and set(keys) != set(range(count)):
                return keys
    return range(count)


def read_probabilities(name: str, values: Any, labels: Sequence[Label]) -> Floats:
    numbers = read_array(name, values, labels)
    if ((numbers < 0) | (numbers > 1)).any():
        raise InputError(f"{name} must lie between 0 and 1, but is {numbers.tolist()}.")
    return numbers


def read_distribution(name: str, values: Any, *axes: Sequence[Label]) -> Floats:
    """Read one distribution, or a table with one in each row. Rounding in its sum is removed."""
    numbers = read_array(name, values, *axes)
    rows = np.atleast_2d(numbers)
    minima, totals = rows.min(axis=1), rows.sum(axis=1)
    for row in np.flatnonzero((minima < 0) | (abs(totals - 1) > SUM_TOLERANCE)).tolist():
        subject = f"Row {row + 1} ({axes[0][row]!r}) of {name}" if numbers.ndim == 2 else name
        if minima[row] < 0:
            raise InputError(
                f"{subject} holds {minima[row]:g}, but a probability lies between 0 and 1."
            )
        raise InputError(f"{subject} sums to {totals[row]:.7g}, but must sum to 1.")
    rows /= np.where(abs(totals - 1) > 1e-12, totals, 1)[:, None]
    return numbers
