"""Made-up classes for lessons 01, 06 and 07, each built to show one thing."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from scipy.special import logsumexp

from course_utils.models.arrays import Floats, Ints
from course_utils.models.mixture import Mixture, log_joint, sample


@dataclass(frozen=True)
class World:
    """Two classes whose true distribution we know. The first Gaussian is class 0; the rest, 1."""

    truth: Mixture

    def with_prior(self, phi: float) -> Self:
        """The same classes, with P(y = 1) = φ."""
        clumps = self.truth.weights[1:] / self.truth.weights[1:].sum()
        return replace(self, truth=replace(self.truth, weights=np.append(1 - phi, phi * clumps)))

    def draw(self, n_samples: int, rng: np.random.Generator) -> tuple[Floats, Ints]:
        """The first four points are two of each class, so that any first few can be fitted."""
        first = [sample(self.with_prior(phi).truth, 1, rng) for phi in (0, 1, 0, 1)]
        X, clumps = map(
            np.concatenate, zip(*first, sample(self.truth, n_samples, rng), strict=True)
        )
        return X[:n_samples], np.minimum(clumps[:n_samples], 1)

    def log_odds(self, X: Floats) -> Floats:
        """The true log-odds of class 1. No classifier can do better than to follow its sign."""
        joint = log_joint(X, self.truth)
        return logsumexp(joint[:, 1:], axis=1) - joint[:, 0]


def _world(weights: list[float], means: object, covariances: object) -> World:
    return World(Mixture(*(np.array(part, dtype=float) for part in (weights, means, covariances))))


_TILTED = [[1.6, 0.9], [0.9, 1.2]]
WORLDS = {
    "Gaussian, one Σ": _world([0.5, 0.5], [[-0.9, 0.3], [0.9, -0.3]], [_TILTED, _TILTED]),
    "Gaussian, two Σs": _world(
        [0.5, 0.5],
        [[-0.6, 0.2], [0.6, -0.2]],
        [[[0.35, 0.1], [0.1, 0.3]], [[3, -0.6], [-0.6, 2.6]]],
    ),
    "not Gaussian": _world(
        [0.5, 0.32, 0.18],
        [[-2.2, 0.0], [0.0, -0.6], [5.0, 2.2]],
        [[[0.3, 0], [0, 1.2]], [[0.3, 0], [0, 1.2]], [[0.5, 0], [0, 0.4]]],
    ),
}


def twenty_features(correlation: float) -> World:
    """Gaussian classes that differ by unequal amounts in 20 equally correlated features."""
    covariance = correlation + (1 - correlation) * np.eye(20)
    return _world([0.5, 0.5], [np.zeros(20), np.linspace(0.1, 1.1, 20)], [covariance] * 2)


def round_classes(centres: object, spreads: list[float], seed: int = 0) -> tuple[Floats, Ints]:
    """Forty points about each centre."""
    labels = np.arange(len(spreads)).repeat(40)
    noise = np.random.default_rng(seed).standard_normal((len(labels), 2))
    return np.array(centres)[labels] + np.array(spreads)[labels, None] * noise, labels


def pinwheel() -> tuple[Floats, Ints]:
    """Three bars, each of which points at the side of the next."""
    rng = np.random.default_rng(0)
    labels = np.arange(3).repeat(40)
    along, across = rng.uniform(-2.2, 4.6, 120), rng.normal(2.4, np.array([0.15, 0.3, 0.5])[labels])
    points = (along + 1j * across) * np.exp(2j * np.pi * labels / 3)
    return np.column_stack([points.real, points.imag]), labels


def ring(seed: int = 0) -> tuple[Floats, Ints]:
    """Class 0 in the middle, and class 1 all round it."""
    rng = np.random.default_rng(seed)
    labels = np.arange(2).repeat(50)
    radii = np.where(labels, rng.uniform(1.6, 2.1, 100), np.sqrt(rng.uniform(0, 1, 100)))
    angles = rng.uniform(0, 2 * np.pi, 100)
    return radii[:, None] * np.column_stack([np.cos(angles), np.sin(angles)]), labels


def moons(n_samples: int, noise: float, seed: int = 0) -> tuple[Floats, Ints]:
    """Two crescents that hook into each other."""
    rng, labels = np.random.default_rng(seed), np.arange(n_samples) % 2
    angles = rng.uniform(0, np.pi, n_samples)
    crescent = np.column_stack([np.cos(angles) - 0.5, np.sin(angles) - 0.25])
    X = crescent * np.where(labels, -1, 1)[:, None] + rng.normal(0, noise, (n_samples, 2))
    return 1.3 * X, labels


def spiral(seed: int = 0) -> tuple[Floats, Ints]:
    """Two arms that wind round each other."""
    rng, labels = np.random.default_rng(seed), np.arange(240) % 2
    radii = np.sqrt(rng.uniform(0.03, 1, 240))
    points = 2.1 * radii * np.exp(1j * np.pi * (2.6 * radii + labels))
    return np.column_stack([points.real, points.imag]) + rng.normal(0, 0.06, (240, 2)), labels


def arch() -> tuple[Floats, Ints]:
    """Class 0 in an arch, and class 1 beneath it."""
    rng, labels = np.random.default_rng(0), np.arange(100) % 2
    across = rng.uniform(-1, 1, 100) * np.where(labels, 0.9, 2)
    up = np.where(labels, -0.1, 1.6) - 0.75 * across**2 + rng.normal(0, 0.15, 100)
    return np.column_stack([across, up]), labels


def drifting(n_samples: int) -> tuple[Floats, Ints]:
    """A stream of examples. As it goes on, the corners of `four_corners` make a quarter turn."""
    rng = np.random.default_rng(0)
    corners = rng.integers(4, size=n_samples)
    points = 1.8 * np.exp(0.5j * np.pi * (corners + 0.5 + np.linspace(0, 1, n_samples)))
    X = np.column_stack([points.real, points.imag]) + rng.normal(0, 0.35, (n_samples, 2))
    return X, corners % 2


def four_corners(seed: int = 0) -> tuple[Floats, Ints]:
    """Opposite corners share a class: the exclusive or, XOR, of the features' signs."""
    centres = [[1.3, 1.3], [-1.3, 1.3], [-1.3, -1.3], [1.3, -1.3]]
    X, corners = round_classes(centres, [0.25] * 4, seed)
    return X, corners % 2
