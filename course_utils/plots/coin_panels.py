"""The panels of the two coin steppers."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure

from course_utils.models.arrays import Floats
from course_utils.plots.style import COLOURS, GREY, INK, fixed_panels, label, use_course_style

MOST_ROWS_DRAWN = 10
# Where the likelihood is sampled. It stops short of 0 and 1, where it can be -inf.
BIAS_GRID = np.linspace(0.002, 0.998, 81)
# Curves get more points, crowded towards the ends, where they bend sharply.
CURVE_GRID = np.sin(np.linspace(0.02, np.pi / 2 - 0.02, 121)) ** 2
_BIAS_LIMITS = (-0.03, 1.03)
_TINTS = ("#9CCBEA", "#F7D590")


@use_course_style()
def coin_stage() -> tuple[Figure, list[Axes]]:
    """Responsibilities, expected counts, the likelihood surface, and the climb."""
    return fixed_panels(
        360, (118, 50, 150, 280), (345, 222, 195, 108), (612, 50, 280, 280), (345, 50, 195, 112)
    )


@use_course_style()
def bound_stage() -> tuple[Figure, list[Axes]]:
    return fixed_panels(330, (70, 50, 810, 250))


def _split_bars(axes: Axes, lengths: Floats, fills: Sequence[Sequence[str]]) -> None:
    """One horizontal bar for each row of `lengths`, (bars, 2), in two parts."""
    boxes = [
        [(left, y - 0.38), (right, y - 0.38), (right, y + 0.38), (left, y + 0.38)]
        for y, (first, second) in enumerate(lengths)
        for left, right in ((0, first), (first, first + second))
    ]
    colours = [colour for pair in fills for colour in pair]
    axes.add_collection(PolyCollection(boxes, facecolors=colours, edgecolors=GREY, linewidths=0.6))


def rows_backdrop(axes: Axes, rows: Sequence[str]) -> None:
    drawn = rows[:MOST_ROWS_DRAWN]
    names = [row if len(row) <= 10 else f"{row.count('H')}H {row.count('T')}T" for row in drawn]
    axes.set(xlim=(-0.01, 1.01), ylim=(len(drawn) - 0.5, -0.5), xticks=[])
    axes.set_yticks(range(len(drawn)), names, fontfamily="DejaVu Sans Mono", fontsize=10)
    axes.spines[["left", "bottom"]].set_visible(False)
    thinned = f"first {len(drawn)} of {len(rows)} rows" if len(drawn) < len(rows) else ""
    label(axes, "Responsibilities", x=thinned)
    for x, align, name in ((0, "left", "coin 1"), (1, "right", "coin 2")):
        axes.text(x, -0.01, name, transform=axes.transAxes, ha=align, va="top")


def draw_responsibilities(axes: Axes, responsibilities: Floats | None, n_rows: int) -> None:
    if responsibilities is None:
        n_drawn = min(n_rows, MOST_ROWS_DRAWN)
        _split_bars(axes, np.tile([1.0, 0.0], (n_drawn, 1)), [("white", "white")] * n_drawn)
        for y in range(n_drawn):
            axes.text(0.5, y, "?", ha="center", va="center", color=INK)
        return
    drawn = responsibilities[:MOST_ROWS_DRAWN]
    _split_bars(axes, drawn, [_TINTS] * len(drawn))
    for y, (first, second) in enumerate(drawn):
        axes.text(0.03, y, f"{first:.2f}", ha="left", va="center", color=INK)
        axes.text(0.97, y, f"{second:.2f}", ha="right", va="center", color=INK)


def counts_backdrop(axes: Axes, n_tosses: int) -> None:
    axes.set(xlim=(0, n_tosses), ylim=(1.5, -0.5), xticks=[])
    axes.set_yticks([0, 1], ["coin 1", "coin 2"], fontsize=10)
    axes.spines["bottom"].set_visible(False)
    label(axes, "Expected counts")


def draw_counts(axes: Axes, heads: Floats, tails: Floats) -> None:
    """Under each coin's numbers, a bar: filled for its heads and hollow for its tails."""
    for k, (head_count, tail_count) in enumerate(zip(heads, tails, strict=True)):
        fills = [COLOURS[k], "white"]
        spans = [(0, head_count), (head_count, tail_count)]
        axes.broken_barh(spans, (k + 0.05, 0.3), facecolors=fills, edgecolors=COLOURS[k])
        axes.text(0, k - 0.06, f" {head_count:.1f} H, {tail_count:.1f} T", color=INK)


def surface_backdrop(axes: Axes) -> None:
    axes.set(xlim=_BIAS_LIMITS, ylim=_BIAS_LIMITS, xticks=[0, 0.5, 1], yticks=[0, 0.5, 1])
    label(axes, "", "p₁, bias of coin 1", "p₂, bias of coin 2")


def draw_surface(axes: Axes, heights: Floats, first_weight: float) -> None:
    """Contours of ℓ over BIAS_GRID. They crowd towards the top, where the climb ends."""
    levels = np.unique(np.quantile(heights, [0, 0.15, 0.3, 0.45, 0.6, 0.72, 0.83, 0.92, 0.98, 1]))
    fills = ["#FFFFFF", "#F4F1F8", "#E9E4F1", "#DED6EA", "#D2C8E3"]
    fills += ["#C5B9DB", "#B7A8D2", "#A694C8", "#927CBC"]
    axes.contourf(BIAS_GRID, BIAS_GRID, heights, levels=levels, colors=fills, antialiased=True)
    axes.plot([0, 1], [0, 1], ":", color=GREY, linewidth=1)
    title = f"Log-likelihood at π₁ = {first_weight:.2f}"
    axes.text(0.5, 1.032, title, transform=axes.transAxes, ha="center", fontweight="bold")
    # The surface can have two summits, one on each side of the diagonal.
    for side in (np.triu, np.tril):
        half = np.where(side(np.ones_like(heights, dtype=bool)), heights, -np.inf)
        second, first = np.unravel_index(half.argmax(), half.shape)
        if half.max() >= levels[-2]:
            axes.plot(BIAS_GRID[first], BIAS_GRID[second], "+", color=INK, markersize=13)


def draw_path(axes: Axes, biases: Floats) -> None:
    """The biases so far, shape (rounds, 2)."""
    axes.plot(*biases.T, ".-", color=INK, linewidth=1.4)
    axes.plot(*biases[-1], "o", color="white", markeredgecolor=INK, markeredgewidth=2)


def bound_backdrop(axes: Axes, likelihoods: Floats) -> None:
    """ℓ along CURVE_GRID, with room beneath for the bounds."""
    top = likelihoods.max()
    # The lowest tenth is left out, as ℓ can plunge towards -inf at either end.
    depth = max(top - np.quantile(likelihoods, 0.1), 1.0)
    axes.set(xlim=_BIAS_LIMITS, ylim=(top - 1.4 * depth, top + 0.1 * depth))
    axes.set_xticks(np.linspace(0, 1, 11))
    axes.plot(CURVE_GRID, likelihoods, color=INK, linewidth=2)
    title = "The log-likelihood ℓ (solid) and its lower bound F (dashed)"
    label(axes, title, "p₁, bias of coin 1", "log-likelihood")


def draw_bound(axes: Axes, bounds: Floats, *, current: bool) -> None:
    colour, width = (COLOURS[0], 2.2) if current else (GREY, 1.2)
    axes.plot(CURVE_GRID, bounds, "--", color=colour, linewidth=width)


def draw_departure(axes: Axes, bias: float, likelihood: float) -> None:
    """Where the round began, and where the bound touches ℓ."""
    axes.plot(bias, likelihood, "o", color=INK)


def draw_gap(axes: Axes, bias: float, bound: float, likelihood: float) -> None:
    """Where we stand on ℓ and, if that is lower, on F."""
    axes.plot([bias, bias], [bound, likelihood], color=COLOURS[5], linewidth=2)
    if likelihood - bound > 0.1 * np.ptp(axes.get_ylim()):
        axes.text(bias + 0.008, (bound + likelihood) / 2, "gap", va="center")
    axes.plot(bias, bound, "s", color=COLOURS[0])
    axes.plot(bias, likelihood, "o", color="white", markeredgecolor=INK, markeredgewidth=2, ms=8)
