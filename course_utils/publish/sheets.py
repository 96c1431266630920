"""Printable problem sheets, and their keys."""

from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path

from nbconvert.filters.markdown_mistune import markdown2html_mistune

from course_utils.publish.files import write_atomically
from course_utils.publish.pages import TEMPLATES
from course_utils.quiz import problems


def write_quiz(lessons: Sequence[int], seed: int, n_variants: int, folder: Path) -> list[Path]:
    """The sheets in one file and the keys in another. Each variant starts a new page."""
    variants = list(zip(*(problems(lesson, seed, n_variants) for lesson in lessons), strict=True))
    template = TEMPLATES.get_template("quiz.html.j2")
    # Whoever knows the seed can draw the key, so the sheets carry only a mark that matches them up.
    mark = sha256(repr(variants).encode()).hexdigest()[:6]
    stem = f"lesson-{'-'.join(f'{lesson:02}' for lesson in lessons)}-quiz-{mark}"
    pages = {
        folder / f"{stem}-{kind}.html": template.render(
            variants=variants,
            lessons=lessons,
            seed=seed,
            mark=mark,
            is_key=kind == "keys",
            markdown=markdown2html_mistune,
        )
        for kind in ("sheets", "keys")
    }
    for path, page in pages.items():
        if path.exists() and path.read_bytes() != page.encode():
            raise ValueError(
                f"{path} exists and differs, so it may hold your edits. Move it first."
            )
    folder.mkdir(parents=True, exist_ok=True)
    for path, page in pages.items():
        write_atomically(path, page.encode())
    return list(pages)
