"""The user's matplotlib style changes none of the course's figures, and is left as it was."""

import inspect
import pkgutil
from importlib import import_module

import matplotlib
import matplotlib.style
import pytest

from course_utils import plots
from course_utils.plots.coins import story
from course_utils.plots.networks import activations
from course_utils.plots.picture import Picture
from course_utils.widgets.coins import coin_stepper
from course_utils.widgets.mixtures import mixture_stepper
from course_utils.widgets.trellis import trellis_stepper

USER_STYLE = ["dark_background", {"font.size": 30, "axes.grid": True, "text.usetex": True}]


@pytest.mark.parametrize(
    "draw", [activations, story, coin_stepper, mixture_stepper, trellis_stepper]
)
def test_pixels_do_not_depend_on_the_users_style(draw):
    def render():
        return draw()._repr_mimebundle_()[0]["image/png"]

    expected = render()
    with matplotlib.style.context(USER_STYLE):
        assert render() == expected
        assert matplotlib.rcParams["text.color"] == "white"


def test_every_function_that_returns_a_picture_applies_the_course_style():
    modules = pkgutil.iter_modules(plots.__path__, f"{plots.__name__}.")
    functions = [
        function
        for module in modules
        for _, function in inspect.getmembers(import_module(module.name), inspect.isfunction)
        if function.__annotations__.get("return") is Picture
    ]
    assert len(functions) > 25
    assert [function for function in functions if not hasattr(function, "__wrapped__")] == []
