import shutil

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from course_utils.publish import vendor
from course_utils.publish.site import build_site

needs_npm = pytest.mark.skipif(not shutil.which("npm"), reason="The site needs npm.")


@pytest.mark.slow
@needs_npm
def test_an_instructors_own_notebook_is_run_and_a_failed_rebuild_loses_nothing(tmp_path):
    source, site = tmp_path / "week #1.ipynb", tmp_path / "site"
    cells = [
        new_markdown_cell("# Cats & <dogs>"),
        new_markdown_cell("## Sums\n![a dot](my%20dot.png)"),
        new_code_cell("print('<b>', 6 * 7)"),
    ]
    nbformat.write(new_notebook(cells=cells), source)
    (tmp_path / "my dot.png").write_bytes(b"dot")
    before = source.read_bytes()
    build_site(tmp_path, site)
    assert source.read_bytes() == before
    assert "data:image/png;base64,ZG90" in (site / "week #1.html").read_text(encoding="utf-8")
    assert "&lt;b&gt; 42" in (site / "week #1.html").read_text(encoding="utf-8")
    assert (site / "week #1.slides.html").read_text(encoding="utf-8").count("<section>") == 2
    assert 'href="week%20%231.html">Cats &amp; &lt;dogs&gt;' in (site / "index.html").read_text(
        encoding="utf-8"
    )

    (site / "mine.txt").write_text("keep")
    nbformat.write(new_notebook(cells=[new_code_cell("oops + 1")]), source)
    with pytest.raises(ValueError, match=r"(?s)week #1.ipynb stopped.*oops \+ 1.*NameError"):
        build_site(tmp_path, site)
    assert (site / "week #1.html").exists()

    # This notebook would fail if it ran, so the error shows that the check comes first.
    page = (site / "index.html").read_bytes()
    (site / "index.html").write_text("edited")
    with pytest.raises(ValueError, match=r"index\.html was edited"):
        build_site(tmp_path, site)
    assert (site / "index.html").read_text() == "edited"
    (site / "index.html").write_bytes(page)

    source.unlink()
    nbformat.write(new_notebook(cells=cells), tmp_path / "other.ipynb")
    (site / "other.html").write_text("keep")
    with pytest.raises(ValueError, match="not from an earlier build"):
        build_site(tmp_path, site)
    (site / "other.html").rename(site / "moved.html")
    build_site(tmp_path, site)
    assert {path.name for path in site.glob("*.*")} == {
        "index.html",
        "other.html",
        "other.slides.html",
        "mine.txt",
        "moved.html",
    }


def test_without_node_it_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(vendor, "user_cache_path", lambda name: tmp_path / name)
    with pytest.raises(ValueError, match=r"Install Node\.js"):
        vendor.copy_vendored(tmp_path)
