"""One run of each lesson checks the update of a released copy, the solutions and the pictures."""

import io
import re
from base64 import b64decode

import nbformat
import numpy as np
import pytest
from PIL import Image

from course_utils.publish.outputs import execute_notebook
from course_utils.publish.update.directory import update_directory
from tests.notebooks.released_copy import (
    ANSWER_COMMENT,
    build_solved_source,
    find_exercises,
    get_markdown_output,
    write_answered_copy,
)
from tests.notebooks.test_lessons import LESSONS, NOTEBOOKS

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def updated_copy(tmp_path_factory):
    directory = tmp_path_factory.mktemp("released-copy")
    answer_counts = write_answered_copy(directory)
    assert sum(answer_counts.values()) == 39
    assert {result.status for result in update_directory(directory)} <= {"updated", "copied"}
    return directory, answer_counts


@pytest.fixture(scope="module", params=NOTEBOOKS, ids=lambda path: path.stem)
def path(request):
    return request.param


@pytest.fixture(scope="module")
def executed(path, updated_copy):
    """The updated copy after Run All, with the current solution pasted after each exercise."""
    directory, _ = updated_copy
    notebook = nbformat.read(directory / path.name, 4)
    lesson = nbformat.read(path, 4)
    lesson_ids = {cell.id for cell in lesson.cells}
    solutions = {cell.id: build_solved_source(cell) for cell in find_exercises(lesson)}
    cells, solution = [], None
    for cell in notebook.cells:
        # It follows the student's answer, so it cannot supply a name that the answer lacks.
        if cell.id in lesson_ids:
            if solution:
                cells.append(nbformat.v4.new_code_cell(solution, metadata={"tags": ["solution"]}))
            solution = solutions.get(cell.id)
        cells.append(cell)
    notebook.cells = cells
    execute_notebook(notebook, directory)
    return notebook


def test_every_released_answer_is_correct_after_the_update(path, updated_copy, executed):
    _, answer_counts = updated_copy
    answers = [cell for cell in executed.cells if cell.source.startswith(ANSWER_COMMENT)]
    assert len(answers) == answer_counts.get(path.name, 0)
    for cell in answers:
        assert "✓ Correct" in get_markdown_output(cell), cell.source


def test_displayed_solutions_are_correct_and_drive_a_stepper(path, executed):
    solutions = [cell for cell in executed.cells if "solution" in cell.metadata.get("tags", [])]
    assert len(solutions) == len(find_exercises(nbformat.read(path, 4)))
    for cell in solutions:
        assert "✓ Correct" in get_markdown_output(cell), cell.source
    if path in LESSONS:
        assert len(solutions) >= 3
        (cell,) = (
            cell for cell in executed.cells if re.search(r"display\(\w+_stepper", cell.source)
        )
        assert "a stepper with" in cell.outputs[0].data["text/plain"]


def iterate_thumbnails(cell):
    """At this size, fonts and rounding make no difference, but misplaced data do."""
    for output in cell.get("outputs", []):
        if png := output.get("data", {}).get("image/png"):
            image = Image.open(io.BytesIO(b64decode(png))).convert("RGB")
            yield np.array(image.resize((90, 36), Image.Resampling.BOX), dtype=int)


def test_stored_pictures_match_a_new_run(path, executed):
    """nbval compares no pixels."""
    executed_cells = {cell.id: cell for cell in executed.cells}
    for stored in nbformat.read(path, 4).cells:
        if "word_stepper(" not in stored.source:  # float32 vectors differ between processors
            actual = list(iterate_thumbnails(executed_cells[stored.id]))
            for index, expected in enumerate(iterate_thumbnails(stored)):
                changed = np.abs(expected - actual[index]).max(axis=2) > 25
                assert changed.mean() < 0.01, stored.source
