"""Lesson 08: sentences as word numbers, and how often each word is kept or used as noise."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain, repeat
from typing import Any

import numpy as np
from numpy.typing import NDArray

from course_utils.models.arrays import Floats, Ints
from course_utils.models.errors import InputError
from course_utils.models.labels import normalize_label

type Numbers = NDArray[np.int32]  # half the memory of Ints
# By default, no word that occurs this often or less is subsampled.
MIN_SUBSAMPLED_COUNT = 100


@dataclass(frozen=True)
class Corpus:
    vocabulary: dict[str, int]  # from a word to its number, commonest first
    counts: Ints  # shape (V,)
    words: Numbers  # all the sentences, end to end
    sentences: Numbers  # the number of the sentence that each of `words` is in


def read_corpus(
    token_lists: Iterable[Iterable[str]], min_count: int, rng: np.random.Generator
) -> Corpus:
    """Rare words are dropped. The sentences are shuffled, as a text is often sorted by topic."""
    if isinstance(token_lists, str) or not np.iterable(token_lists):
        raise _not_token_lists(token_lists)
    given = list(map(_as_tokens, token_lists))
    try:
        tally = Counter(chain.from_iterable(given))
    except TypeError as error:
        raise InputError(f"Each token must be a string ({error}).") from error
    if strays := [token for token in tally if not isinstance(token, str)]:
        raise InputError(f"Each token must be a string, and {strays[0]!r:.30} is not.")
    keys = {token: normalize_label(token) for token in tally}
    merged = Counter[str]()
    for token, count in tally.items():
        merged[keys[token]] += count
    common = {word: n for word, n in merged.most_common() if n >= min_count and word.strip()}
    vocabulary = {word: number for number, word in enumerate(common)}
    code_of = {token: vocabulary[key] for token, key in keys.items() if key in vocabulary}
    shuffled = [given[n] for n in rng.permutation(len(given)).tolist()]
    numbers = map(code_of.get, chain.from_iterable(shuffled), repeat(-1))
    words = np.fromiter(numbers, np.int32, tally.total())
    sentences = np.arange(len(given), dtype=np.int32).repeat(list(map(len, shuffled)))
    words, sentences = words[words >= 0], sentences[words >= 0]
    if len(vocabulary) < 2 or np.diff(sentences).all():
        raise InputError(
            f"There is nothing to learn from: with min_count={min_count}, no sentence has two "
            f"words left, or all are alike. The text has {tally.total():,} tokens, in "
            f"{len(given):,} sentences. Are they cut into words?"
        )
    return Corpus(vocabulary, np.array(list(common.values())), words, sentences)


def _as_tokens(sentence: Any) -> list[str]:
    if type(sentence) is list:
        return sentence
    if isinstance(sentence, str | bytes) or not np.iterable(sentence):
        raise _not_token_lists(sentence)
    return list(sentence)


def _not_token_lists(found: object) -> InputError:
    return InputError(
        f"Give token lists, such as [['red', 'fox'], ['red', 'hen']], not {found!r:.30}. "
        "datasets.split_sentences(text) makes them from a text."
    )


def keep_chances(counts: Ints, sample: float) -> Floats:
    """The chance that each use of a word survives thinning, as in the word2vec program."""
    ratios = sample * counts.sum() / counts if sample else np.ones(len(counts))
    return np.minimum(np.sqrt(ratios) + ratios, 1)


def choose_sample(counts: Ints) -> float:
    """word2vec's usual 1e-4 would discard nearly all of a small text, so it is raised there."""
    return max(1e-4, MIN_SUBSAMPLED_COUNT / int(counts.sum()))


def noise_chances(counts: Ints) -> Floats:
    """The power of 3/4 lifts the rare words."""
    weights = counts**0.75
    return weights / weights.sum()
