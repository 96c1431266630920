"""The bundled English."""

import lzma
import sys
import unicodedata
from typing import Literal

from course_utils.datasets.real import FILES
from course_utils.models.checks import check_option
from course_utils.models.tokenizer import split_words


def alice() -> str:
    """Lewis Carroll's Alice's Adventures in Wonderland, as printed."""
    _title, book = (FILES / "alice.txt").read_text(encoding="utf-8").split("\n", 1)
    return book.strip()


def plain_letters(text: str) -> str:
    """The words of a text, reduced to lower-case letters, with single spaces between them.

    Apostrophes are removed, so "don't" is one word. Digits and punctuation separate words.
    """
    lowered = " ".join(split_words(text)).replace("'", "")
    # Marks are kept, as scripts such as Devanagari write their vowels with them.
    gaps = {ord(each): " " for each in set(lowered) if unicodedata.category(each)[0] not in "LM"}
    return " ".join(lowered.translate(gaps).split())


def tagged_english(part: Literal["train", "test"]) -> list[list[tuple[str, str]]]:
    """Sentences of (word, part of speech) pairs. The two parts share no document."""
    check_option("part", part, ("train", "test"))
    with lzma.open(FILES / f"tagged_english_{part}.txt.xz", "rt", encoding="utf-8") as lines:
        return [[_word_and_tag(token) for token in line.split()] for line in lines]


def definitions_and_summaries() -> list[list[str]]:
    """2.5 million lower-case words: WordNet's definitions, and summaries of Wikipedia articles."""
    token_lists = []
    for name in ("wordnet_glosses", "wikipedia_summaries"):
        with lzma.open(FILES / f"{name}.txt.xz", "rt", encoding="utf-8") as lines:
            token_lists += [list(map(sys.intern, line.split())) for line in lines]
    return token_lists


def _word_and_tag(token: str) -> tuple[str, str]:
    word, _, tag = token.rpartition("_")
    return sys.intern(word), sys.intern(tag)  # one copy of each string halves the memory
