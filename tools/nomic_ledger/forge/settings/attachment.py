"""What a ledger says of its forge, read without folding the whole game."""

import os
import re
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple, cast
from urllib.parse import urlsplit

import orjson

from nomic_ledger.forge.hosts.forge import Forge
from nomic_ledger.forge.hosts.git import Git
from nomic_ledger.forge.hosts.gitea import Gitea
from nomic_ledger.forge.hosts.github import GitHub
from nomic_ledger.forge.hosts.transport import TOKEN_VARIABLE
from nomic_ledger.game.model.entries import Entry
from nomic_ledger.game.model.forge import ForgeSettings, commit_of
from nomic_ledger.game.model.state import empty_state
from nomic_ledger.game.state.store import fold
from nomic_ledger.ledger.disk import Unusable
from nomic_ledger.ledger.journal import Journal, Tampered, segment_path
from nomic_ledger.ledger.ledger import open_journal
from nomic_ledger.ledger.receipts import COMMIT

KINDS: dict[str, type[GitHub] | type[Gitea]] = {"github": GitHub, "gitea": Gitea}
ADDRESS = re.compile(r"(https?://[\w.:\[\]-]+(?:/[\w.-]+)*?)/([\w.-]+/[\w.-]+?)(?:\.git)?/?", re.ASCII)
KEYS: dict[str, type] = dict.fromkeys(("kind", "web", "repository", "branch", "start", "merge"), str)
KEYS |= {"id": int, "repair_approval": bool, "maintainers": dict, "quiet": dict}
THIS_MACHINE = ("127.0.0.1", "::1", "localhost")


class Address(NamedTuple):
    site: str
    repository: str

    @property
    def web(self) -> str:
        return f"{self.site}/{self.repository}"


def parse_address(text: str) -> Address | None:
    """Returns a repository's address, or None. Plain http would show the token, so is for this machine."""
    match = ADDRESS.fullmatch(text.strip())
    try:
        is_safe = match and (match[1].startswith("https") or urlsplit(match[1]).hostname in THIS_MACHINE)
    except ValueError:
        return None
    return Address(match[1], match[2]) if match and is_safe else None


def require_address(text: str) -> Address:
    if address := parse_address(text):
        return address
    raise Unusable(f'"{text}" is not a repository\'s address. Write it as https://HOST/OWNER/NAME.')


def _entries_with(journal: Journal, marker: bytes, backwards: bool = False) -> Iterator[Entry]:
    step = -1 if backwards else 1
    for first in journal.firsts[::step]:
        data = (journal.root / segment_path(first)).read_bytes()
        lines = list(enumerate(data.splitlines(), start=1)) if marker in data else []
        for number, line in lines[::step]:
            if marker in line:
                try:
                    yield cast(Entry, {**orjson.loads(line)})
                except (ValueError, TypeError):
                    raise Tampered(segment_path(first), number, "This entry is not well formed.") from None


def attachment(root: Path) -> ForgeSettings:
    """Returns the state's `_forge`: empty until the game is attached."""
    journal, state = open_journal(root), empty_state()
    try:
        for entry in _entries_with(journal, b'"kind":"forge"'):
            fold(state, entry["effects"] if entry["kind"] == "forge" else ())
        settings = state["_forge"]
        if not settings or all(type(settings.get(key)) is kind for key, kind in KEYS.items()):
            return settings
    except (LookupError, TypeError, AttributeError):
        pass
    raise Tampered(segment_path(journal.firsts[-1]), 1, "The entries about the forge are not well formed.")


def cursor_of(root: Path) -> str:
    """Returns the last commit of the branch that the ledger accounts for."""
    entries = _entries_with(open_journal(root), b'"receipt":', backwards=True)
    receipt = next((entry["receipt"] for entry in entries if "receipt" in entry), None)
    try:
        cursor = commit_of(receipt) if receipt else attachment(root)["start"]
        if COMMIT.fullmatch(cursor):
            return cursor
    except (LookupError, TypeError, AttributeError):
        pass
    raise Unusable(
        "The branch's ledger names no commit to go on from. Push the commit that attaches the game, "
        "or restore the ledger from git history."
    )


def token() -> str:
    given = os.environ.get(TOKEN_VARIABLE, "").strip()
    if not re.fullmatch("[!-~]*", given):
        raise Unusable(f"{TOKEN_VARIABLE} holds characters that no token has. Set it again.")
    return given


@contextmanager
def connected(root: Path, kind: str, web: str) -> Iterator[tuple[Forge, Git]]:
    address = require_address(web)
    if kind not in KINDS:
        raise Unusable(f'This engine knows no forge called "{kind}". Install the latest nomic-ledger.')
    git = Git(root, f"{address.web}.git", token())
    if not git.is_top_of_clone:
        raise Unusable(
            "The game must be the top folder of a git repository. Run `git init`, commit and push."
        )
    forge = KINDS[kind](address.site, address.repository, token())
    with closing(git), closing(forge.http):
        yield forge, git
