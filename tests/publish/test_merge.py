"""The three-way merge of a student's notebook. A cell is written as "id:source"."""

from copy import deepcopy

import nbformat
import pytest
from hypothesis import given
from hypothesis import strategies as st
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from course_utils.publish.update.lesson_files import stamp_lesson
from course_utils.publish.update.merge import NOTE_HEADING, Change, merge_notebooks
from course_utils.publish.update.record import read_record


def build_cells(text):
    pairs = (item.split(":") for item in text.split())
    return [new_code_cell(source, id=cell_id) for cell_id, source in pairs]


def build_lesson(cells):
    lesson = new_notebook()
    lesson.cells = build_cells(cells) if isinstance(cells, str) else cells
    stamp_lesson(lesson, "lesson.ipynb")
    return lesson


def merge(base, student_cells, lesson):
    student = deepcopy(base)
    student.cells = student_cells
    merged, changes = merge_notebooks(student, lesson, read_record(student, "lesson.ipynb"))
    assert len({cell.id for cell in merged.cells}) == len(merged.cells)
    nbformat.validate(merged)
    return merged, changes


def format_sources(notebook):
    return " ".join("NOTE" if NOTE_HEADING in c.source else c.source for c in notebook.cells)


@pytest.mark.parametrize(
    ("student", "lesson", "expected"),
    [
        pytest.param("a:A b:B c:C", "a:A b:B2 c:C", "A B2 C", id="lesson edit"),
        pytest.param("a:A b:mine c:C", "a:A2 b:B c:C", "A2 mine C", id="student edit"),
        pytest.param("a:A b:B2 c:C", "a:A b:B2 c:C2", "A B2 C2", id="same edit"),
        pytest.param("a:A b:mine c:C", "a:A b:B2 c:C", "A B2 NOTE mine C", id="conflict"),
        pytest.param(
            "x:X a:A y:Y z:Z b:B c:C", "n:N a:A m:M b:B c:C", "X N A Y Z M B C", id="added"
        ),
        pytest.param("a:A b:B x:X c:C", "c:C b:B a:A", "C B X A", id="lesson reordered"),
        pytest.param("a:A b:B x:X c:C", "a:A n:N m:M c:C", "A X N M C", id="predecessor removed"),
        pytest.param(
            "a:A b:mine x:X c:C", "a:A b:B2 c:C", "A B2 NOTE mine X C", id="after conflict"
        ),
        pytest.param("a:A b:mine c:C", "a:A c:C", "A NOTE mine C", id="edited and removed"),
        pytest.param("a:A c:C", "a:A2 b:B c:C", "A2 C", id="student deleted"),
        pytest.param("a:A c:C", "a:A b:B2 c:C", "A NOTE B2 C", id="deleted and corrected"),
        pytest.param("b:B c:C a:A", "a:A2 b:B n:N c:C", "B N C A2", id="student moved"),
        pytest.param("a:A b:B b:copy c:C", "a:A b:B2 c:C", "A B2 copy C", id="duplicate id"),
        pytest.param("0:A 1:mine 2:C 3:X", "a:A2 b:B2 c:C", "A2 B2 NOTE mine C X", id="new ids"),
        pytest.param("a:A x:X b:B c:C", "a:A n:X b:B2 c:C", "A X B2 C", id="added by both"),
    ],
)
def test_merge_keeps_both_sides_changes(student, lesson, expected):
    merged, _ = merge(build_lesson("a:A b:B c:C"), build_cells(student), build_lesson(lesson))
    assert format_sources(merged) == expected


def test_merge_counts_each_kind_of_change():
    student, lesson = build_cells("a:mine b:B c:mine x:X"), build_lesson("a:A b:B2 c:C2")
    _, changes = merge(build_lesson("a:A b:B c:C"), student, lesson)
    assert changes == {Change.FROM_STUDENT: 2, Change.FROM_LESSON: 1, Change.CONFLICT: 1}


def test_a_later_update_does_not_repeat_a_conflict():
    first, _ = merge(build_lesson("a:A b:B"), build_cells("a:mine b:B"), build_lesson("a:A2 b:B"))
    second, _ = merge(first, first.cells, build_lesson("a:A3 b:B2"))
    assert format_sources(second) == "A3 NOTE mine B2"
    # The student deletes the lesson's version and the note.
    third, _ = merge(second, second.cells[2:], build_lesson("a:A4 b:B2"))
    assert format_sources(third) == "A4 NOTE mine B2"


@pytest.mark.parametrize(
    "student",
    [{"x": "def f(): 1", "y": "scratch"}, {"x": "def f(): 1", "b": "scratch"}],
    ids=["id lost", "cell split"],
)
def test_an_answer_without_its_id_still_runs_after_the_exercise(student):
    def build(sources):
        return [new_code_cell(source, id=key) for key, source in ({"a": "A"} | sources).items()]

    base, lesson = (build_lesson(build({"b": f"def f(): {body}"})) for body in ("...", "new"))
    merged, _ = merge(base, build(student), lesson)
    assert format_sources(merged) == "A def f(): new NOTE def f(): 1 scratch"


def test_a_figure_below_the_students_code_is_kept():
    def build(source, pixels):
        output = new_output("display_data", {"text/plain": "A figure", "image/png": pixels})
        return [new_code_cell(source, id="a"), new_code_cell("plot()", id="b", outputs=[output])]

    base, lesson = build_lesson(build("x = 1", "old")), build_lesson(build("x = 1", "new"))
    for source, expected in [("x = 2", "mine"), ("x = 1", "new")]:
        merged, _ = merge(base, build(source, "mine"), lesson)
        assert merged.cells[1].outputs[0].data["image/png"] == expected


def test_line_endings_and_trailing_blank_lines_are_not_edits():
    base = build_lesson([new_code_cell("x\ny", id="a")])
    merged, _ = merge(base, [new_code_cell("x\r\ny\r\n\r\n", id="a")], build_lesson("a:new"))
    assert format_sources(merged) == "new"


def test_metadata_is_merged_by_key():
    def build(source, **metadata):
        return [new_code_cell(source, id="a", metadata=metadata)]

    base = build_lesson(build("A", kept=1, by_lesson=1, by_student=1, deleted=1, obsolete=1))
    student = build("A", kept=1, by_lesson=1, by_student=2, obsolete=1, added=1, tags=[])
    lesson = build_lesson(build("A2", kept=1, by_lesson=2, by_student=1, deleted=1, tags=["new"]))
    base.metadata.kernelspec = {"name": "mine", "display_name": "Mine"}
    merged, _ = merge(base, student, lesson)
    expected = {"kept": 1, "by_lesson": 2, "by_student": 2, "added": 1, "tags": ["new"]}
    assert merged.cells[0].metadata == expected
    assert merged.metadata.kernelspec.name == "mine"


def test_the_students_own_outputs_are_kept_and_stored_outputs_are_replaced():
    def build(*texts):
        outputs = [[new_output("stream", text=text)] for text in texts]
        return [new_code_cell(f"f({n})", id=f"c{n}", outputs=outputs[n]) for n in range(2)]

    merged, _ = merge(
        build_lesson(build("old", "old")), build("old", "mine"), build_lesson(build("new", "new"))
    )
    assert [cell.outputs[0].text for cell in merged.cells] == ["new", "mine"]


def test_an_attachment_or_a_new_cell_type_is_an_edit():
    base = build_lesson([new_markdown_cell("A", id="a"), new_markdown_cell("B", id="b")])
    attachments = {"photo.png": {"image/png": "AAAA"}}
    student = [new_markdown_cell("A", id="a", attachments=attachments), new_code_cell("B", id="b")]
    merged, _ = merge(base, student, build_lesson("a:A2 b:B2"))
    assert format_sources(merged) == "A2 NOTE A B2 NOTE B"
    assert merged.cells[2].attachments == attachments


def draw_cells(author):
    """Any order of any subset of five cells, some edited, among cells that `author` added."""
    ids = st.lists(st.sampled_from([*"abcde", f"{author}1", f"{author}2"]), unique=True)
    edited = st.sets(st.sampled_from("abcde"))
    return st.builds(
        lambda ids, edited: [
            new_code_cell(f"{author}-{key}" if key in edited or len(key) > 1 else key, id=key)
            for key in ["first", *ids]
        ],
        ids,
        edited,
    )


@given(draw_cells("student"), draw_cells("lesson"), st.booleans())
def test_no_edit_is_lost_or_duplicated(student, lesson, has_new_ids):
    student[0].source = lesson[0].source = "first"
    if has_new_ids:
        for index, cell in enumerate(student):
            cell.id = str(index)
    base = build_lesson("first:first a:a b:b c:c d:d e:e")
    merged, _ = merge(base, student, build_lesson(lesson))
    sources = format_sources(merged).split()
    for cell in student + lesson:
        if "-" in cell.source:
            assert sources.count(cell.source) == 1
