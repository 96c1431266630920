import numpy as np
import pytest

from course_utils import SkipGram
from course_utils.exercises import networks, word_vectors
from course_utils.widgets.backprop import backprop_stepper
from course_utils.widgets.codes import decoder_stepper
from course_utils.widgets.neighbours import read_query, word_stepper
from course_utils.widgets.progress import ProgressBar
from course_utils.widgets.word_update import update_stepper
from tests.widgets.driving import captions_of, numbers_after
from tests.widgets.word_model import lesson_names


def test_the_diagram_carries_mazurs_numbers(worked):
    expected, captions = worked["mazur_backprop"]["expected"], backprop_stepper().film.captions
    found = numbers_after("[hŷ][₁₂] =", *captions[1:5])
    np.testing.assert_allclose(found, expected["hidden"] + expected["output"], atol=5e-5)
    assert f"= {expected['dE_dw5']:.5f}" in captions[10]
    assert f"from {expected['loss']:.6f} to {expected['loss_after']:.6f}" in captions[15]


def test_a_students_function_is_what_runs():
    usual = backprop_stepper().film.captions
    assert backprop_stepper(hidden_deltas=networks.my_hidden_deltas).film.captions == usual
    assert (
        "So δ = 0." in backprop_stepper(hidden_deltas=lambda *_: np.zeros(2)).film.captions[8][-9:]
    )

    usual = update_stepper().film.captions
    assert update_stepper(update=word_vectors.my_update).film.captions == usual
    assert update_stepper(update=lambda e, U, _: (e, U)).film.captions[-1] != usual[-1]


def test_a_click_on_the_plane_decodes_that_point_and_one_elsewhere_does_nothing():
    stepper = decoder_stepper()
    stepper.player.click = [0.9, 0.5]
    assert stepper.controls["start"].field.value == "0"
    stepper.player.click = [0.1, 0.15]
    x, y = stepper.controls["start"].read()
    assert x < -5 < 5 < y
    assert stepper.film.captions[0].startswith(f"h = ({x:.1f}, {y:.1f})".replace("-", "−"))


@pytest.mark.parametrize(
    "text",
    [
        "king - man + woman",
        "KING−Man+woman",
        "woman + king - man",
        "man : king :: woman : ?",
        "man, king, woman",
        "man is to king as woman is to",
    ],
)
def test_ways_to_type_an_analogy(text):
    a, *others = read_query(lesson_names()["model"], text)
    assert (a, sorted(others)) == ("man", ["king", "woman"])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("violinn", "Did you mean 'violin'"),
        ("king + man", "Type one word"),
        ("", "Type one word"),
        ("king - man", "Type one word"),
        ("x" * 10**6, "Type one word"),
    ],
    ids=range(5),
)
def test_a_bad_query_gets_advice_and_keeps_the_picture(text, message):
    stepper = word_stepper(lesson_names()["model"])
    before = stepper.film
    stepper.controls["query"].field.value = text
    assert message in stepper.errors["query"]
    assert stepper.film is before


def test_any_vocabulary_can_be_explored_as_it_is_spelled():
    stepper = word_stepper(SkipGram(1, random_state=0).fit([["<b>x</b>", "$a$", "c++"]] * 9))
    assert "“$a$” occurs 9 times" in " ".join(captions_of(stepper, query="c++"))
    assert len(captions_of(stepper, query="$a$, <b>x</b>, $a$")) == 2


def test_a_progress_bar_follows_its_calls():
    bar = ProgressBar("Reading")
    bar(0.426)
    assert (bar.bar.value, bar.status.value[:3]) == (42, "42%")
    bar(1)
    assert bar.status.value == "done"
