"""An IPython extension for the site's kernels: a stepper is shown as all its presets' frames."""

import io
from base64 import b64encode
from typing import Any

from course_utils.publish.outputs import REELS
from course_utils.widgets.stepper import Stepper

_frames_by_run: dict[tuple[str, ...], list[str]] = {}


def load_ipython_extension(shell: Any) -> None:
    shell.display_formatter.mimebundle_formatter.for_type(Stepper, _as_reels)


def _as_reels(stepper: Stepper) -> dict[str, Any]:
    menu, reels = stepper.preset_menu.field, {}
    opening = menu.value
    for name in [*(each for each in stepper.presets if each != opening), opening]:
        menu.value = name
        if stepper.errors:
            raise ValueError(f"{stepper.title}, preset {name!r}: {stepper.errors}")
        captions = list(stepper.film.captions)
        reels[name] = {
            "name": name,
            "captions": captions,
            "images": _render_frames(stepper),
        }
    film = {
        "title": stepper.title,
        "aspect_ratio": stepper.player.aspect_ratio,
        "opening": list(stepper.presets).index(opening),
        "reels": [reels[name] for name in stepper.presets],
    }
    return {REELS: film, "text/plain": repr(stepper)}


def _render_frames(stepper: Stepper) -> list[str]:
    """A lesson may display one stepper several times, so each of its runs is rendered once."""
    captions = stepper.film.captions
    first, last = _encode_frame(stepper, 0), _encode_frame(stepper, len(captions) - 1)
    key = (first, last, *captions)
    if key not in _frames_by_run:
        middle = [_encode_frame(stepper, index) for index in range(1, len(captions) - 1)]
        _frames_by_run[key] = [first, *middle, last][: len(captions)]
    return _frames_by_run[key]


def _encode_frame(stepper: Stepper, index: int) -> str:
    """WebP is slower to write than the live stepper's JPEG, but a third of the size."""
    file = io.BytesIO()
    stepper.frame(index).save(file, "webp", quality=85, method=0)
    return b64encode(file.getvalue()).decode()
