"""How often the default mixture fit finds the best optimum, beside scikit-learn's default.

Each side runs with its own defaults. Both results are then refined by the same EM to the same
tolerance, so that scikit-learn's looser `tol` does not count against it.
"""

import sys
import time
import warnings
from collections.abc import Iterator

import numpy as np
from sklearn import mixture
from sklearn.datasets import load_iris
from threadpoolctl import threadpool_limits

from course_utils import GaussianMixture, datasets
from course_utils.models.arrays import Floats
from course_utils.models.covariances import COVARIANCE_TYPES, CovarianceType


def load_tables() -> Iterator[tuple[str, Floats, int]]:
    """Yield each bundled table of measurements, with a number of components."""
    penguins = datasets.penguins().dropna().select_dtypes("float").iloc[:, :4]
    weather = datasets.seattle_weather().select_dtypes("number")
    yield "Old Faithful", datasets.old_faithful().to_numpy(float), 2
    yield "Penguins", penguins.to_numpy(), 3
    yield "Iris", load_iris().data, 3
    yield "Seattle weather", weather.to_numpy(float), 2
    yield "Stripes", np.asarray(datasets.stripes()[0]), 2
    yield "Large and small", np.asarray(datasets.large_and_small()[0]), 2
    yield "Four blobs", np.asarray(datasets.four_blobs()[0]), 4


def run_seed(X: Floats, count: int, kind: CovarianceType, seed: int) -> list[tuple[float, float]]:
    """Return the log-likelihood per row and the seconds: ours, and then scikit-learn's."""
    results = []
    for estimator in (GaussianMixture, mixture.GaussianMixture):
        start_time = time.perf_counter()
        model = estimator(count, covariance_type=kind, random_state=seed).fit(X)
        seconds = time.perf_counter() - start_time
        refined = GaussianMixture(
            count,
            covariance_type=kind,
            weights_init=model.weights_,
            means_init=model.means_,
            covariances_init=model.covariances_,
        ).fit(X)
        results.append((refined.trace_.final.objective / len(X), seconds))
    return results


def main(seed_count: int = 100) -> None:
    warnings.simplefilter("ignore")
    print("| Table | K | Covariance | Optimum found | By scikit-learn | Ours, ms | scikit-learn |")
    print("|---|--:|---|--:|--:|--:|--:|")
    with threadpool_limits(1):
        for name, X, count in load_tables():
            for kind in COVARIANCE_TYPES:
                runs = np.array([run_seed(X, count, kind, seed) for seed in range(seed_count)])
                scores, seconds = runs[..., 0], runs[..., 1]
                ours, theirs = (scores > scores.max() - 1e-3).sum(axis=0)
                times = " | ".join(f"{1000 * value:.0f}" for value in np.median(seconds, axis=0))
                print(f"| {name} | {count} | {kind} | {ours} | {theirs} | {times} |", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
