"""Real data, textbook examples and seeded toys. Credit and terms are in files/SOURCES.md."""

from course_utils.datasets.real import (
    every_fifth,
    football,
    old_faithful,
    paintings,
    penguins,
    seattle_days,
    seattle_weather,
    seattle_weeks,
)
from course_utils.datasets.text import (
    alice,
    definitions_and_summaries,
    plain_letters,
    tagged_english,
)
from course_utils.datasets.textbook import (
    COLLINS_TABLE_1,
    COLLINS_TABLE_2,
    DO_BATZOGLOU,
    LOOK_ALIKE_COINS,
    CoinExample,
)
from course_utils.datasets.toys import four_blobs, large_and_small, stripes, three_shapes
from course_utils.datasets.user_tables import select_complete_rows
from course_utils.models.tokenizer import split_sentences, split_words

__all__ = [
    "COLLINS_TABLE_1",
    "COLLINS_TABLE_2",
    "DO_BATZOGLOU",
    "LOOK_ALIKE_COINS",
    "CoinExample",
    "alice",
    "definitions_and_summaries",
    "every_fifth",
    "football",
    "four_blobs",
    "large_and_small",
    "old_faithful",
    "paintings",
    "penguins",
    "plain_letters",
    "seattle_days",
    "seattle_weather",
    "seattle_weeks",
    "select_complete_rows",
    "split_sentences",
    "split_words",
    "stripes",
    "tagged_english",
    "three_shapes",
]
