"""An executed notebook as HTML. nbconvert renders the cells, and our templates lay them out."""

import mimetypes
import re
from base64 import b64encode
from collections.abc import Collection
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import jinja2
from nbconvert import HTMLExporter
from nbformat import NotebookNode

from course_utils.publish.lectures import slide_type
from course_utils.publish.outputs import REELS

HERE = Path(__file__).parent
TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader([HERE / "templates", HERE.parent / "widgets"]),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
)
_BETWEEN_CELLS = "<!-- the end of a cell -->"
_PRIORITY = [
    REELS,
    "text/html",
    "text/markdown",
    "image/svg+xml",
    "text/latex",
    "image/png",
    "image/jpeg",
    "text/plain",
]


def write_template(path: Path, template_name: str, **values: Any) -> None:
    path.write_bytes(TEMPLATES.get_template(template_name).render(values).encode())


def cells_as_html(notebook: NotebookNode, folder: Path, stems: Collection[str]) -> list[str]:
    """One piece for each cell. Links to the notebooks called `stems` lead to their pages."""
    exporter = HTMLExporter(
        template_file=str(HERE / "templates/cells.html.j2"),
        anchor_link_text="",
        config={"NbConvertBase": {"display_data_priority": _PRIORITY}},
    )
    exporter.register_filter("slide_type", slide_type)
    resources = {"metadata": {"path": str(folder)}, "between": _BETWEEN_CELLS, "reels": REELS}
    html, _ = exporter.from_notebook_node(notebook, resources)

    def to_page(link: re.Match[str]) -> str:
        return f'href="{link[1]}.html' if unquote(link[1]) in stems else link[0]

    # nbconvert's own `embed_images` closes every fold where it opens.
    def embedded(image: re.Match[str]) -> str:
        file = folder / unquote(image[2])
        kind = mimetypes.guess_type(file)[0]
        return f'{image[1]}data:{kind};base64,{b64encode(file.read_bytes()).decode()}"'

    html = re.sub(r'(<img\b[^>]*? src=")(?!\w+:|//)([^"]+)"', embedded, html)
    return re.sub(r'href="(?:\./)?([^"/]+)\.ipynb', to_page, html).split(_BETWEEN_CELLS)[:-1]
