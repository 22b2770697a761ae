"""The one move that is addressed to the referee: it changes the settings that attaching first made."""

from collections.abc import Callable, Iterator
from typing import TypeVar

from nomic_ledger.forge.hosts.port import Account
from nomic_ledger.forge.settings.attachment import parse_address
from nomic_ledger.game.model.effects import Location
from nomic_ledger.game.model.state import State, Stored
from nomic_ledger.game.state.errors import Refusal, listed, quoted, suggestion
from nomic_ledger.moves import Move, Problem, clean_handle

MERGE_SETTINGS = {
    "none": "a maintainer merges every move",
    "votes": "the referee merges valid votes, acts, and moves about a proposal",
    "moves": "the referee merges every valid move but joins and maintainers' moves",
}
SWITCH = {"on": True, "yes": True, "true": True, "off": False, "no": False, "false": False}
KEYS = (
    "mentions",
    "merge",
    "comments",
    "repair_approval",
    "add_maintainer",
    "remove_maintainer",
    "add_clerk",
    "remove_clerk",
    "seat",
    "account",
    "address",
    "reason",
)
Choice = TypeVar("Choice")
LookUp = Callable[[str], Account | None]


def is_personal(move: Move) -> bool:
    return move.fields.keys() <= {"mentions", "reason"}


class SettingsChange:
    """What a settings move would write to the state, or else what is wrong with it."""

    def __init__(self, state: State, move: Move, author: int, at: str, look_up: LookUp) -> None:
        self._state, self._move, self._author, self._at, self._look_up = state, move, author, at, look_up
        self.writes: list[tuple[Location, Stored]] = []  # a write of None removes what is there
        self.words: list[str] = []
        self.accounts: dict[str, list[int | str]] = {}  # as in an entry's details
        self.problems = list(self._read_all())
        if not self.words and not self.problems:
            self.problems = [move.problem("move", "It names no setting.", "Add one, as in `mentions: off`.")]

    def _read_all(self) -> Iterator[Problem]:
        """Read each of the move's settings, and yield the problems."""
        move = self._move
        if not is_personal(move) and str(self._author) not in self._state["_forge"]["maintainers"]:
            cause = "Only a maintainer may change the referee's settings, but for `mentions`."
            yield move.problem("move", cause, "Ask a maintainer to make this move.")
            return
        for key, value in move.fields.items():
            try:
                if key not in KEYS:
                    raise Refusal(f"The referee has no setting {quoted(key)}.", suggestion(key, KEYS))
                if not isinstance(value, str):
                    raise Refusal(f"{key} takes one value, not several.", "Make a move for each.")
                self._read(key, value.strip().removeprefix("@"))
            except Refusal as refusal:
                yield move.problem(key, refusal.cause, refusal.remedy)

    def _account(self, login: str) -> Account:
        found = self._look_up(login) if clean_handle(login) else None
        if found is None:
            raise Refusal(f"The forge has no person's account called {quoted(login)}.", "Check the spelling.")
        self.accounts[login] = [found.id, found.login]
        return found

    def _read(self, key: str, value: str) -> None:
        about, writes, words, move = self._state["_forge"], self.writes, self.words, self._move
        if key == "mentions":
            is_on = _choice(key, value, SWITCH)
            writes.append((["_forge", "quiet", str(self._author)], None if is_on else True))
            words.append(f"{move.player} is {'' if is_on else 'not '}to be mentioned")
        elif key == "merge":
            words.append(_choice(key, value, MERGE_SETTINGS))
            writes.append((["_forge", "merge"], value.lower()))
        elif key == "comments":
            is_on = _choice(key, value, SWITCH)
            writes.append(
                (["_forge", "comments_since"], about.get("comments_since", self._at) if is_on else None)
            )
            words.append(f"comments and issues {'make' if is_on else 'no longer make'} moves")
        elif key == "repair_approval":
            is_on = _choice(key, value, SWITCH)
            writes.append((["_forge", key], is_on))
            words.append(f"a repair needs {'a' if is_on else 'no'} second person's approval")
        elif key == "add_maintainer":
            added = self._account(value)
            writes.append((["_forge", "maintainers", str(added.id)], added.login))
            words.append(f"{added.login} is a maintainer")
        elif key == "remove_maintainer":
            keepers = about["maintainers"]
            removed = _id_among(keepers, value, "maintainer")
            if len(keepers) == 1:
                raise Refusal("A game needs a maintainer.", "Add another first, in a move of its own.")
            writes.append((["_forge", "maintainers", removed], None))
            words.append(f"{keepers[removed]} is no longer a maintainer")
        elif key == "add_clerk":
            added = self._account(value)
            if "clerks" not in about:
                writes.append((["_forge", "clerks"], {}))
            writes.append((["_forge", "clerks", str(added.id)], added.login))
            words.append(f"{added.login} is a clerk")
        elif key == "remove_clerk":
            removed = _id_among(about.get("clerks", {}), value, "named clerk")
            writes.append((["_forge", "clerks", removed], None))
            words.append(f"{about['clerks'][removed]} is no longer a clerk")
        elif key == "address":
            address = parse_address(value)
            if address is None or about["web"] != f"{address.site}/{about['repository']}":
                raise Refusal("That is no address on this forge.", f"Write it like {about['web']}.")
            writes += [(["_forge", "web"], address.web), (["_forge", "repository"], address.repository)]
            words.append(f"the game is at {address.repository}")
        elif key in ("seat", "account") and not {"seat", "account"} <= move.fields.keys():
            raise Refusal("`seat` and `account` go together.", "Give the player's handle, and the login.")
        elif key == "account":
            self._reseat(str(move.fields["seat"]), self._account(value))

    def _reseat(self, written: str, account: Account) -> None:
        handle, seats = clean_handle(written), self._state["_accounts"]
        if handle not in self._state["players"]:
            raise Refusal(
                f"There is no player {quoted(written)}.", suggestion(written, self._state["players"])
            )
        if str(account.id) in seats:
            cause = f"{account.login} plays as {seats[str(account.id)]}, and one account is one player."
            raise Refusal(cause, "Name another account.")
        self.writes += [(["_accounts", old], None) for old, seat in seats.items() if seat == handle]
        self.writes.append((["_accounts", str(account.id)], handle))
        self.words.append(f"{handle} now plays from the account {account.login}")


def _choice(key: str, value: str, choices: dict[str, Choice]) -> Choice:
    if value.lower() not in choices:
        shown = ["on", "off"] if "on" in choices else list(choices)
        raise Refusal(f"{key} cannot be {quoted(value)}.", f"Use {listed(shown)}.")
    return choices[value.lower()]


def _id_among(logins: dict[str, str], written: str, role: str) -> str:
    """Returns the id that the game has on record for a login, which may have changed hands since."""
    found = next((id for id, login in logins.items() if written.lower() in (id, login.lower())), None)
    if found is None:
        raise Refusal(f"{quoted(written)} is not a {role}.", suggestion(written, logins.values()))
    return found
