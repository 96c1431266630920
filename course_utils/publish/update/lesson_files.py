"""Reading and writing lessons as notebook files."""

from pathlib import Path

import nbformat
from nbformat import NotebookNode

from course_utils.publish.update.cell_ids import assign_cell_ids
from course_utils.publish.update.record import compute_fingerprint, read_record, write_record

_PACKAGE_DIRECTORY = Path(__file__).parents[2]
# A wheel holds the lessons inside the package. In a checkout, they are beside it.
LESSON_DIRECTORY = _PACKAGE_DIRECTORY / "notebooks"
if not LESSON_DIRECTORY.is_dir():
    LESSON_DIRECTORY = _PACKAGE_DIRECTORY.parent / "notebooks"


def find_notebooks(directory: Path) -> list[Path]:
    return sorted(directory.glob("[!.]*.ipynb"))


def parse_notebook(content: bytes) -> NotebookNode:
    """Parse without schema validation, as JupyterLab also opens notebooks that fail it."""
    try:
        notebook = nbformat.convert(nbformat.reader.reads(content), 4)
        # These calls read every field that the merge needs.
        list(map(compute_fingerprint, notebook.cells))
        read_record(notebook, "")
    except (ValueError, TypeError, AttributeError, KeyError, nbformat.ValidationError) as error:
        raise ValueError(f"it is not a readable notebook ({error.__cause__ or error})") from error
    return notebook


def serialize_notebook(notebook: NotebookNode) -> bytes:
    return (nbformat.v4.writes(notebook) + "\n").encode()


def stamp_lesson(lesson: NotebookNode, file_name: str) -> None:
    """Give the cells stable ids, and record the lesson's present version in its metadata."""
    assign_cell_ids(lesson.cells, read_record(lesson, file_name))
    lesson.nbformat_minor = max(lesson.nbformat_minor, 5)  # 4.5 introduced cell ids
    write_record(lesson)
