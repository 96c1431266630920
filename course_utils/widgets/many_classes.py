"""Lesson 06's second stepper: several lines, the regions that they leave in doubt, and softmax."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import NamedTuple

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from course_utils import datasets
from course_utils.datasets.classes import pinwheel, round_classes
from course_utils.models import many_classes as model
from course_utils.models.arrays import Floats, Ints
from course_utils.models.logistic_regression import LogisticRegression
from course_utils.models.many_classes import Discriminants
from course_utils.plots import claims as plot
from course_utils.plots.camera import Film
from course_utils.plots.regions import draw_classes, draw_regions, plane_backdrop
from course_utils.widgets.controls import choice
from course_utils.widgets.stepper import Stepper

METHODS = {"one against all": model.one_against_all, "pairwise": model.pairwise}
PRESETS = {
    "One against all": {"data": "Three corners", "method": "one against all"},
    "On a pinwheel": {"data": "Pinwheel", "method": "one against all"},
    "Pairwise": {"data": "Pinwheel", "method": "pairwise"},
    "A class in the middle": {"data": "Three in a row", "method": "one against all"},
    "The same, pairwise": {"data": "Three in a row", "method": "pairwise"},
    "Penguins": {"data": "Penguins", "method": "one against all"},
}


class _Data(NamedTuple):
    X: Floats
    labels: Ints
    classes: Sequence[str] = ("class 1", "class 2", "class 3")
    names: Sequence[str] = ("feature 1", "feature 2")


def many_classes_stepper(*, preset: str | None = None) -> Stepper:
    """Fit the lines one at a time, and then settle what they leave open."""
    controls = {
        "data": choice("Data", list(_lesson_data()), 200),
        "method": choice("Method", list(METHODS), 200),
    }
    return Stepper("Lines for many classes", _film, plot.claims_stage(), controls, PRESETS, preset)


@cache
def _lesson_data() -> dict[str, _Data]:
    penguins = datasets.penguins().dropna(subset="bill_length_mm")
    species, names = pd.factorize(penguins["species"], sort=True)
    lengths = penguins[["flipper_length_mm", "bill_length_mm"]].to_numpy()
    corners = round_classes([[-3.4, -1.2], [3.4, -1.4], [0.2, 2.2]], [0.7, 1.3, 1.0])
    four = round_classes([[-4, -1.8], [4, -1.4], [-2.2, 2], [2.4, 2.2]], [0.6, 1.0, 0.8, 0.7])
    return {
        "Three corners": _Data(*corners),
        "Pinwheel": _Data(*pinwheel()),
        "Three in a row": _Data(*round_classes([[-3.5, -1], [0, 0], [3.5, 1]], [0.6] * 3)),
        "Four classes": _Data(*four, [f"class {k}" for k in range(1, 5)]),
        "Penguins": _Data(
            lengths, species, list(names), ["flipper length (mm)", "bill length (mm)"]
        ),
    }


def _film(data: str, method: str) -> Film:
    X, labels, classes, names = _lesson_data()[data]
    lines = METHODS[method](X, labels)
    by_score, by_distance = (
        partial(model.claim_strengths, lines, by_distance=each) for each in (False, True)
    )
    softmax = LogisticRegression().fit(X, labels).decision_function
    n_claims = np.sum(model.claim_strengths(lines, X) > 0, axis=1)

    def wrong(scores: Callable[[Floats], Floats]) -> str:
        return f"Errors: {np.sum(scores(X).argmax(axis=1) != labels)} of {len(X)}."

    def draw_settled(scores: Callable[[Floats], Floats], axes: Axes) -> None:
        draw_regions(axes, scores, 150)
        plot.draw_all_lines(axes, lines)

    rule, merit = "its own line says so", "whose score is highest"
    if method == "pairwise":
        rule, merit = "it beats every other class there", "that loses by least"
    frames: list[tuple[str, Callable[[Axes], object]]] = [
        (f"{len(classes)} classes, and a line has only two sides.", lambda axes: None),
        *(
            (_introduce(lines, n, classes), partial(plot.draw_one_line, lines=lines, number=n))
            for n in range(len(lines.w))
        ),
        (
            f"A class claims a point if {rule}. "
            f"Points with several claims: {np.sum(n_claims > 1)}. "
            f"With none: {np.sum(n_claims == 0)}.",
            partial(plot.draw_claims, lines=lines),
        ),
        (
            f"Settled by score: a point in doubt goes to the class {merit}. {wrong(by_score)}",
            partial(draw_settled, by_score),
        ),
        (
            f"Settled by distance: each score is first divided by its ‖w‖. {wrong(by_distance)}",
            partial(draw_settled, by_distance),
        ),
        (
            f"Softmax fits all the scores together, and leaves nothing to settle. {wrong(softmax)}",
            partial(draw_regions, scores=softmax, fineness=150),
        ),
    ]

    def draw_frame(panels: Sequence[Axes], index: int) -> None:
        frames[index][1](panels[0])
        draw_classes(panels[0], X, labels, 5.2)

    backdrops = [
        partial(plane_backdrop, X=X, names=names, to_scale=True),
        partial(plot.key_backdrop, classes=classes),
    ]
    return Film([caption for caption, _ in frames], backdrops, draw_frame, still=len(lines.w) + 1)


def _introduce(lines: Discriminants, number: int, classes: Sequence[str]) -> str:
    first, *second = (classes[k] for k in np.flatnonzero(lines.sides[number]).tolist())
    against = f"{second[0]}, fitted to those two alone" if second else "all the rest"
    length = np.linalg.norm(lines.w[number])
    return (
        f"Line {number + 1}: {first} against {against}. Its weights have length ‖w‖ = {length:.2f}."
    )
