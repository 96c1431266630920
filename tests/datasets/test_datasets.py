import pytest

from course_utils import datasets
from course_utils.datasets.real import FILES


def test_every_file_is_credited():
    credits = (FILES / "SOURCES.md").read_text(encoding="utf-8")
    assert [file.name for file in FILES.rglob("*.*") if file.name not in credits] == ["SOURCES.md"]


def test_weeks_follow_the_days():
    weeks, days = datasets.seattle_weeks(), datasets.seattle_weather()
    assert (len(weeks), set(weeks.str.len())) == (208, {7})
    assert [toss == "H" for toss in "".join(weeks)] == list(days["precipitation"][:1456] > 0)


@pytest.mark.parametrize(
    ("example", "name"),
    [
        (datasets.COLLINS_TABLE_1, "collins_table1"),
        (datasets.COLLINS_TABLE_2, "collins_table2"),
        (datasets.LOOK_ALIKE_COINS, "roth_three_coins"),
    ],
)
def test_textbook_examples_are_the_published_ones(worked, example, name):
    assert list(example.rows) == worked[name]["inputs"]["sequences"]
    assert [example.first_weight, *example.biases] == worked[name]["inputs"]["init_lambda_p1_p2"]
