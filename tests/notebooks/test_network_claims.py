"""What the prose of lessons 07 and 08 says, and no cell prints in a form that nbval compares."""

import numpy as np
import pytest

from course_utils.widgets.backprop import backprop_stepper
from course_utils.widgets.bending import bending_stepper
from course_utils.widgets.codes import code_stepper, decoder_stepper
from course_utils.widgets.playground import playground_stepper
from course_utils.widgets.window import window_stepper
from course_utils.widgets.word_update import update_stepper
from tests.notebooks.cells import names_after
from tests.widgets.driving import captions_of, numbers_after
from tests.widgets.word_model import lesson_names

pytestmark = pytest.mark.slow


def test_what_two_units_can_bend():
    stepper = bending_stepper()
    wrong = [numbers_after("with", captions_of(stepper, each)[-1])[0] for each in stepper.presets]
    assert wrong[:2] == [0, 0]
    assert min(wrong[2:]) > 10


def test_how_backpropagation_fails():
    stepper = backprop_stepper()
    assert min(numbers_after("(?:from|to)", captions_of(stepper, "Saturated units")[-1])) > 0.98
    first, second = numbers_after("δ =", *captions_of(stepper, "Twin units")[8:10])
    assert first == second != 0
    assert numbers_after("δ =", captions_of(stepper, "A dead ReLU")[9]) == [0]


def test_how_the_playground_ends():
    stepper = playground_stepper()
    wrong = {
        each: numbers_after("with", captions_of(stepper, each)[-1])[0] for each in stepper.presets
    }
    assert wrong["Three units fence a ring"] == wrong["A spiral, with enough"] == 0
    assert min(wrong["A spiral, with too few units"], wrong["A rate too large"]) > 3
    validation = numbers_after("Validation: error", *captions_of(stepper, "Learning the noise"))
    assert validation[-1] > 2 * min(validation)


def test_batches_and_drift():
    names = names_after("07", "import numpy", "mini-batches of 32", "drifting(6000)")
    assert (
        names["by_epoch"].loc[2, ["online", "mini-batches of 32"]].max()
        < names["by_epoch"].loc[10, "batch"]
    )
    assert names["recent"]["online"].max() < 0.05 < 0.95 < names["recent"]["frozen"].max()


def test_overfitting_and_overtraining():
    names = names_after("07", "import numpy", "Seventy networks", "history =")
    wrong, history, best = names["wrong"], names["history"], names["best"]
    assert wrong["training"].is_monotonic_decreasing
    assert wrong["validation"].idxmin() == 4
    assert history.loc[3000, "validation"] > 3 * history.loc[best, "validation"]
    assert history.loc[3000, "size"] > 2 * history.loc[best, "size"] > 4 * history.loc[1, "size"]


def test_what_each_code_reaches():
    stepper = code_stepper()
    curved, linear, another, wild = (
        numbers_after("error is", captions_of(stepper, each)[-1])[0] for each in stepper.presets
    )
    assert max(curved, another) < 0.68 * linear
    assert (linear, wild > 1.2 * curved) == (0.051, True)
    assert "No real digit is near" in captions_of(decoder_stepper(), "Off the map")[-1]


def test_denoising_and_transfer():
    names = names_after(
        "08", "import numpy", "def scored", "Two autoencoders", "def three_views", "table.pivot"
    )
    plain, denoising = (
        np.mean((names[each].reconstruct(names["noisy"]) - names["X_test"]) ** 2)
        for each in ("plain", "denoising")
    )
    assert denoising < plain / 2
    means = names["means"]["test accuracy"]
    gains = means.sub(means["pixels"], axis=0)
    assert gains["denoising code"][[1, 2, 5]].min() > 0.02 > gains["denoising code"][100]
    assert gains["code from 0 to 4"].max() < 0


def test_the_window_and_the_tiny_world():
    assert "Pairs so far: 30" in window_stepper().film.captions[-1]
    stepper = update_stepper()
    eats, stops, dog, bus = numbers_after("(?:is|and)", captions_of(stepper, "Two noise words")[-1])
    assert stops < 0.1 < 0.4 < eats < 0.6
    assert bus < 0.3 < 0.95 < dog
    _, stops, _, bus = numbers_after("(?:is|and)", captions_of(stepper, "No noise words")[-1])
    assert min(stops, bus) > 0.5


def test_what_the_word_vectors_know_and_get_wrong():
    names = lesson_names()
    model, leaning = names["model"], names["leaning"]

    def near(word):
        return {each for each, _ in model.most_similar(word)}

    assert 18_000 < len(model.vocabulary_) < 19_000
    assert (np.diff(model.trace_.objectives) < 0).all()
    assert names["right"].mean() > 0.75
    assert "cello" in near("violin")
    assert "bad" in near("good")
    assert min(model.similarity("bat", each) for each in ("cricket", "insectivorous")) > 0.5
    assert near("bank") & {"credit", "lending", "savings"}
    assert "river" not in near("bank")
    assert "queen" in near("king")
    assert 0.2 < np.mean(np.sum(names["e"] * names["far"], axis=1)) < 0.4
    assert leaning("nurse") > 0.05 > -0.05 > leaning("engineer")
