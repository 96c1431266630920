"""Each stepper beside plain `interact` drawing the same picture, in one JupyterLab tab.

A time runs from the control's event until the new picture is on the page and decoded, and the
browser has begun a frame with it. Name steppers on the command line to time only those.
"""

import random
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from playwright.sync_api import Locator, expect

from tests.browser.lab import Lab, chromium, serve

REPEATS = 11
DIARIES = ("233232322313311121113121112332322", "1121113332332311121", "333231112111323")


@dataclass(frozen=True)
class Case:
    stepper: str  # its module within `widgets`, and its name
    stage: str  # the same, within `plots`
    control: str
    label: str
    values: tuple[object, ...]  # the first is the preset's own
    arguments: str = ""


BIASES = ("0.9", "0.3", "0.55")
MESSAGES = (
    "Call now to claim your free prize, love",
    "See you at the station at six",
    "You have won a brand new phone",
)
CASES = [
    Case("evidence.evidence_stepper", "evidence.evidence_stage", "message", "Message", MESSAGES),
    Case("comparison.comparison_stepper", "comparison.comparison_stage", "seed", "Draw", (1, 2, 3)),
    Case(
        "coins.coin_stepper", "coin_panels.coin_stage", "first_bias", "Start p₁", ("0.6", *BIASES)
    ),
    Case(
        "bound.bound_stepper", "coin_panels.bound_stage", "first_bias", "Start p₁", ("0.4", *BIASES)
    ),
    Case(
        "mixtures.mixture_stepper", "mixture_panels.mixture_stage", "seed", "Seed", (2, 4, 7, 0, 9)
    ),
    Case("chains.chain_stepper", "chain_panels.chain_stage", "seed", "Walker", (1, 2, 3, 4)),
    Case("writer.text_stepper", "passage.passage_stage", "seed", "Writer", (1, 2, 3, 4)),
    Case(
        "trellis.trellis_stepper",
        "trellis.trellis_stage",
        "text",
        "Diary",
        ("1 3 1", "3 3 1 2", "2 1 3", "1 1"),
    ),
    Case("baum_welch.baum_welch_stepper", "baum_welch.baum_welch_stage", "text", "Diary", DIARIES),
    Case(
        "descent.descent_stepper",
        "descent_panels.descent_stage",
        "rate",
        "Rate η",
        ("0.1", "0.3", "0.05"),
    ),
    Case(
        "many_classes.many_classes_stepper",
        "claims.claims_stage",
        "data",
        "Data",
        ("Three corners", "Pinwheel", "Penguins"),
    ),
    Case("lift.lift_stepper", "lift.lift_stage", "data", "Data", ("A ring", "Four corners")),
    Case(
        "ranking.ranking_stepper",
        "ranking.ranking_stage",
        "order",
        "Best first",
        ("A B C D", "A C B D", "B A D C"),
    ),
    Case("bending.bending_stepper", "bending.bending_stage", "seed", "Start", (1, 2, 3)),
    Case(
        "backprop.backprop_stepper",
        "network_diagram.network_stage",
        "x",
        "Inputs",
        ("0.05 0.1", "1 2", "0.5 -1"),
    ),
    Case("playground.playground_stepper", "training.playground_stage", "seed", "Start", (1, 2, 3)),
    Case("codes.code_stepper", "codes.code_stage", "seed", "Start", (1, 2, 3)),
    Case("codes.decoder_stepper", "codes.decoder_stage", "start", "From", ("0", "4", "7")),
    Case("window.window_stepper", "words.window_stage", "window", "Window", (2, 3, 4)),
    Case("word_update.update_stepper", "words.plane_stage", "rate", "First rate", (0.5, 1, 0.1)),
    Case(
        "neighbours.word_stepper",
        "words.plane_stage",
        "query",
        "A word, or an analogy",
        ("queen", "hatter", "turtle"),
        "SkipGram(random_state=0).fit([datasets.alice().lower().split()]), 'queen'",
    ),
    Case(
        "table_learning.table_stepper",
        "own_table.table_stage",
        "fifth",
        "Which fifth is held out",
        (1, 2, 3),
        "GDA(), birds.iloc[:, 2:4], birds.species",
    ),
    Case(
        "table_codes.table_code_stepper",
        "own_table.table_stage",
        "seed",
        "Start",
        (1, 2, 3),
        "birds.iloc[:, 2:6], birds.species",
    ),
]

OURS = """
%matplotlib inline
from functools import cache
from pkgutil import resolve_name
from ipywidgets import interact
from course_utils import GDA, SkipGram, datasets
birds = datasets.penguins().dropna()
stage = resolve_name("course_utils.plots.{case.stage}")
stepper = resolve_name("course_utils.widgets.{case.stepper}")({case.arguments})
opening = {{name: control.read() for name, control in stepper.controls.items()}}
stepper
"""
# A step reuses the fit, and a list has no slider's delay: both favour `interact`.
PLAIN = """
@cache
def film_for(value, turn):
    name = "{case.control}"
    return stepper.make_film(**opening | {{name: stepper.controls[name].parse(value)}})

changes = []

@interact(step=range(7), value=list({case.values!r}))
def draw(step, value):
    if changes[-1:] != [value]:
        changes.append(value)
    film = film_for(value, len(changes))
    figure, panels = stage()
    figure.set_dpi(figure.dpi * {density} / 2)
    for backdrop, axes in zip(film.backdrops, panels):
        backdrop(axes)
    film.draw_frame(panels, step)
    display(figure)
"""
TIME_CHANGE = """async (control, value) => {
  const output = control.closest('.jp-Cell');
  const before = output.querySelector('img').src;
  const arrival = new Promise((resolve, reject) => {
    const watcher = new MutationObserver(() => {
      const image = output.querySelector('img');
      if (image && image.src !== before) { watcher.disconnect(); resolve(image); }
    });
    watcher.observe(output, {childList: true, subtree: true, attributeFilter: ['src']});
    setTimeout(reject, 20000, new Error('No new picture came.'));
  });
  const began = performance.now();
  control.value = value;
  control.dispatchEvent(new Event(control.type === 'range' ? 'input' : 'change', {bubbles: true}));
  const image = await arrival;
  await Promise.all([image.decode(), new Promise(requestAnimationFrame)]);
  return performance.now() - began;
}"""


def race(lab: Lab, case: Case, density: int) -> list[float]:
    """Median milliseconds: our step, their step, our change, their change."""
    name = lab.write(OURS.format(case=case), PLAIN.format(case=case, density=density))
    with lab.open(name, height=1400, density=density) as tab:
        tab.run_all()
        tab.command("notebook:hide-all-cell-code")  # so that both pictures are in view
        ours, plain = tab.stepper(), tab.page.locator(".widget-interact")
        ours.picture.scroll_into_view_if_needed()
        for picture in (ours.picture, plain.locator("img")):
            expect(picture).to_be_in_viewport()

        def timed(control: Locator, value: object) -> float:
            ours.expect_every_frame()
            # Both sides start at rest, and at no fixed moment of the screen's refresh.
            tab.page.wait_for_timeout(random.randrange(200, 250))
            return control.evaluate(TIME_CHANGE, str(value))

        def time_interleaved(controls: list[Locator], values: tuple[object, ...]) -> list[float]:
            turns = [
                [timed(control, values[turn % len(values)]) for control in controls]
                for turn in range(1, REPEATS + 1)
            ]
            return [median(times) for times in zip(*turns, strict=True)]

        steps = time_interleaved([ours.slider, plain.get_by_label("step")], tuple(range(7)))
        changes = time_interleaved(
            [ours.field(case.label), plain.get_by_label("value")], case.values
        )
        return steps + changes


def main() -> None:
    print("| Stepper | Screen | Step, ms | interact | Ratio | Change, ms | interact | Ratio |")
    print("|---|---|--:|--:|--:|--:|--:|--:|")
    with (
        tempfile.TemporaryDirectory() as scratch,
        chromium() as browser,
        serve(Path(scratch), browser) as lab,
    ):
        for case in CASES:
            name = case.stepper.split(".")[1]
            if name not in (sys.argv[1:] or [name]):
                continue
            for density, screen in [(2, "high density"), (1, "ordinary")]:
                times = race(lab, case, density)
                cells = [f"{a:.0f} | {b:.0f} | {b / a:.1f}×" for a, b in (times[:2], times[2:])]
                print(f"| `{name}` | {screen} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
