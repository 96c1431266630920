"""Lesson 07's first stepper: two hidden units bend the plane until a line is enough."""

from collections.abc import Sequence
from functools import partial

import numpy as np
from matplotlib.axes import Axes

from course_utils.datasets.classes import arch, four_corners, ring
from course_utils.models.activations import ACTIVATIONS
from course_utils.models.arrays import Floats
from course_utils.models.logistic_regression import LogisticRegression
from course_utils.models.mlp import MLPClassifier
from course_utils.plots import bending as plot
from course_utils.plots.camera import Film
from course_utils.plots.regions import draw_classes, draw_regions, plane_backdrop
from course_utils.widgets.controls import choice
from course_utils.widgets.stepper import Stepper

DATA = {"An arch": arch, "Four corners (XOR)": four_corners, "A ring": ring}
_USUAL = {"data": "An arch", "activation": "tanh", "seed": 1}
PRESETS = {
    "An arch": _USUAL,
    "XOR": _USUAL | {"data": "Four corners (XOR)"},
    "XOR, from a bad start": _USUAL | {"data": "Four corners (XOR)", "seed": 5},
    "No activation": _USUAL | {"activation": "identity"},
    "Two units are too few": _USUAL | {"data": "A ring"},
}
# How much of the weighted sums, and then of the activation, each frame has applied.
_STAGES = [(n / 3, 0.0) for n in range(4)] + [(1, n) for n in (0.08, 0.16, 0.35, 1, 1, 1)]
_LINE = 8  # the frame at which the output unit's line appears


def bending_stepper(*, preset: str | None = None) -> Stepper:
    """Train two hidden units, and carry the plane through them."""
    controls = {
        "data": choice("Data", list(DATA), 200),
        "activation": choice("Activation", ["tanh", "identity"], 150),
        "seed": choice("Start", range(1, 7), 100),
    }
    return Stepper("Bending the plane", _film, plot.bending_stage(), controls, PRESETS, preset)


def _film(data: str, activation: str, seed: int) -> Film:
    X, labels = DATA[data]()
    model = MLPClassifier(
        2, activation, learning_rate=0.03, batch_size=len(X), max_iter=250, tol=0, random_state=seed
    ).fit(X, labels)
    (W, b, _), (U, c, _) = model.layers_
    # Swapping the units, or negating both, changes no prediction. It spares the plane a somersault.
    relabelling = np.eye(2) if np.linalg.det(W) > 0 else np.eye(2)[::-1]
    relabelling = relabelling * np.sign(np.trace(relabelling @ W))
    W, b, u = relabelling @ W, relabelling @ b, relabelling @ U[0]
    squash = ACTIVATIONS[activation].function
    widest = np.abs(plot.MESH @ W.T + b).max()

    def carried(points: Floats, summed: float, squashed: float) -> Floats:
        scores = points @ W.T + b
        if squashed:
            return squash(squashed * scores) / squash(squashed * widest)
        return (1 - summed) * points / plot.REACH + summed * scores / widest

    def draw_frame(panels: Sequence[Axes], index: int) -> None:
        for axes, stage in zip(panels, [(0, 0), _STAGES[index]], strict=True):
            zoom = plot.REACH if axes is panels[0] else 1
            plot.draw_mesh(axes, zoom * carried(plot.MESH, *stage))
            draw_classes(axes, zoom * carried(X, *stage), labels, 5.5)
        summed, squashed = _STAGES[index]
        names = ("The hidden units", "h") if squashed else ("Their scores", "a")
        plot.name_morph(panels[1], *(names if summed else ("The inputs", "x")))
        if index >= _LINE:
            draw_regions(panels[1], lambda h: squash(widest) * h @ u + c[0], 2)
        if index > _LINE:
            draw_regions(panels[0], model.predict_log_proba)

    before = np.sum(LogisticRegression().fit(X, labels).predict(X) != labels)
    after = np.sum(model.predict(X) != labels)
    effect = (
        "tanh squashes each score to between −1 and 1"
        if activation == "tanh"
        else "The identity changes nothing"
    )
    captions = [
        f"Logistic regression gets {before} of these {len(X)} points wrong. Watch the grid.",
        *(
            f"The weighted sums, {share:.0%} of the way. They turn and stretch the plane, but "
            "lines stay straight."
            for share, _ in _STAGES[1:4]
        ),
        *(f"The activation, {share:.0%} of the way. {effect}." for _, share in _STAGES[4:_LINE]),
        f"The output unit is logistic regression on h₁ and h₂. Its line gets {after} wrong.",
        f"The same boundary is now drawn on the left too, with {after} points wrong. We stop here.",
    ]
    corners = np.array([[-plot.REACH] * 2, [plot.REACH] * 2])
    plane = partial(plane_backdrop, X=corners, names=["x₁", "x₂"], title="The inputs")
    return Film(captions, [plane, partial(plot.morph_backdrop)], draw_frame, still=9)
