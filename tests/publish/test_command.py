import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
LESSONS = {path.name: path.read_bytes() for path in (ROOT / "notebooks").glob("*.ipynb")}


def read_files(directory):
    return {path.name: path.read_bytes() for path in directory.iterdir()}


def test_help_and_version(run_command):
    assert run_command("--version").startswith("course-utils, version 0.")
    assert all(name in run_command("--help") for name in ("start", "quiz", "site"))


def test_a_quiz_keeps_its_keys_apart_and_spares_an_edited_sheet(run_command, tmp_path):
    command = "quiz", "--lesson", "05", "-l", 2, "--seed", 7, "--variants", 3, "--out", tmp_path
    sheets, keys = map(Path, run_command(*command).splitlines())
    assert keys.read_text(encoding="utf-8").count("Following the back-pointers") == 3
    assert sheets.read_text(encoding="utf-8").count("A Viterbi table") == 3
    assert "<strong>" not in sheets.read_text(encoding="utf-8")
    assert "seed" not in (sheets.name + sheets.read_text(encoding="utf-8")).lower()
    assert run_command("quiz", "--out", tmp_path) != run_command("quiz", "--out", tmp_path)
    run_command(*command)
    sheets.write_text("my changes")
    assert "may hold your edits" in run_command(*command, exit_code=1)
    assert sheets.read_text() == "my changes"
    assert "1<=x<=8" in run_command("quiz", "--lesson", 9, exit_code=2)


@pytest.mark.slow
def test_the_wheel_works_away_from_the_checkout(tmp_path):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path],
        cwd=ROOT,
        check=True,
    )
    (wheel,) = tmp_path.glob("*.whl")
    zipfile.ZipFile(wheel).extractall(tmp_path / "installed")
    code = (
        "from course_utils.publish import cli; from course_utils import datasets;"
        "from course_utils.publish.update.lesson_files import LESSON_DIRECTORY;"
        "assert 'installed' in LESSON_DIRECTORY.parts; datasets.penguins();"
        "cli.main(['quiz'], standalone_mode=False); cli.main(['start', 'mine', '--no-launch'])"
    )
    elsewhere = os.environ | {"PYTHONPATH": str(tmp_path / "installed")}
    subprocess.run([sys.executable, "-c", code], cwd=tmp_path, env=elsewhere, check=True)
    assert read_files(tmp_path / "mine") == LESSONS
    names = {Path(name).name for name in zipfile.ZipFile(wheel).namelist()}
    assert names >= {
        "jupyter_lab_config.json",
        "package-lock.json",
        "remoteEntry.js",
        "wordnet.txt",
    }
