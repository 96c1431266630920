"""The site's manifest, by which a rebuild replaces its own files and never the user's."""

import json
import shutil
import tempfile
from collections.abc import Collection, Iterable, Mapping
from datetime import date
from hashlib import sha256
from pathlib import Path

from course_utils.publish.files import write_atomically

MANIFEST = "assets/manifest.json"
FORMAT_VERSION = 2
# Format 1 lists file names without digests, so it cannot show which files were edited.
FORMAT_1_MANIFEST = "assets/built.txt"

# The SHA-256 digests that each built file may have: two while a rebuild is replacing it.
type Digests = Mapping[str, Collection[str]]


def check_site(site_directory: Path, new_names: Iterable[str]) -> None:
    """Raise if a build of `new_names` would replace or delete a file that is the user's."""
    digests, format_1_names = _read_manifest(site_directory), _read_format_1_names(site_directory)
    problems = []
    for name in sorted({*digests, *new_names} - format_1_names):
        path = site_directory / name
        if not path.exists(follow_symlinks=False):
            continue
        if name not in digests:
            problems.append(f"{path} is not from an earlier build.")
        elif path.is_symlink() or not path.is_file() or _hash_file(path) not in digests[name]:
            problems.append(f"{path} was edited after the last build.")
    if problems:
        remedy = "The site is unchanged. Move or delete those files, or choose another --out."
        raise ValueError("\n".join([*problems, remedy]))


def has_format_1_manifest(site_directory: Path) -> bool:
    return (site_directory / FORMAT_1_MANIFEST).exists()


def publish_site(build_directory: Path, site_directory: Path) -> Path | None:
    """Copy a finished build over the site. Return the backup of a format 1 site, if one is made."""
    new_digests = {
        name: [_hash_file(build_directory / name)] for name in _list_files(build_directory)
    }
    check_site(site_directory, new_digests)
    old_digests = _read_manifest(site_directory)
    backup_directory = None
    if format_1_names := _read_format_1_names(site_directory):
        backup_directory = _back_up_files(site_directory, format_1_names)
        old_digests |= {name: [_hash_file(site_directory / name)] for name in format_1_names}

    # If the copy is interrupted, this manifest still accepts both versions of each file.
    _write_manifest(
        site_directory,
        {
            name: [*old_digests.get(name, []), *new_digests.get(name, [])]
            for name in old_digests | new_digests
        },
    )
    (site_directory / FORMAT_1_MANIFEST).unlink(missing_ok=True)
    for name, digests in new_digests.items():
        if old_digests.get(name) != digests:
            (site_directory / name).parent.mkdir(parents=True, exist_ok=True)
            write_atomically(site_directory / name, (build_directory / name).read_bytes())
    for name in old_digests.keys() - new_digests.keys():
        (site_directory / name).unlink()
    _write_manifest(site_directory, new_digests)
    return backup_directory


def _back_up_files(site_directory: Path, names: Iterable[str]) -> Path:
    site_directory = site_directory.resolve()
    prefix = f"{site_directory.name}.backup-{date.today()}-"
    backup_directory = Path(tempfile.mkdtemp(prefix=prefix, dir=site_directory.parent))
    for name in names:
        (backup_directory / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(site_directory / name, backup_directory / name)
    return backup_directory


def _list_files(directory: Path) -> set[str]:
    paths = directory.rglob("*")
    return {path.relative_to(directory).as_posix() for path in paths if path.is_file()}


def _hash_file(path: Path) -> str:
    return sha256(path.read_bytes()).hexdigest()


def _read_manifest(site_directory: Path) -> dict[str, list[str]]:
    """Return the entries of files that still exist. An entry outside the site is ignored."""
    path = site_directory / MANIFEST
    if not path.exists():
        return {}
    try:
        manifest = json.loads(path.read_bytes())
        if manifest["format"] != FORMAT_VERSION:
            raise ValueError(f"format is {manifest['format']}, not {FORMAT_VERSION}")
        names = _list_files(site_directory).intersection(manifest["files"])
    except (ValueError, LookupError, TypeError) as error:
        raise ValueError(f"{path} cannot be read ({error}). Choose another --out.") from error
    return {name: manifest["files"][name] for name in names}


def _read_format_1_names(site_directory: Path) -> set[str]:
    if not has_format_1_manifest(site_directory):
        return set()
    names = (site_directory / FORMAT_1_MANIFEST).read_text(encoding="utf-8").splitlines()
    # A build writes no symlink, so one is the user's.
    existing_names = _list_files(site_directory).intersection(names)
    return {name for name in existing_names if not (site_directory / name).is_symlink()}


def _write_manifest(site_directory: Path, digests: Digests) -> None:
    content = json.dumps({"format": FORMAT_VERSION, "files": digests}, indent=1, sort_keys=True)
    (site_directory / MANIFEST).parent.mkdir(parents=True, exist_ok=True)
    write_atomically(site_directory / MANIFEST, content.encode())
