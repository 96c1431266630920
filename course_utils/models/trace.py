"""The record that every iterative fit returns."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from course_utils.models.arrays import Floats

type Stop = Literal["converged", "max_iter", "worsened", "diverged", "interrupted"]


@dataclass(frozen=True)
class Step[Params]:
    """The parameters after `iteration` updates, and the objective that they reach."""

    iteration: int
    params: Params
    objective: float


@dataclass(frozen=True, repr=False)
class Trace[Params]:
    """The steps of a run, from its start at `steps[0]`, and why it stopped."""

    steps: tuple[Step[Params], ...]
    stop: Stop

    @property
    def final(self) -> Step[Params]:
        return self.steps[-1]

    @property
    def objectives(self) -> Floats:
        return np.array([step.objective for step in self.steps])

    def __repr__(self) -> str:
        return (
            f"Trace({self.final.iteration} updates, objective {self.steps[0].objective:.3f} "
            f"to {self.final.objective:.3f}, stop={self.stop!r})"
        )


class Logbook:
    """Records a run whose parameters are one array. A long or wide run is thinned evenly."""

    MOST_NUMBERS = 2_000_000
    MOST_STEPS = 10_000

    def __init__(self, params: Floats, objective: float) -> None:
        self.first = self.last = Step(0, params, float(objective))
        self.gain = np.inf  # how far the latest update lowered the objective
        self._kept, self._stride = [self.first], 1
        self._room = min(self.MOST_STEPS, max(2, self.MOST_NUMBERS // params.size))

    def add(self, params: Floats, objective: float) -> None:
        self.gain = self.last.objective - float(objective)
        self.last = Step(self.last.iteration + 1, params, float(objective))
        if self.last.iteration % self._stride == 0:
            self._kept.append(self.last)
        if len(self._kept) > self._room:
            self._kept, self._stride = self._kept[::2], 2 * self._stride

    def trace(self, stop: Stop) -> Trace[Floats]:
        earlier = (step for step in self._kept if step is not self.last)
        return Trace((*earlier, self.last), stop)
