"""Lesson 06: how wrong some scores are. Each loss gives E, and its derivative by every score."""

from collections.abc import Callable

import numpy as np
from scipy.special import expit as sigmoid

from course_utils.models.arrays import Floats

type Loss = Callable[[Floats, Floats], tuple[float, Floats]]


def cross_entropies(scores: Floats, targets: Floats) -> Floats:
    """-y log ŷ - (1 - y) log(1 - ŷ), where ŷ = sigmoid(a). That is log(1 + e^a) - y a."""
    softplus = np.maximum(scores, 0) + np.log1p(np.exp(-np.abs(scores)))  # cannot overflow
    return softplus - targets * scores


def sigmoid_cross_entropy(scores: Floats, targets: Floats) -> tuple[float, Floats]:
    """E, and the residuals ∂E/∂a = ŷ - y. Both arguments have shape (N,), or (N, K)."""
    return float(cross_entropies(scores, targets).sum()), sigmoid(scores) - targets


def softmax_cross_entropy(scores: Floats, targets: Floats) -> tuple[float, Floats]:
    """A row of scores is one choice among K classes. `targets` is one-hot, (N, K)."""
    scores = np.asfortranarray(scores)  # NumPy is quicker across columns than along rows
    shifted = scores - scores.max(axis=1, keepdims=True)
    powers = np.exp(shifted)
    totals = powers.sum(axis=1, keepdims=True)
    error = np.log(totals).sum() - (targets * shifted).sum()
    return float(error), powers / totals - targets


def squared_error(outputs: Floats, targets: Floats) -> tuple[float, Floats]:
    """Half of the summed squares, so that the derivative is just the residual."""
    residuals = outputs - targets
    return float(np.vdot(residuals, residuals)) / 2, residuals


def ranking_error(leads: Floats, margins: Floats) -> tuple[float, Floats]:
    """A lead is g(u) - g(v), where u is preferred. It costs its shortfall."""
    shortfalls = np.maximum(margins - leads, 0)
    return float(shortfalls.sum()), np.where(shortfalls > 0, -1.0, 0.0)
