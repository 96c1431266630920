"""Words in a sentence with a window over them, and words at their places in a plane."""

from collections.abc import Sequence
from itertools import product

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from course_utils.models.arrays import Floats, Ints
from course_utils.plots.sketch import Sketch, sheet, tint, width_of
from course_utils.plots.style import COLOURS, GREY, INK, PALE, SOFT

CENTRE, CONTEXT = COLOURS[0], COLOURS[5]
PLANE = np.array([665.0, 190.0]), 145  # its middle, and half of its height, in pixels


def window_stage() -> tuple[Figure, list[Axes]]:
    return sheet(320)


def plane_stage() -> tuple[Figure, list[Axes]]:
    return sheet(380)


def draw_window(sketch: Sketch, words: Sequence[str], pairs: Ints, centre: int) -> None:
    """The sentence, and under each word so far, the contexts that it must predict."""
    pitch = min(890 / len(words), 130)
    xs = 450 + pitch * (np.arange(len(words)) - (len(words) - 1) / 2)
    contexts = pairs[pairs[:, 0] == centre, 1]
    for s in contexts:
        along = np.linspace(0, np.pi, 40)
        across = xs[centre] + (xs[s] - xs[centre]) * (1 - np.cos(along)) / 2
        sketch.arrow(
            np.column_stack([across, 92 - (26 + 14 * abs(s - centre)) * np.sin(along)]), CONTEXT, 2
        )
    for t, (x, word) in enumerate(zip(xs, words, strict=True)):
        colour = CENTRE if t == centre else CONTEXT if t in contexts else GREY
        fill = "white" if colour == GREY else tint(colour)
        sketch.box((x, 112), (pitch - 6, 36), fill, colour, 3 if t == centre else 1.2)
        sketch.text((x, 112), word, 18, bold=t == centre, room=pitch - 14)
        for row, s in enumerate(pairs[pairs[:, 0] == t, 1] if t <= centre else []):
            ink = INK if t == centre else GREY
            sketch.text((x, 150 + 22 * row), f"→ {words[s]}", 15, ink, room=pitch - 8)


def draw_table(sketch: Sketch, rows: Sequence[Sequence[str]], current: int | None = None) -> None:
    """On the left of the sheet. The first row is the header."""
    xs = np.linspace(195, 385, len(rows[0]) - 1)
    for row, (name, *cells) in enumerate(rows):
        y = 24 + 32 * row
        if row == current:
            sketch.box((215, y), (420, 30), tint(GREY, 0.25))
        sketch.text((12, y), name, 17, align="left", bold=row in (0, current), room=140)
        for x, cell in zip(xs, cells, strict=True):
            sketch.text((x, y), cell, 16, bold=row == 0, room=180 / len(cells) + 14)
    sketch.line([(5, 40), (425, 40)], PALE, 1.5)


def on_plane(points: Floats, reach: float) -> Floats:
    """Pixels for points about the origin, of which the plane shows up to `reach` each way."""
    middle, half = PLANE
    return middle + points * (1, -1) * half / (reach or 1)


def draw_axes(sketch: Sketch) -> None:
    for ends in np.array([[[-1.2, 0], [1.2, 0]], [[0, -1.2], [0, 1.2]]]):
        sketch.line(on_plane(ends, 1), PALE, 1.2)


def draw_vector(sketch: Sketch, start: Floats, end: Floats, colour: str, thickness: float) -> None:
    if np.linalg.norm(end - start) > 8 + 1.6 * thickness:
        sketch.arrow([start, end], colour, thickness)
    else:
        sketch.line([start, end], colour, thickness)


def draw_names(
    sketch: Sketch,
    places: Floats,
    names: Sequence[str],
    colours: Sequence[str],
    bold: Sequence[int] = (),
    arrows: Sequence[tuple[Floats, Floats]] = (),
) -> None:
    """Each name takes the nearest spot beside its place that hides no place, line or name."""
    taken = [(place, np.array([8.0, 8.0])) for place in places]
    taken += [dot for ends in arrows for dot in _dots_along(*ends)]
    for n, (place, name, colour) in enumerate(zip(places, names, colours, strict=True)):
        size = np.array([min(width_of(name[:40], 16, True), 130) + 4, 19])
        outward = 1 if place[0] > PLANE[0][0] else -1
        spots = [
            place + np.array([side * (size[0] / 2 + 8), 19 * drop])
            for drop, side in sorted(
                product(range(-8, 9), (outward, -outward)),
                key=lambda spot: abs(spot[0]) + 1.5 * (spot[1] != outward),
            )
        ]
        inside = [
            spot
            for spot in spots
            if 446 < spot[0] - size[0] / 2 < 886 - size[0] and 10 < spot[1] < 370
        ]
        free = (
            spot
            for spot in inside
            if all((2 * np.abs(spot - other) >= size + extent).any() for other, extent in taken)
        )
        spot = next(free, spots[0])
        taken.append((spot, size))
        if spot[1] != place[1]:
            leader = place, spot + np.sign(place[0] - spot[0]) * size * (0.5, 0)
            sketch.line(leader, GREY, 0.8)
            taken += _dots_along(*leader)
        sketch.text(spot, name, 16, colour, bold=n in bold, room=130)


def _dots_along(start: Floats, end: Floats) -> list[tuple[Floats, Floats]]:
    n_dots = 2 + int(np.linalg.norm(end - start) / 10)
    return [(dot, np.ones(2)) for dot in np.linspace(start, end, n_dots)]


def draw_map(
    sketch: Sketch, points: Floats, names: Sequence[str], n_asked: int, current: int | None
) -> None:
    """The words that were asked about come first. Three are an analogy, and get arrows."""
    sketch.box(PLANE[0], (446, 372), "none", PALE)
    centred = points - (points.max(axis=0) + points.min(axis=0)) / 2
    places = on_plane(centred, np.abs(centred).max())
    arrows = []
    if n_asked == 3 < len(names):
        arrows = [(places[0], places[1]), (places[2], places[current or 3])]
    for start, end in arrows:
        draw_vector(sketch, start, end, CENTRE, 2)
    colours = [
        CENTRE if n < n_asked else CONTEXT if n == current else SOFT for n in range(len(names))
    ]
    for n, colour in enumerate(colours):
        sketch.disc(places[n], 6 if n < n_asked or n == current else 3.5, colour)
    draw_names(sketch, places, names, colours, [*range(n_asked), current or 0], arrows)
