"""Gaussian discriminant analysis and Gaussian naive Bayes, as scikit-learn classifiers."""

import copy
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.utils.validation import check_is_fitted

from course_utils.models import checks, mixture
from course_utils.models.arrays import Floats, one_hot
from course_utils.models.classifier import Classifier, read_labels
from course_utils.models.covariances import CovarianceType, check_covariance_size, pack
from course_utils.models.errors import InputError
from course_utils.models.gaussian_classes import fit_labelled, linear_form, marginal
from course_utils.models.labels import UNKNOWN_CODE, LabelEncoder
from course_utils.models.parameters import read_distribution
from course_utils.models.refitting import all_or_nothing

# Lower than a mixture's, as a class with known members cannot chase a single point.
CLASS_FLOOR = 1e-9


class _GaussianClassifier(Classifier):
    priors: ArrayLike | Mapping[Any, float] | None
    covariance_floor: float

    def _covariance_type(self) -> CovarianceType:
        raise NotImplementedError

    @all_or_nothing
    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Fit an array or DataFrame of shape (N, D), and a label for each row."""
        checks.check_positive("covariance_floor", self.covariance_floor)
        points = checks.as_points(self, X, fitting=True, order=None)
        classes, labels = read_labels(y, len(points), X)
        kind = self._covariance_type()
        check_covariance_size(len(classes), points.shape[1], kind)
        fitted = fit_labelled(points, labels, kind, self.covariance_floor)
        if self.priors is not None:
            weights = read_distribution("priors", self.priors, classes.tolist())
            fitted = replace(fitted, weights=weights)
        self.classes_, self._kind = classes, kind
        # A constant feature tells no classes apart, but its huge terms would drown those that do.
        self._varies = (fitted.means != fitted.means[0]).any(axis=0)
        doubtful = points[:, ~self._varies]
        self._varies[~self._varies] = (doubtful != doubtful[0]).any(axis=0)
        self._store(fitted)
        return self

    def _store(self, fitted: mixture.Mixture) -> None:
        self.params_ = fitted
        self.weights_, self.means_ = fitted.weights, fitted.means
        self.covariances_ = pack(fitted.covariances, fitted.weights, self._kind)
        if self._kind == "tied":
            w, b = self._linear_form = linear_form(fitted)
            self.coef_: Floats = w[1:] if len(b) == 2 else w
            self.intercept_: Floats = b[1:] - b[0] if len(b) == 2 else b

    def _scores(self, X: ArrayLike) -> Floats:
        points = self._query(X)
        if self._kind == "tied":
            w, b = self._linear_form
            return (w @ points.T).T + b
        if self._varies.all():
            return mixture.log_joint(points, self.params_)
        kept = np.flatnonzero(self._varies)
        return mixture.log_joint(points[:, kept], marginal(self.params_, kept))

    def predict_joint_log_proba(self, X: ArrayLike) -> Floats:
        """log P(x_i, y = k), shape (N, K)."""
        return mixture.log_joint(self._query(X), self.params_)

    def score_samples(self, X: ArrayLike) -> Floats:
        """log P(x_i), shape (N,). It is low for a point that is like none of the classes."""
        return mixture.log_evidence(self._query(X), self.params_)

    def sample(
        self,
        n_samples: int = 1,
        random_state: int | np.random.Generator | None = None,
        *,
        label: Any = None,
    ) -> tuple[Floats, NDArray[Any]]:
        """New points, (n_samples, D), and their labels. `label` draws from that class alone."""
        check_is_fitted(self)
        checks.check_sample_size("n_samples", n_samples, self.n_features_in_)
        model = self.params_
        if label is not None:
            classes = tuple(self.classes_.tolist())
            if (code := LabelEncoder(classes, "class").find_code(label)) == UNKNOWN_CODE:
                raise InputError(f"label must be one of {classes}, not {label!r}.")
            model = replace(model, weights=one_hot([code], len(classes))[0])
        points, labels = mixture.sample(model, n_samples, checks.create_generator(random_state))
        return points, self.classes_[labels]

    def marginal(self, features: Sequence[str | int]) -> Self:
        """A fitted copy that needs only these features, given as names or else as places."""
        check_is_fitted(self)
        names = tuple(getattr(self, "feature_names_in_", range(self.n_features_in_)))
        wanted = [features] if isinstance(features, str) else list(features)
        for feature in wanted:
            checks.check_option("A feature", feature, names)
        if not 0 < len(wanted) == len(set(wanted)):
            raise InputError(f"Name one feature or more, each once, not {wanted}.")
        kept = [names.index(feature) for feature in wanted]
        smaller = copy.copy(self)
        smaller.n_features_in_, smaller._varies = len(kept), self._varies[kept]
        if hasattr(self, "feature_names_in_"):
            smaller.feature_names_in_ = np.array(wanted, dtype=object)
        smaller._store(marginal(self.params_, kept))
        return smaller

    def _query(self, X: ArrayLike) -> Floats:
        check_is_fitted(self)
        points = checks.as_points(self, X, fitting=False, order=None)
        checks.check_result_size(len(points), len(self.classes_), "classes")
        return points


class GDA(_GaussianClassifier):
    """Gaussian discriminant analysis: one Gaussian for each class, by maximum likelihood.

    Parameters
    ----------
    shared_covariance : one covariance for all the classes, which makes the boundaries flat
        (also called LDA), or one for each, which makes them quadratic (QDA).
    priors : π_k, to use instead of the class frequencies. A dict or Series is read by its labels,
        and a list in the order of `classes_`.
    covariance_floor : the least variance in any direction, in units of each feature's variance.

    Attributes
    ----------
    classes_, weights_, means_ : shapes (K,), (K,) and (K, D).
    covariances_ : shape (D, D) if shared, and otherwise (K, D, D).
    coef_, intercept_ : if shared, the linear scores. Two classes have one: the log-odds.
    params_ : the fit as the record that the lessons' functions take.
    """

    def __init__(
        self,
        shared_covariance: bool = True,
        *,
        priors: ArrayLike | Mapping[Any, float] | None = None,
        covariance_floor: float = CLASS_FLOOR,
    ) -> None:
        self.shared_covariance = shared_covariance
        self.priors = priors
        self.covariance_floor = covariance_floor

    def _covariance_type(self) -> CovarianceType:
        checks.check_option("shared_covariance", self.shared_covariance, (True, False))
        return "tied" if self.shared_covariance else "full"


class GaussianNB(_GaussianClassifier):
    """Gaussian naive Bayes: within a class, the features are independent Gaussians.

    `priors`, `covariance_floor` and the attributes are those of `GDA`, except that
    `covariances_` holds the variances alone, with shape (K, D).
    """

    def __init__(
        self,
        *,
        priors: ArrayLike | Mapping[Any, float] | None = None,
        covariance_floor: float = CLASS_FLOOR,
    ) -> None:
        self.priors = priors
        self.covariance_floor = covariance_floor

    def _covariance_type(self) -> CovarianceType:
        return "diag"
