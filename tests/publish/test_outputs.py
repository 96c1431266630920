import os

import nbformat
import pytest
from nbclient.exceptions import CellExecutionError

from course_utils.publish.outputs import refresh_outputs


def notebook_file(folder, source):
    path = folder / "lesson.ipynb"
    nbformat.write(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source)]), path)
    return path


def test_a_stepper_is_stored_as_a_still(tmp_path):
    source = "from course_utils.widgets.bound import bound_stepper\nbound_stepper()"
    path = notebook_file(tmp_path, source)
    refresh_outputs(path)
    notebook = nbformat.read(path, 4)
    (output,) = notebook.cells[0].outputs
    assert set(output.data) == {"image/png", "text/html", "text/plain"}
    assert "widgets" not in notebook.metadata
    assert notebook.cells[0].source == source


@pytest.mark.parametrize(
    ("source", "error"), [("1 / 0", CellExecutionError), ("print('x' * 2_000_000)", ValueError)]
)
def test_a_failed_run_leaves_the_file_alone(tmp_path, source, error):
    path = notebook_file(tmp_path, source)
    before = path.read_bytes()
    with pytest.raises(error):
        refresh_outputs(path)
    assert path.read_bytes() == before


def test_an_edit_made_during_the_run_is_kept(tmp_path):
    path = notebook_file(tmp_path, "import pathlib; pathlib.Path('lesson.ipynb').write_text('new')")
    with pytest.raises(ValueError, match="edited while it ran"):
        refresh_outputs(path)
    assert path.read_text() == "new"


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions and symlinks")
def test_a_symlink_a_private_mode_and_a_tmp_file_are_kept(tmp_path):
    target, link = notebook_file(tmp_path, "6 * 7"), tmp_path / "link.ipynb"
    target.chmod(0o600)
    link.symlink_to(target)
    (tmp_path / "link.tmp").write_text("mine")
    refresh_outputs(link)
    assert nbformat.read(target, 4).cells[0].outputs[0].data["text/plain"] == "42"
    assert (link.is_symlink(), target.stat().st_mode & 0o777) == (True, 0o600)
    assert {path.name for path in tmp_path.iterdir()} == {"lesson.ipynb", "link.ipynb", "link.tmp"}
    assert (tmp_path / "link.tmp").read_text() == "mine"


@pytest.mark.parametrize(("user_value", "expected"), [(None, "1"), ("3", "3")])
def test_a_builds_kernel_is_encrypted_and_has_one_thread_by_default(
    tmp_path, monkeypatch, user_value, expected
):
    monkeypatch.setenv("OMP_NUM_THREADS", user_value or "")
    if user_value is None:
        monkeypatch.delenv("OMP_NUM_THREADS")
    source = (
        "import os, ipykernel\n"
        "info = ipykernel.get_connection_info(unpack=True)\n"
        "print(os.environ['OMP_NUM_THREADS'], 'curve_secretkey' in info)"
    )
    refresh_outputs(path := notebook_file(tmp_path, source))
    assert nbformat.read(path, 4).cells[0].outputs[0].text == f"{expected} True\n"
