from importlib import metadata

from course_utils import datasets, setup_check
from course_utils.setup_check import check_setup


def test_a_sound_install_gets_five_ticks(capsys):
    check_setup()
    assert [line[0] for line in capsys.readouterr().out.splitlines()] == ["✓"] * 5


def test_each_fault_is_named(capsys, monkeypatch, tmp_path):
    monkeypatch.setattr(metadata, "requires", lambda _: ["numpy>=999", "not-installed>=1"])
    monkeypatch.setattr(setup_check, "_is_pip_installed", lambda: True)
    monkeypatch.setattr(datasets.real, "FILES", tmp_path)
    check_setup()
    said = capsys.readouterr().out
    assert said.count("✗") == 2
    for advice in [
        "too old",
        '%pip install "numpy>=999"',
        "not-installed is missing",
        "penguins.csv",
    ]:
        assert advice in said


def test_an_old_python_gets_a_remedy(capsys, monkeypatch):
    monkeypatch.setattr(setup_check, "MIN_PYTHON_VERSION", (3, 99))
    check_setup()
    cross, cause, remedy, *_ = capsys.readouterr().out.splitlines()
    assert cross.startswith("✗")
    assert "needs 3.99" in cause
    assert "uv command" in remedy
