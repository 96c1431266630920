"""A reader's own table, made ready for a stepper: checked, thinned, and cut in two."""

from collections.abc import Sequence
from dataclasses import dataclass
from os import PathLike
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from course_utils.models.arrays import Bools, Floats, Ints
from course_utils.models.checks import as_points
from course_utils.models.classifier import read_labels
from course_utils.models.errors import InputError
from course_utils.models.gaussian_mixture import GaussianMixture
from course_utils.models.outliers import find_outliers
from course_utils.plots.style import CLASS_COLOURS

FEWEST_ROWS, MOST_ROWS, MOST_COLUMNS = 10, 2000, 200
MAX_COLUMNS_DESCRIBED = 3


@dataclass(frozen=True)
class OwnTable:
    """The rows are shuffled, and dealt so that any first few hold as many classes as they can."""

    X: Floats
    labels: Ints
    columns: list[str]
    classes: NDArray[Any]
    remark: str  # on sampling and on outliers

    def held_out(self, fifth: int) -> Bools:
        """Every fifth row, class by class. A class's only row is never held out."""
        turns = np.argsort(np.argsort(self.labels, kind="stable"))
        return (turns % 5 == fifth - 1) & (np.bincount(self.labels)[self.labels] > 1)


def as_frame(data: Any) -> pd.DataFrame:
    if isinstance(data, str | PathLike):
        raise InputError("Pass the table itself, not its file's name: pandas.read_csv reads it.")
    try:
        return pd.DataFrame(data)
    except ValueError as error:
        raise InputError(
            f"The data must be a table with a row for each example: {error}"
        ) from error


def named_numbers(data: Any) -> pd.DataFrame:
    """A table of finite numbers, with a name for each column."""
    table = as_frame(data)
    names = list(map(str, table))
    if isinstance(table.columns, pd.RangeIndex):
        names = [f"feature {number + 1}" for number in range(table.shape[1])]
    points = as_points(GaussianMixture(), table.set_axis(names, axis=1), fitting=True)
    return pd.DataFrame(points, index=table.index, columns=names, copy=True)


def read_table(X: Any, y: Any) -> OwnTable:
    """With no `y`, the rows are all of one nameless class."""
    N, D = as_frame(X).shape
    if 0 < N < FEWEST_ROWS or D > MOST_COLUMNS:
        raise InputError(
            f"The stepper takes {FEWEST_ROWS} rows or more, and up to {MOST_COLUMNS} columns, "
            f"but this table is {N:,} by {D:,}. The models themselves take more."
        )
    table = named_numbers(X)
    classes, labels = read_labels([0] * N if y is None else y, N, X)
    if len(classes) > min(len(CLASS_COLOURS), N // 2):
        raise InputError(
            f"The stepper draws up to {len(CLASS_COLOURS)} classes, with two rows for each on "
            f"average, but these {N:,} rows have {len(classes):,}."
        )
    rows, remark = _dealt(labels)[:MOST_ROWS], ""
    if N > MOST_ROWS:
        remark = f" The stepper uses a random {MOST_ROWS:,} of your {N:,} rows."
    if y is None:
        classes = classes[:0]
    points, columns = table.to_numpy(), list(map(str, table))
    remark += describe_outliers(points, columns, list(table.index))
    return OwnTable(points[rows], labels[rows], columns, classes, remark)


def describe_outliers(X: Floats, columns: Sequence[str], row_labels: Sequence[Any]) -> str:
    """Name the first outlier of each column, by its index label. Added points have none."""
    descriptions = []
    for index, column in enumerate(X.T):
        if not (rows := np.flatnonzero(find_outliers(column)).tolist()):
            continue
        first, *others = rows
        is_added = first >= len(row_labels)
        row = "an added point" if is_added else f"the row at index {row_labels[first]!s:.30}"
        more = f", and {len(others):,} more" if others else ""
        descriptions.append(f"“{columns[index]:.40}” has {X[first, index]:,.7g} in {row}{more}")
    if not descriptions:
        return ""
    if len(descriptions) > MAX_COLUMNS_DESCRIBED:
        omitted_count = len(descriptions) - MAX_COLUMNS_DESCRIBED
        descriptions[MAX_COLUMNS_DESCRIBED:] = [f"other columns with outliers: {omitted_count}"]
    return (
        f" Outliers, which are kept: {'; '.join(descriptions)}. An axis shortens any very long gap."
    )


def _dealt(labels: Ints) -> Ints:
    """A random order, but with two rows of each class first, so that a rare one is not lost."""
    shuffled = np.random.default_rng(0).permutation(len(labels))
    places = np.arange(len(labels))
    for k in range(labels.max() + 1):
        firsts = np.flatnonzero(labels[shuffled] == k)[:2]
        places[firsts] = np.arange(len(firsts)) - 2
    return shuffled[np.argsort(places, kind="stable")]
