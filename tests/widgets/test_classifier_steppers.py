import numpy as np
import pytest

from course_utils.exercises import gda, logistic
from course_utils.widgets.comparison import comparison_stepper
from course_utils.widgets.descent import descent_stepper
from course_utils.widgets.evidence import evidence_stepper
from course_utils.widgets.ranking import ranking_stepper
from tests.widgets.driving import captions_of

CHINA = [
    "Chinese Beijing Chinese",
    "Chinese Chinese Shanghai",
    "Chinese Macao",
    "Tokyo Japan Chinese",
]


def test_a_filter_on_the_readers_own_texts_reaches_the_published_posterior():
    stepper = evidence_stepper(iter(CHINA), iter(["$a$"] * 3 + ["<b>x</b>"]))
    captions = captions_of(stepper, message="Chinese Chinese Chinese Tokyo Japan")
    assert "(5 + 1) / (8 + 6) in $a$ and (1 + 1) / (3 + 6) in <b>x</b>" in captions[1]
    assert captions[-1] == "Verdict: $a$. The log-odds are −0.80, so P(<b>x</b>) is 0.310."


def test_case_and_punctuation_do_not_change_a_verdict():
    stepper = evidence_stepper()
    assert captions_of(stepper, message=" FREE,prize!! ") == captions_of(
        stepper, message="free prize"
    )


@pytest.mark.parametrize(
    ("texts", "labels", "message"),
    [
        (CHINA, "abca", "two classes"),
        ([*CHINA[:3], np.nan], "abab", "Text 4 is nan"),
        ("one text", "ab", "list or a column"),
        (["word " * 2_000_000, "more"], "ab", "10,000,000 characters"),
    ],
)
def test_unusable_texts_are_refused(texts, labels, message):
    with pytest.raises(ValueError, match=message):
        evidence_stepper(texts, labels)


@pytest.mark.parametrize(
    ("make", "name", "text", "message"),
    [
        (evidence_stepper, "message", "spam " * 100_000, "up to 60 words"),
        (descent_stepper, "rate", "-1", "Type a number from"),
        (descent_stepper, "l2", "lots", "not a number"),
        (ranking_stepper, "order", "A B E", "names E, but the items end at D"),
        (ranking_stepper, "items", "1 2; 3", "two numbers each"),
    ],
    ids=range(5),
)
def test_bad_typing_gets_a_message_and_keeps_the_picture(make, name, text, message):
    stepper = make()
    before = stepper.film
    stepper.controls[name].field.value = text
    assert message in stepper.errors[name]
    assert stepper.film is before


def test_a_students_function_is_what_runs():
    usual = descent_stepper().film.captions
    assert descent_stepper(gradient=logistic.my_gradient).film.captions == usual
    uphill = descent_stepper(gradient=lambda *given: -logistic.my_gradient(*given))
    assert "diverged" in uphill.film.captions[-1]

    usual = comparison_stepper().film.captions
    assert comparison_stepper(fit=gda.my_fit).film.captions == usual
    assert comparison_stepper(fit=lambda X, y: gda.my_fit(X, 1 - y)).film.captions != usual
