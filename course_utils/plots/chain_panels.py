"""The panels of the chain stepper, beside its diagram."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from course_utils.models.arrays import Floats
from course_utils.plots.sketch import Sketch, sheet, tint
from course_utils.plots.style import COLOURS, INK, MARKERS, SOFT, label

HEIGHT = 340
DIAGRAM_CENTRE = np.array([188, 152])
# Twenty single steps, and then two leaps, which are drawn at these places along the axis.
# One leap is odd and one even, so that a chain of period 2 does not seem to settle.
TIMES = (*range(1, 21), 101, 10_000)
_PLACES = np.array([*range(1, 21), 22, 29])
_TRAIL = 20


def chain_stage() -> tuple[Figure, list[Axes]]:
    return sheet(HEIGHT, (430, 78, 255, 232), (722, 78, 172, 232))


def distribution_backdrop(axes: Axes, stationary: Floats | None) -> None:
    axes.set(xlim=(0, 31), ylim=(-0.03, 1.03))
    axes.set_xticks([1, 5, 10, 15, 22, 29], ["1", "5", "10", "15", "101", "10,000"])
    label(axes, "Probability of each state", "step t")
    if stationary is not None:
        axes.hlines(stationary, 0, 31, COLOURS[: len(stationary)], ":", linewidth=1.2)


def draw_distributions(axes: Axes, so_far: Floats) -> None:
    """One row for each of the first few TIMES."""
    places = np.insert(_PLACES[: len(so_far)].astype(float), range(20, len(so_far)), np.nan)
    for k, curve in enumerate(np.insert(so_far, range(20, len(so_far)), np.nan, axis=0).T):
        axes.plot(places, curve, color=COLOURS[k], marker=MARKERS[k], markersize=4, linewidth=1.2)


def visits_backdrop(axes: Axes, n_states: int, stationary: Floats | None) -> None:
    axes.set(xlim=(-0.6, n_states - 0.4), ylim=(-0.03, 1.03), xticks=[])
    label(axes, "This walker's time")
    # Each bar stands on the marker of its state's curve, so the two panels are each other's key.
    for k in range(n_states):
        axes.plot(k, -0.07, MARKERS[k], color=COLOURS[k], markersize=5, clip_on=False)
    if stationary is not None:
        middles = np.arange(n_states)
        axes.hlines(stationary, middles - 0.5, middles + 0.5, INK, ":", linewidth=1.8)


def draw_visits(sketch: Sketch, axes: Axes, states: Sequence[object], shares: Floats) -> None:
    K = len(states)
    axes.bar(range(K), shares, width=0.5, color=COLOURS[:K])
    pitch = 172 / (K + 0.2)
    for k, state in enumerate(states):
        sketch.text((722 + pitch * (k + 0.6), 286), state, 13, room=pitch - 3)


def draw_trail(sketch: Sketch, states: Sequence[object], trail: Sequence[int]) -> None:
    sketch.text((4, 326), "walk" if len(trail) <= _TRAIL else "walk …", 13, SOFT, align="left")
    for slot, k in enumerate(trail[-_TRAIL:]):
        at = (76 + 42 * slot, 326)
        sketch.box(at, (40, 22), tint(COLOURS[k], 0.3))
        sketch.text(at, states[k], 12, room=37)
