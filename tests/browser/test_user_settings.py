"""A plain `jupyter lab`, with the user's and the administrator's own settings."""

import json

import nbformat
import pytest
from playwright.sync_api import expect

from course_utils.publish.widget_references import WIDGET_STATE
from tests.browser.lab import PLAIN_JUPYTERLAB, serve

STEPPER = "from course_utils.widgets.bound import bound_stepper\nbound_stepper()"
PROGRESS_BAR = "from course_utils.widgets.progress import ProgressBar\nProgressBar()(1)"
OWN_WIDGET = "import ipywidgets\nipywidgets.Button(description='Mine')"
ADMIN_SHORTCUT = {"command": "deck:toggle", "keys": ["F7"], "selector": "body"}


@pytest.fixture(scope="module")
def lab(browser, tmp_path_factory):
    directory = tmp_path_factory.mktemp("plain-lab")
    (directory / "settings/overrides.d").mkdir(parents=True)
    overrides = {
        "@jupyterlab/shortcuts-extension:shortcuts": {"shortcuts": [ADMIN_SHORTCUT]},
        "@jupyter-widgets/jupyterlab-manager:plugin": {"saveState": True},
    }
    (directory / "settings/overrides.d/admin.json").write_text(json.dumps(overrides))
    command = [*PLAIN_JUPYTERLAB, f"--LabApp.app_settings_dir={directory / 'settings'}"]
    with serve(directory, browser, command) as lab:
        yield lab


def test_a_saved_notebook_has_a_still_and_no_frames(lab):
    name = lab.write(STEPPER, PROGRESS_BAR, OWN_WIDGET)
    with lab.open(name) as tab:
        for _ in range(3):
            tab.run_all()
            tab.stepper().expect_every_frame()
        tab.command("docmanager:save")
    content = (lab.folder / name).read_text(encoding="utf-8")
    assert "data:image/jpeg" not in content
    models = nbformat.reads(content, 4).metadata.widgets[WIDGET_STATE].state.values()
    assert {model.model_name for model in models} == {
        "ButtonModel",
        "ButtonStyleModel",
        "LayoutModel",
    }
    with lab.open(name) as tab:
        expect(tab.page.get_by_alt_text("a stepper with")).to_be_visible()
        expect(tab.page.get_by_role("button", name="Mine")).to_be_visible()
        expect(tab.page.get_by_text("Error displaying widget")).to_have_count(0)


def test_a_stepper_in_the_users_container_keeps_one_frame(lab):
    code = STEPPER.replace(
        "\nbound_stepper()", "\nimport ipywidgets as w\nw.VBox([bound_stepper()])"
    )
    name = lab.write(code)
    with lab.open(name) as tab:
        tab.run_all()
        tab.stepper().expect_every_frame()
        tab.command("docmanager:save")
    assert (lab.folder / name).read_text(encoding="utf-8").count("data:image/jpeg") == 1
    with lab.open(name) as tab:
        tab.stepper().expect_frame(0)


def test_the_administrators_shortcuts_and_the_decks_both_work(lab):
    with lab.open("00_start_here.ipynb") as tab:
        tab.page.locator(".jp-Cell .jp-InputPrompt").first.click()
        tab.page.keyboard.press("F7")
        expect(tab.page.locator("body")).to_have_attribute("data-jp-deck-mode", "presenting")
        second_cell = tab.page.locator(".jp-Notebook .jp-Cell").nth(1)
        expect(second_cell).not_to_contain_class("jp-deck-mod-visible")
        tab.page.keyboard.press("PageDown")
        expect(second_cell).to_contain_class("jp-deck-mod-visible")
