"""Lesson 05's second stepper: EM on an untagged diary, half a step at a time."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from course_utils.datasets.ice_cream import EISNER, SUMMER
from course_utils.models import hmm_counts
from course_utils.models.arrays import one_hot
from course_utils.models.errors import InputError
from course_utils.models.forward_backward import forward_backward
from course_utils.models.hmm import HMM
from course_utils.models.hmm_tables import Tables
from course_utils.models.labels import Label
from course_utils.models.responsibilities import Expectation
from course_utils.models.viterbi import best_paths
from course_utils.plots.baum_welch import baum_welch_stage, draw_days, draw_tables
from course_utils.plots.camera import Film
from course_utils.plots.climb import draw_climb
from course_utils.plots.sketch import blank, sketch_on
from course_utils.typeset.numbers import listed, signed
from course_utils.widgets.half_steps import (
    MOST_ROUNDS_RUN,
    HalfStep,
    climb_for,
    half_steps,
    hard_or_soft,
    objective_name,
)
from course_utils.widgets.hmm_controls import (
    create_sequence_box,
    read_sequence,
    tables_control,
    typed_example,
)
from course_utils.widgets.stepper import Stepper
from course_utils.widgets.tables import check_first_argument

MOST_STATES, MOST_SYMBOLS, MOST_POSITIONS = 4, 8, 400


def _preset(
    emission: ArrayLike = EISNER.emission,
    transition: ArrayLike = EISNER.transition,
    hard: bool = False,
) -> dict[str, Any]:
    start = HMM(EISNER.states, EISNER.symbols, EISNER.start, transition, emission, EISNER.stop)
    return typed_example(start, SUMMER) | {"hard": hard}


_FAINT_HINT = [[0.35, 0.35, 0.3], [0.3, 0.35, 0.35]]
PRESETS = {
    "Eisner's summer": _preset(),
    "Hard tags: Viterbi training": _preset(hard=True),
    "A faint hint is enough": _preset(_FAINT_HINT),
    "Hard tags miss the hint": _preset(_FAINT_HINT, hard=True),
    "A symmetric start": _preset([[0.3, 0.4, 0.3]] * 2),
    "Swapped labels": _preset(_FAINT_HINT[::-1]),
    "A local optimum": _preset(transition=[[0.1, 0.8], [0.8, 0.1]]),
}


def baum_welch_stepper(
    model: HMM | None = None,
    sequence: Iterable[Label] | None = None,
    *,
    preset: str | None = None,
    m_step: hmm_counts.MStep = hmm_counts.m_step,
) -> Stepper:
    """Step through EM from a preset, or from your own starting `model` and `sequence`."""
    check_first_argument(model, HMM)
    presets, box_name = PRESETS, "Diary. The tables below are the start"
    if model is not None or sequence is not None:
        model, box_name = model or EISNER, "Sequence. The tables below are the start"
        if len(model.states) > MOST_STATES or len(model.symbols) > MOST_SYMBOLS:
            raise InputError(
                f"This stepper draws up to {MOST_STATES} states and {MOST_SYMBOLS} symbols. "
                "HMM.baum_welch takes more."
            )
        if sequence is None:
            sequence = model.sample(40, random_state=0).symbols
        presets = {"Your sequence": typed_example(model, sequence) | {"hard": False}}
    controls = {
        "text": create_sequence_box(box_name, 600, presets),
        "hard": hard_or_soft(),
        "model": tables_control(),
    }
    make_film = partial(_film, m_step=m_step)
    return Stepper("Baum-Welch", make_film, baum_welch_stage(), controls, presets, preset)


def _film(model: HMM, text: str, hard: bool, m_step: hmm_counts.MStep) -> Film:
    seen = read_sequence(model, text, MOST_POSITIONS)
    batch = model.batch([seen])
    trace = model.baum_welch([seen], MOST_ROUNDS_RUN, hard=hard, m_step=m_step)

    def share_out(now: HMM) -> Expectation:
        if hard:
            path, scores = best_paths(now.logs, batch)
            return Expectation(one_hot(path, len(now.states)), scores[0])
        shares, _, log_likelihoods = forward_backward(now.tables, batch)
        return Expectation(shares, log_likelihoods[0])

    frames = half_steps(trace, share_out)
    count = hmm_counts.hard_e_step if hard else hmm_counts.e_step
    # The frames of one round share its counts.
    starts = {frame.before.iteration: frame.before.params for frame in frames}
    counts_in = {number: count(start.tables, batch)[0] for number, start in starts.items()}
    counts = [counts_in[frame.before.iteration] for frame in frames]

    def draw_frame(panels: Sequence[Axes], index: int) -> None:
        frame, begun = frames[index], index > 0
        with sketch_on(panels[0]) as sketch:
            draw_days(sketch, seen, model.states, frame.responsibilities if begun else None)
            draw_tables(
                sketch, frame.now.params, counts[index] if begun else None, frame.phase == "E"
            )
        draw_climb(panels[1], trace, frame.now.iteration)

    captions = [_caption(frame, each, hard) for frame, each in zip(frames, counts, strict=True)]
    return Film(captions, [partial(blank), climb_for(trace, hard)], draw_frame)


def _caption(frame: HalfStep[HMM], counts: Tables, hard: bool) -> str:
    model, totals = frame.now.params, frame.responsibilities.sum(axis=0)
    if frame.phase == "start":
        objective = f"The {objective_name(hard)} is {signed(frame.now.objective, 3)}."
        return f"{frame.heading} Nothing is tagged, so we guess the probabilities. {objective}"
    if frame.phase == "E":
        how = (
            "Viterbi gives each position to one state"
            if hard
            else "forward-backward shares out each position"
        )
        gets = listed(
            f"{state} gets {total:.2f}" for state, total in zip(model.states, totals, strict=True)
        )
        return f"{frame.heading} The probabilities stay fixed, and {how}. In all, {gets}."
    k = int(np.argmax(totals > 0))
    example = (
        f"P({model.symbols[0]} | {model.states[k]}) = {counts.emission[k, 0]:.2f} / "
        f"{totals[k]:.2f} = {model.emission[k, 0]:.3f}"
    )
    remark = ""
    if frame.stop and len(totals) > 1:
        if not totals.all():
            remark = f" {model.states[totals.argmin()]} was given nothing, and so learned nothing."
        elif np.ptp(model.emission, axis=0).max() < 1e-3:
            remark = " The states have ended up alike."
    return (
        f"{frame.heading} The counts stay fixed, and each group is divided by its total, as in "
        f"{example}. {frame.progress(objective_name(hard))}{remark}"
    )
