import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import sparse
from scipy.stats import norm
from sklearn import linear_model
from sklearn.datasets import load_breast_cancer, load_digits, load_wine
from sklearn.exceptions import ConvergenceWarning
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.metrics import f1_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from course_utils import LogisticRegression, datasets
from course_utils.datasets.textbook import HOURS, PASSED
from course_utils.models import losses
from course_utils.models.arrays import one_hot
from course_utils.models.linear import (
    Problem,
    error_and_gradient,
    error_surface,
    hessian,
    standard_errors,
    with_ones,
)
from tests.models.gradients import finite_differences

RNG = np.random.default_rng(0)
X = RNG.normal(1, [1, 2, 0.5, 3], (30, 4))
L2 = np.array([0, 0.3, 0.7, 2])
PROBLEMS = {
    "two classes": Problem(X, RNG.integers(2, size=30), losses.sigmoid_cross_entropy, L2),
    "labels": Problem(X, RNG.integers(2, size=(30, 3)), losses.sigmoid_cross_entropy, L2),
    "softmax": Problem(X, one_hot(RNG.integers(3, size=30), 3), losses.softmax_cross_entropy, L2),
    "sparse": Problem(sparse.csr_array(X * (X > 1)), RNG.integers(2, size=30)),
    "ranking": Problem(X, np.full(30, 0.8), losses.ranking_error, 0.2),
}
PENGUINS = datasets.penguins().dropna()
UNSCALED = {
    "penguins' sex": (PENGUINS.iloc[:, 2:6], PENGUINS["sex"]),
    "penguins' species": (PENGUINS.iloc[:, 2:6], PENGUINS["species"]),
    "breast cancer": load_breast_cancer(return_X_y=True),
    "wine": load_wine(return_X_y=True),
    "digits": load_digits(return_X_y=True),
}


def some_weights(problem):
    return np.random.default_rng(1).normal(0, 0.5, (*problem.targets.shape[1:], 4))


@pytest.mark.parametrize("problem", PROBLEMS.values(), ids=PROBLEMS)
def test_derivatives_match_finite_differences(problem):
    weights = some_weights(problem)
    slopes = finite_differences(lambda w: error_and_gradient(problem, w)[0], weights)
    assert_allclose(error_and_gradient(problem, weights)[1], slopes, atol=1e-6)
    if problem.loss is not losses.ranking_error:
        bends = finite_differences(lambda w: error_and_gradient(problem, w)[1], weights)
        assert_allclose(hessian(problem, weights), bends.reshape(weights.size, -1), atol=1e-6)


def test_the_contours_are_those_of_the_error():
    problem = PROBLEMS["two classes"]
    assert_allclose(error_surface(problem, X), [error_and_gradient(problem, w)[0] for w in X])


def test_hours_of_study(worked):
    example = worked["wikipedia_hours_logistic"]
    assert [list(HOURS), list(PASSED)] == [example["inputs"][key] for key in ("hours", "passed")]
    hours = np.c_[HOURS,]
    model = LogisticRegression(l2=0).fit(hours, PASSED)
    weights = np.append(model.intercept_, model.coef_)
    doubts = standard_errors(Problem(with_ones(hours), np.array(PASSED)), weights)
    found = {
        "intercept_slope": weights,
        "std_errors": doubts,
        "z": weights / doubts,
        "wald_p": 2 * norm.sf(np.abs(weights / doubts)),
        "p_pass_4h": model.predict_proba([[4]])[0, 1],
    }
    for key, expected in example["expected"].items():
        tolerance = example["tolerance"]["by_key"].get(key, example["tolerance"])["abs"]
        assert_allclose(found[key], expected, rtol=0, atol=tolerance)


def penalised_error(model, X, y):
    own = np.searchsorted(model.classes_, y)
    return np.sum(model.coef_**2) / 2 - np.log(model.predict_proba(X)[np.arange(len(y)), own]).sum()


@pytest.mark.parametrize("name", UNSCALED)
def test_the_defaults_reach_the_optimum_on_unscaled_data(name):
    X, y = UNSCALED[name]
    ours = LogisticRegression().fit(X, y)
    # Centring moves only the intercept, and scikit-learn's Newton method needs the help.
    newton = linear_model.LogisticRegression(solver="newton-cholesky", tol=1e-9)
    theirs = make_pipeline(StandardScaler(with_std=False), newton).fit(X, y)
    theirs.coef_ = newton.coef_
    assert ours.trace_.stop == "converged"
    assert penalised_error(ours, X, y) == pytest.approx(penalised_error(theirs, X, y), rel=1e-6)
    assert ours.trace_.final.objective == pytest.approx(penalised_error(ours, X, y))
    assert_allclose(ours.predict_proba(X), theirs.predict_proba(X), atol=1e-3)


@pytest.mark.parametrize("solver", ["auto", "descent"])
@pytest.mark.parametrize("store", [np.array, sparse.csr_matrix])
@pytest.mark.parametrize("n_classes", [2, 3])
def test_the_penalty_is_scikit_learns_and_spares_the_intercept(solver, store, n_classes):
    y = np.arange(30) ** 2 % 7 % n_classes
    ours = LogisticRegression(2.5, solver=solver, tol=1e-14).fit(store(X), y)
    theirs = linear_model.LogisticRegression(alpha=2.5, solver="newton-cg", tol=1e-10).fit(X, y)
    assert_allclose(ours.coef_, theirs.coef_, atol=1e-4)
    assert_allclose(ours.intercept_, theirs.intercept_, atol=1e-4)


def test_painting_labels_are_separate_sigmoids_and_meet_their_reference_score():
    paintings = datasets.paintings()
    seen, unseen = datasets.every_fifth(paintings.loc[:, paintings.sum() >= 30])
    words = CountVectorizer().fit(seen.index)
    titles, new = words.transform(seen.index), words.transform(unseen.index)
    model = LogisticRegression().fit(titles, seen)
    assert f1_score(unseen, model.predict(new), average="micro") == pytest.approx(0.6, abs=0.01)
    lake = linear_model.LogisticRegression(tol=1e-8).fit(titles, seen["lake"])
    chances = pd.DataFrame(model.predict_proba(new), columns=seen.columns)
    assert_allclose(chances["lake"], lake.predict_proba(new)[:, 1], atol=1e-3)


def test_data_far_from_the_origin_keep_their_slope():
    far = LogisticRegression(l2=0).fit(np.c_[HOURS,] + 1e9, PASSED)
    assert_allclose(far.coef_, [[1.504645428]])


def test_the_wall_of_a_wild_value_does_not_stop_the_fit():
    X, y = np.array([[0.13, 1.34], [0.22, 0.25], [0.51, 0.17], [0.71, 999_999]]), range(4)
    whole, part = (LogisticRegression().fit(each, y).trace_ for each in (X, X[:, 1:]))
    assert whole.final.objective < part.final.objective


def test_scores_far_below_zero_give_a_posterior():
    model = LogisticRegression().fit([[0], [1], [2]], [0, 1, 2])
    model.intercept_ = np.array([-800.0, -801, -802])
    assert_allclose(model.predict_proba([[0]]), [[0.665241, 0.244728, 0.090031]], atol=1e-6)


def test_the_losing_class_keeps_its_log_probability():
    model = LogisticRegression().fit([[0], [1]], [0, 1])
    model.intercept_ = np.array([100.66])
    assert model.predict_log_proba([[0]])[0, 0] == pytest.approx(-100.66)


def test_separable_data_without_a_penalty_are_pointed_out():
    with pytest.warns(ConvergenceWarning, match="separable"):
        model = LogisticRegression(l2=0).fit([[1], [2], [3], [4]], [0, 0, 1, 1])
    assert model.predict([[2.4], [2.6]]).tolist() == [0, 1]


@pytest.mark.parametrize("rate", [0.5, 1e300])
def test_divergence_raises_and_names_the_step_and_the_rate(rate):
    with pytest.raises(
        ValueError, match=rf"by step \d+.*learning_rate={rate:g}".replace("e+", "e.")
    ):
        LogisticRegression(solver="descent", learning_rate=rate).fit(*UNSCALED["penguins' sex"])


@pytest.mark.parametrize(
    "settings",
    [
        {"max_iter": 1},
        {"solver": "descent", "max_iter": 50},
        {"solver": "descent", "learning_rate": 1e-13},
    ],
)
def test_a_run_that_is_still_improving_is_never_called_converged(settings):
    with pytest.warns(ConvergenceWarning, match="max_iter"):
        assert LogisticRegression(**settings).fit(np.c_[HOURS,], PASSED).trace_.stop == "max_iter"


@pytest.mark.parametrize(
    ("y", "message"),
    [(["a"] * 30, "one class, 'a'"), (pd.DataFrame({"cat": 1, "dog": range(30)}), "'dog'")],
)
def test_unusable_targets_are_named(y, message):
    with pytest.raises(ValueError, match=message):
        LogisticRegression().fit(X, y)
