"""Labelled points in a plane, and the regions that a classifier gives to each class."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from numpy.typing import ArrayLike

from course_utils.models.arrays import Floats, Ints
from course_utils.models.classifier import read_labels
from course_utils.models.errors import InputError
from course_utils.models.gaussian import ellipse
from course_utils.models.mixture import Mixture
from course_utils.plots.outlier_axes import compute_limits, create_axis_grid
from course_utils.plots.picture import Picture
from course_utils.plots.sketch import tint
from course_utils.plots.style import (
    CLASS_COLOURS,
    CLASS_MARKERS,
    COLOURS,
    INK,
    label,
    legend,
    new_panels,
    use_course_style,
)

type Field = Callable[[Floats], Floats]  # a value, or a row of them, for each point


def plane_backdrop(
    axes: Axes, X: Floats, names: Sequence[str], title: str = "", *, to_scale: bool = False
) -> None:
    """Frame the points. `to_scale` widens one axis until a unit is equally long on both."""
    limits = np.array([compute_limits(axes.xaxis, X[:, 0]), compute_limits(axes.yaxis, X[:, 1])])
    if to_scale:
        size = np.array(axes.bbox.size)
        halves = size * np.max(np.ptp(limits, axis=1) / size) / 2
        limits = limits.mean(axis=1, keepdims=True) + np.outer(halves, [-1, 1])
    axes.set(xlim=limits[0], ylim=limits[1])
    label(axes, title, *names)


def draw_classes(axes: Axes, X: Floats, labels: Ints, size: float = 4.6) -> list[Line2D]:
    style: dict[str, Any] = {"ms": size, "mec": "white", "mew": 0.3}
    return [
        axes.plot(*X[labels == k].T, CLASS_MARKERS[k], color=CLASS_COLOURS[k], **style)[0]
        for k in range(labels.max() + 1)
    ]


def draw_ellipses(axes: Axes, model: Mixture) -> None:
    for mean, covariance, colour in zip(model.means, model.covariances, COLOURS, strict=False):
        axes.plot(
            *ellipse(mean, covariance).T, color=tuple(0.7 * np.array(tint(colour, 1))), lw=1.4
        )


def survey(axes: Axes, field: Field, fineness: int = 90) -> tuple[Floats, Floats, Floats]:
    """A field's values over a grid that covers the panel."""
    x, y = (create_axis_grid(axis, fineness) for axis in (axes.xaxis, axes.yaxis))
    values = field(np.stack(np.meshgrid(x, y), axis=-1).reshape(-1, 2))
    return x, y, values.reshape(fineness, fineness, *values.shape[1:])


def shade(axes: Axes, x: Floats, y: Floats, values: Floats, colour: Any, **style: Any) -> Any:
    """Fill wherever the values are above 0."""
    return axes.contourf(x, y, values, [0, np.inf], colors=[colour], zorder=0, **style)


def outline(axes: Axes, x: Floats, y: Floats, values: Floats, **style: Any) -> None:
    """Trace where the values cross 0."""
    usual: dict[str, Any] = {"colors": INK, "linewidths": 1.6, "linestyles": "-", "zorder": 2.5}
    axes.contour(x, y, values, [0], **usual | style)


def draw_regions(axes: Axes, scores: Field, fineness: int = 90) -> None:
    """Tint each point for the class that scores highest. One score is the log-odds of class 1."""
    x, y, values = survey(axes, scores, fineness)
    if values.ndim == 2:
        values = np.stack([-values, values], axis=-1)
    if not np.ptp(values, axis=-1).any():  # a tie everywhere, as at w = 0
        return
    n_classes = values.shape[-1]
    for k in range(n_classes):
        lead = values[..., k] - np.delete(values, k, axis=-1).max(axis=-1)
        shade(axes, x, y, lead, tint(CLASS_COLOURS[k]))
        if k or n_classes > 2:
            outline(axes, x, y, lead)


@use_course_style()
def boundaries(
    models: Mapping[str, Any],
    X: pd.DataFrame,
    y: ArrayLike,
    *,
    alt: str,
    to_scale: bool = False,
    star: ArrayLike = (),
) -> Picture:
    """A panel for each fitted classifier of two features, titled with its errors on X."""
    classes, labels = read_labels(y, len(X), X)
    if X.shape[1] != 2 or len(classes) > len(COLOURS):
        raise InputError(f"A picture holds two features, and up to {len(COLOURS)} classes.")
    figure, row = new_panels(len(models), 340, sharey=True)
    points, names = X.to_numpy(dtype=float), list(map(str, X))
    for axes, (title, model) in zip(row, models.items(), strict=True):
        errors = np.sum(model.predict(X) != np.asarray(y))
        own_names = [names[0], names[1] if axes is row[0] else ""]
        plane_backdrop(axes, points, own_names, f"{title}\n{errors} wrong of {len(X)}")
        if to_scale:
            axes.set_aspect("equal")
        draw_regions(axes, partial(_log_posteriors, model, X.columns), 200)
        markers = draw_classes(axes, points, labels, 4.2)
        if isinstance(getattr(model, "params_", None), Mixture):
            draw_ellipses(axes, model.params_)
        if hasattr(model, "means_"):
            axes.plot(*model.means_.T, "X", color=INK, mec="white", markersize=9, zorder=3)
        axes.plot(*np.reshape(star, (-1, 2)).T, "*", color="white", mec=INK, ms=15, zorder=4)
    placing = {"loc": "upper left", "bbox_to_anchor": (0.98, 1), "handletextpad": 0}
    legend(row[-1], markers, list(map(str, classes)), **placing)
    return Picture.of(figure, alt)


def _log_posteriors(model: Any, columns: Any, grid: Floats) -> Floats:
    return model.predict_log_proba(pd.DataFrame(grid, columns=columns))
