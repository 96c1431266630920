"""Draws a stepper's frames quickly, by painting only what moves over a saved backdrop."""

import pickle
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any
from weakref import ref

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from course_utils.plots.picture import pixels_of
from course_utils.plots.style import use_course_style


@dataclass(frozen=True)
class Film:
    """One run of an algorithm, as frames, drawn by ordinary matplotlib calls."""

    captions: Sequence[str]
    # For each panel, `partial(function, **data)` draws its limits, labels and whatever stays still.
    backdrops: Sequence[partial[None]]
    draw_frame: Callable[[Sequence[Axes], int], None]
    still: int = 2  # the frame that stands in for the film in a saved notebook


@lru_cache(maxsize=1)  # a snapshot takes 6 MB, so only the camera in use keeps any
def _layers_of(camera: ref[Camera]) -> list[tuple[object, Any]]:
    """A snapshot after each backdrop, with what that was drawn from."""
    return []


class Camera:
    """Keeps one figure for a stepper's whole life, as making axes costs more than drawing them.

    A new film reuses the backdrops that come before the first one that has changed,
    so list last the panels that change most.
    """

    def __init__(self, figure: Figure, panels: Sequence[Axes]) -> None:
        self._canvas = FigureCanvasAgg(figure)
        self._panels = panels
        for axes in panels:
            axes.set_autoscale_on(False)

    @use_course_style()
    def shoot(self, film: Film, index: int) -> Image.Image:
        try:
            self._paint_backdrops(film.backdrops)
            film.draw_frame(self._panels, index)
            for artist in sorted(self._artists(), key=Artist.get_zorder):
                self._canvas.figure.draw_artist(artist)
            return pixels_of(self._canvas)
        finally:
            self._clear()

    def _paint_backdrops(self, backdrops: Sequence[partial[None]]) -> None:
        layers, figure = _layers_of(ref(self)), self._canvas.figure
        recipes = [(backdrop.func, pickle.dumps(backdrop.keywords)) for backdrop in backdrops]
        while [recipe for recipe, _ in layers] != recipes[: len(layers)]:
            layers.pop()
        if layers:
            self._canvas.restore_region(layers[-1][1])
        else:
            figure.draw_artist(figure.patch)
        for number in range(len(layers), len(backdrops)):
            backdrops[number](self._panels[number])
            figure.draw_artist(self._panels[number])
            layers.append((recipes[number], self._canvas.copy_from_bbox(figure.bbox)))
            self._clear()

    def _artists(self) -> list[Artist]:
        return [
            artist
            for axes in self._panels
            for kind in (axes.images, axes.collections, axes.patches, axes.lines, axes.texts)
            for artist in kind
        ]

    def _clear(self) -> None:
        for artist in self._artists():
            artist.remove()
        for axes in self._panels:
            axes.containers.clear()
