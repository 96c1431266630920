import base64
import io
from functools import partial

import matplotlib
import numpy as np
import pytest
from PIL import Image

from course_utils.plots.camera import Camera, Film
from course_utils.plots.mixture_panels import draw_points, mixture_stage
from course_utils.plots.picture import Picture
from course_utils.plots.regions import draw_classes, draw_regions
from course_utils.plots.sketch import tint
from course_utils.plots.style import COLOURS, fixed_panels, label, legend, new_panels


def film(title):
    def draw_frame(panels, index):
        panels[0].plot([0, 1], [index / 4, 1], color="black")
        panels[0].text(0.5, 0.5, str(index))
        if index == 3:
            raise ZeroDivisionError

    return Film(
        ["caption"] * 4,
        [partial(label, title=each) for each in ("same", title, "same")],
        draw_frame,
    )


def test_a_frame_does_not_depend_on_what_was_drawn_before():
    used, first, second = Camera(*mixture_stage()), film("A"), film("B")
    other = used.shoot(first, 0)
    with pytest.raises(ZeroDivisionError):
        used.shoot(second, 3)
    assert used.shoot(second, 1) == Camera(*mixture_stage()).shoot(second, 1) != other


@pytest.mark.parametrize("name", ["<b>x</b>", "PRP$", "$a$", "_x", r"$\nonsense$"])
def test_text_stays_text(name):
    figure, (axes,) = new_panels(1)
    label(axes, name, name, name)
    legend(axes, axes.plot([0, 1]), [name])
    data, _ = Picture.of(figure, name)._repr_mimebundle_()
    for text in (axes.title, axes.xaxis.label, axes.yaxis.label, *axes.get_legend().get_texts()):
        assert (text.get_text(), text.get_parse_math()) == (name, False)
    assert "<b>" not in data["text/html"]


def test_pale_regions_keep_their_own_colours_when_stored():
    pixels = np.random.default_rng(0).integers(256, size=(60, 60, 3), dtype=np.uint8)
    pixels[: len(COLOURS)] = 255 * np.array([[tint(colour)] for colour in COLOURS])
    data, _ = Picture(Image.fromarray(pixels), "")._repr_mimebundle_()
    stored = np.array(Image.open(io.BytesIO(base64.b64decode(data["image/png"]))).convert("RGB"))
    np.testing.assert_array_equal(stored[: len(COLOURS)], pixels[: len(COLOURS)])
    assert np.abs(stored.astype(int) - pixels).mean() < 16


def test_a_sure_point_has_its_colour_and_a_doubtful_one_is_grey():
    _, (axes,) = new_panels(1)
    draw_points(axes, np.eye(2), np.array([[0.5, 0.5], [0.0, 1.0]]))
    (doubtful,), (sure,) = (markers.get_facecolors() for markers in axes.collections)
    assert len(set(doubtful[:3])) == 1
    assert matplotlib.colors.to_hex(sure).upper() == COLOURS[1]


def test_points_and_regions_are_drawn_where_the_data_put_them():
    figure, (axes,) = fixed_panels(300, (0, 0, 900, 300))
    axes.set(xlim=(0, 9), ylim=(0, 3))
    draw_regions(axes, lambda grid: grid[:, 0] - 4)
    draw_classes(axes, np.array([[1.0, 2.0], [7.0, 1.0]]), np.array([1, 0]), size=12)
    image = Picture.of(figure, "").image
    expected = {
        (1, 2): tint(COLOURS[1], 1),
        (7, 1): tint(COLOURS[0], 1),
        (2, 1): tint(COLOURS[0]),
        (6, 2): tint(COLOURS[1]),
    }
    for (x, y), colour in expected.items():
        pixel = image.getpixel((200 * x, 200 * (3 - y)))
        np.testing.assert_allclose(pixel, 255 * np.array(colour), atol=2)
