"""Checks at the estimators' doors, so that the mathematics behind them needs none."""

from collections.abc import Sequence
from numbers import Integral, Real
from os import PathLike
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils.validation import validate_data

from course_utils.models.arrays import Floats, Matrix, column_squares
from course_utils.models.covariances import CovarianceType, unpack
from course_utils.models.errors import InputError, check_size, warn_user
from course_utils.models.labels import Label
from course_utils.models.parameters import read_array
from course_utils.models.trace import Trace

# Squares of numbers within this factor of 1 neither overflow nor underflow.
LARGEST_VALUE = 1e100
MAX_SAMPLE_ENTRIES = 25_000_000


def check_count(name: str, value: object, minimum: int) -> None:
    if not isinstance(value, Integral) or int(value) < minimum:
        raise InputError(f"{name} must be a whole number, {minimum} or more, not {value!r}.")


def check_not_negative(name: str, value: object) -> None:
    if not isinstance(value, Real) or not 0 <= float(value) < np.inf:
        raise InputError(f"{name} must be a number, 0 or more, not {value!r}.")


def check_positive(name: str, value: object) -> None:
    if not isinstance(value, Real) or not 0 < float(value) < np.inf:
        raise InputError(f"{name} must be a number above 0, not {value!r}.")


def check_option(name: str, value: object, options: tuple[object, ...]) -> None:
    if value not in options:
        raise InputError(f"{name} must be one of {options}, not {value!r}.")


def as_covariances(
    name: str,
    values: Any,
    components: Sequence[Label],
    features: Sequence[Label],
    kind: CovarianceType,
) -> Floats:
    """Covariances given in scikit-learn's shapes, as one for each component."""
    K, D = components, features
    axes = {"full": (K, D, D), "tied": (D, D), "diag": (K, D), "spherical": (K,)}[kind]
    covariances = unpack(read_array(name, values, *axes), (len(K), len(D)), kind)
    for k, covariance in enumerate(covariances):
        if not _is_covariance(covariance):
            raise InputError(f"{name} must be symmetric and positive definite: see component {k}.")
    return covariances


def _is_covariance(covariance: Floats) -> bool:
    if covariance.ndim == 1:
        return bool((covariance > 0).all())
    if (covariance.diagonal() <= 0).any():
        return False
    spreads = np.sqrt(covariance.diagonal())
    correlation = covariance / np.outer(spreads, spreads)
    is_symmetric = np.abs(correlation - correlation.T).max() < 1e-5
    return bool(is_symmetric and np.linalg.eigvalsh(correlation)[0] > 0)


def as_features(estimator: Any, X: Any, *, fitting: bool, **options: Any) -> Matrix:
    """X as an (N, D) matrix of finite numbers. Errors name the column at fault."""
    if hasattr(X, "columns") and not len(X):
        raise InputError(
            "The table has no rows. If dropna() took them all, some column is empty: "
            "table.isna().sum() shows which."
        )
    if isinstance(X, str | PathLike):
        raise InputError(f"X is the file name {X!r:.60}. Read the table with pandas.read_csv.")
    try:
        if hasattr(X, "columns") and any(dtype.kind in "mM" for dtype in X.dtypes):
            raise InputError("Dates would be read as nanoseconds.")
        # Sparse counts stay whole numbers, as SciPy would sort every row to convert them.
        dtypes = [np.float64, np.int64] if sparse.issparse(X) else np.float64
        X = X if fitting else _order_columns(estimator, X)
        return validate_data(estimator, X, dtype=dtypes, reset=fitting, **options)
    except (TypeError, ValueError) as error:
        for name, column in X.items() if hasattr(X, "columns") else []:
            _check_column(name, column)
        if isinstance(error, TypeError) and not sparse.issparse(X):
            raise
        raise InputError(str(error)) from error


def _order_columns(estimator: Any, X: Any) -> Any:
    """Read a table by its column labels, if they are those of the training table."""
    if not hasattr(X, "columns") or not hasattr(estimator, "feature_names_in_"):
        return X
    given, expected = list(X.columns), list(estimator.feature_names_in_)
    return X[expected] if given != expected and set(given) == set(expected) else X


def check_row_order(X: Any, y: Any) -> None:
    """Refuse two pandas objects whose rows pair up differently by label and by position."""
    if not (hasattr(X, "iloc") and hasattr(y, "iloc")) or X.index.equals(y.index):
        return
    if X.index.is_unique and len(X) == len(y) and X.index.isin(y.index).all():
        raise InputError(
            "X and y have the same row labels in different orders. To pair the rows by label, "
            "pass y.loc[X.index]. To pair them by position, pass y.to_numpy()."
        )


def as_points(estimator: Any, X: Any, *, fitting: bool, order: str | None = "F") -> Floats:
    """Dense features that are safe to square. The order "F" stores them feature by feature."""
    return _safe_to_square(estimator, X, fitting=fitting, order=order)


def as_sparse_or_dense(estimator: Any, X: Any, *, fitting: bool) -> Matrix:
    """Features for a linear model, which squares them only while it fits."""
    read = _safe_to_square if fitting else as_features
    features = read(estimator, X, fitting=fitting, accept_sparse="csr")
    # In SciPy's older type, * is a matrix product.
    return sparse.csr_array(features, dtype=float) if sparse.issparse(features) else features


def _safe_to_square(estimator: Any, X: Any, *, fitting: bool, **options: Any) -> Matrix:
    # A missing value shows in the squares, which saves a pass through the data.
    features = as_features(estimator, X, fitting=fitting, ensure_all_finite=False, **options)
    with np.errstate(over="ignore", invalid="ignore"):
        squares = column_squares(features)
    extreme = ~(squares <= LARGEST_VALUE**2)
    if fitting and (tiny := squares < LARGEST_VALUE**-2).any():
        extreme[tiny] = np.ravel((features[:, tiny] != 0).sum(axis=0)) > 0
    if extreme.any():
        as_features(estimator, X, fitting=fitting, **options)  # names a missing value
        raise InputError(
            f"Column {column_name(X, int(extreme.argmax()))!r} is too large or too small to "
            f"square safely. Rescale it to between {1 / LARGEST_VALUE:g} and {LARGEST_VALUE:g}."
        )
    return features


def column_name(X: Any, place: int) -> Any:
    return list(X.columns)[place] if hasattr(X, "columns") else place


def _check_column(name: object, column: Any) -> None:
    if column.dtype.kind in "mM":
        raise InputError(f"Column {name!r} holds dates or times. Drop it, or turn it into numbers.")
    try:
        numbers = column.to_numpy(dtype=float, na_value=np.nan)
    except (TypeError, ValueError) as error:
        raise InputError(
            f"Column {name!r} holds text, not numbers ({error}). Drop it, or convert it. If the "
            'file has decimal commas or a word for missing values, give read_csv `decimal=","` '
            "or `na_values`."
        ) from error
    if n_bad := np.count_nonzero(~np.isfinite(numbers)):
        raise InputError(
            f"Column {name!r} is missing (NaN) or infinite in {n_bad} of {len(numbers)} rows. "
            "Fill those rows in, or drop them: .dropna() drops the missing ones."
        )


def check_possible(log_evidence: Floats) -> None:
    """A row of probability 0 has no posterior: Bayes' rule would divide 0 by 0."""
    impossible = np.flatnonzero(log_evidence == -np.inf)
    if impossible.size:
        raise InputError(
            f"Row {impossible[0] + 1} has probability 0 under these parameters, "
            "so it has no posterior. Smoothing, or another start, removes the zeros."
        )


def check_not_diverged(trace: Trace[Any], learning_rate: float) -> None:
    if trace.stop == "diverged":
        raise InputError(
            f"Descent diverged: by step {trace.final.iteration}, the error had climbed from "
            f"{trace.steps[0].objective:.3g} to {trace.final.objective:.3g}. Lower the "
            f"learning rate (learning_rate={learning_rate:g})."
        )


def warn_if_unsettled(trace: Trace[Any], tol: float) -> None:
    """A network can learn, and then be knocked back to somewhere flat."""
    (first, last), least = trace.objectives[[0, -1]], trace.objectives.min()
    if last > max(1.2 * least, least + 0.1 * (first - least)):
        message = f"The error fell to {least:.3g}, but ended at {last:.3g}. Lower learning_rate."
        warn_user(message, ConvergenceWarning)
    else:
        warn_if_unfinished(trace, tol, "Training")


def warn_if_unfinished(trace: Trace[Any], tol: float, method: str = "EM") -> None:
    """With tol=0 the user asked for exactly `max_iter` rounds, so reaching them is no surprise."""
    if trace.stop == "converged" or (trace.stop == "max_iter" and tol == 0):
        return
    advice = "Raise max_iter." if trace.stop == "max_iter" else "Do not trust this fit."
    message = f"{method} stopped after {trace.final.iteration} rounds ({trace.stop}). {advice}"
    warn_user(message, ConvergenceWarning)


def check_result_size(row_count: int, column_count: int, column_noun: str) -> None:
    """Refuse a result with a row for each example and a column for each class or component."""
    remedy = f"Pass fewer rows at a time, or use fewer {column_noun}."
    check_size(f"A table of rows by {column_noun}", row_count, column_count, remedy=remedy)


def check_sample_size(name: str, count: Any, feature_count: int) -> None:
    check_count(name, count, minimum=1)
    remedy = "Draw several smaller samples."
    check_size(f"{name}={count}", count, feature_count, remedy=remedy, limit=MAX_SAMPLE_ENTRIES)


def create_generator(random_state: Any) -> np.random.Generator:
    try:
        return np.random.default_rng(random_state)
    except (TypeError, ValueError) as error:
        raise InputError(
            "random_state must be None, a whole number of 0 or more, or a NumPy Generator, "
            f"not {random_state!r}."
        ) from error
