"""The static site: an index, a page for each notebook, and a deck for each lecture."""

import os
import tempfile
from base64 import b64decode
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from hashlib import sha256
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import nbformat
from nbclient.exceptions import CellExecutionError
from pygments.formatters import HtmlFormatter

from course_utils.publish.credits import write_credits
from course_utils.publish.lectures import Lecture, lectures_in, slide_type, title_of
from course_utils.publish.manifest import check_site, has_format_1_manifest, publish_site
from course_utils.publish.outputs import REELS, execute_notebook
from course_utils.publish.pages import cells_as_html, write_template
from course_utils.publish.update.lesson_files import find_notebooks
from course_utils.publish.vendor import copy_vendored

MAX_KERNELS = 4


def build_site(
    notebook_directory: Path, site_directory: Path, log: Callable[[str], object] = print
) -> None:
    """The old site stays until the new one is complete. The user's files are never replaced."""
    notebooks = {path: _read_notebook(path) for path in find_notebooks(notebook_directory)}
    if not notebooks:
        raise ValueError(f"There are no notebooks in {notebook_directory}.")
    if "index" in (stems := [path.stem for path in notebooks]):
        raise ValueError("Rename index.ipynb, as index.html is the site's own front page.")
    with tempfile.TemporaryDirectory() as temporary_directory:
        build_directory = Path(temporary_directory)
        _write_assets(build_directory / "assets")
        names = [
            "index.html",
            *(f"{stem}.html" for stem in stems),
            *(name for path in notebooks for name in _name_decks(path, notebooks[path])),
            *(
                path.relative_to(build_directory).as_posix()
                for path in build_directory.rglob("*")
                if path.is_file()
            ),
        ]
        check_site(site_directory, names)
        if has_format_1_manifest(site_directory):
            log(
                f"{site_directory} was built by release 0.1.0, which did not record whether its "
                "files were edited. They will be backed up beside it before they are replaced."
            )

        log(f"Running {len(notebooks)} notebooks, and drawing every frame of their steppers.")
        lessons = []
        worker_count = min(os.process_cpu_count() or 1, MAX_KERNELS)
        pool = ProcessPoolExecutor(worker_count, get_context("spawn"))
        try:
            build_lesson = partial(_build_lesson, build_directory, stems)
            for lesson in pool.map(build_lesson, notebooks, notebooks.values()):
                log(f"  {lesson['title']}")
                lessons.append(lesson)
        finally:
            pool.shutdown(cancel_futures=True)
        write_template(
            build_directory / "index.html",
            "index.html.j2",
            title="Classical machine learning",
            lessons=lessons,
        )
        if backup_directory := publish_site(build_directory, site_directory):
            log(f"The previous site is in {backup_directory}.")


def _read_notebook(path: Path) -> nbformat.NotebookNode:
    try:
        return nbformat.read(path, as_version=4)
    except (ValueError, AttributeError, nbformat.ValidationError) as error:
        raise ValueError(f"{path.name} could not be read: {error}") from None


def _write_assets(asset_directory: Path) -> None:
    (asset_directory / "frames").mkdir(parents=True)
    copy_vendored(asset_directory)
    write_credits(asset_directory)
    code_styles = HtmlFormatter(style="default").get_style_defs(".highlight")
    write_template(asset_directory / "site.css", "site.css", code=code_styles)
    write_template(asset_directory / "site.js", "site.js")


def _name_decks(path: Path, notebook: nbformat.NotebookNode) -> dict[str, Lecture]:
    lectures = lectures_in(notebook)
    return {
        f"{path.stem}{f'.part{number}' * (len(lectures) > 1)}.slides.html": lecture
        for number, lecture in enumerate(lectures, start=1)
    }


def _build_lesson(
    build_directory: Path, stems: list[str], path: Path, notebook: nbformat.NotebookNode
) -> dict[str, Any]:
    try:
        execute_notebook(notebook, path.parent, extension="course_utils.publish.reels")
    except CellExecutionError as error:
        cell = error.traceback.split("------------------")[1]
        raise ValueError(
            f"{path.name} stopped at this cell:{cell}{error.ename}: {error.evalue}"
        ) from None
    except Exception as error:
        raise ValueError(f"{path.name} could not be run: {error}") from None
    _move_frames_to_files(notebook, build_directory)
    cells, title = cells_as_html(notebook, path.parent, stems), title_of(notebook, path.stem)
    page, decks = f"{path.stem}.html", {}
    for deck, lecture in _name_decks(path, notebook).items():
        decks[deck] = lecture.title
        # A link to a heading may lead to another lecture, so it goes to the page.
        slides = [
            [cells[index].replace('href="#', f'href="{page}#') for index in slide]
            for slide in lecture.slides
        ]
        deck_title = f"{title} {lecture.title}".strip()
        write_template(build_directory / deck, "deck.html.j2", title=deck_title, slides=slides)
    write_template(
        build_directory / page,
        "page.html.j2",
        title=title,
        cells=[
            html
            for html, cell in zip(cells, notebook.cells, strict=True)
            if slide_type(cell) != "notes"
        ],
        decks=decks,
        following=[f"{stem}.html" for stem in stems[stems.index(path.stem) + 1 :]][:1],
    )
    return {"title": title, "page": page, "decks": decks}


def _move_frames_to_files(notebook: nbformat.NotebookNode, build_directory: Path) -> None:
    """A page then loads only the frames that are displayed."""
    outputs = (output for cell in notebook.cells for output in cell.get("outputs", []))
    for film in (output.data[REELS] for output in outputs if REELS in output.get("data", {})):
        for reel in film["reels"]:
            for index, image in enumerate(map(b64decode, reel["images"])):
                reel["images"][index] = name = (
                    f"assets/frames/{sha256(image).hexdigest()[:16]}.webp"
                )
                (build_directory / name).write_bytes(image)
