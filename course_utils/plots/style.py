"""The look that every picture shares."""

import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from functools import cache
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib import font_manager, rc_context, rcParams, rcParamsDefault
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

# Okabe and Ito's colour-blind safe palette. Class or component k always has colour and marker k.
COLOURS = ("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00")
MARKERS = ("o", "^", "s", "D", "v", "P")
# For the ten digits, and a reader's own classes. Shapes tell these apart, and colours only help.
CLASS_COLOURS = (*COLOURS, "#222222", "#7B3294", "#8C8C8C", "#8C510A")
CLASS_MARKERS = (*MARKERS, "X", "<", ">", "p")
INK = "#222222"
SOFT = "#595959"
GREY = "#8C8C8C"
PALE = "#D9D9D9"

# An inch is shown as 108 CSS pixels, which makes matplotlib's 10-point text 15 pixels tall.
PIXELS_PER_INCH = 108
# Twice as many are drawn, for high-density screens.
DENSITY = 2
WIDTH = 900

_FALLBACK_FONTS = {"East Asian": "wqy-microhei.ttc", "Devanagari": "NotoSansDevanagari-Regular.ttf"}


_DEFAULT_RC_PARAMS: dict[Any, Any] = {
    key: rcParamsDefault[key] for key in rcParamsDefault if key not in ("backend", "interactive")
}
_rc_params_lock = threading.RLock()  # rcParams is global, and widget callbacks may run on threads


@contextmanager
def use_course_style() -> Iterator[None]:
    """Draw with matplotlib's defaults, whatever the user's style, and restore theirs afterwards."""
    with _rc_params_lock:
        # Validating every parameter, as `style.context("default")` does, would slow each frame.
        overrides = {
            key: value for key, value in _DEFAULT_RC_PARAMS.items() if rcParams[key] != value
        }
        with rc_context(overrides) if overrides else nullcontext():
            yield


def state_colour(k: int) -> str:
    """States past the palette's end are grey. Every state also carries its name."""
    return COLOURS[k] if k < len(COLOURS) else GREY


def new_figure(height: int, *, fit_labels: bool = True) -> Figure:
    """A full-width figure, `height` CSS pixels tall."""
    return Figure(
        figsize=(WIDTH / PIXELS_PER_INCH, height / PIXELS_PER_INCH),
        dpi=PIXELS_PER_INCH * DENSITY,
        facecolor="white",
        layout="constrained" if fit_labels else None,
    )


def new_panels(count: int, height: int = 320, **sharing: Any) -> tuple[Figure, list[Axes]]:
    """A row of panels for a still picture."""
    figure = new_figure(height)
    return figure, [tidy(axes) for axes in figure.subplots(1, count, squeeze=False, **sharing)[0]]


def fixed_panels(height: int, *boxes: tuple[int, int, int, int]) -> tuple[Figure, list[Axes]]:
    """Panels that never move, for a stepper. A box is (left, bottom, width, height) in pixels."""
    figure = new_figure(height, fit_labels=False)
    panels = [
        tidy(figure.add_axes((left / WIDTH, bottom / height, across / WIDTH, up / height)))
        for left, bottom, across, up in boxes
    ]
    # Pinning the labels also spares matplotlib measuring every tick to place them.
    for axes, (_, _, across, up) in zip(panels, boxes, strict=True):
        axes.xaxis.set_label_coords(0.5, -26 / up)
        axes.yaxis.set_label_coords(-44 / across, 0.5)
    return figure, panels


def tidy(axes: Axes) -> Axes:
    axes.spines[["top", "right"]].set_visible(False)
    axes.spines[["left", "bottom"]].set_color(GREY)
    axes.tick_params(color=GREY, labelsize=9, length=3, pad=2)
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    return axes


def label(axes: Axes, title: str = "", x: str = "", y: str = "") -> None:
    """Title a panel and name its axes. The words are shown as typed, never as mathtext."""
    as_typed: dict[str, Any] = {"parse_math": False, "fontfamily": fonts(), "fontsize": 10}
    axes.set_title(title, y=1, fontweight="bold", **as_typed)
    axes.set_xlabel(x, **as_typed)
    axes.set_ylabel(y, **as_typed)


def steps_axis(axes: Axes, n_steps: int) -> None:
    """Step n lies at log(1 + n), so that the first few can be seen."""
    ticks = [0, 1, 3, 10, 30] if n_steps < 100 else [0, 10, 100, 1000]
    ticks = [tick for tick in ticks if tick <= n_steps]
    axes.set_xticks(np.log1p(ticks), map(str, ticks))
    axes.set_xlim(-0.1, np.log1p(n_steps) + 0.1)


def shortened(words: str, most: int) -> str:
    return words if len(words) <= most else f"{words[: most - 1]}…"


def legend(axes: Axes, handles: Sequence[Any], names: Sequence[str], **placing: Any) -> None:
    """A key whose names are shown as typed."""
    key = axes.legend(handles, [""] * len(names), frameon=False, fontsize=9, **placing)
    for text, name in zip(key.get_texts(), names, strict=True):
        text.set(text=name, parse_math=False, fontfamily=fonts())


def line_key(axes: Axes, styles: Mapping[str, Mapping[str, Any]]) -> None:
    """A key for a stepper's backdrop, where a legend would outlast the film that it belongs to."""
    for row, (name, style) in enumerate(styles.items()):
        height = 1 - (12 + 19 * row) * DENSITY / axes.bbox.height
        sample = Line2D([0.27, 0.35, 0.43], [height] * 3, markevery=[1], transform=axes.transAxes)
        axes.add_line(sample).set(**style)
        axes.text(0.47, height, name, va="center", size=9, transform=axes.transAxes)


@cache
def fonts() -> list[str]:
    """The course's font, and its fallbacks for other scripts. Those have no true bold."""
    for (name, file_name), weight in product(_FALLBACK_FONTS.items(), (400, 700)):
        path = Path(__file__).parent / "fonts" / file_name
        entry = font_manager.FontEntry(str(path), name=name, weight=weight)
        font_manager.fontManager.ttflist.append(entry)
    return ["DejaVu Sans", *_FALLBACK_FONTS]
