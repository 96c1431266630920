"""Lesson 07: layers of units, the forward pass, and backpropagation."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from course_utils.models.activations import ACTIVATIONS
from course_utils.models.arrays import Floats
from course_utils.models.losses import Loss


class Layer(NamedTuple):
    W: Floats  # a row of weights for each of its units, shape (units, inputs)
    b: Floats  # shape (units,)
    activation: str


type Network = Sequence[Layer]
type Backward = Callable[[Network, list[Floats], Floats], list[Floats]]


def forward(network: Network, X: Floats) -> list[Floats]:
    """X, and then what each layer puts out. Every array has a row for each example."""
    outputs = [X]
    for W, b, activation in network:
        scores = outputs[-1] @ W.T + b
        outputs.append(ACTIVATIONS[activation].function(scores))
    return outputs


def backward(network: Network, outputs: list[Floats], blame: Floats) -> list[Floats]:
    """Each layer's δ = ∂E/∂(its scores). `blame` starts as ∂E/∂(the last output)."""
    deltas: list[Floats] = []
    for depth in reversed(range(len(network))):
        W, _, activation = network[depth]
        delta = blame * ACTIVATIONS[activation].slope(outputs[depth + 1])
        deltas.insert(0, delta)
        if depth > 0:
            blame = delta @ W  # back along the same weights, to the layer before
    return deltas


def error_and_gradient(
    network: Network,
    X: Floats,
    targets: Floats,
    loss: Loss,
    backward: Backward = backward,
) -> tuple[float, Floats]:
    """E, summed over the examples, and ∇E in the order of `flattened`."""
    outputs = forward(network, X)
    error, blame = loss(outputs[-1], targets)
    parts, ones = [], np.ones(len(X))  # b is the weight of an input that is always 1
    for delta, inputs in zip(backward(network, outputs, blame), outputs, strict=False):
        parts += [delta.T @ inputs, delta.T @ ones]  # by W, and by b
    return error, np.concatenate(parts, axis=None)


def flattened(network: Network) -> Floats:
    """All the weights as one vector: each layer's W, row by row, and then its b."""
    return np.concatenate([part for W, b, _ in network for part in (W, b)], axis=None)


def with_weights(network: Network, weights: Floats) -> Network:
    """The same shapes, filled from one vector. The layers are views of it, and not copies."""
    layers, end = [], 0
    for W, b, activation in network:
        start, middle, end = end, end + W.size, end + W.size + b.size
        layers.append(
            Layer(weights[start:middle].reshape(W.shape), weights[middle:end], activation)
        )
    return tuple(layers)


def random_network(
    sizes: Sequence[int], activations: Sequence[str], rng: np.random.Generator
) -> Network:
    """`sizes` counts the inputs, and then each layer's units.

    The range is Glorot and Bengio's, which keeps signals about the same size from layer to layer.
    """
    layers = []
    for (n_inputs, n_units), activation in zip(pairwise(sizes), activations, strict=True):
        reach = np.sqrt(6 / (n_inputs + n_units))
        drawn = rng.uniform(-reach, reach, (n_units, n_inputs + 1))
        layers.append(Layer(drawn[:, 1:], drawn[:, 0], activation))
    return tuple(layers)


def count_weights(sizes: Sequence[int]) -> int:
    """Each unit has a weight for each input, and an intercept."""
    return sum(n_units * (n_inputs + 1) for n_inputs, n_units in pairwise(sizes))
