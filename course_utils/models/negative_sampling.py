"""Lesson 08: skip-gram's pairs, and the step that it takes for each. Words are row numbers."""

import numpy as np

from course_utils.models.arrays import Floats, Ints, Vectors
from course_utils.models.compiled import compiled


@compiled
def pairs_in(words: Ints, sentences: Ints, reaches: Ints) -> Ints:
    """Rows of (centre, context). Word t sees `reaches[t]` words each way, in its sentence."""
    pairs, n_pairs = np.empty((2 * reaches.sum(), 2), words.dtype), 0
    for t in range(len(words)):
        for s in range(max(0, t - reaches[t]), min(len(words), t + reaches[t] + 1)):
            if s != t and sentences[s] == sentences[t]:
                pairs[n_pairs, 0], pairs[n_pairs, 1] = words[t], words[s]
                n_pairs += 1
    return pairs[:n_pairs]


@compiled
def learn_from(
    centres: Vectors,
    U: Vectors,
    pairs: Ints,
    noise: Ints,
    rates: Floats,
) -> float:
    """A step for each pair and its row of noise. It gives the summed error."""
    H, n_words, error = centres.shape[1], 1 + noise.shape[1], 0.0
    words, e = np.empty(n_words, pairs.dtype), np.empty(H, centres.dtype)
    scores, steps = np.empty(n_words, centres.dtype), np.empty(n_words, centres.dtype)
    for i in range(len(pairs)):
        v, likelihood = pairs[i, 0], 1.0
        for h in range(H):
            e[h] = centres[v, h]
        for j in range(n_words):  # the true context comes first, and then the noise
            words[j] = word = pairs[i, 1] if j == 0 else noise[i, j - 1]
            score = centres.dtype.type(0)
            for h in range(H):
                score += U[word, h] * e[h]
            scores[j] = score
        for j in range(n_words):
            y, prediction = j == 0, 1 / (1 + np.exp(-scores[j]))
            likelihood *= prediction if y else 1 - prediction
            steps[j] = rates[i] * (prediction - y)
        error -= np.log(likelihood)  # one logarithm of a product is quicker than several
        for j in range(n_words):
            word, step = words[j], steps[j]
            for h in range(H):
                centres[v, h] -= step * U[word, h]
        for j in range(n_words):
            word, step = words[j], steps[j]
            for h in range(H):
                U[word, h] -= step * e[h]
    return error


def one_update(e: Floats, U: Floats, rate: float) -> tuple[Floats, Floats]:
    """`learn_from` for one pair, on copies. Row 0 of U is the true context, and the rest noise."""
    E, moved = np.array([e], dtype=float), np.array(U, dtype=float)
    pair, noise = np.zeros((1, 2), dtype=np.intp), np.arange(1, len(U))[None]
    learn_from(E, moved, pair, noise, np.array([rate], dtype=float))
    return E[0], moved


def window_pairs(n_words: int, window: int) -> Ints:
    """The places of every (centre, context) in one sentence, with the full reach."""
    places = np.arange(n_words)
    return pairs_in(places, 0 * places, np.full(n_words, window))
