"""Gradient descent: the one loop behind every model that is trained by small steps."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from course_utils.models.arrays import Floats
from course_utils.models.trace import Logbook, Stop, Trace

type Objective = Callable[[Floats], tuple[float, Floats]]  # from weights to E and ∇E
type Progress = Callable[[float], object]  # is told the share of the work that is done
# A run may overshoot and recover, but not by this many times the error that it began with.
HOPELESS = 1000


class Position(NamedTuple):
    weights: Floats
    error: float
    gradient: Floats | float = np.inf  # if it is not known, the ground never counts as level


class Interrupted(KeyboardInterrupt):
    """Carries the run so far, so that an estimator can keep it."""

    def __init__(self, trace: Trace[Floats]) -> None:
        super().__init__(f"Stopped after {trace.final.iteration} rounds of training.")
        self.trace = trace

    def _render_traceback_(self) -> list[str]:
        return [str(self)]  # what a notebook shows, in place of a page of traceback


def gradient_steps(
    objective: Objective,
    weights: Floats,
    rate: float,
) -> Iterator[Position]:
    """The start, and then one step against the gradient after another."""
    while True:
        error, gradient = objective(weights)
        yield Position(weights, error, gradient)
        weights = weights - rate * gradient


def descend(
    positions: Iterator[Position],
    *,
    max_iter: int,
    tol: float,
    n_samples: int = 1,
    goal: float = np.inf,
    patience: int = 1,
    progress: Progress | None = None,
) -> Trace[Floats]:
    """Follow the steps until `patience` together gain less than `tol`, on level ground.

    `tol` is for each of `n_samples`. A run goes on while its error is above `goal`.
    """
    weights, best, _ = next(positions)
    logbook, n_idle = Logbook(weights, best), 0
    stop: Stop = "max_iter"
    try:
        with np.errstate(over="ignore", invalid="ignore"):  # reported as "diverged"
            for weights, error, gradient in islice(positions, max_iter):
                logbook.add(weights, error)
                if progress:
                    progress(logbook.last.iteration / max_iter)
                best, n_idle = (error, 0) if error < best - tol * n_samples else (best, n_idle + 1)
                if not error <= HOPELESS * logbook.first.objective:  # NaN fails this too
                    return logbook.trace("diverged")
                # No gain is not enough: a tiny rate gives none, nor does a hop across a valley.
                is_idle = n_idle >= patience and error <= goal
                if is_idle and np.abs(gradient).max() < np.sqrt(tol) * n_samples:
                    stop = "converged"
                    break
    except KeyboardInterrupt:
        raise Interrupted(logbook.trace("interrupted")) from None
    if progress:
        progress(1)
    ended_higher = logbook.last.objective > 1.1 * logbook.first.objective  # by more than noise
    return logbook.trace("diverged" if ended_higher else stop)
