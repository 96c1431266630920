from itertools import cycle

import nbformat
from playwright.sync_api import expect

from course_utils.publish.lectures import lectures_in, slide_type
from tests.browser.lab import StepperHandle

NAME = "03_gaussian_mixtures.ipynb"


def test_a_lesson_is_presented_with_live_widgets(lab):
    with lab.open(NAME, height=720) as tab:
        page = tab.page
        tab.run_all()
        page.locator(".jp-Cell .jp-InputPrompt").first.click()
        page.get_by_role("button", name="Toggle Deck").click()
        expect(page.locator("body")).to_have_attribute("data-jp-deck-mode", "presenting")
        expect(page.locator(".jp-Cell:visible").first).to_contain_text("Gaussian mixtures")
        expect(page.get_by_text("Speaker notes").locator("visible=true")).to_have_count(0)

        notebook = nbformat.read(lab.folder / NAME, 4)
        first_stepper = next(
            n for n, cell in enumerate(notebook.cells) if "stepper()" in cell.source
        )
        (lecture,) = lectures_in(notebook)
        shown = [n for slide in lecture.slides for n in slide if 0 < n <= first_stepper]
        shown = [n for n in shown if slide_type(notebook.cells[n]) != "notes"]
        for place, key in zip(shown, cycle(["Space", "PageDown"])):
            cell = page.locator(".jp-Notebook .jp-Cell").nth(place)
            expect(cell).not_to_contain_class("jp-deck-mod-visible")
            page.keyboard.press(key)
            expect(cell).to_contain_class("jp-deck-mod-visible")
            expect(cell).to_be_in_viewport()
        on_show = page.locator(".stepper:visible")
        stepper = StepperHandle(on_show)
        stepper.picture.click()
        page.keyboard.press("ArrowRight")
        stepper.expect_frame(1)
        with stepper.redrawn():
            stepper.field("Preset").select_option(index=1)
        expect(stepper.picture).to_be_in_viewport(ratio=1)
