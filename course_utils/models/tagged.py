"""Sentences of (word, tag) pairs, checked and counted."""

from collections.abc import Iterable

from course_utils.models.alphabet import Alphabet, as_list, as_sequences, place
from course_utils.models.errors import InputError, check_size
from course_utils.models.hmm_counts import count_tags
from course_utils.models.hmm_tables import Tables
from course_utils.models.labels import Label, warn_about_case_variants

MOST_TAGS = 1000
MAX_EMISSIONS = 25_000_000


def count_tagged(
    sentences: Iterable[Iterable[tuple[Label, Label]]],
) -> tuple[Alphabet, Alphabet, Tables]:
    """The tags, the words, and their counts. Empty sentences are ignored."""
    given = as_sequences(sentences)
    if any(hasattr(sentence, "columns") for sentence in given):
        raise InputError('Pair the columns of a table, as in zip(table["word"], table["tag"]).')
    rows = [as_list(sentence, "A sentence") for sentence in given]
    for row, pairs in enumerate(rows):
        for position, pair in enumerate(pairs):
            if not isinstance(pair, tuple | list) or len(pair) != 2:
                raise InputError(
                    f"{pair!r:.40} at {place(position, row, len(rows))} is not a (word, tag) pair. "
                    'Give a list of sentences, such as [[("the", "D"), ("cat", "N")]].'
                )
    words = [[word for word, _ in pairs] for pairs in rows]
    tags = [[tag for _, tag in pairs] for pairs in rows]
    vocabulary, tag_set = Alphabet.of(words, "word"), Alphabet.of(tags, "tag")
    if len(tag_set) > MOST_TAGS:
        raise InputError(
            f"There are {len(tag_set):,} different tags, and the limit is {MOST_TAGS:,}. "
            "Is each pair the right way round, as (word, tag)?"
        )
    warn_about_case_variants(tag_set.labels, "tag")
    remedy = "Replace the rarest words with one symbol."
    check_size(
        "The emission table", len(tag_set), len(vocabulary), remedy=remedy, limit=MAX_EMISSIONS
    )
    batch, tag_codes = vocabulary.encode_all(filter(None, words)), tag_set.encode_all(tags).codes
    return tag_set, vocabulary, count_tags(batch, tag_codes, len(tag_set), len(vocabulary))
