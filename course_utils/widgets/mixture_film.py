"""A Gaussian mixture's EM run, as pictures and captions."""

from collections.abc import Sequence
from functools import partial

import numpy as np
from matplotlib.axes import Axes

from course_utils.models.arrays import Floats
from course_utils.models.covariances import (
    DEFAULT_FLOOR,
    CovarianceType,
    compute_floor_spreads,
    on_the_floor,
)
from course_utils.models.mixture import EStep, Mixture, MStep, fit_mixture
from course_utils.models.mixture_starts import (
    check_enough_points,
    random_points,
    start_at_means,
    start_from_kmeans,
)
from course_utils.models.projection import Projection
from course_utils.plots import mixture_panels as draw
from course_utils.plots.camera import Film
from course_utils.plots.climb import draw_climb
from course_utils.typeset.numbers import listed, signed
from course_utils.widgets.half_steps import (
    MOST_ROUNDS_RUN,
    HalfStep,
    climb_for,
    half_steps,
    objective_name,
)

_START_STORIES = {
    "k-means": "k-means guessed the labels, and each Gaussian is fitted to its own group",
    "random points": "Each Gaussian sits on a random point, and is as wide as the whole data set",
    "all identical": "Every Gaussian sits on the same random point, with the same shape",
}
STARTS = tuple(_START_STORIES)
SURE = 0.9


def mixture_film(
    X: Floats,
    names: Sequence[str],
    outlier_note: str,
    *,
    n_components: int,
    kind: CovarianceType,
    start: str,
    seed: int,
    hard: bool,
    e_step: EStep,
    m_step: MStep | None,
) -> Film:
    check_enough_points(X, n_components)
    spreads = compute_floor_spreads(X, kind)
    trace = fit_mixture(
        X,
        _starting_mixture(X, n_components, kind, start, np.random.default_rng(seed)),
        kind=kind,
        spreads=spreads,
        hard=hard,
        max_iter=MOST_ROUNDS_RUN,
        e_step=e_step,
        m_step=m_step,
    )
    frames = half_steps(trace, partial(e_step, X), hard=hard)
    view = Projection.for_viewing(X)
    points = view.points(X)

    title = f"{len(X):,} points"
    if len(names) > 2:
        title = f"{len(names)} features, seen flat"
        names = ["first principal direction", "second principal direction"]
    backdrops = [
        partial(draw.points_backdrop, X=points, names=names, title=title),
        partial(draw.weights_backdrop, n_components=n_components),
        climb_for(trace, hard),
    ]

    def draw_frame(panels: Sequence[Axes], index: int) -> None:
        data_panel, weights_panel, climb_panel = panels
        frame = frames[index]
        shares = None if frame.phase == "start" else frame.responsibilities
        draw.draw_points(data_panel, points, shares)
        if frame.phase == "M":
            draw.draw_components(data_panel, view.mixture(frame.before.params), ghost=True)
        draw.draw_components(data_panel, view.mixture(frame.now.params))
        draw.draw_weights(weights_panel, frame.now.params.weights)
        draw_climb(climb_panel, trace, frame.now.iteration)

    whole = start_at_means(X, X[:1], kind)
    data_are_flat = bool(on_the_floor(whole.covariances, spreads, DEFAULT_FLOOR).item())

    def caption(frame: HalfStep[Mixture]) -> str:
        if frame.phase == "start":
            height = f"The {objective_name(hard)} is {signed(frame.now.objective, 3)}."
            return f"{frame.heading} {_START_STORIES[start]}. {height}"
        if frame.phase == "E":
            return _e_caption(frame, hard)
        return _m_caption(frame, hard) + _remark(frame, spreads, data_are_flat)

    return Film([caption(frame) + outlier_note for frame in frames], backdrops, draw_frame)


def _starting_mixture(
    X: Floats, n_components: int, kind: CovarianceType, start: str, rng: np.random.Generator
) -> Mixture:
    if start == "k-means":
        return start_from_kmeans(X, n_components, rng, kind)
    means = random_points(X, n_components, rng)
    if start == "all identical":
        means[:] = means[0]
    return start_at_means(X, means, kind)


def _e_caption(frame: HalfStep[Mixture], hard: bool) -> str:
    shares = frame.responsibilities
    counts = listed(f"{count:.{0 if hard else 1}f}" for count in shares.sum(axis=0))
    if hard:
        return (
            f"{frame.heading} The Gaussians stay fixed, and each point goes wholly to its "
            f"likeliest one. They collect {counts} points."
        )
    in_doubt = np.count_nonzero(shares.max(axis=1) < SURE)
    return (
        f"{frame.heading} The Gaussians stay fixed, and each point is shared among them. They "
        f"collect {counts} points' worth. Still in doubt, with no share of {SURE} or more: "
        f"{in_doubt:,} of {len(shares):,} points."
    )


def _m_caption(frame: HalfStep[Mixture], hard: bool) -> str:
    weights = listed(f"{weight:.2f}" for weight in frame.now.params.weights)
    return (
        f"{frame.heading} The shares stay fixed, and each Gaussian moves from its dotted outline "
        f"to fit its points. The weights become {weights}. {frame.progress(objective_name(hard))}"
    )


def _remark(frame: HalfStep[Mixture], spreads: Floats, data_are_flat: bool) -> str:
    """Whatever is amiss that the picture alone would not show."""
    mixture = frame.now.params
    if data_are_flat:
        return " A column is constant or follows from the others, which inflates the likelihood."
    collapsed = np.flatnonzero(on_the_floor(mixture.covariances, spreads, DEFAULT_FLOOR))
    if collapsed.size:
        names = listed(f"component {k + 1}" for k in collapsed)
        return f" Only the covariance floor gives {names} any width: a collapse."
    if len(mixture.means) > 1 and (np.ptp(mixture.means, axis=0) < 1e-6 * spreads).all():
        return " The Gaussians lie exactly on top of one another."
    return ""
