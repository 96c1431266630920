"""Still pictures for lesson 01."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.lines import Line2D
from numpy.typing import ArrayLike

from course_utils.models.arrays import Floats
from course_utils.models.checks import as_covariances
from course_utils.models.errors import InputError
from course_utils.models.gaussian import ellipse, from_standard
from course_utils.plots.climb import padded
from course_utils.plots.comparison import BEST, DISCRIMINATIVE, GENERATIVE, sizes_axis
from course_utils.plots.picture import Picture
from course_utils.plots.regions import draw_classes
from course_utils.plots.sketch import sheet, sketch_on, tint
from course_utils.plots.style import (
    COLOURS,
    GREY,
    INK,
    SOFT,
    label,
    legend,
    new_panels,
    use_course_style,
)


@use_course_style()
def areas(counts: pd.DataFrame, word: str) -> Picture:
    """Every message as an equal area. `counts` has two classes as rows, and False and True."""
    figure, (axes,) = sheet(250)
    totals = counts.sum(axis=1).to_numpy()
    having = counts.reindex(columns=[True], fill_value=0).to_numpy()[:, 0]
    left, top, height = 10.0, 34, 180
    with sketch_on(axes) as sketch:
        for k, name in enumerate(counts.index):
            width, tall = 870 * totals[k] / totals.sum(), height * having[k] / totals[k]
            middle = left + width / 2
            sketch.box((middle, top + height / 2), (width, height), tint(COLOURS[k]), GREY)
            sketch.box((middle, top + height - tall / 2), (width, tall), COLOURS[k])
            sketch.text((middle, 16), f"{totals[k]:,} {name}", 16, bold=True, room=width)
            share = f"{having[k]} ({having[k] / totals[k]:.0%})"
            sketch.text((middle, max(top + 14, top + height - tall - 14)), share, 16, room=width)
            left += width + 10
        sketch.text(
            (450, 234), f"The solid parts are the messages that contain “{word}”.", 15, SOFT
        )
    first, second = (f"{having[k]} of {totals[k]:,} {name}" for k, name in enumerate(counts.index))
    return Picture.of(figure, f"Areas to scale. The word “{word}” is in {first}, and in {second}.")


@use_course_style()
def estimates(p: Floats, curves: Mapping[str, Floats]) -> Picture:
    """A panel for each function of a coin's bias p, with its peak marked."""
    figure, row = new_panels(len(curves), 220)
    peaks = []
    for axes, (title, values) in zip(row, curves.items(), strict=True):
        if not values.max() > 0:
            raise InputError(f"{title} is too small for a float at every p. Use fewer tosses.")
        heights, peak = values / values.max(), p[values.argmax()]
        axes.fill_between(p, heights, color=tint(COLOURS[3], 0.3))
        axes.plot(p, heights, color=INK)
        axes.plot([peak, peak], [0, 1], ":o", color=INK, markevery=[1], clip_on=False)
        axes.text(peak, 1.06, f" peak at {peak:.2f}", size=10, ha="left" if peak < 0.6 else "right")
        axes.set(xlim=(0, 1), ylim=(0, 1.25), yticks=[])
        label(axes, title, "p", "relative height" * (axes is row[0]))
        peaks.append(f"{title} peaks at {peak:.2f}")
    return Picture.of(figure, f"Curves over the bias p. {'; '.join(peaks)}.")


@use_course_style()
def contours(*covariances: ArrayLike) -> Picture:
    """Points from Gaussians about 0, with the contours 1, 2 and 3 standard deviations out."""
    try:
        matrices = as_covariances("Σ", covariances, range(len(covariances)), range(2), "full")
    except ValueError:
        raise InputError(
            "Each Σ must be [[a, c], [c, b]], with variances a and b above 0, and the same c in "
            "both places. Two features cannot vary together by more than c = ±√(ab)."
        ) from None
    figure, row = new_panels(len(matrices), 260, sharex=True, sharey=True)
    noise, origin = np.random.default_rng(0).standard_normal((150, 2)), np.zeros(2)
    for axes, matrix in zip(row, matrices, strict=True):
        axes.plot(*from_standard(noise, origin, matrix).T, "o", color=GREY, ms=2.6, mew=0)
        for radius in (1, 2, 3):
            axes.plot(*ellipse(origin, matrix, radius).T, color=COLOURS[0], linewidth=1.3)
        axes.set_aspect("equal")
        rows = ", ".join(f"[{first:g}, {second:g}]" for first, second in matrix)
        label(axes, f"Σ = [{rows}]", "feature 1", "feature 2" * (axes is row[0]))
    alt = "For each covariance, a cloud of points inside three nested ellipses."
    return Picture.of(figure, alt)


@use_course_style()
def bells_and_posterior(model: Any, x: ArrayLike, y: ArrayLike, name: str) -> Picture:
    """A Gaussian classifier of one feature and two classes: its joint, and then its posterior."""
    points = np.asarray(x, dtype=float)
    grid = np.linspace(*padded(points, 0.45), 400)[:, None]
    figure, (left, right) = new_panels(2, 250, sharex=True)
    joint, posterior = np.exp(model.predict_joint_log_proba(grid)), model.predict_proba(grid)[:, 1]
    bells = [left.plot(grid, joint[:, k], ["-", "--"][k], color=COLOURS[k])[0] for k in (0, 1)]
    labels = np.searchsorted(model.classes_, np.asarray(y))
    draw_classes(left, np.column_stack([points, 0 * points]), labels, 8)
    right.plot(grid, posterior, color=COLOURS[5], linewidth=2.2)
    crossings = grid[np.flatnonzero(np.diff(posterior > 0.5)), 0]
    for axes in (left, right):
        axes.vlines(crossings, 0, 1, INK, ":", transform=axes.get_xaxis_transform())
    legend(left, bells, [f"class {each}" for each in model.classes_], loc="upper right")
    left.set_ylim(top=1.25 * joint.max())
    label(left, "The joint", name, "P(x, y = k)")
    label(right, "The posterior", name, "P(y = 1 | x)")
    alt = "Two bells, and a posterior that rises in an S, passing one half where the bells cross."
    return Picture.of(figure, alt)


@use_course_style()
def learning_curves(panels: Mapping[str, tuple[pd.DataFrame, float]], *, alt: str) -> Picture:
    """Each panel has errors by training size, a generative model first, and the best possible."""
    figure, row = new_panels(len(panels), 320, sharey=True)
    faint = DISCRIMINATIVE | {"color": GREY, "marker": "+", "linestyle": ":"}
    for axes, (title, (errors, best)) in zip(row, panels.items(), strict=True):
        lines: list[Line2D] = [*axes.plot(errors), axes.axhline(best)]
        for line, style in zip(lines[:-1], [GENERATIVE, DISCRIMINATIVE, faint], strict=False):
            line.set(**style)
        lines[-1].set(**BEST)
        sizes_axis(axes, list(errors.index))
        label(axes, title, "training points, N", "mean test error" * (axes is row[0]))
    legend(row[0], lines, [*map(str, errors), "best possible"], loc="upper right")
    return Picture.of(figure, alt)
