"""The lessons' route for a user's table, on files as people and spreadsheets save them."""

import io

import pandas as pd
import pytest

from course_utils import InputError
from course_utils.datasets import select_complete_rows


def read_text(text):
    return select_complete_rows(pd.read_csv(io.StringIO(text)), ["mass", "sex"])


@pytest.mark.parametrize(
    "text",
    [
        "mass,sex\n3,f\n4,m\n",
        "\ufeffSEX,Mass ,notes\r\nf,3,\r\n\r\nm,4,x\r\n,,\r\n",
        " mass, sex\n 3,f\n 4,m\n 5, \n",
    ],
)
def test_ordinary_variants_give_the_same_table(text):
    assert read_text(text).to_dict("list") == {"mass": [3, 4], "sex": ["f", "m"]}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("mass;sex\n3;f\n", "sep=';'"),
        ("mass\tsex\n3\tf\n", r"sep='\\t'"),
        ("Birds,\nmass,sex\n3,f\n", "skiprows"),
        ("Mass,MASS,sex\n3,4,f\n", "exact name"),
    ],
)
def test_a_missing_column_names_the_likely_cause(text, message):
    with pytest.raises(InputError, match=message):
        read_text(text)
