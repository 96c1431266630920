"""The check at the top of `00_start_here`. It imports each library only inside its own check."""

import sys
from collections.abc import Callable, Iterator
from importlib import import_module, metadata

from packaging.requirements import Requirement

MIN_PYTHON_VERSION = (3, 15)
_REINSTALL = "Install the course again, in a new environment, as the README says."


def check_setup() -> None:
    """Print a line for each check. A failed check also prints its cause and its remedy."""
    checks: dict[str, Callable[[], Iterator[str]]] = {
        "Python is a version that the course supports": _check_python,
        "The libraries are installed": _check_libraries,
        "The data can be read": _check_data,
        "Numba can compile a loop": _check_compiler,
        "A picture can be drawn": _check_drawing,
    }
    for description, run_check in checks.items():
        try:
            failures = list(run_check())
        except Exception as error:
            failures = [f"{type(error).__name__}: {error}", _REINSTALL]
        print(f"✗ Failed: {description}." if failures else f"✓ {description}.")
        for failure in failures:
            print(f"    {failure}")


def _check_python() -> Iterator[str]:
    if sys.version_info[:2] < MIN_PYTHON_VERSION:
        found, required = ("{}.{}".format(*each) for each in (sys.version_info, MIN_PYTHON_VERSION))
        yield f"This kernel runs Python {found}, and the course needs {required} or later."
        yield "Start the course with the README's uv command, which installs that Python."


def _check_libraries() -> Iterator[str]:
    for requirement in map(Requirement, metadata.requires("course-utils") or []):
        if requirement.marker:  # part of an extra
            continue
        remedy = f'Run `%pip install "{requirement}"` in a cell, and restart the kernel.'
        if not _is_pip_installed():
            remedy = _REINSTALL
        try:
            version = metadata.version(requirement.name)
        except metadata.PackageNotFoundError:
            yield f"{requirement.name} is missing. {remedy}"
        else:
            if not requirement.specifier.contains(version, prereleases=True):
                yield f"{requirement.name} is version {version}, which is too old. {remedy}"


def _is_pip_installed() -> bool:
    """An environment that uv created has no pip."""
    return any(metadata.distributions(name="pip"))


def _check_data() -> Iterator[str]:
    if (row_count := len(import_module("course_utils.datasets").penguins())) != 344:
        yield f"penguins.csv has {row_count} rows, and should have 344. {_REINSTALL}"


def _check_compiler() -> Iterator[str]:
    if len(import_module("course_utils.models.negative_sampling").window_pairs(3, 1)) != 4:
        yield f"The compiled loop returned a wrong result. {_REINSTALL}"


def _check_drawing() -> Iterator[str]:
    if not import_module("PIL.features").check("webp"):
        yield f"Pillow was built without WebP. {_REINSTALL}"
    import_module("course_utils.plots.networks").activations()
