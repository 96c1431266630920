"""What the MLP and the autoencoder share: their settings, and a run of training."""

from collections.abc import Callable, Sequence
from numbers import Integral
from typing import Any

import numpy as np
from sklearn.base import BaseEstimator

from course_utils.models import checks
from course_utils.models.activations import ACTIVATIONS
from course_utils.models.arrays import Floats
from course_utils.models.descent import Interrupted, Progress, descend
from course_utils.models.errors import InputError, check_size
from course_utils.models.network import Network, count_weights, random_network, with_weights
from course_utils.models.optimisers import OPTIMISERS
from course_utils.models.outliers import GapScale
from course_utils.models.trace import Step, Trace
from course_utils.models.training import BLOCK, Task, epochs

MOST_WEIGHTS = 20_000_000
PATIENCE = 10  # one epoch's error is too noisy to judge by


class NetworkEstimator(BaseEstimator):
    gap_scales_: dict[int, GapScale]
    hidden_layer_sizes: int | Sequence[int]
    activation: str
    solver: str
    learning_rate: float
    batch_size: int
    max_iter: int
    tol: float
    random_state: int | np.random.Generator | None

    def _checked_hidden_sizes(self) -> list[int]:
        checks.check_option("activation", self.activation, tuple(sorted({*ACTIVATIONS} - {"step"})))
        checks.check_option("solver", self.solver, tuple(OPTIMISERS))
        checks.check_positive("learning_rate", self.learning_rate)
        checks.check_count("batch_size", self.batch_size, minimum=1)
        checks.check_count("max_iter", self.max_iter, minimum=0)
        checks.check_not_negative("tol", self.tol)
        given: Any = self.hidden_layer_sizes
        sizes = [given] if isinstance(given, Integral) or not np.iterable(given) else list(given)
        for size in sizes:
            checks.check_count("Each of hidden_layer_sizes", size, minimum=1)
        return list(map(int, sizes))

    def _train(
        self,
        task: Task,
        sizes: Sequence[int],
        activations: Sequence[str],
        *,
        in_own_units: Callable[[Network], Network],
        error_unit: float = 1,
        tol_unit: int = 1,
        goal: float = np.inf,
        attributes: dict[str, Any],
        progress: Progress | None,
    ) -> None:
        """Train on a task in standard units. Store the run in the user's, with `attributes`.

        `tol` counts `tol_unit` times over, and training goes on while the error is above `goal`.
        """
        if count_weights(sizes) > MOST_WEIGHTS:
            raise InputError(
                f"That is {count_weights(sizes):,} weights, and the limit is {MOST_WEIGHTS:,}."
            )
        row_count = max(BLOCK, min(self.batch_size, len(task.X)))
        remedy = "Use narrower layers, or a smaller batch_size."
        check_size(
            "The hidden activations of one batch", row_count, sum(sizes[1:-1]), remedy=remedy
        )
        rng = checks.create_generator(self.random_state)
        start = random_network(sizes, activations, rng)

        def as_network(weights: Floats) -> Network:
            return in_own_units(with_weights(start, weights))

        def store(run: Trace[Floats]) -> None:
            steps = (
                Step(step.iteration, as_network(step.params), step.objective * error_unit)
                for step in run.steps
            )
            self.trace_ = Trace(tuple(steps), run.stop)
            self.layers_: Network = self.trace_.final.params
            self.n_iter_ = run.final.iteration
            self.__dict__.update(attributes)

        optimiser = OPTIMISERS[self.solver](self.learning_rate)
        positions = epochs(start, task, optimiser, self.batch_size, rng)
        try:
            run = descend(
                positions,
                max_iter=self.max_iter,
                tol=self.tol,
                progress=progress,
                patience=PATIENCE,
                n_samples=tol_unit,
                goal=goal,
            )
        except Interrupted as interruption:
            store(interruption.trace)
            raise
        checks.check_not_diverged(run, self.learning_rate)
        store(run)

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "layers_")
