"""Bringing a student's directory up to date with the installed lessons."""

import os
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date
from hashlib import sha256
from itertools import count
from pathlib import Path
from typing import Literal

from nbformat import NotebookNode

from course_utils.publish.files import write_atomically
from course_utils.publish.update import lesson_files
from course_utils.publish.update.lesson_files import parse_notebook, serialize_notebook
from course_utils.publish.update.merge import Change, merge_notebooks
from course_utils.publish.update.record import get_version, read_record

BACKUP_DIRECTORY_NAME = "backups"


@dataclass(frozen=True)
class FileResult:
    """What happened to one file. `skipped` is a problem in the file; `failed` is an I/O error."""

    path: Path
    status: Literal["copied", "updated", "skipped", "failed"]
    reason: str = ""
    backup_path: Path | None = None
    changes: Counter[Change] = field(default_factory=Counter)


def format_result(result: FileResult) -> str:
    if result.reason:
        return f"Skipped {result.path}: {result.reason}. The file is unchanged."
    lines = [f"{result.status.capitalize()} {result.path}"]
    lines += [
        f"  {change.value}: {result.changes[change]}" for change in Change if result.changes[change]
    ]
    if result.backup_path:
        lines.append(f"  Backup of the original: {result.backup_path}")
    return "\n".join(lines)


def update_directory(directory: Path, *, beside: bool = False) -> Iterator[FileResult]:
    """Copy each missing lesson and update each outdated one. Current files yield no result.

    With `beside`, no existing file changes: each one that differs gets a new copy next to it.
    """
    directory.mkdir(parents=True, exist_ok=True)
    for lesson_path in lesson_files.find_notebooks(lesson_files.LESSON_DIRECTORY):
        path = directory / lesson_path.name
        if os.path.realpath(path) == os.path.realpath(lesson_path):
            continue  # This is the lesson's source, as under `make edit`.
        try:
            lesson = parse_notebook(lesson_path.read_bytes())
            # An instructor may have edited the lesson since its record was written.
            lesson_files.stamp_lesson(lesson, lesson_path.name)
        except (OSError, ValueError) as error:
            yield FileResult(lesson_path, "failed", str(error))
            continue
        try:
            is_new_file = beside or not path.exists(follow_symlinks=False)
            if result := (_copy_lesson if is_new_file else _update_copy)(lesson, path):
                yield result
        except ValueError as error:
            yield FileResult(path, "skipped", str(error))
        except OSError as error:
            yield FileResult(path, "failed", f"writing failed ({error.strerror})")


def _copy_lesson(lesson: NotebookNode, path: Path) -> FileResult | None:
    """Write to the first free name of NAME, NAME.new1, ..., unless one already holds `lesson`."""
    for number in count():
        candidate = path.with_suffix(f".new{number}.ipynb") if number else path
        if not candidate.exists(follow_symlinks=False):
            write_atomically(candidate, serialize_notebook(lesson))
            return FileResult(candidate, "copied")
        if _has_same_sources(candidate, lesson):
            break
    return None


def _has_same_sources(path: Path, lesson: NotebookNode) -> bool:
    try:
        cells = parse_notebook(_read_file(path)).cells
    except ValueError:
        return False
    return [cell.source for cell in cells] == [cell.source for cell in lesson.cells]


def _update_copy(lesson: NotebookNode, path: Path) -> FileResult | None:
    original = _read_file(path)
    student = parse_notebook(original)
    base = read_record(student, path.name)
    if get_version(student) == get_version(lesson):
        return None
    if not os.access(path, os.W_OK):
        raise ValueError("it is outdated, but read-only")
    merged, changes = merge_notebooks(student, lesson, base)
    content = serialize_notebook(merged)

    # The digest in the name means that no backup ever replaces a different one.
    backup_name = f"{path.stem}.{date.today()}.{sha256(original).hexdigest()[:8]}.ipynb"
    backup_path = path.parent / BACKUP_DIRECTORY_NAME / backup_name
    backup_path.parent.mkdir(exist_ok=True)
    write_atomically(backup_path, original, permissions_from=path)
    if _read_file(path) != original:
        raise ValueError("it was saved during the update. Run the command again")
    write_atomically(path, content)
    return FileResult(path, "updated", backup_path=backup_path, changes=changes)


def _read_file(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise ValueError(f"it cannot be read ({error.strerror})") from error
