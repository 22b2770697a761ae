"""List a game's files with their digests, reading only those whose times have changed."""

import os
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from nomic_ledger.ledger.disk import read_cache, signature, write_cache
from nomic_ledger.moves import MAX_FILE_BYTES, Problem, classify, digest, stray_problem

NAME = "files"
FOLDERS = ("players", "proposals", "rules")
# A file written this recently could be written again within the same tick of a coarse clock.
SETTLING_NS = 2_000_000_000


@dataclass
class Listing:
    moves: dict[str, str] = field(default_factory=dict)  # path -> digest
    pages: dict[str, str] = field(default_factory=dict)
    notices: list[Problem] = field(default_factory=list)


def read_file(root: Path, path: str) -> bytes | None:
    """As much of a file as a move may have, and one byte more; None if it is not there."""
    try:
        with open(os.path.join(root, path), "rb") as file:
            return file.read(min(os.fstat(file.fileno()).st_size, MAX_FILE_BYTES) + 1)
    except (FileNotFoundError, IsADirectoryError, NotADirectoryError):
        return None


def _walk(root: Path) -> Iterator[tuple[str, os.DirEntry[str]]]:
    folders = [name for name in FOLDERS if (root / name).is_dir()]
    while folders:
        folder = folders.pop()
        with os.scandir(os.path.join(root, folder)) as entries:
            for entry in entries:
                if not entry.is_dir(follow_symlinks=False):
                    yield f"{folder}/{entry.name}", entry
                elif not entry.name.startswith("."):
                    folders.append(f"{folder}/{entry.name}")


def scan(root: Path, cached: bool = True) -> Listing:
    known: dict[str, str] = (read_cache(root, NAME) if cached else None) or {}  # path -> signature + digest
    seen: dict[str, str] = {}
    settled = time.time_ns() - SETTLING_NS
    listing = Listing()
    for path, entry in _walk(root):
        is_page = entry.name == "README.md" or path.startswith("rules/")
        kind = "page" if is_page else classify(path)
        if kind == "ignored":
            continue
        if notice := _unreadable(path, entry, kind):
            listing.notices.append(notice)
            continue
        status = entry.stat(follow_symlinks=False)
        stamp, _, file_digest = known.get(path, "").partition(" ")
        if stamp != (now := signature(status)):
            file_digest = digest(read_file(root, path) or b"")
        if status.st_ctime_ns < settled:
            seen[path] = f"{now} {file_digest}"
        (listing.pages if is_page else listing.moves)[path] = file_digest
    if cached and seen != known:
        write_cache(root, NAME, seen)
    listing.notices.sort(key=str)
    return listing


def _unreadable(path: str, entry: os.DirEntry[str], kind: str) -> Problem | None:
    if not path.isascii() and (shown := path.encode(errors="replace").decode()) != path:
        return Problem(shown, 1, "This file's name is not valid text, so it makes no move.", "Rename it.")
    if not entry.is_file(follow_symlinks=False):
        return Problem(
            path, 1, "This is a link or a device, so it makes no move.", "Replace it with a plain file."
        )
    return stray_problem(path) if kind == "stray" else None
