"""Which of a game's files are moves, and which only look like moves, in places where none is read."""

from difflib import get_close_matches
from typing import Literal

from nomic_ledger.moves.characters import FENCE, canonical
from nomic_ledger.moves.document import read_front_matter
from nomic_ledger.moves.faults import echo
from nomic_ledger.moves.model import Problem

MARKDOWN = (".md", ".markdown")
READMES = ("readme.md", "readme.markdown")
_FOLDERS = ("proposals/", "players/")
_NEVER_MOVES = frozenset({*READMES, "thumbs.db", "desktop.ini"})
_BACKUPS = ("~", "#", ".bak", ".orig", ".rej", ".swp", ".swo", ".tmp")
_LIKELY_FOLDERS = ("players", "proposals", "votes", "moves", "ledger")
_MOVE_KEYS = frozenset({"move", "vote", "changes", "player"})


def classify(path: str) -> Literal["move", "ignored", "stray"]:
    """Sorts a posix path, relative to the game. A stray is perhaps a move under the wrong name."""
    lower = path.lower()
    if not lower.startswith(_FOLDERS) or "/." in lower:
        return "ignored"
    name = lower.rpartition("/")[2]
    if name in _NEVER_MOVES or name.startswith("~$"):
        return "ignored"
    if name.endswith(MARKDOWN):
        return "move"
    return "ignored" if name.endswith(_BACKUPS) else "stray"


def stray_problem(path: str) -> Problem:
    name = path.rpartition("/")[2]
    stem = (name.rpartition(".")[0] or name).strip()
    renamed = stem if stem.lower().endswith(MARKDOWN) else f"{stem}.md"
    return Problem(
        path,
        1,
        "This file makes no move, because its name does not end in `.md`.",
        f"If it is meant as one, rename it to {echo(renamed)}.",
    )


def is_near_miss(folder: str) -> bool:
    """Returns whether a folder at the top of the game is one that a player could have meant for a move."""
    return bool(get_close_matches(folder.lower(), _LIKELY_FOLDERS, cutoff=0.8))


def misplaced(path: str, data: bytes) -> Problem | None:
    """Returns what is wrong with a file outside players/ and proposals/, if it looks like a move."""
    top, *rest = path.lower().split("/")
    if not path.lower().endswith(".md") or (rest and not is_near_miss(top)):
        return None
    # Any page at the top may have a title.
    keys = _MOVE_KEYS | {"title"} if rest or top == "proposal.md" else _MOVE_KEYS
    if not _has_any_key(data, keys):
        return None
    remedy = "If it is meant as one, move it under players/ or proposals/, in lower case."
    return Problem(path, 1, "A file in this place makes no move.", remedy)


def move_in_readme(path: str, data: bytes) -> Problem | None:
    if not _has_any_key(data, _MOVE_KEYS | {"title"}):
        return None
    remedy = "Name a proposal `proposal.md`, and any other move anything but README."
    return Problem(path, 1, "A README is never a move.", remedy)


def _has_any_key(data: bytes, keys: frozenset[str]) -> bool:
    # Every tally comes here with the game's README. It has no fence, so PyYAML need not be loaded.
    lines = canonical(data).decode(errors="replace").split("\n")
    return any(map(FENCE.fullmatch, lines)) and not keys.isdisjoint(read_front_matter("", data).fields)
