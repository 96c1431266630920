from contextlib import suppress
from functools import partial

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from course_utils.models.tosses import read_rows
from course_utils.widgets.parsing import coin_labels, order, points, probability


@pytest.mark.parametrize("text", ["0.25", " .25 ", "0,25", "1/4", "1 / 4", "25%", "25 %", "2.5e-1"])
def test_probabilities(text):
    assert probability(text) == 0.25


@pytest.mark.parametrize("text", ["", "half", "1.2", "-0.2", "nan", "1/0", "9" * 400 + "/1"])
def test_not_probabilities(text):
    with pytest.raises(ValueError, match=r"not a number|between 0 and 1"):
        probability(text)


@pytest.mark.parametrize("text", ["2 1 2", "2,1,2", " 2, 1, 2 ", "212", "bab"])
def test_labels(text):
    assert coin_labels(text).tolist() == [1, 0, 1]


@pytest.mark.parametrize("text", ["6 50; -1.5 90", "6,50;−1.5,90;", "(6, 50), (-1.5, 90)"])
def test_points(text):
    np.testing.assert_array_equal(points(2, text), [[6, 50], [-1.5, 90]])


@pytest.mark.parametrize("text", ["C A B", " c, a, b ", "C > A > B", "cab", "3 1 2"])
def test_orders(text):
    assert order(text) == [2, 0, 1]


@pytest.mark.parametrize("parse", [probability, coin_labels, order, partial(points, 2), read_rows])
@given(text=st.text() | st.text("HTht012e.,;/%- ()\n"))
def test_any_text_is_read_or_refused_with_a_value_error(parse, text):
    with suppress(ValueError):
        assert "nan" not in str(parse(text))
