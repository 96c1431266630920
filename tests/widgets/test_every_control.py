"""nbval never fires a callback, so these tests fire them all."""

import copy
import re

import ipywidgets
import pytest

from course_utils import GDA, HMM, LogisticRegression, MLPClassifier, datasets
from course_utils.models.coins import m_step
from course_utils.widgets.backprop import backprop_stepper
from course_utils.widgets.baum_welch import baum_welch_stepper
from course_utils.widgets.bending import bending_stepper
from course_utils.widgets.bound import bound_stepper
from course_utils.widgets.chains import chain_stepper
from course_utils.widgets.codes import code_stepper, decoder_stepper
from course_utils.widgets.coins import coin_stepper
from course_utils.widgets.comparison import comparison_stepper
from course_utils.widgets.descent import descent_stepper
from course_utils.widgets.evidence import evidence_stepper
from course_utils.widgets.lift import lift_stepper
from course_utils.widgets.many_classes import many_classes_stepper
from course_utils.widgets.mixtures import mixture_stepper
from course_utils.widgets.neighbours import word_stepper
from course_utils.widgets.playground import playground_stepper
from course_utils.widgets.ranking import ranking_stepper
from course_utils.widgets.table_codes import table_code_stepper
from course_utils.widgets.table_learning import table_stepper
from course_utils.widgets.tables import TableField
from course_utils.widgets.trellis import trellis_stepper
from course_utils.widgets.window import window_stepper
from course_utils.widgets.word_update import update_stepper
from course_utils.widgets.writer import text_stepper
from tests.widgets.word_model import lesson_names

pytestmark = pytest.mark.slow
BIRDS = datasets.penguins().dropna()
EM_STEPPERS = {
    "coins": coin_stepper,
    "bound": bound_stepper,
    "mixture": mixture_stepper,
    "own data": lambda: mixture_stepper(BIRDS.iloc[:, 2:6]),
    "Baum-Welch": baum_welch_stepper,
}
STEPPERS = EM_STEPPERS | {
    "chain": chain_stepper,
    "text": text_stepper,
    "trellis": trellis_stepper,
    "tagger": lambda: trellis_stepper(HMM.from_tagged(datasets.tagged_english("test")), "I see."),
    "evidence": evidence_stepper,
    "comparison": comparison_stepper,
    "descent": descent_stepper,
    "many classes": many_classes_stepper,
    "lift": lift_stepper,
    "ranking": ranking_stepper,
    "bending": bending_stepper,
    "backprop": backprop_stepper,
    "playground": playground_stepper,
    "code": code_stepper,
    "decoder": decoder_stepper,
    "window": window_stepper,
    "update": update_stepper,
    "table, growing": lambda: table_stepper(
        {"GDA": GDA(), "logistic": LogisticRegression()}, BIRDS.iloc[:, 2:4], BIRDS["species"]
    ),
    "table, training": lambda: table_stepper(
        {"MLP": MLPClassifier(8, random_state=0), "linear": LogisticRegression()},
        BIRDS.iloc[:, 2:6],
        BIRDS["sex"],
    ),
    "table's code": lambda: table_code_stepper(BIRDS.iloc[:, 2:6], BIRDS["species"]),
    "words": lambda: word_stepper(lesson_names()["model"]),
}
# What to type into each box. A box that is missing here fails the test.
TYPED = {
    "rows": ["hht, t, TTHH", "H", "HHHH HHHH", "HT " * 30, "H" * 4000 + " " + "T" * 3000],
    "first_bias": ["0", "1", "0,25", "0.5"],
    "second_bias": ["0", "1", "35%"],
    "first_weight": ["0", "1", "1/3"],
    "labels": ["b a a b a"],
    "extra": ["9 9", "(1, 2), (300, -4)"],
    "text": ["3", "3,1,3", "22222", "1 3 " * 30],
    "prompt": ["", "The QUEEN!", "zzzzzzz"],
    "message": ["", "<b>x</b> $a$ _x", "Ring 0800 123 4567", "free " * 60],
    "rate": ["1e-12", "0,3", "1000000"],
    "l2": ["1/2", "1000000"],
    "order": ["d > a", "4321"],
    "items": ["0 0; 0 0; 0 0; 0 0", "(1, 2), (1000, -1000), (3, 4), (5, 6), (0, 1), (2, 2)"],
    "start": ["0 0", "1000, -1000"],
    "end": [" 7 ", "(0, -1000)"],
    "hidden": ["0 0 0; 0 0 0", "1000 -1000 1000; 1 2 3"],
    "output": ["(1000, 1000, 0), (-1000, -1000, 0)"],
    "x": ["0 0", "-1000, 1000"],
    "targets": ["1 0", "0.5, 0.5"],
    "words": ["Déjà vu!", "a " * 12],
    "query": [" The ", "man : king :: woman", "the the the"],
}
TYPED_FOR_OWN_DATA = TYPED | {"extra": ["40 15 200 4000"]}


def draws_cleanly(stepper, frames):
    assert stepper.errors == {}
    assert stepper.player.reel["captions"] == list(stepper.film.captions)
    assert not re.search(r"\b(nan|inf)\b", " ".join(stepper.film.captions))
    assert all(stepper.image(index).startswith("data:image/jpeg") for index in frames)


def edits_of(tables):
    """Each row in turn, made certain of its first entry, and then of its last."""
    for n, table in enumerate(tables):
        size = max(len(table["columns"]), 2)
        for row in range(len(table["rows"]) if n else 1):
            for certain in (["1"] + [""] * (size - 1), ["0"] * (size - 1) + ["100%"]):
                edited = copy.deepcopy(tables)
                if n:
                    edited[n]["cells"][row] = certain
                else:  # the start is a column
                    padded = certain + ["0"] * len(table["rows"])
                    edited[n]["cells"] = [[cell] for cell in padded[: len(table["rows"])]]
                yield edited


def settings_of(field, name, typed):
    if isinstance(field, ipywidgets.Dropdown):
        return "index", range(len(field.options))
    return "value", list(edits_of(field.value)) if isinstance(field, TableField) else typed[name]


def fire_every_control(stepper, typed):
    for name, control in stepper.controls.items():
        field = control.field
        stepper.reset_button.click()
        trait, settings = settings_of(field, name, typed)
        for setting in settings:
            stepper.reset_button.click()
            before = stepper.film
            if getattr(field, trait) != setting:
                setattr(field, trait, setting)
                draws_cleanly(stepper, [1, len(stepper.film.captions) - 1])
                assert stepper.film is not before


@pytest.mark.parametrize("name", STEPPERS)
def test_every_frame_of_every_preset(name):
    stepper, stories = STEPPERS[name](), set()
    for preset in stepper.presets:
        stepper.preset_menu.field.value = preset
        draws_cleanly(stepper, range(len(stepper.film.captions)))
        assert name not in EM_STEPPERS or "converged" in stepper.film.captions[-1]
        stories.add(tuple(stepper.film.captions))
    assert len(stories) == len(stepper.presets)


@pytest.mark.parametrize("name", STEPPERS)
def test_every_setting_of_every_control(name):
    fire_every_control(STEPPERS[name](), TYPED_FOR_OWN_DATA if name == "own data" else TYPED)


def test_firing_every_control_finds_a_callback_that_breaks_at_one_setting():
    def breaks_on_one_row(tosses, responsibilities):
        if len(tosses) == 1:
            raise TypeError("a planted fault")
        return m_step(tosses, responsibilities)

    stepper = coin_stepper(m_step=breaks_on_one_row)
    with pytest.raises(AssertionError):
        fire_every_control(stepper, TYPED)
    assert "TypeError" in stepper.errors["rows"]
