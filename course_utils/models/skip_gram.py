"""Word vectors, learned by skip-gram with negative sampling."""

import difflib
from collections.abc import Iterable, Sequence
from typing import Self

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.utils.validation import check_is_fitted

from course_utils.models import checks
from course_utils.models.arrays import Floats
from course_utils.models.corpus import choose_sample, read_corpus
from course_utils.models.descent import Interrupted, Progress, descend
from course_utils.models.errors import InputError
from course_utils.models.labels import normalize_label
from course_utils.models.refitting import all_or_nothing
from course_utils.models.word_training import Settings, word_epochs

MOST_NUMBERS, WIDEST_WINDOW, MOST_NEGATIVE = 100_000_000, 100, 50


class SkipGram(BaseEstimator):
    """A vector for each word, trained to tell the words around it from words drawn at random.

    Parameters
    ----------
    vector_size : H, the length of each vector.
    window : the farthest that a context word may be. Each centre word draws a reach up to this.
    negative : the number of noise words for each pair.
    min_count : words that occur less often are dropped.
    sample : words that make up more than about this share of the text are thinned. 0 keeps all.
        The default is 1e-4, or 100 / N for a text of N < 1,000,000 tokens.
    learning_rate : η at the start. It falls steadily to nearly 0.
    epochs : passes through the text.
    n_jobs, random_state : threads, and a seed. With one thread, a seed fixes the result.

    Attributes
    ----------
    vocabulary_ : from each word to its row, commonest first.
    sample_ : the value of `sample` that was used.
    counts_ : how often each word occurs, shape (V,).
    vectors_, context_vectors_ : e_v and u_v, each of shape (V, H).
    trace_ : the run. A step holds an epoch's mean error for a pair, and as many of the first
        rows of `vectors_` as fit in 2 million numbers for the whole run.
    """

    def __init__(
        self,
        vector_size: int = 64,
        *,
        window: int = 5,
        negative: int = 5,
        min_count: int = 5,
        sample: float | None = None,
        learning_rate: float = 0.05,
        epochs: int = 5,
        n_jobs: int = 1,
        random_state: int | np.random.Generator | None = None,
    ) -> None:
        self.vector_size = vector_size
        self.window = window
        self.negative = negative
        self.min_count = min_count
        self.sample = sample
        self.learning_rate = learning_rate
        self.epochs = epochs
        self.n_jobs = n_jobs
        self.random_state = random_state

    @all_or_nothing
    def fit(
        self, token_lists: Iterable[Iterable[str]], *, progress: Progress | None = None
    ) -> Self:
        """`progress` is told the share done. If interrupted, the vectors so far are kept."""
        self._check_settings()
        rng = checks.create_generator(self.random_state)
        corpus = read_corpus(token_lists, self.min_count, rng)
        V, H = len(corpus.vocabulary), self.vector_size
        if V * H > MOST_NUMBERS:
            raise InputError(
                f"{V:,} vectors of {H:,} numbers pass the limit of {MOST_NUMBERS:,}. "
                "Raise min_count, or lower vector_size."
            )
        self.sample_ = choose_sample(corpus.counts) if self.sample is None else self.sample
        settings = Settings(
            self.window, self.negative, self.sample_, self.learning_rate, self.epochs, self.n_jobs
        )
        # Set now and trained in place, so that `progress` may look at them.
        self.vocabulary_, self.counts_ = corpus.vocabulary, corpus.counts
        self.vectors_ = (2 * rng.random((V, H), np.float32) - 1) / np.float32(H**0.5)
        self.context_vectors_ = np.zeros((V, H), np.float32)
        positions = word_epochs(
            self.vectors_, self.context_vectors_, corpus, settings, rng, progress
        )
        try:
            self.trace_ = descend(positions, max_iter=self.epochs, tol=0)
            checks.check_not_diverged(self.trace_, self.learning_rate)
        except Interrupted as interruption:
            self.trace_ = interruption.trace
            raise
        return self

    def row_of(self, word: str) -> int:
        """Spaces are ignored, and so is letter case, unless the word is known as it was typed."""
        check_is_fitted(self, "vectors_")
        typed = normalize_label(str(word))
        if typed in self.vocabulary_:
            return self.vocabulary_[typed]
        rows = {known.casefold(): row for known, row in reversed(self.vocabulary_.items())}
        if typed.casefold() in rows:
            return rows[typed.casefold()]
        words = list(self.vocabulary_)
        close = [
            words[rows[each]] for each in difflib.get_close_matches(typed.casefold()[:50], rows)
        ]
        advice = f" Did you mean {' or '.join(map(repr, close))}?" if close else ""
        raise InputError(
            f"{word!r:.50} is not among the {len(words):,} words with vectors.{advice}"
        )

    def directions(self, *words: str) -> Floats:
        """The words' vectors, scaled to length 1. Shape (words, H)."""
        rows = list(map(self.row_of, words))
        vectors = self.vectors_[rows].astype(float)
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)

    def similarity(self, first: str, second: str) -> float:
        """The cosine of the angle between two words' vectors."""
        return float(np.dot(*self.directions(first, second)))

    def most_similar(self, word: str, topn: int = 10) -> list[tuple[str, float]]:
        """The nearest other words, as (word, cosine) pairs."""
        return self._nearest(self.directions(word)[0], [word], topn)

    def analogy(self, a: str, b: str, c: str, topn: int = 10) -> list[tuple[str, float]]:
        """a is to b as c is to what? The words nearest to b - a + c, apart from those three."""
        return self._nearest(np.array([-1, 1, 1]) @ self.directions(a, b, c), [a, b, c], topn)

    def shared_contexts(self, first: str, second: str, topn: int = 3) -> list[str]:
        """The other words whose lower score, as a context of these two, is the highest."""
        rows = [self.row_of(first), self.row_of(second)]
        return [
            word
            for word, _ in self._best(
                (self.context_vectors_ @ self.vectors_[rows].T).min(axis=1), [first, second], topn
            )
        ]

    def _nearest(
        self, target: Floats, skipped: Sequence[str], topn: int
    ) -> list[tuple[str, float]]:
        lengths = np.sqrt(np.einsum("vh,vh->v", self.vectors_, self.vectors_))
        direction = (target / np.linalg.norm(target)).astype(np.float32)
        return self._best(self.vectors_ @ direction / lengths, skipped, topn)

    def _best(self, scores: Floats, skipped: Sequence[str], topn: int) -> list[tuple[str, float]]:
        checks.check_count("topn", topn, minimum=1)
        scores[list(map(self.row_of, skipped))] = -np.inf
        best = np.argpartition(-scores, min(topn, len(scores) - 1))[:topn]
        words = list(self.vocabulary_)
        found = [(words[row], float(scores[row])) for row in best if scores[row] > -np.inf]
        return sorted(found, key=lambda pair: -pair[1])

    def _check_settings(self) -> None:
        for name in ("vector_size", "window", "negative", "min_count", "epochs", "n_jobs"):
            checks.check_count(name, getattr(self, name), minimum=1)
        if self.window > WIDEST_WINDOW or self.negative > MOST_NEGATIVE:
            raise InputError(f"window may be up to {WIDEST_WINDOW}, and negative {MOST_NEGATIVE}.")
        if self.sample is not None:
            checks.check_not_negative("sample", self.sample)
        checks.check_positive("learning_rate", self.learning_rate)
