"""Every public call at a usual size and at ten times that, on inputs of the kinds people hold.

Iterative fits run a fixed number of rounds. Memory is the peak that Python and NumPy ask for.
"""

import tracemalloc
import warnings
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
import pandas as pd
from sklearn.exceptions import ConvergenceWarning
from threadpoolctl import threadpool_limits

import course_utils as cu
from benchmarks.classifiers import documents
from benchmarks.timing import time_interleaved

USUAL = 20_000
Calls = Iterator[tuple[str, Callable[[], object]]]


def methods_of(model: object, names: str, *arguments: object) -> Calls:
    for name in names.split():
        yield f"{type(model).__name__}.{name}", partial(getattr(model, name), *arguments)


def on_tables(N: int, rng: np.random.Generator) -> Calls:
    """A DataFrame of 12 columns, whole and real, in unequal units, and six words as labels."""
    kinds = rng.integers(6, size=N)
    values = (rng.normal(size=(N, 12)) + rng.normal(size=(6, 12))[kinds]) * np.geomspace(1, 1e3, 12)
    X = pd.DataFrame(values).add_prefix("x").astype({"x10": int, "x11": int})
    y = pd.Series(np.array(["ash", "beech", "cedar", "elm", "fir", "oak"])[kinds])
    brief = {"max_iter": 3, "tol": 0, "random_state": 0}
    for model in (
        cu.GaussianNB(),
        cu.GDA(False),
        cu.LogisticRegression(),
        cu.MLPClassifier(**brief),
    ):
        yield from methods_of(model, "fit score", X, y)
        yield from methods_of(model, "predict_proba", X)
    yield from methods_of(cu.GDA().fit(X, y), "sample", N)
    counts, topics = documents(N, 5000, 6, 30)
    for model in (cu.MultinomialNB(), cu.BernoulliNB()):
        yield from methods_of(model, "fit score", counts.astype(int), [f"t{k}" for k in topics])
    yield from methods_of(mixture := cu.GaussianMixture(6, **brief), "fit predict bic", X)
    yield from methods_of(mixture, "sample", N)
    yield from methods_of(cu.Autoencoder(**brief), "fit transform reconstruct", X)
    yield from methods_of(cu.PairwiseRanker(), "fit score", X, X[::-1])


def on_sequences(N: int, rng: np.random.Generator) -> Calls:
    """N rows of 15 tosses, or N sentences of 15 words."""
    rows = ["".join(row) for row in rng.choice(["H", "T"], (N, 15))]
    yield from methods_of(cu.CoinMixture(max_iter=10, tol=0), "fit predict score", rows)
    numbers = rng.zipf(1.3, (N, 15)) % 3000
    sentences = [[f"w{n}" for n in row] for row in numbers]
    tags = [[f"T{n % 12}" for n in row] for row in numbers]
    diary = pd.Series([tag for row in tags for tag in row])
    yield from methods_of(cu.MarkovChain.from_sequences(tags, 2, 1), "from_sequences", tags, 2)
    chain = cu.MarkovChain.from_sequences(tags, 2, 1)
    yield from methods_of(chain, "log_likelihood", diary)
    yield from methods_of(chain, "sample", 15 * N)
    tagged = [list(zip(*pair, strict=True)) for pair in zip(sentences, tags, strict=True)]
    yield from methods_of(tagger := cu.HMM.from_tagged(tagged, stop=False), "from_tagged", tagged)
    yield from methods_of(tagger, "decode posteriors_of_each", sentences)
    yield from methods_of(tagger, "baum_welch", sentences, 2, 0)
    text = pd.Series([word for row in sentences for word in row])
    yield from methods_of(tagger, "viterbi log_likelihood posteriors", text)
    yield from methods_of(tagger, "sample", 15 * N)
    yield from methods_of(vectors := cu.SkipGram(epochs=1, random_state=0), "fit", sentences)
    yield from methods_of(vectors, "most_similar", "w1")


def measured(N: int) -> Iterator[tuple[str, float, float]]:
    """Each call's name, milliseconds and megabytes."""
    for calls in (on_tables, on_sequences):
        for name, call in calls(N, np.random.default_rng(1)):
            (milliseconds,) = time_interleaved([call], 3)
            tracemalloc.start()
            call()
            yield name, milliseconds, tracemalloc.get_traced_memory()[1] / 1e6
            tracemalloc.stop()


def main() -> None:
    warnings.simplefilter("ignore", ConvergenceWarning)
    print("| Call | ms | At ten times the size | MB | At ten times the size |")
    print("|---|--:|--:|--:|--:|")
    with threadpool_limits(1):
        both = zip(list(measured(USUAL)), measured(10 * USUAL), strict=True)
        for (name, time, memory), (_, more_time, more_memory) in both:
            growth = f"{more_time / time:.0f}× | {memory:.0f} | {more_memory / memory:.0f}×"
            print(f"| `{name}` | {time:.1f} | {growth} |", flush=True)


if __name__ == "__main__":
    main()
