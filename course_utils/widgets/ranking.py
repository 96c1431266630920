"""Lesson 06's last stepper: the direction w turns until the items fall in the wanted order."""

from collections.abc import Sequence
from functools import partial
from string import ascii_uppercase

import numpy as np
from matplotlib.axes import Axes

from course_utils.datasets.textbook import ITEMS
from course_utils.models.arrays import Floats
from course_utils.models.descent import descend, gradient_steps
from course_utils.models.errors import InputError
from course_utils.models.linear import error_and_gradient
from course_utils.models.losses import ranking_error
from course_utils.models.ranking import pairs_in, ranking_problem
from course_utils.plots import ranking as plot
from course_utils.plots.camera import Film
from course_utils.plots.regions import plane_backdrop
from course_utils.plots.sketch import blank, sketch_on
from course_utils.typeset.numbers import signed
from course_utils.widgets import parsing
from course_utils.widgets.controls import choice, text_box
from course_utils.widgets.descent import steps_to_show
from course_utils.widgets.stepper import Stepper

MOST_ITEMS, MOST_STEPS = 6, 200

_USUAL = {
    "order": "A B C D",
    "items": "; ".join(f"{x:g} {y:g}" for x, y in ITEMS),
    "start": "-1.5 0.2",
    "margin": 1,
    "rate": 0.02,
}
PRESETS = {
    "A, B, C, D": _USUAL,
    "C above B": _USUAL | {"order": "A C B D", "start": "1.3 0.8"},
    "No direction fits": _USUAL | {"order": "A D B C"},
    "The same, with no margin": _USUAL | {"order": "A D B C", "margin": 0, "rate": 0.005},
    "No margin, from w = 0": _USUAL | {"margin": 0, "start": "0 0"},
}


def ranking_stepper(*, preset: str | None = None) -> Stepper:
    """Gradient descent on the ranking error of a few items with two features."""
    controls = {
        "order": text_box("Best first", parsing.order, 110),
        "items": text_box("Items A, B, …", _read_items, 230),
        "start": text_box("Start w", parsing.pair, 100),
        "margin": choice("Margin", [0, 0.1, 1, 2], 70),
        "rate": choice("Rate η", [0.005, 0.02, 0.1, 0.5], 80),
    }
    return Stepper("Learning to rank", _film, plot.ranking_stage(), controls, PRESETS, preset)


def _read_items(text: str) -> Floats:
    advice = f"Give 2 to {MOST_ITEMS} items of two numbers each, as in 3 4; 2.8 2."
    return parsing.table((2, MOST_ITEMS), 2, advice, text)


def _film(order: list[int], items: Floats, start: Floats, margin: float, rate: float) -> Film:
    if max(order) >= len(items):
        raise InputError(
            f"The order names {ascii_uppercase[max(order)]}, but the items end at "
            f"{ascii_uppercase[len(items) - 1]}."
        )
    problem = ranking_problem(items, order, margin)
    objective = partial(error_and_gradient, problem)
    trace = descend(
        gradient_steps(objective, start, rate),
        n_samples=len(problem.X),
        max_iter=MOST_STEPS,
        tol=1e-12,
    )
    # Once the error is 0, the gradient is too, and nothing more happens.
    last = next((step for step in trace.steps[1:] if step.objective == 0), trace.final)
    steps = [trace.steps[number] for number in steps_to_show(last.iteration)]
    longest = max(float(np.linalg.norm(step.params)) for step in steps)
    wanted = [f"{ascii_uppercase[u]} above {ascii_uppercase[v]}" for u, v in pairs_in(order)]
    leads = [(problem.X @ step.params).round(10) for step in steps]

    def draw_frame(panels: Sequence[Axes], index: int) -> None:
        rows = [_row(pair, lead, margin) for pair, lead in zip(wanted, leads[index], strict=True)]
        with sketch_on(panels[0]) as sketch:
            plot.draw_pairs(sketch, rows, f"{steps[index].objective:.2f}")
        plot.draw_projection(panels[1], items, steps[index].params, longest)

    captions = [
        f"Step {step.iteration}. w = ({', '.join(signed(each, 3) for each in step.params)}) "
        f"gives {_order_given(items @ step.params, order)}, with {np.sum(own > 0)} of the "
        f"{len(own)} pairs right."
        for step, own in zip(steps, leads, strict=True)
    ]
    captions[-1] += f" {_ending(last.objective, leads[-1])}"
    names = ["feature 1", "feature 2"]
    plane = partial(plane_backdrop, X=plot.frame_for(items), names=names, to_scale=True)
    return Film(captions, [partial(blank), plane], draw_frame, still=4)


def _row(pair: str, lead: float, margin: float) -> tuple[str, str, str, str]:
    state = "wrong" if lead < 0 else "tied" if lead == 0 else "too close" if lead < margin else ""
    cost, _ = ranking_error(np.array(lead), np.array(margin))
    return pair, signed(lead, 2), state, f"{cost:.2f}"


def _order_given(scores: Floats, order: list[int]) -> str:
    scores = scores.round(10)
    levels = sorted(set(scores[order]), reverse=True)
    ties = ([ascii_uppercase[item] for item in order if scores[item] == level] for level in levels)
    return " > ".join(map(" = ".join, ties))


def _ending(error: float, leads: Floats) -> str:
    if error > 0:
        return f"We stop here, with an error of {error:.2f}."
    if (leads > 0).all():
        return "The error is 0, so we stop here: the order is right."
    return "The error is 0, so we stop here. Yet the order has not been learned."
