"""Verify a game, and if it is attached, its receipts as well."""

import shutil
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from nomic_ledger.forge.audit.claims import Claims, Evidence
from nomic_ledger.forge.audit.history import check_history
from nomic_ledger.forge.hosts.git import Git
from nomic_ledger.forge.receiving.landings import history_since
from nomic_ledger.forge.settings.attachment import attachment, connected
from nomic_ledger.forge.sources.timeline import hold_to_forge
from nomic_ledger.game.model.entries import Entry
from nomic_ledger.ledger.disk import Unusable
from nomic_ledger.ledger.journal import Tampered
from nomic_ledger.ledger.ledger import Ledger
from nomic_ledger.ledger.progress import Progress
from nomic_ledger.operations.tally import Verification, verify


def verify_with_receipts(
    root: Path, with_forge: bool, progress: Progress, on_entry: Callable[[Entry], None]
) -> tuple[Verification, str]:
    """Raises Tampered, or also says how far the receipts were checked."""
    if not attachment(root):
        if with_forge:
            raise Unusable("The game is not attached to a forge. Leave out --forge.")
        return verify(root, progress, on_entry), ""
    claims = Claims()

    def watch(entry: Entry) -> None:
        claims.watch(entry)
        on_entry(entry)

    result = verify(root, progress, watch)
    check = _check_with_forge if with_forge else _check_with_git
    return result, check(root, result.ledger, claims)


def _check_with_forge(root: Path, ledger: Ledger, claims: Claims) -> str:
    settings = ledger.state["_forge"]
    with connected(root, settings["kind"], settings["web"]) as (forge, git):
        tip = git.fetch_tip(settings["branch"])
        history_since(git, settings["branch"], claims.start, tip)
        _check_history(git, ledger, claims, tip)
        unchecked: dict[str, list[str]] = {}
        for number, why in hold_to_forge(Evidence(claims, forge, git, ledger.journal, settings["branch"])):
            unchecked.setdefault(why, []).append(str(number))
    lines = (
        f"{'Entries' if numbers[1:] else 'Entry'} {', '.join(numbers)} cannot be checked: {why}."
        for why, numbers in unchecked.items()
    )
    return " ".join([*lines, f"The {'other ' * bool(unchecked)}receipts match git history and the forge."])


def _check_with_git(root: Path, ledger: Ledger, claims: Claims) -> str:
    with closing(Git(root)) as git:
        if not (git.is_top_of_clone and shutil.which("git")) or git.is_shallow:
            return "The receipts were not checked against git history, which takes a full clone."
        _check_history(git, ledger, claims, "HEAD")
    return "The receipts match git history. Add --forge to check who sent each move, and when."


def _check_history(git: Git, ledger: Ledger, claims: Claims, tip: str) -> None:
    commits = git.history(claims.start, claims.cursor) if git.is_ancestor(claims.cursor, tip) else None
    if commits is None:
        number = claims.entries[-1]["n"] if claims.entries else ledger.journal.count
        raise Tampered(
            *ledger.journal.place_of(number), "This entry names a commit that is not in the history."
        )
    check_history(claims, git, ledger.journal, commits, tip)
