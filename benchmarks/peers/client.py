"""Calls gensim and hmmlearn in a subprocess, in the environment that `make bench` builds."""

import pickle
import subprocess
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from benchmarks.timing import TimedResult

PEER_PYTHON = Path(__file__).parents[2] / ".venv-peers/bin/python"


class PeerProcess:
    def __init__(self, process: Any) -> None:
        self._process = process

    def prepare(self, function_name: str, *args: Any, **kwargs: Any) -> Callable[..., TimedResult]:
        """Replace the worker's prepared call, and return a function that runs it."""
        self._send(function_name, args, kwargs)
        return self._run

    def _run(self, *args: Any) -> TimedResult:
        self._send(None, args, {})
        return TimedResult(*pickle.load(self._process.stdout))

    def _send(self, *request: Any) -> None:
        pickle.dump(request, self._process.stdin)
        self._process.stdin.flush()


@contextmanager
def start_peer_process() -> Iterator[PeerProcess]:
    if not PEER_PYTHON.exists():
        raise SystemExit("The peers' environment is missing. Run: make .venv-peers/.installed")
    command = [PEER_PYTHON, Path(__file__).with_name("worker.py")]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        yield PeerProcess(process)
