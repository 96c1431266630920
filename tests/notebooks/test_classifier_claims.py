"""What the prose of lessons 01 and 06 says, and no cell prints."""

import re

import numpy as np
import pytest

from course_utils import GDA, LogisticRegression, datasets
from course_utils.datasets.textbook import HOURS, PASSED
from course_utils.models.nearest_mean import NearestMean
from course_utils.widgets.comparison import comparison_stepper
from course_utils.widgets.descent import descent_stepper
from course_utils.widgets.evidence import evidence_stepper
from course_utils.widgets.lift import lift_stepper
from course_utils.widgets.many_classes import many_classes_stepper
from course_utils.widgets.ranking import ranking_stepper
from tests.notebooks.cells import names_after
from tests.widgets.driving import captions_of, numbers_after


def test_what_the_words_weigh():
    stepper = evidence_stepper()
    totals = numbers_after("log-odds are", *captions_of(stepper)[:-1])
    words = ["call", "now", "to", "claim", "your", "free", "prize", "love"]
    weights = dict(zip(words, np.diff(totals), strict=True))
    assert round(totals[0]) == -2
    assert min(weights["claim"], weights["prize"]) > weights["free"] > weights["now"]
    assert abs(weights["to"]) < 0.1

    for preset, edits, verdict in [
        ("Spam in disguise", {}, "Verdict: ham"),
        ("An innocent message", {}, "Verdict: spam"),
        ("One word has a veto", {}, "A zero has ruled out spam"),
        ("One word has a veto", {"message": "Free lunch! Win a prize"}, "There is no verdict"),
        ("One word has a veto", {"alpha": 1}, "Verdict: spam"),
        ("Bernoulli", {}, "Verdict: ham"),
        ("Bernoulli", {"alpha": 0.1}, "Verdict: spam"),
    ]:
        assert verdict in captions_of(stepper, preset, **edits)[-1]


def test_the_nearest_mean_misjudges_the_caught_penguin():
    two = datasets.penguins().query("species != 'Gentoo'").dropna(subset="bill_length_mm")
    X, y = two[["flipper_length_mm", "bill_length_mm"]].to_numpy(), two["species"]
    verdicts = [model.fit(X, y).predict([[200, 41]])[0] for model in (NearestMean(), GDA())]
    assert verdicts == ["Chinstrap", "Adelie"]
    assert np.sqrt(np.divide(*GDA().fit(X, y).covariances_.diagonal())) > 2


def test_who_wins_in_the_explorer():
    stepper = comparison_stepper()

    def excess(preset, **edits):
        """The generative and the logistic error at N = 1,000, in points above the best."""
        last = captions_of(stepper, preset, **edits)[-1]
        *errors, best = map(float, re.findall(r"([\d.]+)%", last))
        return tuple(error - best > 1 for error in errors)

    assert excess("The assumptions hold") == (False, False)
    assert excess("Outliers") == excess("Not Gaussian") == excess("Too naive") == (True, False)
    assert excess("Outliers", outliers="on the wrong side") == (True, True)
    assert excess("Unequal spreads") == (False, True)


def test_where_the_learning_curves_cross():
    curves = names_after("01", "import numpy", "def mean_errors", "curves = ")["curves"]
    (left, _), (right, _) = curves.values()
    naive, plain, _ = left.columns
    assert left[naive][80] < left[plain][160]
    assert (right[naive] < right[plain])[[40, 80, 320, 1000]].tolist() == [True, True, False, False]
    assert [left.loc[20].idxmax(), left.loc[1000].idxmin(), right.loc[1000].idxmax()] == [naive] * 3


def test_least_squares_predicts_over_four_for_a_keen_student():
    assert 4 < np.polynomial.Polynomial.fit(HOURS, PASSED, deg=1)(20) < 5


def test_how_descent_goes():
    stepper = descent_stepper()
    endings = [captions_of(stepper, rate=rate)[-1] for rate in ("0.01", "0.1", "0.7")]
    assert all("converged" in ending for ending in endings)
    slow, *quicker = numbers_after("Step", *endings)
    assert (500 < slow < 600, quicker) == (True, [55, 11])
    assert "hop across" in captions_of(stepper, rate="0.8")[-1]
    for preset, ending in {
        "A rate too small": "short of the bottom",
        "A rate too large": "hop across",
        "Too large, with a penalty": "diverged",
        "Separable data": "no bottom",
        "Separable, with a penalty": "converged",
    }.items():
        assert ending in captions_of(stepper, preset)[-1]
    unscaled = numbers_after("E =", captions_of(stepper, "Unscaled features")[-1])[0]
    assert numbers_after("E =", captions_of(stepper, "The same, standardised")[10])[0] < unscaled


def test_a_weight_follows_its_unit():
    birds = datasets.penguins().dropna()
    grams, kilograms = (
        LogisticRegression(l2=0).fit(birds.iloc[:, 2:6] / [1, 1, 1, unit], birds["sex"]).coef_[0, 3]
        for unit in (1, 1000)
    )
    assert kilograms == pytest.approx(1000 * grams)


def test_what_several_lines_leave_open():
    stepper = many_classes_stepper()

    def errors(preset):
        """By score, by distance, and by softmax."""
        return numbers_after("Errors:", *captions_of(stepper, preset)[-3:])

    assert errors("A class in the middle") == [0, 40, 0]
    assert errors("The same, pairwise") == [0, 0, 0]
    assert errors("On a pinwheel")[0] > errors("On a pinwheel")[2] == 0
    assert min(numbers_after("(?:claims|none):", captions_of(stepper, "One against all")[-4])) > 0
    assert "several claims: 0" in captions_of(stepper, "Pairwise")[-4]


def test_which_bases_help():
    stepper = lift_stepper()
    wrong = [numbers_after("with", captions_of(stepper, each)[-1])[0] for each in stepper.presets]
    assert wrong[:2] == [0, 0]
    assert min(wrong[2:]) > 30


def test_how_the_ranking_turns():
    stepper = ranking_stepper()
    captions = captions_of(stepper)
    assert "the order is right" in captions[-1]
    assert sum("6 of the 6" in caption for caption in captions) > 2
    assert "A > C > B > D" in captions_of(stepper, "C above B")[-1]
    with_margin, without = (
        numbers_after("error of", captions_of(stepper, preset)[-1])[0]
        for preset in ("No direction fits", "The same, with no margin")
    )
    assert without < 0.1 < 1 < with_margin
    assert "has not been learned" in captions_of(stepper, "No margin, from w = 0")[-1]
