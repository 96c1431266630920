"""The launcher's defaults, and the user's own configuration, in a real server."""

import json

import pytest
import requests

from tests.browser.lab import LAUNCHER, PLAIN_JUPYTERLAB, start_server

pytestmark = pytest.mark.slow
USER_CONFIG = """
import pathlib
c.ServerApp.base_url = "/mine/"
c.LabApp.default_url = "/lab/tree/mine.ipynb"
c.MappingKernelManager.transport_encryption = "disabled"
c.FileContentsManager.pre_save_hook = lambda **_: pathlib.Path("hook-ran").touch()
"""


def call_api(server, method, path, **options):
    headers = {"Authorization": f"token {server.token}"}
    response = requests.request(method, server.url + path, headers=headers, timeout=60, **options)
    response.raise_for_status()
    return response


def start_kernel(server, directory):
    """Return the new kernel's connection file."""
    kernel_id = call_api(server, "POST", "api/kernels").json()["id"]
    return json.loads((directory / f"runtime/kernel-{kernel_id}.json").read_text())


def get_default_url(server):
    return call_api(server, "GET", "", allow_redirects=False).headers["Location"].split("?")[0]


@pytest.mark.parametrize("command", [LAUNCHER, PLAIN_JUPYTERLAB], ids=["launcher", "plain"])
def test_kernel_traffic_is_encrypted_by_default(tmp_path, command):
    with start_server(tmp_path, command) as server:
        assert start_kernel(server, tmp_path)["curve_secretkey"]
        expected = "/lab/tree/00_start_here.ipynb" if command is LAUNCHER else "/lab"
        assert get_default_url(server) == expected


@pytest.mark.parametrize("name", ["config/jupyter_server_config.py", "mine.py"])
def test_the_users_configuration_takes_priority(tmp_path, name):
    (tmp_path / "config").mkdir()
    (tmp_path / name).write_text(USER_CONFIG)
    options = [f"--config={tmp_path / name}"] if name == "mine.py" else []
    with start_server(tmp_path, [*LAUNCHER, *options]) as server:
        assert get_default_url(server) == "/mine/lab/tree/mine.ipynb"
        assert "curve_secretkey" not in start_kernel(server, tmp_path)
        text_file = {"type": "file", "format": "text", "content": "x"}
        call_api(server, "PUT", "api/contents/x.txt", json=text_file)
        assert (tmp_path / "hook-ran").exists()
