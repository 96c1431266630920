"""Lesson 02's stepper: EM on two coins, half a step at a time."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from course_utils import datasets
from course_utils.models import coins
from course_utils.models.arrays import Ints, one_hot
from course_utils.models.checks import check_possible
from course_utils.models.coin_landscape import likelihood_surface
from course_utils.models.coins import Coins, EStep, MStep
from course_utils.models.errors import InputError
from course_utils.models.tosses import Tosses, count_tosses, read_rows
from course_utils.plots import coin_panels as draw
from course_utils.plots.camera import Film
from course_utils.plots.climb import draw_climb
from course_utils.typeset.numbers import signed
from course_utils.widgets import parsing
from course_utils.widgets.controls import Control, choice, text_box
from course_utils.widgets.half_steps import (
    MOST_ROUNDS_RUN,
    HalfStep,
    climb_for,
    half_steps,
    hard_or_soft,
    objective_name,
)
from course_utils.widgets.stepper import Stepper

MOST_ROWS = 500
MOST_CHARACTERS = 20_000


def _preset(example: datasets.CoinExample, **changes: Any) -> dict[str, Any]:
    return {
        "rows": " ".join(example.rows),
        "first_bias": str(example.biases[0]),
        "second_bias": str(example.biases[1]),
        "first_weight": str(example.first_weight),
        "labels": "",
        "learn_weights": example.learn_weights,
        "hard": False,
    } | changes


PRESETS = {
    "Do & Batzoglou": _preset(datasets.DO_BATZOGLOU),
    "Start from labels": _preset(datasets.DO_BATZOGLOU, labels="1 1 2 2 1"),
    "Hard labels starve a coin": _preset(
        datasets.DO_BATZOGLOU, first_bias="0.3", second_bias="0.1", hard=True
    ),
    "Collins, table 1": _preset(datasets.COLLINS_TABLE_1),
    "Collins, table 2": _preset(datasets.COLLINS_TABLE_2),
    "The saddle": _preset(datasets.COLLINS_TABLE_1, first_bias="0.7", second_bias="0.7"),
    "Escape from the saddle": _preset(
        datasets.COLLINS_TABLE_1, first_bias="0.7001", second_bias="0.7"
    ),
    "Coins that cannot be told apart": _preset(datasets.LOOK_ALIKE_COINS),
}


def coin_stepper(
    preset: str | None = None,
    *,
    rows: str | Iterable[str] | None = None,
    e_step: EStep = coins.e_step,
    m_step: MStep = coins.m_step,
) -> Stepper:
    """Step through EM on a preset, or on your own `rows`. Pass your own steps to watch them."""
    if not isinstance(preset, str | None):
        raise InputError("Name your own tosses, as in coin_stepper(rows=my_rows).")
    presets = PRESETS
    if rows is not None:
        own = {"rows": " ".join(read_rows(rows)), "second_bias": "0.4", "learn_weights": True}
        presets = {"Your rows": _preset(datasets.DO_BATZOGLOU, **own)}
    controls = {
        "rows": tosses_box(width=880),
        "first_bias": text_box("Start p₁", parsing.probability, 80),
        "second_bias": text_box("Start p₂", parsing.probability, 80),
        "first_weight": text_box("Start π₁", parsing.probability, 80),
        "labels": text_box("Or start from labels", parsing.coin_labels, 160, "1 or 2 for each row"),
        "learn_weights": choice("Weights π", [("learned", True), ("fixed", False)], 90),
        "hard": hard_or_soft(),
    }

    def grey_out_unused_boxes(change: Any) -> None:
        for name in ("first_bias", "second_bias"):
            controls[name].field.disabled = bool(change.new.strip())

    controls["labels"].field.observe(grey_out_unused_boxes, "value")
    make_film = partial(_film, e_step=e_step, m_step=m_step)
    return Stepper("EM on two coins", make_film, draw.coin_stage(), controls, presets, preset)


def tosses_box(width: int) -> Control:
    return text_box("Tosses: rows of H and T, with a space between rows", _read_typed_rows, width)


def _read_typed_rows(text: str) -> list[str]:
    if len(text) > MOST_CHARACTERS or len(rows := read_rows(text)) > MOST_ROWS:
        raise InputError(
            f"The stepper takes up to {MOST_ROWS} rows and {MOST_CHARACTERS:,} characters. "
            "CoinMixture can fit more."
        )
    return rows


def two_coins(first_weight: float, first_bias: float, second_bias: float) -> Coins:
    return Coins(np.array([first_weight, 1 - first_weight]), np.array([first_bias, second_bias]))


def _film(
    rows: list[str],
    first_bias: float,
    second_bias: float,
    first_weight: float,
    labels: Ints | None,
    learn_weights: bool,
    hard: bool,
    e_step: EStep,
    m_step: MStep,
) -> Film:
    tosses = count_tosses(rows)
    start = two_coins(first_weight, first_bias, second_bias)
    guessed = None
    if labels is not None:
        _check_labels(labels, len(rows))
        guessed = one_hot(labels, 2)
        counted = m_step(tosses, guessed)
        start = counted if learn_weights else replace(counted, weights=start.weights)
    check_possible(coins.log_evidence(tosses, start))
    trace = coins.fit_coins(
        tosses,
        start,
        learn_weights=learn_weights,
        hard=hard,
        max_iter=MOST_ROUNDS_RUN,
        tol=1e-8,
        e_step=e_step,
        m_step=m_step,
    )
    frames = half_steps(trace, partial(e_step, tosses), hard=hard)
    path = np.array([step.params.biases for step in trace.steps])

    backdrops = [
        partial(draw.rows_backdrop, rows=rows),
        partial(draw.counts_backdrop, n_tosses=sum(map(len, rows))),
        partial(draw.surface_backdrop),
        climb_for(trace, hard),
    ]

    def draw_frame(panels: Sequence[Axes], index: int) -> None:
        shares_panel, counts_panel, surface_panel, climb_panel = panels
        frame = frames[index]
        shares = guessed if frame.phase == "start" else frame.responsibilities
        draw.draw_responsibilities(shares_panel, shares, len(rows))
        if shares is not None:
            draw.draw_counts(counts_panel, *coins.expected_counts(tosses, shares)[1:])
        draw_climb(climb_panel, trace, frame.now.iteration)
        weights = frame.now.params.weights
        heights = likelihood_surface(tosses, weights, draw.BIAS_GRID, draw.BIAS_GRID)
        draw.draw_surface(surface_panel, heights, weights[0])
        draw.draw_path(surface_panel, path[: frame.now.iteration + 1])

    captions = [_start_caption(frames[0], labels is not None, hard)]
    captions += [
        _e_caption(frame, tosses, hard) if frame.phase == "E" else _m_caption(frame, tosses, hard)
        for frame in frames[1:]
    ]
    return Film(captions, backdrops, draw_frame)


def _check_labels(labels: Ints, n_rows: int) -> None:
    if len(labels) != n_rows:
        raise InputError(
            f"The tosses have {n_rows} rows, but the start has {len(labels)} labels. "
            "Give one label a row, or none."
        )
    if len(set(labels)) < 2:
        raise InputError("Give each coin at least one row, or it has nothing to count.")


def _start_caption(frame: HalfStep[Coins], from_labels: bool, hard: bool) -> str:
    (first, second), weight = frame.now.params.biases, frame.now.params.weights[0]
    how = (
        "We guess the labels, in place of the biases. Counting them gives"
        if from_labels
        else "No row has a label yet. We guess"
    )
    return (
        f"{frame.heading} {how} p₁ = {first:.4f} and p₂ = {second:.4f}, with π₁ = {weight:.4f}. "
        f"The {objective_name(hard)} is {signed(frame.now.objective, 3)}."
    )


def _e_caption(frame: HalfStep[Coins], tosses: Tosses, hard: bool) -> str:
    _, heads, tails = coins.expected_counts(tosses, frame.responsibilities)
    first, second = frame.responsibilities[0]
    sharing = (
        f"each row goes wholly to its likelier coin: row 1 to coin {1 if first else 2}"
        if hard
        else f"each row is shared out: row 1 goes {first:.4f} to coin 1 and {second:.4f} to coin 2"
    )
    return (
        f"{frame.heading} The coins stay fixed, and {sharing}. In all, coin 1 collects "
        f"{heads[0]:.1f} heads and {tails[0]:.1f} tails; coin 2, {heads[1]:.1f} and {tails[1]:.1f}."
    )


def _m_caption(frame: HalfStep[Coins], tosses: Tosses, hard: bool) -> str:
    _, heads, tails = coins.expected_counts(tosses, frame.responsibilities)
    biases, weight = frame.now.params.biases, frame.now.params.weights[0]
    counted = [
        f"{heads[k]:.1f} heads in {heads[k] + tails[k]:.1f} tosses give {name} = {biases[k]:.4f}"
        if heads[k] + tails[k]
        else f"coin {k + 1} has no tosses and keeps {name} = {biases[k]:.4f}"
        for k, name in enumerate(["p₁", "p₂"])
    ]
    remark = ""
    if frame.stop and abs(biases[0] - biases[1]) < 1e-3:
        remark = " The two coins have ended up alike."
        if len(tosses) == 1:
            remark = " One row cannot reveal two coins: type several, with spaces between."
    return (
        f"{frame.heading} The shares stay fixed, and we count: {'; '.join(counted)}; "
        f"π₁ = {weight:.4f}. {frame.progress(objective_name(hard))}{remark}"
    )
