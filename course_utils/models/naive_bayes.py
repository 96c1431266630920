"""Naive Bayes for words, as scikit-learn classifiers."""

from collections.abc import Callable
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse
from sklearn.utils.validation import check_is_fitted

from course_utils.models import checks, word_counts
from course_utils.models.arrays import Floats, Ints, Matrix, log
from course_utils.models.classifier import Classifier, read_labels
from course_utils.models.errors import InputError, check_size
from course_utils.models.refitting import all_or_nothing
from course_utils.models.word_counts import WordModel


class _NaiveBayes(Classifier):
    _fit: Callable[[Matrix, Ints, float], WordModel]
    _log_joint: Callable[[Matrix, WordModel], Floats]

    def __init__(self, alpha: float = 1.0) -> None:
        self.alpha = alpha

    @all_or_nothing
    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Fit an array, sparse matrix or DataFrame with a column for each word."""
        checks.check_not_negative("alpha", self.alpha)
        features = self._features(X, fitting=True)
        self.classes_, labels = read_labels(y, features.shape[0], X)
        remedy = "Use fewer classes or fewer features."
        check_size("The probabilities", len(self.classes_), features.shape[1], remedy=remedy)
        if not sparse.issparse(features):
            checks.check_result_size(len(features), len(self.classes_), "classes")
        self.params_ = self._fit(features, labels, self.alpha)
        return self

    @property
    def class_log_prior_(self) -> Floats:
        return log(self.params_.weights)

    @property
    def feature_log_prob_(self) -> Floats:
        return log(self.params_.probabilities)

    def predict_joint_log_proba(self, X: ArrayLike) -> Floats:
        """log P(x_i, y = k), shape (N, K)."""
        check_is_fitted(self)
        features = self._features(X, fitting=False)
        checks.check_result_size(features.shape[0], len(self.classes_), "classes")
        return self._log_joint(features, self.params_)

    _scores = predict_joint_log_proba

    def _features(self, X: Any, *, fitting: bool) -> Matrix:
        raise NotImplementedError

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        tags.classifier_tags.poor_score = True  # on measurements, which is what the checks use
        return tags


class MultinomialNB(_NaiveBayes):
    """Naive Bayes on how often each word occurs.

    Parameters
    ----------
    alpha : the pseudo-count added to every word in every class. 0 gives maximum likelihood.

    Attributes
    ----------
    classes_ : the labels, sorted.
    params_ : `weights`, shape (K,), and `probabilities`, shape (K, V), whose rows sum to 1.
    class_log_prior_, feature_log_prob_ : their logarithms.
    """

    _fit = staticmethod(word_counts.fit_multinomial)
    _log_joint = staticmethod(word_counts.multinomial_log_joint)

    def _features(self, X: Any, *, fitting: bool) -> Matrix:
        counts = checks.as_features(self, X, fitting=fitting, accept_sparse="csr")
        if (counts.data if sparse.issparse(counts) else counts).min(initial=0) < 0:
            name = checks.column_name(X, int((counts < 0).nonzero()[1][0]))
            raise InputError(
                f"Negative values in data: column {name!r} cannot be a count. "
                "For measurements, use GaussianNB."
            )
        return counts

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.positive_only = True
        return tags


class BernoulliNB(_NaiveBayes):
    """Naive Bayes on which words are present and which are absent. Above 0 means present.

    Parameters
    ----------
    alpha : the pseudo-count added to both outcomes of every word. 0 gives maximum likelihood.

    Attributes
    ----------
    classes_ : the labels, sorted.
    params_ : `weights`, shape (K,), and `probabilities` of being present, shape (K, V).
    class_log_prior_, feature_log_prob_ : their logarithms.
    """

    _fit = staticmethod(word_counts.fit_bernoulli)
    _log_joint = staticmethod(word_counts.bernoulli_log_joint)

    def _features(self, X: Any, *, fitting: bool) -> Matrix:
        counts = checks.as_features(self, X, fitting=fitting, accept_sparse="csr")
        if not sparse.issparse(counts):
            return (counts > 0).astype(np.float64)
        if not counts.has_canonical_format:  # a word may be listed twice in one row
            counts = counts.copy()
            counts.sum_duplicates()
        present = (counts.data > 0).astype(np.float64)
        return sparse.csr_array((present, counts.indices, counts.indptr), counts.shape)
