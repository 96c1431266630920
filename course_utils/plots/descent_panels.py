"""Gradient descent on two weights: the error's contours, the fit, and the history."""

from collections.abc import Sequence
from functools import partial

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator
from scipy.special import expit

from course_utils.models.arrays import Floats, Ints
from course_utils.models.linear import Problem, error_surface
from course_utils.plots.climb import padded
from course_utils.plots.regions import draw_classes, draw_regions, plane_backdrop, survey
from course_utils.plots.style import (
    COLOURS,
    GREY,
    INK,
    PALE,
    SOFT,
    fixed_panels,
    label,
    steps_axis,
    use_course_style,
)

_WEIGHT_STYLES = ((COLOURS[3], "--"), (INK, "-"))


@use_course_style()
def descent_stage() -> tuple[Figure, list[Axes]]:
    """The fit, the contours, the weights and the error."""
    boxes = (378, 50, 236, 260), (66, 50, 238, 260), (680, 200, 185, 110), (680, 50, 185, 95)
    return fixed_panels(340, *boxes)


def fit_backdrop(axes: Axes, X: Floats, names: Sequence[str]) -> None:
    """One feature is drawn against P(y = 1), and two as a plane."""
    if X.shape[1] == 1:
        axes.set(xlim=padded(X), ylim=(-0.08, 1.08))
        label(axes, "The fit and its boundary", *names)
    else:
        plane_backdrop(axes, X, names, "The boundary")


def draw_fit(axes: Axes, X: Floats, labels: Ints, weights: Floats) -> None:
    """The weights are (b, w) for one feature, and (w₁, w₂) for two."""
    if X.shape[1] == 2:
        draw_regions(axes, lambda grid: grid @ weights, 2)
        draw_classes(axes, X, labels, 5.5)
        return
    b, w = weights
    draw_regions(axes, lambda grid: b + w * grid[:, 0], 2)
    grid = np.linspace(*axes.get_xlim(), 200)
    axes.plot(grid, expit(b + w * grid), color=COLOURS[5], linewidth=2.2, zorder=3)
    draw_classes(axes, np.column_stack([X, labels]), labels, 6)


def contours_backdrop(
    axes: Axes, problem: Problem, corners: Floats, lowest: Floats | None, names: Sequence[str]
) -> None:
    """Drawn to scale, so that the gradient is seen to cross each contour at right angles."""
    plane_backdrop(axes, corners, names, "Contours of the error", to_scale=True)
    x, y, errors = survey(axes, partial(error_surface, problem), 110)
    above = errors - errors.min()
    levels = np.geomspace(max(np.quantile(above, 0.004), 1e-4 * above.max()), above.max(), 11)
    axes.contour(x, y, above, levels, colors=GREY, linewidths=0.7)
    if lowest is not None:
        axes.plot(*lowest, "*", color=COLOURS[2], markersize=13, mec="white", mew=0.5)


def draw_path(axes: Axes, path: Floats) -> None:
    axes.plot(*path.T, ".-", color=COLOURS[5], linewidth=1.1, markersize=4)
    axes.plot(*path[-1], "o", color="white", mec=INK, mew=2)


def history_backdrop(axes: Axes, values: Floats, title: str, x_name: str) -> None:
    steps_axis(axes, len(values) - 1)
    axes.set_ylim(padded(np.append(values, 0), 0.1))
    axes.yaxis.set_major_locator(MaxNLocator(3, steps=[1, 2, 5, 10]))
    axes.axhline(0, color=PALE, linewidth=0.8, zorder=0)
    label(axes, title, x_name)


def draw_weights(axes: Axes, path: Floats, names: Sequence[str]) -> None:
    steps = np.log1p(np.arange(len(path)))
    higher = int(path[-1, 1] >= path[-1, 0])
    for d, (colour, line) in enumerate(_WEIGHT_STYLES):
        axes.plot(
            steps, path[:, d], line, color=colour, linewidth=1.4, marker="o", ms=3, markevery=[-1]
        )
        side = "bottom" if d == higher else "top"
        height = np.clip(path[-1, d], *np.interp([0.17, 0.9], [0, 1], axes.get_ylim()))
        axes.text(steps[-1], height, f" {names[d]}", va=side, size=10, clip_on=False)


def draw_error(axes: Axes, errors: Floats, least: float | None) -> None:
    steps = np.log1p(np.arange(len(errors)))
    axes.plot(steps, errors, color=COLOURS[5], linewidth=1.4, marker="o", ms=3, markevery=[-1])
    if least is not None:
        axes.plot(axes.get_xlim(), [least] * 2, ":", color=SOFT, linewidth=1)
