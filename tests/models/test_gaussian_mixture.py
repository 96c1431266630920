import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import mixture as peer
from sklearn.cluster import KMeans
from sklearn.utils.estimator_checks import parametrize_with_checks

from course_utils import GaussianMixture, datasets
from course_utils.models.covariances import COVARIANCE_TYPES
from course_utils.models.gaussian import as_matrix, ellipse
from course_utils.models.kmeans import fit_kmeans, nearest_centre
from course_utils.models.mixture import Mixture, e_step, fit_mixture, m_step
from course_utils.models.projection import Projection

every_kind = pytest.mark.parametrize("kind", COVARIANCE_TYPES)


def problem(seed, kind):
    """Overlapping clusters and a lopsided start, with N = 150, D = 4 and K = 3."""
    rng = np.random.default_rng(seed)
    clusters = [rng.normal(size=(n, 4)) @ rng.normal(size=(4, 4)) for n in (70, 50, 30)]
    X = np.vstack([cluster + rng.normal(0, 3, 4) for cluster in clusters])
    full = np.array([np.cov(X.T) * size for size in (0.7, 1.3, 2.1)])
    diagonals = full.diagonal(axis1=1, axis2=2)
    start = {"full": full, "tied": full[0], "diag": diagonals, "spherical": diagonals[:, 0]}
    return X, {
        "n_components": 3,
        "covariance_type": kind,
        "weights_init": [0.2, 0.5, 0.3],
        "means_init": X[[0, 80, 140]],
        "covariances_init": start[kind],
        "tol": 0,
        "max_iter": 20,
    }


@parametrize_with_checks([GaussianMixture(2, covariance_type=kind) for kind in COVARIANCE_TYPES])
def test_scikit_learn_conventions(estimator, check):
    check(estimator)


def test_old_faithful_with_default_settings(worked):
    example, X = worked["faithful_2d_loglik"], datasets.old_faithful()
    assert_allclose(X.sum(), example["inputs"]["column_sums"])
    expected, tolerance = example["expected"], example["tolerance"]["abs"]
    for seed in range(5):
        model = GaussianMixture(2, random_state=seed).fit(X)
        assert model.score(X) * len(X) == pytest.approx(expected["loglik"], abs=tolerance)
        assert -model.bic(X) == pytest.approx(expected["bic_mclust_sign"], abs=tolerance)
        assert sorted(np.bincount(model.predict(X))) == expected["cluster_sizes"]


def test_old_faithful_parameters(worked):
    example = worked["faithful_2d_parameters"]
    model = GaussianMixture(2, tol=0, max_iter=100, random_state=0).fit(datasets.old_faithful())
    order = model.means_[:, 0].argsort()
    for name, expected in example["expected"].items():
        found = getattr(model, f"{name}_")[order]
        assert_allclose(found, expected, rtol=0, atol=example["tolerance"]["abs"])


def test_old_faithful_waiting_times(worked):
    example = worked["faithful_waiting_equal_sd"]
    start, expected = example["inputs"]["init"], example["expected"]
    model = GaussianMixture(
        2,
        covariance_type="tied",
        weights_init=start["weights"],
        means_init=np.c_[start["means"]],
        covariances_init=[[start["sds"][0] ** 2]],
        max_iter=example["inputs"]["iterations"],
        tol=0,
    ).fit(datasets.old_faithful()[["waiting"]])
    close = {"rtol": 0, "atol": example["tolerance"]["abs"]}
    assert_allclose(model.weights_, expected["weights"], **close)
    assert_allclose(model.means_[:, 0], expected["means"], **close)
    assert_allclose(np.sqrt(model.covariances_.item()), expected["sds"], **close)
    assert_allclose(model.trace_.final.objective, expected["loglik"], **close)
    assert model.trace_.steps[0].objective == pytest.approx(expected["initial_loglik"], abs=0.0005)


@every_kind
@pytest.mark.parametrize("seed", range(4))
@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_agrees_with_scikit_learn(kind, seed):
    X, settings = problem(seed, kind)
    ours = GaussianMixture(**settings).fit(X)
    start = settings.pop("covariances_init")
    precisions = np.linalg.inv(start) if kind in ("full", "tied") else 1 / start
    theirs = peer.GaussianMixture(**settings, precisions_init=precisions, reg_covar=0).fit(X)
    for name in ("weights_", "means_", "covariances_"):
        assert_allclose(getattr(ours, name), getattr(theirs, name), rtol=0, atol=1e-8, strict=True)
    for name in ("predict_proba", "predict", "score_samples", "score", "bic"):
        assert_allclose(getattr(ours, name)(X), getattr(theirs, name)(X), rtol=0, atol=1e-8)


@every_kind
@pytest.mark.parametrize("seed", range(15))
def test_the_objective_never_falls(kind, seed):
    # So few distinct points make components collapse, which puts the floor to work.
    rng = np.random.default_rng(seed)
    X = rng.integers(0, 3, size=(14, 3)) * 10.0 ** rng.integers(-4, 5, size=3)
    model = GaussianMixture(4, covariance_type=kind, tol=0, max_iter=40, random_state=seed).fit(X)
    hard = fit_mixture(X, model.trace_.steps[0].params, kind=kind, hard=True, tol=0, max_iter=9)
    for trace in (model.trace_, hard):
        assert trace.stop == "max_iter"
        assert np.diff(trace.objectives).min() > -1e-7
    assert model.trace_.final.objective == pytest.approx(model.score(X) * len(X))


@every_kind
@pytest.mark.parametrize("seed", range(8))
def test_origin_order_and_units_do_not_matter(kind, seed):
    X, settings = problem(seed, kind)
    expected = GaussianMixture(**settings).fit(X).predict_proba(X)
    rng = np.random.default_rng(seed)
    scale = 10 ** rng.uniform(-8, 8, size=1 if kind == "spherical" else 4)
    origin, order = scale * rng.normal(0, 1e4, size=4), rng.permutation(len(X))
    settings["means_init"] = settings["means_init"] * scale + origin
    squared = np.outer(scale, scale) if kind in ("full", "tied") else scale**2
    settings["covariances_init"] = settings["covariances_init"] * squared
    moved = (X * scale + origin)[order]
    found = GaussianMixture(**settings).fit(moved).predict_proba(moved)
    assert_allclose(found, expected[order], atol=1e-8)


def test_the_default_start_ignores_units_too():
    X, _ = problem(0, "full")
    model, moved = GaussianMixture(3, random_state=1), X * [1e-6, 1, 1e3, 1e7] + 5
    assert_allclose(model.fit(X).predict_proba(X), model.fit(moved).predict_proba(moved), atol=1e-6)


@every_kind
def test_the_floor_leaves_a_healthy_fit_untouched(kind):
    X, settings = problem(0, kind)
    with_floor = GaussianMixture(**settings).fit(X)
    without = GaussianMixture(**settings, covariance_floor=0).fit(X)
    assert_array_equal(with_floor.covariances_, without.covariances_)
    assert not with_floor.collapsed_.any()


@every_kind
def test_an_m_step_of_your_own_serves_every_kind(kind):
    X, settings = problem(1, kind)
    trace = GaussianMixture(**settings).fit(X).trace_
    own = fit_mixture(X, trace.steps[0].params, kind=kind, tol=0, max_iter=20, m_step=m_step)
    assert_allclose(own.objectives, trace.objectives)


@every_kind
def test_samples_follow_the_fit(kind):
    X, settings = problem(2, kind)
    model = GaussianMixture(**settings, random_state=0).fit(X)
    points, labels = model.sample(200_000)
    assert_allclose(np.bincount(labels) / len(labels), model.weights_, atol=0.005)
    for k, covariance in enumerate(map(as_matrix, model.params_.covariances)):
        own, size = points[labels == k], covariance.max()
        assert_allclose(own.mean(axis=0), model.means_[k], atol=0.03 * np.sqrt(size))
        assert_allclose(np.cov(own.T), covariance, atol=0.04 * size)


def test_restarts_keep_the_best_run():
    X = np.random.default_rng(0).uniform(size=(120, 2))
    rng = np.random.default_rng(3)
    singles = [GaussianMixture(4, n_init=1, random_state=rng).fit(X).score(X) for _ in range(5)]
    assert singles[0] < max(singles)
    assert GaussianMixture(4, n_init=5, random_state=3).fit(X).score(X) == pytest.approx(
        max(singles), abs=1e-9
    )


def test_kmeans_agrees_with_scikit_learn_and_is_the_limit_of_the_mixture():
    X, _ = problem(0, "full")
    trace = fit_kmeans(X, 3, np.random.default_rng(0))
    centres = trace.final.params
    theirs = KMeans(3, init=trace.steps[0].params, n_init=1, tol=0).fit(X)
    assert_allclose(centres, theirs.cluster_centers_)
    assert -trace.final.objective == pytest.approx(theirs.inertia_)
    shares, _ = e_step(X, Mixture(np.full(3, 1 / 3), centres, np.full((3, 4), 1e-8)))
    assert_array_equal(shares, np.eye(3)[nearest_centre(X, centres)[0]])


def test_an_ellipse_is_two_standard_deviations_out():
    mean, covariance = np.array([1.0, -2.0]), np.array([[3.0, 1.2], [1.2, 0.7]])
    deviations = ellipse(mean, covariance) - mean
    assert_allclose((deviations @ np.linalg.inv(covariance) * deviations).sum(axis=1), 4)


def test_a_projected_gaussian_fits_the_projected_points():
    X, _ = problem(0, "full")
    view = Projection.for_viewing(X)
    flat = view.mixture(GaussianMixture().fit(X).params_)
    assert_allclose(flat.covariances[0], np.cov(view.points(X).T, bias=True), atol=1e-12)
    assert_allclose(flat.covariances[0].diagonal(), np.linalg.eigvalsh(np.corrcoef(X.T))[[3, 2]])
