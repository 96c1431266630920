"""Lesson 06's third stepper: a basis function lifts the points until a plane separates them."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
from matplotlib.axes import Axes

from course_utils.datasets.classes import four_corners, ring
from course_utils.models.arrays import Floats
from course_utils.models.logistic_regression import LogisticRegression
from course_utils.plots import lift as plot
from course_utils.plots.camera import Film
from course_utils.plots.lift import View
from course_utils.plots.regions import draw_classes, draw_regions, plane_backdrop
from course_utils.widgets.controls import choice
from course_utils.widgets.stepper import Stepper

DATA = {"A ring": ring, "Four corners": four_corners}
BASES: dict[str, Callable[[Floats, Floats], Floats]] = {
    "x₁² + x₂²": lambda x1, x2: x1**2 + x2**2,
    "x₁ x₂": lambda x1, x2: x1 * x2,
    "x₁²": lambda x1, x2: x1**2,
    "exp(−x₁² − x₂²)": lambda x1, x2: np.exp(-(x1**2) - x2**2),
    "|x₁ + x₂|": lambda x1, x2: np.abs(x1 + x2),
    "2x₁ + x₂": lambda x1, x2: 2 * x1 + x2,
}
PRESETS = {
    "A ring, lifted into a bowl": {"data": "A ring", "basis": "x₁² + x₂²"},
    "Four corners, lifted into a saddle": {"data": "Four corners", "basis": "x₁ x₂"},
    "The wrong basis": {"data": "Four corners", "basis": "x₁² + x₂²"},
    "A linear basis": {"data": "A ring", "basis": "2x₁ + x₂"},
}
_REACH = 2.3  # of the box, in the features' units
_OPENING_VIEW = View(turn=25, tilt=22)
_HEIGHTS = (0, 0.25, 0.5, 0.75, 1, 1, 1, 1, 1)
_CUT, _EDGE_ON = 5, 7  # the frames at which the plane appears, and is seen from its edge


def lift_stepper(*, preset: str | None = None) -> Stepper:
    """Raise each point to the height of a third feature, and fit a plane."""
    controls = {
        "data": choice("Data", list(DATA), 200),
        "basis": choice("Third feature", list(BASES), 200),
    }
    return Stepper("Lifting the data", _film, plot.lift_stage(), controls, PRESETS, preset)


def _film(data: str, basis: str) -> Film:
    X, labels = DATA[data]()

    def lifted(points: Floats) -> Floats:
        return np.column_stack([points, BASES[basis](*points.T)])

    raised = lifted(X)
    flat, curved = (LogisticRegression(l2=0.1).fit(each, labels) for each in (X, raised))
    # In the box's own coordinates, which run from -1 to 1.
    centre = np.array([0, 0, (raised[:, 2].max() + raised[:, 2].min()) / 2])
    halves = np.array([_REACH, _REACH, np.ptp(raised[:, 2]) / 1.9])
    in_box = (raised - centre) / halves
    plane = curved.coef_[0] * halves, float(curved.decision_function([centre])[0])
    edge_on = _OPENING_VIEW.edge_on(plane[0])

    def draw_frame(panels: Sequence[Axes], index: int) -> None:
        if index == 0:
            draw_regions(panels[0], flat.decision_function, 2)
        elif index == len(_HEIGHTS) - 1:
            draw_regions(panels[0], lambda grid: curved.decision_function(lifted(grid)))
        draw_classes(panels[0], X, labels, 5.5)
        tilt = np.interp(
            index,
            [_CUT, _EDGE_ON, _EDGE_ON + 1],
            [_OPENING_VIEW.tilt, edge_on.tilt, _OPENING_VIEW.tilt],
        )
        view = View(_OPENING_VIEW.turn, float(tilt))
        points = np.column_stack([in_box[:, :2], _HEIGHTS[index] * (in_box[:, 2] + 1) - 1])
        plot.draw_box(panels[1], view, ["x₁", "x₂", basis])
        plot.draw_scene(panels[1], view, points, labels, plane if index >= _CUT else None)

    before, after = np.sum(flat.predict(X) != labels), np.sum(curved.predict(raised) != labels)
    captions = [
        f"In the plane, logistic regression gets {before} of the {len(X)} points wrong.",
        *(
            f"Each point rises to the height {basis}: {height:.0%} of the way."
            for height in _HEIGHTS[1:_CUT]
        ),
        f"With three features, a linear boundary is a plane. This one gets {after} wrong.",
        "We move our eye towards the plane's edge.",
        "No plane parts these classes."
        if after
        else "From its edge, the plane is a line with a class on each side.",
        f"Back in two features, the same boundary is drawn on the left, with {after} points wrong.",
    ]
    corners = np.array([[-_REACH] * 2, [_REACH] * 2])
    backdrops = [partial(plane_backdrop, X=corners, names=["x₁", "x₂"]), partial(plot.box_backdrop)]
    return Film(captions, backdrops, draw_frame, still=len(_HEIGHTS) - 1)
