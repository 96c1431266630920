"""The browser half of the stepper. It holds the frames, so stepping needs no kernel."""

from pathlib import Path

import traitlets
from anywidget import AnyWidget

HERE = Path(__file__).parent


class Player(AnyWidget):
    _esm = (HERE / "player.js").read_text(encoding="utf-8")
    _css = (HERE / "player.css").read_text(encoding="utf-8")

    reel = traitlets.Dict().tag(sync=True)  # described at the top of player.js
    position = traitlets.Int().tag(sync=True)
    screen_width = traitlets.Int().tag(sync=True)  # in device pixels; the browser sets it
    click = traitlets.Any().tag(sync=True)  # the latest, as shares of the width and height
    aspect_ratio = traitlets.Float().tag(sync=True)
