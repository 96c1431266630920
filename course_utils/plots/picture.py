"""A finished picture with its alt text, ready for a notebook to show."""

import base64
import html
import io
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from course_utils.plots.style import DENSITY


def pixels_of(canvas: FigureCanvasAgg) -> Image.Image:
    return Image.frombytes("RGB", canvas.get_width_height(), canvas.buffer_rgba(), "raw", "RGBX")


def data_uri(frame: Image.Image, screen_width: int = 0) -> str:
    """A frame for a screen that gives it `screen_width` device pixels, or 0 if that is unknown.

    JPEG is written five times quicker than PNG or WebP. Double density hides its losses;
    an ordinary screen gets a quarter of the pixels, at a quality that has none to see.
    """
    quality = 90
    if 0 < screen_width <= frame.width / DENSITY:
        frame, quality = frame.reduce(DENSITY), 98
    return "data:image/jpeg;base64," + _encode(frame, "jpeg", quality=quality, subsampling="4:4:4")


def _encode(image: Image.Image, file_format: str, **options: Any) -> str:
    file = io.BytesIO()
    image.save(file, file_format, **options)
    return base64.b64encode(file.getvalue()).decode()


def _in_256_colours(image: Image.Image) -> Image.Image:
    """The commonest colours stay exact, or two pale regions could merge into one."""
    counted = sorted(image.getcolors(2**18) or [])
    exact = np.array([colour for _, colour in counted[-56:]], dtype=np.uint8).reshape(-1, 3)
    rough = image.quantize(200, method=Image.Quantize.MAXCOVERAGE)
    palette = np.reshape(rough.getpalette() or [], (-1, 3)).astype(np.uint8)
    places, (red, green, blue) = np.array(rough), map(np.asarray, image.split())
    for place, (r, g, b) in enumerate(exact, start=len(palette)):
        places[(red == r) & (green == g) & (blue == b)] = place
    result = Image.fromarray(places)
    result.putpalette(np.vstack([palette, exact]).tobytes())
    return result


@dataclass(frozen=True, repr=False)
class Picture:
    image: Image.Image
    alt: str

    @classmethod
    def of(cls, figure: Figure, alt: str) -> Self:
        canvas = FigureCanvasAgg(figure)
        canvas.draw()
        return cls(pixels_of(canvas), alt)

    def __repr__(self) -> str:
        return self.alt

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        # JupyterLab gives a PNG output no alt text, so it gets HTML; other viewers take the PNG.
        # Both are stored in the notebook, and 256 colours keep them small.
        image = _in_256_colours(self.image)
        width = image.width // DENSITY
        source = "data:image/webp;base64," + _encode(
            image, "webp", lossless=True, method=1, quality=0
        )
        tag = f'<img alt="{html.escape(self.alt)}" width="{width}" src="{source}">'
        data = {"text/plain": self.alt, "text/html": tag, "image/png": _encode(image, "png")}
        return data, {"image/png": {"width": width, "alt": self.alt}}
