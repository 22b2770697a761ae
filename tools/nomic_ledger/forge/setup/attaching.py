"""Attach a game to a forge, by one ledger entry."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from nomic_ledger.forge.hosts import transport
from nomic_ledger.forge.hosts.forge import Forge
from nomic_ledger.forge.hosts.port import Account
from nomic_ledger.forge.settings.attachment import connected, require_address
from nomic_ledger.forge.settings.move import MERGE_SETTINGS
from nomic_ledger.game.model.entries import Details
from nomic_ledger.game.model.forge import ForgeSettings, MergeSetting
from nomic_ledger.game.model.state import State
from nomic_ledger.game.state.errors import listed
from nomic_ledger.game.state.lookups import active_handles
from nomic_ledger.game.state.times import seconds_between
from nomic_ledger.ledger.disk import Unusable
from nomic_ledger.ledger.intake import compare
from nomic_ledger.ledger.ledger import Ledger
from nomic_ledger.ledger.scan import scan
from nomic_ledger.operations.tally import save

NO_ACCOUNT = "-"
CLOCKS_DIFFER = 60  # by up to this many seconds, a game founded just now may be ahead of the forge


class AttachmentTerms(NamedTuple):
    """Where a game is to be played, by whom, and with what settings."""

    web: str
    kind: str
    maintainers: Sequence[str]  # logins
    players: Mapping[str, str]  # a handle -> its login, or NO_ACCOUNT
    merge: MergeSetting
    repair_approval: bool
    takes_comments: bool

    def without_account(self) -> list[str]:
        return [handle for handle, login in self.players.items() if login == NO_ACCOUNT]


def logins_of(state: State, terms: AttachmentTerms) -> dict[str, str]:
    """Returns each player's login, from the terms or else from an imported game's roster."""
    roster = state["_about"]["moved"]["logins"] if "moved" in state["_about"] else {}
    listed_logins = {handle: login for handle, login in roster.items() if handle in state["players"]}
    return {**listed_logins, **terms.players}


def check_terms(ledger: Ledger, forge: Forge, terms: AttachmentTerms) -> tuple[list[Account], dict[str, str]]:
    """Raises if the game cannot be attached. Returns its maintainers, and each account's handle by its id."""
    players = logins_of(ledger.state, terms)
    _require_ready(ledger, players)
    needed = {*active_handles(ledger.state), *terms.players}  # a former player's account may be gone
    players = {
        handle: login for handle, login in players.items() if handle in needed or forge.account_named(login)
    }
    keepers, seats = [_account(forge, login) for login in terms.maintainers], _seats(forge, players)
    if (ahead := seconds_between(forge.now(), ledger.index.at)) > CLOCKS_DIFFER:
        raise Unusable(f"The ledger runs to {ledger.index.at}, which is still to come. Attach it then.")
    transport.pause(max(ahead, 0))
    return list(dict.fromkeys(keepers)), seats


def attach(root: Path, terms: AttachmentTerms) -> list[str]:
    """Record the entry that attaches a game. Returns what was done, in words."""
    web, kind = terms.web, terms.kind
    with Ledger.writing(root) as ledger:
        with connected(root, kind, web) as (forge, git):
            keepers, seats = check_terms(ledger, forge, terms)
            repository = forge.repository()
            now, start = max(forge.now(), ledger.index.at), git.fetch_tip(repository.default_branch)
            if not git.is_ancestor(start, "HEAD"):
                raise Unusable(f"This clone is behind {repository.default_branch} at {web}. Run `git pull`.")
        players = logins_of(ledger.state, terms)
        ledger.advance(now)
        place = require_address(web)._replace(repository=repository.name)
        about = ForgeSettings(kind=kind, web=place.web, repository=place.repository, id=repository.id)
        about |= {"branch": repository.default_branch, "start": start}
        about |= {"merge": terms.merge, "repair_approval": terms.repair_approval, "quiet": {}}
        about["maintainers"] = {str(account.id): account.login for account in keepers}
        if terms.takes_comments:
            about["comments_since"] = now
        store = ledger.game.store
        for key, value in about.items():
            store.set(["_forge", key], value)
        for account, handle in seats.items():
            store.set(["_accounts", account], handle)
        kept_by = listed((account.login for account in keepers), "and")
        details: Details = {
            "summary": f"The game is attached to {place.repository}, and maintained by {kept_by}"
        }
        ledger.record({"at": now, "kind": "forge", "details": details, "effects": store.commit()})
        save(ledger, scan(root))
    return [f"{details['summary']}. As set, {MERGE_SETTINGS[about['merge']]}."] + [
        f"{handle} plays from the account {login}, as the roster says."
        for handle, login in players.items()
        if handle not in terms.players and handle in seats.values()
    ]


def _require_ready(ledger: Ledger, players: Mapping[str, str]) -> None:
    if attached := ledger.state["_forge"]:
        raise Unusable(
            f"The game is attached to {attached['web']} already. "
            "To change a setting, send a referee-settings move in a pull request."
        )
    if waiting := compare(ledger.index, scan(ledger.root).moves).changed:
        raise Unusable(f"{waiting[0]} is not recorded yet. Run `nomic tally` first, or delete the file.")
    if strangers := sorted(players.keys() - ledger.state["players"].keys()):
        raise Unusable(f"The game has no player {listed(strangers)}. --player is for those who have joined.")
    if unnamed := [handle for handle in active_handles(ledger.state) if handle not in players]:
        raise Unusable(
            f"Say whose account each player's is: add --player HANDLE=LOGIN for {listed(unnamed, 'and')}, "
            f"or HANDLE={NO_ACCOUNT} for one who has none yet."
        )


def _account(forge: Forge, login: str, remedy: str = "Check the spelling.") -> Account:
    if account := forge.account_named(login.removeprefix("@")):
        return account
    raise Unusable(f'The forge has no person\'s account called "{login}". {remedy}')


def _seats(forge: Forge, players: Mapping[str, str]) -> dict[str, str]:
    seats: dict[str, str] = {}
    for handle, login in players.items():
        remedy = f"Give the right one with --player {handle}=LOGIN, or {handle}={NO_ACCOUNT} for none."
        if login != NO_ACCOUNT and seats.setdefault(str(_account(forge, login, remedy).id), handle) != handle:
            raise Unusable(f"{login} is named for two players, and one account is one player.")
    return seats


def with_all_players(state: State, terms: AttachmentTerms) -> AttachmentTerms:
    """Returns the terms, with no account for each active player whose login nobody gave."""
    known = logins_of(state, terms)
    unseated = {handle: NO_ACCOUNT for handle in active_handles(state) if handle not in known}
    return terms._replace(players={**terms.players, **unseated})
