"""What every announcement has in common: its thread and label, whom it mentions, and its footer."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from nomic_ledger.forge.referee import inert
from nomic_ledger.forge.referee.referee import Referee
from nomic_ledger.forge.referee.text import Text
from nomic_ledger.game.explain.export import officer_for
from nomic_ledger.ledger.intake import SETTINGS_MOVE

MENTIONS_IN_COMMENT = 40  # a forge notifies only about 50


class News(NamedTuple):
    thread: int
    label: str
    write: Callable[[Text], None]
    closes_issue: bool = False


class Mentions:
    """Mentions players by their accounts' ids: the login that one joined under may be a stranger's by now."""

    def __init__(self, referee: Referee) -> None:
        self._referee, state = referee, referee.ledger.state
        quiet = state["_forge"]["quiet"]
        self._accounts = {handle: int(id) for id, handle in state["_accounts"].items() if id not in quiet}
        self._logins: dict[str, str | None] = {}

    def is_wanted_by(self, handle: str) -> bool:
        return handle in self._accounts

    def of(self, handle: str) -> str:
        """Returns a mention, or the bare handle of someone who cannot or will not be mentioned."""
        if handle in self._accounts and handle not in self._logins:
            account = self._referee.forge.account(self._accounts[handle])
            self._logins[handle] = account.login if account else None
        login = self._logins.get(handle)
        if login is None:
            return inert.text(handle)
        return f"@{login}" if login.lower() == handle else f"@{login} ({inert.text(handle)})"

    def call(self, lead: str, handles: Iterable[str], text: Text) -> None:
        names, step = [self.of(handle) for handle in handles], MENTIONS_IN_COMMENT
        calls = [f"{lead} {', '.join(names[start : start + step])}." for start in range(0, len(names), step)]
        text.add(calls[0] if calls else "")
        text.sequels += calls[1:]

    def sign(self, text: Text, duty: str | None = None) -> None:
        """Add the footer: the officer whose duty this is, if the rules name one, and the way to opt out."""
        officer = officer_for(self._referee.ledger.game, duty) if duty else None
        holder = f" ({officer.holder})" if officer and officer.holder else ""
        office = f", for the {inert.text(officer.title + holder)}" if officer else ""
        how = f"a file with `move: {SETTINGS_MOVE}` and `mentions: off`"
        if self._referee.takes_comments:
            how = f"`/move {SETTINGS_MOVE} mentions=off`"
        text.add(f"<sub>From the referee{office}. To not be mentioned, send {how}.</sub>")
