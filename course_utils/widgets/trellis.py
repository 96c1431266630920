"""Lesson 05's stepper: Viterbi or the forward algorithm, one cell at a time."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from course_utils.datasets.ice_cream import EISNER, JURAFSKY_MARTIN, SEVEN_GRADES, SUMMER
from course_utils.models.hmm import HMM
from course_utils.models.labels import Label
from course_utils.models.words import Vocabulary
from course_utils.plots.trellis import trellis_stage
from course_utils.plots.trellis_view import MOST_STATES_SHOWN
from course_utils.widgets.controls import choice
from course_utils.widgets.hmm_controls import (
    create_sequence_box,
    tables_control,
    typed_example,
    typed_sequence,
)
from course_utils.widgets.stepper import Stepper
from course_utils.widgets.tables import check_first_argument
from course_utils.widgets.trellis_film import trellis_film
from course_utils.widgets.trellis_quiz import add_answer_box

MOST_SYMBOLS_EDITED = 12
_SETTINGS = {"summing": False, "in_logs": False, "asking": False}


def _preset(model: HMM, diary: Iterable[Label], **changes: bool) -> dict[str, Any]:
    return typed_example(model, diary) | _SETTINGS | changes


_NEVER_COOLS = HMM(
    EISNER.states,
    EISNER.symbols,
    start=[0.5, 0.5],
    transition=[[0.8, 0.2], [0.0, 1.0]],
    emission=[[0.7, 0.3, 0], [0, 0.3, 0.7]],
)
PRESETS = {
    "Eisner: 1 3 1": _preset(EISNER, "1 3 1"),
    "Greedy goes wrong: 1 3 3": _preset(EISNER, "1 3 3"),
    "Your turn: Jurafsky & Martin's 3 1 3": _preset(JURAFSKY_MARTIN, "3 1 3", asking=True),
    "The whole summer, in logarithms": _preset(EISNER, SUMMER, in_logs=True),
    "Forward: 1 3 1": _preset(EISNER, "1 3 1", summing=True),
    "Two best paths": _preset(EISNER, "1 1 2 3 3"),
    "Seven states": _preset(SEVEN_GRADES, "0 1 3 3 2 0"),
    "Zeros leave no path": _preset(_NEVER_COOLS, "1 3 1"),
}


def trellis_stepper(
    model: HMM | None = None, sequence: Iterable[Label] | None = None, *, preset: str | None = None
) -> Stepper:
    """Step through the trellis of a preset, or of your own `model` and `sequence`."""
    check_first_argument(model, HMM)
    presets, has_tables, box_name = PRESETS, True, "Diary: the ice creams eaten each day"
    if model is not None or sequence is not None:
        model, box_name = model or EISNER, "Sequence"
        has_tables = (
            len(model.states) <= MOST_STATES_SHOWN
            and len(model.symbols) <= MOST_SYMBOLS_EDITED
            and not isinstance(model.symbol_alphabet, Vocabulary)
        )
        if sequence is None:
            sequence = model.sample(5, random_state=0).symbols
        sequence = typed_sequence(model, sequence)
        # The products of a large model are too small to read.
        own = {"text": sequence, **_SETTINGS, "in_logs": True}
        presets = {"Your sequence": _preset(model, sequence) if has_tables else own}
    controls = {
        "text": create_sequence_box(box_name, 330, presets),
        "summing": choice("Algorithm", [("Viterbi", False), ("forward", True)], 80),
        "in_logs": choice("Numbers", [("probabilities", False), ("logarithms", True)], 105),
        "asking": choice("Each cell", [("show it", False), ("ask me first", True)], 105),
    }
    make_film = partial(trellis_film, tables_on_show=has_tables)
    if has_tables:
        controls["model"] = tables_control()
    else:
        make_film = partial(make_film, model=model)
    stepper = Stepper("The trellis", make_film, trellis_stage(), controls, presets, preset)
    add_answer_box(stepper)
    return stepper
