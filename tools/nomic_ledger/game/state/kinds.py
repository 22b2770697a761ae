"""The types that rules give to settings, fields and the inputs of moves: one class for each."""

import re
from collections import Counter
from dataclasses import dataclass, field, fields
from fractions import Fraction
from typing import Any, ClassVar, cast

from nomic_ledger import letters
from nomic_ledger.game.model.state import State, Stored, StoredKind, TypeName
from nomic_ledger.game.state.errors import Unfit, listed, quoted, suggestion
from nomic_ledger.game.state.lookups import (
    active_player,
    labelled_rule,
    name_of,
    rule_in_force,
    rule_number,
    slug_of,
)
from nomic_ledger.game.state.times import moment_of
from nomic_ledger.game.state.values import as_number, checked_text, in_table, shown, to_stored
from nomic_ledger.language import HostObject, Meter
from nomic_ledger.moves import Raw, parse_time

NUMBER = re.compile(r"[+-]?[0-9]{1,18}(\.[0-9]{1,18}|/0*[1-9][0-9]{0,17})?")
FLAGS = {"true": True, "yes": True, "false": False, "no": False}


@dataclass(frozen=True)
class Kind(HostObject):
    """Reads a value from what a file says, and checks one that rule code stores."""

    type: ClassVar[TypeName]
    description: ClassVar[str]
    blank: ClassVar[Stored] = None  # what a field holds if it has no default; None is then always allowed

    help: str = ""
    default: Stored = field(default=None, hash=False)
    optional: bool = False
    private: bool = False
    min: Stored = field(default=None, hash=False)
    max: Stored = field(default=None, hash=False)
    choices: tuple[str, ...] = ()  # for a time, the words that may stand in its place
    like: tuple[str, ...] = ()  # the owner and name of the field whose type this borrows
    item: "Kind | None" = None  # of each thing in a list or a table
    unique: bool = False  # no item of a list is there twice
    columns: "dict[str, Kind] | None" = field(default=None, hash=False)  # of a table that is one row

    def __str__(self) -> str:
        low, high = (None if bound is None else shown(bound) for bound in (self.min, self.max))
        bounds = f" from {low} to {high}" if low and high else f", at least {low}" if low else ""
        bounds = bounds or (f", at most {high}" if high else "")
        each = f", each item {self.item}" if self.item else ""
        return ", or ".join([self.description + bounds + each, *self.choices])

    @property
    def required(self) -> bool:
        return not self.optional and self.default is None

    @property
    def initial(self) -> Stored:
        """What a field of this kind holds before anything is put in it."""
        return self.default if self.default is not None or self.optional else self._first_value()

    def to_json(self) -> StoredKind:
        stored: dict[str, Any] = {"type": self.type}
        for part in fields(self):
            value = getattr(self, part.name)
            if value is not part.default and value not in ("", ()):
                stored[part.name] = list(value) if isinstance(value, tuple) else value
        if self.item:
            stored["item"] = self.item.to_json()
        if self.columns:
            stored["columns"] = {name: kind.to_json() for name, kind in self.columns.items()}
        return cast(StoredKind, stored)

    @staticmethod
    def from_json(stored: StoredKind) -> "Kind":
        parts: dict[str, Any] = {name: part for name, part in stored.items() if name != "type"}
        parts["choices"] = tuple(stored.get("choices", ()))
        parts["item"] = Kind.from_json(stored["item"]) if "item" in stored else None
        if "columns" in stored:
            parts["columns"] = {name: Kind.from_json(kind) for name, kind in stored["columns"].items()}
        return KINDS[stored["type"]](**parts)

    def parse(self, raw: Raw, state: State) -> Stored:
        """Returns the stored form of what a file says."""
        if not isinstance(raw, str):
            raise Unfit("This takes one value, not a list or a table.", f"Give {self}; quote any brackets.")
        text = raw.strip()
        return None if not text and self.optional else self._read(text, state)

    def parse_named(self, name: str, raw: Raw, state: State) -> Stored:
        """Parses one value among several, so that an error says which."""
        try:
            return self.parse(raw, state)
        except Unfit as unfit:
            raise unfit.about(name) from None

    def check(self, stored: Stored, state: State) -> Stored:
        """Returns a stored value, or raises Unfit if it is not of this kind."""
        fits = (self.optional or self._first_value() is None) if stored is None else self._fits(stored, state)
        if not fits:
            raise Unfit(f"{quoted(shown(stored))} is not allowed here.", f"Give {self}.")
        return stored

    def choice(self, text: str) -> str | None:
        """Returns the choice that some text stands for, whatever its case."""
        if text in self.choices:
            return text
        wanted = name_of(text)
        return next((choice for choice in self.choices if name_of(choice) == wanted), None)

    def _first_value(self) -> Stored:
        return self.blank

    def _read(self, text: str, state: State) -> Stored:
        raise self._misread(text)

    def _fits(self, stored: Stored, state: State) -> bool:
        return type(stored) is type(self.blank) and as_number(stored) is None

    def _misread(self, text: str) -> Unfit:
        return Unfit(f"{quoted(text)} is not {self.description}.", f"Give {self}.")


class TextKind(Kind):
    type, description, blank = "text", "text", ""

    def _read(self, text: str, state: State) -> Stored:
        return checked_text(text)


class FlagKind(Kind):
    type, description, blank = "flag", "true or false", False

    def _read(self, text: str, state: State) -> Stored:
        if letters.lower(text) not in FLAGS:
            raise self._misread(text)
        return FLAGS[letters.lower(text)]


class NumberKind(Kind):
    type: ClassVar[TypeName] = "number"
    description = "a number"

    def _first_value(self) -> Stored:
        if self._in_range(0):
            return 0
        return self.max if self.min is None else self.min

    def _read(self, text: str, state: State) -> Stored:
        if NUMBER.fullmatch(number := plain_number(text)):
            return self.check(to_stored(Fraction(number), Meter()), state)
        if re.search("[0-9]{19}", text):
            raise Unfit(f"{quoted(text)} is too long a number.", "Use at most 18 digits.")
        raise self._misread(text)

    def _fits(self, stored: Stored, state: State) -> bool:
        return (number := as_number(stored)) is not None and self._in_range(number)

    def _in_range(self, number: int | Fraction) -> bool:
        low, high = as_number(self.min), as_number(self.max)
        return (low is None or number >= low) and (high is None or number <= high)


class WholeKind(NumberKind):
    type, description = "whole", "a whole number"

    def _fits(self, stored: Stored, state: State) -> bool:
        number = as_number(stored)
        return type(number) is int and self._in_range(number)


class ChoiceKind(Kind):
    type, description = "choice", "one of the choices"

    def __str__(self) -> str:
        return listed(self.choices)

    def _first_value(self) -> Stored:
        return self.choices[0]

    def _read(self, text: str, state: State) -> Stored:
        if (choice := self.choice(text)) is None:
            remedy = suggestion(text, self.choices, always_list=True)
            raise Unfit(f"{quoted(text)} is not a choice here.", remedy)
        return choice

    def _fits(self, stored: Stored, state: State) -> bool:
        return stored in self.choices


class TimeKind(Kind):
    type, description = "time", "a time such as 2025-01-08T00:00:00Z"

    def _read(self, text: str, state: State) -> Stored:
        if (word := self.choice(text)) is not None:
            return word
        try:
            return parse_time(text)
        except ValueError as error:
            raise Unfit(str(error), f"Give {self}.") from None

    def _fits(self, stored: Stored, state: State) -> bool:
        return stored in self.choices or bool(moment_of(stored))


class PlayerKind(Kind):
    type, description = "player", "a player's handle"

    def _read(self, text: str, state: State) -> Stored:
        return active_player(state, text)

    def _fits(self, stored: Stored, state: State) -> bool:
        return isinstance(stored, str) and stored in state["players"]


class ProposalKind(Kind):
    type, description = "proposal", "a proposal's folder name or number"

    def _read(self, text: str, state: State) -> Stored:
        return slug_of(state, text)

    def _fits(self, stored: Stored, state: State) -> bool:
        return isinstance(stored, str) and stored in state["proposals"]


class RuleKind(Kind):
    type, description = "rule", "a rule's number"

    def _read(self, text: str, state: State) -> Stored:
        if (number := rule_number(text)) is None and (number := labelled_rule(state, text)) is None:
            raise self._misread(text)
        return rule_in_force(state, number)

    def _fits(self, stored: Stored, state: State) -> bool:
        return type(stored) is int and rule_in_force(state, stored) >= 0


class ListKind(Kind):
    type, description = "list", "a list"
    blank: ClassVar[Stored] = []

    def parse(self, raw: Raw, state: State) -> Stored:
        if self.item is None:
            return self.check(to_stored(raw, Meter()), state)
        if isinstance(raw, str):
            raw = [raw] if isinstance(self.item, TextKind) else [*_parts_of_a_line(raw)]
        if not isinstance(raw, list):
            raise Unfit("This takes a list.", "Write it as in [first, second].")
        items = [self.item.parse_named(f"item {n}", each, state) for n, each in enumerate(raw, start=1)]
        self._require_no_repeat(items)
        return items

    def _require_no_repeat(self, items: list[Stored]) -> None:
        counts = Counter(map(shown, items if self.unique else ()))
        if repeated := [item for item, count in counts.items() if count > 1]:
            raise Unfit(f"{quoted(repeated[0])} is named twice.", "Name each once.")

    def _fits(self, stored: Stored, state: State) -> bool:
        if isinstance(stored, list) and self.item:
            for each in stored:
                self.item.check(each, state)
            self._require_no_repeat(stored)
        return isinstance(stored, list)


class TableKind(Kind):
    type, description = "table", "a table"
    blank: ClassVar[Stored] = {}

    def parse(self, raw: Raw, state: State) -> Stored:
        if self.item is None and not self.columns:
            if not isinstance(raw, dict):
                raise Unfit("This takes a table of names with values.", "Write it as in {wood: 2, rope: 1}.")
            return self.check(to_stored(raw, Meter()), state)
        entries = [(*self.entry(key), each) for key, each in named_values(raw).items()]
        return {key: in_table(key, kind.parse_named(quoted(key), each, state)) for key, kind, each in entries}

    def entry(self, name: str) -> tuple[str, Kind]:
        """Returns the key and the kind of the entry that a file names. By default it holds a number."""
        if not self.columns:
            return checked_text(name), self.item or NumberKind()
        if name_of(name) not in self.columns:
            raise Unfit(f"There is no column {quoted(name)}.", suggestion(name, self.columns))
        return name_of(name), self.columns[name_of(name)]

    def _fits(self, stored: Stored, state: State) -> bool:
        is_table = super()._fits(stored, state)
        if is_table and self.item:
            for each in stored.values():
                self.item.check(each, state)
        return is_table


class LikeKind(Kind):
    """Stands for a field's kind, until a move's form looks that up."""

    type, description = "like", "like"


class ChangesKind(Kind):
    """A proposal's changes, which `read_changes` reads."""

    type, description = "changes", "a list of changes"


class VotesKind(Kind):
    """A ballot's votes, each of which is judged as a move of its own."""

    type, description = "votes", "a table of proposals and votes"


KINDS = {kind.type: kind for kind in Kind.__subclasses__()} | {WholeKind.type: WholeKind}


def plain_number(text: str) -> str:
    return text.replace("\N{MINUS SIGN}", "-")


def named_values(raw: Raw) -> dict[str, Raw]:
    """Reads a table as a file gives it, which may be on one line, as in "wood: 2, rope: 1"."""
    if isinstance(raw, str):
        pairs = [re.split("[:=]", part, maxsplit=1) for part in _parts_of_a_line(raw)]
        named = {pair[0].strip(): pair[1].strip() for pair in pairs if len(pair) == 2}
        raw = {**named} if len(named) == len(pairs) else raw
    if not isinstance(raw, dict):
        raise Unfit("This takes names with values, each name once.", "Write it as in {wood: 2, rope: 1}.")
    return raw


def refuse_increment(kind: Kind, raw: Raw, remedy: str) -> None:
    """Raises Unfit if a number is set to the likes of +3, which most likely means to add 3."""
    if isinstance(kind, NumberKind) and isinstance(raw, str) and raw.strip().startswith("+"):
        raise Unfit(f"{quoted(raw)} would replace the value, and not add to it.", remedy)


def _parts_of_a_line(text: str) -> list[str]:
    return [part.strip() for part in re.split("[,\n]", text) if part.strip()]
