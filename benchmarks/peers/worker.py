"""Runs in the peers' environment. It reads pickled requests, and replies with results and times.

A request names a function of this module, which prepares a call. Only that call is timed.
"""

import pickle
import sys
import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
from gensim.models import Word2Vec
from hmmlearn.hmm import CategoricalHMM
from threadpoolctl import threadpool_limits


def prepare_hmm(
    method: str, tables: Sequence[Any], sequences: Sequence[Any], **parameters: Any
) -> Callable[[], Any]:
    """`tables` is (start, transition, emission). `fit` starts there, and runs every iteration."""
    state_count, symbol_count = np.shape(tables[2])
    model = CategoricalHMM(
        state_count, n_features=symbol_count, init_params="", tol=-np.inf, **parameters
    )
    data = np.concatenate(sequences)[:, None], list(map(len, sequences))

    def set_tables() -> None:
        model.startprob_, model.transmat_, model.emissionprob_ = (
            np.array(table, order="C") for table in tables
        )

    def fit() -> dict[str, Any]:
        set_tables()
        model.fit(*data)
        return {
            "start": model.startprob_,
            "transition": model.transmat_,
            "emission": model.emissionprob_,
            "log_likelihoods": np.array(model.monitor_.history),
        }

    set_tables()
    return fit if method == "fit" else partial(getattr(model, method), *data)


def prepare_word2vec(corpus: list[list[str]], **parameters: Any) -> Callable[..., Any]:
    def fit(seed: int) -> tuple[list[str], Any]:
        keyed_vectors = Word2Vec(corpus, sg=1, seed=seed, **parameters).wv
        return keyed_vectors.index_to_key, keyed_vectors.vectors

    return fit


def main() -> None:
    call: Callable[..., Any]
    while sys.stdin.buffer.peek(1):
        function_name, args, kwargs = pickle.load(sys.stdin.buffer)
        if function_name:
            call = globals()[function_name](*args, **kwargs)
            continue
        start_time = time.perf_counter()
        result = call(*args, **kwargs)
        pickle.dump((result, time.perf_counter() - start_time), sys.stdout.buffer)
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
