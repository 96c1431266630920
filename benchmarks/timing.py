"""How every function benchmark is timed."""

import time
from collections.abc import Callable, Sequence
from statistics import median
from typing import Any, NamedTuple


class TimedResult(NamedTuple):
    """The result of a call that a subprocess has timed, without the cost of communication."""

    value: Any
    seconds: float


def time_interleaved(calls: Sequence[Callable[[], object]], repeats: int) -> list[float]:
    """Return each call's median milliseconds. The calls alternate, so noise affects all alike."""
    durations: list[list[float]] = [[] for _ in calls]
    for _ in range(repeats + 1):
        for call, call_durations in zip(calls, durations, strict=True):
            start_time = time.perf_counter()
            result = call()
            elapsed = time.perf_counter() - start_time
            call_durations.append(result.seconds if isinstance(result, TimedResult) else elapsed)
    return [1000 * median(seconds[1:]) for seconds in durations]  # the first call is a warm-up
