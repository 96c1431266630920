"""Lesson 04's second stepper: text written by chains of rising order."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import partial

from matplotlib.axes import Axes

from course_utils import datasets
from course_utils.models.book import SPLITTERS, BackoffGenerator, Book
from course_utils.models.errors import InputError
from course_utils.models.labelled import visible
from course_utils.models.tokenizer import split_on_spaces
from course_utils.plots.camera import Film
from course_utils.plots.passage import draw_choices, draw_passage, passage_stage
from course_utils.plots.sketch import blank, sketch_on
from course_utils.widgets.controls import choice, text_box
from course_utils.widgets.stepper import Stepper

MOST_CHARACTERS, LONGEST_PROMPT = 300_000, 60
_READ_FILE = 'To read a file, pass Path("mine.txt").read_text(encoding="utf-8").'
LENGTH = {"letter": 420, "word": 80}

PRESETS = {
    "Letters": {"prompt": "said the m", "unit": "letter", "alpha": 0, "seed": 1},
    "Words": {"prompt": "the queen said to", "unit": "word", "alpha": 0, "seed": 1},
    "Smoothing derails it": {"prompt": "said the m", "unit": "letter", "alpha": 1, "seed": 1},
}


def text_stepper(text: str | None = None, *, preset: str | None = None) -> Stepper:
    """Each step raises the order by one. The chains learn from Alice, or from your own `text`."""
    # Alice is reduced to 27 symbols, as in the lesson. The user's characters are all kept.
    normalize = datasets.plain_letters if text is None else _normalize_spaces
    book = Book(normalize(datasets.alice() if text is None else _check_text(text)))
    if len(book.words) < 2:
        raise InputError(f"The text needs at least two different words to learn from. {_READ_FILE}")
    presets = (
        PRESETS if text is None else {name: PRESETS[name] | {"prompt": ""} for name in PRESETS}
    )

    controls = {
        "prompt": text_box("Begin with", partial(_read_prompt, normalize), 300),
        "unit": choice("A state is a", list(LENGTH), 110),
        "alpha": choice("Smoothing α", [0, 0.001, 0.01, 0.1, 1], 110),
        "seed": choice("Writer", range(1, 11), 80),
    }
    make_film = partial(_film, book)
    return Stepper("Text from a chain", make_film, passage_stage(), controls, presets, preset)


def _check_text(text: object) -> str:
    if not isinstance(text, str) or len(text) > MOST_CHARACTERS:
        raise InputError(f"Give one string of up to {MOST_CHARACTERS:,} characters. {_READ_FILE}")
    if re.fullmatch(r"(?i).{1,255}\.(txt|text|md|csv|tsv|rtf|html?|pdf|docx?)", text):
        raise InputError(f"{text!r:.60} is the name of a file, not its text. {_READ_FILE}")
    return text


def _normalize_spaces(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text.removeprefix("\ufeff")).split())


def _read_prompt(normalize: Callable[[str], str], text: str) -> str:
    if len(text) > LONGEST_PROMPT:
        raise InputError(f"Begin with up to {LONGEST_PROMPT} characters.")
    return normalize(text)


def _describe_backoff(generator: BackoffGenerator, prompt: Sequence[str], unit: str) -> str:
    used_order = len(generator.back_off(generator.encode(prompt)))
    if not prompt or used_order == generator.order:
        return ""
    is_short = used_order == len(prompt)
    reason = (
        f"has fewer than {generator.order} {unit}s"
        if is_short
        else "ends in a history that is not in the text"
    )
    return f" Your beginning {reason}, so the first step backs off to order {used_order}."


def _film(book: Book, prompt: str, unit: str, alpha: float, seed: int) -> Film:
    chains = [chain.smoothed(alpha) for chain, _ in book.chains(unit)]
    generators = [BackoffGenerator(chains[: order + 1]) for order in range(len(chains))]
    gap, begun = "" if unit == "letter" else " ", SPLITTERS[unit](prompt)
    context = begun or [" "] * (unit == "letter")  # so that the first word is a whole one
    codes = generators[0].encode(context)
    passages = [
        split_on_spaces(gap.join(begun + generator.sample(LENGTH[unit], seed, codes)))
        for generator in generators
    ]
    # With letters, the generator continues the prompt's last word.
    n_typed = len(split_on_spaces(prompt)) - (unit == "letter" and bool(prompt))
    written = [words[n_typed:] for words in passages]
    runs = map(book.longest_copied_run, written)
    copied = [range(n_typed + run.start, n_typed + run.stop) for run in runs]

    def draw_frame(panels: Sequence[Axes], order: int) -> None:
        generator = generators[order]
        history = gap.join(context[len(context) - len(generator.back_off(codes)) :])
        title = f"Next {unit} after “{visible(history)}”" if history else f"Next {unit} anywhere"
        with sketch_on(panels[0]) as sketch:
            draw_passage(sketch, f"Order {order}", passages[order], book.words, copied[order])
            draw_choices(sketch, title, chains[order].states, generator.predict_next(codes))

    captions = []
    for (chain, n_seen), words, run in zip(book.chains(unit), written, copied, strict=True):
        m, n_real = chain.order, sum(word in book.words for word in words)
        n_rows = len(chain.states) ** m
        memory = f"Each {unit} is drawn on its own, as often as the text uses it."
        if m:
            memory = (
                f"Each {unit} depends on the {m} before. "
                f"Of the table's {n_rows:,} rows, the text fills {n_seen:,}."
            )
        captions.append(
            f"Order {m}. {memory} Of the {len(words)} words written, {n_real} are in the text, "
            f"and the longest run copied from it has {len(run)}."
            + _describe_backoff(generators[m], begun, unit)
        )
    return Film(captions, [partial(blank)], draw_frame, still=3)
