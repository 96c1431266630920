"""Lesson 08: one update of negative sampling, on vectors of two numbers, and then many more."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

import numpy as np
from matplotlib.axes import Axes
from scipy.special import expit

from course_utils.models.arrays import Floats, Ints
from course_utils.models.corpus import noise_chances
from course_utils.models.losses import sigmoid_cross_entropy
from course_utils.models.negative_sampling import one_update
from course_utils.plots import words as plot
from course_utils.plots.camera import Film
from course_utils.plots.sketch import Sketch, blank, sketch_on
from course_utils.plots.style import GREY, SOFT
from course_utils.typeset.numbers import listed, signed
from course_utils.widgets.controls import choice
from course_utils.widgets.stepper import Stepper

type Update = Callable[[Floats, Floats, float], tuple[Floats, Floats]]  # e, U and η
type Frame = tuple[str, Callable[[Sketch], None]]

CENTRES, CONTEXTS = ("cat", "dog", "bus", "car"), ("eats", "stops", "turns", "the", "sleeps")
# Cats and dogs eat and sleep, buses and cars stop and turn, and all of them follow "the".
PAIRS = np.array(
    [(centre, context) for centre in (0, 1) for context in (0, 3, 4)]
    + [(centre, context) for centre in (2, 3) for context in (1, 2, 3)]
)
_START_E = [[1.0, 0.3], [-0.7, 0.6], [0.6, 0.8], [-0.4, -0.8]]
_START_U = [[-0.2, 1.0], [0.9, -0.6], [-0.8, -0.4], [0.3, 0.5], [-0.1, -0.9]]
LATER = (10, 30, 100, 300, 1000)
PRESETS = {
    "One noise word": {"n_noise": 1, "rate": 0.5},
    "Two noise words": {"n_noise": 2, "rate": 0.5},
    "No noise words": {"n_noise": 0, "rate": 0.5},
}


def update_stepper(*, preset: str | None = None, update: Update = one_update) -> Stepper:
    """Pass your own `update(e, U, rate)` to watch it work."""
    controls = {
        "n_noise": choice("Noise words", range(3), 150),
        "rate": choice("First rate η", [0.1, 0.5, 1], 150),
    }
    title = "Negative sampling"
    return Stepper(title, partial(_film, update), plot.plane_stage(), controls, PRESETS, preset)


def _film(update: Update, n_noise: int, rate: float) -> Film:
    E, U, rows = np.array(_START_E), np.array(_START_U), np.arange(1 + n_noise)
    before = np.vstack([E[0], U[rows]])
    E[0], U[rows] = update(E[0].copy(), U[rows], rate)
    frames = list(_first_update(rows, before, np.vstack([E[0], U[rows]]), rate))

    rng, chances = np.random.default_rng(0), noise_chances(np.bincount(PAIRS[:, 1]))
    centres, contexts = rng.choice(PAIRS, LATER[-1]).T
    noise = rng.choice(len(CONTEXTS), (LATER[-1], n_noise), p=chances)
    for n, (centre, rows) in enumerate(
        zip(centres[1:], np.c_[contexts, noise][1:], strict=True), start=2
    ):
        E[centre], moved = update(E[centre].copy(), U[rows], 0.2 * (1 - n / (LATER[-1] + 1)))
        np.add.at(U, rows, moved - U[rows])  # a word may be drawn twice
        if n in LATER:
            frames.append(_after_many(n, E.copy(), U.copy()))

    def draw_frame(panels: Sequence[Axes], index: int) -> None:
        with sketch_on(panels[0]) as sketch:
            plot.draw_axes(sketch)
            frames[index][1](sketch)

    return Film([caption for caption, _ in frames], [partial(blank)], draw_frame, still=4)


def _first_update(rows: Ints, before: Floats, after: Floats, rate: float) -> Iterator[Frame]:
    """`before` and `after` hold the centre's vector, and then those of `rows`."""
    names, y = [CONTEXTS[row] for row in rows], np.eye(len(rows))[0]
    scores = before[1:] @ before[0]
    error, residuals = sigmoid_cross_entropy(scores, y)
    columns = {"y": [f"{each:.0f}" for each in y]}
    for title, values in {"u·e": scores, "ŷ": expit(scores), "ŷ − y": residuals}.items():
        columns[title] = [signed(each, 2) for each in values]
    table = [["word", *columns], *map(list, zip(names, *columns.values(), strict=True))]
    labels = ["e: cat", *(f"u: {name}" for name in names)]
    colours = [plot.CENTRE, plot.CONTEXT] + [SOFT] * (len(rows) - 1)

    def draw(n_words: int, n_columns: int, now: Floats, sketch: Sketch) -> None:
        filled = [row[:n_columns] + [""] * (5 - n_columns) for row in table[1 : 1 + n_words]]
        plot.draw_table(sketch, [table[0], *filled])
        reach = np.abs([before, after]).max()
        old, new = (plot.on_plane(each[: 1 + n_words], reach) for each in (before, now))
        for was, place, colour in zip(old, new, colours, strict=False):
            if (was != place).any():
                sketch.dashes(was, place, GREY, 1.5)
                sketch.disc(was, 3, GREY)
            plot.draw_vector(sketch, plot.PLANE[0], place, colour, 2.5)
        plot.draw_names(sketch, new, labels[: len(new)], colours[: len(new)], bold=[0])

    noise = listed(f"“{name}”" for name in names[1:])
    new_error, _ = sigmoid_cross_entropy(after[1:] @ after[0], y)
    everyone = partial(draw, len(rows))
    yield (
        "A real pair: the centre “cat”, and the context “eats”. Its label is y = 1.",
        partial(draw, 1, 2, before),
    )
    yield (
        (f"We draw {noise} as noise, with y = 0." if noise else "We draw no noise."),
        partial(everyone, 2, before),
    )
    yield (
        "Each score is a dot product, and its sigmoid ŷ is our belief that the pair is real.",
        partial(everyone, 4, before),
    )
    yield (
        f"The residuals are ŷ − y, and the cross-entropy is {error:.3f}.",
        partial(everyone, 5, before),
    )
    yield (
        f"Each u moves by −{rate:g} × its residual × e: along e if it is real, and against e if "
        "not.",
        partial(everyone, 5, np.vstack([before[0], after[1:]])),
    )
    yield (
        f"And e moves by −{rate:g} × the sum of residual × u, using the old u. The cross-entropy "
        f"is now {new_error:.3f}.",
        partial(everyone, 5, after),
    )


def _after_many(n_pairs: int, E: Floats, U: Floats) -> Frame:
    directions = E / np.linalg.norm(E, axis=1, keepdims=True)
    cosines = [signed(each, 2) for each in directions @ directions[0]]

    def draw(sketch: Sketch) -> None:
        plot.draw_table(
            sketch, [["word", "cosine with “cat”"], *zip(CENTRES[1:], cosines[1:], strict=True)]
        )
        places = plot.on_plane(np.vstack([E, U]), np.abs(np.vstack([E, U])).max())
        colours = [plot.CENTRE] * len(E) + [GREY] * len(U)
        for place, colour in zip(places, colours, strict=True):
            plot.draw_vector(sketch, plot.PLANE[0], place, colour, 1.6)
        plot.draw_names(sketch, places, [*CENTRES, *CONTEXTS], colours, bold=range(len(E)))

    eats, stops = expit(U[:2] @ E[0])
    caption = (
        f"The four e (bold) and five u, after {n_pairs:,} pairs at a gentler rate. For “cat”, ŷ is "
        f"{eats:.2f} with “eats”, and {stops:.2f} with “stops”. Its cosine with “dog” is "
        f"{cosines[1]}, and with “bus” is {cosines[2]}."
    )
    return caption + " We stop here." * (n_pairs == LATER[-1]), draw
