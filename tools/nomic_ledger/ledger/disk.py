"""Files: writing them so that a kill leaves the old one or the new one, locking them, and hashing them."""

import hashlib
import os
from contextlib import AbstractContextManager
from functools import cache
from pathlib import Path

CACHE = ".nomic"
PACKAGE = Path(__file__).parent.parent


class Unusable(Exception):
    """The game cannot be opened or written to. The message says why, and what to do."""


def cache_folder(root: Path) -> Path:
    folder = root / CACHE
    if not (folder / ".gitignore").exists():
        folder.mkdir(exist_ok=True)
        (folder / ".gitignore").write_bytes(b"*\n")
    return folder


def lock_on(file: Path, timeout: float = -1) -> AbstractContextManager[object]:
    """A lock between processes. By default it is waited for; after a timeout, it raises an OSError."""
    from filelock import FileLock  # slow to import, and a reader needs no lock

    return FileLock(file, timeout=timeout)


def write_whole(root: Path, path: str, data: bytes, durable: bool = False) -> None:
    """Replace a file in one step. A durable one is also on the disk before this returns."""
    temporary = cache_folder(root) / f"writing-{os.getpid()}"
    with temporary.open("wb") as file:
        file.write(data)
        if durable:
            file.flush()
            os.fsync(file.fileno())
    (root / path).parent.mkdir(parents=True, exist_ok=True)
    temporary.replace(root / path)


def signature(status: os.stat_result) -> int:
    """A number that changes whenever the file does. It includes the ctime, which no program can set back."""
    return hash((status.st_size, status.st_mtime_ns, status.st_ctime_ns))


def blob_id(data: bytes, hash_name: str) -> str:
    """The id that git gives a file."""
    hashed = hashlib.new(hash_name, b"blob %d\0" % len(data))
    hashed.update(data)
    return hashed.hexdigest()


def hash_name_of(blob: str) -> str:
    """The hash that a repository uses, from any of its ids."""
    return "sha256" if len(blob) == 64 else "sha1"


def _package_paths() -> list[str]:
    """The paths of the engine's files, in order. Making a Path of each would slow every command."""
    paths = []
    for folder, folders, names in os.walk(PACKAGE):
        folders[:] = [name for name in folders if name != "__pycache__"]
        paths += [os.path.join(folder, name) for name in names]
    return sorted(paths, key=lambda path: path.replace(os.sep, "/"))


def package_files() -> dict[str, Path]:
    """Every file of the engine, by its path within the package."""
    return {path.relative_to(PACKAGE).as_posix(): path for path in map(Path, _package_paths())}


@cache
def engine_fingerprint() -> str:
    """A hash of every file of the engine."""
    fingerprint = hashlib.sha256()
    for path in _package_paths():
        with open(path, "rb", buffering=0) as file:
            fingerprint.update(file.read())
    return fingerprint.hexdigest()
