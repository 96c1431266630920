"""HMM's public calls beside hmmlearn's: same tables, sequences, rounds and threads."""

from collections.abc import Callable, Iterator
from operator import itemgetter
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks.peers.client import PeerProcess, start_peer_process
from benchmarks.timing import time_interleaved
from course_utils import HMM

ROUNDS = 5
# Sequences, the length of each, states, symbols, repeats.
CASES = [
    (1, 33, 2, 3, 101),
    (2000, 20, 17, 1000, 7),
    (1, 20_000, 64, 100, 5),
    (1, 1_000_000, 2, 3, 5),
    (1, 1_000_000, 8, 20, 3),
]
Call = Callable[[], Any]


def random_hmm(K: int, V: int, rng: np.random.Generator) -> HMM:
    rows = [rng.dirichlet(np.ones(size), count) for size, count in [(K, None), (K, K), (V, K)]]
    return HMM(range(K), range(V), *rows)


def prepare_tasks(
    model: HMM, sequences: list[Any], peer: PeerProcess
) -> Iterator[tuple[str, Call, Call]]:
    """Yield each task's name, our call and hmmlearn's, after checking that their results agree."""
    column = np.concatenate(sequences)

    def score(paths: Any) -> float:
        # Two different paths can tie, so it is their scores that must agree.
        rows = np.reshape(paths, (len(sequences), -1))
        moves = model.logs.transition[rows[:, :-1], rows[:, 1:]].sum()
        emissions = model.logs.emission[rows.ravel(), column].sum()
        return model.logs.start[rows[:, 0]].sum() + moves + emissions

    def fit() -> dict[str, Any]:
        return {"emission": model.baum_welch(sequences, ROUNDS, tol=0).final.params.emission}

    tasks: list[tuple[str, Call, str, Callable[[Any], Any]]] = [
        ("Viterbi", lambda: model.decode(sequences), "predict", score),
        ("Likelihood", lambda: model.log_likelihood_of_each(sequences).sum(), "score", float),
        ("Posteriors", lambda: model.posteriors_of_each(sequences), "predict_proba", np.ravel),
        (f"Baum-Welch, {ROUNDS} rounds", fit, "fit", itemgetter("emission")),
    ]
    for name, ours, method, extract in tasks:
        # `scaling` is hmmlearn's faster implementation.
        options = {"implementation": "scaling", "n_iter": ROUNDS}
        theirs = peer.prepare("prepare_hmm", method, model.tables[:3], sequences, **options)
        np.testing.assert_allclose(extract(ours()), extract(theirs().value), rtol=1e-9, atol=1e-9)
        yield name, ours, theirs


def main() -> None:
    rng = np.random.default_rng(0)
    print("| Sequences × length | K | Task | Ours, ms | hmmlearn, ms | Ratio |")
    print("|---|--:|---|--:|--:|--:|")
    with threadpool_limits(1), start_peer_process() as peer:
        for n_sequences, length, K, V, repeats in CASES:
            truth, model = random_hmm(K, V, rng), random_hmm(K, V, rng)
            sequences = [np.array(truth.sample(length, rng).symbols) for _ in range(n_sequences)]
            for task, *calls in prepare_tasks(model, sequences, peer):
                ours, theirs = time_interleaved(calls, repeats)
                case = f"{n_sequences:,} × {length:,} | {K} | {task}"
                print(f"| {case} | {ours:.2f} | {theirs:.2f} | {theirs / ours:.1f}× |", flush=True)


if __name__ == "__main__":
    main()
