"""What every notebook must be. nbval checks that its stored outputs are still true."""

import re
from pathlib import Path

import nbformat
import pytest

from course_utils.publish.outputs import MAX_NOTEBOOK_BYTES
from course_utils.publish.update.lesson_files import (
    parse_notebook,
    serialize_notebook,
    stamp_lesson,
)
from tests.notebooks.released_copy import get_markdown_output

NOTEBOOKS = sorted((Path(__file__).parents[2] / "notebooks").glob("*.ipynb"))
LESSONS = NOTEBOOKS[1:]
every_notebook = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
every_lesson = pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)


@every_notebook
def test_stored_outputs_are_clean(path):
    notebook, text = nbformat.read(path, 4), path.read_text(encoding="utf-8")
    nbformat.validate(notebook)
    assert path.stat().st_size < MAX_NOTEBOOK_BYTES
    assert "vnd.jupyter.widget" not in text
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    for output in (output for cell in code for output in cell.outputs):
        assert output.output_type != "error"
        assert output.get("name") != "stderr"
        if "image/png" in output.get("data", {}):
            assert len(output.metadata["image/png"]["alt"]) > 30


@every_notebook
def test_every_cell_has_a_slide_type_and_every_link_a_target(path):
    for cell in nbformat.read(path, 4).cells:
        # jupyterlab-deck hides a cell of type "-", and passes over some of type "subslide".
        assert cell.metadata.slideshow.slide_type in {"slide", "fragment", "notes", "skip"}
        for target in re.findall(r"\]\((\w+\.ipynb)\)", cell.source):
            assert (path.parent / target).exists()


@every_lesson
def test_source_on_show_fits_a_laptops_screen(path):
    for cell in nbformat.read(path, 4).cells:
        if "show_source(" in cell.source:
            assert max(map(len, get_markdown_output(cell).splitlines())) <= 90


@every_lesson
def test_equations_are_numbered_in_order(path):
    prose = "".join(cell.source for cell in nbformat.read(path, 4).cells)
    numbers = list(map(int, re.findall(r"\\tag\{(\d+)\}", prose)))
    assert numbers == list(range(1, len(numbers) + 1))


@every_notebook
def test_the_lesson_record_is_current(path):
    """`make notebooks` writes it."""
    notebook = parse_notebook(path.read_bytes())
    stamp_lesson(notebook, path.name)
    assert serialize_notebook(notebook) == path.read_bytes()
