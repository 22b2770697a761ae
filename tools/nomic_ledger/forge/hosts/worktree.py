"""The referee's own copy of a game's ledger, so that it never touches the checkout that it is run from."""

import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, nullcontext
from functools import cache
from pathlib import Path
from typing import Self

from nomic_ledger.forge.hosts.git import Git, GitError
from nomic_ledger.ledger.cache import REFEREES_COPY
from nomic_ledger.ledger.disk import blob_id, cache_folder, hash_name_of, lock_on, signature
from nomic_ledger.ledger.journal import FOLDER
from nomic_ledger.ledger.scan import FOLDERS

TALLY = "refs/nomic/tally"


def workflows_repository() -> str | None:
    """Returns the address of the repository whose workflow is running this, or None outside a workflow."""
    if not os.environ.get("GITHUB_REPOSITORY_ID"):
        return None
    return f"{os.environ.get('GITHUB_SERVER_URL')}/{os.environ.get('GITHUB_REPOSITORY')}"


class Worktree:
    """Only the ledger is laid out. Every other file is read from git, and written straight into a commit."""

    def __init__(self, git: Git) -> None:
        self.git, self.root = git, cache_folder(git.root) / REFEREES_COPY / "tree"

    @contextmanager
    def locked(self) -> Iterator[Self]:
        """Wait for any other run in this clone. A workflow has its clone to itself, so takes no lock."""
        with nullcontext() if workflows_repository() else lock_on(self.root.parent.with_suffix(".lock")):
            yield self

    def lay_out(self, commit: str) -> None:
        """Make the copy hold a commit's ledger. Files that are right already are not fetched again."""
        for name in FOLDERS:  # what an earlier tally wrote
            shutil.rmtree(self.root / name, ignore_errors=True)
        files = (file for file in self.git.listing(commit, FOLDER) if file.path.count("/") == 1)
        wanted = {self.root / file.path: file for file in files}
        if not wanted:
            raise GitError(f"The forge's copy of the game has no {FOLDER}/. Commit everything, and push.")
        (self.root / FOLDER).mkdir(parents=True, exist_ok=True)
        for path in list((self.root / FOLDER).iterdir()):
            if path not in wanted or not _holds(path, signature(path.stat()), wanted[path].blob):
                path.unlink()
        missing = {path: file for path, file in wanted.items() if not path.exists()}
        self.git.prefetch([file.blob for file in missing.values() if file.is_file])
        for path, file in missing.items():
            path.write_bytes(self.git.read(file, most=2**31))

    def commit(self, parent: str, files: Mapping[str, bytes | None], message: str) -> str | None:
        """Commit some files, deleting those that are None. Returns None if that changes nothing."""
        committer = self.git.text("var", "GIT_COMMITTER_IDENT")
        stream = [f"commit {TALLY}\ncommitter {committer}\n".encode(), _data(message.encode())]
        stream.append(f"from {parent}\n".encode())
        for path, data in files.items():
            name = '"{}"'.format(path.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n"))
            stream.append(f"D {name}\n".encode() if data is None else f"M 644 inline {name}\n".encode())
            stream.append(b"" if data is None else _data(data))
        self.git.call("fast-import", "--quiet", "--force", feed=b"".join(stream))
        commit, tree, old_tree = self.git.text("rev-parse", TALLY, f"{TALLY}:", f"{parent}:").split()
        return None if tree == old_tree else commit


@cache
def _holds(path: Path, signature: int, blob: str) -> bool:
    """Whether a file is that blob. It is read again only when its signature has changed."""
    return blob_id(path.read_bytes(), hash_name_of(blob)) == blob


def _data(data: bytes) -> bytes:
    return b"data %d\n%b\n" % (len(data), data)
