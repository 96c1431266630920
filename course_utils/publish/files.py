"""Writing the user's files without ever leaving a partial one."""

import os
import secrets
import stat
from contextlib import suppress
from pathlib import Path


def write_atomically(path: Path, content: bytes, permissions_from: Path | None = None) -> None:
    """Write all of `content`, or leave `path` unchanged. A symlink is followed and kept.

    The file takes the mode and owner of `permissions_from`, which defaults to `path` itself.
    """
    path = path.resolve()
    reference = permissions_from or path
    temporary_path = path.with_name(f".{secrets.token_hex(8)}.tmp")
    try:
        with temporary_path.open("xb") as file:
            if reference.exists():
                _copy_permissions(reference, temporary_path)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        temporary_path.replace(path)
    finally:
        temporary_path.unlink(missing_ok=True)


def _copy_permissions(source: Path, destination: Path) -> None:
    status = source.stat()
    destination.chmod(stat.S_IMODE(status.st_mode))
    if hasattr(os, "chown"):
        with suppress(OSError):  # Only root may assign another owner.
            os.chown(destination, status.st_uid, status.st_gid)
