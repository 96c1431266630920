"""The one tokenizer. ICU supplies Unicode's boundary rules, and dictionaries where needed."""

import re
import unicodedata

from icu4py.breakers import CharacterBreaker, SentenceBreaker, WordBreaker

from course_utils.models.errors import InputError

_ROOT_LOCALE = "und"
# Unicode keeps "l'année" whole, and leaves French elision to be tailored (UAX #29, section 4.1).
_FRENCH_ELISION = re.compile(r"(?i)((?:[cdjlmnst]|\w*qu)['’])([aeiouhàâéèêëîïôùûœæ].*)")
# The blocks of Thai, Lao, Myanmar, Khmer, Japanese kana and Chinese characters.
_UNSPACED_SCRIPT = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff]")


def split_segments(text: str) -> list[str]:
    """Split at each word boundary. The segments include spaces, and join to the text in NFC."""
    segments: list[str] = []
    for segment in WordBreaker(unicodedata.normalize("NFC", text), _ROOT_LOCALE):
        elision = _FRENCH_ELISION.fullmatch(segment)
        segments += elision.groups() if elision else [segment]
    return segments


def split_words(text: str) -> list[str]:
    """Return the words and numbers of a text in lower case, without spaces or punctuation."""
    segments = split_segments(_check_text(text).lower().replace("’", "'"))
    return [segment for segment in segments if any(map(str.isalnum, segment))]


def split_on_spaces(text: str) -> list[str]:
    """Split at spaces and keep every other character. Unspaced scripts are split into words."""
    return [
        word
        for chunk in unicodedata.normalize("NFC", text).split()
        for word in (split_segments(chunk) if _UNSPACED_SCRIPT.search(chunk) else [chunk])
    ]


def split_letters(text: str) -> list[str]:
    """Return the characters that a reader sees: each letter together with its combining marks."""
    if text.isascii():
        return list(text)
    return list(CharacterBreaker(unicodedata.normalize("NFC", text), _ROOT_LOCALE))


def split_sentences(text: str) -> list[list[str]]:
    """Return each sentence as a list of words, as `SkipGram.fit` takes them.

    A blank line ends a sentence. A single line break does not, as text files are often wrapped.
    """
    paragraphs = (
        " ".join(paragraph.split()) for paragraph in re.split(r"\n\s*\n", _check_text(text))
    )
    sentences = (each for text in paragraphs for each in SentenceBreaker(text, _ROOT_LOCALE))
    return [words for words in map(split_words, sentences) if words]


def _check_text(text: object) -> str:
    if not isinstance(text, str):
        raise InputError(f"text must be a string, not {text!r:.40}.")
    return text
