"""Lesson 07's playground: a network with one hidden layer learns, epoch by epoch."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
from matplotlib.axes import Axes

from course_utils.datasets.classes import four_corners, moons, ring, spiral
from course_utils.models.activations import ACTIVATIONS
from course_utils.models.arrays import Floats, Ints
from course_utils.models.descent import descend
from course_utils.models.mlp import classification_task, mean_cross_entropy
from course_utils.models.network import Network, forward, random_network, with_weights
from course_utils.models.optimisers import Adam
from course_utils.models.training import epochs
from course_utils.plots import training as plot
from course_utils.plots.camera import Film
from course_utils.plots.regions import draw_classes, draw_regions, plane_backdrop, survey
from course_utils.plots.sketch import blank
from course_utils.typeset.numbers import rounded, signed
from course_utils.widgets.controls import choice
from course_utils.widgets.stepper import Stepper

DATA: dict[str, Callable[..., tuple[Floats, Ints]]] = {
    "A ring": ring,
    "Four corners (XOR)": four_corners,
    "Moons": partial(moons, 120, 0.1),
    "A few noisy moons": partial(moons, 60, 0.3),
    "A spiral": spiral,
}
SHOWN = (0, 1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 75, 100, 150, 200, 300, 500, 750, 1000)
BATCH_SIZE = 40

_USUAL = {"data": "A ring", "n_hidden": 3, "activation": "tanh", "rate": 0.03, "seed": 1}
PRESETS = {
    "Three units fence a ring": _USUAL,
    "ReLU makes corners": _USUAL | {"activation": "relu", "n_hidden": 4},
    "A spiral, with too few units": _USUAL | {"data": "A spiral", "n_hidden": 4},
    "A spiral, with enough": _USUAL | {"data": "A spiral", "n_hidden": 16},
    "A rate too large": _USUAL | {"activation": "relu", "n_hidden": 4, "rate": 3},
    "Learning the noise": _USUAL | {"data": "A few noisy moons", "n_hidden": 16},
}


def playground_stepper(*, preset: str | None = None) -> Stepper:
    """Train with Adam, on batches of 40. The validation points are five more draws of the data."""
    controls = {
        "data": choice("Data", list(DATA), 190),
        "n_hidden": choice("Hidden units H", [1, 2, 3, 4, 6, 9, 16], 110),
        "activation": choice("Activation", ["tanh", "sigmoid", "relu", "identity"], 110),
        "rate": choice("Rate η", [0.0003, 0.003, 0.03, 0.3, 3], 100),
        "seed": choice("Start", range(1, 7), 80),
    }
    return Stepper("The playground", _film, plot.playground_stage(), controls, PRESETS, preset)


def _film(data: str, n_hidden: int, activation: str, rate: float, seed: int) -> Film:
    X, labels = training = DATA[data](seed=0)
    validation = tuple(
        map(np.concatenate, zip(*(DATA[data](seed=n) for n in range(1, 6)), strict=True))
    )
    rng = np.random.default_rng(seed)
    start = random_network([2, n_hidden, 1], [activation, "identity"], rng)
    positions = epochs(start, classification_task(X, labels, 2), Adam(rate), BATCH_SIZE, rng)
    trace = descend(positions, max_iter=SHOWN[-1], tol=0)
    last = trace.final.iteration
    shown = [epoch for epoch in SHOWN if epoch < last] + [last]
    networks = {epoch: with_weights(start, trace.steps[epoch].params) for epoch in shown}
    errors = {
        epoch: np.array([mean_cross_entropy(network, *part) for part in (training, validation)])
        for epoch, network in networks.items()
    }

    def draw_frame(panels: Sequence[Axes], index: int) -> None:
        network = networks[shown[index]]
        (W, b, _), (U, _, _) = network
        *_, scores = survey(panels[1], lambda grid: grid @ W.T + b, 64)
        weights = [signed(each, 1) for each in U[0]]
        plot.draw_units(panels[0], scores, ACTIVATIONS[activation].function(scores), weights)
        draw_regions(panels[1], partial(_log_odds, network))
        draw_classes(panels[1], X, labels, 5)
        plot.draw_epochs(panels[2], errors, shown[index])

    def standing(epoch: int) -> str:
        wrong = [
            np.mean((_log_odds(networks[epoch], x) > 0) != y) for x, y in (training, validation)
        ]
        return (
            f"Epoch {epoch:,}. Training: error {rounded(errors[epoch][0])}, with {wrong[0]:.0%} "
            "wrong. "
            f"Validation: error {rounded(errors[epoch][1])}, with {wrong[1]:.0%} wrong."
        )

    captions = list(map(standing, shown))
    best = min(shown, key=lambda epoch: errors[epoch][1])
    ending = "Training has diverged." if trace.stop == "diverged" else "We stop here."
    captions[-1] += f" {ending} Of the epochs shown, validation was best at {best:,}."
    top = 1.25 * float(np.max(list(errors.values())))
    backdrops = [
        partial(blank),
        partial(plane_backdrop, X=X, names=["x₁", "x₂"], title="The boundary", to_scale=True),
        partial(
            plot.epochs_backdrop,
            n_epochs=last,
            top=top,
            title="Mean cross-entropy",
            names=["training", "validation"],
        ),
    ]
    return Film(captions, backdrops, draw_frame, still=10)


def _log_odds(network: Network, X: Floats) -> Floats:
    return forward(network, X)[-1][:, 0]
