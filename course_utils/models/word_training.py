"""Lesson 08: passes of skip-gram over a corpus, a chunk of words at a time."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np

from course_utils.models.arrays import Vectors
from course_utils.models.corpus import Corpus, keep_chances, noise_chances
from course_utils.models.descent import Position, Progress
from course_utils.models.negative_sampling import learn_from, pairs_in
from course_utils.models.trace import Logbook

# Between two chunks there is a chance to report progress, and to be interrupted.
NOISE_WORDS_PER_CHUNK = 500_000


@dataclass(frozen=True)
class Settings:
    window: int
    negative: int
    sample: float
    learning_rate: float
    epochs: int
    n_jobs: int


def word_epochs(
    E: Vectors,
    U: Vectors,
    corpus: Corpus,
    settings: Settings,
    rng: np.random.Generator,
    progress: Progress | None,
) -> Iterator[Position]:
    """Train E and U in place. Each epoch gives a snapshot of E, and its mean error for a pair."""
    n_words, k = len(corpus.words), settings.negative
    chunk = min(n_words, max(1000, NOISE_WORDS_PER_CHUNK // (settings.window * k)))
    keep = keep_chances(corpus.counts, settings.sample)
    # Reading a shuffled table in order is far quicker than drawing each noise word.
    size = min(100 * len(keep), 10_000_000) + 2 * chunk * settings.window * k
    copies = np.ceil(size * noise_chances(corpus.counts)).astype(int)
    table = rng.permutation(np.arange(len(keep), dtype=np.int32).repeat(copies))

    def rate_at(n_read: int) -> float:
        return settings.learning_rate * max(1 - n_read / (settings.epochs * n_words), 1e-3)

    def learn(first: int, n_read: int, rng: np.random.Generator) -> tuple[float, int]:
        words, sentences = corpus.words[first:][:chunk], corpus.sentences[first:][:chunk]
        kept = rng.random(len(words)) < keep[words]
        reaches = rng.integers(1, settings.window + 1, np.count_nonzero(kept))
        pairs = pairs_in(words[kept].astype(np.intp), sentences[kept].astype(np.intp), reaches)
        noise = table[rng.integers(len(table) - len(pairs) * k) :][: len(pairs) * k]
        rates = np.linspace(rate_at(n_read), rate_at(n_read + len(words)), len(pairs))
        return learn_from(E, U, pairs, noise.reshape(-1, k), rates), len(pairs)

    # Only the commonest words, if need be, so that the trace has room for every epoch.
    snapshot = E[: max(1, Logbook.MOST_NUMBERS // ((settings.epochs + 1) * E.shape[1]))]
    yield Position(snapshot.copy(), (1 + k) * np.log(2))  # U starts at 0, so every ŷ is 1/2
    firsts = np.arange(0, n_words, chunk)
    for epoch in range(settings.epochs):
        # Threads share the vectors without locks. They rarely meet on a word, and it does no harm.
        pool, error, n_pairs = ThreadPoolExecutor(settings.n_jobs), 0.0, 0
        try:
            order, n_read = rng.permutation(firsts), epoch * n_words + firsts
            results = pool.map(learn, order, n_read, rng.spawn(len(firsts)))
            for done, (own_error, own_pairs) in enumerate(results, start=1):
                error, n_pairs = error + own_error, n_pairs + own_pairs
                if progress:
                    progress((epoch + done / len(firsts)) / settings.epochs)
        finally:
            pool.shutdown(cancel_futures=True)
        yield Position(snapshot.copy(), error / max(n_pairs, 1))
