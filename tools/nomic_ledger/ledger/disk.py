"""Writing files so that a kill at any moment leaves the old one or the new one, and the local cache."""

import os
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any

import orjson

CACHE = ".nomic"


class Unusable(Exception):
    """The game cannot be opened or written to. The message says why, and what to do."""


def cache_folder(root: Path) -> Path:
    folder = root / CACHE
    if not (folder / ".gitignore").exists():
        folder.mkdir(exist_ok=True)
        (folder / ".gitignore").write_bytes(b"*\n")
    return folder


def write_whole(root: Path, path: str, data: bytes, durable: bool = False) -> None:
    temporary = cache_folder(root) / f"writing-{os.getpid()}"
    with temporary.open("wb") as file:
        file.write(data)
        if durable:
            file.flush()
            os.fsync(file.fileno())
    (root / path).parent.mkdir(parents=True, exist_ok=True)
    temporary.replace(root / path)


def signature(status: os.stat_result) -> int:
    """Changes whenever the file does: no program can set the last of these back."""
    return hash((status.st_size, status.st_mtime_ns, status.st_ctime_ns))


def read_cache(root: Path, name: str) -> Any:
    """What `write_cache` wrote, or None if it is missing or damaged."""
    try:
        data = memoryview((root / CACHE / name).read_bytes())
        return orjson.loads(data[32:]) if sha256(data[32:]).digest() == data[:32] else None
    except (OSError, ValueError):
        return None


def write_cache(root: Path, name: str, value: Any) -> None:
    # A game can be played without its caches: on a read-only disk, or with a name that JSON cannot hold.
    with suppress(OSError, orjson.JSONEncodeError):
        data = orjson.dumps(value)
        write_whole(root, f"{CACHE}/{name}", sha256(data).digest() + data)
