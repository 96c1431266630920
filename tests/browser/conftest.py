import os
from contextlib import ExitStack

import pytest

from tests.browser.lab import NoBrowserError, chromium, serve


@pytest.fixture(scope="module")
def browser():
    # One for each module: Playwright's event loop must be gone before another test starts its own.
    with ExitStack() as stack:
        try:
            yield stack.enter_context(chromium())
        except NoBrowserError as error:
            (pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip)(str(error))


@pytest.fixture(scope="module")
def lab(browser, tmp_path_factory):
    with serve(tmp_path_factory.mktemp("lab"), browser) as lab:
        yield lab
