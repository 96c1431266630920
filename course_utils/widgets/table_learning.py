"""Lessons 01, 06 and 07: classifiers learn the reader's own table."""

import copy
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, cast

import numpy as np
from matplotlib.axes import Axes
from sklearn.base import BaseEstimator, clone, is_classifier
from sklearn.exceptions import ConvergenceWarning
from sklearn.pipeline import Pipeline
from sklearn.utils import get_tags

from course_utils.models.arrays import Floats, Ints
from course_utils.models.classifier import check_two_classes
from course_utils.models.errors import InputError
from course_utils.models.logistic_regression import LogisticRegression
from course_utils.models.mlp import MLPClassifier
from course_utils.models.projection import Projection
from course_utils.models.trace import Step
from course_utils.plots import own_table as plot
from course_utils.plots.camera import Film
from course_utils.plots.regions import draw_classes, draw_regions
from course_utils.plots.training import draw_epochs, log_spaced
from course_utils.widgets.controls import choice
from course_utils.widgets.own_table import OwnTable, read_table
from course_utils.widgets.stepper import Stepper

MOST_ITERATIONS = 200


@dataclass(frozen=True, kw_only=True)
class _TableFilm(Film):
    fitted_model: Any


class TableStepper(Stepper):
    @property
    def fitted_model(self) -> Any:
        """The classifier of the last frame, fitted to the training rows of the present settings."""
        return cast(_TableFilm, self.film).fitted_model


def table_stepper(models: Any, X: Any, y: Any) -> TableStepper:
    """Watch a classifier, or each of a dict of them, learn four fifths of your table.

    If all are trained by descent, a step is some training. Otherwise it adds training rows.
    The models that you pass are copied, and stay as they are.
    """
    named = dict(models) if isinstance(models, Mapping) else {type(models).__name__: models}
    if not named or not all(
        isinstance(m, BaseEstimator) and is_classifier(m) for m in named.values()
    ):
        raise InputError("The first argument is a classifier, such as GDA(), or a dict of them.")
    table = read_table(X, y)
    if y is None:
        raise InputError("y is None. Give a label for each row.")
    check_two_classes(table.classes)
    descends = all(isinstance(m, LogisticRegression | MLPClassifier) for m in named.values())
    presets = {str(name): {"name": str(name), "fifth": 1} for name in named}
    controls = {
        "name": choice("Model", list(presets), 300),
        "fifth": choice("Which fifth is held out", range(1, 6), 200),
    }
    copies = {str(name): clone(model) for name, model in named.items()}

    def make_film(name: str, fifth: int) -> Film:
        return _film(table, copies[name], fifth, descends)

    return TableStepper("Your table", make_film, plot.table_stage(), controls, presets)


def _fitted(model: Any, table: OwnTable, rows: Ints) -> Any:
    own = clone(model)
    if isinstance(own, MLPClassifier):
        own.max_iter = min(own.max_iter, MOST_ITERATIONS)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):  # it is on show
        warnings.filterwarnings("ignore", ".*only in letter case")  # read_table has reported it
        return own.fit(table.X[rows], table.classes[table.labels[rows]])


def _as_it_was(model: Any, step: Step[Any]) -> Any:
    earlier = copy.copy(model)
    if isinstance(model, MLPClassifier):
        earlier.layers_ = step.params
    else:
        weights = np.atleast_2d(step.params)
        earlier.intercept_, earlier.coef_ = weights[:, 0], weights[:, 1:]
    return earlier


def _film(table: OwnTable, model: Any, fifth: int, descends: bool) -> Film:
    X, labels, held_out = table.X, table.labels, table.held_out(fifth)
    training, test = np.flatnonzero(~held_out), np.flatnonzero(held_out)
    ending = "We stop here."
    if descends:
        whole = _fitted(model, table, training)
        unit, steps = "epoch" if isinstance(model, MLPClassifier) else "step", whole.trace_.steps
        chosen = [steps[place] for place in log_spaced(0, len(steps) - 1)]
        fits = {step.iteration: _as_it_was(whole, step) for step in chosen}
        used = dict.fromkeys(fits, training)
        ending = "Training has converged." if whole.trace_.stop == "converged" else ending
    else:
        unit, fewest = "training rows", min(2 * len(table.classes), len(training))
        used = {size: training[:size] for size in log_spaced(fewest, len(training))}
        fits = {size: _fitted(model, table, rows) for size, rows in used.items()}
    wrong = {at: fit.predict(X) != table.classes[labels] for at, fit in fits.items()}
    baseline = np.mean(labels[test] != np.bincount(labels[training]).argmax())
    errors = {
        at: np.array([each[used[at]].mean(), each[test].mean(), baseline])
        for at, each in wrong.items()
    }
    points, names, title = _view(table)
    moments = list(fits)

    def draw_frame(panels: Sequence[Axes], index: int) -> None:
        at = moments[index]
        if X.shape[1] <= 2:
            draw_regions(panels[1], partial(_scores, fits[at], X.shape[1]), 70)
        draw_classes(panels[1], points[used[at]], labels[used[at]], 2.6)
        draw_classes(panels[1], points[test], labels[test], 5.8)
        plot.draw_rings(panels[1], points[held_out & wrong[at]])
        draw_epochs(panels[2], errors, at)

    captions = [
        f"{f'{unit.capitalize()} {at:,}' if descends else f'{at:,} training rows'}. It gets "
        f"{wrong[at][test].sum()} of the {len(test)} held-out rows wrong (ringed), which is "
        f"{error:.0%}. Always guessing the commonest class gets {baseline:.0%} wrong."
        f"{table.remark}"
        for at, (_, error, _) in errors.items()
    ]
    captions[-1] += f" {ending}"
    top = max(1.35 * float(np.max(list(errors.values()))), 0.05)
    backdrops = [
        partial(
            plot.key_backdrop,
            classes=list(map(str, table.classes)),
            notes=["small: training", "large: held out"],
        ),
        partial(plot.points_backdrop, points=points, names=names, title=title),
        partial(plot.mistakes_backdrop, first=moments[0], last=moments[-1], top=top, unit=unit),
    ]
    last_fit = whole if descends else fits[moments[-1]]
    return _TableFilm(captions, backdrops, draw_frame, len(captions) - 1, fitted_model=last_fit)


def _view(table: OwnTable) -> tuple[Floats, list[str], str]:
    """Where each row is drawn, the names of the axes, and a title."""
    N, D = table.X.shape
    if D == 1:
        jitter = np.random.default_rng(0).uniform(size=N)
        return (
            np.column_stack([table.X, jitter]),
            [*table.columns, ""],
            "One feature, with rows spread out",
        )
    if D == 2:
        return table.X, table.columns, "The boundary"
    names = ["first principal direction", "second principal direction"]
    return (
        Projection.for_viewing(table.X).points(table.X),
        names,
        f"{D} features, seen flat",
    )


def _scores(model: Any, feature_count: int, grid: Floats) -> Floats:
    points = grid[:, :feature_count]
    # The panel's margin may reach below 0, where a model of counts has no answer.
    if get_tags(model[0] if isinstance(model, Pipeline) else model).input_tags.positive_only:
        points = np.maximum(points, 0)
    with np.errstate(divide="ignore"):
        return np.maximum(model.predict_log_proba(points), -1e9)
