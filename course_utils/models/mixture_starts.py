"""Places for a Gaussian mixture's EM to begin: from labels, or from parameters."""

from collections.abc import Iterator

import numpy as np

from course_utils.models.arrays import Floats, Ints
from course_utils.models.covariances import DEFAULT_FLOOR, CovarianceType, feature_spreads
from course_utils.models.errors import InputError
from course_utils.models.gaussian_classes import fit_labelled
from course_utils.models.kmeans import fit_kmeans, nearest_centre
from course_utils.models.mixture import Mixture

UNWEIGHTED_START_COUNT = 5


def start_at_means(
    X: Floats, means: Floats, kind: CovarianceType = "full", floor: float = DEFAULT_FLOOR
) -> Mixture:
    """Equal weights, and at each mean a Gaussian as wide as the whole data set."""
    whole = fit_labelled(X, np.zeros(len(X), dtype=np.intp), kind, floor)
    n_components = len(means)
    weights = np.full(n_components, 1 / n_components)
    return Mixture(weights, means, whole.covariances.repeat(n_components, axis=0))


def random_points(X: Floats, n_points: int, rng: np.random.Generator) -> Floats:
    """Rows of X that all differ, so that no two components start alike."""
    return rng.choice(np.unique(X, axis=0), n_points, replace=False)


def start_from_kmeans(
    X: Floats,
    n_components: int,
    rng: np.random.Generator,
    kind: CovarianceType = "full",
    floor: float = DEFAULT_FLOOR,
) -> Mixture:
    """Fit k-means' labels, found in units of each feature's spread so that units do not matter."""
    return next(generate_starts(X, n_components, 1, rng, kind, floor))


def generate_starts(
    X: Floats,
    n_components: int,
    count: int,
    rng: np.random.Generator,
    kind: CovarianceType,
    floor: float,
) -> Iterator[Mixture]:
    """Yield the start from each of `count` k-means runs, except where a partition repeats.

    Repeated runs tend to agree, so later ones weight the features at random to find other optima.
    """
    points = standardized = (X - X[0]) / feature_spreads(X, kind)
    seen_partitions = set()
    for index in range(count):
        if index >= UNWEIGHTED_START_COUNT and n_components > 1:
            is_varying = standardized.any(axis=0)  # a constant feature must not change the draws
            points = standardized[:, is_varying] * rng.lognormal(size=is_varying.sum())
        centers = fit_kmeans(points, n_components, rng, tol=1e-4).final.params
        labels, _ = nearest_centre(points, centers)
        if not np.bincount(labels, minlength=n_components).all():
            yield start_at_means(X, random_points(X, n_components, rng), kind, floor)
        elif (partition := _encode_partition(labels)) not in seen_partitions:
            seen_partitions.add(partition)
            yield fit_labelled(X, labels, kind, floor)


def _encode_partition(labels: Ints) -> bytes:
    """Name each cluster by its first row, so that the numbering of the clusters does not matter."""
    return np.unique(labels, return_index=True)[1][labels].tobytes()


def check_enough_points(X: Floats, n_components: int) -> None:
    # One column nearly always settles it, and is far quicker to sort than whole rows.
    if len(np.unique(X[:, 0])) >= n_components:
        return
    if (n_distinct := len(np.unique(X, axis=0))) < n_components:
        raise InputError(
            f"{n_components} components need at least as many distinct points, "
            f"but the data have {n_distinct} (n_samples={len(X)})."
        )
