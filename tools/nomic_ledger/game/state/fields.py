"""A field is a value that the rules keep for each player, proposal or rule, or for the game."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, NamedTuple, cast

from nomic_ledger import letters
from nomic_ledger.game.model.state import Owner, StoredField
from nomic_ledger.game.state.kinds import Kind

# Where each owner's records are in the state.
TABLES: dict[Owner, str] = {"player": "players", "proposal": "proposals", "rule": "rules", "game": "game"}

# The engine's own names, which no rule may give to a field. Any new one must begin with "_".
ENGINE_NAMES: dict[Owner, tuple[str, ...]] = {
    "player": ("handle", "active", "joined"),
    "proposal": (
        *("slug", "number", "title", "author", "status", "made", "opens", "closes"),
        *("votes", "ballots", "tally", "applied", "reason", "changes"),
    ),
    "rule": (
        *("number", "title", "amendment", "text", "settings", "code", "readings", "keeps"),
        *("amend", "enact", "repeal", "replace", "with", "run", "player", "proposal", "game"),
    ),
    "game": ("winners",),
}


class Field(NamedTuple):
    """A field's declaration. It outlives the rule that made it, until it is retired."""

    kind: Kind
    rule: int
    label: str
    score: bool = False  # the standings are ordered by it
    hidden: bool = False  # bookkeeping, left off the pages
    unique: bool = False
    inherit: bool = False  # a new rule takes it from its proposal
    own: bool = False  # only its rule writes it
    group: bool = False  # the rules are shown in sections by it
    grid: bool = False  # a list of rows, shown as a board
    each: str = ""  # what one of its records is called, as in "Case {key}"
    summary: str = ""  # one line about such a record, with its values in braces
    labels: Mapping[str, str] = MappingProxyType({})  # for a record's keys, or a board's cells

    def to_json(self) -> StoredField:
        stored: dict[str, Any] = {"kind": self.kind.to_json(), "rule": self.rule, "label": self.label}
        options = {name: value for name, value in self._asdict().items() if value and name not in stored}
        return cast(StoredField, stored | options)

    @classmethod
    def from_json(cls, stored: StoredField) -> "Field":
        parts: dict[str, Any] = {**stored, "kind": Kind.from_json(stored["kind"])}
        return cls(**parts)


def label_of(name: str) -> str:
    """Returns the heading of a field that was given none."""
    return letters.capitalize(name.replace("_", " "))
