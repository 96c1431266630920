"""One example's passes forward and back, as pictures and captions."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice, product
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from course_utils.models import network as model
from course_utils.models.activations import ACTIVATIONS
from course_utils.models.arrays import Floats
from course_utils.models.descent import gradient_steps
from course_utils.models.losses import squared_error
from course_utils.models.network import Layer, Network, flattened, forward, with_weights
from course_utils.plots.camera import Film
from course_utils.plots.network_diagram import NAMES, Focus, draw_network
from course_utils.plots.sketch import blank, sketch_on
from course_utils.typeset.numbers import significant as short

type Event = tuple[str, dict[Any, str], Focus | None]  # a caption, and what it writes down
LAST_STEP = 1000


def backprop_film(
    backward: model.Backward,
    hidden: Floats,
    output: Floats,
    activation: str,
    x: Floats,
    targets: Floats,
    rate: float,
    intercepts_learn: bool,
) -> Film:
    start = (
        Layer(hidden[:, :2], hidden[:, 2], activation),
        Layer(output[:, :2], output[:, 2], "sigmoid"),
    )
    learns = flattened([Layer(np.ones((2, 2)), np.full(2, intercepts_learn), "")] * 2)

    def objective(weights: Floats) -> tuple[float, Floats]:
        network = with_weights(start, weights)
        error, gradient = model.error_and_gradient(
            network, x[None], targets[None], squared_error, backward
        )
        return error, learns * gradient

    first, second, *_, last = islice(
        gradient_steps(objective, flattened(start), rate), LAST_STEP + 1
    )
    outputs = forward(start, x[None])
    deltas = [delta[0] for delta in backward(start, outputs, outputs[-1] - targets)]
    values = [each[0] for each in outputs]
    moved, trained = with_weights(start, second.weights), with_weights(start, last.weights)
    given = {("value", 0, d): short(x[d]) for d in (0, 1)}
    given |= {("target", 2, k): f"target {short(targets[k])}" for k in (0, 1)}
    events: list[Event] = [
        (
            "Two inputs, and the two outputs that we want. Nothing is computed yet.",
            given | _weights(start),
            None,
        ),
        *_forward_pass(start, values, targets, first.error),
        *_backward_pass(start, values, targets, deltas),
        *_gradients(values, deltas, with_weights(start, np.asarray(first.gradient))),
        (
            f"Backpropagation is over. Now descent moves each weight by −{rate:g} × its ∂.",
            _weights(moved),
            None,
        ),
    ]
    boards = [
        {key: text for _, new, _ in events[: n + 1] for key, text in new.items()}
        for n in range(len(events))
    ]
    for words, network, error in [
        ("Forward again: one step", moved, second.error),
        (f"We stop here: {LAST_STEP:,} steps", trained, last.error),
    ]:
        events.append(
            (f"{words} took E from {short(first.error, 6)} to {short(error, 6)}.", {}, None)
        )
        boards.append(given | _weights(network) | _values(network, x, error))

    def draw_frame(panels: Sequence[Axes], index: int) -> None:
        with sketch_on(panels[0]) as sketch:
            draw_network(sketch, boards[index], events[index][2])

    return Film([caption for caption, *_ in events], [partial(blank)], draw_frame, still=8)


def _weights(network: Network) -> dict[Any, str]:
    written: dict[Any, str] = {}
    for (depth, (W, b, _)), unit in product(enumerate(network, start=1), (0, 1)):
        written["intercept", depth, unit] = f"intercept {short(b[unit])}"
        written |= {("weight", depth, unit, n): short(W[unit, n], 6) for n in (0, 1)}
    return written


def _values(network: Network, x: Floats, error: float) -> dict[Any, str]:
    outputs = [*forward(network, x), np.array([error])]
    return {
        ("value", depth, unit): short(value)
        for depth, own in enumerate(outputs)
        for unit, value in enumerate(own)
    }


def _products(first: Floats, second: Floats, *plus: float) -> str:
    terms = (f"{short(a)} × {short(b)}" for a, b in zip(first, second, strict=True))
    return " + ".join([*terms, *map(short, plus)]).replace("+ −", "− ")


def _forward_pass(
    network: Network, values: list[Floats], targets: Floats, error: float
) -> Iterator[Event]:
    for (depth, (W, b, activation)), unit in product(enumerate(network, start=1), (0, 1)):
        score, value = W[unit] @ values[depth - 1] + b[unit], short(values[depth][unit])
        yield (
            f"Forward. The score is {_products(W[unit], values[depth - 1], b[unit])} = "
            f"{short(score)}, and its {activation} is {NAMES[depth][unit]} = {value}.",
            {("value", depth, unit): value},
            Focus(depth, unit, "forward"),
        )
    squares = " + ".join(
        f"({short(y)} − {short(t)})²" for y, t in zip(values[2], targets, strict=True)
    )
    yield (
        f"The error is E = ({squares}) / 2 = {short(error)}.",
        {("value", 3, 0): short(error)},
        Focus(3, 0, "forward"),
    )


def _backward_pass(
    network: Network, values: list[Floats], targets: Floats, deltas: list[Floats]
) -> Iterator[Event]:
    for depth, unit in product((2, 1), (0, 1)):
        name, delta = NAMES[depth][unit], short(deltas[depth - 1][unit])
        slope = _slope(network[depth - 1].activation, values[depth][unit])
        if depth == 2:
            blame = f"its residual, ({short(values[2][unit])} − {short(targets[unit])})"
        else:
            paths = _products(deltas[1], network[1].W[:, unit])
            blame = f"each output's δ through the weight between them, ({paths})"
        yield (
            f"Backward. {name} takes {blame}, times its own slope, {slope}. So δ = {delta}.",
            {("delta", depth, unit): f"δ = {delta}"},
            Focus(depth, unit, "backward"),
        )


def _slope(activation: str, output: Floats) -> str:
    h = short(float(output))
    working = {"sigmoid": f"{h} × (1 − {h}) = ", "tanh": f"1 − ({h})² = "}.get(activation, "")
    return working + short(float(ACTIVATIONS[activation].slope(output)))


def _gradients(values: list[Floats], deltas: list[Floats], gradient: Network) -> Iterator[Event]:
    for depth, unit in product((2, 1), (0, 1)):
        own, delta = gradient[depth - 1].W[unit], short(deltas[depth - 1][unit])
        working = (f"{delta} × {short(values[depth - 1][n])} = {short(own[n])}" for n in (0, 1))
        yield (
            f"A weight's gradient is the δ at its end, times the value at its start. "
            f"Into {NAMES[depth][unit]}: {', and '.join(working)}.",
            {("gradient", depth, unit, n): f"∂ = {short(own[n])}" for n in (0, 1)},
            Focus(depth, unit, "gradient"),
        )
