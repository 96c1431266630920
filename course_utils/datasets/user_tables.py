"""Selecting from a table that the user has read from their own file."""

from collections.abc import Sequence

import pandas as pd

from course_utils.models.errors import InputError
from course_utils.models.labels import normalize_label


def select_complete_rows(table: pd.DataFrame, columns: Sequence[str]) -> pd.DataFrame:
    """Return the named columns, in the rows that have a value in all of them.

    Letter case and outer spaces in the header do not matter, unless two columns differ only so.
    """
    selected = pd.DataFrame({name: _find_column(table, name) for name in columns})
    return selected.replace(r"^\s*$", None, regex=True).dropna()


def _find_column(table: pd.DataFrame, name: str) -> pd.Series:
    key, header = normalize_label(str(name)).casefold(), list(table.columns)
    matches = [column for column in header if column == name] or [
        column for column in header if normalize_label(str(column)).casefold() == key
    ]
    if len(matches) == 1:
        return table[matches[0]]
    if matches:
        raise InputError(f"{name!r} could be any of the columns {matches!r}. Give its exact name.")
    separators = [character for character in "".join(map(str, header)) if character in ";\t|"]
    remedy = "If the file has a title above its header, give read_csv `skiprows`."
    if separators:
        remedy = f"The file seems to use another separator: give read_csv `sep={separators[0]!r}`."
    raise InputError(f"There is no column {name!r}. The columns are {header!r:.200}. {remedy}")
