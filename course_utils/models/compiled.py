"""Numba compilation, for the few loops that NumPy cannot vectorize."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, cast

import numba
from numba.core.caching import FunctionCache, IndexDataCacheFile


def compiled[Function: Callable[..., Any]](function: Function) -> Function:
    """Compile `function` on first use, and cache the machine code on disk where possible."""
    # Sums may be reordered. Full `fastmath` would also assume that there is no -inf.
    compiler = numba.njit(nogil=True, fastmath={"reassoc", "contract"}, error_model="numpy")
    dispatcher: Any = compiler(function)
    with suppress(RuntimeError):  # Numba raises this when no cache directory is writable.
        dispatcher._cache = _VerifiedCache(function)
    return cast(Function, dispatcher)


class _VerifiedCache(FunctionCache):
    """The equivalent of `cache=True`, except that a failed write is harmless."""

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        source_digest = self._impl.locator.get_source_stamp()
        self._cache_file = _VerifiedFile(self.cache_path, self._impl.filename_base, source_digest)

    def load_overload(self, signature: Any, context: Any) -> Any:
        with suppress(Exception):  # An unreadable entry is a cache miss.
            return super().load_overload(signature, context)

    def save_overload(self, signature: Any, compiled_code: Any) -> None:
        with suppress(Exception):
            super().save_overload(signature, compiled_code)


class _VerifiedFile(IndexDataCacheFile):
    """Numba updates its index before the data file, and reuses the names of data files.

    After a failed or concurrent write, the index can therefore name other machine code. Each
    entry stores its own key, and is used only if that matches.
    """

    def save(self, key: Any, data: Any) -> None:
        super().save(key, ((self._version, self._source_stamp, key), data))

    def load(self, key: Any) -> Any:
        entry = super().load(key)
        return entry[1] if entry and entry[0] == (self._version, self._source_stamp, key) else None
