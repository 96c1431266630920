"""Lesson 07's backpropagation stepper: numbers go forward, and blame comes back, unit by unit."""

from collections.abc import Callable
from functools import partial

import numpy as np

from course_utils.models import network as model
from course_utils.models.activations import ACTIVATIONS
from course_utils.models.arrays import Floats
from course_utils.models.errors import InputError
from course_utils.models.network import Network
from course_utils.plots.network_diagram import network_stage
from course_utils.widgets import parsing
from course_utils.widgets.backprop_film import backprop_film
from course_utils.widgets.controls import choice, text_box
from course_utils.widgets.stepper import Stepper

type HiddenDeltas = Callable[[Floats, Floats, Floats], Floats]  # from δ_out, U and f'(a)

# M. Mazur, "A step by step backpropagation example", 2015.
_MAZUR = {
    "x": "0.05 0.1",
    "targets": "0.01 0.99",
    "hidden": "0.15 0.2 0.35; 0.25 0.3 0.35",
    "output": "0.4 0.45 0.6; 0.5 0.55 0.6",
    "activation": "sigmoid",
    "rate": 0.5,
    "intercepts_learn": False,
}
_LEARNING = _MAZUR | {"x": "1 0.5", "intercepts_learn": True}
PRESETS = {
    "Mazur's example": _MAZUR,
    "Saturated units": _LEARNING | {"output": "8 6 0.6; -7 -8 0.6", "hidden": "5 4 0; 6 3 0"},
    "Twin units": _LEARNING | {"hidden": "0.2 0.3 0; 0.2 0.3 0", "output": "0.4 0.4 0; 0.5 0.5 0"},
    "A dead ReLU": _LEARNING | {"activation": "relu", "hidden": "0.6 0.2 0; -0.5 0.3 0"},
}


def backprop_stepper(
    *, preset: str | None = None, hidden_deltas: HiddenDeltas | None = None
) -> Stepper:
    """One example through a network with sigmoid outputs, and half the squared error."""
    layer = partial(parsing.table, (2, 2), 3, "Give two weights and an intercept for each unit.")
    controls = {
        "hidden": text_box("Hidden units: w w b; w w b", layer, 300),
        "output": text_box("Output units: u u c; u u c", layer, 300),
        "activation": choice("Hidden activation", ["sigmoid", "tanh", "relu"], 200),
        "x": text_box("Inputs", parsing.pair, 200),
        "targets": text_box("Targets", _read_targets, 200),
        "rate": choice("Rate η", [0.1, 0.5, 2, 10], 200),
        "intercepts_learn": choice("Intercepts", [("stay fixed", False), ("learn", True)], 200),
    }
    make_film = partial(
        backprop_film, model.backward if hidden_deltas is None else _using(hidden_deltas)
    )
    return Stepper("Backpropagation", make_film, network_stage(), controls, PRESETS, preset)


def _read_targets(text: str) -> Floats:
    if not (np.abs((targets := parsing.pair(text)) - 0.5) <= 0.5).all():
        raise InputError("A sigmoid can only reach targets between 0 and 1.")
    return targets


def _using(hidden_deltas: HiddenDeltas) -> model.Backward:
    def backward(network: Network, outputs: list[Floats], blame: Floats) -> list[Floats]:
        (last,) = model.backward(network[1:], outputs[1:], blame)
        slopes = np.array(ACTIVATIONS[network[0].activation].slope(outputs[1][0]), dtype=float)
        return [np.array([hidden_deltas(last[0], network[1].W, slopes)]), last]

    return backward
