"""A ledger of a message's words, beside the running log-odds as a row of arrows."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from course_utils.models.arrays import Floats
from course_utils.plots.sketch import Sketch, sheet, tint
from course_utils.plots.style import COLOURS, GREY, INK, PALE, SOFT

ROWS_SHOWN = 11
_TOP, _ROW = 66, 26
_COLUMNS = (235, 335, 420)
_LEFT, _RIGHT = 490, 880
_BOTTOM = _TOP + _ROW * (ROWS_SHOWN - 0.5)


class Entry(NamedTuple):
    name: str
    cells: tuple[str, str, str]  # its probability in each class, and its weight


def evidence_stage() -> tuple[Figure, list[Axes]]:
    return sheet(385)


def draw_ledger(
    sketch: Sketch, entries: Sequence[Entry], totals: Floats, current: int, classes: Sequence[str]
) -> None:
    """Entries after the current one show only their word. A long ledger scrolls."""
    finite = np.append(totals[np.isfinite(totals)], [-3, 3])
    low, high = finite.min() - 0.08 * np.ptp(finite), finite.max() + 0.08 * np.ptp(finite)
    places = np.interp(np.append(0, totals), [low, high], [_LEFT, _RIGHT])
    _draw_frame(sketch, classes, low, high, zero=places[0])
    first = max(0, min(current - ROWS_SHOWN + 3, len(entries) - ROWS_SHOWN))
    for row, (name, cells) in enumerate(entries[first : first + ROWS_SHOWN], start=first):
        y, is_current = _TOP + _ROW * (row - first), row == current
        if is_current:
            sketch.box((235, y), (460, _ROW), tint(GREY, 0.25))
        colour = INK if row <= current else GREY
        sketch.text((14, y), name, 16, colour, align="left", bold=is_current, room=170)
        if row <= current:
            for x, cell in zip(_COLUMNS, cells, strict=True):
                sketch.text((x, y), cell, 14, bold=is_current and x == _COLUMNS[-1], room=92)
            _draw_move(sketch, y, places[row], places[row + 1], is_current)


def _draw_frame(
    sketch: Sketch, classes: Sequence[str], low: float, high: float, zero: float
) -> None:
    height, middle = _BOTTOM - _TOP + _ROW / 2, (_BOTTOM + _TOP - _ROW / 2) / 2
    for k, edge in enumerate([_LEFT, _RIGHT]):
        sketch.box(((zero + edge) / 2, middle), (abs(edge - zero), height), tint(COLOURS[k], 0.1))
        sketch.text((_COLUMNS[k], 18), "probability", 13, SOFT)
        sketch.text((_COLUMNS[k], 36), f"in {classes[k]}", 14, bold=True, room=94)
    sketch.text((_LEFT, 36), f"← {classes[0]}", 14, align="left", bold=True, room=180)
    sketch.text((_RIGHT, 36), f"{classes[1]} →", 14, align="right", bold=True, room=180)
    sketch.text((_COLUMNS[2], 18), "log ratio:", 13, SOFT)
    sketch.text((_COLUMNS[2], 36), "weight", 14, bold=True)
    sketch.line([(5, _TOP - _ROW / 2), (465, _TOP - _ROW / 2)], PALE)
    sketch.line([(zero, _TOP - _ROW / 2), (zero, _BOTTOM)], SOFT, 1.4)
    for tick in MaxNLocator(7, steps=[1, 2, 5, 10]).tick_values(low, high):
        if low <= tick <= high:
            x = float(np.interp(tick, [low, high], [_LEFT, _RIGHT]))
            sketch.line([(x, _BOTTOM), (x, _BOTTOM + 4)], GREY)
            sketch.text((x, _BOTTOM + 13), f"{tick:g}".replace("-", "−"), 13)
    sketch.text(((_LEFT + _RIGHT) / 2, _BOTTOM + 33), "log-odds so far", 14)


def _draw_move(sketch: Sketch, y: float, before: float, after: float, is_current: bool) -> None:
    if np.isnan(after):
        sketch.text((_LEFT + 10, y), "0 / 0", 14, align="left", bold=True)
        return
    sketch.line([(before, max(y - _ROW, _TOP - _ROW / 2)), (before, y)], GREY)
    colour = COLOURS[int(after > before)]
    if abs(after - before) > 14:
        sketch.arrow([(before, y), (after, y)], colour, 4)
    else:
        sketch.line([(before, y), (after, y)], colour, 4)
    if is_current:
        sketch.disc((after, y), 4, "white", INK, 2)
