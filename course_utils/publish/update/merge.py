"""A three-way merge, cell by cell, of a student's notebook and a new version of its lesson."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from difflib import SequenceMatcher
from enum import Enum
from typing import Any

from nbformat import NotebookNode

from course_utils.publish.update.cell_ids import assign_cell_ids, generate_cell_id
from course_utils.publish.update.record import (
    METADATA_KEY,
    Fingerprint,
    compute_digest,
    compute_fingerprint,
)

NOTE_HEADING = "Lesson update"
_CONFLICT_NOTE = (
    "Both you and the lesson changed this cell. The lesson's new version is above, and yours is "
    "below. Compare them, and then delete this note and the version that you do not need."
)
_REMOVED_NOTE = "The lesson no longer has the cell below. It is kept because you edited it."
_RESTORED_NOTE = "The cell below was missing from your copy, and the lesson has changed it."


class Change(Enum):
    """What the merge did with a cell. The value labels its count in the report."""

    FROM_LESSON = "Cells that the lesson added, changed or removed"
    FROM_STUDENT = "Cells that you added, edited or deleted, kept as you left them"
    CONFLICT = f'Cells that both changed, marked "{NOTE_HEADING}" for you to compare'


def merge_notebooks(
    student: NotebookNode, lesson: NotebookNode, base: Sequence[Fingerprint]
) -> tuple[NotebookNode, Counter[Change]]:
    """Apply to `lesson` the changes that `student` has made since `base`."""
    student, merged = deepcopy(student), deepcopy(lesson)
    assign_cell_ids(student.cells, base, lesson.cells)
    student_cells = {cell.id: cell for cell in student.cells}
    lesson_cells = {cell.id: cell for cell in merged.cells}
    base_cells = {fingerprint.id: fingerprint for fingerprint in base}
    if student_cells.keys().isdisjoint(lesson_cells.keys() | base_cells.keys()):
        raise ValueError("it has no cell in common with the lesson")

    merged.cells, changes = [], Counter[Change]()
    follows_student_code = False
    for cell_id in _merge_order(list(student_cells), list(lesson_cells), base_cells):
        student_cell, base_cell = student_cells.get(cell_id), base_cells.get(cell_id)
        change, cells = _merge_cell(
            student_cell, lesson_cells.get(cell_id), base_cell, follows_student_code
        )
        if student_cell and change in (Change.FROM_STUDENT, Change.CONFLICT):
            follows_student_code |= student_cell.cell_type == "code"
        merged.cells += cells
        if change:
            changes[change] += 1
    used_ids = {*student_cells, *lesson_cells, *base_cells}
    for cell in merged.cells:
        cell.id = cell.get("id") or generate_cell_id(str(len(used_ids)), used_ids)
        used_ids.add(cell.id)
    merged.metadata.update({**student.metadata, METADATA_KEY: lesson.metadata[METADATA_KEY]})
    return merged, changes


def _merge_order(
    student_ids: list[str], lesson_ids: list[str], base_cells: Mapping[str, Fingerprint]
) -> Iterator[str]:
    """Yield the lesson's order, with each added or moved cell after its nearest predecessor."""
    base_ids = list(base_cells)
    blocks = SequenceMatcher(None, base_ids, student_ids, autojunk=False).get_matching_blocks()
    unmoved_ids = {cell_id for start, _, size in blocks for cell_id in base_ids[start:][:size]}
    moved_ids = (base_cells.keys() & student_ids) - unmoved_ids
    anchor_ids = set(lesson_ids) - moved_ids

    successors = defaultdict[str | None, list[str]](list)
    anchor_id = None
    for cell_id in student_ids:
        if cell_id in anchor_ids:
            anchor_id = cell_id
        else:
            successors[anchor_id].append(cell_id)

    yield from successors[None]
    for cell_id in lesson_ids:
        if cell_id in anchor_ids:
            yield cell_id
            yield from successors[cell_id]


def _merge_cell(
    student: NotebookNode | None,
    lesson: NotebookNode | None,
    base: Fingerprint | None,
    follows_student_code: bool,
) -> tuple[Change | None, list[NotebookNode]]:
    """Merge one cell. None means that a side does not have it."""
    base_content = base and base.content
    student_content = student and compute_fingerprint(student).content
    lesson_content = lesson and compute_fingerprint(lesson).content

    if student_content == lesson_content:
        # Outputs are the student's own if their text differs, or if the student's code came first.
        has_stored_text = student and base and compute_fingerprint(student).outputs == base.outputs
        change, selected = None, lesson if has_stored_text and not follows_student_code else student
    elif student_content == base_content:
        change, selected = Change.FROM_LESSON, lesson
    elif lesson_content == base_content:
        change, selected = Change.FROM_STUDENT, student
    else:
        return Change.CONFLICT, _mark_conflict(student, lesson)

    if selected and student and lesson:
        selected.metadata = _merge_metadata(student.metadata, lesson.metadata, base)
    return change, [selected] if selected else []


def _mark_conflict(student: NotebookNode | None, lesson: NotebookNode | None) -> list[NotebookNode]:
    if student and lesson:
        # The student's cell runs last, so its definitions are the ones that later cells use.
        del student["id"]
        return [lesson, _create_note(_CONFLICT_NOTE), student]
    note = _create_note(_REMOVED_NOTE if student else _RESTORED_NOTE)
    return [note, *filter(None, (student, lesson))]


def _create_note(text: str) -> NotebookNode:
    return NotebookNode(
        cell_type="markdown",
        source=f"> **{NOTE_HEADING}.** {text}",
        metadata=NotebookNode(slideshow=NotebookNode(slide_type="skip")),
    )


def _merge_metadata(
    student: Mapping[str, Any], lesson: Mapping[str, Any], base: Fingerprint | None
) -> dict[str, Any]:
    """Merge key by key. Where both sides changed a key, the student's value is kept."""
    base_digests = base.metadata if base else ()
    # JupyterLab's property inspector writes `"tags": []` to each cell that it displays.
    student = {key: value for key, value in student.items() if value != []}
    from_lesson = {
        key: value
        for key, value in lesson.items()
        if key in student or compute_digest((key, value)) not in base_digests
    }
    return from_lesson | {
        key: value
        for key, value in student.items()
        if compute_digest((key, value)) not in base_digests
    }
