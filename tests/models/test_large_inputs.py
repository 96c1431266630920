"""Large data are taken a block or a sample at a time, which small tests never reach."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from scipy.stats import multivariate_normal
from sklearn import linear_model
from sklearn.datasets import make_classification

from course_utils import GDA, BernoulliNB, GaussianNB, LogisticRegression, MultinomialNB
from course_utils.models import mixture
from course_utils.models.arrays import row_blocks
from course_utils.models.covariances import COVARIANCE_TYPES, constrain
from course_utils.models.gaussian import as_matrix

RNG = np.random.default_rng(0)
LABELS = RNG.choice(3, 50_001, p=[0.6, 0.3, 0.1])
X = RNG.normal(size=(len(LABELS), 21)) @ RNG.normal(size=(21, 21)) + LABELS[:, None]
X[:, 0] += np.linspace(0, 50, len(X))  # so that one block differs from the next


def test_these_data_take_several_blocks():
    assert len(list(row_blocks(np.sum(LABELS == 0), X.shape[1]))) > 2


@pytest.mark.parametrize("kind", COVARIANCE_TYPES)
def test_an_m_step_and_its_densities(kind):
    shares = np.random.default_rng(1).dirichlet([0.3, 1, 2], len(X)) + np.eye(3)[LABELS]
    shares /= 2
    fit = mixture.m_step(X, shares, kind)
    own = np.array([np.cov(X.T, aweights=column, bias=True) for column in shares.T])
    assert_allclose(fit.covariances, constrain(own, shares.mean(axis=0), kind), atol=1e-9)
    parts = zip(fit.means, map(as_matrix, fit.covariances), strict=True)
    densities = np.array([multivariate_normal(*part).logpdf(X) for part in parts]).T
    assert_allclose(mixture.log_joint(X, fit), np.log(fit.weights) + densities, rtol=1e-8)


@pytest.mark.parametrize("origin", [0, 1e9])
def test_each_class_has_its_own_covariance(origin):
    own = np.array([np.cov(X[k == LABELS].T, bias=True) for k in range(3)])
    assert_allclose(GDA(False).fit(X + origin, LABELS).covariances_, own, atol=1e-6)
    variances = GaussianNB().fit(X + origin, LABELS).covariances_
    assert_allclose(variances, own.diagonal(axis1=1, axis2=2), atol=1e-6)


@pytest.mark.parametrize("n_classes", [2, 3])
@pytest.mark.parametrize("flaw", ["none", "a wild cell", "a rare feature", "sorted", "a copy"])
def test_a_sample_of_rows_never_misleads_logistic_regression(flaw, n_classes):
    X, y = make_classification(20_000, 40, n_informative=5, n_classes=n_classes, random_state=0)
    if flaw == "a wild cell":
        X[7, 1] = 99_999
    if flaw == "a rare feature":
        X[:, 0] = 1000 * (np.arange(len(y)) % 1000 == 7)
    if flaw == "a copy":
        X[:, 1] = X[:, 0]
    rows = np.argsort(y) if flaw == "sorted" else slice(None)
    ours = LogisticRegression().fit(X[rows], y[rows])
    peer = linear_model.LogisticRegression(solver="newton-cholesky", tol=1e-10).fit(X, y)
    assert_allclose(ours.predict_proba(X), peer.predict_proba(X), atol=2e-3)
    error = np.sum(peer.coef_**2) / 2 - np.log(peer.predict_proba(X)[np.arange(len(y)), y]).sum()
    assert ours.trace_.final.objective == pytest.approx(error, rel=1e-7)


@pytest.mark.parametrize("kind", [MultinomialNB, BernoulliNB, LogisticRegression])
def test_sparse_rows_may_be_unsorted_and_list_a_word_twice(kind):
    columns = np.array([2, 0, 2, 1, 1, 0, 2])
    untidy = sparse.csr_array((np.arange(1, 8), columns.copy(), [0, 3, 5, 7]), (3, 3))
    tidy, y = untidy.toarray(), ["a", "b", "b"]
    expected = kind().fit(tidy, y).predict_proba(tidy)
    assert_allclose(kind().fit(untidy, y).predict_proba(untidy), expected, atol=1e-6)
    assert_array_equal(untidy.toarray(), tidy)


def test_a_compiled_loop_is_never_given_the_wrong_shape():
    narrow = mixture.Mixture(np.ones(1), np.zeros((1, 2)), np.ones((1, 2)))
    with pytest.raises(ValueError, match="shapes do not match"):
        mixture.log_joint(X, narrow)
