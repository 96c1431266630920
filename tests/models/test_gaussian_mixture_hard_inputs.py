import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.exceptions import ConvergenceWarning

from course_utils import GaussianMixture, datasets
from course_utils.models.covariances import COVARIANCE_TYPES
from course_utils.models.gaussian_classes import fit_labelled
from course_utils.models.mixture import e_step

every_kind = pytest.mark.parametrize("kind", COVARIANCE_TYPES)
FAITHFUL = datasets.old_faithful().to_numpy()


@every_kind
@pytest.mark.parametrize("X", [np.c_[0:4, 0:4] * 1e6, np.full((3, 2), 0.1), [[3.0, 4.0]]])
def test_data_with_no_spread_give_a_finite_fit(kind, X):
    model = GaussianMixture(covariance_type=kind).fit(X)
    assert np.isfinite(model.score(X))
    assert model.converged_
    assert_allclose(model.means_, [np.mean(X, axis=0)])


def test_more_components_than_distinct_points():
    with pytest.raises(ValueError, match=r"3 components .* have 2"):
        GaussianMixture(3).fit([[1, 1], [1, 2], [1, 1], [1, 2]])


def test_variance_far_from_the_origin():
    model = GaussianMixture(covariance_type="diag").fit(1e9 + np.c_[0:3])
    assert model.covariances_.item() == pytest.approx(2 / 3, rel=1e-12)


@pytest.mark.parametrize(
    ("X", "query", "kind"),
    [
        ([[0], [2], [4], [6]], [2.5], "full"),
        ([[0], [2e-7], [4e-7], [6e-7]], [2.5e-7], "full"),
        ([[0, 0], [2, 1e6], [4, 0], [6, 1e6]], [2.5, 5e5], "diag"),
    ],
)
def test_the_supervised_posterior_in_any_units(X, query, kind):
    fitted = fit_labelled(np.array(X, float), np.array([0, 0, 1, 1]), kind)
    assert_allclose(e_step(np.array([query]), fitted)[0], [[0.880797, 0.119203]], atol=1e-6)


@pytest.mark.parametrize("kind", ["full", "tied", "diag"])
@pytest.mark.parametrize("constant", [0, 0.1, 1.7e18])
def test_a_constant_column_changes_nothing(kind, constant):
    model = GaussianMixture(2, covariance_type=kind, random_state=0)
    wider = np.c_[FAITHFUL, np.full(272, constant)]
    expected = model.fit(FAITHFUL).predict_proba(FAITHFUL)
    assert_allclose(model.fit(wider).predict_proba(wider), expected, atol=1e-8)


@every_kind
def test_a_collapse_rests_on_the_floor_or_is_named(kind):
    X = np.c_[[2.0, 2, 5, 5]]
    model = GaussianMixture(2, covariance_type=kind, random_state=0).fit(X)
    assert_allclose(model.covariances_, 1e-6 * X.var())
    assert model.collapsed_.all()
    with pytest.raises(ValueError, match=r"collapsed.*covariance_floor"):
        model.set_params(covariance_floor=0).fit(X)


def test_a_start_narrower_than_the_floor_is_kept_and_the_run_goes_on():
    X, narrow = np.c_[[0.0, 1, 2, 4, 9]], [[[1e-30]], [[4.0]]]
    model = GaussianMixture(2, means_init=[[9], [1]], covariances_init=narrow, tol=0, max_iter=5)
    steps = model.fit(X).trace_.steps
    assert_array_equal(steps[0].params.covariances, narrow)
    assert [step.iteration for step in steps] == list(range(6))


@every_kind
def test_a_component_that_gets_no_points_stays_where_it_is(kind):
    model = GaussianMixture(2, covariance_type=kind, means_init=[[1e4, 1e5], [3, 70]])
    alone = GaussianMixture(covariance_type=kind).fit(FAITHFUL)
    assert model.fit(FAITHFUL).score(FAITHFUL) == pytest.approx(alone.score(FAITHFUL))
    assert_array_equal([model.weights_[0], *model.means_[0]], [0, 1e4, 1e5])


def test_a_symmetric_start_is_never_replaced():
    model = GaussianMixture(2, means_init=[[3, 70], [3, 70]], n_init=5).fit(FAITHFUL)
    assert_allclose(model.means_, [FAITHFUL.mean(axis=0)] * 2)


def test_a_far_point_still_has_responsibilities():
    shares = GaussianMixture(2, random_state=0).fit(FAITHFUL).predict_proba([[1e6, -1e6]])
    assert sorted(shares[0]) == [0, 1]


def test_running_out_of_rounds_is_not_called_convergence():
    with pytest.warns(ConvergenceWarning, match="max_iter"):
        model = GaussianMixture(2, means_init=FAITHFUL[:2], max_iter=2).fit(FAITHFUL)
    assert (model.trace_.stop, model.converged_, model.n_iter_) == ("max_iter", False, 2)


def test_arguments_are_left_alone():
    X, means = np.asfortranarray(FAITHFUL), FAITHFUL[:2].copy()
    X.flags.writeable = means.flags.writeable = False
    model = GaussianMixture(2, means_init=means).fit(X)
    assert not np.shares_memory(model.trace_.steps[0].params.means, means)


@pytest.mark.parametrize(
    ("column", "message"),
    [
        ([1.0, np.nan, 2.0], "missing"),
        (pd.array([1, None, 2], dtype="Int64"), "missing"),
        ([1.0, np.inf, 2.0], "infinite"),
        (["a", "b", "c"], "text"),
        (["1,5", "2,5", "3"], "text"),
        (pd.Categorical(["a", "b", "a"]), "text"),
        (pd.date_range("2020", periods=3), "dates"),
        ([1e200, 0, 1], "Rescale"),
        ([1e-200, 0, 0], "Rescale"),
    ],
)
def test_a_bad_column_is_named(column, message):
    with pytest.raises(ValueError, match=f"'culprit'.*{message}"):
        GaussianMixture().fit(pd.DataFrame({"fine": [1, 2, 4], "culprit": column}))


@pytest.mark.parametrize(
    "setting",
    [
        {"n_components": 0},
        {"n_init": 0},
        {"covariance_type": "round"},
        {"covariance_floor": -1},
        {"weights_init": [1.2, -0.2]},
        {"weights_init": [9, 1]},
        {"means_init": [1, 2]},
        {"means_init": [[1, 2], [3]]},
        {"covariances_init": np.eye(2)},
        {"covariances_init": [np.eye(2), [[1, 2], [2, 1]]]},
        {"covariances_init": [np.eye(2), [[1, 0.5], [0, 1]]]},
    ],
)
def test_a_bad_setting_is_named(setting):
    with pytest.raises(ValueError, match=next(iter(setting))):
        GaussianMixture(**{"n_components": 2} | setting).fit(FAITHFUL)


def test_restarts_do_not_prefer_a_collapse():
    X, rng = np.vstack([FAITHFUL, [6.5, 45]]), np.random.default_rng(0)
    singles = [GaussianMixture(3, n_init=1, random_state=rng).fit(X) for _ in range(10)]
    assert max(singles, key=lambda model: model.score(X)).collapsed_.any()
    sensible = max(model.score(X) for model in singles if not model.collapsed_.any())
    best = GaussianMixture(3, n_init=10, random_state=0).fit(X)
    assert not best.collapsed_.any()
    assert best.score(X) >= sensible - 1e-9  # closer runs count as tied
