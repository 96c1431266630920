"""Numba's on-disk cache must never stop an import, or run outdated machine code."""

import importlib.util
import sys

import pytest
from numba.core import caching

SOURCE = """
from course_utils.models.compiled import compiled

@compiled
def add_offset(x):
    return x + {offset}
"""


@pytest.fixture
def load_version(tmp_path, monkeypatch):
    """Import a new version of one module, as a new process would after an upgrade."""
    monkeypatch.setattr(sys, "dont_write_bytecode", True)

    def load(offset):
        (tmp_path / "loop.py").write_text(SOURCE.format(offset=offset))
        spec = importlib.util.spec_from_file_location("loop", tmp_path / "loop.py")
        module = importlib.util.module_from_spec(spec)
        monkeypatch.setitem(sys.modules, "loop", module)
        spec.loader.exec_module(module)
        return module.add_offset

    return load


def raise_os_error(*_):
    raise OSError("Read-only file system")


def test_machine_code_is_reused(load_version):
    load_version(1)(0)
    function = load_version(1)
    assert (function(0), function.stats.cache_hits.total()) == (1, 1)


def test_no_cache_directory_is_writable(load_version, monkeypatch):
    monkeypatch.setattr(caching._CacheLocator, "ensure_cache_path", raise_os_error)
    assert load_version(1)(0) == 1


def test_a_failed_write_after_an_upgrade_does_not_run_the_old_code(load_version, monkeypatch):
    assert load_version(1)(0) == 1
    with monkeypatch.context() as patch:
        patch.setattr(caching.IndexDataCacheFile, "_save_data", raise_os_error)
        assert load_version(20)(0) == 20
    assert load_version(20)(0) == 20


def test_a_truncated_cache_file_is_a_miss(load_version, tmp_path):
    load_version(1)(0)
    (data_file,) = tmp_path.rglob("*.nbc")
    data_file.write_bytes(data_file.read_bytes()[:100])
    assert load_version(1)(0) == 1
