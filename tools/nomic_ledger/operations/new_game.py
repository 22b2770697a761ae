"""Found a game in a new folder: its first ledger entry, its pages, and its own copy of the engine."""

import shutil
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path

from nomic_ledger.cookbook.house_rules import add_house_rules
from nomic_ledger.cookbook.shipped import RULESETS
from nomic_ledger.game.core import Game
from nomic_ledger.game.founding import BadRuleset, Ruleset, found_on, read_ruleset
from nomic_ledger.game.model.entries import Entry
from nomic_ledger.ledger.disk import Unusable
from nomic_ledger.ledger.journal import Journal
from nomic_ledger.ledger.ledger import Ledger
from nomic_ledger.ledger.scan import Listing, read_file
from nomic_ledger.ledger.secret import require_secret_if_sealing, secret_warnings
from nomic_ledger.operations.tally import save
from nomic_ledger.scaffold import install_engine


def shipped_rulesets() -> list[str]:
    return sorted(path.name for path in RULESETS.iterdir() if (path / "README.md").exists())


def ruleset_files(ruleset: str) -> dict[str, bytes]:
    """The files of a ruleset that ships with the engine, or of a folder."""
    folder = RULESETS / ruleset.lower() if ruleset.lower() in shipped_rulesets() else Path(ruleset)
    if not folder.is_dir():
        shipped = ", ".join(shipped_rulesets())
        raise Unusable(f'There is no ruleset "{ruleset}". Name one of {shipped}, or a folder of rule files.')
    names = [path.name for path in folder.iterdir() if path.is_file() and not path.name.startswith(".")]
    return {
        (folder / name).as_posix(): read_file(folder, name) or b""
        for name in names
        if name.lower().endswith(".md")
    }


def found_in_memory(
    ruleset: str | Ruleset, now: str, name: str, seed: str | None = None
) -> tuple[Game, Entry]:
    """Returns a new game and its first entry, or says what is wrong with its rules."""
    try:
        if isinstance(ruleset, str):
            ruleset = read_ruleset(ruleset_files(ruleset))
        return found_on(ruleset, now, name, seed)
    except BadRuleset as error:
        raise Unusable(f"No game was founded. The ruleset has these faults:\n{error}") from None


def start_ledger(
    root: Path,
    ruleset: str | Ruleset,
    now: str,
    name: str,
    seed: str | None = None,
    recipes: Sequence[str] = (),
) -> list[str]:
    """Write a game's first entry and its pages, and nothing else. Returns any warnings about its secret."""
    game, entry = found_in_memory(ruleset, now, name, seed)
    entry["effects"] += add_house_rules(game, recipes)
    journal = Journal(root)
    journal.append(entry)
    journal.flush()
    with Ledger.writing(root) as ledger:
        if ledger.state["_boxes"]:  # they need their keys before anyone can move
            ledger.use_secret()
            ledger.advance(now)
        save(ledger, Listing())
        return secret_warnings(ledger.state)


def new_game(
    folder: Path,
    ruleset: str | Ruleset,
    now: str,
    name: str | None = None,
    seed: str | None = None,
    recipes: Sequence[str] = (),
    own_pages: Mapping[str, str] | None = None,
) -> list[str]:
    """Found a game, and return any warnings. It is built aside, so a failure leaves nothing behind."""
    folder = folder.resolve()
    if folder.exists() and (not folder.is_dir() or any(path.name != ".git" for path in folder.iterdir())):
        raise Unusable(f"{folder} already exists and is not empty. Name a new folder.")
    nearest = next(parent for parent in folder.parents if parent.is_dir())
    with tempfile.TemporaryDirectory(prefix=".founding-", dir=nearest) as scratch:
        draft = Path(scratch) / "game"
        draft.mkdir()
        warnings = start_ledger(draft, ruleset, now, name or folder.name, seed, recipes)
        require_secret_if_sealing(Ledger.open(draft).state)
        install_engine(draft, name or folder.name)
        for page, text in (own_pages or {}).items():
            (draft / page).parent.mkdir(exist_ok=True)
            (draft / page).write_text(text, encoding="utf-8", newline="\n")
        if folder.exists():
            for path in list(draft.iterdir()):
                shutil.move(path, folder)
        else:
            folder.parent.mkdir(parents=True, exist_ok=True)
            draft.rename(folder)
    return warnings
