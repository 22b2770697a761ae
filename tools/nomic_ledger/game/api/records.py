"""Players, proposals, rules and the game itself, as rule code sees them."""

from typing import Any

from nomic_ledger import letters
from nomic_ledger.game.api.views import (
    WRITE_STEPS,
    TableView,
    VotesView,
    count_growth,
    require_writable,
    view_of,
)
from nomic_ledger.game.core import Game
from nomic_ledger.game.model.effects import Location
from nomic_ledger.game.model.state import Owner, RuleVersion, Stored, fields_of
from nomic_ledger.game.state.errors import Unfit, listed, quoted, suggestion
from nomic_ledger.game.state.fields import ENGINE_NAMES, Field
from nomic_ledger.game.state.kinds import Kind
from nomic_ledger.game.state.lookups import present_number
from nomic_ledger.game.state.store import clone
from nomic_ledger.game.state.values import shown, stored_size, to_stored
from nomic_ledger.language import HostObject, Meter, Misuse, Named
from nomic_ledger.moves import Raw


def field_of(game: Game, owner: Owner, name: str) -> Field:
    """Returns a field's declaration, or raises Unfit with the name that may have been meant."""
    fields = game.book.fields[owner]
    if name in fields:
        return fields[name]
    if name in ENGINE_NAMES[owner]:
        remedy = f"Set one of the rules' fields: {listed(fields)}." if fields else "Leave it out."
        raise Unfit(f"The engine keeps a {owner}'s {name}, which cannot be set.", remedy)
    known = [*fields, *ENGINE_NAMES[owner]]
    raise Unfit(f"No rule gives a {owner} the field {quoted(name)}.", suggestion(name, known))


def parse_field(game: Game, owner: Owner, name: str, raw: Raw) -> Stored:
    """Returns the stored form of what a file gives a field."""
    return field_of(game, owner, name).kind.parse_named(name, raw, game.state)


def write_field(game: Game, owner: Owner, path: Location, stored: Stored) -> None:
    """Puts a value in the field that ends `path`, if the field's declaration allows it."""
    name = path[-1]
    field = field_of(game, owner, name)
    try:
        field.kind.check(stored, game.state)
    except Unfit as unfit:
        raise unfit.about(name) from None
    game.require_allowed(path, stored)
    if field.unique and stored:
        _require_unique(game, path[1], name, shown(stored))
    if field.kind.type in ("table", "list"):
        before = stored_size(game.store.get(path[:-1]).get(name))
        game.meter.charge(before // 8)
        count_growth(game, stored_size(stored) - before)
    game.store.set(path, stored)


def _require_unique(game: Game, handle: str, name: str, text: str) -> None:
    game.meter.charge(4 * len(game.state["players"]))
    wanted = letters.lower(text)
    for rival, player in game.state["players"].items():
        if rival != handle and player["active"]:
            theirs = shown(fields_of(player).get(name))
            game.meter.charge(2 * len(theirs))
            if letters.lower(theirs) == wanted:
                raise Unfit(f"The {name} {quoted(text)} belongs to {rival}.", "Choose another.")


def runtime_value(game: Game, kind: Kind, stored: Stored, path: Location | None = None) -> Any:
    """Returns a stored value of a known kind, as rule code sees it."""
    if stored is not None:
        if kind.type == "player":
            return Player(game, stored)
        if kind.type == "proposal":
            return Proposal(game, stored)
        if kind.type == "rule" and str(present_number(game.state, stored)) in game.state["rules"]:
            return rule_record(game, stored)
    return view_of(game, stored, path, (kind.item, runtime_value) if kind.item else None)


def rule_record(game: Game, number: int) -> "Rule":
    """Returns a rule as it is now. One that this step has repealed is returned as it was."""
    present = present_number(game.state, number)
    version = game.state["rules"].get(str(present)) or game.step.acting.rules.get(str(number))
    if version is None:
        raise Unfit(f"There is no Rule {number}.", "Name a rule that is in force.")
    return Rule(game, present, version)


def amender_of(game: Game) -> "Proposal | Rule | None":
    """Returns the proposal or rule whose changes are being applied. None in a repair, or if none are."""
    amending = game.step.amending
    if amending and amending.proposal is not None:
        return Proposal(game, amending.proposal)
    return Rule(game, *amending.rule) if amending and amending.rule else None


def _read_field(game: Game, owner: Owner, data: dict[str, Stored], name: str, home: Location | None) -> Any:
    kind = field_of(game, owner, name).kind
    if name not in data:  # a proposal that was decided before the field existed
        return runtime_value(game, kind, kind.initial)
    return runtime_value(game, kind, data[name], None if home is None else [*home, name])


class Record(Named):
    """A player, a proposal or a rule, whose fields rule code reads as attributes."""

    __slots__ = ("game",)
    owner: Owner
    table = ""

    def __init__(self, game: Game, key: Any) -> None:
        self.game = game
        self.key = key

    @property
    def data(self) -> dict[str, Stored]:
        try:
            record: dict[str, Stored] = self.game.store.tables[self.table][self.key]
        except KeyError:
            raise Misuse(f"This {self.owner} existed only in a trial.") from None
        return record

    def has(self, name: str) -> bool:
        return name in self.game.book.fields[self.owner]

    def set(self, name: str, value: Any, meter: Meter) -> None:
        meter.charge(WRITE_STEPS)
        path = [self.table, self.key, name]
        require_writable(self.game, path)
        if self.data:  # which raises if the record existed only in a trial
            write_field(self.game, self.owner, path, to_stored(value, meter))


class Player(Record):
    __slots__ = ()
    owner = "player"
    table = "players"

    def get(self, name: str) -> Any:
        game = self.game
        try:  # the commonest thing that rule code does, so plain values take a short cut
            value = game.store.tables["players"][self.key][name]
            if name in game.book.plain_player_fields:
                return value
        except KeyError:
            if name == "handle":
                return self.key
        return _read_field(game, "player", self.data, name, ["players", self.key])


class Proposal(Record):
    __slots__ = ()
    owner = "proposal"
    table = "proposals"

    def get(self, name: str) -> Any:
        data = self.data
        if name in ("votes", "ballots"):
            editable = self.key in self.game.state["_undecided"] and name in data
            path = ["proposals", self.key, name] if editable else None
            return VotesView(self.game, data.get(name, {}), path)
        if name == "author":
            return Player(self.game, data["author"])
        if name == "slug":
            return self.key
        if name == "reason":  # its wording may change with the engine, so no result may depend on it
            raise Misuse("Rule code cannot read a proposal's reason. Use its status and applied.")
        if name in ENGINE_NAMES["proposal"]:
            return view_of(self.game, data.get(name), None)
        return _read_field(self.game, "proposal", data, name, ["proposals", self.key])


class Rule(Record):
    """One version of a rule. It never changes: an amendment makes another."""

    __slots__ = ("version",)
    owner = "rule"

    def __init__(self, game: Game, key: int, version: RuleVersion) -> None:
        super().__init__(game, key)
        self.version = version

    @property
    def data(self) -> dict[str, Stored]:
        return fields_of(self.version)

    def get(self, name: str) -> Any:
        if name == "number":
            return self.key
        if name == "settings":  # a table, whatever its keys are called
            return TableView(self.game, self.version["settings"], None)
        if name in ENGINE_NAMES["rule"] and name in self.version:
            return view_of(self.game, self.data[name], None)
        return _read_field(self.game, "rule", self.data, name, None)

    def set(self, name: str, value: Any, meter: Meter) -> None:
        raise Unfit("Only an amendment changes a rule.", f"Call change(amend={self.key}, ...).")


class GameRecord(HostObject):
    def __init__(self, game: Game) -> None:
        self.game = game

    def __str__(self) -> str:
        return "the game"

    def get(self, name: str) -> Any:
        self.game.require_playing("game")
        if name == "winners":
            return view_of(self.game, self.game.state["winners"], None)
        return _read_field(self.game, "game", self.game.state["game"], name, ["game"])

    def has(self, name: str) -> bool:
        self.game.require_playing("game")
        return name in self.game.book.fields["game"]

    def set(self, name: str, value: Any, meter: Meter) -> None:
        self.game.require_playing("game")
        meter.charge(WRITE_STEPS)
        write_field(self.game, "game", ["game", name], to_stored(value, meter))


class Settings(HostObject):
    """A rule's settings, as they stood when its code was loaded."""

    def __init__(self, game: Game, values: dict[str, Stored]) -> None:
        self.values = {name: view_of(game, value, None) for name, value in values.items()}

    def __str__(self) -> str:
        return "the settings"

    def get(self, name: str) -> Any:
        if name not in self.values:
            raise Misuse(f"This rule has no setting {quoted(name)}. {suggestion(name, self.values)}")
        return self.values[name]


def initial_fields(game: Game, owner: Owner) -> dict[str, Stored]:
    return {name: clone(field.kind.initial) for name, field in game.book.fields[owner].items()}


def add_player(game: Game, handle: str) -> None:
    """Makes someone an active player, with every field at its first value."""
    game.store.set(
        ["players", handle], {"active": True, "joined": game.now, **initial_fields(game, "player")}
    )
