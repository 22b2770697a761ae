"""Attach a game to a forge, by one ledger entry."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from nomic_ledger.forge.hosts.port import Account, Forge
from nomic_ledger.forge.settings.attachment import connected, parse_address
from nomic_ledger.game.model.entries import Details, Entry
from nomic_ledger.game.model.forge import ForgeSettings
from nomic_ledger.game.model.state import State
from nomic_ledger.game.state.errors import listed
from nomic_ledger.game.state.lookups import active_handles
from nomic_ledger.ledger.disk import Unusable
from nomic_ledger.ledger.intake import compare
from nomic_ledger.ledger.ledger import Ledger
from nomic_ledger.ledger.scan import scan
from nomic_ledger.tally import save

NO_ACCOUNT = "-"


def attach(
    root: Path,
    web: str,
    kind: str,
    maintainers: Sequence[str],
    players: Mapping[str, str],
    settings: ForgeSettings,
    takes_comments: bool,
) -> tuple[Entry, dict[str, str]]:
    """Returns the entry, and the login that each player was seated with."""
    with Ledger.writing(root) as ledger:
        listing, players = scan(root), {**_roster_logins(ledger.state), **players}
        _require_ready(ledger, compare(ledger.index, listing.moves).changed, players)
        with connected(root, kind, web) as (forge, git):
            repository, address, now = forge.repository(), parse_address(web), forge.now()
            start = git.fetch_tip(repository.default_branch)
            if not git.is_ancestor(start, "HEAD"):
                raise Unusable(f"This clone is behind {repository.default_branch} at {web}. Run `git pull`.")
            keepers = [_account(forge, login) for login in maintainers]
            seats = _seats(forge, players)
        if ledger.index.at > now:
            raise Unusable(f"The ledger runs to {ledger.index.at}, which is still to come. Attach it then.")
        ledger.advance(now)
        assert address
        place = address._replace(repository=repository.name)
        about = ForgeSettings(kind=kind, web=place.web, repository=place.repository, id=repository.id)
        about |= {"branch": repository.default_branch, "start": start, **settings, "quiet": {}}
        about["maintainers"] = {str(account.id): account.login for account in keepers}
        if takes_comments:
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
        entry = ledger.record({"at": now, "kind": "forge", "details": details, "effects": store.commit()})
        save(ledger, listing)
    return entry, {handle: login for handle, login in players.items() if login != NO_ACCOUNT}


def _roster_logins(state: State) -> dict[str, str]:
    """The accounts that an imported game's roster gave for those who still play."""
    logins = state["_about"]["moved"]["logins"] if "moved" in state["_about"] else {}
    return {handle: logins[handle] for handle in active_handles(state) if handle in logins}


def _require_ready(ledger: Ledger, waiting: list[str], players: Mapping[str, str]) -> None:
    if attached := ledger.state["_forge"]:
        raise Unusable(
            f"The game is attached to {attached['web']} already. "
            "To change a setting, send a referee-settings move in a pull request."
        )
    if waiting:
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
