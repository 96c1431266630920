"""Lesson 08's explorer: the neighbours of a typed word or analogy, as a list and as a map."""

import re
from collections.abc import Sequence
from functools import partial

import numpy as np
from matplotlib.axes import Axes
from sklearn.utils.validation import check_is_fitted

from course_utils.models.arrays import Floats
from course_utils.models.errors import InputError
from course_utils.models.labels import normalize_label
from course_utils.models.skip_gram import SkipGram
from course_utils.plots import words as plot
from course_utils.plots.camera import Film
from course_utils.plots.sketch import blank, sketch_on
from course_utils.typeset.numbers import listed, signed
from course_utils.widgets.controls import text_box
from course_utils.widgets.stepper import Stepper

LONGEST_QUERY = 200
PRESETS = {
    "An instrument": "violin",
    "A country": "portugal",
    "Capitals": "paris - france + italy",
    "Kings and queens": "king - man + woman",
    "An analogy that fails": "went - go + take",
    "An opposite": "good",
    "Two senses": "bat",
    "A sense is lost": "bank",
}
_FORMS = "Type one word, or an analogy such as king - man + woman, or man : king :: woman."


def word_stepper(
    model: SkipGram, query: str | None = None, *, preset: str | None = None
) -> Stepper:
    """Explore a fitted model. `query` is a word or an analogy to open with."""
    check_is_fitted(model, "vectors_")
    queries = {} if query is None else {"Your query": query}
    if all(word in model.vocabulary_ for text in PRESETS.values() for word in text.split()[::2]):
        queries |= PRESETS
    queries = queries or {"The commonest word": next(iter(model.vocabulary_))}
    presets = {name: {"query": text} for name, text in queries.items()}
    controls = {"query": text_box("A word, or an analogy", partial(read_query, model), 600)}
    return Stepper(
        "Neighbouring words", partial(_film, model), plot.plane_stage(), controls, presets, preset
    )


def read_query(model: SkipGram, text: str) -> list[str]:
    """One word; or a, b and c for "b - a + c", "a : b :: c", "a is to b as c is to" or "a b c"."""
    if len(text) > LONGEST_QUERY:
        raise InputError(_FORMS)
    text = normalize_label(text)
    typed = re.sub("[−–]", "-", text).replace("’", "'")
    if text in model.vocabulary_:
        words = [text]
    elif "+" in typed:
        terms = re.findall(r"([+-]?)\s*([^\s+=?-]+)", typed)
        added, taken = (
            [word for sign, word in terms if (sign == "-") == minus] for minus in (False, True)
        )
        words = taken + added if len(taken) == 1 else []
    else:
        words = re.findall(
            r"[^\s,;:?\"“”]+",
            re.sub(r"(?i)\bis to\b( what\b)?|(?<=\w) as (?=\w+ is to)", " ", typed),
        )
    if len(words) not in (1, 3) or "-" in words:
        raise InputError(_FORMS)
    known = list(model.vocabulary_)
    return [known[model.row_of(word)] for word in words]


def _film(model: SkipGram, query: list[str]) -> Film:
    is_analogy = len(query) == 3
    found = (
        model.analogy(query[0], query[1], query[2], 5)
        if is_analogy
        else model.most_similar(query[0])
    )
    names = [*query, *(word for word, _ in found)]
    vectors = model.directions(*names)
    asked = f"{query[1]} − {query[0]} + {query[2]}" if is_analogy else query[0]
    points = _flattened(vectors, vectors[:4] if is_analogy else vectors)
    table = [["word", "cosine"], *([word, signed(cosine, 2)] for word, cosine in found)]

    def draw_frame(panels: Sequence[Axes], index: int) -> None:
        with sketch_on(panels[0]) as sketch:
            plot.draw_table(sketch, table, index or None)
            plot.draw_map(
                sketch, points, names, len(query), len(query) + index - 1 if index else None
            )

    def reason(word: str) -> str:
        other = query[1] if is_analogy else query[0]
        company = listed(f"“{each}”" for each in model.shared_contexts(other, word))
        return (
            f"“{word}” occurs {model.counts_[model.row_of(word)]:,} times. The model expects both "
            f"it and “{other}” near {company}."
        )

    captions = [
        f"The words nearest to “{asked}”. The map is a flat shadow of {model.vectors_.shape[1]} "
        "dimensions, so trust the cosines. Step on to see the company that they keep.",
        *(reason(word) for word, _ in found),
    ]
    captions[-1] += " We stop here."
    return Film(captions, [partial(blank)], draw_frame, still=0)


def _flattened(vectors: Floats, chosen: Floats) -> Floats:
    """PCA: their shadows on the plane along which the chosen ones differ most."""
    directions = np.linalg.svd(chosen - chosen.mean(axis=0), full_matrices=False).Vh[:2]
    return np.pad(vectors @ directions.T, [(0, 0), (0, 2 - len(directions))])
