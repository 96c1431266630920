"""What people wait for. Name `lessons`, `widgets`, `checks` or `site` to time only those."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from datetime import datetime
from functools import partial
from pathlib import Path
from statistics import median

import nbformat
from nbclient import NotebookClient

NOTEBOOKS = Path(__file__).parents[1] / "notebooks"
PEAK = "import resource; print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6)"


def seconds_for(call: Callable[[], object]) -> float:
    began = time.perf_counter()
    call()
    return time.perf_counter() - began


def import_seconds(statement: str) -> float:
    code = f"import time; t = time.perf_counter(); {statement}; print(time.perf_counter() - t)"
    return median(float(subprocess.check_output([sys.executable, "-c", code])) for _ in range(5))


def cell_seconds(cell: nbformat.NotebookNode) -> float:
    stamps = cell.metadata.get("execution")
    if not stamps:
        return 0
    began, ended = (datetime.fromisoformat(stamps[f"iopub.status.{s}"]) for s in ("busy", "idle"))
    return (ended - began).total_seconds()


def lessons() -> None:
    """Each in a new kernel, with nothing compiled. A kernel inherits our own peak, so run first."""
    for statement in ("import course_utils", "from course_utils import GaussianMixture"):
        print(f"`{statement}`: {import_seconds(statement):.3f} s\n")
    print("| Lesson | Run All, s a part | Slowest cell, s | Slowest stepper's cell, s | Peak, MB |")
    print("|---|--:|--:|--:|--:|")
    for path in sorted(NOTEBOOKS.glob("*.ipynb")):
        notebook = nbformat.read(path, as_version=4)
        notebook.cells.append(nbformat.v4.new_code_cell(PEAK))
        with tempfile.TemporaryDirectory() as cache:
            client = NotebookClient(notebook, timeout=300, store_widget_state=False)
            client.execute(env=os.environ | {"NUMBA_CACHE_DIR": cache})
        parts, steppers = [0.0], [0.0]
        for cell in notebook.cells:
            if "## Part 2" in cell.source:
                parts.append(0)
            parts[-1] += cell_seconds(cell)
            if "_stepper(" in cell.source:
                steppers.append(cell_seconds(cell))
        print(
            f"| {path.name[:2]} | {' + '.join(f'{part:.1f}' for part in parts)} "
            f"| {max(map(cell_seconds, notebook.cells)):.1f} | {max(steppers):.1f} "
            f"| {float(notebook.cells[-1].outputs[0].text):.0f} |",
            flush=True,
        )


def widgets() -> None:
    """The kernel's share of the wait, over every preset and every setting that the tests try."""
    from tests.widgets import test_every_control as tried

    tried.lesson_names()
    print("| Stepper | First picture, s | Usual change, s | Slowest change, s | Of |")
    print("|---|--:|--:|--:|---|")
    for name, make in tried.STEPPERS.items():
        began = time.perf_counter()
        stepper = make()
        stepper._repr_mimebundle_()
        first = time.perf_counter() - began
        typed = tried.TYPED_FOR_OWN_DATA if name == "own data" else tried.TYPED
        changes = []
        for label, control in (stepper.controls | {"preset": stepper.preset_menu}).items():
            trait, settings = tried.settings_of(control.field, label, typed)
            for setting in settings:
                stepper.reset()
                if getattr(control.field, trait) != setting:
                    change = partial(setattr, control.field, trait, setting)
                    changes.append((seconds_for(change), label))
        usual, (slowest, label) = median(each for each, _ in changes), max(changes)
        print(f"| {name} | {first:.2f} | {usual:.2f} | {slowest:.2f} | `{label}` |", flush=True)


def checks() -> None:
    from tests.exercises.test_exercises import EXERCISES

    times = [
        (seconds_for(partial(exercise.check, attempt)), name)
        for name, exercise in EXERCISES.items()
        for attempt in [exercise.solution, *exercise.mistakes]
    ]
    usual, (slowest, name) = median(each for each, _ in times), max(times)
    print(f"{len(times)} checks: {usual:.3f} s as a rule, and {slowest:.2f} s at most ({name}).")


def site() -> None:
    from course_utils.publish.site import build_site

    with tempfile.TemporaryDirectory() as folder:
        seconds = seconds_for(lambda: build_site(NOTEBOOKS, Path(folder), say=str))
        size = sum(path.stat().st_size for path in Path(folder).rglob("*") if path.is_file())
    print(f"`make site`: {seconds:.0f} s, for {size / 1e6:.0f} MB.")


if __name__ == "__main__":
    for section in (lessons, widgets, checks, site):
        if section.__name__ in (sys.argv[1:] or [section.__name__]):
            section()
            print()
