"""Axes that show outliers without squeezing all the other points together."""

import re

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.ticker import MaxNLocator

from course_utils.models.arrays import Floats
from course_utils.models.outliers import GapScale
from course_utils.plots.climb import padded
from course_utils.plots.style import tidy


def compress_outlier_gaps(axes: Axes, points: Floats) -> None:
    """Give the axis of each column of `points` a gap scale if it has outliers, or a linear one."""
    scales = [GapScale.fit(column) for column in points.T]
    # A stepper reuses its axes, so an earlier run may have left its scale.
    if axes.get_xscale() != "linear" or axes.get_yscale() != "linear":
        axes.set(xscale="linear", yscale="linear")
        tidy(axes)
    axis_setters = [(axes.xaxis, axes.set_xscale), (axes.yaxis, axes.set_yscale)]
    for (axis, set_scale), scale in zip(axis_setters, scales, strict=False):
        if scale:
            set_scale("function", functions=(scale.transform, scale.inverse_transform))
            _place_ticks(axis, scale)


def _place_ticks(axis: Axis, scale: GapScale) -> None:
    """Label round values within the bulk, and the most extreme outlier on each side."""
    low, high = scale.bulk
    tick_count = max(1, round(4 * (high - low) / np.ptp(scale.positions)))
    candidates = np.asarray(MaxNLocator(tick_count + 1, steps=[1, 2, 5, 10]).tick_values(low, high))
    extremes = scale.knots[[0, -1]]
    inside = candidates[(low <= candidates) & (candidates <= high)]
    labels = {tick: f"{tick:g}" for tick in inside[:tick_count]}
    for tick in extremes[scale.find_outliers(extremes)]:
        # The margin has room for about six characters.
        labels[tick] = f"{tick:.4g}" if abs(tick) < 1e4 else re.sub(r"\+0?", "", f"{tick:.2g}")
    axis.set_ticks(list(labels), [text.replace("-", "−") for text in labels.values()])


def create_axis_grid(axis: Axis, count: int, limits: Floats | None = None) -> Floats:
    """Return values that span `limits` or the whole axis, evenly spaced on the screen."""
    transform = axis.get_transform()
    ends = axis.get_view_interval() if limits is None else limits
    low, high = transform.transform(np.reshape(ends, (2, 1))).ravel()
    return transform.inverted().transform(np.linspace(low, high, count)[:, None]).ravel()


def compute_limits(axis: Axis, values: Floats, margin: float = 0.08) -> Floats:
    """Return limits that hold the values, with a margin that is measured on the axis' scale."""
    transform = axis.get_transform()
    limits = padded(transform.transform(np.reshape(values, (-1, 1))), margin)
    return transform.inverted().transform(np.reshape(limits, (2, 1))).ravel()
