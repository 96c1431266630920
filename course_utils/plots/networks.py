"""Still pictures for lessons 07 and 08."""

from collections.abc import Mapping, Sequence
from itertools import pairwise, product

import numpy as np
import pandas as pd
from matplotlib.ticker import NullLocator, PercentFormatter

from course_utils.models.activations import ACTIVATIONS
from course_utils.models.arrays import Floats, Ints
from course_utils.models.network import Network, forward
from course_utils.plots.picture import Picture
from course_utils.plots.regions import draw_classes, draw_regions, plane_backdrop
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
from course_utils.plots.training import CURVES


@use_course_style()
def gates(X: Floats, panels: Mapping[str, tuple[Ints, Floats, float]], *, alt: str) -> Picture:
    """Each panel has the labels of the four corners, and a unit's w and b."""
    figure, row = new_panels(len(panels), 260, sharey=True)
    for axes, (title, (labels, w, b)) in zip(row, panels.items(), strict=True):
        axes.set(xlim=(-0.4, 1.4), ylim=(-0.4, 1.4), xticks=[0, 1], yticks=[0, 1], aspect="equal")
        # A score of exactly 0 means class 0, so the line is drawn just off it.
        draw_regions(axes, lambda grid, w=w, b=b: grid @ w + b - 0.5, 2)  # type: ignore[misc]
        draw_classes(axes, X, labels, 13)
        label(axes, title, "x₁", "x₂" * (axes is row[0]))
    return Picture.of(figure, alt)


@use_course_style()
def layers(columns: Sequence[tuple[str, int]], *, alt: str) -> Picture:
    """Fully joined layers, from left to right. Each is a name and a number of units to draw."""
    tallest = max(size for _, size in columns)
    figure, (axes,) = sheet(34 * tallest + 40)
    places = [
        [(x, 17 * tallest + 4 + 34 * (unit - (size - 1) / 2)) for unit in range(size)]
        for x, (_, size) in zip(np.linspace(130, 770, len(columns)), columns, strict=True)
    ]
    with sketch_on(axes) as sketch:
        for before, after in pairwise(places):
            for ends in product(before, after):
                sketch.line(ends, GREY, 0.8)
        for depth, ((name, _), units) in enumerate(zip(columns, places, strict=True)):
            for centre in units:
                fill = tint(COLOURS[3], 0.45) if 0 < depth < len(columns) - 1 else "white"
                sketch.disc(centre, 13, fill, SOFT, 1.5)
            sketch.text(
                (units[0][0], 34 * tallest + 22), name, 16, room=640 / (len(columns) - 1) - 10
            )
    return Picture.of(figure, alt)


@use_course_style()
def activations() -> Picture:
    figure, row = new_panels(4, 190, sharey=True)
    scores = np.linspace(-4, 4, 801)
    for axes, name in zip(row, ["step", "sigmoid", "tanh", "relu"], strict=True):
        outputs = ACTIVATIONS[name].function(scores)
        lines = axes.plot(scores, np.c_[outputs, ACTIVATIONS[name].slope(outputs) + 0 * scores])
        for line, style in zip(lines, CURVES, strict=False):
            line.set(**style)
        axes.set(ylim=(-1.2, 1.6), yticks=[-1, 0, 1])
        label(axes, name, "score a")
    legend(row[-1], lines, ["output f(a)", "slope f′(a)"], loc="upper left", bbox_to_anchor=(1, 1))
    alt = (
        "Four activations and their slopes. The step is flat, and the S-curves flatten far from 0."
    )
    return Picture.of(figure, alt)


@use_course_style()
def curves(
    panels: Mapping[str, pd.DataFrame],
    x: str,
    *,
    alt: str,
    log_x: bool = False,
    percent: bool = False,
    mark: float | None = None,
) -> Picture:
    """A panel for each table, with a line for each column. A panel's name labels its y-axis.

    `percent` applies to the first panel.
    """
    figure, row = new_panels(len(panels), 270)
    for axes, (name, table) in zip(row, panels.items(), strict=True):
        few = len(table) < 12
        lines = axes.plot(table)
        for line, style, marker in zip(lines, CURVES, "osD", strict=False):
            line.set(**style, marker=marker if few else "", markersize=4.5)
        if log_x:
            ticks = table.index if few else 10 ** np.arange(int(np.log10(table.index.max())) + 1)
            axes.set_xscale("log")
            axes.set_xticks(ticks, [f"{tick:,}" for tick in ticks])
            axes.xaxis.set_minor_locator(NullLocator())
        if percent and axes is row[0]:
            axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        if mark is not None:
            axes.axvline(mark, color=INK, linestyle=":", linewidth=1.2)
        if len(lines) > 1:
            legend(axes, lines, list(map(str, table)), loc="best")
        label(axes, "", x, name)
    return Picture.of(figure, alt)


@use_course_style()
def fits(networks: Mapping[str, Network], X: Floats, labels: Ints, *, alt: str) -> Picture:
    """The boundary of each two-class network, over the same points."""
    figure, row = new_panels(len(networks), 270, sharey=True)
    for axes, (title, network) in zip(row, networks.items(), strict=True):
        plane_backdrop(axes, X, ["x₁", "x₂" * (axes is row[0])], title)
        draw_regions(axes, lambda grid, own=network: forward(own, grid)[-1][:, 0], 200)  # type: ignore[misc]
        draw_classes(axes, X, labels, 5.5)
    return Picture.of(figure, alt)
