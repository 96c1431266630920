"""GaussianMixture.fit beside scikit-learn's: same start, rounds, precision and threads."""

import warnings
from functools import partial
from typing import Any

import numpy as np
from sklearn import mixture as peer
from sklearn.exceptions import ConvergenceWarning
from threadpoolctl import threadpool_limits

from benchmarks.timing import time_interleaved
from course_utils import GaussianMixture, datasets
from course_utils.models.arrays import Floats
from course_utils.models.covariances import COVARIANCE_TYPES, CovarianceType


def clusters(n_samples: int, n_features: int, n_clusters: int) -> Floats:
    rng = np.random.default_rng(0)
    centres = rng.normal(0, 2, (n_clusters, n_features))
    return centres[np.arange(n_samples) % n_clusters] + rng.normal(size=(n_samples, n_features))


def contestants(X: Floats, K: int, kind: CovarianceType, rounds: int) -> tuple[Any, Any]:
    whole = np.cov(X.T)
    covariances = {
        "full": np.array([whole] * K),
        "tied": whole,
        "diag": np.array([whole.diagonal()] * K),
        "spherical": np.full(K, whole.diagonal().mean()),
    }[kind]
    precisions = np.linalg.inv(covariances) if kind in ("full", "tied") else 1 / covariances
    shared = {"covariance_type": kind, "max_iter": rounds, "tol": 0}
    shared |= {"weights_init": np.full(K, 1 / K), "means_init": X[:K]}
    return (
        GaussianMixture(K, covariances_init=covariances, **shared),
        # Its cheapest initialisation, so that it pays for no k-means that it would throw away.
        peer.GaussianMixture(
            K, precisions_init=precisions, reg_covar=0, init_params="random_from_data", **shared
        ),
    )


def race(X: Floats, K: int, kind: CovarianceType, rounds: int, repeats: int) -> list[float]:
    """The median milliseconds of ours and of the peer, taking turns."""
    models = contestants(X, K, kind, rounds)
    times = time_interleaved([partial(model.fit, X) for model in models], repeats)
    for name in ("weights_", "means_", "covariances_"):
        np.testing.assert_allclose(*(getattr(model, name) for model in models), rtol=0, atol=1e-8)
    return times


def main() -> None:
    warnings.simplefilter("ignore", ConvergenceWarning)
    cases = [
        (datasets.old_faithful().to_numpy(), 2, 30, 31),
        (clusters(100_000, 8, 8), 8, 10, 5),
        (clusters(10_000, 64, 8), 8, 10, 5),
    ]
    print("| Data | K | Rounds | Covariance | Ours, ms | scikit-learn, ms | Ratio |")
    print("|---|--:|--:|---|--:|--:|--:|")
    with threadpool_limits(1):
        for X, K, rounds, repeats in cases:
            for kind in COVARIANCE_TYPES:
                ours, theirs = race(X, K, kind, rounds, repeats)
                case = f"{len(X):,} × {X.shape[1]} | {K} | {rounds} | {kind}"
                print(f"| {case} | {ours:.1f} | {theirs:.1f} | {theirs / ours:.1f}× |")


if __name__ == "__main__":
    main()
