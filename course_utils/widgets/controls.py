"""A stepper's controls. Each can read its own value, and show an error beside itself."""

import html
from collections.abc import Callable, Sequence
from typing import Any

import ipywidgets

from course_utils.models.errors import InputError


class Control(ipywidgets.VBox):
    """An input over the place for its error. `parse` raises InputError to refuse a value."""

    def __init__(
        self, field: Any, width: int, parse: Callable[[Any], Any] = lambda raw: raw
    ) -> None:
        self.field = field
        self.error = ""
        self.parse = parse
        self._notice = ipywidgets.HTML(layout={"display": "none"})
        field.layout.width = "auto"
        layout = {"flex": f"{width} 1 {width}px", "max_width": "100%"}
        super().__init__([field, self._notice], layout=layout)

    def read(self) -> Any:
        return self.parse(self.field.value)

    def report(self, error: Exception | None) -> None:
        """Show an error, or clear it with None."""
        if error is None:
            self.error = ""
        else:
            # Any other exception is a bug, in the course or in a student's function.
            self.error = f"{error}" if isinstance(error, InputError) else f"{error!r}"
        notice = f'<div class="stepper-error" role="alert">{html.escape(self.error)}</div>'
        self._notice.value = notice if self.error else ""
        self._notice.layout.display = None if self.error else "none"


def text_box(name: str, parse: Callable[[str], Any], width: int, placeholder: str = "") -> Control:
    """Takes effect on Enter, or on leaving the box, so half-typed text raises no errors."""
    field = ipywidgets.Text(description=name, placeholder=placeholder, continuous_update=False)
    field.tooltip = "Type, then press Enter"
    return Control(field, width, parse)


def choice(name: str, options: Sequence[Any], width: int) -> Control:
    """A drop-down list of values, or of (label, value) pairs."""
    return Control(ipywidgets.Dropdown(description=name, options=options), width)
