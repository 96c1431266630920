"""Safe defaults for the kernels that JupyterLab and the builds start."""

import os

import zmq

# Without CurveZMQ, a kernel's TCP traffic is readable by other users of a shared machine.
TRANSPORT_ENCRYPTION = "auto" if zmq.has("curve") else "disabled"


def limit_blas_threads() -> None:
    """Default to one BLAS thread a kernel: more threads than cores can be ten times slower."""
    # OpenBLAS and MKL fall back on the first, and Apple's Accelerate reads the second.
    for variable in ("OMP_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
        os.environ.setdefault(variable, "1")
