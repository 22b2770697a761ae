"""Git, as the referee uses it. A pull request is only ever read as objects, and never checked out."""

import os
import subprocess
from base64 import b64encode
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import IO, NamedTuple

from nomic_ledger.forge.hosts import transport
from nomic_ledger.forge.hosts.port import ForgeError
from nomic_ledger.moves import MAX_FILE_BYTES, classify
from nomic_ledger.sealing import SECRET_VARIABLE

DEPTHS = (8, 64, 1024, 2**31 - 1)
NETWORK_ATTEMPTS = 3
ANY_STATUS = range(256)
QUESTIONS = ("rev-parse", "rev-list", "log", "ls-tree", "diff-tree", "merge-base")  # they change nothing
RAW = ("--raw", "-z", "--no-renames", "--no-abbrev")
SETTINGS = {"core.autocrlf": "false", "core.symlinks": "false", "gc.auto": "0", "maintenance.auto": "false"}
ENVIRONMENT = {
    "GIT_TERMINAL_PROMPT": "0",
    "GIT_LITERAL_PATHSPECS": "1",
    "LC_ALL": "C",
    **{f"GIT_{role}_NAME": "Nomic referee" for role in ("AUTHOR", "COMMITTER")},
    **{f"GIT_{role}_EMAIL": "referee@nomic.invalid" for role in ("AUTHOR", "COMMITTER")},
}


class GitError(ForgeError):
    """Git failed, which may be the fault of one pull request alone."""


class FileChange(NamedTuple):
    """A path as a commit left it."""

    path: str
    mode: str
    blob: str

    @property
    def is_deletion(self) -> bool:
        return self.mode == "000000"

    @property
    def is_file(self) -> bool:
        return self.mode.startswith("100")

    @property
    def is_move(self) -> bool:
        return classify(self.path) == "move" and not self.is_deletion


@dataclass
class Commit:
    sha: str
    parents: list[str]
    changes: list[FileChange]  # against its first parent


class Git:
    def __init__(self, root: Path, address: str = "", token: str = "") -> None:
        self.root, self.address = root, address
        self._answers: dict[tuple[str, ...], subprocess.CompletedProcess[bytes]] = {}
        settings = dict(SETTINGS)
        if token:  # in the environment, so that it reaches neither the disk nor a list of processes
            secret = b64encode(f"x-access-token:{token}".encode()).decode()
            # A partial clone fetches what it lacks from its origin, which may be spelt without `.git`.
            for spelling in (address, address.removesuffix(".git")):
                settings[f"http.{spelling}.extraheader"] = f"Authorization: Basic {secret}"
        self._environment = {**os.environ, **ENVIRONMENT, "GIT_CONFIG_COUNT": str(len(settings))}
        self._environment.pop(SECRET_VARIABLE, None)
        for index, (key, value) in enumerate(settings.items()):
            self._environment |= {f"GIT_CONFIG_KEY_{index}": key, f"GIT_CONFIG_VALUE_{index}": value}

    def call(
        self, *words: str, allow: Collection[int] = (0,), feed: bytes = b""
    ) -> subprocess.CompletedProcess[bytes]:
        """Run a command. A question's answer is reused until some other kind of command is run."""
        if words in self._answers:
            return self._answers[words]
        for _ in _attempts():  # in a partial clone, any command may have to fetch a file
            done = subprocess.run(
                ["git", *words], cwd=self.root, env=self._environment, input=feed, capture_output=True
            )
            if done.returncode == 0 or b"from promisor remote" not in done.stderr:
                break
        if words[0] not in QUESTIONS:
            self._answers.clear()
        elif done.returncode == 0:
            self._answers[words] = done
        if done.returncode not in allow:
            raise GitError(f"git {words[0]} failed: {_complaint(done)}")
        return done

    def text(self, *words: str, allow: Collection[int] = (0,), feed: bytes = b"") -> str:
        return self.call(*words, allow=allow, feed=feed).stdout.decode(errors="replace").strip()

    def succeeds(self, *words: str) -> bool:
        return self.call(*words, allow=ANY_STATUS).returncode == 0

    @property
    def is_top_of_clone(self) -> bool:
        return (self.root / ".git").exists()

    @property
    def is_shallow(self) -> bool:
        return self.text("rev-parse", "--is-shallow-repository") == "true"

    def has(self, commit: str) -> bool:
        """Whether the clone holds a commit.

        Unlike other ways to ask, this makes a partial clone fetch nothing.
        """
        return self.succeeds("rev-list", "--missing=allow-any", "--no-walk", f"{commit}^{{commit}}", "--")

    def id_of(self, commit: str, path: str) -> str | None:
        """Returns git's id for a commit's file or folder, if it has one there."""
        return self.text("rev-parse", "--verify", f"{commit}:{path}", allow=(0, 128)) or None

    def is_ancestor(self, older: str, newer: str) -> bool:
        return self.succeeds("merge-base", "--is-ancestor", older, newer)

    @cached_property
    def _source_of_history(self) -> str:
        """The remote to fetch old commits from. A partial clone's origin leaves out their files."""
        origin = self.text("config", "remote.origin.url", allow=(0, 1))
        is_forge = origin.removesuffix(".git") == self.address.removesuffix(".git")
        return "origin" if is_forge else self.address

    def fetch(self, *refs: str, depth: int | None = None) -> None:
        """Fetch refs/X as refs/nomic/X, which leaves the clone's own branches alone."""
        specs = [f"+refs/{ref}:refs/nomic/{ref}" for ref in refs]
        source = [f"--depth={depth}", self._source_of_history] if depth else [self.address]
        self._fetch(["fetch", "--quiet", "--no-tags", "--refmap=", *source, *specs], refs)

    def fetch_commit(self, commit: str) -> bool:
        """Fetch a commit that no ref may lead to any more. Returns whether the forge still has it."""
        if not self.has(commit):
            self.succeeds(
                "fetch", "--quiet", "--no-tags", "--no-write-fetch-head", self._source_of_history, commit
            )
        return self.has(commit)

    def prefetch(self, blobs: Sequence[str]) -> None:
        """Fetch in one request what a partial clone would otherwise ask for blob by blob."""
        if blobs and self.succeeds("config", "remote.origin.promisor"):
            words = ["-c", "fetch.negotiationAlgorithm=noop", "fetch", "--quiet", "--no-tags"]
            self._fetch([*words, "--no-write-fetch-head", "--filter=blob:none", "origin", *blobs], blobs)

    def _fetch(self, words: Sequence[str], wanted: Sequence[str]) -> None:
        for _ in _attempts():
            done = self.call(*words, allow=ANY_STATUS)
            if done.returncode == 0:
                return
            if b"couldn't find remote ref" in done.stderr:
                raise GitError(f"{self.address} has no {' or '.join(wanted)}. Is it pushed?", 404)
        raise GitError(f"git fetch failed: {_complaint(done)}")

    def fetch_tip(self, branch: str) -> str:
        self.fetch(f"heads/{branch}")
        return self.text("rev-parse", f"refs/nomic/heads/{branch}")

    def fetch_until(self, is_enough: Callable[[], bool], *refs: str) -> bool:
        """Fetch, and in a shallow clone go deeper, until it is enough or there is no more."""
        if is_enough():
            return True
        for depth in DEPTHS if self.is_shallow else [None]:
            self.fetch(*refs, depth=depth)
            if is_enough():
                return True
        return False

    def push(self, refspec: str, *options: str) -> str | None:
        """Push to the forge, in one piece, which any proxy takes. Returns why that failed, or None."""
        words = ["-c", "http.postBuffer=100m", "push", "--quiet", *options, self.address, refspec]
        done = self.call(*words, allow=ANY_STATUS)
        return (_complaint(done) or "git gave no reason.") if done.returncode else None

    def history(self, after: str, tip: str) -> list[Commit] | None:
        """Returns the first-parent history, oldest first; None unless it leads back to `after`."""
        if self.is_shallow:  # and perhaps partial: naming a commit that it lacks would fetch all before it
            held = self.text("rev-list", "--first-parent", tip, "--", allow=ANY_STATUS)
            if after not in held.split():
                return None
        words = ["log", "--first-parent", "--diff-merges=first-parent", "--reverse", "--no-show-signature"]
        done = self.call(*words, "--format=%H %P", *RAW, f"{after}..{tip}", "--", allow=ANY_STATUS)
        commits: list[Commit] = []
        for item in _raw_items(done.stdout):
            if isinstance(item, FileChange):
                commits[-1].changes.append(item)
            else:
                commits.append(Commit(item.split()[0], item.split()[1:], []))
        return commits if after == tip or (commits and commits[0].parents[:1] == [after]) else None

    def diff(self, old: str, new: str) -> list[FileChange]:
        output = self.call("diff-tree", "-r", *RAW, old, new).stdout
        return [item for item in _raw_items(output) if isinstance(item, FileChange)]

    def listing(self, commit: str, path: str) -> list[FileChange]:
        """Returns the file at a path, or those below a folder."""
        rows = [
            row.split("\t", 1) for row in self.text("ls-tree", "-rz", commit, "--", path).split("\0")[:-1]
        ]
        return [FileChange(name, facts.split()[0], facts.split()[2]) for facts, name in rows]

    def blobs(self, commit: str, *folders: str) -> dict[str, str]:
        """Returns the id of each file below some folders, by its path."""
        rows = self.text("ls-tree", "-rz", commit, "--", *folders).split("\0")[:-1]
        pairs = (row.split("\t", 1) for row in rows)
        return {path: facts.rpartition(" ")[2] for facts, path in pairs}

    def merge_base(self, first: str, second: str) -> str | None:
        if not (self.has(first) and self.has(second)):
            return None
        return self.text("merge-base", first, second, allow=ANY_STATUS) or None

    def merged(self, tip: str, head: str) -> tuple[str, list[str]]:
        """Returns the tree that merging would give, and the paths in conflict."""
        words = ["merge-tree", "--write-tree", "--name-only", "--no-messages", "-z", tip, head]
        tree, *conflicts = self.text(*words, allow=(0, 1)).split("\0")
        return tree, [path for path in conflicts if path]

    def labels(self, *revisions: str) -> list[str]:
        """Returns each commit's author and subject, which a rebase keeps."""
        return self.text("log", "--no-show-signature", "--format=%an %ae %s", *revisions, "--").split("\n")

    @cached_property
    def _reader(self) -> subprocess.Popen[bytes]:
        words, pipe = ["git", "cat-file", "--batch"], subprocess.PIPE
        return subprocess.Popen(words, cwd=self.root, env=self._environment, stdin=pipe, stdout=pipe)

    def read(self, change: FileChange, most: int = MAX_FILE_BYTES + 1) -> bytes:
        """Returns the start of a file. A link or a submodule reads as empty."""
        if not change.is_file:
            return b""
        data = self._read_object(change.blob, most)
        if data is None:
            raise GitError(f"The clone lacks the object {change.blob}. Clone the game again.")
        return data

    def read_path(self, commit: str, path: str) -> bytes | None:
        """Returns the start of a commit's file, if it has one there."""
        return self._read_object(f"{commit}:{path}", MAX_FILE_BYTES + 1) if "\n" not in path else None

    def _ask_for(self, name: str) -> tuple[list[bytes], IO[bytes]]:
        """Returns an object's header, and the stream in which its bytes come next."""
        for _ in _attempts():
            reader = self._reader
            assert reader.stdin and reader.stdout
            reader.stdin.write(f"{name}\n".encode())
            reader.stdin.flush()
            if header := reader.stdout.readline().split():
                return header, reader.stdout
            self.close()  # git gave up, as it does when a partial clone cannot fetch what it lacks
        raise GitError(f"git could not fetch {name}. {transport.LATER}")

    def _read_object(self, name: str, most: int) -> bytes | None:
        header, stream = self._ask_for(name)
        if len(header) != 3 or not header[2].isdigit():
            return None
        data = stream.read(min(int(header[2]), most))
        left = int(header[2]) - len(data) + 1
        while left and (skipped := len(stream.read(min(left, 1 << 20)))):
            left -= skipped
        return data if header[1] == b"blob" else None

    def close(self) -> None:
        if reader := vars(self).pop("_reader", None):
            reader.communicate()


def _attempts() -> Iterator[int]:
    """Yields once for each try of something that needs the network, with a longer pause before each."""
    for attempt in range(NETWORK_ATTEMPTS):
        if attempt:
            transport.pause(2 ** (attempt - 1))
        yield attempt


def _complaint(done: subprocess.CompletedProcess[bytes]) -> str:
    lines = done.stderr.decode(errors="replace").splitlines()
    return " ".join(" ".join(line for line in lines if not line.startswith("hint:")).split())[:500]


def _raw_items(output: bytes) -> Iterator[FileChange | str]:
    """Yields the changes in git's raw format, and any lines between them."""
    items = iter(output.decode(errors="replace").split("\0"))
    for item in map(str.strip, items):
        if item.startswith(":"):
            _, mode, _, blob, _ = item.split()
            yield FileChange(next(items), mode, blob)
        elif item:
            yield item
