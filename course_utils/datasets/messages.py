"""Text messages for lesson 01's spam filter, and the way in which they are cut into words."""

import re

import pandas as pd
from sklearn.feature_extraction.text import CountVectorizer

from course_utils.datasets.real import FILES
from course_utils.models.tokenizer import split_words

_PHONE_NUMBER = re.compile(r"\+?\d(?:[ -]?\d){8,}|\d{7,}")
_EMAIL_ADDRESS = re.compile(r"(?<![\w.+-])[\w.+-]+@[\w-]+\.[\w.]+")


def sms_spam() -> pd.DataFrame:
    """4,927 text messages, each with the label "ham" or "spam"."""
    return pd.read_csv(FILES / "sms_spam.csv")


def word_counter() -> CountVectorizer:
    """Counts the words and numbers of each text, in lower case."""
    return CountVectorizer(analyzer=_split_message)


def _split_message(text: str) -> list[str]:
    # The corpus masks these, so a typed one would otherwise be a word that was never seen.
    return split_words(_EMAIL_ADDRESS.sub("EMAILADDRESS", _PHONE_NUMBER.sub("PHONENUMBER", text)))
