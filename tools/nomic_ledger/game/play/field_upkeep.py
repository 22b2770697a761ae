"""Bring a field into the game, and retire it."""

from nomic_ledger.game.api.views import count_growth
from nomic_ledger.game.core import Game
from nomic_ledger.game.model.effects import Location
from nomic_ledger.game.model.state import Owner
from nomic_ledger.game.rules.rulebook import Rulebook
from nomic_ledger.game.state.errors import Refusal, quoted, suggestion
from nomic_ledger.game.state.fields import TABLES, Field
from nomic_ledger.game.state.kinds import Kind
from nomic_ledger.game.state.limits import MAX_FIELDS
from nomic_ledger.game.state.store import clone
from nomic_ledger.game.state.values import stored_size


def declare_field(game: Game, owner: Owner, name: str, field: Field) -> None:
    """Records a field's declaration. A new field gets its first values."""
    declared = game.state["_fields"]
    if before := declared[owner].get(name):
        if not _keeps_its_type(was := Kind.from_json(before["kind"]), field.kind):
            held = was if was.type == field.kind.type else was.description
            cause = f"The field {name} holds {held}, and keeps that type until it is retired."
            raise Refusal(cause, "Give the new field another name.")
    elif sum(map(len, declared.values())) >= MAX_FIELDS:
        remedy = "Retire some, or keep several values in one Table."
        raise Refusal(f"A game has at most {MAX_FIELDS} fields.", remedy)
    game.store.set(["_fields", owner, name], field.to_json())
    for home in () if before else records_of(game, owner, "_undecided"):
        game.meter.charge(20 + len(ascii(field.kind.initial)))
        game.store.set([*home, name], clone(field.kind.initial))


def _keeps_its_type(old: Kind | None, new: Kind | None) -> bool:
    """Returns whether a field's new kind has the old one's type, and so have any items that it types."""
    return new is None or (old is not None and old.type == new.type and _keeps_its_type(old.item, new.item))


def records_of(game: Game, owner: Owner, proposals: str = "proposals") -> list[Location]:
    """Returns the paths of the records that hold an owner's fields.

    `proposals` names the table that lists the proposals meant.
    """
    if owner == "game":
        return [["game"]]
    table = TABLES[owner]
    return [[table, key] for key in game.store.get([proposals if owner == "proposal" else table])]


def declarer_of(game: Game, owner: Owner, name: str) -> int | None:
    """Returns a rule in force that declares a field, or None."""
    game.meter.charge(len(game.book.modules))
    return next((rule for rule, module in game.book.modules.items() if (owner, name) in module.fields), None)


def owner_and_name(game: Game, path: str) -> tuple[Owner, str]:
    """Returns the field that a name such as "player.coins" stands for."""
    known = {
        f"{owner}.{name}": (owner, name) for owner, fields in game.book.fields.items() for name in fields
    }
    if path not in known:
        raise Refusal(f"There is no field {quoted(path)}.", suggestion(path, known))
    return known[path]


def retire_field(game: Game, owner: Owner, name: str) -> None:
    """Takes a field and its values out of the game, which frees its name. The ledger keeps its history."""
    if (rule := declarer_of(game, owner, name)) is not None:
        raise Refusal(f"Rule {rule} still declares {name}.", "Amend or repeal that rule first.")
    field, homes, freed = game.book.fields[owner][name], records_of(game, owner), 0
    game.meter.charge(len(homes))
    for home in homes:
        if name in (record := game.store.get(home)):
            size = stored_size(record[name])
            game.meter.charge(20 + size // 8)
            freed += size - stored_size(field.kind.initial) if field.kind.type in ("table", "list") else 0
            game.store.delete([*home, name])
    count_growth(game, -max(0, min(freed, game.state["_counters"]["stored"])))
    game.store.set(["_retired", f"{owner}.{name}"], field.to_json())
    game.store.delete(["_fields", owner, name])
    game.book = Rulebook(game.state, game.book.modules)
