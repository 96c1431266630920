"""Quick ways to the bottom of a cross-entropy, which need no learning rate and no scaling.

Both divide the gradient by the error's curvature. Newton's method works that out in full, and
L-BFGS (Nocedal, 1980) starts from a guess, and corrects it by what the last few steps have met.
SciPy's L-BFGS takes no such guess, and its own BLAS threads fight with NumPy's.
"""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial
from typing import NamedTuple

import numpy as np
from scipy import sparse

from course_utils.models.arrays import Floats, Matrix, column_squares
from course_utils.models.curvature import WIDEST_MATRIX, Divide, Guesser, inverse_of
from course_utils.models.errors import InputError
from course_utils.models.linear import Problem, hessian, in_blocks
from course_utils.models.outliers import compute_distinct_medians, sample_rows
from course_utils.models.trace import Logbook, Trace

MOST_NEWTON_WORK = 2e7  # rows × weights²
MOST_NEWTON_WEIGHTS = 100
STEPS_REMEMBERED = 10
LONG_RUN = 16
# The curvature of a row that is this many times the typical size hides that of all the others.
EXTREME_ROW_SIZE = 1e6


class Secant(NamedTuple):
    step: Floats
    change: Floats  # what the step did to the gradient
    product: float  # of those two


def minimise(problem: Problem, *, max_iter: int, tol: float) -> Trace[Floats]:
    """From weights of 0, until a step gains less than `tol` per sample."""
    search = _Search(problem, max_iter, tol)
    has_converged = search.run()
    if has_converged and (row_sizes := _measure_extreme_rows(problem.X)) is not None:
        has_converged = _verify_optimum(search, row_sizes)
    return search.logbook.trace("converged" if has_converged else "max_iter")


def _measure_extreme_rows(X: Matrix) -> Floats | None:
    """Return each row's size relative to a typical row, or None if no row is extreme."""
    if sparse.issparse(X):
        magnitudes = np.abs(X.data[X.data != 0])
        typical = (
            compute_distinct_medians(sample_rows(magnitudes[:, None])) if len(magnitudes) else 0
        )
        if magnitudes.max(initial=0) <= EXTREME_ROW_SIZE * typical:
            return None
        return np.sqrt((X**2).sum(axis=1)) / typical
    # Replace zeros by the column's maximum, so that the median is of its nonzero values.
    sample = np.abs(sample_rows(X))
    typical = compute_distinct_medians(np.where(sample > 0, sample, sample.max(axis=0)))
    typical[typical == 0] = np.inf
    if (column_squares(X) <= (EXTREME_ROW_SIZE * typical) ** 2).all():
        return None
    row_sizes = np.abs(X / typical).max(axis=1)
    return row_sizes if row_sizes.max() > EXTREME_ROW_SIZE else None


def _verify_optimum(search: _Search, row_sizes: Floats) -> bool:
    """An extreme row can stall the search. Restart it from the optimum of a rescaled problem.

    Scaling a row down keeps the sign of its score, so its class still constrains the weights.
    """
    problem, weights = search.problem, search.logbook.first.params
    for max_size in (1e2, 1e4, EXTREME_ROW_SIZE):
        factors = max_size / np.maximum(row_sizes, max_size)
        rescaled_problem = replace(problem, X=sparse.diags_array(factors) @ problem.X)
        rescaled = _Search(rescaled_problem, search.max_iter, search.tol, weights)
        rescaled.run()
        weights = rescaled.logbook.last.params
    loss, gradient = search.objective(weights)
    if loss < search.logbook.last.objective:
        search.logbook.add(weights, loss)
        search.gradient = gradient
        if not search.run():
            return False
    # At worst, the optimum gives each extreme row equal scores, which costs log 2 for each.
    allowance = np.log(2) * problem.targets[row_sizes > EXTREME_ROW_SIZE].size
    if (
        search.logbook.last.objective
        > rescaled.logbook.last.objective + allowance + 1e-4 * search.N
    ):
        raise InputError(
            f"Row {row_sizes.argmax() + 1} is {row_sizes.max():.0e} times the size of a typical "
            "row, so floating-point arithmetic cannot reach the optimum. Correct or remove such "
            "rows, or take logarithms of their features."
        )
    return True


class _Search:
    """One run. Each method steps on from where it has got to, and says if that is the bottom."""

    def __init__(
        self, problem: Problem, max_iter: int, tol: float, start: Floats | None = None
    ) -> None:
        self.problem, self.max_iter, self.tol = problem, max_iter, tol
        self.objective, (self.N, D) = in_blocks(problem), problem.X.shape
        self.zeros = np.zeros((*problem.targets.shape[1:], D))
        start = self.zeros.copy() if start is None else start
        error, self.gradient = self.objective(start)
        self.logbook = Logbook(start, error)

    def run(self) -> bool:
        """Return True if the search converges within `max_iter` steps."""
        weight_count, max_iter = self.gradient.size, self.max_iter
        is_small = (
            weight_count <= MOST_NEWTON_WEIGHTS and self.N * weight_count**2 <= MOST_NEWTON_WORK
        )
        allows_newton = weight_count <= WIDEST_MATRIX
        # Outliers make the Hessian ill-conditioned, so switch to Newton after `max_lbfgs_iter`.
        max_lbfgs_iter = min(max(50, weight_count // 2), max_iter) if allows_newton else max_iter
        has_converged = self.newton() if is_small else self.lbfgs(max_lbfgs_iter)
        while not has_converged and self.logbook.last.iteration < max_iter:
            has_converged = self.newton() if allows_newton else self.lbfgs(max_iter)
        return has_converged

    def newton(self) -> bool:
        """Aim for the bottom of the bowl that has the error's slope and curvature.

        A wild value in the data makes a wall, which has no curvature until it is met. A jump that
        gains far less than it promised is therefore tried again, with more and more `caution`:
        the share that is added of the curvature at 0, where every row has its say.
        """
        caution, at_zero = 0.0, cache(partial(hessian, self.problem, self.zeros))
        while (here := self.logbook.last).iteration < self.max_iter:
            curvature = hessian(self.problem, here.params)
            divide = inverse_of(curvature + caution * at_zero() if caution else curvature)
            jump = -divide(self.gradient.ravel()).reshape(self.gradient.shape)
            promised = -float(np.vdot(self.gradient, jump))
            self._step(jump, eager=0.6)
            if not self._is_negligible(self.logbook.gain):
                caution = 0
            elif self._is_negligible(promised / 100) or caution >= 1:
                return True
            else:
                caution = max(100 * caution, 1e-14)
        return False

    def lbfgs(self, last_step: int) -> bool:
        guesser, next_guess = Guesser(self.problem), 0
        recent: deque[Secant] = deque(maxlen=STEPS_REMEMBERED)
        while (here := self.logbook.last).iteration < last_step:
            is_long = here.iteration >= LONG_RUN
            if here.iteration >= next_guess:
                divide = guesser.at(here.params, from_all_rows=is_long)
                next_guess = here.iteration + max(guesser.cost_in_steps, here.iteration // 2)
            jump, before = -_corrected(divide, recent, self.gradient), self.gradient
            if recent and self._is_negligible(-float(np.vdot(before, jump))):
                return not is_long or self._is_level(guesser)
            self._step(jump, eager=0.9 if recent else 0.6)
            if self._is_negligible(self.logbook.gain):
                return self._is_level(guesser)
            step, change = self.logbook.last.params - here.params, self.gradient - before
            if (product := float(np.vdot(step, change))) > 0:
                recent.append(Secant(step, change, product))
        return False

    def _is_negligible(self, gain: float) -> bool:
        # Where the classes are all but separated, the whole error is tiny. Judge beside that.
        error = self.logbook.last.objective
        return bool(min(gain, error) < self.tol * min(self.N, 100 * error + 1e-3))

    def _is_level(self, guesser: Guesser) -> bool:
        """A wild value in the data can halt L-BFGS while the ground still slopes."""
        divide = guesser.at(self.logbook.last.params, from_all_rows=True)
        return bool(np.vdot(self.gradient, divide(self.gradient)) <= 1000 * self.tol * self.N)

    def _step(self, jump: Floats, eager: float) -> None:
        """Take the jump, halved while it overshoots, or doubled while the error keeps falling.

        A true bowl would gain half of the slope. A jump that gains the share `eager` is doubled.
        """
        here, slope = self.logbook.last, -np.vdot(self.gradient, jump)
        best, share = (here.params.copy(), here.objective), 1.0
        while 1e-15 < share < 1e3:
            weights = here.params + share * jump
            error, gradient = self.objective(weights)
            gain = here.objective - error
            if error <= best[1] and gain >= 0.1 * min(share, 1) * slope:
                best, self.gradient = (weights, error), gradient
                if share < 1 or gain <= eager * slope:
                    break
                share *= 2
            elif share > 1 or slope < 1e-13 * here.objective:  # past the bottom, or mere rounding
                break
            else:
                share /= 2
        self.logbook.add(*best)


def _corrected(divide: Divide, recent: Sequence[Secant], gradient: Floats) -> Floats:
    """The gradient over the curvature, where that is known along each recent step."""
    if not recent:
        return divide(gradient)
    rest, amounts = gradient.copy(), []
    for step, change, product in reversed(recent):
        amounts.append(np.vdot(step, rest) / product)
        rest -= amounts[-1] * change
    _, change, product = recent[-1]
    result = divide(rest) * (product / (np.vdot(change, divide(change)) or product))
    for step, change, product in recent:
        result += (amounts.pop() - np.vdot(change, result) / product) * step
    return result
