"""Points in a box, seen from the side, and the plane that cuts it.

The box runs from -1 to 1 each way. It is projected here, as matplotlib's 3-D axes are slow.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, product

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from course_utils.models.arrays import Floats, Ints
from course_utils.plots.regions import draw_classes
from course_utils.plots.style import GREY, INK, PALE, SOFT, fixed_panels, use_course_style

_CORNERS = np.array(list(product([-1.0, 1.0], repeat=3)))
_EDGES = np.array(
    [pair for pair in combinations(_CORNERS, 2) if np.abs(pair[0] - pair[1]).sum() == 2]
)


@dataclass(frozen=True)
class View:
    """Where the eye is, in degrees: round from the front, and up from the floor."""

    turn: float
    tilt: float

    @property
    def axes(self) -> Floats:
        """Three rows: to the right, up, and towards the eye."""
        turn, tilt = np.radians([self.turn, self.tilt])
        right = np.array([np.cos(turn), np.sin(turn), 0])
        eye = np.array([np.sin(turn) * np.cos(tilt), -np.cos(turn) * np.cos(tilt), np.sin(tilt)])
        return np.array([right, np.cross(eye, right), eye])

    def flatten(self, points: Floats) -> Floats:
        return points @ self.axes[:2].T

    def edge_on(self, normal: Floats) -> View:
        """The view from the same side that looks along a plane, or the nearest to it."""
        across = normal @ View(self.turn, 0).axes[2]
        tilt = np.degrees(np.arctan2(-across * np.copysign(1, normal[2]), abs(normal[2])))
        return View(self.turn, float(np.clip(tilt, -20, 40)))


@use_course_style()
def lift_stage() -> tuple[Figure, list[Axes]]:
    """The plane of the two features, and the box."""
    return fixed_panels(380, (66, 50, 300, 300), (400, 0, 490, 380))


def box_backdrop(axes: Axes) -> None:
    axes.set(xlim=(-2.35, 2.0), ylim=(-1.75, 1.62))
    axes.set_axis_off()


def draw_box(axes: Axes, view: View, names: Sequence[str]) -> None:
    floor = _CORNERS[[0, 2, 6, 4]]
    axes.fill(*view.flatten(floor).T, color="#F4F4F4", zorder=0)
    ends = view.flatten(_EDGES)
    axes.plot(ends[..., 0].T, ends[..., 1].T, color=PALE, linewidth=1, zorder=1)
    places = view.flatten(np.array([[0, -1, -1], [1, 0, -1], [-1, -1, 0]]))
    offsets = np.array([[-0.05, -0.15], [0.12, -0.15], [-0.14, 0]])
    for (x, y), name, angle in zip(places + offsets, names, (0, 0, 90), strict=True):
        axes.text(x, y, name, ha="center", va="center", rotation=angle, size=11, color=INK)


def draw_scene(
    axes: Axes, view: View, points: Floats, labels: Ints, plane: tuple[Floats, float] | None
) -> None:
    """The plane is where wᵀx + b = 0. It veils the points that lie behind it."""
    in_front = np.ones(len(points), dtype=bool)
    if plane is not None:
        w, b = plane
        in_front = (points @ w + b) * (w @ view.axes[2]) >= 0
        if len(cut := view.flatten(_crossings(w, b))):
            around = np.argsort(np.arctan2(*(cut - cut.mean(axis=0)).T))
            axes.fill(
                *cut[around].T, facecolor=(GREY, 0.3), edgecolor=SOFT, linewidth=1.6, zorder=3
            )
    for chosen, zorder in [(~in_front, 2), (in_front, 4)]:
        if chosen.any():
            for markers in draw_classes(axes, view.flatten(points[chosen]), labels[chosen], 5.5):
                markers.set_zorder(zorder)


def _crossings(w: Floats, b: float) -> Floats:
    """Where the plane meets the edges of the box."""
    scores = _EDGES @ w + b
    crossed = scores.prod(axis=1) < 0
    start, end = _EDGES[crossed, 0], _EDGES[crossed, 1]
    share = scores[crossed, 0] / (scores[crossed, 0] - scores[crossed, 1])
    return start + share[:, None] * (end - start)
