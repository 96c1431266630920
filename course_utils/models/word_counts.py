"""Lesson 01: naive Bayes, in which a class makes each word independently of the others.

X has a row for each message and a column for each word. It may be sparse.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from course_utils.models.arrays import Floats, Ints, Matrix, log, one_hot
from course_utils.models.chain_counts import smooth


@dataclass(frozen=True)
class WordModel:
    """θ, the parameters of naive Bayes."""

    weights: Floats  # π_k, shape (K,)
    probabilities: Floats  # B_kv if multinomial and p_kv if Bernoulli, shape (K, V)


def fit_multinomial(X: Matrix, labels: Ints, alpha: float) -> WordModel:
    """Each class is a die with a word on each face. X counts the words."""
    weights = np.bincount(labels) / len(labels)  # N_k / N
    counts = sum_by_class(X, labels)  # C_kv
    totals = counts.sum(axis=1, keepdims=True)  # C_k
    return WordModel(weights, smooth(counts, totals, alpha, n_outcomes=X.shape[1]))


def multinomial_log_joint(X: Matrix, model: WordModel) -> Floats:
    """log P(x_i, y = k) = log π_k + Σ_v x_iv log B_kv, shape (N, K)."""
    return log(model.weights) + sum_of_logs(X, model.probabilities)


def fit_bernoulli(X: Matrix, labels: Ints, alpha: float) -> WordModel:
    """Each class has a coin for each word. X is 1 where the word is present, and 0 if not."""
    messages = np.bincount(labels)  # N_k
    with_word = sum_by_class(X, labels)  # N_kv
    return WordModel(messages / len(labels), smooth(with_word, messages[:, None], alpha, 2))


def bernoulli_log_joint(X: Matrix, model: WordModel) -> Floats:
    """log π_k + Σ_v x_iv log p_kv + Σ_v (1 - x_iv) log(1 - p_kv), shape (N, K)."""
    p = model.probabilities
    return log(model.weights) + sum_of_logs(X, p, if_absent=1 - p)


def sum_by_class(X: Matrix, labels: Ints) -> Floats:
    """Add up the rows of each class, shape (K, V)."""
    K, V = int(labels.max()) + 1, X.shape[1]
    if not sparse.issparse(X):
        return one_hot(labels, K).T @ X
    # Each entry belongs in one cell of the table: its class's row, and its own column.
    X, sums = X.tocsr(), np.zeros(K * V)
    cells = np.repeat(labels * V, np.diff(X.indptr))
    cells += X.indices
    np.add.at(sums, cells, X.data.astype(float, copy=False))
    return sums.reshape(K, V)


def sum_of_logs(X: Matrix, if_present: Floats, if_absent: Floats | None = None) -> Floats:
    """Σ_v x_iv log p_kv, and Σ_v (1 - x_iv) log q_kv too if q is given. 0 log 0 counts as 0."""

    def total(of: Callable[[Floats], Floats]) -> Floats:
        if if_absent is None:
            return X @ of(if_present).T
        absent = of(if_absent)  # 1 - X is never formed, as it would not be sparse
        return X @ (of(if_present) - absent).T + absent.sum(axis=1)

    if if_present.all() and (if_absent is None or if_absent.all()):
        return total(np.log)
    vetoes = total(lambda p: (p == 0).astype(float))
    return np.where(vetoes > 0, -np.inf, total(lambda p: np.log(p + (p == 0))))
