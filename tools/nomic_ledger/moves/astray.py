"""Files that look like moves, in places where none is read."""

from difflib import get_close_matches

from nomic_ledger.moves.characters import FENCE, canonical
from nomic_ledger.moves.document import read_front_matter
from nomic_ledger.moves.model import Problem

_LIKELY_FOLDERS = ("players", "proposals", "votes", "moves", "ledger")
_MOVE_KEYS = frozenset({"move", "vote", "changes", "player"})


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
