import json

import pytest

from course_utils.publish import manifest
from course_utils.publish.manifest import publish_site


def write_files(directory, files):
    for name, text in files.items():
        (directory / name).parent.mkdir(parents=True, exist_ok=True)
        (directory / name).write_text(text)
    return directory


def read_pages(directory):
    return {path.name: path.read_text() for path in directory.glob("*.html")}


@pytest.fixture
def site(tmp_path):
    first_build = write_files(tmp_path / "first", {"index.html": "1", "old.html": "1"})
    publish_site(first_build, tmp_path / "site")
    return tmp_path / "site"


@pytest.fixture
def build(tmp_path):
    return write_files(tmp_path / "second", {"index.html": "2", "new.html": "2"})


def test_a_rebuild_replaces_only_its_own_files(site, build):
    write_files(site, {"mine.html": "keep"})
    publish_site(build, site)
    assert read_pages(site) == {"index.html": "2", "new.html": "2", "mine.html": "keep"}


@pytest.mark.parametrize(
    ("name", "message"),
    [("index.html", "was edited"), ("old.html", "was edited"), ("new.html", "is not from")],
)
def test_a_users_file_stops_the_rebuild(site, build, name, message):
    expected = read_pages(write_files(site, {name: "mine"}))
    with pytest.raises(ValueError, match=f"{name} {message}"):
        publish_site(build, site)
    assert read_pages(site) == expected
    (site / name).unlink()
    publish_site(build, site)
    assert read_pages(site) == read_pages(build)


@pytest.mark.parametrize("completed_writes", range(4))
def test_an_interrupted_rebuild_can_be_repeated(site, build, monkeypatch, completed_writes):
    calls = iter(range(9))

    def write_or_interrupt(*arguments, write=manifest.write_atomically):
        if next(calls) == completed_writes:
            raise KeyboardInterrupt
        write(*arguments)

    monkeypatch.setattr(manifest, "write_atomically", write_or_interrupt)
    with pytest.raises(KeyboardInterrupt):
        publish_site(build, site)
    publish_site(build, site)
    assert read_pages(site) == read_pages(build)


def test_a_format_1_site_is_backed_up_and_migrated(tmp_path, build):
    pages = {"index.html": "perhaps edited", "old.html": "1"}
    others = {"assets/built.txt": "index.html\nold.html\ndeleted.html", "mine.html": "keep"}
    site = write_files(tmp_path / "released", pages | others)
    assert read_pages(publish_site(build, site)) == pages
    assert read_pages(site) == read_pages(build) | {"mine.html": "keep"}
    assert publish_site(build, site) is None


def test_a_manifest_entry_outside_the_site_is_ignored(tmp_path, site, build):
    write_files(tmp_path, {"outside.html": "1"})
    content = json.loads((site / manifest.MANIFEST).read_text())
    content["files"]["../outside.html"] = content["files"]["old.html"]
    (site / manifest.MANIFEST).write_text(json.dumps(content))
    publish_site(build, site)
    assert (tmp_path / "outside.html").exists()
