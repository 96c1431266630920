"""The exercises of lesson 08, part 2."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.special import expit as sigmoid
from scipy.special import softmax

from course_utils.exercises.answers import small_numbers
from course_utils.exercises.exercise import Exercise
from course_utils.models.arrays import Floats
from course_utils.models.negative_sampling import one_update, window_pairs


def my_pairs(T: int, R: int) -> list[tuple[int, int]]:
    pairs = []
    for t in range(T):
        for s in range(max(0, t - R), min(T, t + R + 1)):
            if s != t:
                pairs.append((t, s))
    return pairs


def _pairs_where(rule: Callable[[int, int, int, int], bool]) -> Callable[[int, int], object]:
    """The pairs (t, s) for which `rule(t, s, T, R)` holds."""
    return lambda T, R: [(t, s) for t in range(T) for s in range(-R, T + R) if rule(t, s, T, R)]


pairs = Exercise(
    reference=window_pairs,
    cases=[{"T": 3, "R": 1}, {"T": 5, "R": 2}],
    mistakes={
        _pairs_where(lambda t, s, T, R: 0 <= s < T and abs(s - t) <= R): (
            "A word is not its own context."
        ),
        _pairs_where(lambda t, s, T, R: 0 <= s < T and -R <= s - t < R and (s != t)): (
            "`range` stops before its end, so you lose the last word on the right."
        ),
        _pairs_where(lambda t, s, T, R: 0 < abs(s - t) <= R): (
            "The window runs off both ends of the sentence."
        ),
        _pairs_where(lambda t, s, T, R: 0 <= s < T and 0 < s - t <= R): (
            "The window looks to the left too."
        ),
    },
    shape_advice="That is a count of pairs. Look at where `s` starts and stops.",
    hints=[
        "`s` runs from `t - R` to `t + R`, both included.",
        "`max` and `min` keep it inside the sentence.",
    ],
    solution=my_pairs,
)


class Moved(NamedTuple):
    e: Floats  # shape (H,)
    U: Floats  # shape (1 + n, H)


def my_update(e: Floats, U: Floats, rate: float) -> Moved:
    y = np.eye(len(U))[0]
    residuals = sigmoid(U @ e) - y
    new_e = e - rate * residuals @ U
    new_U = U - rate * np.outer(residuals, e)
    return Moved(new_e, new_U)


def _with_residuals(
    rule: Callable[[Floats, Floats], Floats], *, late: str = ""
) -> Callable[..., Moved]:
    """An update whose residuals are `rule(scores, y)`. The `late` part moves second."""

    def update(e: Floats, U: Floats, rate: float) -> Moved:
        steps = rate * rule(U @ e, np.eye(len(U))[0])
        new_e, new_U = e - steps @ U, U - np.outer(steps, e)
        return Moved(
            e - steps @ new_U if late == "e" else new_e,
            U - np.outer(steps, new_e) if late == "U" else new_U,
        )

    return update


update = Exercise(
    reference=lambda e, U, rate: Moved(*one_update(e, U, rate)),
    cases=[
        small_numbers(H, e=(H,), U=(n, H)) | {"rate": rate}
        for H, n, rate in [(2, 3, 0.5), (4, 2, 0.3)]
    ],
    mistakes={
        _with_residuals(lambda a, y: y - sigmoid(a)): (
            "The sign is reversed: this climbs the error."
        ),
        _with_residuals(lambda a, y: a - y): "You left out the sigmoid.",
        _with_residuals(lambda a, y: softmax(a) - y): "Each word has a sigmoid of its own here.",
        lambda e, U, rate: my_update(e, U, 1): "You left out the rate.",
        _with_residuals(lambda a, y: sigmoid(a) - 1): (
            "This pulls the noise words closer too. Their y is 0."
        ),
        _with_residuals(lambda a, y: sigmoid(a) - y, late="e"): (
            "You moved e by the new U. Use the old."
        ),
        _with_residuals(lambda a, y: sigmoid(a) - y, late="U"): (
            "You moved U by the new e. Use the old."
        ),
    },
    shape_advice="`U @ e` has each word's score. `np.outer(residuals, e)` has the shape of `U`.",
    hints=[
        "`residuals @ U` adds up each residual times its u.",
        "Row j of `np.outer(residuals, e)` is residual j times e.",
    ],
    solution=my_update,
)


def my_cosines(vectors: Floats, target: Floats) -> Floats:
    lengths = np.linalg.norm(vectors, axis=1)
    return vectors @ target / (lengths * np.linalg.norm(target))


cosines = Exercise(
    reference=my_cosines,
    cases=[small_numbers(V, vectors=(V, H), target=(H,)) for V, H in [(3, 2), (4, 3)]],
    mistakes={
        lambda vectors, target: vectors @ target: (
            "These are dot products, which favour long vectors."
        ),
        lambda vectors, target: my_cosines(vectors, target) * np.linalg.norm(target): (
            "Divide by the target's length too."
        ),
        lambda vectors, target: (
            vectors @ target / np.linalg.norm(vectors) / np.linalg.norm(target)
        ): ("That is the length of the whole table. Each row has its own: use `axis=1`."),
    },
    shape_advice="Each row is a word, so `axis=1` gives a length for each.",
    hints=[
        "`vectors @ target` has all V dot products.",
        "`np.linalg.norm(vectors, axis=1)` has all V lengths.",
    ],
    solution=my_cosines,
)
