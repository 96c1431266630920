"""Lesson 01's explorer: a generative classifier beside logistic regression, as the data grow."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from course_utils.datasets.classes import WORLDS
from course_utils.models.arrays import Floats, Ints
from course_utils.models.covariances import CovarianceType
from course_utils.models.gaussian_classes import fit_labelled
from course_utils.models.logistic_regression import LogisticRegression
from course_utils.models.mixture import Mixture, log_joint
from course_utils.plots import comparison as plot
from course_utils.plots.camera import Film
from course_utils.plots.regions import Field, draw_classes, draw_ellipses, draw_regions
from course_utils.widgets.controls import choice
from course_utils.widgets.stepper import Stepper

type SharedFit = Callable[[Floats, Ints], Mixture]
SIZES = (6, 10, 20, 40, 100, 200, 500, 1000)
TEST_POINTS = 20_000
KINDS: dict[str, CovarianceType] = {
    "GDA, shared Σ": "tied",
    "GDA, separate Σs": "full",
    "Naive Bayes": "diag",
}
# Where one training point in twenty lands. They are labelled as class 1.
OUTLIERS = {"none": None, "on their own side": (12.0, 1.0), "on the wrong side": (-9.0, 1.0)}

_USUAL = {
    "classes": "Gaussian, one Σ",
    "model": "GDA, shared Σ",
    "prior": 0.5,
    "outliers": "none",
    "seed": 1,
}
PRESETS = {
    "The assumptions hold": _USUAL,
    "A rare class": _USUAL | {"prior": 0.1},
    "Outliers": _USUAL | {"outliers": "on their own side"},
    "Not Gaussian": _USUAL | {"classes": "not Gaussian"},
    "Unequal spreads": _USUAL | {"classes": "Gaussian, two Σs", "model": "GDA, separate Σs"},
    "Too naive": _USUAL | {"model": "Naive Bayes"},
}


def comparison_stepper(*, preset: str | None = None, fit: SharedFit | None = None) -> Stepper:
    """Each step adds training points. Pass your own `fit` of GDA with a shared covariance."""
    controls = {
        "classes": choice("Classes", list(WORLDS), 150),
        "model": choice("Generative model", list(KINDS), 150),
        "prior": choice("Prior φ", [0.05, 0.1, 0.3, 0.5, 0.7, 0.9], 70),
        "outliers": choice("Outliers", list(OUTLIERS), 150),
        "seed": choice("Draw", range(1, 11), 60),
    }
    stage = plot.comparison_stage()
    title = "Generative beside discriminative"
    return Stepper(title, partial(_film, fit), stage, controls, PRESETS, preset)


def _film(
    own_fit: SharedFit | None, classes: str, model: str, prior: float, outliers: str, seed: int
) -> Film:
    world, rng = WORLDS[classes].with_prior(prior), np.random.default_rng(seed)
    X, y = world.draw(SIZES[-1], rng)
    corners = np.array([[-4.5, -3.5], [6.0 if classes == "not Gaussian" else 4.5, 3.5]])
    if (centre := OUTLIERS[outliers]) is not None:
        strays = np.arange(19, len(X), 20)
        X[strays], y[strays] = rng.normal(centre, 0.4, (len(strays), 2)), 1
        corners = np.vstack([corners, centre])
    X_test, y_test = world.draw(TEST_POINTS, np.random.default_rng(0))

    fit: Any = partial(fit_labelled, kind=KINDS[model])
    if own_fit is not None and KINDS[model] == "tied":
        fit = own_fit
    gaussians = [fit(X[:size], y[:size]) for size in SIZES]
    rules: list[tuple[Field, Field]] = [
        (partial(_log_odds, each), LogisticRegression().fit(X[:size], y[:size]).decision_function)
        for each, size in zip(gaussians, SIZES, strict=True)
    ]
    errors = np.array([[np.mean((rule(X_test) > 0) != y_test) for rule in two] for two in rules])
    best = float(np.mean((world.log_odds(X_test) > 0) != y_test))

    def draw_frame(panels: Sequence[Axes], index: int) -> None:
        size = SIZES[index]
        for axes, rule in zip(panels, rules[index], strict=False):
            draw_regions(axes, rule, 60)
            draw_classes(axes, X[:size], y[:size], float(np.clip(14 / size**0.24, 2.8, 6.5)))
            plot.draw_best_boundary(axes, world.log_odds)
        draw_ellipses(panels[0], gaussians[index])
        plot.draw_errors(panels[2], SIZES, errors[: index + 1])

    captions = [
        f"N = {size:,}, with {y[:size].sum()} in class 1 (triangles). Test error: {first:.1%} for "
        f"the generative model, and {second:.1%} for logistic regression. "
        f"The best possible boundary, dashed, has {best:.1%}."
        for size, (first, second) in zip(SIZES, errors, strict=True)
    ]
    backdrops = [
        partial(plot.model_backdrop, corners=corners, title=model, y_name="feature 2"),
        partial(plot.model_backdrop, corners=corners, title="Logistic regression", y_name=""),
        partial(plot.errors_backdrop, sizes=SIZES, best=best, worst=errors.max()),
    ]
    return Film(captions, backdrops, draw_frame, still=3)


def _log_odds(model: Mixture, X: Floats) -> Floats:
    joint = log_joint(np.asfortranarray(X), model)
    return joint[:, 1] - joint[:, 0]
