"""Running a lesson's own cells, so that a test needs no copy of them."""

from pathlib import Path

import nbformat


def names_after(lesson, *phrases):
    """Run the first code cell that holds each phrase, and give the names that they define."""
    (path,) = (Path(__file__).parents[2] / "notebooks").glob(f"{lesson}_*.ipynb")
    sources = [cell.source for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]
    names = {}
    for phrase in phrases:
        exec(next(source for source in sources if phrase in source), names)
    return names
