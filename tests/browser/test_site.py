"""The whole site, built from the lessons and opened from its files."""

import os
import re
import shutil
from contextlib import contextmanager
from urllib.parse import unquote, urlsplit

import nbformat
import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from course_utils.publish.site import build_site
from tests.browser.lab import ROOT, StepperHandle

STEMS = sorted(path.stem for path in (ROOT / "notebooks").glob("*.ipynb"))
DECKS = [
    f"{stem}{part}.slides.html"
    for stem in STEMS
    for part in ([".part1", ".part2"] if stem[:2] in ("01", "05", "06", "08") else [""])
]
OVERFLOWING_SLIDES = """async () => {
  const found = [];
  for (const [number, slide] of Reveal.getSlides().entries()) {
    Reveal.slide(number);
    await Promise.all([...slide.querySelectorAll("img")].map((image) => image.decode()));
    await new Promise(requestAnimationFrame);
    const boxes = [slide, ...slide.querySelectorAll(".highlight, .output, mjx-container[display]")];
    const wide = boxes.some((box) => box.scrollWidth > box.clientWidth + 1);
    const bottom = slide.firstElementChild.getBoundingClientRect().bottom;
    if (wide || bottom > 720) found.push([number, bottom, wide, slide.innerText.slice(0, 40)]);
  }
  return found;
}"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    if not shutil.which("npm") and not os.environ.get("REQUIRE_BROWSER"):
        pytest.skip("The site needs npm.")
    folder = tmp_path_factory.mktemp("a site")
    build_site(ROOT / "notebooks", folder)
    return folder


@contextmanager
def opened(site, browser, name, width=1280):
    """Any error, and any request that fails or leaves the site, fails the test."""
    context = browser.new_context(viewport={"width": width, "height": 720})
    page, faults, local = context.new_page(), [], (site.as_uri(), "data:", "about:")
    context.on("weberror", lambda error: faults.append(error.error))
    context.on("console", lambda line: line.type == "error" and faults.append(line.text))
    context.on("request", lambda sent: sent.url.startswith(local) or faults.append(sent.url))
    try:
        page.goto((site / name).as_uri())
        page.evaluate("window.MathJax?.startup.promise")
        yield page
        assert faults == []
    finally:
        context.close()


def test_every_link_and_heading_exists(site):
    pages = {path: BeautifulSoup(path.read_bytes(), "html.parser") for path in site.rglob("*.html")}
    linked = {site / link["href"] for link in pages[site / "index.html"]("a")}
    assert pages.keys() - linked == {site / "index.html"}
    assert set(DECKS) == {path.name for path in pages if "slides" in path.name}
    ids = {path: {unquote(each["id"]) for each in page(id=True)} for path, page in pages.items()}
    for path, page in pages.items():
        for url in (urlsplit(link["href"]) for link in page("a")):
            if not (url.scheme and path.name == "credits.html"):
                target = (path.parent / (url.path or path.name)).resolve(strict=True)
                assert unquote(url.fragment) in ids.get(target, set()) | {""}


def test_the_credits_name_each_licence(site, browser):
    with opened(site, browser, "index.html") as page:
        page.get_by_role("link", name="Licences and credits").click()
        for text in ["Permission is hereby granted", "CC BY-SA 4.0", "WordNet 3.0", "MathJax"]:
            expect(page.locator("main")).to_contain_text(text)


def test_rare_glyphs_and_tex_extensions_load_from_the_site(site, browser):
    formulas = r"$\mathfrak{g} \mathscr{L} \boldsymbol{\mu} \cancel{x} \ce{A <=> B} \text{é Ж}$"
    with opened(site, browser, "00_start_here.html") as page:
        main = page.locator("main")
        main.evaluate("(main, text) => main.textContent = text", formulas)
        page.evaluate("MathJax.typesetPromise()")
        expect(main.locator("mjx-container")).to_have_count(1)
        # An unknown macro is drawn in red, and a missing glyph as <text>.
        expect(main.locator("[data-mjx-error], [fill=red], svg text")).to_have_count(0)


@pytest.mark.parametrize("stem", STEMS)
def test_a_page_works_on_a_phone(site, browser, stem):
    stored = (ROOT / "notebooks" / f"{stem}.ipynb").read_text(encoding="utf-8")
    n_steppers = sum(
        "stepper with" in str(cell.get("outputs")) for cell in nbformat.reads(stored, 4).cells
    )
    with opened(site, browser, f"{stem}.html", width=375) as page:
        assert page.locator("mjx-container").count() > 20
        expect(page.locator("[data-mjx-error]")).to_have_count(0)
        assert not re.search(r"(?<!PRP)\$|Speaker notes\n", page.locator("main").inner_text())

        expect(page.locator(".stepper")).to_have_count(n_steppers)
        for root in page.locator(".stepper").all():
            stepper, menu = StepperHandle(root), root.get_by_label("Preset")
            for number in range(menu.locator("option").count()):
                menu.select_option(index=number)
                expect(stepper.player).to_have_attribute("data-reel", str(number))
                first = stepper.caption.inner_text()
                stepper.press("Next")
                stepper.expect_frame(1)
                stepper.press("Last")
                stepper.expect_frame(stepper.slider.get_attribute("max"))
                assert stepper.caption.inner_text() != first
                assert stepper.picture.evaluate("image => image.naturalWidth") == 1800

        solution = page.locator("details", has=page.get_by_text("Hint 1 of")).first
        expect(solution.locator("pre")).to_be_hidden()
        for fold in solution.locator("summary").all():
            fold.click()
        expect(solution.locator("pre")).to_be_visible()
        page.locator("details").evaluate_all("folds => folds.forEach(fold => fold.open = true)")
        assert page.evaluate("document.documentElement.scrollWidth") <= 375


@pytest.mark.parametrize("deck", DECKS)
def test_no_slide_overflows(site, browser, deck):
    with opened(site, browser, deck) as page:
        expect(page.locator(".reveal.ready")).to_be_visible()
        assert page.evaluate(OVERFLOWING_SLIDES) == []
        # The check must be able to fail.
        page.evaluate("document.querySelector('.sheet').style.height = '800px'")
        assert [number for number, *_ in page.evaluate(OVERFLOWING_SLIDES)] == [0]


def test_arrows_step_a_clicked_stepper_and_otherwise_the_slides(site, browser):
    with opened(site, browser, "03_gaussian_mixtures.slides.html") as page:
        expect(page.locator(".reveal.ready")).to_be_visible()
        while not page.locator(".present .stepper").count():
            page.keyboard.press("ArrowRight")
        stepper, here = (
            StepperHandle(page.locator(".present .stepper")),
            page.evaluate("Reveal.getIndices().h"),
        )
        stepper.picture.click()
        page.keyboard.press("ArrowRight")
        stepper.expect_frame(1)
        assert page.evaluate("Reveal.getIndices().h") == here
        page.keyboard.press("PageDown")  # what a presenter's clicker sends
        assert page.evaluate("Reveal.getIndices().h") == here + 1


def test_speaker_notes_open_in_their_own_window(site, browser):
    with opened(site, browser, "07_multilayer_perceptron.slides.html") as page:
        expect(page.locator(".reveal.ready")).to_be_visible()
        expect(page.get_by_text("Plan, 50 minutes")).to_be_hidden()
        with page.expect_popup() as popup:
            page.keyboard.press("s")
        expect(popup.value.get_by_text("Plan, 50 minutes")).to_be_visible()
