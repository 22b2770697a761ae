"""The folder that holds the built site. A build changes only the files in it that differ."""

import os
import shutil
from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path

Digests = dict[str, str | None]  # of a folder's files, by path; None for one that cannot be read


def digest_of(data: bytes) -> str:
    return sha256(data).hexdigest()[:24]


def _digest_of_file(folder: Path, path: str) -> str | None:
    try:
        with open(f"{folder}/{path}", "rb", buffering=0) as file:
            return digest_of(file.read())
    except OSError:
        return None


def paths_in(folder: Path) -> Iterator[str]:
    """Yields the paths of a folder's files. Like MkDocs, it skips hidden ones at the top, such as `.git`."""
    for place, folders, files in os.walk(folder):
        if place == str(folder):
            folders[:], files = ([name for name in names if name[0] != "."] for names in (folders, files))
        prefix = f"{place}/"[len(str(folder)) + 1 :].replace(os.sep, "/")
        yield from (prefix + name for name in files)


def digests_in(folder: Path) -> Digests:
    return {path: _digest_of_file(folder, path) for path in paths_in(folder)}


class Folder:
    """New files wait in `draft` until the build has succeeded, so a failed one leaves the site as it was."""

    def __init__(self, published: Path, draft: Path, before: Digests) -> None:
        self.published, self.draft = published, draft
        self.before = before  # what `published` holds
        self.paths: set[str] = set()  # what the site is to hold, beside the files that MkDocs writes

    def keep(self, digests: dict[str, str]) -> bool:
        """Keeps some files of the last build if all are as they were written. Returns whether it did."""
        is_whole = digests.items() <= self.before.items()
        if is_whole:
            self.paths.update(digests)
        return is_whole

    def write(self, path: str, data: bytes) -> str:
        """Drafts a file, unless it is published already. Returns its digest."""
        self.paths.add(path)
        drafted, digest = f"{self.draft}/{path}", digest_of(data)
        if self.before.get(path) != digest or os.path.exists(drafted):
            os.makedirs(os.path.dirname(drafted), exist_ok=True)
            with open(drafted, "wb") as file:
                file.write(data)
        return digest

    def publish(self) -> list[str]:
        """Deletes what the site no longer has, and moves in what differs. Returns the paths moved in."""
        drafted = list(paths_in(self.draft))
        self.paths.update(drafted)
        for path in self.before.keys() - self.paths:
            self._delete(self.published / path)
        changed = [path for path in drafted if self._differs(path)]
        self.published.mkdir(parents=True, exist_ok=True)
        _move_into(self.published, self.draft)
        return changed

    def _differs(self, path: str) -> bool:
        """Returns whether a drafted file is new. Deletes it if not, so the old one keeps its times."""
        if path not in self.before or self.before[path] != _digest_of_file(self.draft, path):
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
