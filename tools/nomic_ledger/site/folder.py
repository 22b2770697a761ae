"""The folder that holds the built site. A build changes only the files in it that differ."""

import os
import shutil
from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path


def digest_of(data: bytes) -> str:
    return sha256(data).hexdigest()[:24]


def _bytes_of(folder: Path, path: str) -> bytes | None:
    try:
        with open(f"{folder}/{path}", "rb", buffering=0) as file:
            return file.read()
    except OSError:
        return None


def paths_in(folder: Path) -> Iterator[str]:
    """Yields the paths of a folder's files. Like MkDocs, it skips hidden ones at the top, such as `.git`."""
    for place, folders, files in os.walk(folder):
        if place == str(folder):
            folders[:], files = ([name for name in names if name[0] != "."] for names in (folders, files))
        prefix = f"{place}/"[len(str(folder)) + 1 :].replace(os.sep, "/")
        yield from (prefix + name for name in files)


class Folder:
    """New files wait in `draft` until the build has succeeded, so a failed one leaves the site as it was."""

    def __init__(self, published: Path, draft: Path) -> None:
        self.published, self.draft = published, draft
        self.paths: set[str] = set()  # what the site is to hold, beside the files that MkDocs writes

    def keep(self, digests: dict[str, str]) -> bool:
        """Keeps some files of the last build if all are as they were written. Returns whether it did."""
        for path, digest in digests.items():
            data = _bytes_of(self.published, path)
            if data is None or digest_of(data) != digest:
                return False
        self.paths.update(digests)
        return True

    def write(self, path: str, data: bytes) -> None:
        self.paths.add(path)
        drafted = f"{self.draft}/{path}"
        if _bytes_of(self.published, path) != data or os.path.exists(drafted):
            os.makedirs(os.path.dirname(drafted), exist_ok=True)
            with open(drafted, "wb") as file:
                file.write(data)

    def publish(self) -> list[str]:
        """Deletes what the site no longer has, and moves in what differs. Returns the paths moved in."""
        drafted = list(paths_in(self.draft))
        self.paths.update(drafted)
        for path in set(paths_in(self.published)) - self.paths:
            self._delete(self.published / path)
        changed = [path for path in drafted if self._differs(path)]
        self.published.mkdir(parents=True, exist_ok=True)
        _move_into(self.published, self.draft)
        return changed

    def _differs(self, path: str) -> bool:
        """Returns whether a drafted file is new. Deletes it if not, so the old one keeps its times."""
        old = _bytes_of(self.published, path)
        if old is None or old != _bytes_of(self.draft, path):
            return True
        (self.draft / path).unlink()
        return False

    def _delete(self, file: Path) -> None:
        file.unlink()
        for parent in file.parents:
            if parent == self.published or any(parent.iterdir()):
                break
            parent.rmdir()


def _move_into(target: Path, source: Path) -> None:
    """Merges one folder into another. A folder that the target lacks is moved whole."""
    for path in list(source.iterdir()):
        place = target / path.name
        if path.is_dir() and place.is_dir():
            _move_into(place, path)
            continue
        if place.is_dir():
            shutil.rmtree(place)
        shutil.move(path, place)
