"""A copy of the state that notes each player, proposal or rule that a page looked for and did not find.

"proposal 12" is a link only if there is such a proposal. So a page that is kept from an earlier build is
stale once a name that it missed has come into being.
"""

from typing import Any, TypeVar

from nomic_ledger.ledger.ledger import Ledger

MAX_NAME = 200  # characters; no handle or slug is so long
Value = TypeVar("Value")


class _Table(dict[str, Value]):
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


class Watched:
    def __init__(self, ledger: Ledger) -> None:
        self.state = ledger.state.copy()  # for reading only
        self.state["players"] = players = _Table(self.state["players"])
        self.state["proposals"] = proposals = _Table(self.state["proposals"])
        self.state["_aliases"] = aliases = _Table(self.state["_aliases"])
        self.rule_numbers = _Table(ledger.index.rules)  # of every rule that there has been
        self._tables: list[_Table[Any]] = [players, proposals, aliases, self.rule_numbers]

    def missed(self) -> list[list[str]]:
        """The names missed so far, for each table."""
        return [sorted(table.missed) for table in self._tables]

    def still_misses(self, missed: list[list[str]]) -> bool:
        """Whether every name that an earlier build could not link is still absent. Each is noted again."""
        pairs = zip(self._tables, missed, strict=True)
        return not any(name in table for table, names in pairs for name in names)
