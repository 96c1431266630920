"""A network of two inputs, two hidden units and two outputs, with its numbers written on it."""

from collections.abc import Mapping
from itertools import product
from typing import Literal, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from course_utils.models.arrays import Floats
from course_utils.plots.sketch import Sketch, sheet, tint, width_of
from course_utils.plots.style import COLOURS, GREY, PALE, SOFT

# A key is a kind of number, a layer (0 for the inputs, 3 for E), a unit, and a weight's source.
type Board = Mapping[tuple[str, *tuple[int, ...]], str]
NAMES = (("x₁", "x₂"), ("h₁", "h₂"), ("ŷ₁", "ŷ₂"), ("E",))
FORWARD, BACKWARD = COLOURS[0], COLOURS[5]
_ACROSS, _DOWN, _RADIUS = (52, 352, 652, 850), (98, 268), 44


class Focus(NamedTuple):
    layer: int
    unit: int
    move: Literal["forward", "backward", "gradient"]


def network_stage() -> tuple[Figure, list[Axes]]:
    return sheet(385)


def draw_network(sketch: Sketch, board: Board, focus: Focus | None) -> None:
    for layer in (1, 2, 3):
        for unit, source in product(range(len(NAMES[layer])), range(2)):
            _draw_edge(sketch, layer, unit, source, focus)
    for layer, unit, source in product((1, 2), range(2), range(2)):
        # Crossing edges are labelled away from the crossing.
        start, end = _centre(layer - 1, source), _centre(layer, unit)
        at = start + (0.5 if unit == source else 0.65) * (end - start)
        _tag(
            sketch,
            at,
            *(board.get((kind, layer, unit, source), "") for kind in ("weight", "gradient")),
        )
    for layer, names in enumerate(NAMES):
        for unit in range(len(names)):
            _draw_unit(sketch, board, layer, unit, focus)
    sketch.text((5, 374), "Weights are on the lines.", 14, SOFT, align="left")
    sketch.text((895, 374), "δ = ∂E/∂(score), and ∂ = ∂E/∂(weight)", 14, BACKWARD, align="right")


def _centre(layer: int, unit: int) -> Floats:
    return np.array([_ACROSS[layer], np.mean(_DOWN) if layer == 3 else _DOWN[unit]], dtype=float)


def _draw_edge(sketch: Sketch, layer: int, unit: int, source: int, focus: Focus | None) -> None:
    start, end = _centre(layer - 1, source), _centre(layer, unit)
    rim = (_RADIUS + 2) * (end - start) / np.linalg.norm(end - start)
    route = [start + rim, end - rim]
    if focus == (layer, unit, "forward"):
        sketch.arrow(route, FORWARD, 3.5)
    elif focus == (layer - 1, source, "backward"):
        sketch.arrow(route[::-1], BACKWARD, 3.5)
    elif focus == (layer, unit, "gradient"):
        sketch.line(route, BACKWARD, 3.5)
    else:
        sketch.line(route, GREY, 1.2)


def _tag(sketch: Sketch, at: Floats, weight: str, gradient: str) -> None:
    width = max(width_of(weight, 15), width_of(gradient, 14)) + 10
    sketch.box(at, (width, 40 if gradient else 20), "white", PALE if gradient else "none")
    sketch.text(at - (0, 9 * bool(gradient)), weight, 15)
    sketch.text(at + np.array([0, 10]), gradient, 14, BACKWARD)


def _draw_unit(sketch: Sketch, board: Board, layer: int, unit: int, focus: Focus | None) -> None:
    x, y = centre = _centre(layer, unit)
    if focus and focus[:2] == (layer, unit):
        colour = FORWARD if focus.move == "forward" else BACKWARD
        sketch.disc(centre, _RADIUS, tint(colour), colour, 3.5)
    else:
        sketch.disc(centre, _RADIUS, "white", SOFT, 1.5)
    sketch.text((x, y - 17), NAMES[layer][unit], 17, bold=True)
    sketch.text((x, y + 9), board.get(("value", layer, unit), "?"), 17, room=78)
    outwards = 1 if unit else -1
    sketch.text((x, y + 57 * outwards), board.get(("intercept", layer, unit), ""), 14, SOFT)
    sketch.text(
        (x, y + 78 * outwards), board.get(("delta", layer, unit), ""), 16, BACKWARD, bold=True
    )
    sketch.text(
        (x + 56, y + 24 * outwards), board.get(("target", layer, unit), ""), 15, align="left"
    )
