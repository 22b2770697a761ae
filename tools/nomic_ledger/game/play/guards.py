"""Stop a write to a field that a rule keeps to itself, or checks with `@check("owner.field")`."""

from typing import Any

from nomic_ledger.game.api.records import Player, Proposal, amender_of, rule_record
from nomic_ledger.game.api.views import view_of
from nomic_ledger.game.core import Game
from nomic_ledger.game.model.effects import Location
from nomic_ledger.game.model.state import Owner, Stored
from nomic_ledger.game.play.calling import Objection, attempt, prevails
from nomic_ledger.game.state.errors import Overruled, Refusal
from nomic_ledger.game.state.lookups import present_number


def guard_write(game: Game, path: Location, after: Stored) -> None:
    """Refuses a proposal's write, or overrules a rule's. A repair may write anything."""
    depth = 1 if path[0] == "game" else 2  # of the field's name in the path
    owner, amending = game.book.guarded.get((path[0], path[depth])), game.step.amending
    if owner is None or (amending and amending.is_repair):
        return
    name, writer = path[depth], game.store.rule
    if amending and len(game.calls) == amending.calls:  # a function that the changes call on writes as itself
        writer = amending.rule[0] if amending.rule else None
    if not (objection := _objection(game, owner, name, writer, path, depth, after)):
        return
    rule, error = objection
    cause, remedy = (error.cause, error.remedy) if isinstance(error, Refusal) else (str(error), "")
    if writer is None:
        raise Refusal(cause, remedy, rule=rule)
    raise Overruled(f"Rule {rule} forbids it: {cause}", remedy)


def _objection(
    game: Game, owner: Owner, name: str, writer: int | None, path: Location, depth: int, after: Stored
) -> Objection | None:
    """Returns the objection that stands against a write: that of the field's own rule, or of a check."""
    field = game.book.fields[owner].get(name)
    present = None if writer is None else present_number(game.state, writer)
    keeper = game.book.modules.get(field.rule) if field and field.own else None
    if keeper and (owner, name) in keeper.fields and present != keeper.rule:
        return Objection(keeper.rule, Refusal(f"Only Rule {keeper.rule} changes {name}.", "Amend that rule."))
    guards = [each for each in game.step.acting.check.get(f"{owner}.{name}", ()) if each.rule != writer]
    if not guards:
        return None
    given: dict[str, Any] = {
        "by": amender_of(game) if writer is None else rule_record(game, writer),
        "key": path[depth + 1] if len(path) > depth + 1 else None,
        "before": view_of(game, game.store.find(path), None),
        "after": view_of(game, after, None),
    }
    if owner in ("player", "proposal"):
        given[owner] = (Player if owner == "player" else Proposal)(game, path[1])
    for guard in guards:
        result = attempt(game, guard, given)
        if result is False:
            result = Objection(guard.rule, Refusal("This is not allowed."))
        if type(result) is Objection and (writer is None or prevails(game, guard.rule, writer)):
            return result
    return None
