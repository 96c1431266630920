"""Items projected on to the direction w, and what each pair of them costs."""

from collections.abc import Sequence
from string import ascii_uppercase
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from course_utils.models.arrays import Floats
from course_utils.plots.sketch import Sketch, sheet, tint
from course_utils.plots.style import COLOURS, GREY, INK, PALE, SOFT

_COLUMNS = (585, 700, 790, 860)


def ranking_stage() -> tuple[Figure, list[Axes]]:
    """A sheet for the table of pairs, and the plane."""
    return sheet(380, (66, 50, 440, 315))


def frame_for(X: Floats) -> Floats:
    """Corners that hold the items, and their shadows on any line through their centre."""
    radius = np.linalg.norm(X - X.mean(axis=0), axis=1).max() or 1.0
    return X.mean(axis=0) + radius * np.array([[-1, -1], [1, 1]])


def draw_projection(axes: Axes, X: Floats, w: Floats, longest: float) -> None:
    """The arrow is w, on a scale where `longest` reaches the edge. It starts from the centre."""
    centre, radius = X.mean(axis=0), np.ptp(frame_for(X)[:, 0]) / 2
    if length := np.linalg.norm(w):
        along = w / length
        axes.plot(*(centre + np.outer([-3, 3], radius * along)).T, color=GREY, linewidth=1)
        feet = centre + np.outer((X - centre) @ along, along)
        axes.plot(*np.stack([X, feet]).transpose(2, 0, 1), ":", color=SOFT, linewidth=1.2)
        axes.plot(*feet.T, "o", color=INK, markersize=4.5, zorder=4)
        reach = w / longest * radius * 1.1
        head = min(0.11 * radius, float(np.linalg.norm(reach)))
        (x, y), (across, up) = centre, reach
        sizes: dict[str, Any] = {"width": 0.025 * radius, "head_width": head, "head_length": head}
        arrow = axes.arrow(x, y, across, up, length_includes_head=True, **sizes)
        arrow.set(color=COLOURS[5], linewidth=0, zorder=3)
        x, y = centre + reach + 0.11 * radius * np.array([along[1], -along[0]])
        axes.text(x, y, "w", ha="center", va="center", size=11, weight="bold", color=COLOURS[5])
    axes.plot(*X.T, "o", color="white", markersize=16, mec=COLOURS[0], mew=1.8, zorder=5)
    for (x, y), name in zip(X, ascii_uppercase, strict=False):
        axes.text(x, y, name, ha="center", va="center_baseline", size=10, zorder=6)


def draw_pairs(sketch: Sketch, rows: Sequence[tuple[str, str, str, str]], total: str) -> None:
    """Each row is a pair, its lead, its fault and its cost. A pair at fault is tinted."""
    spacing = min(34, 300 / len(rows))
    for x, title in zip(_COLUMNS, ["wanted", "lead", "", "cost"], strict=True):
        sketch.text((x, 22), title, 15, bold=True)
    sketch.line([(535, 38), (895, 38)], PALE)
    for number, row in enumerate(rows):
        y = 40 + spacing * (number + 0.5)
        if row[2]:
            sketch.box(
                (715, y), (360, spacing - 2), tint(COLOURS[5], 0.25 if row[2] == "wrong" else 0.1)
            )
        for x, cell in zip(_COLUMNS, row, strict=True):
            sketch.text((x, y), cell, 15, room=85)
    bottom = 42 + spacing * len(rows)
    sketch.line([(535, bottom), (895, bottom)], PALE)
    sketch.text((890, bottom + 17), f"E = {total}", 15, align="right", bold=True)
