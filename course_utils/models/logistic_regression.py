"""Logistic regression, as a scikit-learn classifier."""

from dataclasses import replace
from functools import partial
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import sparse
from scipy.special import expit, log_expit
from sklearn.base import ClassifierMixin
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils.validation import check_array, check_is_fitted

from course_utils.models import checks
from course_utils.models.arrays import Floats, Matrix, dense, one_hot
from course_utils.models.classifier import (
    Classifier,
    check_two_classes,
    read_labels,
    score_of_each_class,
)
from course_utils.models.descent import descend, gradient_steps
from course_utils.models.errors import InputError, check_size, warn_user
from course_utils.models.linear import Problem, error_and_gradient, with_ones
from course_utils.models.losses import sigmoid_cross_entropy, softmax_cross_entropy
from course_utils.models.outliers import compute_distinct_medians, sample_rows
from course_utils.models.refitting import all_or_nothing
from course_utils.models.solvers import minimise
from course_utils.models.trace import Trace

MAX_WEIGHTS = 10_000_000  # L-BFGS holds about 25 arrays of this size


class LogisticRegression(Classifier):
    """Linear discriminants, fitted by lowering the summed cross-entropy.

    Two classes get one sigmoid, and more get a softmax. If `y` has two or more columns of
    0s and 1s, each is a label with a sigmoid of its own.

    Parameters
    ----------
    l2 : λ. It adds λ/2 times the squared length of the weights, and spares the intercept.
        It is scikit-learn's `alpha`.
    solver : "auto" finds the optimum whatever the features' units. "descent" is plain
        gradient descent from 0, as in lesson 06.
    learning_rate : η, for "descent" alone. It multiplies the gradient of the summed error.
    max_iter, tol : stop after this many steps, or when a step gains less than `tol` per row.

    Attributes
    ----------
    classes_ : the labels, sorted; or 0 .. K-1 for K columns of labels.
    coef_, intercept_ : shapes (K, D) and (K,). Two classes have K = 1, which scores the second.
    trace_, n_iter_ : the run. Each step's `params` holds the intercept and then the weights.
    """

    def __init__(
        self,
        l2: float = 1.0,
        *,
        solver: Literal["auto", "descent"] = "auto",
        learning_rate: float = 0.01,
        max_iter: int = 5000,
        tol: float = 1e-10,
    ) -> None:
        self.l2 = l2
        self.solver = solver
        self.learning_rate = learning_rate
        self.max_iter = max_iter
        self.tol = tol

    @all_or_nothing
    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Fit an array, sparse matrix or DataFrame of shape (N, D)."""
        self._check_settings()
        features = checks.as_sparse_or_dense(self, X, fitting=True)
        multilabel = _has_several_columns(y)
        checks.check_row_order(X, y)
        read = _read_label_columns if multilabel else _read_classes
        classes, targets = read(y, features.shape[0])
        remedy = "Use fewer classes or fewer features."
        weight_shape = targets.shape[1:] + features.shape[1:]
        check_size("The weights", *weight_shape, remedy=remedy, limit=MAX_WEIGHTS)
        is_softmax = targets.ndim == 2 and not multilabel
        loss = softmax_cross_entropy if is_softmax else sigmoid_cross_entropy
        l2 = np.append(0, np.full(features.shape[1], self.l2))
        problem = Problem(with_ones(features), targets, loss, l2)

        trace = self._descend(problem) if self.solver == "descent" else self._solve(problem)
        weights = np.atleast_2d(trace.final.params)
        if is_softmax:
            weights = weights - weights.mean(axis=0)  # a shift of all K scores changes nothing
        self.classes_, self.multilabel_ = classes, multilabel
        self.intercept_, self.coef_ = weights[:, 0].copy(), weights[:, 1:].copy()
        self.trace_, self.n_iter_ = trace, trace.final.iteration
        if self.l2 == 0 and _separates(self._linear_scores(features), targets, is_softmax):
            warn_user(
                "The training data are separable, so without a penalty no weights are best: "
                "larger ones always score better. Set l2 above 0.",
                ConvergenceWarning,
            )
        else:
            checks.warn_if_unfinished(trace, self.tol, "The fit")
        return self

    def _descend(self, problem: Problem) -> Trace[Floats]:
        n_samples, n_features = problem.X.shape
        start = np.zeros((*problem.targets.shape[1:], n_features))
        # With features in small units, the gradient is small far from the optimum too.
        optimum = self._solve(replace(problem, X=problem.X.copy())).final.objective
        trace = descend(
            gradient_steps(partial(error_and_gradient, problem), start, self.learning_rate),
            max_iter=self.max_iter,
            tol=self.tol,
            n_samples=n_samples,
            goal=optimum + np.sqrt(self.tol) * n_samples,
        )
        checks.check_not_diverged(trace, self.learning_rate)
        return trace

    def _solve(self, problem: Problem) -> Trace[Floats]:
        if sparse.issparse(problem.X):
            return minimise(problem, max_iter=self.max_iter, tol=self.tol)
        # Measuring from a typical row moves only the intercept, and keeps the digits of data that
        # lie far from the origin. The array is our own, as `with_ones` made it.
        origin = np.append(0, compute_distinct_medians(sample_rows(problem.X))[1:])
        np.subtract(problem.X, origin, out=problem.X)
        trace = minimise(problem, max_iter=self.max_iter, tol=self.tol)
        for step in trace.steps:
            step.params[..., 0] -= step.params @ origin
        return trace

    def decision_function(self, X: ArrayLike) -> Floats:
        """The scores g_k(x_i), shape (N, K). Two classes have the log-odds alone, shape (N,)."""
        check_is_fitted(self)
        return self._linear_scores(checks.as_sparse_or_dense(self, X, fitting=False))

    def _linear_scores(self, features: Matrix) -> Floats:
        checks.check_result_size(features.shape[0], len(self.coef_), "classes")
        scores = (self.coef_ @ features.T).T + self.intercept_
        return scores[:, 0] if len(self.coef_) == 1 else scores

    def _scores(self, X: ArrayLike) -> Floats:
        return score_of_each_class(self.decision_function(X))

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """The likeliest class of each row; or, with several labels, a 0 or 1 for each."""
        return (self._scores(X) > 0).astype(int) if self._is_multilabel() else super().predict(X)

    def predict_proba(self, X: ArrayLike) -> Floats:
        """A column for each class or label. A row of labels need not sum to 1."""
        return expit(self._scores(X)) if self._is_multilabel() else super().predict_proba(X)

    def predict_log_proba(self, X: ArrayLike) -> Floats:
        """The log of `predict_proba`, which stays exact where that underflows."""
        return log_expit(self._scores(X)) if self._is_multilabel() else super().predict_log_proba(X)

    def score(self, X: ArrayLike, y: ArrayLike, sample_weight: Any = None) -> float:
        """The accuracy. With several labels, a row counts only if all of them are right."""
        checks.check_row_order(X, y)
        accuracy = ClassifierMixin.score if self._is_multilabel() else Classifier.score
        return accuracy(self, X, y, sample_weight)

    def _is_multilabel(self) -> bool:
        check_is_fitted(self)
        return self.multilabel_

    def _check_settings(self) -> None:
        checks.check_not_negative("l2", self.l2)
        checks.check_option("solver", self.solver, ("auto", "descent"))
        checks.check_positive("learning_rate", self.learning_rate)
        checks.check_count("max_iter", self.max_iter, minimum=0)
        checks.check_not_negative("tol", self.tol)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = tags.classifier_tags.multi_label = True
        return tags


def _has_several_columns(y: Any) -> bool:
    shape = y.shape if hasattr(y, "shape") else np.asarray(y, dtype=object).shape
    return len(shape) == 2 and shape[1] > 1


def _read_classes(y: Any, n_samples: int) -> tuple[NDArray[Any], Floats]:
    classes, labels = read_labels(y, n_samples)
    check_two_classes(classes)
    checks.check_result_size(n_samples, len(classes), "classes")
    return classes, labels.astype(float) if len(classes) == 2 else one_hot(labels, len(classes))


def _read_label_columns(y: Any, n_samples: int) -> tuple[NDArray[Any], Floats]:
    table = dense(check_array(y, dtype=None, accept_sparse=True, ensure_all_finite=False))
    if len(table) != n_samples:
        raise InputError(f"X has {n_samples} rows, but y has {len(table)}.")
    for place, column in enumerate(table.T):
        if not set(column.tolist()) <= {0, 1}:
            raise InputError(
                f"With several columns, y may hold only 0 and 1, but column "
                f"{checks.column_name(y, place)!r} holds something else."
            )
    return np.arange(table.shape[1]), table.astype(float, order="F")


def _separates(scores: Floats, targets: Floats, is_softmax: bool) -> bool:
    """Is some discriminant right on every training row?"""
    if is_softmax:
        chosen = scores == scores.max(axis=1, keepdims=True)
        return bool((chosen == targets).all())
    return bool((scores * (2 * targets - 1) > 0).all(axis=0).any())
