"""Take a game from a folder to live play. Each step looks before it acts, so a launch can be run again."""

import os
import secrets
from collections.abc import Callable, Iterator
from pathlib import Path

from nomic_ledger.forge.hosts.forge import Forge
from nomic_ledger.forge.hosts.git import Git
from nomic_ledger.forge.hosts.launching import Administrator, administrator_of
from nomic_ledger.forge.hosts.port import ForgeError
from nomic_ledger.forge.hosts.transport import TOKEN_VARIABLE
from nomic_ledger.forge.referee.bulletins import NOTIFY_VARIABLE
from nomic_ledger.forge.settings.attachment import (
    attachment,
    connected,
    require_address,
    token,
)
from nomic_ledger.forge.setup import clone
from nomic_ledger.forge.setup.attaching import (
    AttachmentTerms,
    attach,
    check_terms,
    with_all_players,
)
from nomic_ledger.game.model.state import State
from nomic_ledger.game.state.errors import listed
from nomic_ledger.ledger.disk import Unusable
from nomic_ledger.ledger.ledger import Ledger
from nomic_ledger.ledger.secret import keyholder, seals_moves
from nomic_ledger.sealing import SECRET_VARIABLE

FILES_NAMED = 10


def launch(
    root: Path, terms: AttachmentTerms, say: Callable[[str], None], confirm: Callable[[], None]
) -> str:
    """Says each step once it is done, and asks to `confirm` before the first. Returns where to play."""
    attached = attachment(root)
    if not token():
        raise Unusable(f"Set {TOKEN_VARIABLE} to a token of the account that is to maintain the game.")
    address = require_address(terms.web)
    if attached and attached["web"].lower() != address.web.lower():
        raise Unusable(f"The game is attached to {attached['web']} already, and is played there.")
    clone.start_clone(root)
    with connected(root, attached.get("kind", terms.kind), terms.web) as (forge, git):
        administrator = administrator_of(forge)
        try:
            for line in _steps(administrator, git, terms._replace(web=address.web), confirm):
                say(line)
        except ForgeError as error:
            need = f" The token needs {administrator.rights}." if error.status in (401, 403, 404) else ""
            raise Unusable(
                f"{error}{need}\nWhat is listed above is done. Run this again to go on from there."
            ) from None
        if forge.workflows is None:
            return "Next: run `nomic host`, which referees the game and serves its site at http://127.0.0.1:8000/"
        site = forge.workflows.site_address()
        return (
            f"In a few minutes, the site is at {site}" if site else "The game has no site until Pages is on."
        )


def _steps(
    administrator: Administrator, git: Git, terms: AttachmentTerms, confirm: Callable[[], None]
) -> Iterator[str]:
    """Do each step, and yield its line.

    Attaching is last, so the push that starts the referee finds all ready.
    """
    forge, root = administrator.forge, git.root
    account, repository = administrator.account(), administrator.find_repository()
    if (attached := attachment(root)) and attached["id"] != (repository and repository.id):
        raise Unusable(f"The repository that this game was attached to is no longer at {terms.web}.")
    tip = None
    if repository and not clone.is_empty_on_forge(git):
        tip = clone.catch_up(git, repository.default_branch)
    ledger = Ledger.open(root)
    is_attached = bool(ledger.state["_forge"])
    to_store = _secrets(forge, ledger.state, is_on_forge=repository is not None)
    if not is_attached:
        terms = with_all_players(
            ledger.state, terms._replace(maintainers=[account.login, *terms.maintainers])
        )
        check_terms(ledger, forge, terms)
        yield from _notice(git, terms, administrator)
        if tip is None:
            confirm()
    if repository is None:
        repository = administrator.create_repository(require_address(terms.web).repository, account)
        yield f"Made the repository {repository.name}."
    branch = repository.default_branch
    yield from administrator.before_first_push()
    if not is_attached and clone.commit_and_push(git, branch, "Found the game"):
        yield "Pushed the game."
    clone.follow(git, branch)
    yield from administrator.configure(branch, to_store)
    if not is_attached:
        yield from attach(root, terms)
    # Once the referee has the game, a file that is pushed would be a void move.
    if not _is_attached_at(git, tip) and clone.commit_and_push(git, branch, "Attach the game"):
        yield "Pushed the attachment. From now on only the referee writes to the ledger."


def _is_attached_at(git: Git, commit: str | None) -> bool:
    return commit is not None and git.succeeds(
        "grep", "--quiet", "-F", '"kind":"forge"', commit, "--", "ledger"
    )


def _notice(git: Git, terms: AttachmentTerms, administrator: Administrator) -> Iterator[str]:
    """Yields the lines that say what will become public."""
    sent, left_out = clone.what_is_sent(git)
    readers = "readable by all who are invited to" if administrator.is_private else "public, for good, at"
    yield f"This becomes {readers} {terms.web}:"
    yield "- The rules, every move so far with all that it says, and each player's name, values and login."
    yield f"- These files and folders: {' '.join(sent)}"
    if commits := clone.count_commits(git):
        yield f"- This folder's git history, with its authors' names and addresses. Commits: {commits}."
    if left_out:
        more = f", and {len(left_out) - FILES_NAMED} more" if len(left_out) > FILES_NAMED else ""
        yield f"These are not the game's, and stay here: {', '.join(left_out[:FILES_NAMED])}{more}."
    if unseated := terms.without_account():
        yield f"No account is given for {listed(unseated, 'and')}. To give one, add --player HANDLE=LOGIN."


def _secrets(forge: Forge, state: State, is_on_forge: bool) -> dict[str, str]:
    """Returns the secrets that the workflows need. A game whose boxes have no keys yet can get a new one."""
    workflows, found = forge.workflows, {}
    if addresses := os.environ.get(NOTIFY_VARIABLE, "").strip():
        found[NOTIFY_VARIABLE] = addresses
    if not workflows or not seals_moves(state) or (is_on_forge and workflows.has_secret(SECRET_VARIABLE)):
        return found
    holder = keyholder()
    for box in (box for box in state["_boxes"].values() if "public_key" in box):
        if holder is None or holder.private_key(box["id"], box["public_key"]) is None:
            raise Unusable(
                f"Set {SECRET_VARIABLE} to the secret that this game's sealed moves were made with."
            )
    return found | {SECRET_VARIABLE: os.environ[SECRET_VARIABLE].strip() if holder else secrets.token_hex(32)}
