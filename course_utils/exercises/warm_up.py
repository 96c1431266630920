"""The exercise of `00_start_here`."""

import numpy as np

from course_utils.exercises.exercise import Exercise
from course_utils.models.arrays import Floats
from course_utils.models.responsibilities import bayes_rule


def my_shares(counts: Floats) -> Floats:
    totals = counts.sum(axis=1, keepdims=True)
    return counts / totals


shares = Exercise(
    reference=lambda counts: bayes_rule(np.log(counts)).responsibilities,
    cases=[
        {"counts": np.array([[1.0, 3, 4], [6, 2, 2]])},
        {"counts": np.array([[5.0, 1], [2, 7], [1, 1], [3, 9]])},
    ],
    mistakes={
        lambda counts: (
            counts / counts.sum(axis=0)
        ): "Your columns sum to 1. For rows, use `axis=1`.",
        lambda counts: counts / counts.sum(): "The whole table sums to 1. Each row should.",
        lambda counts: (
            counts / counts.mean(axis=1, keepdims=True)
        ): "Divide by the sum, not the mean.",
    },
    shape_advice="With `keepdims=True`, the totals stay a column, with one for each row.",
    hints=[
        "`axis=1` adds along each row.",
        "`counts / totals` needs `totals` to have shape (rows, 1).",
    ],
    solution=my_shares,
)
