"""A copy of the state that notes each player, proposal or rule that a page looked for and did not find.

"proposal 12" is a link only if there is such a proposal. So a page that is kept from an earlier build is
stale once a name that it missed has come into being.
"""

from typing import Any, TypeVar

from nomic_ledger.ledger.ledger import Ledger

MAX_NAME = 200  # characters; no handle or slug is so long
Value = TypeVar("Value")


class _NotingDict(dict[str, Value]):
    """A dict that notes each name that it is asked for and lacks."""

    def __init__(self, table: dict[str, Value]) -> None:
        super().__init__(table)
        self.missed: set[str] = set()

    def __contains__(self, name: object) -> bool:
        if super().__contains__(name):
            return True
        if isinstance(name, str) and len(name) <= MAX_NAME:
            self.missed.add(name)
        return False

    def get(self, name: str, default: Any = None) -> Any:
        return self[name] if name in self else default  # noqa: SIM401


class MissingNames:
    def __init__(self, ledger: Ledger) -> None:
        self.state = ledger.state.copy()  # for reading only
        self.state["players"] = players = _NotingDict(self.state["players"])
        self.state["proposals"] = proposals = _NotingDict(self.state["proposals"])
        self.state["_aliases"] = aliases = _NotingDict(self.state["_aliases"])
        self.rule_numbers = _NotingDict(ledger.index.rules)  # of every rule that there has been
        self._tables: list[_NotingDict[Any]] = [players, proposals, aliases, self.rule_numbers]

    def so_far(self) -> list[list[str]]:
        """Returns the names that were not found, for each table."""
        return [sorted(table.missed) for table in self._tables]

    def note(self, missed: list[list[str]]) -> None:
        """Adds the names that another process did not find."""
        for table, names in zip(self._tables, missed, strict=True):
            table.missed.update(names)

    def are_still_missing(self, missed: list[list[str]]) -> bool:
        """Returns whether all the names that an earlier build missed are still absent. Notes them again."""
        pairs = zip(self._tables, missed, strict=True)
        return not any(name in table for table, names in pairs for name in names)
