"""Record hmmlearn's results for the tests: `python -m benchmarks.peers.record_hmmlearn`"""

import json
from itertools import product
from pathlib import Path

import numpy as np

from benchmarks.peers.client import start_peer_process
from tests.models.hmms import random_hmm

FIXTURE = Path(__file__).parents[2] / "tests/fixtures/hmmlearn_baum_welch.jsonl"
ITERATION_COUNT = 15


def main() -> None:
    lines = []
    with start_peer_process() as peer:
        for seed, alpha in product(range(8), [0, 0.7]):
            rng = np.random.default_rng(seed)
            truth, initial = random_hmm(rng, 3, 5), random_hmm(rng, 3, 5)
            sequences = [truth.sample(length, rng).symbols for length in (40, 1, 17, 80)]
            tables = initial.tables[:3]
            names = ("startprob_prior", "transmat_prior", "emissionprob_prior")
            priors = dict.fromkeys(names, 1 + alpha)
            fit = peer.prepare(
                "prepare_hmm", "fit", tables, sequences, n_iter=ITERATION_COUNT, **priors
            )
            case = {"alpha": alpha, "tables": tables, "sequences": sequences}
            lines.append(json.dumps(case | {"expected": fit().value}, default=np.ndarray.tolist))
    FIXTURE.write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main()
