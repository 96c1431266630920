"""Matching a notebook's cells to a lesson's, also where an editor has replaced their ids."""

import re
from collections import defaultdict, deque
from collections.abc import Collection, Sequence
from difflib import SequenceMatcher
from itertools import count

from nbformat import NotebookNode

from course_utils.publish.update.record import Fingerprint, compute_digest, compute_fingerprint


def assign_cell_ids(
    cells: Sequence[NotebookNode], base: Sequence[Fingerprint], lesson: Sequence[NotebookNode] = ()
) -> None:
    """Give each cell the id of its counterpart in `base` or `lesson`, or else a unique id.

    Cells match by the function that they define, then by id, then by content, and then by their
    position between matched cells.
    """
    contents = [compute_fingerprint(cell).content for cell in cells]
    stored_ids = _translate_positional_ids([cell.get("id", "") for cell in cells], contents, base)
    known_fingerprints = [*base, *map(compute_fingerprint, lesson)]
    unmatched_ids = {fingerprint.id for fingerprint in known_fingerprints}
    matches: dict[int, str] = {}

    def add_match(index: int, cell_id: str) -> None:
        if index not in matches and cell_id in unmatched_ids:
            unmatched_ids.remove(cell_id)
            matches[index] = cell_id

    # An answer can lose its id, as when its cell is split. It must still follow the exercise.
    names = list(map(_find_function_name, cells))
    name_by_id = dict(zip(stored_ids, names, strict=True))
    for lesson_cell in lesson:
        if (name := _find_function_name(lesson_cell)) and name_by_id.get(lesson_cell.id) != name:
            for index, cell_id in enumerate(stored_ids):
                if names[index] == name and cell_id not in unmatched_ids:
                    add_match(index, lesson_cell.id)

    for index, cell_id in enumerate(stored_ids):
        add_match(index, cell_id)

    ids_by_content = defaultdict[str, deque[str]](deque)
    for fingerprint in known_fingerprints:
        ids_by_content[fingerprint.content].append(fingerprint.id)
    for index, content in enumerate(contents):
        while index not in matches and ids_by_content[content]:
            add_match(index, ids_by_content[content].popleft())

    base_ids = [fingerprint.id for fingerprint in base]
    matched_ids = [matches.get(index) for index in range(len(cells))]
    alignment = SequenceMatcher(None, base_ids, matched_ids, autojunk=False)
    for operation, base_start, base_end, start, end in alignment.get_opcodes():
        if operation == "replace" and base_end - base_start == end - start:
            for index, cell_id in enumerate(base_ids[base_start:base_end], start):
                add_match(index, cell_id)

    used_ids = {fingerprint.id for fingerprint in known_fingerprints}
    for index, cell in enumerate(cells):
        cell.id = matches.get(index) or cell.get("id", "")
        if index not in matches and (not cell.id or cell.id in used_ids):
            cell.id = generate_cell_id(contents[index], used_ids)
        used_ids.add(cell.id)


def _find_function_name(cell: NotebookNode) -> str | None:
    definition = re.search(r"^def (\w+)", cell.source, re.MULTILINE)
    return definition[1] if definition and cell.cell_type == "code" else None


def generate_cell_id(seed: str, used_ids: Collection[str]) -> str:
    """Return an unused id. It is deterministic, so a lesson without ids keeps one version."""
    candidates = (compute_digest([seed, attempt]) for attempt in count())
    return next(cell_id for cell_id in candidates if cell_id not in used_ids)


def _translate_positional_ids(
    cell_ids: list[str], contents: list[str], base: Sequence[Fingerprint]
) -> list[str]:
    """Replace the ids of format 1 (`cell-000`, ...), unless a fork has renumbered them."""
    by_old_id = {fingerprint.format_1_id: fingerprint for fingerprint in base}
    base_contents = {fingerprint.content for fingerprint in base}
    if any(
        content in base_contents and content != by_old_id[cell_id].content
        for cell_id, content in zip(cell_ids, contents, strict=True)
        if cell_id in by_old_id
    ):
        return cell_ids
    return [by_old_id[cell_id].id if cell_id in by_old_id else cell_id for cell_id in cell_ids]
