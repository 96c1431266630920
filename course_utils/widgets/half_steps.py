"""An EM run cut into frames: the start, then an E-step and an M-step for each round."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal

import numpy as np

from course_utils.models.arrays import Floats
from course_utils.models.errors import InputError
from course_utils.models.responsibilities import Expectation, harden
from course_utils.models.trace import Step, Stop, Trace
from course_utils.plots.climb import climb_backdrop
from course_utils.typeset.numbers import signed
from course_utils.widgets.controls import Control, choice

MOST_ROUNDS_RUN = 300
MOST_ROUNDS_SHOWN = 20
FIRST_ROUNDS_KEPT = 12

_ENDINGS: dict[Stop, str] = {
    "converged": "EM has converged.",
    "max_iter": "It is still moving, but the stepper stops here.",
    "worsened": "EM cannot go down, so one of the two steps is wrong.",
}


@dataclass(frozen=True)
class HalfStep[Params]:
    phase: Literal["start", "E", "M"]
    before: Step[Params]  # where the round began
    now: Step[Params]  # the same as `before`, until the M-step
    responsibilities: Floats  # those of the round's E-step
    skipped: int = 0  # rounds left out just before this frame
    stop: Stop | None = None  # set on the last frame

    @property
    def heading(self) -> str:
        if self.phase == "start":
            return "Start."
        gap = f" ({self.skipped} skipped)" if self.skipped else ""
        return f"Round {self.before.iteration + 1}{gap}, {self.phase}-step."

    def progress(self, objective_name: str) -> str:
        """What the round did to the objective, and why the run ends if it does."""
        before, after = signed(self.before.objective, 3), signed(self.now.objective, 3)
        verb = "rises" if self.now.objective > self.before.objective else "falls"
        change = f"stays at {after}" if before == after else f"{verb} from {before} to {after}"
        return f"The {objective_name} {change}. {_ENDINGS[self.stop] if self.stop else ''}".strip()


def half_steps[Params](
    trace: Trace[Params], expect: Callable[[Params], Expectation], *, hard: bool = False
) -> list[HalfStep[Params]]:
    """A trace holds no responsibilities, so `expect` works them out again from the parameters."""
    if trace.stop == "diverged" or not np.isfinite(trace.steps[0].objective):
        raise InputError("The log-likelihood became NaN or infinite, so a step is wrong.")
    frames = []
    previous = 0
    for number in _rounds_to_show(trace.final.iteration):
        before, after = trace.steps[number - 1], trace.steps[number]
        soft = expect(before.params)
        shares, _ = harden(soft) if hard else soft
        if number == 1:
            frames.append(HalfStep("start", before, before, shares))
        frames.append(HalfStep("E", before, before, shares, skipped=number - previous - 1))
        stop = trace.stop if after is trace.final else None
        frames.append(HalfStep("M", before, after, shares, stop=stop))
        previous = number
    return frames


def _rounds_to_show(n_rounds: int) -> list[int]:
    """Every round of a short run. Of a long one, the first few and then evenly spaced ones."""
    if n_rounds <= MOST_ROUNDS_SHOWN:
        return list(range(1, n_rounds + 1))
    later = np.linspace(FIRST_ROUNDS_KEPT, n_rounds, MOST_ROUNDS_SHOWN - FIRST_ROUNDS_KEPT + 1)
    return [*range(1, FIRST_ROUNDS_KEPT), *later.round().astype(int).tolist()]


def objective_name(hard: bool) -> str:
    return "joint log-likelihood" if hard else "log-likelihood"


def climb_for(trace: Trace[Any], hard: bool) -> partial[None]:
    """The backdrop of the panel that follows the objective."""
    title = objective_name(hard).capitalize()
    return partial(climb_backdrop, objectives=trace.objectives, title=title)


def hard_or_soft() -> Control:
    return choice("Labels", [("soft", False), ("hard", True)], 70)
