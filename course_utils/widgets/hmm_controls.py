"""The controls that the trellis and Baum-Welch steppers share: a sequence, and an HMM's tables."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from course_utils.models.alphabet import as_list
from course_utils.models.errors import InputError
from course_utils.models.hmm import HMM
from course_utils.models.labels import Label
from course_utils.models.words import WordClass
from course_utils.widgets.controls import Control, text_box
from course_utils.widgets.tables import TableField, TypedTable, read_tables, typed_tables

MOST_CHARACTERS = 5000


def tables_control() -> Control:
    return Control(TableField(), 880, _read_hmm)


def _read_hmm(tables: Sequence[TypedTable]) -> HMM:
    start, leaving, emission = read_tables(tables)
    states, symbols = tables[-1]["rows"], tables[-1]["columns"]
    stop = leaving[:, -1] if leaving.shape[1] > len(states) else None
    return HMM(states, symbols, start[:, 0], leaving[:, : len(states)], emission, stop)


class FormattedSequence(str):
    """The text that displays a list in a box. Until the text is edited, the list itself is used."""

    labels: list[Label]


def typed_sequence(model: HMM, sequence: Iterable[Label]) -> str:
    if isinstance(sequence, str):
        return sequence
    alphabet, labels = model.symbol_alphabet, as_list(sequence, "The sequence")
    # Encoding names a label that is not a symbol, and gives 1.0 the model's own spelling, 1.
    symbols = alphabet.decode(alphabet.encode(labels))
    labels = [
        label if isinstance(symbol, WordClass) else symbol
        for label, symbol in zip(labels, symbols, strict=True)
    ]
    text = FormattedSequence(alphabet.write(labels))
    text.labels = labels
    return text


def typed_example(model: HMM, sequence: Iterable[Label]) -> dict[str, Any]:
    return {"model": typed_tables(model), "text": typed_sequence(model, sequence)}


def read_sequence(model: HMM, text: str, most: int) -> list[Label]:
    if len(text) > MOST_CHARACTERS or len(labels := _read_labels(model, text)) > most:
        raise InputError(
            f"This stepper takes up to {most} symbols and {MOST_CHARACTERS:,} characters. "
            "The model's own methods take millions."
        )
    return labels


def _read_labels(model: HMM, text: str) -> list[Label]:
    alphabet = model.symbol_alphabet
    if not isinstance(text, FormattedSequence):
        return alphabet.read(text)
    # A model that is read from the editable tables has each symbol as a string.
    return [str(label) if alphabet.find_code(str(label)) >= 0 else label for label in text.labels]


def create_sequence_box(name: str, width: int, presets: Mapping[str, Mapping[str, Any]]) -> Control:
    """A text box that gives back a preset's own list while it holds that list's text."""
    originals = {preset["text"]: preset["text"] for preset in presets.values()}
    return text_box(name, lambda text: originals.get(text, text), width)
