"""A chain's or an HMM's tables as a control that students can type into."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import traitlets
from anywidget import AnyWidget

from course_utils.models.arrays import Floats
from course_utils.models.errors import InputError
from course_utils.models.labelled import LabelledModel
from course_utils.models.trace import Trace
from course_utils.widgets.parsing import probability

HERE = Path(__file__).parent
type TypedTable = dict[str, Any]  # described at the top of table_field.js


class TableField(AnyWidget):
    _esm = (HERE / "table_field.js").read_text(encoding="utf-8")
    _css = (HERE / "table_field.css").read_text(encoding="utf-8")

    value: Any = traitlets.List().tag(sync=True)


def check_first_argument(model: object, kind: type[LabelledModel]) -> None:
    if model is not None and not isinstance(model, kind):
        hint = "Give a preset as preset=..., and a sequence after its model."
        if isinstance(model, Trace):
            hint = "The fitted model is its .final.params."
        raise InputError(
            f"The first argument is the {kind.__name__}, not a {type(model).__name__}. {hint}"
        )


def typed_tables(model: LabelledModel) -> list[TypedTable]:
    return [
        {
            "title": table.title,
            "rows": list(map(str, table.rows)),
            "columns": list(map(str, table.columns)),
            "cells": [list(map(_spelled, row)) for row in table.numbers],
        }
        for table in model.labelled_tables()
    ]


def _spelled(value: float) -> str:
    # In a narrow box, 1.5e-13 would be cut off and look like 1.5.
    return np.format_float_positional(value, precision=15, fractional=False, trim="-")


def read_tables(tables: Sequence[TypedTable]) -> list[Floats]:
    """An empty box counts as 0."""

    def read(table: TypedTable, row: int, column: int) -> float:
        try:
            return probability(table["cells"][row][column].strip() or "0")
        except ValueError as error:
            where = f"Row {table['rows'][row]!r}, column {table['columns'][column]!r}"
            raise InputError(f"{where}: {error}") from None

    return [
        np.array(
            [[read(table, r, c) for c in range(len(row))] for r, row in enumerate(table["cells"])]
        )
        for table in tables
    ]
