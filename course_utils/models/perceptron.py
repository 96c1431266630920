"""Lesson 07: Rosenblatt's rule for a single unit with a step."""

import numpy as np

from course_utils.models.arrays import Floats


def train_perceptron(X: Floats, y: Floats, n_epochs: int) -> tuple[Floats, float, list[int]]:
    """The weights, the intercept, and the number of mistakes in each pass through the data."""
    w, b, mistakes = np.zeros(X.shape[1]), 0.0, [0] * n_epochs
    for epoch in range(n_epochs):
        for x, label in zip(X, y, strict=True):
            residual = int(w @ x + b > 0) - label
            w, b = w - residual * x, b - residual
            mistakes[epoch] += int(residual != 0)
    return w, b, mistakes
