"""List a game's files with their digests, reading only those whose times have changed."""

import os
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from zlib import crc32

from nomic_ledger.ledger import cache
from nomic_ledger.ledger.disk import blob_id, hash_name_of, signature
from nomic_ledger.ledger.parallel import run_forked
from nomic_ledger.moves import (
    MAX_FILE_BYTES,
    READMES,
    Problem,
    classify,
    digest,
    stray_problem,
)
from nomic_ledger.moves.characters import canonical
from nomic_ledger.moves.paths import is_near_miss, misplaced, move_in_readme

READING = os.O_RDONLY | getattr(os, "O_BINARY", 0)
FOLDERS = ("players", "proposals", "rules")
GENERATED = b"<!-- Generated from the ledger"  # how every generated page starts
# A file written this recently could be written again within the same tick of a coarse clock.
SETTLING_NS = 2_000_000_000
WORTH_SAVING = 500  # the cache is written again once one folder in this many is new to it
# The names and signatures of a folder's files, and the digests of its moves and of its pages.
FolderRecord = tuple[list[str | int], dict[str, str], dict[str, str]]


@dataclass
class Listing:
    """The move files and the pages of a game, in a folder or in a commit."""

    moves: dict[str, str] = field(default_factory=dict)  # path -> digest
    pages: dict[str, str] = field(default_factory=dict)
    notices: list[Problem] = field(default_factory=list)
    root: Path | None = None  # the folder, if it is of one
    hash_name: str = "sha1"

    def digest_of_page(self, data: bytes) -> str:
        """Git's id for a page, so that the pages in a commit can be compared without being read."""
        return blob_id(data, self.hash_name)

    def page_at(self, path: str) -> str | None:
        """A page's digest. Where file names ignore case, it may be listed under another spelling."""
        if path in self.pages or self.root is None:
            return self.pages.get(path)
        file = self.root / path
        is_plain = os.path.isfile(file) and not file.is_symlink()
        return self.digest_of_page(canonical(file.read_bytes())) if is_plain else None


def _is_page(path: str) -> bool:
    return path.endswith("/README.md") or path.startswith("rules/")


def listing_of_blobs(blobs: Mapping[str, str]) -> Listing:
    """The pages of a commit, from the id that git has for each file in the game's folders."""
    pages = {path: blob for path, blob in blobs.items() if _is_page(path)}
    return Listing(pages=pages, hash_name=hash_name_of(next(iter(blobs.values()), "")))


def read_file(root: Path, path: str) -> bytes | None:
    """As much of a file as a move may have, and one byte more; None if it is not there."""
    try:
        file = os.open(f"{root}/{path}", READING)  # twice as quick as open(), on so many small files
        try:
            return os.read(file, min(os.fstat(file).st_size, MAX_FILE_BYTES) + 1)
        finally:
            os.close(file)
    except (FileNotFoundError, IsADirectoryError, NotADirectoryError):
        return None


def _folders(root: Path, half: int) -> Iterator[tuple[str, list[os.DirEntry[str]]]]:
    """Half of the folders that may hold moves or pages, each with its files."""
    folders = [name for name in FOLDERS if (root / name).is_dir()]
    while folders:
        folder, files = folders.pop(), []
        is_top = folder in FOLDERS
        with os.scandir(f"{root}/{folder}") as entries:
            for entry in entries:
                if is_top and crc32(os.fsencode(entry.name)) % 2 != half:
                    continue
                if not entry.is_dir(follow_symlinks=False):
                    files.append(entry)
                elif not entry.name.startswith("."):
                    folders.append(f"{folder}/{entry.name}")
        yield folder, files


@contextmanager
def scanning(root: Path, is_long: bool, cached: bool = True) -> Iterator[Callable[[], Listing]]:
    """Start to list the files, and yield a way to get the list. A long one is made by two processes."""

    def listed() -> Listing:
        first, second = first_half(), second_half()
        first.root = root
        first.moves.update(second.moves)
        first.pages.update(second.pages)
        first.notices = sorted([*first.notices, *second.notices, *_misplaced_moves(root)], key=str)
        return first

    with (
        run_forked(partial(_scan_half, root, cached, 0), is_long) as first_half,
        run_forked(partial(_scan_half, root, cached, 1), is_long) as second_half,
    ):
        yield listed


def scan(root: Path, cached: bool = True) -> Listing:
    with scanning(root, False, cached) as listed:
        return listed()


def _scan_half(root: Path, cached: bool, half: int) -> Listing:
    """List half of the folders. One whose files have the same signatures as last time is not read."""
    known: dict[str, FolderRecord] = (cache.load(root, f"files-{half}") if cached else None) or {}
    seen: dict[str, FolderRecord] = {}
    settled = time.time_ns() - SETTLING_NS
    listing = Listing()
    for folder, files in _folders(root, half):
        if folder.endswith("/README.md"):
            listing.notices.append(Problem(folder, 1, "This folder is in the way of a page.", "Rename it."))
        statuses = [entry.stat(follow_symlinks=False) for entry in files] if cached else []
        stamp: list[str | int] = [ascii([entry.name for entry in files]), *map(signature, statuses)]
        record = known.get(folder)
        if record and record[0] == stamp:
            seen[folder] = record
        else:
            found = _read_folder(root, folder, files)
            record = (stamp, found.moves, found.pages)
            listing.notices += found.notices
            if (
                cached
                and files
                and not found.notices
                and all(status.st_ctime_ns < settled for status in statuses)
            ):
                seen[folder] = record
        listing.moves.update(record[1])
        listing.pages.update(record[2])
    if sum(known.get(folder) is not record for folder, record in seen.items()) > len(seen) // WORTH_SAVING:
        cache.store(root, f"files-{half}", seen)
    return listing


def _misplaced_moves(root: Path) -> Iterator[Problem]:
    """Files that look like moves, at the top of the game or in a folder that is nearly the right one."""
    folders = [path for path in root.iterdir() if is_near_miss(path.name) and path.name not in FOLDERS]
    # Where file names ignore case, Proposals/ is proposals/.
    folders = [
        path
        for path in folders
        if not any((root / name).exists() and path.samefile(root / name) for name in FOLDERS)
    ]
    for file in [*root.iterdir(), *(file for folder in folders for file in folder.rglob("*"))]:
        if file.suffix.lower() == ".md" and file.is_file():
            path = file.relative_to(root).as_posix()
            if problem := misplaced(path, read_file(root, path) or b""):
                yield problem


def _read_folder(root: Path, folder: str, files: list[os.DirEntry[str]]) -> Listing:
    listing = Listing()
    for entry in files:
        path = f"{folder}/{entry.name}"
        is_page = _is_page(path)
        kind = "page" if is_page else classify(path)
        is_readme = entry.name.lower() in READMES and entry.is_file(follow_symlinks=False)
        if kind == "ignored" and not is_readme:
            continue
        if notice := _unreadable(path, entry, kind):
            listing.notices.append(notice)
            continue
        data = (root / path).read_bytes() if is_page else read_file(root, path) or b""
        if is_page:
            listing.pages[path] = listing.digest_of_page(canonical(data))
        elif kind != "ignored":
            listing.moves[path] = digest(data)
        if is_readme and not data.startswith(GENERATED) and (notice := move_in_readme(path, data)):
            listing.notices.append(notice)
    return listing


def _unreadable(path: str, entry: os.DirEntry[str], kind: str) -> Problem | None:
    if not path.isascii() and (shown := path.encode(errors="replace").decode()) != path:
        return Problem(shown, 1, "This file's name is not valid text, so it makes no move.", "Rename it.")
    if not entry.is_file(follow_symlinks=False):
        return Problem(
            path, 1, "This is a link or a device, so it makes no move.", "Replace it with a plain file."
        )
    return stray_problem(path) if kind == "stray" else None
