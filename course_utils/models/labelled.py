"""What MarkovChain and HMM share: tables that are checked, cannot change, and show their labels."""

import html
import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from course_utils.models.arrays import Floats
from course_utils.models.labels import Label

MOST_ROWS_SHOWN = MOST_COLUMNS_SHOWN = 8


def read_only(numbers: Floats) -> Floats:
    numbers.flags.writeable = False
    return numbers


def as_typed(label: Label) -> str:
    """A label for HTML or Markdown, where it must not be taken for a tag or for mathematics."""
    text = str(label)
    if re.fullmatch(r"\w+( \w+)*", text) and "_" not in text:
        return text
    spelled = "".join(each if each.isalnum() else f"&#{ord(each)};" for each in visible(text))
    return f"<code>{spelled}</code>"


def visible(text: str) -> str:
    """A label of white space alone would seem to be missing."""
    return text.replace("\n", "↵") if text.strip(" ") else text.replace(" ", "␣")


class Table(NamedTuple):
    """A titled table for display. Of a large one, only a corner is shown."""

    title: str
    rows: Sequence[Label]
    columns: Sequence[Label]
    numbers: Floats

    def lines(self) -> list[list[Label]]:
        corner = self.numbers[:MOST_ROWS_SHOWN, :MOST_COLUMNS_SHOWN]
        more = ["…"] * (len(self.columns) > MOST_COLUMNS_SHOWN)
        lines = [[self.title, *self.columns[:MOST_COLUMNS_SHOWN], *more]]
        for label, numbers in zip(self.rows, corner, strict=False):
            lines.append([label, *(f"{number:.4g}" for number in numbers), *more])
        return lines + [["…"] * len(lines[0])] * (len(self.rows) > MOST_ROWS_SHOWN)

    def as_text(self) -> str:
        lines = [[visible(str(cell)) for cell in line] for line in self.lines()]
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        return "\n".join("  ".join(map(str.rjust, line, widths, strict=True)) for line in lines)

    def as_html(self) -> str:
        (title, *columns), *lines = self.lines()
        head = "".join(f"<th>{as_typed(column)}</th>" for column in columns)
        body = "".join(
            f"<tr><th>{as_typed(label)}</th><td>{'</td><td>'.join(cells)}</td></tr>"
            for label, *cells in lines
        )
        return (
            '<table style="display: inline-table; vertical-align: top; margin: 0 2em 0.5em 0">'
            f"<thead><tr><th><i>{html.escape(title)}</i></th>{head}</tr></thead>"
            f"<tbody>{body}</tbody></table>"
        )


class LabelledModel:
    """A value: it cannot be changed, and equals any other with the same labels and numbers."""

    def _summary(self) -> str:
        raise NotImplementedError

    def labelled_tables(self) -> Iterator[Table]:
        raise NotImplementedError

    def _identity(self) -> tuple[Any, ...]:
        raise NotImplementedError

    def __setattr__(self, name: str, value: Any) -> None:
        raise AttributeError(f"A model cannot be changed. Make a new {type(self).__name__}.")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, type(self)) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._summary())

    def __repr__(self) -> str:
        return "\n\n".join(
            [self._summary(), *(table.as_text() for table in self.labelled_tables())]
        )

    def _repr_html_(self) -> str:
        return f"<p>{self._summary()}</p>" + "".join(
            table.as_html() for table in self.labelled_tables()
        )
