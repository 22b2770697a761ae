"""The journal: hash-chained JSON Lines in files of bounded size. docs/ledger.md gives the format."""

import re
from bisect import bisect_right
from collections.abc import Collection, Iterator
from copy import copy
from hashlib import sha256
from pathlib import Path

import orjson

from nomic_ledger.game.model.entries import Entry
from nomic_ledger.ledger.disk import Unusable, signature, write_whole

FORMAT = 1
FOLDER = "ledger"
SEGMENT = re.compile(r"([0-9]{9})\.jsonl")
SEGMENT_BYTES = 500_000
SEGMENTS_HELD = 8  # in memory
HASH_KEY = b',"hash":"'
HASH_END = len(HASH_KEY) + 65
FORMAT_KEY = re.compile(rb'\{\s*"format":\s*([0-9]{1,9})')


class Tampered(Unusable):
    """The ledger is not as the engine wrote it."""

    def __init__(self, path: str, line: int, cause: str, remedy: str = "") -> None:
        remedy = remedy or "Restore the ledger from git history; correct results by a repair."
        super().__init__(f"{path}:{line}: {cause} {remedy}")


def segment_path(first: int) -> str:
    return f"{FOLDER}/{first:09}.jsonl"


def hash_of_body(body: str) -> str:
    return sha256(body.encode()).hexdigest()


class Journal:
    """The entries on disk, and those appended since the last flush."""

    def __init__(self, root: Path) -> None:
        self.root = root
        names = [path.name for path in (root / FOLDER).glob("[!.]*.jsonl")]  # macOS leaves ._NAME files
        for name in names:
            if not SEGMENT.fullmatch(name):
                remedy = f"Move it out of {FOLDER}/, or if it was renamed, give it back its name."
                raise Tampered(f"{FOLDER}/{name}", 1, "This file is no part of the ledger.", remedy)
        self.firsts = sorted(int(name[:9]) for name in names)  # each segment's first entry
        self.count = 0  # entries read or appended so far
        self.head = ""  # the hash of the last of them
        self.written: set[str] = set()  # the paths of the files that `flush` has replaced
        self.blob_ids: dict[str, str] = {}  # git's id for each file, where that is known
        self._held: dict[int, list[bytes]] = {}
        self._unsaved: dict[int, list[bytes]] = {}
        self._tail_bytes: int | None = None

    def in_memory(self) -> "Journal":
        """Returns a copy to append to and never flush. Later entries in this journal do not show in it."""
        other = copy(self)
        other.firsts, other.written, other._held = list(self.firsts), set(), {}
        other._unsaved = {first: list(self.lines(first)) for first in {*self._unsaved, self.firsts[-1]}}
        return other

    def signature_of(self, path: str) -> int | str:
        """A value that changes with the file: git's id where known, as that is the same in every clone."""
        return self.blob_ids.get(path) or signature((self.root / path).stat())

    def lines(self, first: int) -> list[bytes]:
        if first in self._unsaved:
            return self._unsaved[first]
        lines = self._held.pop(first, None)
        if lines is None:
            lines = (self.root / segment_path(first)).read_bytes().splitlines()
            if len(self._held) >= SEGMENTS_HELD:
                del self._held[next(iter(self._held))]
        self._held[first] = lines
        return lines

    def place_of(self, number: int) -> tuple[str, int]:
        """The file and line of an entry."""
        first = self._first_for(number)
        return segment_path(first), number - first + 1

    def _first_for(self, number: int) -> int:
        return self.firsts[bisect_right(self.firsts, number) - 1]

    def line(self, number: int) -> bytes:
        first = self._first_for(number)
        return self.lines(first)[number - first]

    def read(self, number: int) -> Entry:
        """An entry as it is stored, with any words that were taken down. To show one, use `Ledger.read`."""
        entry: Entry = orjson.loads(self.line(number))
        return entry

    def unread(self) -> Iterator[Entry]:
        """The entries on disk after `count`, each checked against the chain."""
        for first in self.firsts[max(bisect_right(self.firsts, self.count) - 1, 0) :]:
            if first > self.count + 1 or (first <= self.count and first != self._first_for(self.count)):
                cause = (
                    f"Entry {self.count + 1} should come next: the file before this one is missing or cut."
                )
                raise Tampered(segment_path(first), 1, cause)
            if not self.lines(first):
                raise Tampered(segment_path(first), 1, "This file is empty.")
            for line in self.lines(first)[self.count + 1 - first :]:
                yield self._checked(line, first)

    def _checked(self, line: bytes, first: int) -> Entry:
        if line.startswith(b'{"format"') and (match := FORMAT_KEY.match(line)) and int(match[1]) > FORMAT:
            raise Unusable(
                f"{segment_path(first)} is in ledger format {int(match[1])}, and this engine reads format "
                f"{FORMAT}. Upgrade nomic-ledger, or run the game's own copy of it."
            )
        cut = line.rfind(HASH_KEY)
        head = sha256(self.head.encode() + line[:cut]).hexdigest()
        try:
            entry: Entry = orjson.loads(line)
            tail = b',"body":' + orjson.dumps(entry["body"]) if "body" in entry else b""
            intact = (
                line[cut:] == HASH_KEY + head.encode() + b'"' + tail + b"}"
                and entry["n"] == self.count + 1
                and (not tail or hash_of_body(entry["body"]) == entry["body_hash"])
            )
        except (ValueError, LookupError, TypeError, AttributeError):
            intact = False
        if not intact:
            cause = f"Entry {self.count + 1} does not match its hash: it or the one before was changed."
            raise Tampered(segment_path(first), self.count + 2 - first, cause)
        self.count, self.head = self.count + 1, head
        return entry

    def append(self, entry: Entry) -> None:
        """Number and chain an entry. It reaches the disk on `flush`."""
        number = entry["n"] = self.count + 1
        body = entry.pop("body", None)
        if body is not None:
            entry["body_hash"] = hash_of_body(body)
        opening = {"format": FORMAT} if number == 1 else {}
        chained = orjson.dumps({**opening, "n": number, **entry})[:-1]
        self.head = entry["hash"] = sha256(self.head.encode() + chained).hexdigest()
        line = chained + HASH_KEY + self.head.encode() + b'"'
        if body is not None:
            entry["body"] = body
            line += b',"body":' + orjson.dumps(body)
        self._add_line(number, line + b"}")
        self.count = number

    def _add_line(self, number: int, line: bytes) -> None:
        if self._tail_bytes is None:
            self._tail_bytes = sum(map(len, self.lines(self.firsts[-1]))) if self.firsts else SEGMENT_BYTES
        if self._tail_bytes >= SEGMENT_BYTES:
            self.firsts.append(number)
            self._unsaved[number], self._tail_bytes = [], 0
        self._editable(self.firsts[-1]).append(line)
        self._tail_bytes += len(line)

    def _editable(self, first: int) -> list[bytes]:
        if first not in self._unsaved:
            self._unsaved[first] = self.lines(first)
            del self._held[first]
        return self._unsaved[first]

    def drop_bodies(self, numbers: Collection[int]) -> None:
        """Take the bodies out of some entries. Their hashes stay, so the chain holds."""
        for number in numbers:
            first = self._first_for(number)
            line = self.lines(first)[number - first]
            if (bare := line[: line.rfind(HASH_KEY) + HASH_END] + b"}") != line:
                self._editable(first)[number - first] = bare

    @property
    def unsaved_segments(self) -> int:
        return len(self._unsaved)

    def flush(self) -> None:
        for first in sorted(self._unsaved):
            path = segment_path(first)
            write_whole(self.root, path, b"\n".join([*self._unsaved[first], b""]), durable=True)
            self.written.add(path)
            self.blob_ids.pop(path, None)
        self._unsaved.clear()
