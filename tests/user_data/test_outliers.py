"""No estimator or stepper clips or drops an outlier, and each is robust to one."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import expit
from sklearn.datasets import load_iris
from sklearn.exceptions import ConvergenceWarning

from course_utils import (
    GDA,
    Autoencoder,
    GaussianMixture,
    GaussianNB,
    LogisticRegression,
    MLPClassifier,
    MultinomialNB,
    PairwiseRanker,
    datasets,
)
from course_utils.models.outliers import GapScale
from course_utils.widgets.mixtures import mixture_stepper
from course_utils.widgets.own_table import read_table
from course_utils.widgets.table_codes import table_code_stepper
from course_utils.widgets.table_learning import _scores, table_stepper

FAITHFUL = datasets.old_faithful()
PENGUINS = datasets.penguins().dropna()
MEASUREMENTS = PENGUINS.select_dtypes("float").iloc[:, :4]
seeds = st.integers(0, 10_000)
magnitudes = st.sampled_from([1e4, 999999, -1e9, 1e12])


def test_the_default_mixture_reaches_the_penguins_optimum_from_every_seed():
    for seed in range(40):
        model = GaussianMixture(3, random_state=seed).fit(MEASUREMENTS)
        assert model.trace_.final.objective == pytest.approx(-5016.6, abs=0.05)


@pytest.mark.parametrize("covariance_type", ["full", "diag"])
@pytest.mark.parametrize("outlier", [999999, -1e9, 1e12])
def test_an_outlier_does_not_widen_the_other_components(covariance_type, outlier):
    X = np.vstack([FAITHFUL, [3, outlier]])
    model = GaussianMixture(3, covariance_type=covariance_type, random_state=0).fit(X)
    clean = GaussianMixture(2, covariance_type=covariance_type, random_state=0).fit(FAITHFUL)
    assert model.collapsed_.sum() == 1
    actual = model.covariances_[~model.collapsed_]
    assert_allclose(np.sort(actual, axis=0), np.sort(clean.covariances_, axis=0), rtol=0.01)
    if covariance_type == "full":
        assert sorted(np.sqrt(actual[:, 1, 1]).round(1)) == [5.8, 6.0]


@pytest.mark.parametrize("model", [GDA(shared_covariance=False), GaussianNB(), GaussianMixture(2)])
def test_distant_narrow_clusters_keep_their_variance(model):
    y = np.repeat([0, 1], 200)
    X = np.random.default_rng(0).normal(1e7 * y[:, None], 1, (400, 2))
    model.fit(X, y)
    covariances = model.covariances_
    variances = covariances if covariances.ndim == 2 else covariances.diagonal(axis1=1, axis2=2)
    assert_allclose(variances, 1, atol=0.25)


def test_a_class_with_an_outlier_in_every_column_stays_invertible():
    X = MEASUREMENTS.to_numpy().copy()
    X[0] = 1e12
    model = GDA(shared_covariance=False).fit(X, PENGUINS["species"])
    clean = GDA(shared_covariance=False).fit(MEASUREMENTS, PENGUINS["species"])
    assert np.isfinite(model.predict_proba(X)).all()
    assert_allclose(model.covariances_[1:], clean.covariances_[1:])


def test_the_mixture_stepper_names_the_outliers_row():
    table = pd.concat([FAITHFUL, FAITHFUL.head(1).assign(waiting=999999)], ignore_index=True)
    for data in (table, table["waiting"]):
        stepper = mixture_stepper(data, n_components=3)
        caption = stepper.film.captions[-1]
        assert "“waiting” has 999,999 in the row at index 272" in caption
        assert caption.count("component ") == 1
        assert stepper.image(len(stepper.film.captions) - 1)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("centers", [[0, 100, 200], [0, 1000, 1100]])
def test_the_mlp_learns_rare_distant_classes(seed, centers):
    y = np.repeat([0, 1, 2], [960, 20, 20])
    X = np.random.default_rng(seed).normal(np.take(centers, y))[:, None]
    assert MLPClassifier(random_state=seed).fit(X, y).score(X, y) == 1


@settings(max_examples=12)
@given(seeds, magnitudes)
def test_the_mlp_is_robust_to_one_outlier(seed, magnitude):
    rng = np.random.default_rng(seed)
    X, y = MEASUREMENTS.to_numpy().copy(), PENGUINS["species"]
    X[rng.integers(len(X)), rng.choice([0, 2])] = magnitude * 100
    original = X.copy()
    assert MLPClassifier(16, random_state=seed).fit(X, y).score(X, y) > 0.97
    assert (original == X).all()


@given(seeds, magnitudes, st.integers(1, 150))
def test_a_gap_scale_is_invertible_and_leaves_the_bulk_unchanged(seed, magnitude, count):
    bulk = np.random.default_rng(seed).normal(5, 2, 100)
    values = np.append(bulk, [magnitude] * count)
    scale = GapScale.fit(values)
    assert GapScale.fit(bulk) is None
    assert scale.find_outliers(values).tolist() == [False] * 100 + [True] * count
    assert_allclose(scale.transform(bulk), bulk, atol=1e-9)
    assert np.ptp(scale.transform(values)) < 3 * np.ptp(bulk)
    assert_allclose(scale.inverse_transform(scale.transform(values)), values, atol=1e-9)


def test_the_table_stepper_keeps_a_positive_class_of_large_amounts():
    rng = np.random.default_rng(0)
    y = np.arange(1000) < 20
    X = pd.DataFrame(
        {
            "amount": rng.normal(50, 10, 1000) * np.where(y, 100, 1),
            "hour": y.cumsum() % 7 + rng.random(1000),
        }
    )
    assert read_table(X, y).labels.sum() == 20
    stepper = table_stepper(LogisticRegression(), X, y)
    assert "gets 0 of the 200 held-out rows wrong" in stepper.film.captions[-1]
    assert "in the row at index 0, and 19 more" in stepper.film.captions[-1]
    assert stepper.fitted_model.score(X.to_numpy(), y) == 1


@pytest.mark.parametrize("count", [1, 17, 20, 200])
def test_a_sentinel_is_reported_whatever_its_share(count):
    X = MEASUREMENTS.copy()
    X.iloc[:count, 0] = -999
    table = read_table(X, PENGUINS["species"])
    assert len(table.X) == 333
    assert "“bill_length_mm” has -999 in the row at index 0" in table.remark
    assert (f"and {count - 1} more" in table.remark) == (count > 1)


def test_an_outlier_does_not_squeeze_the_axes_or_the_code():
    X = MEASUREMENTS.copy()
    X.iloc[7, 0] = 999999
    stepper = table_stepper(GDA(), X.iloc[:, :2], PENGUINS["species"])
    assert stepper.image(0)
    panel = stepper._camera._panels[1]
    left, right = panel.transData.transform([[33, 17], [59, 17]])[:, 0]
    assert right - left > 0.4 * panel.bbox.width
    assert "999,999" in table_code_stepper(X).film.captions[-1]


def test_a_linear_boundary_stays_straight_below_zero():
    X, y = np.abs(np.random.default_rng(0).normal(size=(50, 2))), np.arange(50) % 2
    grid = np.array([[-2.0, -1], [0, 0], [2, 1]])
    log_odds = np.diff(_scores(GDA().fit(X, y), 2, grid)).ravel()
    assert log_odds[1] == pytest.approx(log_odds.mean())
    assert np.isfinite(_scores(MultinomialNB().fit(X, y), 2, grid)).all()


def draw_logistic_problem(seed):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(200, 3))
    return X, (rng.random(200) < expit(X @ [3, -2, 1])).astype(int), rng


@settings(max_examples=60)
@given(seeds, st.sampled_from([1e7, 1e9, 1e12, 1e30]), st.integers(0, 1), st.booleans())
def test_logistic_regression_reaches_the_optimum_beside_an_extreme_row(
    seed, size, label, is_sparse
):
    X, y, rng = draw_logistic_problem(seed)
    direction = rng.normal(size=3) * rng.choice([[1, 1, 1], [1, 0, 0]])

    def compute_loss(weights):
        scores = X @ weights[1:] + weights[0]
        return np.sum(np.logaddexp(0, scores) - y * scores) + weights[1:] @ weights[1:] / 2

    # In the limit, the extreme row only constrains the sign of its own score.
    constraint = {"type": "ineq", "fun": lambda w: (2 * label - 1) * direction @ w[1:]}
    expected = minimize(compute_loss, np.zeros(4), constraints=constraint, tol=1e-12).fun
    features = np.vstack([X, size * direction])
    model = LogisticRegression().fit(
        sparse.csr_array(features) if is_sparse else features, [*y, label]
    )
    assert model.trace_.stop == "converged"
    assert model.trace_.final.objective == pytest.approx(expected, rel=2e-4)


def test_an_extreme_pair_that_is_in_order_does_not_change_the_ranker():
    X, y, _ = draw_logistic_problem(0)
    preferred = X * (2 * y[:, None] - 1)
    expected = PairwiseRanker().fit(preferred, 0 * preferred).coef_
    extended = np.vstack([preferred, 1e12 * expected])
    assert_allclose(PairwiseRanker().fit(extended, 0 * extended).coef_, expected, rtol=1e-4)


def test_plain_descent_in_tiny_units_does_not_report_convergence():
    X, y, _ = draw_logistic_problem(0)
    with pytest.warns(ConvergenceWarning, match="max_iter"):
        model = LogisticRegression(0, solver="descent", max_iter=200).fit(X * 1e-7, y)
    assert model.trace_.stop == "max_iter"


def test_a_restart_that_collapses_on_tied_values_is_not_selected():
    # From this seed, one start fits a component to the 29 irises whose petal width is 0.2.
    model = GaussianMixture(3, random_state=78).fit(load_iris().data)
    assert not model.collapsed_.any()


@pytest.mark.parametrize("sentinel", [99_999, 9_999_999, 1e12])
@pytest.mark.parametrize("rows", [slice(0, None, 7), slice(0, 120)], ids=["periodic", "majority"])
def test_many_sentinel_rows_do_not_stall_logistic_regression(rows, sentinel):
    X, y, _ = draw_logistic_problem(0)
    X[rows, 0], y[rows] = sentinel, 1
    is_ordinary = X[:, 0] != sentinel
    expected = LogisticRegression().fit(X[is_ordinary], y[is_ordinary]).coef_
    assert_allclose(LogisticRegression().fit(X, y).coef_, expected, rtol=1e-3)


def test_the_autoencoder_is_robust_to_one_outlier():
    X, _, _ = draw_logistic_problem(0)
    X[:, 2] = X[:, 0] + X[:, 1]
    model = Autoencoder(code_size=2, random_state=0).fit(np.vstack([X, [999999, 0, 999999]]))
    assert np.mean((model.reconstruct(X) - X) ** 2) < 0.02 * X.var()


def test_a_sentinel_beside_large_values_is_reported():
    X = MEASUREMENTS.copy()
    assert read_table(X, None).remark == ""
    X.iloc[:20, 3] = -999
    assert "“body_mass_g” has -999 in the row at index 0, and 19 more" in read_table(X, None).remark
