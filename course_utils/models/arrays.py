"""Array types, and the helpers that every model needs."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

type Floats = NDArray[np.float64]
type Ints = NDArray[np.intp]
type Bools = NDArray[np.bool_]
type Vectors = NDArray[Any]  # a row for each word, usually in float32
type Matrix = Any  # two-dimensional: Floats, or one of SciPy's sparse arrays


def log(probabilities: ArrayLike) -> Floats:
    """The natural logarithm, where an impossible event gets -inf without a warning."""
    with np.errstate(divide="ignore"):
        return np.log(probabilities)


def one_hot(labels: ArrayLike, n_classes: int) -> Floats:
    """Labels 0 .. K-1 as responsibilities that are all 0 or 1, shape (N, K)."""
    return np.equal.outer(np.arange(n_classes), labels).T.astype(float)


def row_blocks(n_rows: int, row_length: int) -> Iterator[slice]:
    """Runs of rows so few that the arrays made from them stay in the processor's cache."""
    size = max(512, 300_000 // row_length)
    return (slice(first, first + size) for first in range(0, n_rows, size))


def column_squares(X: Matrix) -> Floats:
    """Σ_i x_id², shape (D,), for dense or CSR features."""
    if isinstance(X, np.ndarray):
        return np.einsum("nd,nd->d", X, X)
    return np.bincount(X.indices, np.square(X.data, dtype=float), X.shape[1]).astype(float)


def dense(matrix: Matrix) -> Floats:
    return matrix if isinstance(matrix, np.ndarray) else matrix.toarray()
