"""Lesson 03's stepper: its data sets, presets and controls."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from course_utils import datasets
from course_utils.models import mixture
from course_utils.models.arrays import Floats
from course_utils.models.checks import as_points, check_count, check_option
from course_utils.models.covariances import COVARIANCE_TYPES, CovarianceType
from course_utils.models.errors import InputError
from course_utils.models.gaussian_mixture import GaussianMixture
from course_utils.models.mixture import EStep, MStep
from course_utils.plots.camera import Film
from course_utils.plots.mixture_panels import mixture_stage
from course_utils.plots.style import COLOURS
from course_utils.widgets import parsing
from course_utils.widgets.controls import Control, choice, text_box
from course_utils.widgets.half_steps import hard_or_soft
from course_utils.widgets.mixture_film import STARTS, mixture_film
from course_utils.widgets.own_table import as_frame, describe_outliers, named_numbers
from course_utils.widgets.stepper import Stepper

MOST_COMPONENTS = len(COLOURS)
MOST_ROWS = 20_000
MOST_COLUMNS = 64
MOST_VALUES = 100_000

_USUAL = {
    "data": "Old Faithful",
    "n_components": 2,
    "kind": "full",
    "start": "random points",
    "seed": 2,
    "hard": False,
    "extra": "",
}
PRESETS = {
    "Old Faithful": _USUAL,
    "Waiting times alone": _USUAL | {"data": "Waiting times"},
    "Stripes": _USUAL | {"data": "Stripes", "seed": 3},
    "Stripes, almost as k-means": _USUAL
    | {"data": "Stripes", "seed": 3, "kind": "spherical", "hard": True},
    "Penguins": _USUAL | {"data": "Penguins", "n_components": 3, "seed": 9},
    "A local optimum": _USUAL | {"data": "Four blobs", "n_components": 4, "seed": 16},
    "A collapsing component": _USUAL | {"n_components": 3, "seed": 9, "extra": "6.5 45"},
    "An identical start": _USUAL | {"start": "all identical"},
}


def mixture_stepper(
    data: pd.DataFrame | ArrayLike | None = None,
    n_components: int | None = None,
    covariance_type: CovarianceType | None = None,
    *,
    preset: str | None = None,
    e_step: EStep = mixture.e_step,
    m_step: MStep | None = None,
) -> Stepper:
    """Step through EM on the lesson's data sets, or on your own table of numbers.

    All columns are fitted; more than two are drawn along the two directions that vary most.
    `n_components` and `covariance_type`, if given, replace those of every preset.
    Pass your own `e_step` or `m_step` to watch it work.
    """
    if data is None:
        tables, presets = _lesson_tables(), PRESETS
    else:
        tables, own = {"Your data": _as_table(data)}, _USUAL | {"data": "Your data", "seed": 0}
        presets = {f"Your data, from {start}": own | {"start": start} for start in STARTS[:2]}
    asked = _asked_for(n_components, covariance_type)
    presets = {name: values | asked for name, values in presets.items()}

    def make_film(data: str, extra: list[Floats], **settings: Any) -> Film:
        table = tables[data]
        X = as_points(GaussianMixture(), np.vstack([table.to_numpy(), *extra]), fitting=True)
        names = list(map(str, table))
        outlier_note = describe_outliers(X, names, list(table.index))
        return mixture_film(X, names, outlier_note, e_step=e_step, m_step=m_step, **settings)

    def read_extra_points(text: str) -> list[Floats]:
        return parsing.points(tables[controls["data"].read()].shape[1], text)

    controls: dict[str, Control] = {
        "data": choice("Data", list(tables), 130),
        "n_components": choice("K", range(1, MOST_COMPONENTS + 1), 55),
        "kind": choice("Covariance", COVARIANCE_TYPES, 100),
        "start": choice("Start", STARTS, 130),
        "seed": choice("Seed", range(20), 55),
        "hard": hard_or_soft(),
        "extra": text_box("Add points", read_extra_points, 200, "x y; x y"),
    }
    return Stepper(
        "EM on a Gaussian mixture", make_film, mixture_stage(), controls, presets, preset
    )


def _asked_for(n_components: int | None, kind: CovarianceType | None) -> dict[str, Any]:
    asked: dict[str, Any] = {}
    if n_components is not None:
        check_count("n_components", n_components, minimum=1)
        if n_components > MOST_COMPONENTS:
            raise InputError(
                f"The stepper draws up to {MOST_COMPONENTS} components. GaussianMixture fits more."
            )
        asked["n_components"] = n_components
    if kind is not None:
        check_option("covariance_type", kind, COVARIANCE_TYPES)
        asked["kind"] = kind
    return asked


def _lesson_tables() -> dict[str, pd.DataFrame]:
    faithful = datasets.old_faithful().set_axis(["eruption (min)", "waiting (min)"], axis=1)
    penguins = datasets.penguins()[["flipper_length_mm", "bill_length_mm"]].dropna()
    return {
        "Old Faithful": faithful,
        "Waiting times": faithful[["waiting (min)"]],
        "Penguins": penguins.set_axis(["flipper length (mm)", "bill length (mm)"], axis=1),
        "Stripes": _as_table(datasets.stripes()[0]),
        "Large and small": _as_table(datasets.large_and_small()[0]),
        "Four blobs": _as_table(datasets.four_blobs()[0]),
    }


def _as_table(data: Any) -> pd.DataFrame:
    table = as_frame(data)
    n_rows, n_columns = table.shape
    if n_rows > MOST_ROWS or n_columns > MOST_COLUMNS or table.size > MOST_VALUES:
        raise InputError(
            f"The stepper takes up to {MOST_ROWS:,} rows, {MOST_COLUMNS} columns and "
            f"{MOST_VALUES:,} values, but this table is {n_rows:,} by {n_columns:,}. "
            "Pass a sample of it, or fit it whole with GaussianMixture."
        )
    return named_numbers(table)
