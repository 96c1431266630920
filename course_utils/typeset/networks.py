"""Lesson 07's example: one path through a network and back, from the model's own numbers."""

from collections.abc import Sequence

from course_utils.models.arrays import Floats
from course_utils.models.checks import check_option
from course_utils.models.losses import squared_error
from course_utils.models.network import Layer, backward, forward
from course_utils.models.parameters import read_array
from course_utils.typeset.markdown import Markdown, aligned
from course_utils.typeset.numbers import latex


def _number(value: float) -> str:
    return f"({latex(value, 4)})" if value < 0 else latex(value, 4)


def _products(first: Floats, second: Floats) -> str:
    return " + ".join(
        rf"{_number(a)} \times {_number(b)}" for a, b in zip(first, second, strict=True)
    )


def explain_backprop(
    hidden: Layer, output: Layer, x: Sequence[float], y: Sequence[float]
) -> Markdown:
    """Two sigmoid units in each layer, and half the squared error."""
    network = []
    for W, b, activation in (hidden, output):
        check_option("activation", activation, ("sigmoid",))
        network.append(
            Layer(read_array("W", W, range(2), range(2)), read_array("b", b, range(2)), activation)
        )
    (W, b, _), (U, c, _), targets = *network, read_array("y", y, range(2))
    inputs, h, predictions = outputs = forward(network, read_array("x", x, range(2)))
    deltas, output_deltas = backward(network, outputs, squared_error(predictions, targets)[1])
    h1, y1 = _number(h[0]), _number(predictions[0])
    sigmoid = r"\operatorname{sigmoid}"
    lines = {
        "h_1": (f"{sigmoid}({_products(W[0], inputs)} + {_number(b[0])})", h[0], 4),
        r"\hat{y}_1": (f"{sigmoid}({_products(U[0], h)} + {_number(c[0])})", predictions[0], 4),
        r"\delta^\text{out}_1": (
            rf"({y1} - {_number(targets[0])}) \times {y1} \times (1 - {y1})",
            output_deltas[0],
            8,
        ),
        r"\delta_1": (
            rf"\big({_products(output_deltas, U[:, 0])}\big) \times {h1} \times (1 - {h1})",
            deltas[0],
            9,
        ),
        r"\partial E / \partial w_{11}": (
            _products(deltas[:1], inputs[:1]),
            deltas[0] * inputs[0],
            10,
        ),
    }
    return Markdown(
        aligned(
            rf"{name} &= {working} = {latex(value, 4)} && \text{{by ({equation})}}"
            for name, (working, value, equation) in lines.items()
        )
    )
