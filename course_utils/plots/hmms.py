"""Still pictures for lesson 05."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from course_utils.models.hmm import HMM
from course_utils.models.labels import Label
from course_utils.plots.baum_welch import LEFT, day_slots, draw_days
from course_utils.plots.picture import Picture
from course_utils.plots.sketch import sheet, sketch_on, tint
from course_utils.plots.style import (
    COLOURS,
    GREY,
    INK,
    MARKERS,
    SOFT,
    label,
    legend,
    new_panels,
    state_colour,
    use_course_style,
)


@use_course_style()
def chain_and_hidden_chain() -> Picture:
    """What depends on what, in a chain and in an HMM."""
    figure, (axes,) = sheet(200)
    with sketch_on(axes) as sketch:

        def circle(x: float, y: float, name: str, is_seen: bool) -> None:
            sketch.disc((x, y), 24, tint(GREY, 0.45) if is_seen else "white", INK, 1.5)
            sketch.text((x, y), name, 18)

        def arrow(start: tuple[float, float], end: tuple[float, float], name: str) -> None:
            sketch.arrow([start, end], INK, 1.5)
            sketch.text(
                np.mean([start, end], axis=0) + ((0, -13) if name == "A" else (13, -3)), name, 15
            )

        sketch.text((160, 14), "A Markov chain", 16, bold=True)
        sketch.text((590, 14), "A hidden Markov model", 16, bold=True)
        for t, digit in enumerate("₁₂₃"):
            left, right = 50 + 110 * t, 480 + 110 * t
            circle(left, 68, f"x{digit}", is_seen=True)
            circle(right, 68, f"z{digit}", is_seen=False)
            circle(right, 168, f"x{digit}", is_seen=True)
            arrow((right, 93), (right, 143), "B")
            for x in (left, right) if t else ():
                arrow((x - 85, 68), (x - 25, 68), "A")
        sketch.text((160, 116), "the weather, seen", 14, SOFT)
        sketch.text((738, 68), "the weather, hidden", 14, SOFT, align="left")
        sketch.text((738, 168), "the ice creams, seen", 14, SOFT, align="left")
    return Picture.of(
        figure,
        "On the left, a row of seen states, each pointing to the next. On the right, the same row "
        "is hidden, and each of its states also points down to a symbol that is seen.",
    )


@use_course_style()
def shares_and_path(model: HMM, sequence: Iterable[Label]) -> Picture:
    """Each position's responsibilities as bars, over Viterbi's path."""
    seen = model.symbol_alphabet.decode(model.symbol_alphabet.encode(sequence))
    path = model.state_alphabet.encode(model.viterbi(seen).path)
    centres, width = day_slots(len(seen))
    figure, (axes,) = sheet(164)
    with sketch_on(axes) as sketch:
        draw_days(sketch, seen, model.states, model.posteriors(seen))
        sketch.text((LEFT - 8, 148), "Viterbi", 13, SOFT, align="right")
        for x, k in zip(centres, path, strict=True):
            sketch.box((x, 148), (0.9 * width, 22), tint(state_colour(k), 0.4))
            sketch.text((x, 148), str(model.states[k])[: 1 if width < 50 else None], room=width)
    changes = ", ".join(map(str, np.flatnonzero(np.diff(path)) + 2)) or "no position"
    return Picture.of(
        figure,
        f"Bars of each state's probability, by position. Viterbi changes state at {changes}.",
    )


@use_course_style()
def likelihood_and_accuracy(runs: Mapping[str, tuple[Sequence[float], Sequence[float]]]) -> Picture:
    """For each run of EM, its log-likelihood per word and its tagging accuracy, round by round."""
    figure, panels = new_panels(2, height=320)
    for axes, curves, name in zip(
        panels,
        zip(*runs.values(), strict=True),
        ["log-likelihood per word", "tagging accuracy"],
        strict=True,
    ):
        lines = [
            axes.plot(curve, color=colour, marker=marker, markersize=4)[0]
            for curve, colour, marker in zip(curves, COLOURS, MARKERS, strict=False)
        ]
        label(axes, name.capitalize(), "round of Baum-Welch", name)
    panels[0].set_ylim(bottom=panels[0].get_ylim()[0] - 0.6)
    legend(panels[0], lines, list(runs), loc="lower right")
    ends = [f"{name}: {right[0]:.2f} to {right[-1]:.2f}" for name, (_, right) in runs.items()]
    return Picture.of(
        figure,
        f"Likelihood and accuracy by round of EM. Accuracy, starting from {'; '.join(ends)}.",
    )
