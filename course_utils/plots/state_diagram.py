"""A chain as circles and arrows."""

from collections.abc import Sequence

import numpy as np

from course_utils.models.arrays import Floats
from course_utils.models.errors import InputError
from course_utils.models.markov_chain import MarkovChain
from course_utils.plots.sketch import Point, Sketch, tint, width_of
from course_utils.plots.style import COLOURS, GREY, INK, state_colour

MOST_LABELS = 12  # beyond this, only the arrows that the walker may take next carry numbers


def check_drawable(chain: MarkovChain) -> None:
    if chain.order != 1 or len(chain.states) > len(COLOURS):
        raise InputError(f"The diagram is for chains of order 1, with up to {len(COLOURS)} states.")


def draw_state_diagram(
    sketch: Sketch,
    centre: Point,
    states: Sequence[object],
    transition: Floats,
    trail: Sequence[int] = (),
) -> None:
    """About 370 pixels wide and 310 tall. The `trail` is where a walker has been, up to now."""
    K = len(states)
    radius = 32 if K < 5 else 25
    # Two states sit side by side, three stand on a base, and four make a square.
    angles = 2 * np.pi * np.arange(K) / K + {2: np.pi, 3: 5 * np.pi / 6}.get(K, 5 * np.pi / 4)
    outward = np.column_stack([np.cos(angles), np.sin(angles)])
    reach = {1: (0, 0), 2: (85, 0), 3: (112, 100), 4: (120, 108)}.get(K, (108, 84))
    places = centre + outward * reach + (0, 30 * (K == 3))
    arrows = [(j, k) for j in range(K) for k in range(K) if transition[j, k] > 0]
    routes = {
        (j, k): _loop(places[j], outward[j], radius)
        if j == k
        else _arc(places[j], places[k], radius)
        for j, k in arrows
    }
    just_taken = tuple(trail[-2:])
    for arrow in sorted(arrows, key=lambda arrow: arrow == just_taken):
        colour, thickness = (INK, 4) if arrow == just_taken else (GREY, 1 + 1.5 * transition[arrow])
        sketch.arrow(routes[arrow], colour, thickness)
    for j, k in arrows:
        if len(arrows) <= MOST_LABELS or j in trail[-1:] or not trail:
            route, words = routes[j, k], f"{transition[j, k]:.2g}"
            at = route[len(route) * (5 if j == k or K < 4 else 3) // 10]
            sketch.box(at, (width_of(words, 13) + 6, 15), "white")
            sketch.text(at, words, 13, bold=(j, k) == just_taken)
    for k, state in enumerate(states):
        is_here = k in trail[-1:]
        sketch.disc(
            places[k],
            radius,
            tint(state_colour(k), 0.3),
            INK if is_here else state_colour(k),
            4 if is_here else 2,
        )
        sketch.text(places[k] - (0, 6 * is_here), state, 14, room=1.7 * radius)
        if is_here:
            sketch.disc(places[k] + (0, 0.45 * radius), 6, INK)


def _arc(source: Point, target: Point, radius: float) -> Floats:
    """Bowed to its left, so that the arrow coming back does not lie on it."""
    across = target - source
    bend = (source + target) / 2 + 0.2 * np.array([across[1], -across[0]])
    s = np.linspace(0, 1, 120)[:, None]
    curve = (1 - s) ** 2 * source + 2 * s * (1 - s) * bend + s**2 * target
    return _outside(_outside(curve, source, radius), target, radius)


def _loop(place: Point, outward: Point, radius: float) -> Floats:
    angles = np.arctan2(outward[1], outward[0]) + np.linspace(-np.pi, np.pi, 80)
    ring = place + outward * (radius + 10) + 19 * np.column_stack([np.cos(angles), np.sin(angles)])
    return _outside(ring, place, radius)


def _outside(points: Floats, centre: Point, radius: float) -> Floats:
    return points[np.hypot(*(points - centre).T) > radius + 2]
