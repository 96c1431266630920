"""Still pictures for lesson 04."""

from collections.abc import Mapping, Sequence
from itertools import groupby

import numpy as np

from course_utils.models.labels import Label
from course_utils.models.long_run import spell_probabilities
from course_utils.models.markov_chain import MarkovChain
from course_utils.plots.picture import Picture
from course_utils.plots.sketch import sheet, sketch_on, tint
from course_utils.plots.state_diagram import check_drawable, draw_state_diagram
from course_utils.plots.style import (
    COLOURS,
    GREY,
    INK,
    MARKERS,
    SOFT,
    label,
    legend,
    new_panels,
    use_course_style,
)


@use_course_style()
def wet_days(strips: Mapping[str, Sequence[Label]]) -> Picture:
    """Sequences of "wet" and "dry", one over another. A wet day is a filled bar."""
    figure, (axes,) = sheet(52 * len(strips) + 26)
    with sketch_on(axes) as sketch:
        for row, (name, days) in enumerate(strips.items()):
            y, width = 26 + 52 * row, 860 / len(days)
            sketch.text((14, y), name, 18, bold=True)
            sketch.box((465, y), (860, 36), tint(GREY, 0.12))
            for t in np.flatnonzero(np.equal(days, "wet")):
                sketch.box((35 + width * (t + 0.5), y), (width + 0.3, 36), COLOURS[0])
        sketch.text(
            (465, y + 36),
            f"{len(days)} days, from left to right. A wet day is filled in.",
            14,
            SOFT,
        )
    spells = [
        f"{name} has {sum(day == 'wet' for day, _ in groupby(days))} separate wet spells"
        for name, days in strips.items()
    ]
    return Picture.of(figure, f"Strips of wet and dry days. {', and '.join(spells)}.")


@use_course_style()
def state_diagram(chain: MarkovChain) -> Picture:
    check_drawable(chain)
    figure, (axes,) = sheet(300)
    with sketch_on(axes) as sketch:
        draw_state_diagram(sketch, np.array([450, 152]), chain.states, chain.transition)
    names = ", ".join(map(str, chain.states))
    alt = f"A circle for each state ({names}), and an arrow with a probability for each move."
    return Picture.of(figure, alt)


@use_course_style()
def perplexities(training: Sequence[float], held_out: Mapping[float, Sequence[float]]) -> Picture:
    """Against the order, from 0. `held_out` has a curve for each α."""
    figure, (axes,) = new_panels(1, height=310)
    lines = axes.plot(training, ".--", color=GREY)
    for curve, colour, marker in zip(held_out.values(), COLOURS, MARKERS, strict=False):
        lines += axes.plot(curve, marker=marker, color=colour)
    axes.set(xticks=range(len(training)), ylim=(0, None))
    label(axes, x="order m", y="perplexity")
    names = ["training text, α = 0", *(f"validation text, α = {alpha:g}" for alpha in held_out)]
    legend(axes, lines, names, loc="upper center", ncols=2)
    lowest = ", ".join(f"{np.argmin(curve)} for α = {alpha:g}" for alpha, curve in held_out.items())
    alt = f"Perplexity against order. On the validation text it is lowest at order {lowest}."
    return Picture.of(figure, alt)


@use_course_style()
def spells(sequence: Sequence[Label], state: Label, chains: Mapping[str, MarkovChain]) -> Picture:
    """How long the spells of one state last, and what chains of order 0 or 1 expect."""
    lengths = np.array([len(list(run)) for each, run in groupby(sequence) if each == state])
    at_least = np.arange(1, lengths.max() + 1)
    figure, (axes,) = new_panels(1, height=310)
    lines = axes.plot(at_least, (lengths >= at_least[:, None]).mean(axis=1), "o", color=INK, ms=4)
    for chain, colour, style in zip(chains.values(), (GREY, COLOURS[0]), ("--", "-"), strict=False):
        stay = chain.next_probabilities([state])[chain.states.index(state)]
        lines += axes.plot(at_least, spell_probabilities(stay, at_least), style, color=colour)
    axes.set(yscale="log", ylim=(0.5 / len(lengths), 1.3))
    axes.set_yticks([0.01, 0.1, 1], ["0.01", "0.1", "1"])
    label(axes, x=f"length of a {state} spell, in days", y="share that last this long or longer")
    legend(axes, lines, ["observed", *chains], loc="upper right")
    alt = f"The lengths of {state} spells, up to {lengths.max()} days, and what each model expects."
    return Picture.of(figure, alt)
