"""Rows of 8 × 8 images."""

from collections.abc import Mapping

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from course_utils.models.arrays import Floats
from course_utils.plots.picture import Picture
from course_utils.plots.sketch import Point, Sketch, sheet, sketch_on
from course_utils.plots.style import COLOURS, PALE, SOFT, use_course_style

_ROW = 116


@use_course_style()
def digits(rows: Mapping[str, ArrayLike], *, alt: str, top: float = 16) -> Picture:
    """Titled rows of up to ten digits, whose pixels run from 0 (no ink) to `top`."""
    figure, (axes,) = sheet(_ROW * len(rows))
    with sketch_on(axes) as sketch:
        for row, (title, images) in enumerate(rows.items()):
            sketch.text((5, _ROW * row + 13), title, 15, align="left", bold=True, room=890)
            draw_digits(axes, sketch, np.divide(images, top), (5, _ROW * row + 28), side=80, gap=10)
    return Picture.of(figure, alt)


@use_course_style()
def digit_weights(weights: ArrayLike) -> Picture:
    """Each class's weights as an image: filled squares above 0, and hollow ones below."""
    images = np.reshape(weights, (-1, 64))
    figure, (axes,) = sheet(290)
    with sketch_on(axes) as sketch:
        for k, image in enumerate(images / np.abs(images).max()):
            x, y = 180 * (k % 5) + 104, 132 * (k // 5) + 66
            sketch.text((x - 76, y), k, 22, bold=True)
            for at, value in zip(_places((x, y), 15), image, strict=True):
                if value > 0:
                    sketch.box(at, 15 * value**0.5, COLOURS[5])
                elif value < 0:
                    sketch.box(at, 14 * (-value) ** 0.5, "none", COLOURS[0])
            sketch.box((x, y), 122, "none", PALE)
        key = "A square's area is the size of a weight. Filled is positive, and hollow negative."
        sketch.text((450, 278), key, 15, SOFT)
    alt = "Ten grids of weights. Each is positive on strokes that are special to its digit."
    return Picture.of(figure, alt)


def draw_digits(
    axes: Axes, sketch: Sketch, images: Floats, corner: Point, *, side: float, gap: float
) -> None:
    """A row of images on a sheet. Each has 64 pixels, from 0 (no ink) to 1."""
    for place, ink in enumerate(np.clip(images, 0, 1).reshape(-1, 8, 8)):
        x, y = corner[0] + (side + gap) * place, corner[1]
        extent = x, x + side, y + side, y
        axes.imshow(
            ink, "gray_r", vmin=0, vmax=1.1, extent=extent, aspect="auto", interpolation="nearest"
        )
        sketch.box((x + side / 2, y + side / 2), side, "none", PALE)


def _places(centre: Point, pixel: float) -> Floats:
    down, across = np.divmod(np.arange(64), 8)
    return np.add(centre, pixel * (np.column_stack([across, down]) - 3.5))
