"""Starting JupyterLab on a directory of lessons."""

import os
from collections.abc import Sequence
from pathlib import Path

from jupyter_core.paths import SYSTEM_CONFIG_PATH
from jupyterlab.labapp import LabApp

from course_utils.publish.kernels import limit_blas_threads


def launch_jupyterlab(directory: Path, lab_options: Sequence[str]) -> None:
    limit_blas_threads()
    # The last directory on Jupyter's search path has the lowest priority, below the user's files.
    SYSTEM_CONFIG_PATH.append(str(Path(__file__).with_name("lab_defaults")))
    arguments = [f"--ServerApp.root_dir={directory.resolve()}", *lab_options]
    # JupyterLab refuses to start as root, as in a container, without this flag.
    if hasattr(os, "geteuid") and os.geteuid() == 0 and "--allow-root" not in lab_options:
        arguments.append("--allow-root")
    LabApp.launch_instance(arguments)
