"""The networks beside scikit-learn, and skip-gram beside gensim. BLAS has one thread."""

import warnings
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
from sklearn import neural_network
from sklearn.datasets import load_digits
from sklearn.exceptions import ConvergenceWarning
from threadpoolctl import threadpool_limits

from benchmarks.classifiers import measurements
from benchmarks.peers.client import start_peer_process
from benchmarks.timing import TimedResult, time_interleaved
from course_utils import Autoencoder, MLPClassifier, SkipGram, datasets
from course_utils.models.arrays import Floats
from course_utils.models.network import Network, random_network
from course_utils.models.units import standard_units
from tests.models.wordsim import score_wordsim

Row = tuple[str, list[float], list[float]]  # a name, then times and scores: ours and theirs


def starting_at(kind: type, start: Network, **settings: Any) -> Any:
    """One of scikit-learn's networks, which begins each fit with the given layers."""

    class Started(kind):
        def _init_coef(self, *_: object) -> tuple[Floats, Floats]:
            W, b, _ = start[len(self.coefs_)]
            return W.T.copy(), b.copy()

    return Started(**settings)


def network_rows() -> Iterator[Row]:
    pixels, digit = load_digits(return_X_y=True)
    wide = measurements(10_000, 200, 10, 0.5)
    for name, data, hidden, batch_size, n_epochs in [
        ("digits, 64-64-10", (pixels / 16, digit), (64,), 32, 50),
        ("digits, 64-64-10", (pixels / 16, digit), (64,), 200, 100),
        ("10,000 rows, 200-512-512-10", wide, (512, 512), 200, 3),
        ("digits, 64-64-2-64-64", (pixels / 16, pixels / 16), (64, 2, 64), 32, 50),
        ("digits, 64-64-2-64-64", (pixels / 16, pixels / 16), (64, 2, 64), 200, 100),
    ]:
        (X, X_test), (y, y_test) = map(datasets.every_fifth, data)
        both: dict[str, Any] = {
            "batch_size": batch_size,
            "max_iter": n_epochs,
            "tol": 0,
            "random_state": 0,
        }
        theirs = both | {
            "hidden_layer_sizes": hidden,
            "learning_rate_init": 0.003,
            "alpha": 0,
            "n_iter_no_change": n_epochs,
        }
        # We scale the features inside `fit`. The peer is handed them scaled, and our start.
        origin, scale = standard_units(X)
        if y.ndim == 1:
            ours, kind, outputs = MLPClassifier(hidden, **both), neural_network.MLPClassifier, 10
        else:
            ours, kind, outputs = Autoencoder(hidden[:1], **both), neural_network.MLPRegressor, 64
            scale, theirs["activation"] = np.std(X - origin), "tanh"
        sizes = [X.shape[1], *hidden, outputs]
        start = random_network(sizes, [""] * len(sizes[1:]), np.random.default_rng(0))
        peer = starting_at(kind, start, **theirs)
        scaled, scaled_test = (X - origin) / scale, (X_test - origin) / scale
        fits = [partial(ours.fit, X, y), partial(peer.fit, scaled, y if y.ndim == 1 else scaled)]
        times = time_interleaved(fits, 7)
        if y.ndim == 1:
            scores = [ours.score(X_test, y_test), peer.score(scaled_test, y_test)]
        else:
            drawings = ours.reconstruct(X_test), peer.predict(scaled_test) * scale + origin
            scores = [np.mean((each - X_test) ** 2) for each in drawings]
        yield f"`{type(ours).__name__}`, {name}, batch {batch_size}", times, scores


def word_row(n_threads: int) -> Row:
    corpus = datasets.definitions_and_summaries()
    np.random.default_rng(0).shuffle(corpus)
    both: dict[str, Any] = {
        "vector_size": 64,
        "window": 5,
        "negative": 5,
        "min_count": 10,
        "sample": 1e-4,
        "epochs": 5,
    }
    ours: list[SkipGram] = []
    theirs: list[TimedResult] = []

    def fit_ours() -> None:
        ours.append(SkipGram(n_jobs=n_threads, random_state=len(ours), **both).fit(corpus))

    def fit_theirs() -> TimedResult:
        theirs.append(fit_word2vec(len(theirs)))
        return theirs[-1]

    with start_peer_process() as peer:
        options = both | {"alpha": 0.05, "workers": n_threads}
        fit_word2vec = peer.prepare("prepare_word2vec", corpus, **options)
        times = time_interleaved([fit_ours, fit_theirs], 3)
    scores = [
        np.mean([score_wordsim(model.vocabulary_, model.vectors_) for model in ours]),
        np.mean([score_wordsim(*result.value) for result in theirs]),
    ]
    return (
        f"`SkipGram`, 2.5 million words, {n_threads} thread{'s' * (n_threads > 1)}",
        times,
        scores,
    )


def main() -> None:
    warnings.simplefilter("ignore", ConvergenceWarning)
    print(
        "| Fit | Ours, ms | Peer, ms | Ratio | Our score | Its score |\n|---|--:|--:|--:|--:|--:|"
    )
    with threadpool_limits(1):
        for rows in (network_rows(), map(word_row, (1, 2))):
            for name, (ours, theirs), scores in rows:
                cells = [
                    f"{ours:,.0f}",
                    f"{theirs:,.0f}",
                    f"{theirs / ours:.1f}×",
                    *map("{:.3f}".format, scores),
                ]
                print(f"| {name} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
