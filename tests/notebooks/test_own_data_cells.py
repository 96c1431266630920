"""Each lesson's cell for the reader's table, run on a file with gaps, and odd names and units."""

import nbformat
import numpy as np
import pytest

from course_utils import datasets
from tests.notebooks.test_lessons import LESSONS
from tests.widgets.driving import numbers_after

NAMES = {
    "Adelie": "아델리",
    "Gentoo": "巴布亚",
    "Chinstrap": "à jugulaire",
    "male": "♂",
    "female": "雌",
}
FILES = {
    "01": "datasets.penguins()",
    "03": "datasets.penguins()",
    "04": '["bus", "bus", "bike", "bike", "bike", "walk", "bike", "bus", "bus", "bike", "bike"]',
    "05": "datasets.seattle_days()",
    "06": "datasets.penguins()",
    "07": "datasets.penguins()",
    "08": "datasets.penguins()",
}


@pytest.mark.parametrize(("lesson", "theirs"), FILES.items(), ids=FILES)
def test_an_untidy_file_goes_through_the_model_and_its_widget(lesson, theirs, tmp_path):
    birds = datasets.penguins().replace(NAMES)
    birds[["bill_length_mm", "flipper_length_mm"]] /= 1000
    birds.loc[0, "species"] = "rare"
    birds.to_csv(tmp_path / "mine.csv", index=False)
    mine = f"pd.read_csv({str(tmp_path / 'mine.csv')!r})" + '["species"]' * (lesson in ("04", "05"))

    cells = nbformat.read(LESSONS[int(lesson) - 1], 4).cells
    imports = next(cell.source for cell in cells if cell.cell_type == "code")
    place = next(n for n, cell in enumerate(cells) if cell.source.startswith("### Your own"))
    assert theirs in cells[place + 1].source
    *lines, last = cells[place + 1].source.replace(theirs, mine).splitlines()
    names = {"display": repr}
    exec("\n".join([imports, *lines]), names)
    stepper = eval(last, names)

    assert stepper.image(len(stepper.film.captions) - 1)
    if lesson in ("01", "06", "07"):
        wrong, baseline = numbers_after("(?:which is|class gets)", stepper.film.captions[-1])
        assert wrong < baseline / 2


def test_the_printed_weights_are_the_steppers_beside_an_outlier():
    cells = nbformat.read(LESSONS[5], 4).cells
    imports = next(cell.source for cell in cells if cell.cell_type == "code")
    source = next(
        cell.source for cell in cells if "fitted_model" in cell.source and cell.cell_type == "code"
    )
    table = datasets.penguins()
    table.loc[10, "bill_length_mm"] = 999999
    displayed = []
    names = {"display": displayed.append, "with_outlier": table}
    exec(f"{imports}\n{source.replace('datasets.penguins()', 'with_outlier')}", names)
    final_weights = names["stepper"].fitted_model.trace_.final.params[:, 1:]
    np.testing.assert_allclose(displayed[0], final_weights - final_weights.mean(axis=0), atol=0.006)
    assert "the row at index 10" in names["stepper"].film.captions[-1]
