"""A notebook, cut into lectures and slides by its headings and its cells' slide types."""

import re
from dataclasses import dataclass, field

from nbformat import NotebookNode

_PART = re.compile(r"^## (Part \d+\b.*)", re.MULTILINE)


@dataclass
class Lecture:
    title: str = ""  # of the part, if the lesson has parts
    slides: list[list[int]] = field(default_factory=list)  # the places of each one's cells


def slide_type(cell: NotebookNode) -> str:
    """A cell that was never given one starts a slide if it is a heading."""
    is_heading = cell.cell_type == "markdown" and cell.source.startswith("#")
    return cell.metadata.get("slideshow", {}).get("slide_type") or ("slide" if is_heading else "-")


def title_of(notebook: NotebookNode, otherwise: str) -> str:
    prose = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    heading = re.search(r"^# (.+)", prose, re.MULTILINE)
    return heading.group(1) if heading else otherwise


def lectures_in(notebook: NotebookNode) -> list[Lecture]:
    """Each heading such as "## Part 2" starts a new lecture."""
    lectures = [Lecture()]
    for place, cell in enumerate(notebook.cells):
        if cell.cell_type == "markdown" and (part := _PART.search(cell.source)):
            if lectures[-1].title:
                lectures.append(Lecture())
            lectures[-1].title = part.group(1)
        if (kind := slide_type(cell)) != "skip":
            slides = lectures[-1].slides
            if kind in ("slide", "subslide") or not slides:
                slides.append([])
            slides[-1].append(place)
    return [lecture for lecture in lectures if lecture.slides]
