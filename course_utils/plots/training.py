"""A network in training: what each hidden unit sees, and the errors epoch by epoch."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from course_utils.models.arrays import Floats
from course_utils.plots.sketch import sheet, sketch_on, tint
from course_utils.plots.style import COLOURS, GREY, INK, SOFT, label, line_key, steps_axis

# The first three colours belong to classes.
CURVES: tuple[dict[str, Any], ...] = (
    {"color": INK, "linestyle": "-"},
    {"color": COLOURS[5], "linestyle": "--"},
    {"color": COLOURS[3], "linestyle": "-."},
)
_LEFT, _TOP, _SIDE = 356, 34, 280


def playground_stage() -> tuple[Figure, list[Axes]]:
    """A sheet for the hidden units, the boundary, and the errors."""
    return sheet(365, (66, 50, 274, 280), (696, 50, 190, 280))


def draw_units(axes: Axes, scores: Floats, outputs: Floats, weights: Sequence[str]) -> None:
    """A tile for each unit, strong where its output is high, and ruled where its score is 0.

    `scores` and `outputs` have shape (rows, columns, H), with the lowest row first.
    """
    per_row = int(np.ceil(np.sqrt(len(weights))))
    pitch = _SIDE / max(per_row, 2)
    side = pitch - 16
    strengths = (outputs - outputs.min()) / (np.ptp(outputs) or 1)
    with sketch_on(axes) as sketch:
        sketch.text((_LEFT + _SIDE / 2, 21), "What each hidden unit sees", 15, bold=True)
        for j, weight in enumerate(weights):
            x, y = _LEFT + 8 + pitch * (j % per_row), _TOP + pitch * (j // per_row)
            pixels = 1 - strengths[..., j, None] * (1 - np.array(tint(COLOURS[3], 1)))
            steepness = np.hypot(*(scores[[0, 1], [1, 0], j] - scores[0, 0, j])) or 1
            rule = np.exp(-(np.minimum(np.abs(scores[..., j, None] / steepness), 9) ** 2))
            extent = (x, x + side, y + side, y)
            axes.imshow(pixels * (1 - 0.8 * rule), origin="lower", extent=extent, aspect="auto")
            sketch.box((x + side / 2, y + side / 2), side, "none", GREY)
            sketch.text((x + side / 2, y + side + 8), weight, 12, room=pitch)
        key = "Under each is its weight u in the output."
        sketch.text((_LEFT + _SIDE / 2, _TOP + _SIDE + 22), key, 13, SOFT)


def log_spaced(first: int, last: int, most: int = 16) -> list[int]:
    """Whole numbers from first to last, closer together at the start."""
    return sorted({round(each) - 1 for each in np.geomspace(first + 1, last + 1, most)})


def epochs_backdrop(
    axes: Axes, n_epochs: int, top: float, title: str, names: Sequence[str], unit: str = "epoch"
) -> None:
    steps_axis(axes, n_epochs)
    axes.set_ylim(0, top)
    label(axes, title, f"{unit} (log scale)")
    line_key(axes, dict(zip(names, CURVES, strict=False)))


def draw_epochs(axes: Axes, errors: Mapping[int, Floats], so_far: int) -> None:
    """`errors` gives each curve's value at some epochs."""
    epochs = [epoch for epoch in errors if epoch <= so_far]
    for curve, style in zip(np.transpose([errors[each] for each in epochs]), CURVES, strict=False):
        axes.plot(np.log1p(epochs), curve, marker="o", ms=4, markevery=[-1], **style)
