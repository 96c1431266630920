"""reveal.js and MathJax, fetched once from npm and copied into each site."""

import shutil
import subprocess
import tempfile
from hashlib import sha256
from pathlib import Path

from platformdirs import user_cache_path

NPM_PROJECT = Path(__file__).with_name("npm")
# Paths under node_modules. MathJax loads TeX extensions and rare glyphs on demand, so the site
# holds all of them.
VENDORED_PATHS = (
    "reveal.js/LICENSE",
    "reveal.js/dist/reveal.js",
    "reveal.js/dist/reveal.css",
    "reveal.js/dist/plugin/notes.js",
    "mathjax/LICENSE",
    "mathjax/startup.js",
    "mathjax/core.js",
    "mathjax/input/tex.js",
    "mathjax/input/tex/extensions",
    "mathjax/output/svg.js",
    "mathjax/a11y/assistive-mml.js",
    "@mathjax/mathjax-newcm-font/svg.js",
    "@mathjax/mathjax-newcm-font/svg/dynamic",
    "@mathjax/mathjax-mhchem-font-extension/svg.js",
)


def copy_vendored(destination: Path) -> None:
    lock_digest = sha256((NPM_PROJECT / "package-lock.json").read_bytes()).hexdigest()[:16]
    node_modules = user_cache_path("course-utils") / f"npm-{lock_digest}"
    if not node_modules.exists():
        _install_packages(node_modules)
    for name in VENDORED_PATHS:
        target = destination / name
        target.parent.mkdir(parents=True, exist_ok=True)
        (node_modules / name).copy(target)


def _install_packages(node_modules: Path) -> None:
    """`npm ci` verifies each package against the lock file's integrity hash."""
    if (npm := shutil.which("npm")) is None:
        raise ValueError(
            "The site needs reveal.js and MathJax, which come from npm, and npm was not found. "
            "Install Node.js 26, which includes it: from nodejs.org, or with "
            "`brew install node` or `conda install -c conda-forge nodejs`."
        )
    node_modules.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=node_modules.parent) as project:
        for name in ("package.json", "package-lock.json"):
            shutil.copyfile(NPM_PROJECT / name, Path(project, name))
        command = [npm, "ci", "--ignore-scripts", "--no-audit", "--no-fund"]
        process = subprocess.run(command, cwd=project, capture_output=True, text=True)
        if process.returncode:
            raise ValueError(f"npm could not fetch reveal.js and MathJax:\n{process.stderr}")
        try:
            Path(project, "node_modules").rename(node_modules)
        except OSError:
            if not node_modules.exists():  # Otherwise a concurrent build has installed them.
                raise
