"""Still pictures for lesson 06."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import expit

from course_utils.models.arrays import Floats
from course_utils.models.errors import InputError
from course_utils.models.losses import cross_entropies
from course_utils.models.parameters import read_array
from course_utils.plots.climb import padded
from course_utils.plots.picture import Picture
from course_utils.plots.regions import draw_classes, draw_regions
from course_utils.plots.style import COLOURS, INK, SOFT, label, legend, new_panels, use_course_style

Curve = Callable[[Floats], Floats]


@use_course_style()
def curves(panels: Mapping[str, tuple[ArrayLike, ArrayLike, Curve]], *, alt: str) -> Picture:
    """Each panel has hours, passes, and a fitted function of the hours. It is cut at one half."""
    figure, row = new_panels(len(panels), 250, sharey=True)
    every_hour = np.concatenate([hours for hours, _, _ in panels.values()])
    for axes, (title, (hours, passed, curve)) in zip(row, panels.items(), strict=True):
        points = np.column_stack([hours, passed])
        axes.set(xlim=padded(every_hour), ylim=(-0.2, 1.35), yticks=[0, 0.5, 1])
        grid = np.linspace(*axes.get_xlim(), 300)
        draw_regions(axes, partial(_above_a_half, curve))
        axes.plot(grid, curve(grid), color=COLOURS[5], linewidth=2.2, zorder=3)
        draw_classes(axes, points, np.asarray(passed), 6.5)
        label(axes, title, "hours of study", "passed, and the fit" * (axes is row[0]))
    return Picture.of(figure, alt)


def _above_a_half(curve: Curve, plane: Floats) -> Floats:
    return curve(plane[:, 0]) - 0.5


@use_course_style()
def geometry(w: ArrayLike, b: float, x: ArrayLike) -> Picture:
    """The boundary wᵀx + b = 0, the direction w, and the distance of one point."""
    weights, point = read_array("w", w, range(2)), read_array("x", x, range(2))
    if not (length := float(np.linalg.norm(weights))):
        raise InputError("With w = 0 the score is the same everywhere, so there is no boundary.")
    normal, score = weights / length, float(weights @ point + b)
    foot, nearest = point - score / length * normal, -b / length * normal
    figure, (axes,) = new_panels(1, 340)
    held = np.array([point, foot, nearest, nearest + normal, [0, 0]])
    middle, half = (held.max(axis=0) + held.min(axis=0)) / 2, 0.5 * np.ptp(held, axis=0).max() + 0.7
    axes.set(xlim=middle[0] + np.array([-2, 2]) * half, ylim=middle[1] + np.array([-1, 1]) * half)
    axes.set_aspect("equal")
    draw_regions(axes, lambda grid: grid @ weights + b, 2)
    axes.plot(*np.array([point, foot]).T, "--o", color=INK, markevery=[0])
    axes.plot(*np.array([[0, 0], nearest]).T, "--+", color=SOFT, markevery=[0], markersize=11)
    arrow = {"color": COLOURS[5], "width": 2.5, "headwidth": 10}
    axes.annotate("", tuple(nearest + normal), tuple(nearest), arrowprops=arrow)
    notes = {
        f"x, where g = {score:.3g}": point,
        f"g / ‖w‖ = {score / length:.3g}": (point + foot) / 2,
        "along w": nearest + normal,
        "the origin": np.zeros(2),
    }
    for words, place in notes.items():
        axes.annotate(words, tuple(place), (9, -9), textcoords="offset points", size=10)
    label(axes, "", "x₁", "x₂")
    alt = f"A line with w at right angles to it. The point x is {abs(score) / length:.3g} from it."
    return Picture.of(figure, alt)


@use_course_style()
def sigmoid_and_costs() -> Picture:
    figure, (left, right) = new_panels(2, 250)
    a = np.linspace(-5, 5, 401)
    left.plot(a, expit(a), color=COLOURS[5], linewidth=2.2)
    left.plot(0, 0.5, "o", color=INK)
    label(left, "The sigmoid", "score a", "ŷ")
    costs: Sequence[tuple[str, Floats, str, str]] = [
        ("cross-entropy", cross_entropies(a, np.ones_like(a)), "-", COLOURS[5]),
        ("squared error, (1 − ŷ)²", (1 - expit(a)) ** 2, "--", COLOURS[0]),
        ("count of mistakes", (a < 0).astype(float), ":", INK),
    ]
    lines = [right.plot(a, cost, line, color=colour, lw=2)[0] for _, cost, line, colour in costs]
    legend(right, lines, [name for name, *_ in costs], loc="upper right")
    label(right, "What a score costs when y = 1", "score a", "cost")
    alt = (
        "The S-shaped sigmoid, and three costs. For a very wrong score, only the cross-entropy "
        "still has a slope."
    )
    return Picture.of(figure, alt)
