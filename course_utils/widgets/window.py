"""Lesson 08: a window slides over a sentence, and turns it into training pairs."""

from collections.abc import Sequence
from functools import partial

from matplotlib.axes import Axes

from course_utils.datasets import split_words
from course_utils.models.errors import InputError
from course_utils.models.negative_sampling import window_pairs
from course_utils.plots.camera import Film
from course_utils.plots.sketch import blank, sketch_on
from course_utils.plots.words import draw_window, window_stage
from course_utils.typeset.numbers import listed
from course_utils.widgets.controls import choice, text_box
from course_utils.widgets.stepper import Stepper

MOST_WORDS, LONGEST_SENTENCE = 12, 300
_SENTENCE = "She poured the hot tea into a blue cup"
PRESETS = {
    "Two words each way": {"words": _SENTENCE, "window": 2},
    "One word each way": {"words": _SENTENCE, "window": 1},
    "Order is lost": {"words": "Dog bites man", "window": 2},
    "The other order": {"words": "Man bites dog", "window": 2},
}


def window_stepper(*, preset: str | None = None) -> Stepper:
    controls = {
        "words": text_box("Sentence", _read_sentence, 500),
        "window": choice("Window", [1, 2, 3, 4], 100),
    }
    return Stepper("The sliding window", _film, window_stage(), controls, PRESETS, preset)


def _read_sentence(text: str) -> list[str]:
    if len(text) > LONGEST_SENTENCE or not 2 <= len(words := split_words(text)) <= MOST_WORDS:
        raise InputError(f"Type 2 to {MOST_WORDS} words, in up to {LONGEST_SENTENCE} characters.")
    return words


def _film(words: list[str], window: int) -> Film:
    pairs = window_pairs(len(words), window)

    def draw_frame(panels: Sequence[Axes], index: int) -> None:
        with sketch_on(panels[0]) as sketch:
            draw_window(sketch, words, pairs, index)

    def describe(t: int) -> str:
        contexts = listed(f"“{words[s]}”" for s in pairs[pairs[:, 0] == t, 1])
        so_far = (pairs[:, 0] <= t).sum()
        return f"The centre is “{words[t]}”, which must predict {contexts}. Pairs so far: {so_far}."

    captions = list(map(describe, range(len(words))))
    captions[-1] += " We stop here."
    return Film(captions, [partial(blank)], draw_frame, still=4)
