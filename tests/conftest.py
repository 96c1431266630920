import json
from pathlib import Path

import pytest
from hypothesis import settings

from course_utils.publish.kernels import limit_blas_threads

# pytest-xdist gives each core a worker, so BLAS threads would only compete with each other.
limit_blas_threads()

# Seeded, so that a failure is the same on every machine.
settings.register_profile("course", derandomize=True, deadline=None, database=None)
settings.load_profile("course")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Mark browser tests and nbval cells as slow, and start the slow files first."""
    for item in items:
        if item.path.parent.name == "browser" or item.path.suffix == ".ipynb":
            item.add_marker(pytest.mark.slow)
    # Workers that end on short files finish at about the same time.
    slow_paths = {item.path for item in items if item.get_closest_marker("slow")}
    items.sort(key=lambda item: item.path not in slow_paths)


@pytest.fixture(scope="session")
def worked():
    """Published examples, each with its citation and tolerance."""
    return json.loads((Path(__file__).parent / "worked_examples.json").read_text())
