"""The classifiers beside scikit-learn's quickest setting for the same result, on one thread."""

import warnings
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
from scipy import sparse
from scipy.special import softmax
from sklearn import discriminant_analysis, linear_model, naive_bayes
from sklearn.datasets import load_breast_cancer, load_digits, load_iris
from sklearn.exceptions import ConvergenceWarning
from threadpoolctl import threadpool_limits

from benchmarks.timing import time_interleaved
from course_utils import GDA, BernoulliNB, GaussianNB, LogisticRegression, MultinomialNB
from course_utils.datasets.messages import sms_spam, word_counter
from course_utils.models.arrays import Floats, Ints, Matrix

SAME_ERROR = 1e-6  # relative
SOLVERS = ("lbfgs", "newton-cg", "newton-cholesky")


def measurements(N: int, D: int, K: int, correlation: float) -> tuple[Floats, Ints]:
    """Each feature has this correlation with the one before. A softmax draws the labels."""
    rng = np.random.default_rng(0)
    covariance = correlation ** np.abs(np.subtract.outer(range(D), range(D)))
    X = rng.multivariate_normal(np.zeros(D), covariance, N)
    chances = softmax(X @ rng.normal(0, 2 / np.sqrt(D), (D, K)), axis=1)
    return X, rng.multinomial(1, chances).argmax(axis=1)


def documents(N: int, V: int, K: int, length: int) -> tuple[Matrix, Ints]:
    rng = np.random.default_rng(0)
    labels = rng.integers(K, size=N)
    words = (rng.zipf(1.2, (N, length)) * (1 + labels[:, None])).ravel() % V
    rows = np.arange(N).repeat(length)
    return sparse.csr_array((np.ones(N * length), (rows, words)), (N, V)), labels


def spam() -> tuple[Matrix, Any]:
    messages = sms_spam()
    return word_counter().fit_transform(messages["text"]), messages["label"]


def generative_rows() -> Iterator[tuple[str, str, list[float]]]:
    gaussians = {
        "GaussianNB": (GaussianNB(), naive_bayes.GaussianNB(var_smoothing=0)),
        "GDA, shared": (GDA(), discriminant_analysis.LinearDiscriminantAnalysis("lsqr")),
        "GDA, separate": (
            GDA(False),
            discriminant_analysis.QuadraticDiscriminantAnalysis(solver="eigen"),
        ),
    }
    counters = {
        "MultinomialNB": (MultinomialNB(), naive_bayes.MultinomialNB()),
        "BernoulliNB": (BernoulliNB(), naive_bayes.BernoulliNB()),
    }
    for name, (X, y), pairs in [
        ("Iris, 150 × 4, K = 3", load_iris(return_X_y=True), gaussians),
        ("100,000 × 50, K = 5", measurements(100_000, 50, 5, 0.5), gaussians),
        ("Spam, sparse, K = 2", spam(), counters),
        ("100,000 × 50,000, sparse, K = 20", documents(100_000, 50_000, 20, 50), counters),
    ]:
        for model, pair in pairs.items():
            times = time_interleaved([partial(each.fit, X, y) for each in pair], 7)
            times += time_interleaved([partial(each.predict_proba, X) for each in pair], 7)
            np.testing.assert_allclose(*(each.predict_proba(X) for each in pair), atol=1e-8)
            yield name, model, times


def error_of(model: Any, X: Matrix, y: Any) -> float:
    own = np.searchsorted(model.classes_, y)
    with np.errstate(divide="ignore"):
        log_likelihood = model.predict_log_proba(X)[np.arange(len(own)), own].sum()
    return float(np.sum(model.coef_**2) / 2 - log_likelihood)


def peers_that_reach(error: float, X: Matrix, y: Any) -> Iterator[Any]:
    """Each solver at the loosest tolerance that gets there, if there is one."""
    n_weights = X.shape[1] * len(set(y))
    for solver in SOLVERS if n_weights < 2000 else SOLVERS[:2]:
        for tol in 10.0 ** -np.arange(2, 10):
            peer = linear_model.LogisticRegression(solver=solver, tol=tol, max_iter=10_000)
            if error_of(peer.fit(X, y), X, y) <= error * (1 + SAME_ERROR):
                yield peer
                break


def logistic_rows() -> Iterator[tuple[str, str, list[float]]]:
    for name, (X, y) in [
        ("Iris, 150 × 4, K = 3", load_iris(return_X_y=True)),
        ("Breast cancer, 569 × 30, unscaled", load_breast_cancer(return_X_y=True)),
        ("Digits, 1,797 × 64, K = 10, unscaled", load_digits(return_X_y=True)),
        ("Spam, sparse", spam()),
        ("100,000 × 50, independent", measurements(100_000, 50, 2, 0)),
        ("100,000 × 50, correlated", measurements(100_000, 50, 2, 0.95)),
        ("20,000 × 100, K = 10, correlated", measurements(20_000, 100, 10, 0.95)),
    ]:
        ours = LogisticRegression().fit(X, y)
        error = error_of(ours, X, y)
        peers = list(peers_that_reach(error, X, y))
        assert all(error <= error_of(peer, X, y) * (1 + SAME_ERROR) for peer in peers)
        own, *others = time_interleaved([partial(model.fit, X, y) for model in [ours, *peers]], 5)
        yield name, peers[np.argmin(others)].solver, [own, min(others)]


def main() -> None:
    warnings.simplefilter("ignore", ConvergenceWarning)
    generative = (
        "| Data | Model | Fit, ms | scikit-learn | Ratio | Predict, ms | scikit-learn | Ratio |\n"
        "|---|---|--:|--:|--:|--:|--:|--:|"
    )
    logistic = (
        "\n| Data | Its best solver | Fit, ms | scikit-learn | Ratio |\n|---|---|--:|--:|--:|"
    )
    with threadpool_limits(1):
        for header, rows in [(generative, generative_rows()), (logistic, logistic_rows())]:
            print(header)
            for name, model, times in rows:
                pairs = zip(times[::2], times[1::2], strict=True)
                cells = [f"{a:.1f} | {b:.1f} | {b / a:.1f}×" for a, b in pairs]
                print(f"| {name} | {model} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
