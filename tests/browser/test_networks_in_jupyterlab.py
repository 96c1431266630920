from playwright.sync_api import expect

ENDLESS = """
from course_utils import SkipGram, datasets
from course_utils.widgets.progress import ProgressBar
words = datasets.plain_letters(datasets.alice()).split()
model = SkipGram(epochs=3000)
model.fit([words], progress=ProgressBar("Reading"))
"""


def test_training_shows_its_progress_and_stops_cleanly(lab):
    with lab.open(lab.write(ENDLESS, "model.trace_.stop, len(model.most_similar('alice'))")) as tab:
        tab.command("notebook:run-cell-and-select-next", wait=False)
        expect(tab.page.get_by_text("2%. Press ■ to stop.")).to_be_visible()
        tab.command("notebook:interrupt-kernel")
        output = tab.page.locator(".jp-OutputArea").first
        expect(output).to_contain_text("rounds of training.")
        expect(output).not_to_contain_text("Traceback")
        tab.command("notebook:run-cell")
        expect(tab.page.get_by_text("('interrupted', 10)")).to_be_visible()


def test_a_click_decodes_the_point_under_the_pointer(lab):
    code = "from course_utils.widgets.codes import decoder_stepper\ndecoder_stepper()"
    with lab.open(lab.write(code)) as tab:
        tab.run_all()
        stepper = tab.stepper()
        stepper.press("Last")
        size = stepper.picture.bounding_box()
        with stepper.redrawn():  # the bottom left of the plane
            stepper.picture.click(position={"x": 0.1 * size["width"], "y": 0.85 * size["height"]})
        stepper.expect_frame(0)
        expect(stepper.caption).to_contain_text("h = (−1")
        expect(stepper.caption).to_contain_text(", −1")
