"""Whatever is typed into a box gives a clean picture, or a message that was written for it."""

import re

import ipywidgets
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.widgets.test_every_control import STEPPERS

pytestmark = pytest.mark.slow
PIECES = re.split(
    r"\|",
    "0|1|2|3|7|0.5|-1|1e-300|1e308|1e999|nan|inf|1/0|1/3|50%|²|٣|H|T|ht|A|B|C|D|king|the|é|雨|비|"
    "<b>x</b>|$a$|_x|\\|+|-|:|::|(|)|[|]|.|,|;|'|\"| | | |\t|\u00a0",
)
NUMBERS = st.sampled_from(["0", "0", "1", "-1", "0.5", "1e-300", "999", "-1000"])
TEXTS = st.one_of(
    st.lists(st.sampled_from(PIECES), max_size=8).map("".join),
    st.lists(st.sampled_from(PIECES), max_size=8).map(" ".join),
    # Rows of numbers, which mere noise would seldom make.
    st.integers(1, 3).flatmap(
        lambda width: st.lists(
            st.lists(NUMBERS, min_size=width, max_size=width).map(" ".join), min_size=1, max_size=4
        ).map("; ".join)
    ),
)
WITH_BOXES = [
    *["coins", "bound", "mixture", "Baum-Welch", "text", "trellis", "tagger", "evidence"],
    *["descent", "ranking", "backprop", "decoder", "window", "words"],
]


def boxes_of(stepper):
    fields = {name: control.field for name, control in stepper.controls.items()}
    return {name: field for name, field in fields.items() if isinstance(field, ipywidgets.Text)}


def check_answered(stepper, before):
    """An error that is not an InputError is shown with its type, and is a bug."""
    for message in stepper.errors.values():
        assert not re.match(r"\w+(Error|Warning|Exception)\(", message)
        assert len(message) < 600
    assert (stepper.film is before) == bool(stepper.errors)


@pytest.mark.parametrize("name", WITH_BOXES)
def test_any_text(name):
    stepper = STEPPERS[name]()
    boxes = boxes_of(stepper)

    @settings(max_examples=30 * len(boxes))
    @given(st.sampled_from(list(boxes)), TEXTS)
    def type_into(box, text):
        stepper.reset()
        before = stepper.film
        if text != boxes[box].value:
            boxes[box].value = text
            check_answered(stepper, before)
            assert stepper.image(len(stepper.film.captions) - 1)
            numbers = set(re.findall(r"\b(nan|inf)\b", " ".join(stepper.film.captions)))
            assert all(number in text for number in numbers)

    type_into()


@pytest.mark.parametrize("name", WITH_BOXES)
def test_a_huge_paste_is_refused(name):
    stepper = STEPPERS[name]()
    for box, field in boxes_of(stepper).items():
        for paste in ("3 1 " * 50_000, "HT " * 100_000, "9" * 100_000, "1 2; " * 50_000):
            stepper.reset()
            before, field.value = stepper.film, paste
            assert box in stepper.errors
            check_answered(stepper, before)
