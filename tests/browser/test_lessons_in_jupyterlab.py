import re

import nbformat
import pytest
from playwright.sync_api import expect

from tests.browser.lab import ROOT

NAMES = sorted(path.name for path in (ROOT / "notebooks").glob("*.ipynb"))
LAST_WORDS = re.compile(
    "converged|t = 10,000|Order [46]|best path is|all paths|No path is left|[Vv]erdict|N = 1,000|"
    "stop here|diverged|Softmax fits|Back in two features"
)


def stored_pictures(path):
    cells = nbformat.read(path, 4).cells
    outputs = [output.get("data", {}) for cell in cells for output in cell.get("outputs", [])]
    return [data["text/plain"] for data in outputs if "image/png" in data]


def expect_every_picture(page, alts):
    pictures = page.locator(".jp-OutputArea-output img")
    expect(pictures).to_have_count(len(alts))
    assert pictures.evaluate_all("images => images.map(image => image.alt)") == alts
    pictures.evaluate_all("images => Promise.all(images.map(image => image.decode()))")
    expect(page.get_by_text("Error displaying widget")).to_have_count(0)


@pytest.mark.parametrize("name", NAMES)
def test_open_run_all_step_every_preset_then_save_and_reopen(lab, name):
    alts = stored_pictures(ROOT / "notebooks" / name)
    titles = [alt.split(":")[0] for alt in alts if "a stepper with" in alt]
    with lab.open(name) as tab:
        expect_every_picture(tab.page, alts)
        # The tag PRP$ is the one dollar sign that is meant to be seen.
        stray = re.compile(r"(?<!PRP)\$")
        expect(tab.page.locator(".jp-RenderedMarkdown").filter(has_text=stray)).to_have_count(0)
        assert tab.page.locator("mjx-container").count() > 20
        expect(tab.page.locator("mjx-merror")).to_have_count(0)

        tab.run_all()
        expect(tab.page.locator(".stepper")).to_have_count(len(titles))
        tested_presets = set()
        for index, title in enumerate(titles):
            stepper = tab.stepper(index)
            menu = stepper.field("Preset")
            others = menu.locator("option:not(:checked)").all_text_contents()
            # A lesson may show one stepper again. Each copy changes its preset at least once.
            for preset in [p for p in others if (title, p) not in tested_presets] or others[:1]:
                tested_presets.add((title, preset))
                with stepper.redrawn():
                    menu.select_option(label=preset)
                stepper.expect_frame(0)
                stepper.press("Last")
                stepper.expect_frame(stepper.slider.get_attribute("max"))
                expect(stepper.caption).to_contain_text(LAST_WORDS)
            expect(stepper.errors).to_have_count(0)
        tab.command("docmanager:save")
    assert (lab.folder / name).read_bytes() != (ROOT / "notebooks" / name).read_bytes()
    with lab.open(name) as tab:
        expect_every_picture(tab.page, alts)


def test_type_a_message_and_step_through_its_words(lab):
    code = "from course_utils.widgets.evidence import evidence_stepper\nevidence_stepper()"
    with lab.open(lab.write(code)) as tab:
        tab.run_all()
        stepper = tab.stepper()
        with stepper.redrawn():
            stepper.type("Message", "Sorry, zzyzx: LATER")
        for words in ["“sorry”", "“zzyzx” is not in the vocabulary", "“later”", "Verdict: ham"]:
            stepper.press("Next")
            expect(stepper.caption).to_contain_text(words)


def test_hints_unfold_one_at_a_time(lab):
    with lab.open("02_em_coin_toss.ipynb") as tab:
        output = tab.page.locator(".jp-OutputArea").filter(has_text="Not solved yet").first
        for fold in ["Hint 1 of 3", "Hint 2 of 3", "Hint 3 of 3", "Solution"]:
            expect(output.locator("summary:visible").last).to_have_text(fold)
            expect(output.locator("pre")).to_be_hidden()
            output.get_by_text(fold, exact=True).click()
        expect(output.locator("pre")).to_be_visible()
