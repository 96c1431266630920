"""Lesson 02's second stepper: EM as a climb on lower bounds, along one parameter."""

from collections.abc import Sequence
from functools import partial

import numpy as np
from matplotlib.axes import Axes

from course_utils.datasets import DO_BATZOGLOU
from course_utils.models.arrays import Floats
from course_utils.models.checks import check_possible
from course_utils.models.coin_landscape import bound_curve, likelihood_surface, refit_first_bias
from course_utils.models.coins import Coins, e_step, log_evidence, log_joint
from course_utils.models.em import run_em
from course_utils.models.responsibilities import lower_bound
from course_utils.models.tosses import count_tosses
from course_utils.plots import coin_panels as draw
from course_utils.plots.camera import Film
from course_utils.typeset.numbers import signed
from course_utils.widgets import parsing
from course_utils.widgets.coins import tosses_box, two_coins
from course_utils.widgets.controls import text_box
from course_utils.widgets.half_steps import MOST_ROUNDS_RUN, HalfStep, half_steps
from course_utils.widgets.stepper import Stepper

_TWO_PEAKS = "HHHHHHHHHT HHHHTHHHHH HHHHHHHTHH TTTTHTTTTT TTTTTTTTHT"
PRESETS = {
    "Climbing": {"rows": " ".join(DO_BATZOGLOU.rows), "first_bias": "0.4", "second_bias": "0.5"},
    "The lower peak": {"rows": _TWO_PEAKS, "first_bias": "0.35", "second_bias": "0.5"},
    "The higher peak": {"rows": _TWO_PEAKS, "first_bias": "0.5", "second_bias": "0.5"},
}


def bound_stepper(preset: str | None = None) -> Stepper:
    """Watch each E-step build a bound and each M-step climb it. Only p₁ is learned."""
    controls = {
        "rows": tosses_box(width=600),
        "first_bias": text_box("Start p₁", parsing.probability, 90),
        "second_bias": text_box("Hold p₂ at", parsing.probability, 90),
    }
    return Stepper("EM's lower bound", _film, draw.bound_stage(), controls, PRESETS, preset)


def _film(rows: list[str], first_bias: float, second_bias: float) -> Film:
    tosses, start = count_tosses(rows), two_coins(0.5, first_bias, second_bias)
    check_possible(log_evidence(tosses, start))
    expect, maximise = partial(e_step, tosses), partial(refit_first_bias, tosses)
    trace = run_em(start, expect, maximise, n_samples=len(rows), max_iter=MOST_ROUNDS_RUN, tol=1e-4)
    frames = half_steps(trace, expect)
    bounds = [
        lower_bound(log_joint(tosses, frame.now.params), frame.responsibilities) for frame in frames
    ]

    (curve,) = likelihood_surface(tosses, start.weights, draw.CURVE_GRID, np.array([second_bias]))
    backdrops = [partial(draw.bound_backdrop, likelihoods=curve)]

    def draw_frame(panels: Sequence[Axes], index: int) -> None:
        frame = frames[index]

        def bound_at(which: int) -> Floats:
            return bound_curve(tosses, start, frames[which].responsibilities, draw.CURVE_GRID)

        if frame.phase == "E" and index > 1:  # also show the bound that this one replaces
            draw.draw_bound(panels[0], bound_at(index - 1), current=False)
        if frame.phase != "start":
            draw.draw_bound(panels[0], bound_at(index), current=True)
        if frame.phase == "M":
            draw.draw_departure(panels[0], frame.before.params.biases[0], frame.before.objective)
        draw.draw_gap(panels[0], frame.now.params.biases[0], bounds[index], frame.now.objective)

    return Film(list(map(_caption, frames, bounds, strict=True)), backdrops, draw_frame)


def _caption(frame: HalfStep[Coins], bound: float) -> str:
    where = f"p₁ = {frame.now.params.biases[0]:.3f}"
    height = signed(frame.now.objective, 3)
    if frame.phase == "start":
        return f"{frame.heading} At {where} the log-likelihood is {height}. There is no bound yet."
    if frame.phase == "M" and frame.before.params.biases[0] in (0, 1):
        return (
            f"{frame.heading} A coin with {where} cannot make a mixed row, so it is never "
            f"given one, and never moves. {frame.progress('log-likelihood')}"
        )
    if frame.phase == "E":
        return (
            f"{frame.heading} The responsibilities at {where} build a new bound. "
            f"It touches ℓ there, at {signed(bound, 3)}, and is nowhere above it."
        )
    return (
        f"{frame.heading} We jump to the top of the bound, {signed(bound, 3)} at {where}. "
        f"The gap up to ℓ there is {abs(frame.now.objective - bound):.3f}. "
        f"{frame.progress('log-likelihood')}"
    )
