"""Diagrams of boxes, arrows and words, drawn in pixels from the top left corner.

Matplotlib spends about a millisecond on each piece of text, and a trellis has a hundred. So a
sketch turns words into outlines once, and hands everything over as a single collection.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, Literal

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.textpath import text_to_path

from course_utils.models.labelled import visible
from course_utils.plots.style import (
    INK,
    PIXELS_PER_INCH,
    WIDTH,
    fixed_panels,
    fonts,
    use_course_style,
)

type Point = Any  # (x, y), as a tuple or an array
_SMALLEST_TEXT = 9
_ALIGNMENTS = {"left": 0, "centre": 0.5, "right": 1}


@use_course_style()
def sheet(height: int, *boxes: tuple[int, int, int, int]) -> tuple[Figure, list[Axes]]:
    """A first panel that covers the figure, to sketch on, and then any ordinary panels."""
    figure, panels = fixed_panels(height, (0, 0, WIDTH, height), *boxes)
    panels[0].set(xlim=(0, WIDTH), ylim=(height, 0))
    panels[0].set_axis_off()
    return figure, panels


def blank(axes: Axes) -> None:
    """The backdrop of a sheet."""


def tint(colour: str, strength: float = 0.16) -> tuple[float, float, float]:
    red, green, blue = (1 - strength * (1 - channel) for channel in to_rgb(colour))
    return red, green, blue


@lru_cache(maxsize=4096)
@use_course_style()
def _outline(words: str, bold: bool) -> tuple[Any, Any, float]:
    """The vertices, path codes and width of words that are one pixel in size."""
    font = FontProperties(family=fonts(), weight="bold" if bold else "normal")
    vertices, codes = text_to_path.get_text_path(font, visible(words), ismath=False)
    vertices = np.reshape(vertices, (-1, 2)) * (1, -1) / text_to_path.FONT_SCALE
    return vertices, np.array(codes, dtype=Path.code_type), vertices[:, 0].max(initial=0)


def glyph(words: str) -> Path:
    """Words as a marker for `plot`."""
    vertices, codes, _ = _outline(words, True)
    return Path((vertices - (vertices.max(axis=0) + vertices.min(axis=0)) / 2) * (1, -1), codes)


def width_of(words: str, size: float, bold: bool = False) -> float:
    return size * _outline(words, bold)[2]


class Sketch:
    """Later shapes cover earlier ones. Words are shown as typed, never as mathtext."""

    def __init__(self) -> None:
        self.shapes: list[tuple[Path, Any, Any, float]] = []  # outline, fill, edge, thickness

    def text(
        self,
        at: Point,
        words: object,
        size: float = 14,
        colour: Any = INK,
        *,
        align: Literal["left", "centre", "right"] = "centre",
        bold: bool = False,
        room: float = WIDTH,
    ) -> None:
        """Words wider than their `room` shrink, and as a last resort are cut short."""
        words = str(words)[:200]
        smallest = min(size, _SMALLEST_TEXT)
        while len(words) > 2 and (wanted := width_of(words, smallest, bold)) > room:
            words = words[: max(1, min(len(words) - 2, int(len(words) * room / wanted)))] + "…"
        vertices, codes, width = _outline(words, bold)
        if width:
            size = min(size, room / width)
            corner = at[0] - _ALIGNMENTS[align] * width * size, at[1] + 0.36 * size
            self.shapes.append((Path(vertices * size + corner, codes), colour, "none", 0))

    def box(
        self, centre: Point, size: Point, fill: Any, edge: Any = "none", thickness: float = 1
    ) -> None:
        outline = Path.unit_rectangle()
        corners = (np.asarray(outline.vertices) - 0.5) * size + centre
        self.shapes.append((Path(corners, outline.codes), fill, edge, thickness))

    def disc(
        self, centre: Point, radius: float, fill: Any, edge: Any = "none", thickness: float = 1
    ) -> None:
        self.shapes.append((Path.circle(centre, radius), fill, edge, thickness))

    def line(self, points: Sequence[Point] | Any, colour: Any, thickness: float = 1) -> None:
        self.shapes.append((Path(points), "none", colour, thickness))

    def dashes(self, start: Point, end: Point, colour: Any, thickness: float = 1) -> None:
        n_dashes = max(2, round(np.hypot(*np.subtract(end, start)) / 11))
        for dash in np.linspace(start, end, 2 * n_dashes).reshape(-1, 2, 2):
            self.line(dash, colour, thickness)

    def arrow(self, points: Sequence[Point] | Any, colour: Any, thickness: float = 1) -> None:
        """A line through the points, with its head on the last."""
        route = np.array(points, dtype=float)
        tip, head = route[-1], 6 + 1.6 * thickness
        shaft = route[np.hypot(*(route - tip).T) > head]
        along = (tip - shaft[-1]) / np.hypot(*(tip - shaft[-1]))
        neck, across = tip - head * along, 0.45 * head * np.array([-along[1], along[0]])
        self.line([*shaft, neck + along], colour, thickness)
        self.shapes.append((Path([tip, neck + across, neck - across, tip]), colour, "none", 0))


@contextmanager
def sketch_on(axes: Axes) -> Iterator[Sketch]:
    sketch = Sketch()
    yield sketch
    outlines, fills, edges, thicknesses = zip(*sketch.shapes, strict=True)
    points = np.multiply(thicknesses, 72 / PIXELS_PER_INCH)
    collection = PathCollection(outlines, facecolors=fills, edgecolors=edges, linewidths=points)
    collection.set(snap=False, clip_on=False)
    axes.add_collection(collection, autolim=False)
