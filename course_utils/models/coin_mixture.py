"""The mixture of coins as a scikit-learn style estimator."""

from collections.abc import Iterable
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator
from sklearn.utils.validation import check_is_fitted

from course_utils.models import checks
from course_utils.models.arrays import Floats, Ints
from course_utils.models.coins import Coins, draw_biases, e_step, fit_coins, log_evidence
from course_utils.models.parameters import (
    find_component_labels,
    read_distribution,
    read_probabilities,
)
from course_utils.models.refitting import all_or_nothing
from course_utils.models.tosses import Tosses, count_tosses


class CoinMixture(BaseEstimator):
    """Rows of tosses, each made by one of several coins. Fitted by EM.

    Parameters
    ----------
    n_components : the number of coins; by default as many as the start has, or else 2.
    weights_init, biases_init : the start, shape (K,) each, used exactly as given.
    learn_weights : if False, the weights stay at their start.
    max_iter, tol : stop after this many rounds, or when the log-likelihood gains
        less than `tol` per row. `tol=0` runs every round.
    n_init, random_state : without `biases_init`, keep the best of this many random starts.

    Attributes
    ----------
    weights_, biases_ : P(coin k is picked) and P(heads | coin k).
    trace_ : every round of the run that was kept.
    """

    def __init__(
        self,
        n_components: int | None = None,
        *,
        weights_init: ArrayLike | None = None,
        biases_init: ArrayLike | None = None,
        learn_weights: bool = True,
        max_iter: int = 10_000,
        tol: float = 1e-10,
        n_init: int = 5,
        random_state: int | np.random.Generator | None = 0,
    ) -> None:
        self.n_components = n_components
        self.weights_init = weights_init
        self.biases_init = biases_init
        self.learn_weights = learn_weights
        self.max_iter = max_iter
        self.tol = tol
        self.n_init = n_init
        self.random_state = random_state

    @all_or_nothing
    def fit(self, rows: str | Iterable[str], y: None = None) -> Self:
        """Fit rows such as ["HHT", "TTT"]. Empty rows are ignored."""
        checks.check_count("max_iter", self.max_iter, minimum=0)
        checks.check_count("n_init", self.n_init, minimum=1)
        checks.check_not_negative("tol", self.tol)
        tosses = count_tosses(rows)
        traces = (
            fit_coins(
                tosses,
                start,
                learn_weights=self.learn_weights,
                max_iter=self.max_iter,
                tol=self.tol,
            )
            for start in self._starts(tosses)
        )
        self.trace_ = max(traces, key=lambda trace: trace.final.objective)
        self.weights_ = self.trace_.final.params.weights.copy()
        self.biases_ = self.trace_.final.params.biases.copy()
        checks.warn_if_unfinished(self.trace_, self.tol)
        return self

    def predict_proba(self, rows: str | Iterable[str]) -> Floats:
        """P(coin k | row i), shape (N, K). An empty row keeps its place, and gets the weights."""
        tosses, coins = count_tosses(rows, keep_empty=True), self._coins()
        checks.check_possible(log_evidence(tosses, coins))
        return e_step(tosses, coins).responsibilities

    def predict(self, rows: str | Iterable[str]) -> Ints:
        """The likeliest coin of each row, counted from 0."""
        return self.predict_proba(rows).argmax(axis=1)

    def score_samples(self, rows: str | Iterable[str]) -> Floats:
        """log P(row i), for the tosses in their given order: no binomial coefficient."""
        return log_evidence(count_tosses(rows, keep_empty=True), self._coins())

    def score(self, rows: str | Iterable[str], y: None = None) -> float:
        """The mean log-likelihood of a row. Empty rows are ignored."""
        return float(log_evidence(count_tosses(rows), self._coins()).mean())

    def _coins(self) -> Coins:
        check_is_fitted(self)
        return Coins(self.weights_, self.biases_)

    def _starts(self, tosses: Tosses) -> list[Coins]:
        n_coins = self.n_components
        if n_coins is None:
            given = self.weights_init if self.biases_init is None else self.biases_init
            n_coins = (
                2 if given is None else len(given) if isinstance(given, dict) else np.size(given)
            )
        checks.check_count("n_components", n_coins, minimum=1)
        checks.check_result_size(len(tosses), n_coins, "coins")
        labels = find_component_labels(n_coins, self.biases_init, self.weights_init)
        weights = np.full(n_coins, 1 / n_coins)
        if self.weights_init is not None:
            weights = read_distribution("weights_init", self.weights_init, labels)
        if self.biases_init is None:
            rng = checks.create_generator(self.random_state)
            return [Coins(weights, draw_biases(tosses, n_coins, rng)) for _ in range(self.n_init)]
        start = Coins(weights, read_probabilities("biases_init", self.biases_init, labels))
        checks.check_possible(log_evidence(tosses, start))
        return [start]
