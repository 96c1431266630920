import ast
import json
import re
import subprocess
import sys
import tomllib
from importlib import metadata
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from traitlets.config import Config

import course_utils
from course_utils.setup_check import MIN_PYTHON_VERSION

ROOT = Path(__file__).parents[1]


def test_importing_the_package_loads_no_library():
    code = "import sys, course_utils; print({'numpy', 'sklearn', 'matplotlib'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_public_names():
    for name in course_utils.__all__:
        assert getattr(course_utils, name).__name__ == name
        assert name in dir(course_utils)
    with pytest.raises(AttributeError, match="Nonsense"):
        _ = course_utils.Nonsense


def test_models_take_only_conventions_from_scikit_learn():
    # import-linter cannot tell one part of an outside package from another.
    imported = set()
    for file in (ROOT / "course_utils/models").glob("*.py"):
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom):
                imported.add(node.module)
            elif isinstance(node, ast.Import):
                imported.update(alias.name for alias in node.names)
    allowed = {"sklearn.base", "sklearn.exceptions", "sklearn.utils.validation"}
    assert {name for name in imported if name.startswith("sklearn")} == allowed


def test_the_installed_pins_are_current_and_satisfy_every_dependency():
    config = tomllib.loads((ROOT / "pyproject.toml").read_text())
    runtime, development = (
        list(map(Requirement, (ROOT / name).read_text().splitlines()))
        for name in ("constraints.txt", "constraints-dev.txt")
    )
    dev_dependencies = config["tool"]["hatch"]["metadata"]["hooks"]["custom"]["dev"]
    for dependencies, pins in [
        (config["project"]["dependencies"], runtime),
        (dev_dependencies, runtime + development),
    ]:
        versions = {pin.name: str(pin.specifier).removeprefix("==") for pin in pins}
        for requirement in map(Requirement, dependencies):
            assert versions[requirement.name] in requirement.specifier
    requirements = map(Requirement, metadata.requires("course-utils"))
    extra = {(each.name, each.specifier) for each in requirements if "tested" in str(each.marker)}
    assert extra == {(pin.name, pin.specifier) for pin in runtime}


def test_every_file_requires_the_same_python_and_node():
    python, node = ((ROOT / f".{name}-version").read_text().strip() for name in ("python", "node"))
    assert python == "{}.{}".format(*MIN_PYTHON_VERSION)
    for name, text in [
        ("pyproject.toml", f'requires-python = ">={python}"'),
        ("Makefile", f"sys.version_info < {MIN_PYTHON_VERSION}"),
        ("environment.yml", f"python={python}\n  - nodejs={node}"),
        ("course_utils/publish/npm/package.json", f'"node": ">={node}"'),
        ("README.md", f"Python {python}"),
    ]:
        assert text in (ROOT / name).read_text(encoding="utf-8"), name


def test_the_npm_lock_file_has_integrity_hashes_and_no_addresses():
    lock = json.loads((ROOT / "course_utils/publish/npm/package-lock.json").read_text())
    declared = json.loads((ROOT / "course_utils/publish/npm/package.json").read_text())
    assert lock["packages"].pop("")["dependencies"] == declared["dependencies"]
    for package in lock["packages"].values():
        assert package["integrity"].startswith("sha512-")
        assert "resolved" not in package


def test_the_licence_expression_covers_each_linked_licence():
    expression = metadata.metadata("course-utils")["License-Expression"].lower()
    sources = (ROOT / "course_utils/datasets/files/SOURCES.md").read_text(encoding="utf-8")
    names = re.findall(r"\[(CC[^\]]*|\w+ \d\.\d)(?: licence)?\]", sources)
    assert len(set(names)) >= 5
    for name in names:
        assert name.lower().replace(" ", "-") in expression


PAGES = {
    path: path.read_text(encoding="utf-8") for path in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]
}


@pytest.mark.parametrize(
    "page", sorted(page for page in PAGES if "```python" in PAGES[page]), ids=lambda page: page.name
)
def test_examples_in_the_docs_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = re.findall(r"```python\n(.*?)```", PAGES[page], re.S)
    exec("\n".join(examples), {"c": Config()})  # as in a Jupyter configuration file


def test_every_link_in_the_docs_has_its_target():
    for page, text in PAGES.items():
        for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
            target = (page.parent / name).resolve() if name else page
            assert target.exists(), (page.name, name)
            if anchor:
                headings = re.findall(r"^#+ (.*)", PAGES[target].lower(), re.M)
                assert anchor in [
                    re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings
                ]
