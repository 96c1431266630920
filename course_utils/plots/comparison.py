"""Two classifiers on the same points, and their test errors as the points grow in number."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import NullLocator, PercentFormatter

from course_utils.models.arrays import Floats
from course_utils.plots.regions import Field, outline, plane_backdrop, survey
from course_utils.plots.style import (
    COLOURS,
    INK,
    SOFT,
    fixed_panels,
    label,
    line_key,
    use_course_style,
)

# The first three colours belong to classes, so the models take others.
GENERATIVE = {"color": COLOURS[3], "marker": "D", "markersize": 4.5, "linestyle": "-"}
DISCRIMINATIVE = {"color": INK, "marker": "x", "markersize": 5, "linestyle": "-"}
BEST = {"color": SOFT, "linestyle": "--", "linewidth": 1.2}


@use_course_style()
def comparison_stage() -> tuple[Figure, list[Axes]]:
    return fixed_panels(330, (66, 50, 266, 250), (368, 50, 266, 250), (706, 50, 184, 250))


def model_backdrop(axes: Axes, corners: Floats, title: str, y_name: str) -> None:
    plane_backdrop(axes, corners, ["feature 1", y_name], title)


def draw_best_boundary(axes: Axes, log_odds: Field) -> None:
    outline(axes, *survey(axes, log_odds, 60), colors=SOFT, linestyles="--", linewidths=1.2)


def sizes_axis(axes: Axes, ticks: Sequence[int]) -> None:
    axes.set_xscale("log")
    axes.set_xticks(ticks, [f"{tick:,}" for tick in ticks])
    axes.xaxis.set_minor_locator(NullLocator())
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))


def errors_backdrop(axes: Axes, sizes: Sequence[int], best: float, worst: float) -> None:
    sizes_axis(axes, [10, 100, 1000])
    axes.set(xlim=(0.75 * sizes[0], 1.4 * sizes[-1]), ylim=(0, 1.45 * worst))
    axes.axhline(best).set(**BEST)
    label(axes, "Test error", "training points, N")
    line_key(axes, {"generative": GENERATIVE, "logistic": DISCRIMINATIVE, "best possible": BEST})


def draw_errors(axes: Axes, sizes: Sequence[int], errors: Floats) -> None:
    """`errors` has a row for each size so far, and a column for each of the two models."""
    for own, style in zip(np.transpose(errors), [GENERATIVE, DISCRIMINATIVE], strict=True):
        axes.plot(sizes[: len(own)], own)[0].set(**style)
