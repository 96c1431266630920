"""Re-execute notebooks and store clean outputs: `python -m course_utils.publish.outputs FILE...`"""

import sys
from pathlib import Path

from nbclient import NotebookClient
from nbformat import NotebookNode
from traitlets.config import Config

from course_utils.publish.files import write_atomically
from course_utils.publish.kernels import TRANSPORT_ENCRYPTION, limit_blas_threads
from course_utils.publish.update.lesson_files import (
    parse_notebook,
    serialize_notebook,
    stamp_lesson,
)
from course_utils.publish.widget_references import remove_course_widgets

MAX_NOTEBOOK_BYTES = 2_000_000
CELL_TIMEOUT_SECONDS = 300
REELS = "application/vnd.course-utils.reels+json"  # a stepper's frames, on their way to the site


def execute_notebook(notebook: NotebookNode, directory: Path, extension: str = "") -> None:
    """Run every cell in a new kernel, with an IPython extension if one is named."""
    limit_blas_threads()
    NotebookClient(
        notebook,
        kernel_name="python3",
        timeout=CELL_TIMEOUT_SECONDS,
        record_timing=False,
        store_widget_state=False,
        extra_arguments=[f"--ext={extension}"] if extension else [],
        resources={"metadata": {"path": directory}},
        config=Config(KernelManager={"transport_encryption": TRANSPORT_ENCRYPTION}),
    ).execute()
    notebook.metadata.pop("widgets", None)
    remove_course_widgets(notebook)


def refresh_outputs(path: Path) -> None:
    """Store new outputs and the lesson's version, if every cell runs and the result fits."""
    original = path.read_bytes()
    notebook = parse_notebook(original)
    execute_notebook(notebook, path.parent)
    notebook.metadata.language_info = {"name": "python"}  # the rest differs between machines
    stamp_lesson(notebook, path.name)

    content = serialize_notebook(notebook)
    if len(content) >= MAX_NOTEBOOK_BYTES:
        raise ValueError(
            f"{path} would take {len(content):,} bytes; the limit is {MAX_NOTEBOOK_BYTES:,}."
        )
    if path.read_bytes() != original:
        raise ValueError(f"{path} was edited while it ran, so it is left as it is. Run this again.")
    write_atomically(path, content)


if __name__ == "__main__":
    for name in sys.argv[1:]:
        refresh_outputs(Path(name))
        print(f"{name}: {Path(name).stat().st_size / 1e6:.2f} MB")
