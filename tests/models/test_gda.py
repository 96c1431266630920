import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.special import expit
from scipy.stats import multivariate_normal
from sklearn import naive_bayes, neighbors
from sklearn.base import clone
from sklearn.datasets import load_iris
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from course_utils import GDA, GaussianNB, datasets
from course_utils.models.nearest_mean import NearestMean

MODELS = {"lda": GDA(), "qda": GDA(shared_covariance=False), "gnb": GaussianNB()}
PENGUINS = datasets.penguins().dropna()
X, y = PENGUINS.iloc[:, 2:6], PENGUINS["species"]
G, G_LABELS, G_POSTERIOR = np.array([[0.0], [2], [4], [6]]), [0, 0, 1, 1], [[0.880797, 0.119203]]


@pytest.fixture(params=MODELS)
def model(request):
    return clone(MODELS[request.param])


@pytest.mark.parametrize("name", MODELS)
def test_iris(worked, name):
    flowers, species = load_iris(return_X_y=True)
    errors = np.sum(clone(MODELS[name]).fit(flowers, species).predict(flowers) != species)
    assert errors == worked["iris_lda_qda"]["expected"][f"{name}_training_errors"]


@pytest.mark.parametrize("priors", [None, [0.1, 0.7, 0.2]])
def test_naive_bayes_agrees_with_scikit_learn(priors):
    theirs = naive_bayes.GaussianNB(priors=priors, var_smoothing=0).fit(X, y)
    ours = GaussianNB(priors=priors).fit(X, y)
    assert_allclose(ours.predict_log_proba(X), theirs.predict_log_proba(X), atol=1e-9)


def test_a_shared_covariance_agrees_with_scikit_learn():
    ours, theirs = GDA().fit(X, y), LinearDiscriminantAnalysis("lsqr").fit(X, y)
    assert_allclose(ours.covariances_, theirs.covariance_)
    assert_allclose(ours.predict_proba(X), theirs.predict_proba(X), atol=1e-9)


def test_separate_covariances_agree_with_scipy():
    joint = [
        len(own) / len(X) * multivariate_normal(own.mean(), own.cov(ddof=0)).pdf(X)
        for _, own in X.groupby(y)
    ]
    model = GDA(shared_covariance=False).fit(X, y)
    assert_allclose(model.predict_joint_log_proba(X), np.log(joint).T)
    assert_allclose(model.score_samples(X), np.log(np.sum(joint, axis=0)))


def test_the_nearest_mean_agrees_with_scikit_learn():
    theirs = neighbors.NearestCentroid().fit(X, y)
    assert_array_equal(NearestMean().fit(X, y).predict(X), theirs.predict(X))


def test_two_classes_have_a_sigmoid_posterior():
    model = GDA().fit(X, y == "Chinstrap")
    joint = model.predict_joint_log_proba(X)
    log_odds = X @ model.coef_[0] + model.intercept_[0]
    assert_allclose(log_odds, joint[:, 1] - joint[:, 0])
    assert_allclose(expit(log_odds), model.predict_proba(X)[:, 1])


def test_a_marginal_is_the_fit_without_the_missing_features(model):
    seen = ["body_mass_g", "bill_depth_mm"]
    smaller = model.fit(X, y).marginal(seen)
    assert_allclose(
        smaller.predict_proba(X[seen]), clone(model).fit(X[seen], y).predict_proba(X[seen])
    )
    assert model.predict(X).shape == y.shape
    with pytest.raises(ValueError, match="'wingspan'"):
        model.marginal(["wingspan"])


def test_samples_give_back_the_model(model):
    model.fit(X, y)
    again = clone(model).fit(*model.sample(60_000, random_state=0))
    assert_allclose(again.weights_, model.weights_, atol=0.01)
    assert_allclose(again.means_, model.means_, rtol=0.005)
    assert_allclose(again.covariances_, model.covariances_, rtol=0.08)
    assert set(model.sample(20, label="Gentoo")[1]) == {"Gentoo"}


def test_a_constant_feature_gives_the_prior(model):
    assert_allclose(model.fit([[1]] * 3, [0, 1, 1]).predict_proba([[1], [7]]), [[1 / 3, 2 / 3]] * 2)


@pytest.mark.parametrize(
    "points", [[[2], [2], [5], [5]], [[0, 0], [1, 1], [2, 2], [0, 3], [1, 5], [2, 3.5]]]
)
def test_a_class_with_no_spread_is_classified(model, points):
    labels = np.repeat([0, 1], len(points) // 2)
    assert_array_equal(model.fit(points, labels).predict(points), labels)


@pytest.mark.parametrize(("unit", "origin"), [(1, 0), (1e-7, 0), (1e9, 0), (1, 1e9)])
def test_units_and_origin_do_not_matter(model, unit, origin):
    model.fit(G * unit + origin, G_LABELS)
    assert_allclose(model.predict_proba([[2.5 * unit + origin]]), G_POSTERIOR, atol=1e-6)


def test_a_wide_useless_feature_does_not_blur_a_narrow_one():
    model = GaussianNB().fit(np.c_[G, [0, 1e6, 0, 1e6]], G_LABELS)
    assert_allclose(model.predict_proba([[2.5, 5e5]]), G_POSTERIOR, atol=1e-6)


def test_too_many_features_are_refused():
    with pytest.raises(ValueError, match=r"limit is 50,000,000.*GaussianNB"):
        GDA().fit(np.eye(4, 6000), G_LABELS)
