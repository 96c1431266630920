"""Lesson 08, part 1: digits sort themselves in a two-number code, and we walk through it."""

from collections.abc import Sequence
from functools import cache, lru_cache, partial

import numpy as np
from matplotlib.axes import Axes
from sklearn.datasets import load_digits

from course_utils.datasets import every_fifth
from course_utils.models.arrays import Floats, Ints
from course_utils.models.autoencoder import decode, encode
from course_utils.models.network import Network
from course_utils.plots import codes as plot
from course_utils.plots.camera import Film
from course_utils.plots.sketch import blank
from course_utils.plots.training import draw_epochs
from course_utils.typeset.numbers import signed
from course_utils.widgets import parsing
from course_utils.widgets.code_runs import SHOWN, CodeRun, snapshots
from course_utils.widgets.controls import choice, text_box
from course_utils.widgets.stepper import Stepper

ENCODERS = {"64 → 2, linear": (), "64 → 64 → 2": (64,), "64 → 64 → 32 → 2": (64, 32)}
_LINEAR, _, _DEEP = ENCODERS
CODE_PRESETS = {
    "Nonlinear": {"encoder": _DEEP, "rate": 0.003, "seed": 1},
    "Linear": {"encoder": _LINEAR, "rate": 0.003, "seed": 1},
    "Another start": {"encoder": _DEEP, "rate": 0.003, "seed": 2},
    "A rate too large": {"encoder": _DEEP, "rate": 0.05, "seed": 1},
}
WALK_PRESETS = {
    "From 0 to 1": {"start": "0", "end": "1", "encoder": _DEEP},
    "From 4 to 2": {"start": "4", "end": "2", "encoder": _DEEP},
    "From 0 to 1, linear": {"start": "0", "end": "1", "encoder": _LINEAR},
    "Off the map": {"start": "6", "end": "-40 15", "encoder": _DEEP},
}


def code_stepper(*, preset: str | None = None) -> Stepper:
    """Train an autoencoder on the digits, and watch those that it has never seen."""
    controls = {
        "encoder": choice("Encoder", list(ENCODERS), 200),
        "rate": choice("Rate η", [0.0003, 0.003, 0.05], 100),
        "seed": choice("Start", range(1, 5), 100),
    }
    return Stepper(
        "A code forms", _training_film, plot.code_stage(), controls, CODE_PRESETS, preset
    )


def decoder_stepper(*, preset: str | None = None) -> Stepper:
    """Decode each point on a line. Its ends are digits, typed points, or a click on the plane."""
    controls = {
        "start": text_box("From: a digit, or h₁ h₂", _read_place, 200),
        "end": text_box("To", _read_place, 200),
        "encoder": choice("Encoder", list(ENCODERS), 200),
    }
    stage = plot.decoder_stage()
    stepper = Stepper("Walking the code", _walking_film, stage, controls, WALK_PRESETS, preset)
    stepper.type_clicks(stage[1][1], into="start")
    return stepper


@cache
def _digits() -> tuple[Floats, Floats, Ints]:
    """The training pixels, and the held-out pixels and labels."""
    pixels, labels = load_digits(return_X_y=True)
    return *every_fifth(pixels / 16), every_fifth(labels)[1]


@lru_cache(maxsize=8)
def _snapshots(encoder: str, rate: float, seed: int) -> dict[int, Network]:
    return snapshots(_digits()[0], ENCODERS[encoder], rate, seed)


def _training_film(encoder: str, rate: float, seed: int) -> Film:
    training, X, labels = _digits()
    run = CodeRun(_snapshots(encoder, rate, seed), training, X)
    _, examples = np.unique(labels, return_index=True)

    def draw_frame(panels: Sequence[Axes], index: int) -> None:
        epoch = SHOWN[index]
        plot.draw_reconstructions(panels[0], X[examples], run.rebuilt[epoch][examples])
        plot.draw_codes(panels[1], run.codes[epoch], labels)
        draw_epochs(panels[2], run.errors, epoch)

    plane = partial(plot.codes_backdrop, corners=run.corners)
    backdrops = [partial(blank), plane, run.errors_backdrop("a pixel")]
    return Film(run.captions("a pixel"), backdrops, draw_frame, still=9)


def _read_place(text: str) -> int | Floats:
    if (typed := text.strip()) in list("0123456789"):
        return int(typed)
    return parsing.table((1, 1), 2, "Give a digit, such as 7, or a point, such as 1.5 -2.", text)[0]


def _walking_film(start: int | Floats, end: int | Floats, encoder: str) -> Film:
    (_, X, labels), network = _digits(), _snapshots(encoder, 0.003, 1)[SHOWN[-1]]
    codes = encode(network, X)
    first, last = (
        np.median(codes[labels == place], axis=0) if isinstance(place, int) else place
        for place in (start, end)
    )
    route = np.linspace(first, last, 9)
    images = decode(network, route)

    def draw_frame(panels: Sequence[Axes], index: int) -> None:
        plot.draw_walk(panels[0], panels[1], route, images, index)

    def describe(place: Floats) -> str:
        distances = np.linalg.norm(codes - place, axis=1)
        where = f"h = ({signed(place[0], 1)}, {signed(place[1], 1)})."
        if distances.min() > codes.std():
            return (
                f"{where} No real digit is near here, so nothing has taught the decoder what to "
                "draw."
            )
        return f"{where} The nearest held-out digit is {labels[distances.argmin()]}."

    captions = list(map(describe, route))
    if isinstance(start, int):
        captions[0] = f"We start in the middle of the {start}s. Step on, or click in the plane."
    captions[-1] += " We stop here."
    backdrops = [partial(blank), partial(plot.map_backdrop, codes=codes, labels=labels)]
    return Film(captions, backdrops, draw_frame, still=0)
