"""What every classifier shares: reading labels, and turning scores into a decision."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import log_softmax
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_is_fitted, column_or_1d

from course_utils.models.arrays import Floats, Ints
from course_utils.models.checks import check_possible, check_row_order
from course_utils.models.errors import InputError
from course_utils.models.labels import (
    LabelEncoder,
    find_distinct_labels,
    is_missing,
    warn_about_case_variants,
)
from course_utils.models.responsibilities import bayes_rule

MAX_CLASSES = 10_000


class Classifier(ClassifierMixin, BaseEstimator):
    """A subclass sets `classes_` in `fit`, and supplies `_scores`."""

    classes_: NDArray[Any]

    def _scores(self, X: ArrayLike) -> Floats:
        """log P(y = k | x_i), give or take a constant in each row. Shape (N, K)."""
        raise NotImplementedError

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """The likeliest class of each row. A tie goes to the first in `classes_`."""
        likeliest = self._checked_scores(X).argmax(axis=1)
        return self.classes_[likeliest]

    def predict_proba(self, X: ArrayLike) -> Floats:
        """The posterior P(y = k | x_i), with a column for each of `classes_`."""
        return bayes_rule(self._checked_scores(X)).responsibilities

    def predict_log_proba(self, X: ArrayLike) -> Floats:
        """The log of the posterior, which stays exact where the posterior underflows."""
        return log_softmax(self._checked_scores(X), axis=1)

    def score(self, X: ArrayLike, y: ArrayLike, sample_weight: Any = None) -> float:
        """The accuracy. scikit-learn's own would sort all N labels, which is slow for words."""
        likeliest = self._checked_scores(X).argmax(axis=1)
        classes, labels = read_labels(y, len(likeliest), X)
        known = self.classes_.tolist()
        if isinstance(classes[0], str) != isinstance(known[0], str):
            raise InputError(
                f"y holds {classes.tolist()[0]!r}, but the classes are {known!r:.200}."
            )
        truth = LabelEncoder(known, "class").find_codes([classes.tolist()])[labels]
        return float(np.average(likeliest == truth, weights=sample_weight))

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "classes_")

    def _checked_scores(self, X: ArrayLike) -> Floats:
        check_is_fitted(self)
        scores = np.asfortranarray(self._scores(X))
        check_possible(scores.max(axis=1))
        return scores


def score_of_each_class(scores: Floats) -> Floats:
    """A lone log-odds scores the second of two classes, against 0 for the first."""
    is_lone = scores.size == len(scores)
    return np.array([np.zeros(len(scores)), scores.ravel()]).T if is_lone else scores


def read_labels(y: Any, n_samples: int, X: Any = None) -> tuple[NDArray[Any], Ints]:
    """Return the sorted classes, and each row's index among them. `X` is checked for row order."""
    if y is None:
        raise InputError("A classifier requires y to be passed, but the target y is None.")
    check_row_order(X, y)
    try:
        # NumPy would turn a list of strings and NaN into strings, one of which is "nan".
        given = column_or_1d(np.array(y, dtype=object) if isinstance(y, list) else y, warn=True)
    except ValueError as error:
        raise InputError(str(error)) from error
    if len(given) != n_samples or not n_samples:
        raise InputError(f"X has {n_samples} rows, but y has {len(given)} labels.")
    if given.dtype.kind == "i" and 0 <= given.min() <= given.max() < min(n_samples, MAX_CLASSES):
        occurs = np.bincount(given) > 0  # small integers need no sorting
        return np.flatnonzero(occurs).astype(given.dtype), (occurs.cumsum() - 1)[given]
    # Hashing Python objects is many times faster than sorting them.
    values = given.tolist() if given.dtype == object else np.unique(given).tolist()
    _check_labels(distinct := list(dict.fromkeys(values)), given)
    classes = find_distinct_labels(distinct)
    warn_about_case_variants(classes, "class")
    codes = LabelEncoder(classes, "class").find_codes([values])
    if given.dtype != object:
        codes = codes[np.searchsorted(np.array(values, dtype=given.dtype), given)]
    infers_dtype = given.dtype == object and (isinstance(y, list) or not isinstance(values[0], str))
    return np.array(classes, dtype=None if infers_dtype else given.dtype), codes


def check_two_classes(classes: NDArray[Any]) -> None:
    if len(classes) == 1:
        raise InputError(f"y has one class, {classes.tolist()[0]!r}, and a boundary needs two.")


def _check_labels(distinct: list[Any], given: NDArray[Any]) -> None:
    if any(map(_is_blank, distinct)):
        row = next(row for row, label in enumerate(given.tolist(), start=1) if _is_blank(label))
        raise InputError(f"y is missing (NaN or blank) in row {row}. Drop the rows with no label.")
    if any(isinstance(label, float) and not label.is_integer() for label in distinct):
        raise InputError("Unknown label type: y is continuous, but a classifier needs classes.")
    words = sorted(label for label in distinct if isinstance(label, str))
    if 0 < len(words) < len(distinct):
        raise InputError(f"y mixes numbers with text, such as {words[0]!r}. Use one or the other.")
    if len(distinct) > MAX_CLASSES:
        raise InputError(
            f"y has {len(distinct):,} different labels, and the limit is {MAX_CLASSES:,} classes. "
            "Is it a column of identifiers or measurements?"
        )


def _is_blank(label: Any) -> bool:
    return is_missing(label) or (isinstance(label, str) and not label.strip())
