"""Which of a game's files are moves."""

from typing import Literal

from nomic_ledger.moves.faults import echo
from nomic_ledger.moves.model import Problem

MARKDOWN = (".md", ".markdown")
READMES = ("readme.md", "readme.markdown")
_FOLDERS = ("proposals/", "players/")
_NEVER_MOVES = frozenset({*READMES, "thumbs.db", "desktop.ini"})
_BACKUPS = ("~", "#", ".bak", ".orig", ".rej", ".swp", ".swo", ".tmp")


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
