"""The site's page of licences and credits."""

import re
from importlib import metadata
from pathlib import Path

from nbconvert.filters.markdown_mistune import markdown2html_mistune

from course_utils.publish.pages import write_template

_PACKAGE_DIRECTORY = Path(__file__).parents[1]
_DATA_DIRECTORY = _PACKAGE_DIRECTORY / "datasets/files"


def write_credits(asset_directory: Path) -> None:
    """Write credits.html, and a copy of each bundled file that it links to."""
    sources = (_DATA_DIRECTORY / "SOURCES.md").read_text(encoding="utf-8")
    (asset_directory / "licences").mkdir()
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", sources):
        name = f"licences/{Path(link).name}"
        (asset_directory / name).write_bytes((_DATA_DIRECTORY / link).read_bytes())
        sources = sources.replace(f"]({link})", f"]({name})")
    write_template(
        asset_directory / "credits.html",
        "credits.html.j2",
        title="Licences and credits",
        course_licence=metadata.distribution("course-utils").read_text("licenses/LICENSE"),
        sources=markdown2html_mistune(sources.replace("# ", "## ", 1)),
    )
