"""A plane, and the same plane part of the way through a hidden layer."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure

from course_utils.models.arrays import Floats
from course_utils.plots.style import GREY, fixed_panels, use_course_style

REACH = 2.4
_LINES, _ALONG = np.linspace(-REACH, REACH, 13), np.linspace(-REACH, REACH, 120)
_UPRIGHT = np.stack(np.meshgrid(_LINES, _ALONG, indexing="ij"), axis=-1)
MESH = np.concatenate([_UPRIGHT, _UPRIGHT[..., ::-1]])  # shape (lines, points, 2)


@use_course_style()
def bending_stage() -> tuple[Figure, list[Axes]]:
    return fixed_panels(380, (90, 50, 300, 300), (510, 50, 300, 300))


def morph_backdrop(axes: Axes) -> None:
    """It has no ticks, as it is zoomed to fit in every frame."""
    axes.set(xlim=(-1.12, 1.12), ylim=(-1.12, 1.12), xticks=[], yticks=[])


def draw_mesh(axes: Axes, lines: Floats) -> None:
    axes.add_collection(
        LineCollection(list(lines), colors=GREY, linewidths=0.5, zorder=1), autolim=False
    )


def name_morph(axes: Axes, title: str, symbol: str) -> None:
    axes.text(0, 1.18, title, ha="center", weight="bold", size=10)
    axes.text(0, -1.3, f"{symbol}₁", ha="center", size=10)
    axes.text(-1.3, 0, f"{symbol}₂", va="center", size=10)
