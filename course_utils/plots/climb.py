"""The objective, round by round."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from course_utils.models.arrays import Floats
from course_utils.models.trace import Trace
from course_utils.plots.picture import Picture
from course_utils.plots.style import COLOURS, INK, label, new_panels, use_course_style


def padded(values: Floats, margin: float = 0.08) -> tuple[float, float]:
    """Axis limits that hold the values with a little room, even when all are equal."""
    low, high = float(values.min()), float(values.max())
    room = margin * (high - low) if high - low > 1e-12 * abs(high) else max(0.5, 1e-6 * abs(high))
    return low - room, high + room


def climb_backdrop(axes: Axes, objectives: Floats, title: str) -> None:
    n_rounds = len(objectives) - 1
    shown = objectives if np.ptp(objectives) > 1e-3 else objectives[:1]  # rounding is no climb
    axes.set(xlim=(-0.05 * n_rounds, 1.05 * n_rounds), ylim=padded(shown, 0.12))
    axes.xaxis.set_major_locator(MaxNLocator(4, integer=True, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_locator(MaxNLocator(3, steps=[1, 2, 5, 10]))
    axes.ticklabel_format(axis="y", useOffset=False)
    label(axes, title, x="round")


def draw_climb(axes: Axes, trace: Trace[Any], iteration: int) -> None:
    so_far = trace.objectives[: iteration + 1]
    axes.plot(so_far, color=INK, linewidth=1.4, marker="." if len(trace.steps) < 40 else "")
    axes.plot(iteration, so_far[-1], "o", color="white", markeredgecolor=INK, markeredgewidth=2)


@use_course_style()
def restarts(traces: list[Trace[Any]]) -> Picture:
    """Several runs on the same data. Those that end below the best are dashed."""
    figure, (axes,) = new_panels(1, height=300)
    ends = np.array([trace.final.objective for trace in traces])
    reached_best = ends > ends.max() - 0.1
    for trace, best in zip(traces, reached_best, strict=True):
        colour, line, end = (COLOURS[0], "-", "o") if best else (COLOURS[5], "--", "X")
        axes.plot(trace.objectives, line, color=colour, marker=end, markevery=[-1], linewidth=1.2)
    summary = f"{reached_best.sum()} of {len(traces)} starts reach the best fit found (solid)"
    label(axes, summary, "round", "log-likelihood")
    return Picture.of(figure, f"Log-likelihood against round. Every curve rises. {summary}.")
