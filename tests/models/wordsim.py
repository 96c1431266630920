"""The WordSimilarity-353 evaluation, for the tests and the benchmarks."""

from pathlib import Path

import numpy as np
from scipy.stats import spearmanr

RATINGS = Path(__file__).parents[1] / "fixtures/wordsim353.tsv"


def score_wordsim(words, vectors):
    """Return the Spearman correlation between cosine similarities and the published ratings."""
    normalized = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    unit_vectors = dict(zip(words, normalized, strict=True))
    pairs = [
        (unit_vectors[first] @ unit_vectors[second], float(rating))
        for first, second, rating in map(str.split, RATINGS.read_text().lower().splitlines())
        if {first, second} <= unit_vectors.keys()
    ]
    assert len(pairs) > 300
    return spearmanr(pairs).statistic
