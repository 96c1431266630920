"""The still that stands in for a stepper until its cell is run."""

import textwrap

from PIL import Image

from course_utils.plots.picture import Picture
from course_utils.plots.style import COLOURS, INK, fonts, new_figure, use_course_style


@use_course_style()
def poster(frame: Image.Image, caption: str) -> Image.Image:
    """A frame over its caption and an invitation to run the cell."""
    lines = textwrap.wrap(caption, 118)
    figure = new_figure(38 + 17 * len(lines), fit_labels=False)
    words = "\n".join(lines)
    figure.text(0.01, 0.95, words, va="top", size=9, color=INK, parse_math=False, family=fonts())
    invitation = "▶  This is a still. Run the cell (Shift+Enter) to step through it."
    figure.text(0.01, 0.06, invitation, va="bottom", size=9, weight="bold", color=COLOURS[0])
    strip = Picture.of(figure, caption).image
    whole = Image.new("RGB", (frame.width, frame.height + strip.height))
    whole.paste(frame)
    whole.paste(strip, (0, frame.height))
    return whole
