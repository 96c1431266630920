"""Lesson 01's first stepper: a spam filter reads a message, one word at a time."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

import numpy as np
from matplotlib.axes import Axes
from scipy.special import expit

from course_utils.datasets import every_fifth
from course_utils.datasets.messages import sms_spam, word_counter
from course_utils.models import word_counts
from course_utils.models.checks import check_row_order
from course_utils.models.classifier import read_labels
from course_utils.models.errors import InputError
from course_utils.models.evidence import Clue, clues_in, log_odds, running_log_odds
from course_utils.plots.camera import Film
from course_utils.plots.evidence import Entry, draw_ledger, evidence_stage
from course_utils.plots.sketch import blank, sketch_on
from course_utils.typeset.numbers import chance, from_log, listed, signed
from course_utils.widgets.controls import choice, text_box
from course_utils.widgets.stepper import Stepper

MOST_WORDS, LONGEST_MESSAGE, MOST_TRAINING_CHARACTERS = 60, 1000, 10_000_000

_USUAL = {"kind": "multinomial", "alpha": 1}
PRESETS = {
    "A prize": _USUAL | {"message": "Call now to claim your free prize, love"},
    "Lunch": _USUAL | {"message": "Are you free for lunch? Call me later"},
    "One word has a veto": _USUAL | {"message": "Free lunch! Txt now to win cash", "alpha": 0},
    "Spam in disguise": _USUAL
    | {"message": "Call now to claim your free prize, love. Sorry lol, gonna be home later"},
    "An innocent message": _USUAL | {"message": "Unlimited texts. Limited minutes."},
    "Bernoulli": _USUAL | {"message": "Free free free! Call now to claim", "kind": "Bernoulli"},
}


def evidence_stepper(
    texts: Iterable[str] | None = None,
    labels: Iterable[object] | None = None,
    *,
    preset: str | None = None,
) -> Stepper:
    """Weigh a typed message. The filter learns from text messages, or from your own two classes."""
    own = texts is not None or labels is not None
    if not own:
        train, _ = every_fifth(sms_spam())
        texts, labels = train["text"], train["label"]
    examples = _read_texts(texts)
    check_row_order(texts, labels)
    classes, y = read_labels(None if labels is None else list(labels), len(examples))
    if len(classes) != 2:
        raise InputError(f"The stepper weighs two classes, but the labels have {len(classes)}.")
    counter = word_counter()
    cut_into_words = counter.build_analyzer()
    if not any(map(cut_into_words, examples)):
        raise InputError("None of the texts contains a word.")
    counts = counter.fit_transform(examples).astype(float)
    names = list(map(str, classes))

    def make_film(message: list[str], kind: str, alpha: float) -> Film:
        bernoulli = kind == "Bernoulli"
        X = counts.sign() if bernoulli else counts
        fit = word_counts.fit_bernoulli if bernoulli else word_counts.fit_multinomial
        clues = clues_in(message, counter.vocabulary_, fit(X, y, alpha), bernoulli=bernoulli)
        tally = word_counts.sum_by_class(X, y)
        totals = np.bincount(y) if bernoulli else tally.sum(axis=1)
        n_outcomes = 2 if bernoulli else X.shape[1]

        def working(word: str) -> str:
            seen = tally[:, counter.vocabulary_[word]]
            shares = map(partial(_share, alpha, n_outcomes), seen, totals, names, strict=True)
            return (
                f"{'Messages with' if bernoulli else 'Words that are'} “{word}”: {listed(shares)}."
            )

        return _film(clues, names, working)

    controls = {
        "message": text_box("Message", partial(_read_message, cut_into_words), 460),
        "kind": choice("Model", ["multinomial", "Bernoulli"], 120),
        "alpha": choice("Smoothing α", [0, 0.01, 0.1, 1, 10, 100], 100),
    }
    presets = PRESETS
    if own:
        first = next(filter(None, map(cut_into_words, examples)))[:8]
        presets = {"Your first text": _USUAL | {"message": " ".join(first)[:LONGEST_MESSAGE]}}
    return Stepper("Each word's evidence", make_film, evidence_stage(), controls, presets, preset)


def _read_texts(texts: Iterable[str] | None) -> list[str]:
    if texts is None or isinstance(texts, str) or hasattr(texts, "columns"):
        raise InputError("Give a list or a column of texts, and then one of labels.")
    if not (examples := list(texts)):
        raise InputError("texts is empty. Give at least one text of each class.")
    for row, text in enumerate(examples, start=1):
        if not isinstance(text, str):
            raise InputError(f"Text {row} is {text!r:.30}, and not a string. Drop that row.")
    if sum(map(len, examples)) > MOST_TRAINING_CHARACTERS:
        raise InputError(f"The stepper learns from up to {MOST_TRAINING_CHARACTERS:,} characters.")
    return examples


def _read_message(cut_into_words: Callable[[str], list[str]], text: str) -> list[str]:
    if len(text) > LONGEST_MESSAGE or len(words := cut_into_words(text)) > MOST_WORDS:
        raise InputError(f"Type up to {MOST_WORDS} words and {LONGEST_MESSAGE:,} characters.")
    return words


def _share(alpha: float, n_outcomes: int, count: float, total: float, name: str) -> str:
    if not alpha:
        return f"{count:,.0f} / {total:,.0f} in {name}"
    return f"({count:,.0f} + {alpha:g}) / ({total:,.0f} + {n_outcomes * alpha:,g}) in {name}"


def _film(clues: list[Clue], names: Sequence[str], working: Callable[[str], str]) -> Film:
    totals = running_log_odds(clues)
    entries = list(map(_entry, clues))
    captions = [
        f"{_story(clue, names, working)} {_standing(total, names)}"
        for clue, total in zip(clues, totals, strict=True)
    ]
    verdict = (
        "There is no verdict."
        if np.isnan(totals[-1])
        else f"Verdict: {names[int(totals[-1] > 0)]}."
    )
    captions.append(f"{verdict} {_standing(totals[-1], names)}")

    def draw_frame(panels: Sequence[Axes], index: int) -> None:
        with sketch_on(panels[0]) as sketch:
            draw_ledger(sketch, entries, totals, min(index, len(entries) - 1), names)

    return Film(captions, [partial(blank)], draw_frame, still=1)


def _entry(clue: Clue) -> Entry:
    name = {"prior": "(the prior)", "absent": "(absent words)"}.get(clue.kind, clue.word)
    if clue.kind in ("unknown", "repeat"):
        return Entry(name, ("–", "–", clue.kind))
    first, second = (from_log(each, digits=2) for each in clue.logs)
    return Entry(name, (first, second, _as_weight(float(log_odds(clue.logs)))))


def _as_weight(value: float) -> str:
    if np.isnan(value):
        return "0 / 0"
    return ("+" if value >= 0.005 else "") + signed(value, 2).replace("inf", "∞")


def _story(clue: Clue, names: Sequence[str], working: Callable[[str], str]) -> str:
    match clue.kind:
        case "prior":
            return (
                f"Before any word, we have the prior: the share of {names[1]} in the training set."
            )
        case "unknown":
            return f"“{clue.word}” is not in the vocabulary, so it is skipped."
        case "repeat":
            return f"“{clue.word}” again. Bernoulli asks only whether it is present."
        case "absent":
            return "Every word that is absent has its say too. Here they are, all together."
    return working(clue.word)


def _standing(total: float, names: Sequence[str]) -> str:
    if np.isnan(total):
        return "Both classes have probability 0, and Bayes' rule cannot divide by that."
    if np.isinf(total):
        return f"A zero has ruled out {names[int(total < 0)]}, and nothing can bring it back."
    return f"The log-odds are {_as_weight(total)}, so P({names[1]}) is {chance(expit(total))}."
