"""The record in a notebook's metadata of the lesson version that it came from.

The record holds a fingerprint of each cell. That is enough to tell whether the student or the
lesson changed a cell, so a three-way merge needs no copy of the old lesson.
"""

import json
from collections.abc import Iterator
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from nbformat import NotebookNode

METADATA_KEY = "course_utils"
# Format 1 is release 0.1.0, whose notebooks have no record and have positional cell ids.
FORMAT_VERSION = 2


class Fingerprint(NamedTuple):
    """A cell's id, and digests of its parts."""

    id: str
    content: str
    outputs: str
    metadata: tuple[str, ...]  # one digest for each (key, value) item
    format_1_id: str | None = None


def compute_digest(value: Any) -> str:
    return sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:12]


def compute_fingerprint(cell: NotebookNode) -> Fingerprint:
    return Fingerprint(
        id=cell.get("id", ""),
        content=compute_digest(
            [cell.cell_type, cell.source.rstrip().splitlines(), cell.get("attachments") or {}]
        ),
        outputs=compute_digest("".join(_iterate_output_text(cell))),
        metadata=tuple(sorted(map(compute_digest, cell.metadata.items()))),
    )


def _iterate_output_text(cell: NotebookNode) -> Iterator[str]:
    # Pixels differ between machines, so an image is represented by its alt text.
    for output in cell.get("outputs", []):
        data = output.get("data", {})
        yield output.get("text", "") + output.get("evalue", "")
        yield data.get("text/plain", "") + data.get("text/markdown", "")


def write_record(lesson: NotebookNode) -> None:
    """Record the present cells of `lesson` as its version."""
    fingerprints = map(compute_fingerprint, lesson.cells)
    lines = [" ".join([*fingerprint[:3], *fingerprint.metadata]) for fingerprint in fingerprints]
    lesson.metadata[METADATA_KEY] = {
        "format": FORMAT_VERSION,
        "version": compute_digest(lines),
        "cells": lines,
    }


def get_version(notebook: NotebookNode) -> str | None:
    return notebook.metadata.get(METADATA_KEY, {}).get("version")


def read_record(notebook: NotebookNode, file_name: str) -> list[Fingerprint]:
    """Return the fingerprints of the lesson that `notebook` came from, in cell order."""
    record = notebook.metadata.get(METADATA_KEY)
    if record is None:
        lines = _load_format_1_records().get(file_name, {})
        return [_parse_fingerprint(line, format_1_id) for format_1_id, line in lines.items()]
    if record["format"] > FORMAT_VERSION:
        raise ValueError(
            f"it has format {record['format']}, and this course-utils reads formats up to "
            f"{FORMAT_VERSION}. Upgrade the course"
        )
    return list(map(_parse_fingerprint, record["cells"]))


def _parse_fingerprint(line: str, format_1_id: str | None = None) -> Fingerprint:
    cell_id, content, outputs, *metadata = line.split()
    return Fingerprint(cell_id, content, outputs, tuple(metadata), format_1_id)


@cache
def _load_format_1_records() -> dict[str, dict[str, str]]:
    """The fingerprints of release 0.1.0, by file name and positional id. Never regenerate them."""
    return json.loads(Path(__file__).with_name("format_1_records.json").read_bytes())
