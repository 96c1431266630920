"""Points tinted by responsibility, and Gaussians as ellipses or bells."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba_array
from matplotlib.figure import Figure

from course_utils.models.arrays import Floats
from course_utils.models.gaussian import ellipse
from course_utils.models.mixture import Mixture, log_joint
from course_utils.plots.outlier_axes import compress_outlier_gaps, compute_limits, create_axis_grid
from course_utils.plots.style import (
    COLOURS,
    GREY,
    INK,
    MARKERS,
    PALE,
    fixed_panels,
    label,
    use_course_style,
)

MOST_POINTS_DRAWN = 1500
_DOUBT = to_rgba_array("#A8A8A8")


@use_course_style()
def mixture_stage() -> tuple[Figure, list[Axes]]:
    """The data, the weights and the climb."""
    return fixed_panels(360, (66, 50, 500, 280), (660, 240, 225, 90), (660, 50, 225, 130))


def points_backdrop(axes: Axes, X: Floats, names: Sequence[str], title: str = "") -> None:
    """Frame one feature as a histogram over a strip of points, or two as a plane."""
    if len(X) > MOST_POINTS_DRAWN:
        title = f"{MOST_POINTS_DRAWN:,} of {len(X):,} points drawn; all are fitted"
    compress_outlier_gaps(axes, X)
    axes.set_xlim(*compute_limits(axes.xaxis, X[:, 0], 0.1))
    if X.shape[1] == 1:
        limits = compute_limits(axes.xaxis, X, 0.01)
        heights, edges = np.histogram(X, create_axis_grid(axes.xaxis, 19, limits), density=True)
        axes.stairs(heights, edges, fill=True, color=PALE)
        axes.set_ylim(-0.2 * heights.max(), 1.25 * heights.max())
        label(axes, title, names[0], "density")
    else:
        axes.set_ylim(*compute_limits(axes.yaxis, X[:, 1], 0.12))
        label(axes, title, *names)


def draw_points(axes: Axes, X: Floats, responsibilities: Floats | None = None) -> None:
    """Each point has its likeliest component's marker and colour, fading to grey with doubt."""
    # Seeded, so that every frame thins and jitters the points in the same way.
    rng = np.random.default_rng(0)
    drawn = rng.permutation(len(X))[:MOST_POINTS_DRAWN]
    x, y = X[drawn, 0], X[drawn, -1]
    if X.shape[1] == 1:
        y = axes.get_ylim()[0] * rng.uniform(0.2, 0.85, len(drawn))
    size = 4.1 if axes.get_position().width > 0.2 else 2.6
    if responsibilities is None:
        axes.plot(x, y, "o", color=GREY, markersize=size, markeredgewidth=0)
        return
    shares = responsibilities[drawn]
    likeliest = shares.argmax(axis=1)
    # Blending the colours instead would turn blue and orange into the third component's green.
    ranked = np.sort(np.column_stack([np.zeros(len(shares)), shares]), axis=1)
    lead = (ranked[:, -1] - ranked[:, -2])[:, None]
    tints = np.clip(lead * to_rgba_array(list(COLOURS))[likeliest] + (1 - lead) * _DOUBT, 0, 1)
    for k in np.unique(likeliest):
        own = likeliest == k
        axes.scatter(x[own], y[own], c=tints[own], s=size**2, marker=MARKERS[k], linewidths=0)


def draw_components(axes: Axes, mixture: Mixture, *, ghost: bool = False) -> None:
    """Numbered ellipses two standard deviations out or, for one feature, weighted bells.

    A ghost is a dotted outline: where a component was before its latest move.
    """
    if mixture.means.shape[1] == 1:
        grid = np.sort(np.append(create_axis_grid(axes.xaxis, 300), mixture.means))
        bells = np.exp(log_joint(grid[:, None], mixture)).T
        outlines = [np.column_stack([grid, bell]) for bell in bells]
        heights = np.minimum(bells.max(axis=1), axes.get_ylim()[1]) / 2
        centres = np.column_stack([mixture.means, heights])
        if not ghost:
            axes.plot(grid, bells.sum(axis=0), "--", color=INK, linewidth=1.2, zorder=3)
    else:
        outlines = list(map(ellipse, mixture.means, mixture.covariances, strict=True))
        centres = mixture.means
    line, width = (":", 1.2) if ghost else ("-", 2)
    for outline, colour in zip(outlines, COLOURS, strict=False):
        axes.plot(*outline.T, line, color=colour, linewidth=width)
    if not ghost and len(centres) > 1:
        draw_centres(axes, centres)


def draw_centres(axes: Axes, centres: Floats) -> None:
    for k, (x, y) in enumerate(centres):
        axes.plot(x, y, "o", color="white", markersize=13, mec=COLOURS[k], mew=1.8, zorder=4 + k)
        axes.text(x, y, str(k + 1), ha="center", va="center_baseline", size=9, zorder=4.5 + k)


def weights_backdrop(axes: Axes, n_components: int) -> None:
    axes.set(xlim=(0.4, n_components + 0.6), ylim=(0, 1.25), yticks=[])
    axes.set_xticks(range(1, n_components + 1))
    axes.spines["left"].set_visible(False)
    label(axes, "Weights π")


def draw_weights(axes: Axes, weights: Floats) -> None:
    numbers = np.arange(1, len(weights) + 1)
    axes.vlines(numbers, 0, weights, colors=list(COLOURS[: len(weights)]), linewidth=18)
    for number, weight in enumerate(weights, start=1):
        axes.text(number, weight + 0.06, f"{weight:.2f}", ha="center", size=9)
