"""Still pictures for lesson 02."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from course_utils.models.arrays import Floats
from course_utils.models.coins import Coins, head_count_probabilities
from course_utils.models.tosses import Tosses
from course_utils.plots.picture import Picture
from course_utils.plots.style import (
    COLOURS,
    GREY,
    INK,
    PALE,
    label,
    legend,
    new_panels,
    use_course_style,
)


@use_course_style()
def story() -> Picture:
    """The generative story as a tree."""
    figure, (axes,) = new_panels(1, height=220)
    axes.set(xlim=(0, 10), ylim=(-1.6, 2.1))
    axes.set_axis_off()

    def coin(x: float, y: float, name: str, colour: str) -> None:
        ring = {"boxstyle": "circle,pad=0.45", "fc": "white", "ec": colour, "lw": 3}
        axes.text(x, y, name, ha="center", va="center", bbox=ring)

    def arrow(start: tuple[float, float], end: tuple[float, float], words: str) -> None:
        style = {"arrowstyle": "-|>", "color": INK, "shrinkA": 28, "shrinkB": 28}
        axes.annotate("", end, start, arrowprops=style)
        side = -1 if end[1] < start[1] else 1
        x, y = np.mean([start, end], axis=0)
        axes.text(x, y + side * 0.3, words, ha="center", va="center")

    coin(0.8, 0, "coin 0", GREY)
    for k, (y, row) in enumerate([(0.85, "H H H H T H …"), (-0.85, "H T T T H H …")]):
        coin(4, y, f"coin {k + 1}", COLOURS[k])
        arrow((0.8, 0), (4, y), rf"$\pi_{k + 1}$")
        arrow((4, y), (8.2, y), f"heads with probability $p_{k + 1}$")
        axes.text(7.9, y, row, va="center", fontfamily="DejaVu Sans Mono")
    axes.text(2.4, 1.85, "hidden: the choice $z$", ha="center", fontweight="bold")
    axes.text(8.6, 1.85, "seen: the row $x$", ha="center", fontweight="bold")
    return Picture.of(
        figure,
        "A tree. Coin 0 picks coin 1 or coin 2, and that choice is hidden. "
        "The chosen coin makes a row of heads and tails, which is seen.",
    )


@use_course_style()
def head_counts(tosses: Tosses, models: Mapping[str, Coins], x_label: str) -> Picture:
    """How often each number of heads occurs in equally long rows, and what each model expects."""
    length = int(tosses.heads[0] + tosses.tails[0])
    figure, (axes,) = new_panels(1, height=290)
    seen = np.bincount(tosses.heads, minlength=length + 1) / len(tosses)
    bars = axes.bar(range(length + 1), seen, color=PALE)
    styles = [(GREY, "s--"), (INK, "o-"), (COLOURS[2], "^:")]
    lines = [
        axes.plot(head_count_probabilities(coins, length), line, color=colour)[0]
        for coins, (colour, line) in zip(models.values(), styles, strict=False)
    ]
    axes.set_xticks(range(length + 1))
    label(axes, x=x_label, y="share of rows")
    legend(axes, [bars, *lines], ["observed", *models], loc="upper right")
    alt = f"Bars of {x_label}, with the curves expected under {' and '.join(models)}."
    return Picture.of(figure, alt)


@use_course_style()
def through_the_year(dates: pd.DatetimeIndex, responsibilities: Floats, name: str) -> Picture:
    """One coin's responsibility for each week, against the week's place in the year."""
    figure, (axes,) = new_panels(1, height=290)
    by_month = pd.Series(responsibilities).groupby(dates.month.to_numpy()).mean()
    bars = axes.bar(by_month.index - 0.5, by_month, color=PALE, width=0.92)
    months = dates.month - 1 + (dates.day - 0.5) / dates.days_in_month
    dots = axes.scatter(months, responsibilities, s=14, color=COLOURS[0])
    month_names = pd.date_range("2000", periods=12, freq="MS").month_name().str[:3]
    axes.set_xticks(np.arange(12) + 0.5, list(month_names))
    label(axes, x="month in which the week begins", y=f"P({name} | week)")
    placing = {"loc": "lower center", "bbox_to_anchor": (0.5, 1), "ncols": 2}
    legend(axes, [dots, bars], ["one week", "the month's mean"], **placing)
    lowest = month_names[by_month.sort_values().index[0] - 1]
    alt = f"The responsibility of the {name} for each week, by month. It is lowest in {lowest}."
    return Picture.of(figure, alt)
