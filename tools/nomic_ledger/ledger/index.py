"""Where to find things in the journal, and what was last recorded of each move file."""

from dataclasses import dataclass, field
from typing import Final, TypeAlias

from nomic_ledger.game.model.effects import path_of
from nomic_ledger.game.model.entries import Entry

# A file's record: its digest, its `at` as written, and the mover if a move there was ever accepted.
# A long game has one for every vote, so it is a bare tuple.
FileRecord: TypeAlias = tuple[str, str | None, str | None]
DIGEST: Final = 0
DATED: Final = 1
OWNER: Final = 2


@dataclass
class Index:
    """Tables that are built up from the entries, as the state is. Each list holds entry numbers, in order."""

    at: str = ""  # the time of the last entry
    first_receipt: int | None = None  # the first entry that came through a forge
    files: dict[str, FileRecord] = field(default_factory=dict)
    proposals: dict[str, list[int]] = field(default_factory=dict)
    rules: dict[str, list[int]] = field(default_factory=dict)
    players: dict[str, list[int]] = field(default_factory=dict)  # where a player's own record changed
    void: dict[str, int] = field(default_factory=dict)  # a file whose last move was void -> that entry
    repairs: list[int] = field(default_factory=list)
    takedowns: list[int] = field(default_factory=list)  # after each, earlier entries read differently
    redacted: list[int] = field(default_factory=list)  # entries whose bodies are gone
    blanked: dict[str, str] = field(default_factory=dict)  # a redacted file -> its digest before
    # On a forge, a file with a void edit -> the digest of the text that stands, which may be put back.
    restorable: dict[str, str] = field(default_factory=dict)

    def add(self, entry: Entry) -> None:
        number, self.at = entry["n"], entry["at"]
        if self.first_receipt is None and "receipt" in entry:
            self.first_receipt = number
        if entry["kind"] == "move":
            self._add_move(entry)
        elif entry["kind"] == "rename":
            for old, new in entry["details"]["paths"].items():
                record, void_entry = self.files.pop(old), self.void.pop(old, None)
                if new is not None:  # else it was void, and is deleted
                    self.files[new] = record
                    self.void |= {new: void_entry} if void_entry else {}
        elif entry["kind"] == "forge" and (file := entry["details"].get("file")):
            self.files[file["path"]] = (file["digest"], None, file["player"])
        if "proposal" in entry and not entry.get("void"):
            _add_number(self.proposals, entry["proposal"], number)
        for effect in entry["effects"]:
            path = path_of(effect)
            if path and path[0] in ("players", "proposals", "rules"):
                _add_number(getattr(self, path[0]), path[1], number)

    def _add_move(self, entry: Entry) -> None:
        move = entry["move"]
        before = self.files.get(move["path"])
        owner = (before[OWNER] if before else None) if entry.get("void") else move["player"]
        self.files[move["path"]] = (move["digest"], move.get("at"), owner)
        self.blanked.pop(move["path"], None)
        self.void.pop(move["path"], None)
        if entry.get("void"):
            self.void[move["path"]] = entry["n"]
            if before and owner and "receipt" in entry:
                self.restorable.setdefault(move["path"], before[DIGEST])
            return
        self.restorable.pop(move["path"], None)
        if "details" in entry:
            self.takedowns.append(entry["n"])
        if move["kind"] == "repair":
            self.repairs.append(entry["n"])
        elif move["kind"] == "redact":
            details = entry["details"]
            self.redacted += details["entries"]
            record = self.files[details["path"]]
            self.restorable.pop(details["path"], None)
            self.void.pop(details["path"], None)
            if details["digest"] != record[DIGEST]:
                self.blanked[details["path"]] = record[DIGEST]
                self.files[details["path"]] = (details["digest"], record[DATED], record[OWNER])

    def copy(self) -> "Index":
        return Index(
            at=self.at,
            first_receipt=self.first_receipt,
            files=dict(self.files),
            proposals=_copy_table(self.proposals),
            rules=_copy_table(self.rules),
            players=_copy_table(self.players),
            void=dict(self.void),
            repairs=list(self.repairs),
            takedowns=list(self.takedowns),
            redacted=list(self.redacted),
            blanked=dict(self.blanked),
            restorable=dict(self.restorable),
        )

    def knows(self, path: str, digest: str) -> bool:
        """Whether this is the file that was last recorded at its path, and so no new move."""
        record = self.files.get(path)
        return record is not None and digest in (
            record[DIGEST],
            self.blanked.get(path),
            self.restorable.get(path),
        )


def _copy_table(table: dict[str, list[int]]) -> dict[str, list[int]]:
    return {key: list(numbers) for key, numbers in table.items()}


def _add_number(table: dict[str, list[int]], key: str, number: int) -> None:
    numbers = table.setdefault(key, [])
    if not numbers or numbers[-1] != number:
        numbers.append(number)
