"""Take the words out of a redacted move's file, in a way that a killed tally can finish."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeAlias

from nomic_ledger.game.model.entries import Details, Entry
from nomic_ledger.ledger.disk import write_whole
from nomic_ledger.ledger.index import DIGEST, Index
from nomic_ledger.ledger.journal import Journal
from nomic_ledger.ledger.masking import Mask
from nomic_ledger.moves import Move, digest, read_move, without_body, write_move

FileReader: TypeAlias = Callable[[str], bytes | None]
FILE_IS_LEFT = "The file is missing or changed, so it is left. Redact it again once it is back."


def plan_blanking(entry: Entry, journal: Journal, index: Index, read_file: FileReader) -> None:
    """Add to a redaction's entry what the file will hold, which `blank_files` writes after the journal."""
    details = entry["details"]
    path, recorded = details["path"], index.files[details["path"]][DIGEST]
    data = read_file(path)
    if data is None or not index.knows(path, digest(data)):
        details |= {"digest": recorded, "in_file": False}
        entry["effects"].append(["note", [], FILE_IS_LEFT, None])
        return
    text = _front_matter_left(journal, details, read_move(path, data))
    if text is not None:
        details["text"] = text
    details |= {"digest": digest(_blanked(details, data)), "in_file": True}


def _front_matter_left(journal: Journal, details: Details, move: Move) -> str | None:
    """The file without its private and taken-down values. None if its front matter can stay as it is."""
    versions = [journal.read(number) for number in details["moves"]]
    if not versions:  # it changed the referee's settings
        return None
    if versions[-1].get("void") and versions[-1]["move"]["digest"] == move.digest:
        return ""  # any part of it may be the abuse, and no move rests on it
    accepted = [entry["move"] for entry in versions if not entry.get("void")]
    recorded = accepted[-1].get("fields", {}) if accepted else {}
    fields = {key: recorded.get(key, raw) for key, raw in move.fields.items()}
    fields = Mask(journal.count + 1, details).fields(move.kind, fields)
    if fields == move.fields:
        return None
    head = {"move": move.kind, "player": move.player, "at": move.at}
    return write_move({key: value for key, value in head.items() if key in move.lines} | fields)


def _blanked(details: Details, data: bytes) -> bytes:
    return details["text"].encode() if "text" in details else without_body(data)


def blank_files(root: Path, journal: Journal, index: Index, read_file: FileReader) -> list[str]:
    """Blank each redacted file that still has its words. Returns their paths."""
    blanked = []
    for details in (journal.read(number)["details"] for number in index.takedowns if index.blanked):
        path = details.get("path", "")
        if path not in index.blanked or details["digest"] != index.files[path][DIGEST]:
            continue
        data = read_file(path)
        if data is not None and digest(data) == index.blanked[path] and path not in blanked:
            write_whole(root, path, _blanked(details, data))
            blanked.append(path)
    return blanked
