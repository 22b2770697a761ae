"""What makes a game's folder self-contained: a copy of the engine, and the files around it."""

from pathlib import Path

from nomic_ledger.ledger.disk import package_files
from nomic_ledger.markdown.escaping import inline

FILES = Path(__file__).parent / "files"
ENGINE_FOLDER = "tools/nomic_ledger"
MANIFEST = "tools/engine-files.txt"
# Written once, and then the game's own to edit.
GAMES_OWN = ("README.md", "mkdocs.yml", ".gitignore")


def _scaffold() -> dict[str, Path]:
    """The files round the engine, by their paths in a game."""
    files = {}
    for path in package_files().values():
        if path.is_relative_to(FILES):
            name = path.relative_to(FILES).as_posix()
            # Packaging tools obey or drop dotfiles, so they are shipped as dot-NAME.
            files[f".{name.removeprefix('dot-')}" if name.startswith("dot-") else name] = path
    return files


def engine_files() -> dict[str, bytes]:
    """Every file in a game that the engine owns, and that an upgrade replaces."""
    files = {f"{ENGINE_FOLDER}/{name}": path for name, path in package_files().items()} | _scaffold()
    owned = {name: path.read_bytes() for name, path in files.items() if name not in GAMES_OWN}
    return owned | {MANIFEST: "".join(f"{name}\n" for name in sorted(owned)).encode()}


def install_engine(root: Path, name: str) -> None:
    """Copy the engine into a new game, with the files that are then the game's own."""
    own = {file: path.read_bytes() for file, path in _scaffold().items() if file in GAMES_OWN}
    own["README.md"] = own["README.md"].replace(b"GAME_NAME", inline(name).encode())
    for file, data in (engine_files() | own).items():
        (root / file).parent.mkdir(parents=True, exist_ok=True)
        (root / file).write_bytes(data)
