"""Lesson 05: words that a tagger has never seen, judged by their shape and their ending.

A word that is new to us behaves like the words that we saw only once: the rare words.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from course_utils.models.alphabet import Alphabet
from course_utils.models.arrays import Floats
from course_utils.models.errors import InputError
from course_utils.models.labels import Label, is_missing, normalize_label
from course_utils.models.tokenizer import split_segments

# Chosen on a split of the bundled training set: see docs/library.md.
LONGEST_ENDING = 3
FEWEST_MEMBERS = 3  # rare words that an ending needs, to be a class of its own
BORROWED = 5.0  # the pseudo-counts that a class takes from the wider one

# The Penn Treebank writes "don't" as "do" and "n't".
_ENGLISH_CLITIC = re.compile(r"(?i)(.+?)(n't|'s|'m|'d|'re|'ve|'ll)")
_STRAIGHT_QUOTES = str.maketrans("’“”", '\'""')
MAX_SEGMENTS_PER_WORD = 8


@dataclass(frozen=True)
class WordClass:
    """A symbol that stands for every unknown word with this shape and ending."""

    shape: str
    ending: str = ""

    def __repr__(self) -> str:
        return f"⟨{self.shape}{f' -{self.ending}' if self.ending else ''}⟩"


ANY_WORD = WordClass("unknown")


def classes_of(word: Label) -> list[WordClass]:
    """From the widest to the narrowest: any word, lower case, lower case -g, -ng, -ing, ..."""
    text = normalize_label(str(word))
    if any(map(str.isdigit, text)):
        shape = "digits and letters" if any(map(str.isalpha, text)) else "number"
    elif text[:1].isupper():
        shape = "capitals" if text.isupper() else "capitalised"
    else:
        shape = "hyphenated" if "-" in text else "lower case"
    lengths = range(1, min(LONGEST_ENDING + 1, len(text)))
    return [ANY_WORD, WordClass(shape), *(WordClass(shape, text[-n:].lower()) for n in lengths)]


def is_open_vocabulary(symbols: Sequence[Label], counts: Floats) -> bool:
    """Are the symbols words, of which new ones can be expected? `counts` has shape (K, V).

    The words that occur once estimate the probability of a new word (Good and Turing). With none,
    an unknown symbol is a mistake. Numbers and letters such as A, C, G and T are not words.
    """
    return all(isinstance(symbol, str) for symbol in symbols) and any(
        count == 1 and _is_word(normalize_label(symbol))
        for symbol, count in zip(symbols, counts.sum(axis=0), strict=True)
    )


def _is_word(text: str) -> bool:
    is_single_letter = len(text) == 1 and text.lower() != text.upper()
    return any(map(str.isalpha, text)) and not is_single_letter


def add_word_classes(
    words: Sequence[Label], counts: Floats, alpha: float
) -> tuple[list[Label], Floats]:
    """From the counts of words by tag, shape (K, V), to smoothed counts of words and classes."""
    classes = [classes_of(word) for word in words]
    members: dict[WordClass, list[int]] = defaultdict(list, {ANY_WORD: []})
    wider: dict[WordClass, WordClass] = {}
    rare = np.flatnonzero(counts.sum(axis=0) == 1).tolist()
    for v in rare:
        wider.update(zip(classes[v][1:], classes[v], strict=False))
        for word_class in classes[v]:
            members[word_class].append(v)

    # P(tag | class): its rare words' counts, smoothed towards the wider class, which came first.
    tag_shares: dict[WordClass, Floats] = {}
    for word_class, rare_words in members.items():
        if word_class == ANY_WORD or len(rare_words) >= FEWEST_MEMBERS:
            prior = tag_shares[wider[word_class]] * BORROWED if word_class in wider else alpha
            seen = counts[:, rare_words].sum(axis=1) + prior
            tag_shares[word_class] = seen / (seen.sum() or 1)

    # Each word gets α pseudo-counts, shared among the tags as its narrowest class shares them.
    narrowest = [next(c for c in reversed(own) if c in tag_shares) for own in classes]
    word_counts = counts + alpha * np.array([tag_shares[c] for c in narrowest]).T
    # A class is as common as its rare words: each of them was new when we met it.
    times_new = dict.fromkeys(tag_shares, alpha)
    for v in rare:
        times_new[narrowest[v]] += 1
    class_counts = [times_new[c] * shares for c, shares in tag_shares.items()]
    return [*words, *tag_shares], np.column_stack([word_counts, *class_counts])


class Vocabulary(Alphabet):
    """An alphabet with word classes, in which every word has a stand-in."""

    @property
    def _typeable(self) -> Sequence[Label]:
        return [label for label in self.labels if not isinstance(label, WordClass)]

    def is_one(self, text: str) -> bool:
        return len(self.read(text)) <= 1 or (text.isascii() and len(text.split()) == 1)

    def write(self, labels: Iterable[Label]) -> str:
        return " ".join(normalize_label(str(label)) for label in labels)

    def read(self, text: str) -> list[Label]:
        """Split at Unicode's word boundaries, adjusted to match the training corpus."""
        spelled, _ = self._spellings
        segments, words, start = split_segments(text), [], 0
        while start < len(segments):
            end = self._find_word_end(segments, start)
            if word := "".join(segments[start:end]).strip():
                words += self._match_corpus(word)
            start = end
        return [spelled.get(word, word) for word in words]

    def _find_word_end(self, segments: list[str], start: int) -> int:
        """Join the segments of a known word, such as "AT&T" or "6 000", or of a hyphenated one."""
        for end in range(min(len(segments), start + MAX_SEGMENTS_PER_WORD), start + 1, -1):
            word = "".join(segments[start:end])
            if word in self._spellings[0] and not _is_sentence_end(word, segments[end : end + 2]):
                return end
        end = start + 1
        while _is_hyphenated(*segments[end - 1 : end + 2]):
            end += 2
        return end

    def _match_corpus(self, word: str) -> list[str]:
        """Respell an unknown word with straight quotes, and split it into known parts."""
        spelled, _ = self._spellings
        if word in spelled or (word := word.translate(_STRAIGHT_QUOTES)) in spelled:
            return [word]
        if (clitic := _ENGLISH_CLITIC.fullmatch(word)) and clitic[2].lower() in spelled:
            return list(clitic.groups())
        return [word]

    def _spelled_out(self, row: Iterable[Label]) -> list[Label]:
        words = super()._spelled_out(row)
        if words and all(map(self._is_unknown_phrase, words)):
            raise InputError(
                f"{words[0]!r:.40} could be one word or a sentence. Give a sentence as a string, "
                "and several to decode(). If it is one word, join it with a no-break space."
            )
        return words

    def _is_unknown_phrase(self, label: Label) -> bool:
        return isinstance(label, str) and " " in label.strip() and self.find_code(label) < 0

    def stand_in(self, label: Label, where: str) -> int:
        # "3" given for 3 is a mistake, and not a new word.
        if is_missing(label) or not str(label).strip() or str(label) in self._spellings[0]:
            return super().stand_in(label, where)
        return next(self.code_of[c] for c in reversed(classes_of(label)) if c in self.code_of)


def _is_sentence_end(word: str, following: list[str]) -> bool:
    """A corpus may hold "no." as an abbreviation. At the end of the text, that is two tokens."""
    return word.endswith(".") and word[:-1].isalpha() and not "".join(following).strip()


def _is_hyphenated(before: str, hyphen: str = "", after: str = "") -> bool:
    return hyphen == "-" and before[-1].isalnum() and after[:1].isalnum()
