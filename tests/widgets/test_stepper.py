import pytest

from course_utils import InputError
from course_utils.plots.camera import Film
from course_utils.plots.style import fixed_panels
from course_utils.widgets.controls import text_box
from course_utils.widgets.stepper import Stepper


def counting_film(length, offset):
    """Fails as a whole at length 0, and at frame 4 alone when the offset is 13."""
    if length == 0:
        raise InputError("<b>nothing</b> to show")

    def draw_frame(panels, index):
        if (offset, index) == (13, 4):
            raise KeyError("unlucky")
        panels[0].text(0, 0, str(offset + index))

    return Film([str(offset + index) for index in range(length)], [], draw_frame)


def counter(preset=None):
    controls = {name: text_box(name, int, 50) for name in ("length", "offset")}
    presets = {"five": {"length": "5", "offset": "0"}, "two": {"length": "2", "offset": "7"}}
    stage = fixed_panels(60, (10, 10, 40, 40))
    return Stepper("Counting", counting_film, stage, controls, presets, preset)


@pytest.fixture
def stepper():
    return counter()


def ask(stepper, monkeypatch, **request):
    """Ask for a frame as the browser does, and give the replies."""
    replies = []
    monkeypatch.setattr(stepper.player, "send", replies.append)
    stepper.player._handle_custom_msg(request, [])
    return replies


def test_the_opening_frames_are_all_drawn(stepper):
    stepper._repr_mimebundle_()
    assert len(set(filter(None, stepper.player.reel["images"]))) == 5


def test_an_edit_sends_the_visible_frame_and_the_rest_on_request(stepper, monkeypatch):
    stepper.player.position = 2
    stepper.controls["offset"].field.value = "20"
    reel = stepper.player.reel
    assert [bool(image) for image in reel["images"]] == [False, False, True, False, False]
    (reply,) = ask(stepper, monkeypatch, reel=reel["id"], index=3)
    assert reply == {"reel": reel["id"], "index": 3, "image": stepper.image(3)}
    assert ask(stepper, monkeypatch, reel=reel["id"] - 1, index=3) == []


@pytest.mark.parametrize(("position", "length", "after"), [(2, 9, 2), (3, 2, 1), (4, 9, 8)])
def test_an_edit_keeps_the_place(stepper, position, length, after):
    stepper.player.position = position
    stepper.controls["length"].field.value = str(length)
    assert stepper.player.position == stepper.player.reel["position"] == after


def test_a_preset_runs_once_and_reset_returns_to_it(stepper):
    stepper.preset_menu.field.value = "two"
    assert (stepper.player.reel["id"], stepper.film.captions) == (1, ["7", "8"])
    stepper.player.position = 1
    stepper.controls["length"].field.value = "oops"
    stepper.reset_button.click()
    assert (stepper.errors, stepper.player.position) == ({}, 0)
    assert stepper.controls["length"].field.value == "2"


def test_an_error_stays_with_its_control_and_the_last_good_picture_stays(stepper):
    good = stepper.player.reel
    stepper.controls["length"].field.value = "oops"
    stepper.controls["offset"].field.value = "3"
    assert list(stepper.errors) == ["length"]
    assert stepper.player.reel is good
    stepper.controls["length"].field.value = "1"
    assert (stepper.errors, stepper.film.captions) == ({}, ["3"])


def test_a_refused_run_is_reported_as_text(stepper):
    stepper.controls["length"].field.value = "0"
    assert stepper.errors == {"length": "<b>nothing</b> to show"}
    assert "&lt;b&gt;" in stepper.controls["length"].children[1].value


def test_a_fault_in_a_later_frame_is_shown(stepper, monkeypatch):
    stepper.controls["offset"].field.value = "13"
    ask(stepper, monkeypatch, reel=1, index=4)
    assert stepper.errors == {"offset": "KeyError('unlucky')"}


def test_an_unknown_preset_lists_the_known_ones():
    assert counter("two").film.captions == ["7", "8"]
    with pytest.raises(ValueError, match="'five', 'two'"):
        counter("three")
