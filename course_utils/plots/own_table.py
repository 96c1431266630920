"""A reader's own labelled points, beside a score that changes from step to step."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from course_utils.models.arrays import Floats
from course_utils.plots.outlier_axes import compress_outlier_gaps
from course_utils.plots.regions import plane_backdrop
from course_utils.plots.sketch import sheet, sketch_on
from course_utils.plots.style import CLASS_COLOURS, CLASS_MARKERS, INK, SOFT, shortened
from course_utils.plots.training import epochs_backdrop

_KEY_LEFT = 470


def table_stage() -> tuple[Figure, list[Axes]]:
    """A sheet for the names of the classes, the points, and the scores."""
    return sheet(380, (76, 50, 380, 295), (676, 50, 210, 295))


def key_backdrop(axes: Axes, classes: Sequence[str], notes: Sequence[str] = ()) -> None:
    if classes:
        with sketch_on(axes) as sketch:
            for k, name in enumerate(classes):
                y = 48 + 24 * k
                axes.plot(_KEY_LEFT + 6, y, CLASS_MARKERS[k], color=CLASS_COLOURS[k], ms=6, mew=0)
                sketch.text((_KEY_LEFT + 18, y), name, 14, align="left", room=130)
            for row, note in enumerate(reversed(notes)):
                sketch.text((_KEY_LEFT, 324 - 18 * row), note, 13, SOFT, align="left")


def points_backdrop(axes: Axes, points: Floats, names: Sequence[str], title: str) -> None:
    compress_outlier_gaps(axes, points)
    plane_backdrop(axes, points, [shortened(name, 36) for name in names], title)
    if not names[1]:
        axes.set_yticks([])


def mistakes_backdrop(axes: Axes, first: int, last: int, top: float, unit: str) -> None:
    epochs_backdrop(axes, last, top, "Rows wrong", ["training", "held out", "baseline"], unit)
    axes.set_xlim(left=np.log1p(first) - 0.1)
    axes.yaxis.set_major_formatter(PercentFormatter(1))


def draw_rings(axes: Axes, points: Floats) -> None:
    axes.plot(*points.T, "o", mfc="none", mec=INK, mew=0.9, ms=8.5, zorder=3)
