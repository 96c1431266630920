"""The exercises of lesson 06, part 2."""

import numpy as np
import scipy.special

from course_utils.exercises.exercise import Exercise
from course_utils.models import basis
from course_utils.models.arrays import Floats
from course_utils.models.linear import Problem, error_and_gradient
from course_utils.models.losses import ranking_error
from course_utils.models.responsibilities import bayes_rule


def my_softmax(scores: Floats) -> Floats:
    shifted = scores - scores.max(axis=1, keepdims=True)
    powers = np.exp(shifted)
    return powers / powers.sum(axis=1, keepdims=True)


def _shares(values: Floats) -> Floats:
    return values / values.sum(axis=1, keepdims=True)


softmax = Exercise(
    reference=lambda scores: bayes_rule(scores).responsibilities,
    cases=[
        {"scores": np.array([[2.0, 0.5, -1.0], [0.0, 3.0, 1.0]])},
        {"scores": np.array([[-800.0, -801.0, -802.0], [900.0, 898.0, 903.0]])},
    ],
    mistakes={
        lambda scores: _shares(np.exp(scores)): (
            "Your mathematics is right, but `np.exp` of a large score overflows. "
            "Subtract each row's largest score first."
        ),
        lambda scores: _shares(np.exp(scores - scores.max())): (
            "You shifted by the largest score of the whole table, so a low row underflows to 0. "
            "Use each row's own."
        ),
        lambda scores: _shares(np.exp(scores - scores.max(axis=1, keepdims=True)).T).T: (
            "Your columns sum to 1. Each row is one example, so use `axis=1`."
        ),
        lambda scores: my_softmax(scores.T).T: (
            "You worked down the columns. Each row is one example, so use `axis=1` twice."
        ),
        lambda scores: (powers := np.exp(scores - scores.max(1, keepdims=True))) / powers.sum(): (
            "Your whole table sums to 1. Divide each row by its own total."
        ),
        scipy.special.expit: "These are K sigmoids, which need not sum to 1. That is multi-label.",
    },
    shape_advice="With `keepdims=True`, a row's maximum or sum has shape (N, 1), which broadcasts.",
    hints=[
        "Subtracting one number from a whole row changes nothing, and can make its largest 0.",
        "`powers.sum(axis=1, keepdims=True)` has each row's total.",
    ],
    solution=my_softmax,
)


def my_weight_count(K: int, D: int) -> int:
    products = D * (D + 1) // 2
    return K * (1 + D + products)


def _weight_count(K: int, D: int) -> int:
    return K * (1 + basis.quadratic(np.zeros((1, D))).shape[1])


weight_count = Exercise(
    reference=_weight_count,
    cases=[{"K": 3, "D": 2}, {"K": 4, "D": 7}],
    mistakes={
        lambda K, D: K * (1 + D + D**2): "You counted both x₁x₂ and x₂x₁, which are one feature.",
        lambda K, D: _weight_count(K, D) - K * D: (
            "Each discriminant is D weights short: those of the plain features, or of the squares."
        ),
        lambda K, D: _weight_count(K, D) - K: "You left out the intercepts.",
        lambda K, D: _weight_count(K, D) - K + 1: "Each of the K has an intercept of its own.",
        lambda K, D: _weight_count(1, D): "That is one discriminant. Softmax has K of them.",
    },
    hints=[
        "With three features the products are 11, 12, 13, 22, 23 and 33.",
        "Each discriminant has an intercept, a weight for each feature, and one for each product.",
    ],
    solution=my_weight_count,
)


def my_ranking_gradient(preferred: Floats, other: Floats, w: Floats, margin: float) -> Floats:
    differences = preferred - other
    falls_short = differences @ w < margin
    return -differences[falls_short].sum(axis=0)


def _ranking_gradient(preferred: Floats, other: Floats, w: Floats, margin: float) -> Floats:
    problem = Problem(preferred - other, np.full(len(other), margin), ranking_error)
    return error_and_gradient(problem, w)[1]


ranking_gradient = Exercise(
    reference=_ranking_gradient,
    cases=[
        {
            "preferred": np.array([[3.0, 4.0], [1.5, 2.0], [2.0, 1.0]]),
            "other": np.array([[1.0, 1.0], [3.0, 1.0], [1.0, 2.0]]),
            "w": np.array([1.0, 0.5]),
            "margin": 1.0,
        },
        {
            "preferred": np.array([[1.0, 0, 2], [0, 3, 1]]),
            "other": np.array([[0.0, 1, 1], [2, 0, 0.5]]),
            "w": np.array([0.5, -0.2, 0.7]),
            "margin": 2.0,
        },
    ],
    mistakes={
        lambda u, v, w, margin: -_ranking_gradient(u, v, w, margin): (
            "The sign is reversed. A larger lead lowers the error."
        ),
        lambda u, v, w, margin: _ranking_gradient(u, v, w, 0): (
            "This counts only the pairs in the wrong order. Those inside the margin count too."
        ),
        lambda u, v, w, margin: _ranking_gradient(u, v, w, 1): "Use `margin`, which may not be 1.",
        lambda u, v, w, margin: (v - u).sum(axis=0): (
            "This counts every pair. One that has its margin costs nothing, and adds nothing."
        ),
        lambda u, v, w, margin: -(u - v)[(u - v) @ w > margin].sum(axis=0): (
            "You kept the pairs that have their margin. It is the others that pull."
        ),
    },
    shape_advice="The gradient has an entry for each feature, so sum over the pairs with `axis=0`.",
    hints=[
        "`differences @ w` holds the leads.",
        r"A pair that falls short costs $m - w^\top (x_u - x_v)$. Differentiate that by $w$.",
    ],
    solution=my_ranking_gradient,
)
