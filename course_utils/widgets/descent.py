"""Lesson 06's first stepper: gradient descent on the cross-entropy of two weights."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial

import numpy as np
from matplotlib.axes import Axes

from course_utils import datasets
from course_utils.datasets.textbook import HOURS, PASSED
from course_utils.models.arrays import Floats, Ints
from course_utils.models.descent import descend, gradient_steps
from course_utils.models.linear import Problem, error_and_gradient, with_ones
from course_utils.models.solvers import minimise
from course_utils.models.trace import Trace
from course_utils.plots import descent_panels as plot
from course_utils.plots.camera import Film
from course_utils.typeset.numbers import rounded
from course_utils.widgets import parsing
from course_utils.widgets.controls import choice, text_box
from course_utils.widgets.stepper import Stepper

type Gradient = Callable[[Floats, Floats, Floats], Floats]  # from X, y and w to ∇E
MOST_STEPS = 1000

_USUAL = {"data": "Hours of study", "standardised": True, "rate": "0.1", "l2": "0"}
PRESETS = {
    "A good rate": _USUAL,
    "A rate too small": _USUAL | {"rate": "0.0005"},
    "A rate too large": _USUAL | {"rate": "1"},
    "Too large, with a penalty": _USUAL | {"rate": "1.2", "l2": "2"},
    "Unscaled features": _USUAL | {"data": "Penguins", "standardised": False, "rate": "0.004"},
    "The same, standardised": _USUAL | {"data": "Penguins", "rate": "0.3"},
    "Separable data": _USUAL | {"data": "Separable penguins"},
    "Separable, with a penalty": _USUAL | {"data": "Separable penguins", "l2": "1"},
}


@dataclass(frozen=True)
class _Data:
    X: Floats
    labels: Ints
    names: tuple[str, ...]
    units: tuple[str, ...]
    separable: bool = False


def descent_stepper(*, preset: str | None = None, gradient: Gradient | None = None) -> Stepper:
    """Step downhill from weights of 0. Pass your own `gradient(X, y, w)` to watch it work."""
    controls = {
        "data": choice("Data", list(_lesson_data()), 170),
        "standardised": choice("Features", [("standardised", True), ("own units", False)], 140),
        "rate": text_box("Rate η", partial(parsing.between, 1e-12, 1e6), 100),
        "l2": text_box("Penalty λ", partial(parsing.between, 0, 1e6), 100),
    }
    stage = plot.descent_stage()
    return Stepper("Gradient descent", partial(_film, gradient), stage, controls, PRESETS, preset)


def steps_to_show(n_steps: int) -> list[int]:
    """The first ten, and then ever longer leaps up to the last."""
    leaps = [12, 15, 20, 25, 30, 40, 50, 75, 100, 200, 500]
    return [step for step in [*range(11), *leaps] if step < n_steps] + [n_steps]


@cache
def _lesson_data() -> dict[str, _Data]:
    penguins = datasets.penguins().dropna()

    def adelie_and(other: str, measure: str, separable: bool) -> _Data:
        # Twenty of each, centred, so that the boundary passes through 0 and needs no intercept.
        two = penguins[penguins["species"].isin(["Adelie", other])].groupby("species").tail(20)
        X = two[[f"{measure}_mm", "flipper_length_mm"]].to_numpy() / (10, 1)
        labels = (two["species"] == other).to_numpy().astype(np.intp)
        names = measure.replace("_", " "), "flipper length"
        return _Data(X - X.mean(axis=0), labels, names, ("cm, centred", "mm, centred"), separable)

    return {
        "Hours of study": _Data(np.c_[HOURS,], np.array(PASSED), ("study",), ("hours",)),
        "Penguins": adelie_and("Chinstrap", "bill_length", separable=False),
        "Separable penguins": adelie_and("Gentoo", "bill_depth", separable=True),
    }


def _film(own: Gradient | None, data: str, standardised: bool, rate: float, l2: float) -> Film:
    chosen = _lesson_data()[data]
    X, units = chosen.X, chosen.units
    if standardised:
        X, units = (X - X.mean(axis=0)) / X.std(axis=0), ("standardised",) * len(units)
    axis_names = [*map("{} ({})".format, chosen.names, units, strict=False), "P(pass)"][:2]
    problem, names = Problem(X, chosen.labels.astype(float), l2=l2), ("w₁", "w₂")
    if X.shape[1] == 1:
        problem, names = Problem(with_ones(X), problem.targets, l2=np.array([0, l2])), ("b", "w")

    def objective(weights: Floats) -> tuple[float, Floats]:
        error, gradient = error_and_gradient(problem, weights)
        if own is not None:
            gradient = own(problem.X, problem.targets, weights) + problem.l2 * weights
        return error, gradient

    trace = descend(
        gradient_steps(objective, np.zeros(2), rate),
        n_samples=len(X),
        max_iter=MOST_STEPS,
        tol=1e-8,
    )
    path, errors = np.array([step.params for step in trace.steps]), trace.objectives
    best = None if chosen.separable and not l2 else minimise(problem, max_iter=100, tol=1e-12).final
    lowest, least = (None, None) if best is None else (best.params, best.objective)
    shown = steps_to_show(len(path) - 1)

    def draw_frame(panels: Sequence[Axes], index: int) -> None:
        step = shown[index]
        plot.draw_fit(panels[0], X, chosen.labels, path[step])
        plot.draw_path(panels[1], path[: step + 1])
        plot.draw_weights(panels[2], path[: step + 1], names)
        plot.draw_error(panels[3], errors[: step + 1], least)

    remarks = [_next_move(objective(path[step])[1], rate) for step in shown[:-1]]
    captions = [
        f"Step {step:,}. ({', '.join(names)}) = {_pair(path[step])}, and "
        f"E = {rounded(errors[step])}. {remark}"
        for step, remark in zip(shown, [*remarks, _ending(trace, least)], strict=True)
    ]
    corners = _corners(path, lowest)
    backdrops = [
        partial(plot.fit_backdrop, X=X, names=axis_names),
        partial(
            plot.contours_backdrop, problem=problem, corners=corners, lowest=lowest, names=names
        ),
        partial(plot.history_backdrop, values=path, title="Weights", x_name=""),
        partial(plot.history_backdrop, values=errors, title="Error E", x_name="step (log scale)"),
    ]
    return Film(captions, backdrops, draw_frame, still=4)


def _corners(path: Floats, lowest: Floats | None) -> Floats:
    """Room for the whole path, and for the far side of the lowest point."""
    return path if lowest is None else np.vstack([path, 1.4 * lowest, -0.1 * lowest])


def _pair(values: Floats) -> str:
    return f"({', '.join(map(rounded, values))})"


def _next_move(gradient: Floats, rate: float) -> str:
    return f"The gradient is {_pair(gradient)}, so the next step adds {_pair(-rate * gradient)}."


def _ending(trace: Trace[Floats], least: float | None) -> str:
    before_last, last = np.diff([step.params for step in trace.steps[-3:]], axis=0)[[0, -1]]
    if trace.final.iteration == MOST_STEPS and before_last @ last < 0:
        return "We stop here. The weights hop across the valley and back, and do not settle."
    if trace.stop == "diverged":
        return f"Descent has diverged: it began at E = {rounded(trace.steps[0].objective)}."
    if least is None:
        return "We stop here, but there is no bottom: longer weights always have a lower error."
    if trace.stop == "converged":
        return "The ground is level: descent has converged."
    return f"We stop here, short of the bottom (the star), where E = {rounded(least)}."
