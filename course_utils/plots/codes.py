"""Digits at their places in a two-number code, and what the decoder makes of a place."""

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from course_utils.models.arrays import Floats, Ints
from course_utils.plots.digits import draw_digits
from course_utils.plots.regions import plane_backdrop
from course_utils.plots.sketch import glyph, sheet, sketch_on
from course_utils.plots.style import CLASS_COLOURS, COLOURS, INK, SOFT

_PLANE = (66, 50, 364, 340)
_LEFT = 480


def code_stage() -> tuple[Figure, list[Axes]]:
    """A sheet for the reconstructions, the plane of codes, and the errors."""
    return sheet(420, _PLANE, (530, 50, 350, 165))


def decoder_stage() -> tuple[Figure, list[Axes]]:
    return sheet(420, _PLANE)


def codes_backdrop(axes: Axes, corners: Floats) -> None:
    plane_backdrop(axes, corners, ["h₁", "h₂"], "The codes of the held-out digits")


def map_backdrop(axes: Axes, codes: Floats, labels: Ints) -> None:
    plane_backdrop(axes, 1.15 * codes, ["h₁", "h₂"], "Click anywhere in the plane")
    draw_codes(axes, codes, labels, strength=0.6)


def draw_codes(axes: Axes, codes: Floats, labels: Ints, strength: float = 1) -> None:
    for k, colour in enumerate(CLASS_COLOURS):
        style = {"marker": glyph(str(k)), "ms": 7.5, "mew": 0, "color": (colour, strength)}
        axes.plot(*codes[labels == k].T, linestyle="")[0].set(**style)


def draw_reconstructions(axes: Axes, originals: Floats, reconstructions: Floats) -> None:
    with sketch_on(axes) as sketch:
        rows = {"Ten of them": originals, "Rebuilt from two numbers each": reconstructions}
        for row, (title, images) in enumerate(rows.items()):
            sketch.text((_LEFT, 20 + 76 * row), title, 15, align="left", bold=True)
            draw_digits(axes, sketch, images, (_LEFT, 36 + 76 * row), side=38, gap=3)


def draw_walk(sheet: Axes, plane: Axes, route: Floats, images: Floats, current: int) -> None:
    """The walk may leave the plane, and is then cut off at its edge."""
    plane.plot(*route.T, ".-", color=INK, linewidth=1.5)
    plane.plot(*route[current], "o", color="white", mec=INK, mew=2.5, ms=11)
    with sketch_on(sheet) as sketch:
        sketch.text((680, 20), "What the decoder draws there", 15, bold=True)
        draw_digits(sheet, sketch, images[[current]], (560, 38), side=240, gap=0)
        draw_digits(sheet, sketch, images, (_LEFT - 1, 310), side=42, gap=3)
        sketch.box((_LEFT + 20 + 45 * current, 331), 44, "none", COLOURS[5], 3)
        sketch.text((680, 372), "The whole walk", 14, SOFT)
