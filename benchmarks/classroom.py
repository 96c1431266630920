"""A class runs a lesson at once on your JupyterHub, and each student's memory is reported.

    JUPYTERHUB_API_TOKEN=... python -m benchmarks.classroom HUB_URL 08 student0 student1 ...

The token must be allowed to start, use and stop those accounts' servers. Use spare accounts.
"""

import json
import os
import sys
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Barrier

import requests
from websocket import WebSocket, create_connection

# Proportional set size shares each library's pages out among all who have it loaded.
MEMORY = """
import psutil, resource
kernel = psutil.Process()
sizes = [each.memory_full_info().pss / 1e6 for each in (kernel, kernel.parent())]
print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e3, *sizes)
"""


def run(socket: WebSocket, code: str) -> str:
    """What the code prints. An error in it is raised here."""
    header = {"msg_id": uuid.uuid4().hex, "msg_type": "execute_request", "version": "5.3"}
    request = {"header": header, "parent_header": {}, "metadata": {}, "channel": "shell"}
    socket.send(json.dumps(request | {"content": {"code": code, "silent": False}}))
    printed = ""
    while True:
        raw = socket.recv()
        reply = json.loads(raw) if isinstance(raw, str) else {"parent_header": {}}
        if reply["parent_header"].get("msg_id") != header["msg_id"]:
            continue
        if reply["msg_type"] == "error":
            raise RuntimeError(reply["content"]["evalue"])
        printed += reply["content"].get("text", "")
        if reply["content"].get("execution_state") == "idle":
            return printed


def attend(hub: str, lesson: str, together: Barrier, student: str) -> list[float]:
    """Seconds for Run All; then MB for the kernel's peak, the kernel at rest, and the server."""
    session, own = requests.Session(), f"{hub}/user/{student}/api"
    session.headers["Authorization"] = token = f"token {os.environ['JUPYTERHUB_API_TOKEN']}"
    account = f"{hub}/hub/api/users/{student}"
    session.post(f"{account}/server").raise_for_status()
    try:
        while not session.get(account).json()["servers"][""]["ready"]:
            time.sleep(1)
        files = session.get(f"{own}/contents/course").json()["content"]
        path = min(file["path"] for file in files if file["name"].startswith(lesson))
        cells = session.get(f"{own}/contents/{path}").json()["content"]["cells"]
        kernel = session.post(f"{own}/kernels").json()["id"]
        address = f"{own}/kernels/{kernel}/channels".replace("http", "ws", 1)
        socket = create_connection(
            address, header={"Authorization": token}, timeout=900, skip_utf8_validation=True
        )
        together.wait()
        began = time.perf_counter()
        for cell in cells:
            if cell["cell_type"] == "code":
                run(socket, cell["source"])
        seconds = time.perf_counter() - began
        together.wait()
        sizes = list(map(float, run(socket, MEMORY).split()))
        together.wait()
        return [seconds, *sizes]
    finally:
        session.delete(f"{account}/server")


def main(hub: str, lesson: str, *students: str) -> None:
    together = Barrier(len(students), timeout=900)
    with ThreadPoolExecutor(len(students)) as pool:
        rows = list(pool.map(partial(attend, hub.rstrip("/"), lesson, together), students))
    print("| Lesson | Run All, s | Kernel's peak, MB | Kernel at rest, MB | Server, MB |")
    print("|---|--:|--:|--:|--:|")
    print(
        f"| {lesson} | {' | '.join(f'{max(column):.0f}' for column in zip(*rows, strict=True))} |"
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
