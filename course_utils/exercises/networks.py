"""The exercises of lesson 07."""

import numpy as np
from scipy.special import expit

from course_utils.exercises.answers import small_numbers
from course_utils.exercises.exercise import Exercise
from course_utils.models import network
from course_utils.models.arrays import Floats
from course_utils.models.network import Layer


def my_forward(x: Floats, W: Floats, b: Floats, U: Floats, c: Floats) -> Floats:
    h = np.tanh(W @ x + b)
    return U @ h + c


def _forward(x: Floats, W: Floats, b: Floats, U: Floats, c: Floats) -> Floats:
    return network.forward([Layer(W, b, "tanh"), Layer(U, c, "identity")], x[None])[-1][0]


forward = Exercise(
    reference=_forward,
    cases=[
        small_numbers(D, x=(D,), W=(H, D), b=(H,), U=(K, H), c=(K,))
        for D, H, K in [(2, 3, 1), (4, 2, 3)]
    ],
    mistakes={
        lambda x, W, b, U, c: U @ (W @ x + b) + c: (
            "With no tanh, the two layers are one linear map."
        ),
        lambda x, W, b, U, c: U @ (np.tanh(W @ x) + b) + c: "The intercept goes inside the tanh.",
        lambda x, W, b, U, c: _forward(x, W, 0 * b, U, c): "You left out the hidden intercepts, b.",
        lambda x, W, b, U, c: _forward(x, W, b, U, 0 * c): (
            "You left out the output's intercepts, c."
        ),
        lambda x, W, b, U, c: np.tanh(W @ x + b): "This is h. Now pass it to the output layer.",
        lambda x, W, b, U, c: U @ expit(W @ x + b) + c: "This network uses tanh, not the sigmoid.",
        lambda x, W, b, U, c: expit(_forward(x, W, b, U, c)): "Return the scores, with no sigmoid.",
        lambda x, W, b, U, c: np.tanh(_forward(x, W, b, U, c)): (
            "Return the scores as they are, with no second tanh."
        ),
    },
    shape_advice="A row of `W` belongs to one hidden unit, so `W @ x` has all H scores.",
    hints=[
        "`W @ x + b` is the vector of hidden scores.",
        "The output layer sees `h`, and not `x`.",
    ],
    solution=my_forward,
)


def my_hidden_deltas(output_deltas: Floats, U: Floats, slopes: Floats) -> Floats:
    blame = output_deltas @ U
    return blame * slopes


def _hidden_deltas(output_deltas: Floats, U: Floats, slopes: Floats) -> Floats:
    """The library's pass, through tanh units whose outputs are chosen to have these slopes."""
    layers = [Layer(U.T, slopes, "tanh"), Layer(U, output_deltas, "identity")]
    return network.backward(layers, [U, np.sqrt(1 - slopes), output_deltas], output_deltas)[0]


hidden_deltas = Exercise(
    reference=_hidden_deltas,
    cases=[
        small_numbers(1, output_deltas=(2,), U=(2, 3)) | {"slopes": np.array([0.2, 0.9, 0.5])},
        small_numbers(2, output_deltas=(4,), U=(4, 2)) | {"slopes": np.array([0.7, 0.1])},
    ],
    mistakes={
        lambda deltas, U, slopes: deltas @ U: (
            "This is ∂E/∂h. One more link, the slope, gives ∂E/∂a."
        ),
        lambda deltas, U, slopes: deltas.sum() * slopes: (
            "Each output's δ comes back through a weight in U."
        ),
        lambda deltas, U, slopes: deltas[0] * U[0] * slopes: (
            "A hidden unit feeds every output. Add up all K paths."
        ),
        lambda deltas, U, slopes: deltas @ U * slopes * (1 - slopes): (
            "`slopes` is f′(a) already, and not h."
        ),
        lambda deltas, U, slopes: deltas @ U + slopes: "The links of a chain multiply.",
        lambda deltas, U, slopes: (
            deltas @ U * (1 - slopes**2)
        ): "The slopes are worked out for you.",
        lambda deltas, U, slopes: deltas @ U @ slopes: "Keep a δ for each unit: `*`, and not `@`.",
        lambda deltas, U, slopes: (deltas @ U).sum() * slopes: "Sum over the outputs alone.",
    },
    shape_advice="`U` has shape (K, H). Going backwards, sum over its rows: `output_deltas @ U`.",
    hints=[
        r"Hidden unit $j$ gets $\sum_k \delta^\text{out}_k u_{kj}$.",
        "The slopes multiply entry by entry, with `*`.",
    ],
    solution=my_hidden_deltas,
)


def my_batch_gradient(deltas: Floats, inputs: Floats) -> Floats:
    total = deltas.T @ inputs
    return total / len(inputs)


def _batch_gradient(deltas: Floats, inputs: Floats) -> Floats:
    W = np.zeros((deltas.shape[1], inputs.shape[1]))
    layer = [Layer(W, deltas[0], "identity")]
    _, gradient = network.error_and_gradient(layer, inputs, deltas, lambda *_: (0, deltas))
    return network.with_weights(layer, gradient)[0].W / len(inputs)


batch_gradient = Exercise(
    reference=_batch_gradient,
    cases=[small_numbers(N, deltas=(N, H), inputs=(N, D)) for N, H, D in [(2, 1, 3), (4, 3, 2)]],
    mistakes={
        lambda deltas, inputs: deltas.T @ inputs: (
            "This is the sum. Divide it by the size of the batch."
        ),
        lambda deltas, inputs: inputs.T @ deltas / len(inputs): (
            "This is transposed. A row of W belongs to a unit."
        ),
        lambda deltas, inputs: -_batch_gradient(deltas, inputs): "The minus belongs to the step.",
        lambda deltas, inputs: deltas.T @ inputs / deltas.shape[1]: "Divide by N, and not by H.",
        lambda deltas, inputs: np.outer(deltas.mean(0), inputs.mean(0)): (
            "You averaged before multiplying. Each example's δ goes with its own input."
        ),
    },
    shape_advice="The answer has a row for each unit, and a column for each input, as W does.",
    hints=[
        "For one example, it is `np.outer(delta, x)`.",
        "`A.T @ B` adds up the outer products of the rows of A and B.",
    ],
    solution=my_batch_gradient,
)


def my_weight_count(D: int, H: int, K: int) -> int:
    into_hidden = H * (D + 1)
    return into_hidden + (H + 1) * K


weight_count = Exercise(
    reference=lambda *sizes: network.count_weights(sizes),
    cases=[{"D": 4, "H": 5, "K": 3}, {"D": 64, "H": 30, "K": 10}],
    mistakes={
        lambda D, H, K: H * D + H * K: "You left out the intercepts. Every unit has one.",
        lambda D, H, K: H * (D + 1) + H * K: "The outputs have intercepts too.",
        lambda D, H, K: H * D + (H + 1) * K: "The hidden units have intercepts too.",
        lambda D, H, K: H * D + H * K + 2: "Each unit has an intercept of its own.",
        lambda D, H, K: (H + 1) * D + H * (K + 1): (
            "An intercept belongs to the unit that receives."
        ),
        lambda D, H, K: H * (D + 1) * (H + 1) * K: (
            "You multiplied the two layers' counts. Add them."
        ),
    },
    hints=[
        "Count for one hidden unit, and then for one output.",
        "An output has a weight for each hidden unit, and an intercept.",
    ],
    solution=my_weight_count,
)
