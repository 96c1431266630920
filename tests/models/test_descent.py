import numpy as np
import pytest
from numpy.testing import assert_allclose

from course_utils.models.descent import descend, gradient_steps
from course_utils.models.trace import Logbook


def run(rate, max_iter=2000, tol=1e-12, size=1):
    """On E = ‖w‖², each step multiplies w by 1 - 2η."""
    start = np.full(size, 3.0)
    return descend(
        gradient_steps(lambda w: (w @ w, 2 * w), start, rate), max_iter=max_iter, tol=tol
    )


def test_each_step_holds_its_own_weights_and_error():
    trace = run(0.1, max_iter=3)
    assert_allclose([step.params[0] for step in trace.steps], [3, 2.4, 1.92, 1.536])
    assert_allclose(trace.objectives, np.square([3, 2.4, 1.92, 1.536]))


@pytest.mark.parametrize(
    ("settings", "stop"),
    [
        ({"rate": 0.1}, "converged"),
        ({"rate": 0.1, "tol": 0}, "max_iter"),
        ({"rate": 1e-16}, "max_iter"),  # the error does not change, as the steps are tiny
        ({"rate": 1}, "max_iter"),  # nor here, as w hops between 3 and -3
        ({"rate": 1.5}, "diverged"),
        ({"rate": 1.0001}, "diverged"),
    ],
)
def test_why_it_stopped(settings, stop):
    assert run(**settings).stop == stop


def test_a_wide_run_keeps_its_ends_and_evenly_spaced_steps_between():
    steps = run(0.001, max_iter=101, size=Logbook.MOST_NUMBERS // 10).steps
    assert [step.iteration for step in steps] == [*range(0, 101, 16), 101]
