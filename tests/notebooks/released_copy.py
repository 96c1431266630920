"""A student's copy of release 0.1.0, with every exercise answered."""

import re
import tarfile
from pathlib import Path

import nbformat

ARCHIVE = Path(__file__).parents[1] / "fixtures/release_0.1.0_lessons.tar.xz"
ANSWER_COMMENT = "# The student's answer\n"


def get_markdown_output(cell):
    return "".join(output.get("data", {}).get("text/markdown", "") for output in cell.outputs)


def find_exercises(notebook):
    return [cell for cell in notebook.cells if "exercise" in cell.metadata.get("tags", [])]


def build_solved_source(cell):
    """Return the solution that an unsolved exercise displays, followed by its check."""
    assert "Not solved yet" in get_markdown_output(cell)
    (solution,) = re.findall(r"````python\n(.*?)````", get_markdown_output(cell), re.S)
    return solution + cell.source.splitlines()[-1]


def write_answered_copy(directory):
    """Return the number of answers in each notebook, by file name."""
    with tarfile.open(ARCHIVE) as archive:
        archive.extractall(directory)
    answer_counts = {}
    for path in directory.glob("*.ipynb"):
        notebook = nbformat.read(path, 4)
        for cell in find_exercises(notebook):
            cell.source = ANSWER_COMMENT + build_solved_source(cell)
        nbformat.write(notebook, path)
        answer_counts[path.name] = len(find_exercises(notebook))
    return answer_counts
