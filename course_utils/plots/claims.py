"""Which of K classes claims each point of the plane: one, several or none."""

from collections.abc import Sequence
from functools import partial

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from course_utils.models.arrays import Floats
from course_utils.models.many_classes import Discriminants, claim_strengths, scores_of
from course_utils.plots.regions import outline, shade, survey
from course_utils.plots.sketch import tint
from course_utils.plots.style import (
    COLOURS,
    GREY,
    MARKERS,
    PALE,
    SOFT,
    fixed_panels,
    use_course_style,
)

_OVERLAP = "xx"


@use_course_style()
def claims_stage() -> tuple[Figure, list[Axes]]:
    """The plane, and its key."""
    return fixed_panels(400, (120, 50, 500, 340), (660, 50, 200, 340))


def key_backdrop(axes: Axes, classes: Sequence[str]) -> None:
    axes.set(xlim=(0, 10), ylim=(9, -0.6))
    axes.set_axis_off()
    for k, name in enumerate([*classes, "claimed by several", "claimed by none"]):
        axes.text(2, k, name, va="center", size=10, parse_math=False)
        swatch = axes.fill_between([0, 1.5], k - 0.35, k + 0.35, linewidth=0)
        if k < len(classes):
            swatch.set_facecolor(tint(COLOURS[k]))
            axes.plot(0.75, k, MARKERS[k], color=COLOURS[k])
        elif k == len(classes):
            swatch.set(facecolor="white", edgecolor=GREY, hatch=_OVERLAP)
        else:
            swatch.set_facecolor(PALE)


def draw_one_line(axes: Axes, lines: Discriminants, number: int) -> None:
    """The newest line, with its sides tinted. Those before it are dotted."""
    x, y, scores = survey(axes, partial(scores_of, lines), 2)
    for k in np.flatnonzero(lines.sides[number]):
        shade(axes, x, y, lines.sides[number, k] * scores[..., number], tint(COLOURS[k]))
    _draw_dotted(axes, x, y, scores[..., :number])
    outline(axes, x, y, scores[..., number])


def draw_claims(axes: Axes, lines: Discriminants) -> None:
    x, y, strengths = survey(axes, partial(claim_strengths, lines), 150)
    for k in range(strengths.shape[-1]):
        shade(axes, x, y, strengths[..., k], tint(COLOURS[k]))
    *_, second, first = np.moveaxis(np.sort(strengths), -1, 0)
    shade(axes, x, y, -first, PALE)
    shade(axes, x, y, second, "white", hatches=[_OVERLAP]).set(edgecolor=GREY, linewidth=0)
    draw_all_lines(axes, lines)


def draw_all_lines(axes: Axes, lines: Discriminants) -> None:
    _draw_dotted(axes, *survey(axes, partial(scores_of, lines), 2))


def _draw_dotted(axes: Axes, x: Floats, y: Floats, scores: Floats) -> None:
    for own in np.moveaxis(scores, -1, 0):
        outline(axes, x, y, own, colors=SOFT, linestyles=":", linewidths=1.3)
