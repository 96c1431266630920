"""Still pictures for lesson 03."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from course_utils.models.arrays import Floats, one_hot
from course_utils.models.mixture import Mixture, e_step
from course_utils.plots.mixture_panels import (
    draw_centres,
    draw_components,
    draw_points,
    points_backdrop,
)
from course_utils.plots.picture import Picture
from course_utils.plots.style import (
    COLOURS,
    INK,
    MARKERS,
    label,
    legend,
    new_panels,
    use_course_style,
)


@dataclass(frozen=True)
class Panel:
    """Points with one or two features, tinted by `labels` or else by the mixture."""

    points: ArrayLike
    labels: ArrayLike | None = None
    mixture: Mixture | None = None
    centres: Floats | None = None


@use_course_style()
def compare(
    panels: Mapping[str, Panel],
    names: Sequence[str] = ("feature 1", "feature 2"),
    *,
    alt: str,
    to_scale: bool = False,
) -> Picture:
    """Titled panels side by side. `to_scale` draws a unit equally long on both axes."""
    figure, row = new_panels(len(panels), 250 if to_scale and len(panels) > 2 else 330, sharey=True)
    everything = np.concatenate([np.asarray(panel.points, float) for panel in panels.values()])
    for axes, (title, panel) in zip(row, panels.items(), strict=True):
        X = np.asarray(panel.points, dtype=float)
        points_backdrop(axes, everything, names)
        label(axes, title, axes.get_xlabel(), axes.get_ylabel() if axes is row[0] else "")
        if to_scale:
            axes.set_aspect("equal")
        elif len(panels) == 1:
            axes.set_box_aspect(0.55)
        draw_points(axes, X, _tints(X, panel))
        if panel.mixture is not None:
            draw_components(axes, panel.mixture)
        if panel.centres is not None:
            draw_centres(axes, panel.centres)
    return Picture.of(figure, alt)


def _tints(X: Floats, panel: Panel) -> Floats | None:
    if panel.labels is not None:
        classes, labels = np.unique(np.asarray(panel.labels), return_inverse=True)
        return one_hot(labels, len(classes))
    return None if panel.mixture is None else e_step(X, panel.mixture).responsibilities


@use_course_style()
def choosing_k(scores: pd.DataFrame) -> Picture:
    """A panel for each column of scores, indexed by K, with its best value ringed."""
    figure, row = new_panels(scores.shape[1], height=270)
    verdicts = []
    for axes, (name, values) in zip(row, scores.items(), strict=True):
        lower_is_better = name == "BIC"
        best = values.sort_values(ascending=lower_is_better).index[0]
        axes.plot(values, "o-", color=INK, markersize=4)
        axes.plot(best, values[best], "o", markersize=13, mfc="none", mec=COLOURS[5], mew=2)
        axes.set_xticks(scores.index)
        axes.margins(0.1)
        direction = "lower" if lower_is_better else "higher"
        label(axes, str(name), "components, K", f"{direction} is better")
        verdicts.append(f"{name} is best at K = {best}")
    return Picture.of(figure, f"Scores against the number of components: {'; '.join(verdicts)}.")


@use_course_style()
def hardening(x: Floats, curves: Mapping[str, Floats]) -> Picture:
    """The responsibility of component 2 along one feature, for several variances."""
    figure, (axes,) = new_panels(1, height=250)
    lines = [
        axes.plot(x, curve, color=INK, linestyle=line, marker=marker, markevery=0.12, ms=4)[0]
        for curve, line, marker in zip(curves.values(), (":", "--", "-"), MARKERS, strict=False)
    ]
    label(axes, x="x", y="responsibility of\ncomponent 2")
    legend(axes, lines, list(curves), loc="upper left")
    alt = "S-shaped responsibility curves, which sharpen into a step as the variance shrinks."
    return Picture.of(figure, alt)
