"""The one stepper of the course: presets and controls around a player."""

import threading
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import ipywidgets
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from PIL.Image import Image

from course_utils.models.errors import InputError
from course_utils.plots.camera import Camera, Film
from course_utils.plots.picture import Picture, data_uri
from course_utils.plots.poster import poster
from course_utils.widgets.controls import Control
from course_utils.widgets.player import Player

# The player asks for any later frames, so that a long film does not hold up its cell.
MOST_OPENING_FRAMES = 41


class Stepper(ipywidgets.VBox):
    """Steps through `make_film(**values)`, where the values are read from `controls`.

    Each preset gives a value for every control. `preset` names the one to open with.
    """

    def __init__(
        self,
        title: str,
        make_film: Callable[..., Film],
        stage: tuple[Figure, Sequence[Axes]],
        controls: Mapping[str, Control],
        presets: Mapping[str, Mapping[str, Any]],
        preset: str | None = None,
    ) -> None:
        if preset is not None and preset not in presets:
            raise InputError(f"There is no preset {preset!r}. Choose from {list(presets)}.")
        self.title, self.controls, self.presets = title, controls, presets
        self.make_film = make_film
        self._camera = Camera(*stage)
        # With kernel subshells turned on in JupyterLab, callbacks run on threads of their own.
        self._drawing = threading.RLock()
        self._filling_in = False

        menu = ipywidgets.Dropdown(
            description="Preset", options=list(presets), value=preset or next(iter(presets))
        )
        menu.style.description_width = "initial"
        self.preset_menu = self._last_touched = Control(menu, width=600)
        self.reset_button = ipywidgets.Button(description="Reset", layout={"width": "80px"})
        self.reset_button.tooltip = "Back to the preset's values and first frame"

        # The opening film is drawn now and unguarded: a fault here should fail the cell.
        self._fill_in_preset()
        self.film = make_film(**{name: control.read() for name, control in controls.items()})
        self.player = Player(aspect_ratio=stage[0].bbox.width / stage[0].bbox.height)
        self._send_reel([self.image(0), *[None] * (len(self.film.captions) - 1)], 0)
        # The controls come last, so that an error beside one never shifts the picture.
        below = ipywidgets.HBox(list(controls.values())).add_class("stepper-controls")
        super().__init__(
            [ipywidgets.HBox([self.preset_menu, self.reset_button]), self.player, below]
        )
        self.add_class("stepper")

        menu.observe(lambda _: self.reset(), "value")
        self.reset_button.on_click(lambda _: self.reset())
        self.player.on_msg(lambda _, request, __: self._send_frame(**request))
        for control in controls.values():
            control.field.observe(lambda _, control=control: self._on_edit(control), "value")

    @property
    def errors(self) -> dict[str, str]:
        """The messages on show, by the name of their control."""
        everything = {"preset": self.preset_menu, **self.controls}
        return {name: control.error for name, control in everything.items() if control.error}

    def reset(self) -> None:
        """Go back to the chosen preset's values and first frame."""
        self._fill_in_preset()
        self._rerun(self.preset_menu, from_the_top=True)

    def type_clicks(self, panel: Axes, into: str) -> None:
        """From now on, a click on the panel types that point into a text box."""

        def on_click(change: Any) -> None:
            across, down = change.new
            pixels = panel.figure.transFigure.transform((across, 1 - down))
            if panel.bbox.contains(*pixels):
                x, y = panel.transData.inverted().transform(pixels)
                self.player.position = 0
                self.controls[into].field.value = f"{x:.2f} {y:.2f}"

        self.player.observe(on_click, "click")

    def frame(self, index: int) -> Image:
        """One frame of the current film, at full size."""
        with self._drawing:
            return self._camera.shoot(self.film, index)

    def image(self, index: int) -> str:
        """One frame of the current film, as a data URI."""
        with self._drawing:
            return self._shoot(self.film, index)

    def _fill_in_preset(self) -> None:
        values = self.presets[self.preset_menu.read()]
        self._filling_in = True
        try:
            for name, control in self.controls.items():
                control.field.value = values[name]
        finally:
            self._filling_in = False

    def _on_edit(self, control: Control) -> None:
        if not self._filling_in:
            self._rerun(control, from_the_top=False)

    def _rerun(self, touched: Control, *, from_the_top: bool) -> None:
        # An exception that left a callback would reach only the log, and the picture would
        # go stale in silence. So every kind is caught, and shown.
        self._last_touched = touched
        self.preset_menu.report(None)
        values = {}
        for name, control in self.controls.items():
            try:
                values[name] = control.read()
                control.report(None)
            except Exception as error:
                control.report(error)
        if len(values) == len(self.controls):
            try:
                self._load(self.make_film(**values), from_the_top)
            except Exception as error:
                touched.report(error)

    def _load(self, film: Film, from_the_top: bool) -> None:
        """Send the visible frame alone. The player then asks for the rest."""
        with self._drawing:
            last = len(film.captions) - 1
            position = 0 if from_the_top else min(self.player.position, last)
            if position and self.player.position == len(self.film.captions) - 1:
                position = last  # whoever was looking at the result wants the new result
            images: list[str | None] = [None] * len(film.captions)
            images[position] = self._shoot(film, position)
            self.film = film
            self._send_reel(images, position)

    def _shoot(self, film: Film, index: int) -> str:
        return data_uri(self._camera.shoot(film, index), self.player.screen_width)

    def _send_reel(self, images: Sequence[str | None], position: int) -> None:
        with self.player.hold_sync():
            self.player.reel = {
                "id": self.player.reel.get("id", -1) + 1,
                "captions": list(self.film.captions),
                "images": images,
                "position": position,
            }
            self.player.position = position

    def _send_opening_frames(self) -> None:
        """Render them on display, so that stepping needs no kernel while later cells run."""
        with self._drawing:
            images = list(self.player.reel["images"])
            for index, image in enumerate(images[:MOST_OPENING_FRAMES]):
                images[index] = image or self.image(index)
            self.player.reel = self.player.reel | {
                "images": images,
                "position": self.player.position,
            }

    def _send_frame(self, reel: int, index: int) -> None:
        with self._drawing:
            if reel != self.player.reel["id"]:
                return
            try:
                self.player.send({"reel": reel, "index": index, "image": self.image(index)})
            except Exception as error:
                self._last_touched.report(error)

    def __repr__(self) -> str:
        return f"{self.title}: a stepper with {len(self.film.captions)} frames."

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """The live widget, with a still of one frame for readers who have no kernel."""
        self._send_opening_frames()
        index = min(self.film.still, len(self.film.captions) - 1)
        caption = self.film.captions[index]
        still = poster(self.frame(index), caption)
        data, metadata = Picture(still, f"{self!r} {caption}")._repr_mimebundle_()
        # The pre-save hook finds the course's widgets by this metadata key.
        return super()._repr_mimebundle_(**options) | data, metadata | {"course_widget": "stepper"}
