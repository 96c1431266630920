"""Declare the package's extras at build time."""

from pathlib import Path
from typing import Any

from hatchling.metadata.plugin.interface import MetadataHookInterface


class ExtrasHook(MetadataHookInterface):
    def update(self, metadata: dict[str, Any]) -> None:
        # An install from a URL or a wheel reads no constraints file, so the pins are an extra.
        lines = (Path(self.root) / "constraints.txt").read_text(encoding="utf-8").splitlines()
        pins = [line for line in lines if not line.startswith("#")]
        metadata["optional-dependencies"] = {"tested": pins, "dev": self.config["dev"]}
