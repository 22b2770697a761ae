"""The changes that set or add to the values of a player, the game or, in a repair, a proposal."""

from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from nomic_ledger import letters
from nomic_ledger.game.api.records import field_of, write_field
from nomic_ledger.game.api.views import WRITE_STEPS, count_growth
from nomic_ledger.game.core import Game
from nomic_ledger.game.model.effects import Location
from nomic_ledger.game.model.state import Change, Owner, Stored
from nomic_ledger.game.play import deadlines
from nomic_ledger.game.play.draws import roll
from nomic_ledger.game.rules.changes import read_title, value_parts
from nomic_ledger.game.state.dice import Dice, looks_like_dice, read_dice
from nomic_ledger.game.state.errors import Refusal, Unfit, quoted
from nomic_ledger.game.state.kinds import (
    ChoiceKind,
    FlagKind,
    Kind,
    NumberKind,
    TableKind,
    TextKind,
    TimeKind,
    named_values,
    refuse_increment,
)
from nomic_ledger.game.state.lookups import active_player, slug_of
from nomic_ledger.game.state.store import clone
from nomic_ledger.game.state.values import as_number, in_table, stored_size, to_stored
from nomic_ledger.moves import Raw

REPAIRABLE = {
    "status": ChoiceKind(choices=("adopted", "rejected")),
    "applied": FlagKind(),
    "title": TextKind(),
    "closes": TimeKind(),
}


Roller = Callable[[Game, Dice], int]


def change_values(game: Game, change: Change, roller: Roller = roll) -> None:
    """Makes a `player` or a `game` change. Its parts apply in the order written."""
    owner, home = holder_of_change(game, change)
    for part, values in value_parts(change).items():
        _write(game, owner, home, values, _Writing(game, part == "add", roller))


def holder_of_change(game: Game, change: Change) -> tuple[Owner, Location]:
    """Returns whose values a change names, and the path of those values."""
    if "player" in change:
        return "player", ["players", active_player(game.state, change["player"])]
    return "game", ["game"]


class _Writing(NamedTuple):
    """Works out a new value from the one that is held and what a file says."""

    game: Game
    is_adding: bool
    roller: Roller = roll

    def value(self, kind: Kind, held: Stored, raw: Raw) -> Stored:
        if isinstance(kind, NumberKind) and isinstance(raw, str):
            return self._number(kind, held, raw)
        if not self.is_adding:
            return kind.parse(raw, self.game.state)
        if isinstance(kind, TableKind) and isinstance(raw, dict):
            self.game.meter.charge(stored_size(held) // 8)
            return _merged(held, self.entries(kind, held, raw))
        if isinstance(kind, TableKind):
            raise Unfit("This is a table.", "Name an entry of it, as in {wood: 2}.")
        what = "a table" if isinstance(raw, dict) else "a number"
        raise Unfit(f"This is not {what}, so nothing can be added to it.", "Use set.")

    def _number(self, kind: Kind, held: Stored, raw: str) -> Stored:
        if not self.is_adding:
            refuse_increment(kind, raw, "Use add.")
        elif held is not None and as_number(held) is None:
            raise Unfit("This is not a number, so nothing can be added to it.", "Use set.")
        if looks_like_dice(raw):
            amount: int | Fraction = self.roller(self.game, read_dice(raw))
        else:
            amount = as_number((NumberKind() if self.is_adding else kind).parse(raw, self.game.state)) or 0
        start = (as_number(held) or 0) if self.is_adding else 0
        return to_stored(start + amount, self.game.meter) if raw.strip() else None

    def entries(self, kind: TableKind, held: Stored, raw: dict[str, Raw]) -> dict[str, Stored]:
        """Returns the new values of the entries that are named. One that is set to nothing is None."""
        held, changed = held or {}, {}
        for name, each in raw.items():
            key, item = kind.entry(_as_already_spelt(self.game, name, held))
            old, new = held.get(key), None
            try:
                if isinstance(item, TableKind) and item.columns and each:
                    new = _merged(old, self.entries(item, old, named_values(each)))
                elif self.is_adding or each not in ("", {}):
                    new = item.check(self.value(item, old, each), self.game.state)
            except Unfit as unfit:
                raise unfit.about(quoted(key)) from None
            changed[key] = in_table(key, new)
        return changed


def _merged(held: Stored, entries: dict[str, Stored]) -> Stored:
    table = {**(held or {}), **entries}
    return {key: value for key, value in table.items() if value is not None or key not in entries}


def _as_already_spelt(game: Game, name: str, table: dict[str, Stored]) -> str:
    """Returns the key that differs from a name only in letter case, if the table has just one."""
    if name in table:
        return name
    game.meter.charge(len(table) // 8)
    alike = [key for key in table if letters.lower(key) == letters.lower(name)]
    return alike[0] if len(alike) == 1 else name


def _write(game: Game, owner: Owner, home: Location, values: dict[str, Raw], writing: _Writing) -> None:
    """Sets or adds to some fields of one record. A hand-kept table is written entry by entry."""
    for name, raw in values.items():
        kind, held = field_of(game, owner, name).kind, game.store.get(home).get(name)
        is_by_hand = game.book.by_hand.get(name, (None,))[0] == owner
        try:
            if is_by_hand and isinstance(kind, TableKind) and raw:
                for key, entry in writing.entries(kind, held, named_values(raw)).items():
                    _write_entry(game, [*home, name, key], entry)
                continue
            value = writing.value(kind, held, raw)
        except Unfit as unfit:
            raise unfit.about(name) from None
        write_field(game, owner, [*home, name], clone(value))


def _write_entry(game: Game, path: Location, entry: Stored) -> None:
    """Writes one entry of a hand-kept table, and not the whole. One that is empty or 0 is removed."""
    old, new = game.store.find(path), None if as_number(entry) == 0 else entry
    game.require_allowed(path, new)
    before, after = (0 if each is None else len(path[-1]) + stored_size(each) for each in (old, new))
    game.meter.charge(WRITE_STEPS + (before + after) // 8)
    count_growth(game, after - before)
    if new is not None:
        game.store.set(path, new)
    elif old is not None:
        game.store.delete(path)


def change_proposal(game: Game, change: Change) -> None:
    """Makes a repair's change to a proposal: its close, title, fields, status or `applied`."""
    slug = slug_of(game.state, change["proposal"])
    values = change["set"]
    given = {
        name: REPAIRABLE[name].parse(raw, game.state) for name, raw in values.items() if name in REPAIRABLE
    }
    if "closes" in given:
        deadlines.close_voting(game, slug, given["closes"])
    if "title" in given:
        game.store.set(["proposals", slug, "title"], read_title(given["title"]))
    others = {name: raw for name, raw in values.items() if name not in given}
    _write(game, "proposal", ["proposals", slug], others, _Writing(game, is_adding=False))
    if "status" in given:
        deadlines.decide(game, slug, given["status"])
    if "status" in given or "applied" in given:
        _overturn(game, slug, given.get("applied"))


def _overturn(game: Game, slug: str, applied: bool | None) -> None:
    proposal, path = game.state["proposals"][slug], ["proposals", slug]
    if proposal["status"] == "adopted":
        game.store.set([*path, "applied"], proposal.get("applied", False) if applied is None else applied)
    elif applied is not None:
        raise Refusal("Only an adopted proposal is applied or not.", "Leave out applied.")
    elif "applied" in proposal:
        game.store.delete([*path, "applied"])
    if applied and not proposal["changes"] and "_carried_out" not in proposal:
        game.store.set([*path, "_carried_out"], [])  # by the repair's other changes
    game.store.tell([*path, "reason"], "A maintainer's repair decided this proposal.")
