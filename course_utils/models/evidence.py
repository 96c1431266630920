"""Lesson 01: a naive Bayes verdict, taken apart word by word."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

import numpy as np

from course_utils.models.arrays import Floats, log
from course_utils.models.word_counts import WordModel


class Clue(NamedTuple):
    """One factor of P(x, y = k), for each of two classes."""

    kind: Literal["prior", "word", "unknown", "repeat", "absent"]
    word: str
    logs: Floats  # shape (2,); both are 0 for a word that is skipped


def clues_in(
    words: Sequence[str], vocabulary: Mapping[str, int], model: WordModel, *, bernoulli: bool
) -> list[Clue]:
    """The logs of all the clues add up to the log joint."""
    clues = [Clue("prior", "", log(model.weights))]
    is_absent = np.ones(len(vocabulary), dtype=bool)
    for word in words:
        if word not in vocabulary:
            clues.append(Clue("unknown", word, np.zeros(2)))
        elif bernoulli and not is_absent[vocabulary[word]]:
            clues.append(Clue("repeat", word, np.zeros(2)))
        else:
            clues.append(Clue("word", word, log(model.probabilities[:, vocabulary[word]])))
            is_absent[vocabulary[word]] = False
    if bernoulli:
        clues.append(Clue("absent", "", log(1 - model.probabilities[:, is_absent]).sum(axis=1)))
    return clues


def log_odds(logs: Floats) -> Floats:
    """Class 1 against class 0, along the last axis. NaN means that both are impossible."""
    with np.errstate(invalid="ignore"):
        return logs[..., 1] - logs[..., 0]


def running_log_odds(clues: Sequence[Clue]) -> Floats:
    return log_odds(np.cumsum([clue.logs for clue in clues], axis=0))
