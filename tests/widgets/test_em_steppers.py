from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from course_utils import datasets
from course_utils.models import coins
from course_utils.widgets.coins import coin_stepper
from course_utils.widgets.mixtures import mixture_stepper


@pytest.fixture(scope="module")
def steppers():
    return {"coins": coin_stepper(), "mixture": mixture_stepper()}


def test_captions_carry_do_and_batzoglous_numbers():
    captions = coin_stepper().film.captions
    assert "21.3 heads and 8.6 tails; coin 2, 11.7 and 8.4" in captions[1]
    assert captions[1].startswith("Round 1, E-step.")
    assert captions[20].startswith("Round 10, M-step.")
    assert "p₁ = 0.7967" in captions[20]
    assert "p₂ = 0.5197" in captions[20]


@pytest.mark.parametrize(
    ("which", "control", "text", "message"),
    [
        ("coins", "rows", "HHT HXT", "Row 2 has 'X'"),
        ("coins", "rows", "", "no tosses"),
        ("coins", "rows", "HT " * 501, "up to 500 rows"),
        ("coins", "rows", "H" * 100_000, "20,000 characters"),
        ("coins", "first_weight", "9", "between 0 and 1"),
        ("coins", "labels", "1 2", "5 rows, but the start has 2 labels"),
        ("coins", "labels", "11111", "at least one row"),
        ("coins", "labels", "0 1 0 1 1", "Use 1 or 2"),
        ("mixture", "extra", "6 5 45", "row 1 has 3"),
        ("mixture", "extra", "6 inf", "not a number"),
        ("mixture", "extra", "6 1e300", "Rescale"),
        ("mixture", "extra", "1 2;" * 30_000, "up to 100"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_typing_is_explained_beside_its_box(steppers, which, control, text, message):
    stepper = steppers[which]
    stepper.reset()
    good = stepper.player.reel
    stepper.controls[control].field.value = text
    assert list(stepper.errors) == [control]
    assert message in stepper.errors[control]
    assert stepper.player.reel is good


def test_a_start_that_cannot_make_a_row_is_explained(steppers):
    stepper = steppers["coins"]
    stepper.reset()
    stepper.controls["first_bias"].field.value = "0"
    stepper.controls["second_bias"].field.value = "1"
    assert "Row 1 has probability 0" in stepper.errors["second_bias"]


def test_a_wrong_step_of_your_own_is_seen_to_go_down():
    def swaps_heads_and_tails(tosses, responsibilities):
        right = coins.m_step(tosses, responsibilities)
        return replace(right, biases=1 - right.biases)

    ending = coin_stepper(m_step=swaps_heads_and_tails).film.captions[-1]
    assert "falls" in ending
    assert "one of the two steps is wrong" in ending


def test_a_long_run_is_thinned_and_says_so():
    captions = mixture_stepper(preset="Penguins").film.captions
    assert len(captions) == 41
    assert "skipped" in captions[-2]


@pytest.mark.parametrize(
    "table",
    [
        datasets.old_faithful()["waiting"],
        datasets.old_faithful().set_axis(["$a$", r"<b>$\x$</b>"], axis=1),
        datasets.old_faithful().assign(waiting=7),
        datasets.old_faithful() * 1e-7 + 1,
        pd.DataFrame({"x": [1, 2], 5: [True, False]}),
        np.random.default_rng(0).normal(size=(40, 50)),
        np.random.default_rng(0).normal(size=(3000, 2)) + np.tile([[0], [9]], (1500, 1)),
    ],
    ids=["series", "odd names", "constant", "tiny", "two rows", "wide", "long"],
)
def test_your_own_table(table):
    stepper = mixture_stepper(table)
    stepper._repr_mimebundle_()
    assert all(stepper.player.reel["images"])
    assert "converged" in stepper.film.captions[-1]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([datasets.penguins()], "'species' holds text"),
        ([datasets.penguins().iloc[:, 2:4]], "'bill_length_mm' is missing"),
        ([np.zeros((1_000_000, 2))], "up to 20,000 rows"),
        ([np.eye(3), 7], "up to 6 components"),
        ([np.eye(3), 4], "distinct points"),
        ([np.eye(3), 2, "round"], "covariance_type"),
    ],
)
def test_a_table_that_cannot_be_shown_is_refused(arguments, message):
    with pytest.raises(ValueError, match=message):
        mixture_stepper(*arguments)


def test_a_useless_column_is_not_called_a_collapse():
    ending = mixture_stepper(datasets.old_faithful().assign(year=2020)).film.captions[-1]
    assert "A column is constant" in ending
    assert "collapse" not in ending


def test_starting_from_labels_greys_out_the_biases():
    stepper = coin_stepper("Start from labels")
    assert stepper.controls["first_bias"].field.disabled
    stepper.controls["labels"].field.value = ""
    assert not stepper.controls["first_bias"].field.disabled
