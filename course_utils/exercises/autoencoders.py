"""The exercises of lesson 08, part 1."""

import numpy as np

from course_utils.exercises.answers import small_numbers
from course_utils.exercises.exercise import Exercise
from course_utils.models.arrays import Floats
from course_utils.models.autoencoder import decode, encode
from course_utils.models.losses import squared_error
from course_utils.models.network import Layer

_SIZES = [(2, 3, 1), (3, 4, 2)]  # N, D and H


def my_reconstruct(X: Floats, W: Floats, U: Floats) -> Floats:
    codes = X @ W.T
    return codes @ U.T


def _reconstruct(X: Floats, W: Floats, U: Floats) -> Floats:
    network = [Layer(each, np.zeros(len(each)), "identity") for each in (W, U)]
    return decode(network, encode(network, X))


reconstruct = Exercise(
    reference=_reconstruct,
    cases=[small_numbers(N, X=(N, D), W=(H, D), U=(D, H)) for N, D, H in _SIZES],
    mistakes={
        lambda X, W, U: X @ W.T: "These are the codes. Now decode them.",
        lambda X, W, U: X @ U @ W: "You encoded with U and decoded with W. It is the other way.",
        lambda X, W, U: X @ W.T @ W: "You decoded with W. The decoder has weights of its own.",
        lambda X, W, U: U @ W @ X.T: "This is transposed. Give a row for each example.",
    },
    shape_advice="Examples are rows here, so Wx for all of them is `X @ W.T`.",
    hints=["`codes` has shape (N, H).", "Decoding is the same move again, with `U`."],
    solution=my_reconstruct,
)


def my_variance_kept(X: Floats, direction: Floats) -> float:
    centred = X - X.mean(axis=0)
    u = direction / np.linalg.norm(direction)
    return np.sum((centred @ u) ** 2) / np.sum(centred**2)


def _variance_kept(X: Floats, direction: Floats) -> float:
    """By the other side of Pythagoras: what the reconstruction does not lose."""
    centred, u = X - X.mean(axis=0), direction / np.linalg.norm(direction)
    lost, _ = squared_error(_reconstruct(centred, u[None], u[:, None]), centred)
    return 1 - 2 * lost / np.sum(centred**2)


variance_kept = Exercise(
    reference=_variance_kept,
    cases=[small_numbers(N, X=(N, D), direction=(D,)) for N, D in [(3, 2), (5, 3)]],
    mistakes={
        lambda X, d: _variance_kept(X, d) * (d @ d): "Scale the direction to length 1 first.",
        lambda X, d: _variance_kept(X, d) / (d @ d): (
            "You divided by the squared length. Take its root."
        ),
        lambda X, d: 1 - _variance_kept(X, d): "This is the share that is lost.",
        lambda X, d: _variance_kept(X, d) * len(d): "The total is a sum over features, not a mean.",
        lambda X, d: _variance_kept(X, d) ** 0.5: "Compare squared lengths, and not lengths.",
        lambda X, d: np.sum((X @ d) ** 2) / (d @ d) / np.sum((X - X.mean(0)) ** 2): (
            "Encode `centred`, and not `X`."
        ),
        lambda X, d: _variance_kept(X, d) * X.var(axis=0).sum(): (
            "This is the variance kept. Give it as a share of the total."
        ),
    },
    shape_advice="`centred @ u` has a code for each row. Square them, and add them up.",
    hints=[
        "`np.linalg.norm` gives a vector's length.",
        "Divide the summed squares of the codes by those of `centred`.",
    ],
    solution=my_variance_kept,
)


def my_denoising_error(X: Floats, noise: Floats, W: Floats, U: Floats) -> float:
    reconstructions = (X + noise) @ W.T @ U.T
    return np.sum((reconstructions - X) ** 2) / 2


def _error(inputs: Floats, targets: Floats, W: Floats, U: Floats) -> float:
    return squared_error(_reconstruct(inputs, W, U), targets)[0]


denoising_error = Exercise(
    reference=lambda X, noise, W, U: _error(X + noise, X, W, U),
    cases=[small_numbers(N, X=(N, D), noise=(N, D), W=(H, D), U=(D, H)) for N, D, H in _SIZES],
    mistakes={
        lambda X, noise, W, U: _error(X + noise, X + noise, W, U): (
            "This rewards copying the noise. The target is the clean X."
        ),
        lambda X, noise, W, U: _error(X, X + noise, W, U): (
            "The noise goes on the input, and not on the target."
        ),
        lambda X, noise, W, U: _error(X, X, W, U): "You never added the noise.",
        lambda X, noise, W, U: (
            _error(X + noise, X, W, U) / X.size
        ): "Add the squares up. This is a mean.",
        lambda X, noise, W, U: 2 * _error(X + noise, X, W, U): "Our error is half of the sum.",
    },
    shape_advice="Reconstruct as in exercise 1, and then add up all the squares.",
    hints=["The network never sees `X`, only `X + noise`.", "Its output is compared with `X`."],
    solution=my_denoising_error,
)
