"""The mixture of Gaussians as a scikit-learn estimator."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, DensityMixin
from sklearn.utils.validation import check_is_fitted

from course_utils.models import checks, covariances, mixture
from course_utils.models.arrays import Bools, Floats, Ints
from course_utils.models.covariances import COVARIANCE_TYPES, DEFAULT_FLOOR, CovarianceType
from course_utils.models.errors import InputError
from course_utils.models.mixture import Mixture
from course_utils.models.mixture_starts import (
    check_enough_points,
    generate_starts,
    start_at_means,
)
from course_utils.models.parameters import find_component_labels, read_array, read_distribution
from course_utils.models.refitting import all_or_nothing
from course_utils.models.trace import Trace

# By default, the starts together process about this many rows in each iteration.
DEFAULT_TOTAL_ROWS = 100_000
MAX_DEFAULT_STARTS = 10


class GaussianMixture(DensityMixin, BaseEstimator):
    """Points, each made by one of several Gaussians. Fitted by EM.

    Parameters
    ----------
    n_components : K, the number of Gaussians.
    covariance_type : "full", "tied", "diag" or "spherical".
    weights_init, means_init, covariances_init : the start, shaped as the attributes
        below and used exactly as given. Without `means_init`, k-means supplies the rest.
    covariance_floor : the least variance in any direction, in units of each feature's
        variance, not counting outliers. It stops a collapse, and leaves a healthy fit untouched.
    max_iter, tol : stop after this many rounds, or when the log-likelihood gains
        less than `tol` per point. `tol=0` runs every round.
    n_init, random_state : without `means_init`, keep the best of this many starts. The default
        is 10 for up to 10,000 rows, and falls to 1 at 100,000. A run that collapses on to D points
        or fewer is kept only if all of them do, and none is preferred for an extra collapse.

    Attributes
    ----------
    weights_, means_ : shapes (K,) and (K, D).
    covariances_ : shape (K, D, D) if full, (D, D) if tied, (K, D) if diag, (K,) if spherical.
    collapsed_ : for each component, whether only the floor gives it width in some direction.
    trace_, n_iter_, converged_ : every round of the run that was kept, and how it ended.
    """

    def __init__(
        self,
        n_components: int = 1,
        *,
        covariance_type: CovarianceType = "full",
        weights_init: ArrayLike | None = None,
        means_init: ArrayLike | None = None,
        covariances_init: ArrayLike | None = None,
        covariance_floor: float = DEFAULT_FLOOR,
        max_iter: int = 1000,
        tol: float = 1e-6,
        n_init: int | None = None,
        random_state: int | np.random.Generator | None = None,
    ) -> None:
        self.n_components = n_components
        self.covariance_type = covariance_type
        self.weights_init = weights_init
        self.means_init = means_init
        self.covariances_init = covariances_init
        self.covariance_floor = covariance_floor
        self.max_iter = max_iter
        self.tol = tol
        self.n_init = n_init
        self.random_state = random_state

    @all_or_nothing
    def fit(self, X: ArrayLike, y: None = None) -> Self:
        """Fit an array or DataFrame of shape (N, D)."""
        self._check_settings()
        points = checks.as_points(self, X, fitting=True)
        check_enough_points(points, self.n_components)
        kind, floor = self.covariance_type, self.covariance_floor
        checks.check_result_size(len(points), self.n_components, "components")
        covariances.check_covariance_size(self.n_components, points.shape[1], kind)
        spreads = covariances.compute_floor_spreads(points, kind)

        run_em = partial(
            mixture.fit_mixture,
            points,
            kind=kind,
            floor=floor,
            spreads=spreads,
            max_iter=self.max_iter,
            tol=self.tol,
        )

        def collapsed(fitted: Mixture) -> Bools:
            return covariances.on_the_floor(fitted.covariances, spreads, floor)

        def rank_run(trace: Trace[Mixture]) -> tuple[bool, int, float]:
            # A collapse can raise the likelihood without bound, so a run with fewer ranks higher.
            is_collapsed = collapsed(trace.final.params)
            is_tiny = trace.final.params.weights * len(points) < points.shape[1] + 1
            # If the first run collapses too, the data are flat, as with a column that is often 0.
            extra_count = int(is_collapsed.sum() - collapsed(first_run.final.params).sum())
            # Runs that differ only by rounding tie, so that units cannot change which one is kept.
            gain = round((trace.final.objective - first_run.final.objective) / len(points), 9)
            return not (is_tiny & is_collapsed).any(), -max(extra_count, 0), gain

        try:
            with np.errstate(divide="raise", over="raise", invalid="raise"):
                runs = map(run_em, self._starts(points))
                first_run = next(runs)
                self.trace_ = max(chain([first_run], runs), key=rank_run)
        except (np.linalg.LinAlgError, FloatingPointError) as error:
            raise InputError(
                "A component collapsed: it has no width in some direction. "
                f"Raise covariance_floor (now {floor:g}), or use fewer components."
            ) from error
        fitted = self.trace_.final.params
        self.weights_, self.means_ = fitted.weights.copy(), fitted.means.copy()
        self.covariances_ = covariances.pack(fitted.covariances, fitted.weights, kind)
        self.collapsed_ = collapsed(fitted)
        self.n_iter_ = self.trace_.final.iteration
        self.converged_ = self.trace_.stop == "converged"
        checks.warn_if_unfinished(self.trace_, self.tol)
        return self

    @property
    def params_(self) -> Mixture:
        """The fit as the record that the lesson's functions take."""
        check_is_fitted(self)
        unpacked = covariances.unpack(self.covariances_, self.means_.shape, self.covariance_type)
        return Mixture(self.weights_, self.means_, unpacked)

    def predict_proba(self, X: ArrayLike) -> Floats:
        """The responsibilities P(z_i = k | x_i), shape (N, K)."""
        return mixture.e_step(self._query(X), self.params_).responsibilities

    def predict(self, X: ArrayLike) -> Ints:
        """The likeliest component of each point, counted from 0."""
        return mixture.log_joint(self._query(X), self.params_).argmax(axis=1)

    def fit_predict(self, X: ArrayLike, y: None = None) -> Ints:
        return self.fit(X).predict(X)

    def score_samples(self, X: ArrayLike) -> Floats:
        """log P(x_i), shape (N,)."""
        return mixture.log_evidence(self._query(X), self.params_)

    def score(self, X: ArrayLike, y: None = None) -> float:
        """The mean log-likelihood of a point."""
        return float(self.score_samples(X).mean())

    def bic(self, X: ArrayLike) -> float:
        """-2ℓ + (free parameters) log N. Lower is better."""
        scores = self.score_samples(X)
        n_components, n_features = self.means_.shape
        n_parameters = mixture.count_parameters(n_components, n_features, self.covariance_type)
        return float(-2 * scores.sum() + n_parameters * np.log(len(scores)))

    def sample(self, n_samples: int = 1) -> tuple[Floats, Ints]:
        """New points, (n_samples, D), and the component that made each."""
        check_is_fitted(self)
        checks.check_sample_size("n_samples", n_samples, self.n_features_in_)
        return mixture.sample(self.params_, n_samples, checks.create_generator(self.random_state))

    def _query(self, X: ArrayLike) -> Floats:
        check_is_fitted(self)
        points = checks.as_points(self, X, fitting=False)
        checks.check_result_size(len(points), len(self.weights_), "components")
        return points

    def _check_settings(self) -> None:
        checks.check_count("n_components", self.n_components, minimum=1)
        checks.check_count("max_iter", self.max_iter, minimum=0)
        if self.n_init is not None:
            checks.check_count("n_init", self.n_init, minimum=1)
        checks.check_not_negative("tol", self.tol)
        checks.check_not_negative("covariance_floor", self.covariance_floor)
        checks.check_option("covariance_type", self.covariance_type, COVARIANCE_TYPES)

    def _starts(self, X: Floats) -> Iterator[Mixture]:
        n_components, kind, floor = self.n_components, self.covariance_type, self.covariance_floor
        components = find_component_labels(n_components, self.means_init, self.weights_init)
        features = list(getattr(self, "feature_names_in_", [])) or range(X.shape[1])
        given = {}
        if self.weights_init is not None:
            given["weights"] = read_distribution("weights_init", self.weights_init, components)
        if self.covariances_init is not None:
            given["covariances"] = checks.as_covariances(
                "covariances_init", self.covariances_init, components, features, kind
            )
        if self.means_init is not None:
            given["means"] = means = read_array("means_init", self.means_init, components, features)
            if {"weights", "covariances"} <= given.keys():
                yield Mixture(**given)
            else:
                yield replace(start_at_means(X, means, kind, floor), **given)
            return
        rng = checks.create_generator(self.random_state)
        count = self.n_init or int(np.clip(DEFAULT_TOTAL_ROWS // len(X), 1, MAX_DEFAULT_STARTS))
        for start in generate_starts(X, n_components, count, rng, kind, floor):
            yield replace(start, **given)
