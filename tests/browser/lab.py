"""A real JupyterLab on loopback, and the handles that tests and benchmarks drive it by."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import nbformat
from playwright.sync_api import expect, sync_playwright

ROOT = Path(__file__).parents[2]
NO_BROWSER = (
    "Chromium was not found. Install it (Debian: apt-get install chromium; elsewhere: "
    "python -m playwright install chromium), or set CHROMIUM to a Chrome's path."
)
SETTINGS = {
    # Keep every cell on the page, so that those out of view can be inspected.
    "notebook-extension/tracker": {"windowingMode": "none"},
    # Answer the question about news, whose pop-up would cover a control.
    "apputils-extension/notification": {"fetchNews": "false"},
}
LAUNCHER = [Path(sys.executable).with_name("course-utils"), "start", "notebooks", "--"]
PLAIN_JUPYTERLAB = [sys.executable, "-m", "jupyterlab", "--allow-root", "notebooks"]
TIMEOUT_MS = 90_000
expect.set_options(timeout=TIMEOUT_MS)


class NoBrowserError(Exception):
    pass


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        names = [os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome"]
        found = filter(None, map(shutil.which, [*names, playwright.chromium.executable_path]))
        if (path := next(found, None)) is None:
            raise NoBrowserError(NO_BROWSER)
        browser = playwright.chromium.launch(executable_path=path, args=["--disable-quic"])
        yield browser
        browser.close()


@contextmanager
def serve(directory, browser, command=LAUNCHER):
    """Start JupyterLab, by default as `make lab` does, on a copy of the notebooks."""
    shutil.copytree(ROOT / "notebooks", directory / "notebooks")
    for name, values in SETTINGS.items():
        file = directory / f"config/lab/user-settings/@jupyterlab/{name}.jupyterlab-settings"
        file.parent.mkdir(parents=True)
        file.write_text(json.dumps(values))
    with start_server(directory, command) as server:
        yield Lab(directory / "notebooks", browser, server.url, server.token)


@contextmanager
def start_server(directory, command):
    """Run `command` in `directory`, which also holds all of the server's settings and state."""
    (directory / "notebooks").mkdir(exist_ok=True)
    jupyter_directories = {
        f"JUPYTER_{name}_DIR": str(directory / name.lower())
        for name in ("CONFIG", "DATA", "RUNTIME")
    }
    options = ["--no-browser", "--ip=127.0.0.1", "--port=0", "--expose-app-in-browser"]
    environment = os.environ | jupyter_directories | {"JUPYTER_TOKEN": secrets.token_hex()}
    with (directory / "server.log").open("w") as log:
        server = subprocess.Popen(
            [*command, *options], cwd=directory, env=environment, stdout=log, stderr=log
        )
        try:
            yield _wait_for_server(directory)
        finally:
            server.terminate()
            server.wait(timeout=30)


def _wait_for_server(directory):
    for _ in range(600):
        # The server writes this page after the JSON file that holds its address.
        if list((directory / "runtime").glob("jpserver-*-open.html")):
            (record,) = (directory / "runtime").glob("jpserver-*.json")
            return SimpleNamespace(**json.loads(record.read_text()))
        time.sleep(0.1)
    raise TimeoutError((directory / "server.log").read_text())


class Lab:
    def __init__(self, folder, browser, url, token):
        self.folder, self.browser, self.url, self.token = folder, browser, url, token
        self._pages, self._faults = {}, []

    def write(self, *sources):
        """Save a new notebook with these code cells, and give its name."""
        name = f"scratch-{secrets.token_hex(4)}.ipynb"
        notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(notebook, self.folder / name)
        return name

    @contextmanager
    def open(self, name, height=900, density=1):
        """Open one notebook from disk, in a new kernel. Script errors and outside requests fail.

        Loading JupyterLab takes seconds, so its page is reused until a test fails in it.
        """
        page = self._pages.pop((height, density), None) or self._load_page(height, density)
        try:
            tab = Tab(page)
            tab.command("docmanager:open", path=name)
            tab.wait_until_idle()
            yield tab
            assert self._faults == []
            page.evaluate(_CLOSE_NOTEBOOK)
        except BaseException:
            page.close()
            raise
        else:
            self._pages[height, density] = page
        finally:
            self._faults.clear()

    def _load_page(self, height, density):
        viewport = {"width": 1280, "height": height}
        page = self.browser.new_page(viewport=viewport, device_scale_factor=density)
        page.set_default_timeout(TIMEOUT_MS)
        page.on("pageerror", lambda error: self._faults.append(error.stack or error.message))
        local = (self.url, "data:", "blob:")
        page.on("request", lambda sent: sent.url.startswith(local) or self._faults.append(sent.url))
        page.goto(f"{self.url}lab/workspaces/{secrets.token_hex(4)}?token={self.token}")
        page.locator(".jp-Launcher").wait_for()
        page.evaluate("jupyterapp.restored.then(() => {})")
        return page


_CLOSE_NOTEBOOK = """async () => {
  if (document.body.dataset.jpDeckMode) await jupyterapp.commands.execute("deck:stop");
  const panel = jupyterapp.shell.currentWidget;
  await panel.sessionContext.shutdown();
  panel.dispose();
}"""


class Tab:
    def __init__(self, page):
        self.page = page

    def command(self, name, wait=True, **arguments):
        call = "jupyterapp.commands.execute(name, args)"
        body = f"await {call}" if wait else call
        self.page.evaluate(f"async ([name, args]) => {{ {body}; }}", [name, arguments])

    def kernel_status(self):
        return self.page.evaluate(_STATUS)

    def wait_until_idle(self):
        self.page.wait_for_function(f"{_STATUS} === 'idle'")

    def run_all(self):
        self.command("notebook:run-all-cells")

    def stepper(self, index=0):
        return StepperHandle(self.page.locator(".stepper").nth(index))


_STATUS = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status"


class StepperHandle:
    def __init__(self, root):
        self.root = root
        self.player = root.locator(".stepper-player")
        self.picture = root.locator(".stepper-screen img")
        self.caption = root.locator(".stepper-caption")
        self.slider = root.get_by_role("slider", name="Step")
        self.errors = root.get_by_role("alert")
        expect(self.picture).to_be_visible()

    def press(self, name):
        self.root.get_by_role("button", name=name, exact=True).click()

    def field(self, label):
        return self.root.get_by_label(label, exact=label == "K")

    def type(self, label, text):
        self.field(label).fill(text)
        self.field(label).press("Enter")

    def expect_frame(self, index):
        expect(self.player).to_have_attribute("data-frame", str(index))

    def expect_every_frame(self):
        expect(self.player).to_have_attribute("data-missing", "0")

    @contextmanager
    def redrawn(self):
        """Wait until what is done inside has put a new run on screen."""
        before = self.player.get_attribute("data-reel")
        yield
        expect(self.player).not_to_have_attribute("data-reel", before)
