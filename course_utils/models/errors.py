"""The errors and warnings that are written for the user."""

import linecache
import math
import traceback
import warnings
from pathlib import Path

_PACKAGE_DIRECTORY = str(Path(__file__).parents[1])
# One array of this many floats takes 800 MB.
MAX_ARRAY_ENTRIES = 100_000_000


class InputError(ValueError):
    """The data or a parameter cannot be used. The message gives the cause and the remedy."""

    def _render_traceback_(self) -> list[str]:
        """IPython displays these lines instead of the traceback through the library."""
        cell_lines = [
            f"Line {number}: {linecache.getline(frame.f_code.co_filename, number).strip()}"
            for frame, number in traceback.walk_tb(self.__traceback__)
            if frame.f_globals.get("__name__") == "__main__"
        ]
        return [*cell_lines[-1:], f"InputError: {self}"]


def warn_user(message: str, category: type[Warning] = UserWarning) -> None:
    """Attribute the warning to the first caller outside this package."""
    warnings.warn(message, category, skip_file_prefixes=(_PACKAGE_DIRECTORY,))


def check_size(description: str, *shape: int, remedy: str, limit: int = MAX_ARRAY_ENTRIES) -> None:
    """Refuse an array of `shape` before it is allocated, if it has more than `limit` entries."""
    if math.prod(map(int, shape)) > limit:
        dimensions = " × ".join(f"{length:,}" for length in shape)
        raise InputError(
            f"{description} would need {dimensions} entries, and the limit is {limit:,}. {remedy}"
        )
