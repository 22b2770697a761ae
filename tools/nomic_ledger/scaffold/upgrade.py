"""Replace a game's copy of the engine with the one that is running."""

from dataclasses import dataclass
from pathlib import Path

from nomic_ledger.game.state.limits import SEMANTICS
from nomic_ledger.ledger.disk import PACKAGE, Unusable, write_whole
from nomic_ledger.ledger.ledger import Ledger
from nomic_ledger.scaffold import ENGINE_FOLDER, MANIFEST, engine_files

# An edited list must not get a game's record or its own files deleted.
REMOVABLE = ("tools/", ".github/")


@dataclass
class Upgrade:
    written: list[str]
    removed: list[str]
    new_semantics: bool
    is_recorded: bool  # on a forge, only the tally job may write the entry


def upgrade_game(root: Path) -> Upgrade:
    with Ledger.writing(root) as ledger:
        if (root / ENGINE_FOLDER).resolve() == PACKAGE.resolve():
            raise Unusable(
                "This is the game's own copy of the engine, which cannot replace itself. "
                "Install the newer nomic-ledger somewhere else, and run its `nomic upgrade` in this folder."
            )
        pinned = ledger.state["_about"]["semantics"]
        ledger.require_known_semantics()
        files = engine_files()
        removed = [path for path in _owned_before(root) if path not in files]
        for path in removed:
            (root / path).unlink()
        written = [path for path, data in files.items() if _text_of(root / path) != data.splitlines()]
        for path in written:
            write_whole(root, path, files[path])
        is_recorded = not ledger.state["_forge"]
        if is_recorded:
            ledger.bring_forward()
            ledger.flush()
    return Upgrade(written, removed, pinned != SEMANTICS, is_recorded)


def _text_of(path: Path) -> list[bytes] | None:
    return path.read_bytes().splitlines() if path.is_file() else None


def _owned_before(root: Path) -> list[str]:
    listed = (line.decode(errors="replace") for line in _text_of(root / MANIFEST) or ())
    return [
        path
        for path in listed
        if path.startswith(REMOVABLE) and ".." not in Path(path).parts and (root / path).is_file()
    ]
