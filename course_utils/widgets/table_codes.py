"""Lesson 08: an autoencoder finds a two-number code for the reader's own table."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from course_utils.models.covariances import feature_spreads
from course_utils.models.errors import InputError
from course_utils.models.outliers import apply_gap_scales, fit_gap_scales
from course_utils.plots import own_table as plot
from course_utils.plots.camera import Film
from course_utils.plots.regions import draw_classes
from course_utils.plots.training import draw_epochs
from course_utils.widgets.code_runs import CodeRun, snapshots
from course_utils.widgets.controls import choice
from course_utils.widgets.own_table import OwnTable, read_table
from course_utils.widgets.stepper import Stepper

LAYERS = {"Nonlinear": (32,), "Linear": ()}


def table_code_stepper(X: Any, labels: Any = None) -> Stepper:
    """The columns are standardised. The labels only colour the points, and are not learned."""
    table = read_table(X, labels)
    if table.X.shape[1] < 3 or not np.ptp(table.X, axis=0).any():
        raise InputError("A code of two numbers needs three columns or more, and rows that differ.")
    controls = {
        "encoder": choice("Encoder", list(LAYERS), 200),
        "seed": choice("Start", range(1, 5), 100),
    }
    presets = {name: {"encoder": name, "seed": 1} for name in LAYERS}
    return Stepper(
        "Your table's code", partial(_film, table), plot.table_stage(), controls, presets
    )


def _film(table: OwnTable, encoder: str, seed: int) -> Film:
    held_out = table.held_out(5)
    # Standardizing alone would let one outlier squeeze the rest of its column to a point.
    scaled = apply_gap_scales(table.X, fit_gap_scales(table.X))
    X = (scaled - scaled[~held_out].mean(axis=0)) / feature_spreads(scaled[~held_out])
    run = CodeRun(snapshots(X[~held_out], LAYERS[encoder], 0.003, seed), X[~held_out], X[held_out])
    epochs = list(run.codes)

    def draw_frame(panels: Sequence[Axes], index: int) -> None:
        draw_classes(panels[1], run.codes[epochs[index]], table.labels[held_out], 5)
        draw_epochs(panels[2], run.errors, epochs[index])

    title = "The codes of the held-out rows"
    backdrops = [
        partial(plot.key_backdrop, classes=list(map(str, table.classes))),
        partial(plot.points_backdrop, points=run.corners, names=["h₁", "h₂"], title=title),
        run.errors_backdrop("a column"),
    ]
    captions = [caption + table.remark for caption in run.captions("a column")]
    return Film(captions, backdrops, draw_frame, still=len(epochs) - 1)
