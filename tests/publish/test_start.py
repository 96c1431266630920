"""`course-utils start`, on the real lessons and on copies of release 0.1.0."""

import errno
import os
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

from course_utils.publish.update import directory as update_module
from course_utils.publish.update import lesson_files
from course_utils.publish.update.merge import NOTE_HEADING
from tests.notebooks.released_copy import ANSWER_COMMENT, write_answered_copy

LESSONS = {path.name: path.read_bytes() for path in lesson_files.LESSON_DIRECTORY.glob("*.ipynb")}
COINS = "02_em_coin_toss.ipynb"
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions and symlinks")


def read_files(directory):
    return {path.name: path.read_bytes() for path in directory.iterdir() if path.is_file()}


def read_sources(path):
    return [cell.source for cell in nbformat.read(path, 4).cells]


def edit_cells(path, change):
    notebook = nbformat.read(path, 4)
    change(notebook.cells)
    nbformat.write(notebook, path)


@pytest.fixture
def course(tmp_path):
    return tmp_path / "my course"


@pytest.fixture
def start(run_command, course):
    return lambda *options, **kwargs: run_command(
        "start", course, "--no-launch", *options, **kwargs
    )


@pytest.fixture
def installed(tmp_path, monkeypatch):
    """An install whose only lesson is an editable copy of lesson 02."""
    (tmp_path / "installed").mkdir()
    monkeypatch.setattr(lesson_files, "LESSON_DIRECTORY", tmp_path / "installed")
    (tmp_path / "installed" / COINS).write_bytes(LESSONS[COINS])
    return tmp_path / "installed" / COINS


@pytest.fixture
def outdated(start, course, installed):
    """A copy with an edit, whose lesson has since been corrected."""
    start()
    edit_cells(course / COINS, lambda cells: cells[2].update(source="my notes"))
    edit_cells(installed, lambda cells: cells[0].update(source="corrected"))
    return course / COINS


def test_a_new_directory_gets_every_lesson_and_an_edit_alone_causes_no_update(start, course):
    assert start().count("Copied") == len(LESSONS)
    assert read_files(course) == LESSONS
    edit_cells(course / COINS, lambda cells: cells[0].update(source="my notes"))
    expected = read_files(course)
    assert "is up to date" in start()
    assert read_files(course) == expected
    assert not (course / "backups").exists()


def test_an_update_backs_up_the_original_and_is_idempotent(start, course, outdated):
    original = outdated.read_bytes()
    output = start()
    (backup,) = (course / "backups").iterdir()
    assert backup.read_bytes() == original
    assert f"Updated {outdated}" in output
    assert str(backup) in output
    assert read_sources(outdated)[:3:2] == ["corrected", "my notes"]

    expected = read_files(course)
    assert "is up to date" in start()
    assert read_files(course) == expected
    assert list((course / "backups").iterdir()) == [backup]


def test_released_answers_survive_a_rewrite_of_every_cell(start, course, installed):
    write_answered_copy(course)
    answers = [source for source in read_sources(course / COINS) if ANSWER_COMMENT in source]

    def rewrite(cells):
        for cell in cells:
            cell.source += "\n# rewritten"

    edit_cells(installed, rewrite)
    assert f"for you to compare: {len(answers)}" in start()
    sources = read_sources(course / COINS)
    assert [source for source in sources if "rewritten" in source] == read_sources(installed)
    assert len(sources) == len(read_sources(installed)) + 2 * len(answers)
    for index in map(sources.index, answers):
        assert NOTE_HEADING in sources[index - 1]
        assert "check(" in sources[index - 2]


@pytest.mark.parametrize("id_style", ["kept", "renumbered", "removed"])
def test_a_copy_of_an_instructors_fork_of_the_release(start, course, installed, id_style):
    def change_ids(path):
        notebook = nbformat.read(path, 4)
        for index, cell in enumerate(notebook.cells if id_style != "kept" else []):
            cell.id = f"cell-{index:03}"
            if id_style == "removed":
                del cell["id"]
                notebook.nbformat_minor = 4
        nbformat.write(notebook, path)

    write_answered_copy(course)
    edit_cells(course / COINS, lambda cells: cells.insert(5, nbformat.v4.new_raw_cell("fork 1")))
    edit_cells(course / COINS, lambda cells: cells[20].update(source="fork 2"))
    change_ids(course / COINS)
    shutil.copyfile(course / COINS, installed)

    edit_cells(course / COINS, lambda cells: cells[30].update(source="my notes"))
    expected = read_sources(course / COINS)
    edit_cells(installed, lambda cells: cells[10].update(source="fork 3"))
    expected[10] = "fork 3"
    start()
    assert read_sources(course / COINS) == expected
    assert "is up to date" in start()

    edit_cells(installed, lambda cells: cells[20].update(source="fork 4"))
    expected[20] = "fork 4"
    start()
    assert read_sources(course / COINS) == expected


def test_an_instructors_own_lesson_is_copied_and_updated(start, course, installed):
    source = installed.with_name("09_mine.ipynb")
    cells = list(map(nbformat.v4.new_code_cell, ["a", "b = ..."]))
    nbformat.write(nbformat.v4.new_notebook(cells=cells), source)
    start()
    edit_cells(course / source.name, lambda cells: cells[1].update(source="b = 1"))
    edit_cells(source, lambda cells: cells[0].update(source="a2"))
    start()
    assert read_sources(course / source.name) == ["a2", "b = 1"]


def test_beside_changes_no_existing_file(start, course, outdated, installed):
    original = outdated.read_bytes()
    start("--beside")
    assert "is up to date" in start("--beside")
    first = course / "02_em_coin_toss.new1.ipynb"
    assert read_sources(first) == read_sources(installed)
    first.write_text("more work")
    assert "02_em_coin_toss.new2.ipynb" in start("--beside")
    assert (outdated.read_bytes(), first.read_text()) == (original, "more work")


@pytest.mark.parametrize(
    ("damage", "reason"),
    [
        (lambda content: b"", "not a readable notebook"),
        (lambda content: content[:5000], "not a readable notebook"),
        (lambda content: b"\xff" + content, "not a readable notebook"),
        (lambda content: b"[]", "not a readable notebook"),
        (lambda content: content.replace(b'"source"', b'"text"'), "not a readable notebook"),
        (lambda content: content.replace(b'"format": 2', b'"format": 3'), "has format 3"),
        (lambda content: nbformat.writes(nbformat.v4.new_notebook()).encode(), "no cell in common"),
    ],
)
def test_an_unreadable_file_is_named_and_unchanged(start, outdated, installed, damage, reason):
    outdated.write_bytes(content := damage(outdated.read_bytes()))
    shutil.copyfile(installed, installed.with_name("03_next.ipynb"))
    output = start()
    assert f"Skipped {outdated}" in output
    assert reason in output
    assert outdated.read_bytes() == content
    assert outdated.with_name("03_next.ipynb").exists()


def test_a_copy_saved_with_a_bom_and_crlf_is_updated(start, outdated):
    outdated.write_bytes(b"\xef\xbb\xbf" + outdated.read_bytes().replace(b"\n", b"\r\n"))
    start()
    assert read_sources(outdated)[:3:2] == ["corrected", "my notes"]


def test_a_full_disk_leaves_no_partial_file(start, course, outdated, installed, monkeypatch):
    def raise_disk_full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    shutil.copyfile(installed, installed.with_name("03_next.ipynb"))
    expected = read_files(course)
    monkeypatch.setattr(os, "fsync", raise_disk_full)
    assert start(exit_code=1).count("No space left") == 2
    assert read_files(course) == expected


@pytest.mark.parametrize("completed_writes", [0, 1])
def test_a_killed_update_loses_nothing(start, course, outdated, installed, completed_writes):
    script = f"""
import os, pathlib
from course_utils.publish.update import directory, lesson_files
lesson_files.LESSON_DIRECTORY = pathlib.Path({str(installed.parent)!r})
calls = iter(range(9))
os.fsync = lambda descriptor: next(calls) == {completed_writes} and os._exit(9)
list(directory.update_directory(pathlib.Path({str(course)!r})))
"""
    original = outdated.read_bytes()
    assert subprocess.run([sys.executable, "-c", script]).returncode == 9
    assert outdated.read_bytes() == original
    start()
    assert read_sources(outdated)[:3:2] == ["corrected", "my notes"]
    assert [path.read_bytes() for path in course.glob("backups/*.ipynb")] == [original]


def test_a_save_during_the_update_is_kept(start, outdated, monkeypatch):
    def save_and_merge(*arguments, merge=update_module.merge_notebooks):
        outdated.write_text("newer work")
        return merge(*arguments)

    monkeypatch.setattr(update_module, "merge_notebooks", save_and_merge)
    assert "saved during the update" in start()
    assert outdated.read_text() == "newer work"


@posix_only
def test_an_update_keeps_a_symlink_and_a_private_mode(start, course, outdated, tmp_path):
    target = outdated.rename(tmp_path / "elsewhere.ipynb")
    target.chmod(0o600)
    outdated.symlink_to(target)
    start()
    assert outdated.is_symlink()
    assert read_sources(target)[0] == "corrected"
    assert {path.stat().st_mode & 0o777 for path in [target, *course.glob("backups/*")]} == {0o600}


def test_the_source_directory_is_never_written(run_command, installed):
    edit_cells(installed, lambda cells: cells[0].update(source="an author's edit"))
    expected = read_files(installed.parent)
    run_command("start", installed.parent, "--no-launch")
    assert read_files(installed.parent) == expected


def test_a_directory_that_cannot_be_created_is_an_error(run_command, tmp_path):
    Path(tmp_path, "file").touch()
    assert "Error:" in run_command("start", tmp_path / "file/course", "--no-launch", exit_code=1)
