"""Expectation-maximisation: the one loop behind every model with a hidden variable."""

from collections.abc import Callable

import numpy as np

from course_utils.models.trace import Step, Stop, Trace


def run_em[Params, Posterior](
    params: Params,
    expect: Callable[[Params], tuple[Posterior, float]],
    maximise: Callable[[Posterior, Params], Params],
    *,
    n_samples: int,
    max_iter: int,
    tol: float,
) -> Trace[Params]:
    """Alternate E and M until the objective gains less than `tol` per sample."""
    posterior, objective = expect(params)
    steps = [Step(0, params, objective)]
    for iteration in range(1, max_iter + 1):
        params = maximise(posterior, params)  # M-step
        posterior, objective = expect(params)  # E-step
        steps.append(Step(iteration, params, objective))
        if stop := reason_to_stop(steps[-2].objective, objective, n_samples, tol):
            return Trace(tuple(steps), stop)
    return Trace(tuple(steps), "max_iter")


def reason_to_stop(before: float, after: float, n_samples: int, tol: float) -> Stop | None:
    """Judge one round by the objective before and after it. None means carry on."""
    if not np.isfinite(after):
        return "diverged"
    # A nearly flat covariance costs about half of a float's sixteen digits.
    rounding = 1e-7 * n_samples + 1e-12 * abs(after)
    if after < before - rounding:
        return "worsened"
    if abs(after - before) < tol * n_samples:
        return "converged"
    return None
