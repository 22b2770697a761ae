"""Change values that the players keep by hand, and say who may."""

from typing import Literal, NamedTuple

from nomic_ledger.game.api.records import Player
from nomic_ledger.game.core import Game
from nomic_ledger.game.model.effects import Location
from nomic_ledger.game.model.state import Change, Stored
from nomic_ledger.game.play.calling import announce, ask, check
from nomic_ledger.game.play.draws import roll
from nomic_ledger.game.play.forms import Values
from nomic_ledger.game.play.rule_moves import require_player
from nomic_ledger.game.play.settling import settle
from nomic_ledger.game.play.standings import holder_of
from nomic_ledger.game.play.value_changes import Roller, change_values, holder_of_change
from nomic_ledger.game.rules.changes import value_parts
from nomic_ledger.game.rules.rulebook import RECORDER, Office
from nomic_ledger.game.rules.settings import ANYONE, OWNER
from nomic_ledger.game.state.dice import looks_like_dice
from nomic_ledger.game.state.errors import Refusal, Unfit, quoted, refusing_unfit, suggestion
from nomic_ledger.game.state.kinds import NumberKind, plain_number
from nomic_ledger.game.state.limits import MAX_BY_HAND, MAX_DENOMINATOR_BY_HAND
from nomic_ledger.game.state.lookups import active_handles, name_of
from nomic_ledger.game.state.values import as_number, shown, to_stored
from nomic_ledger.moves import Raw, clean_handle


class KeptValue(NamedTuple):
    """One hand-kept value, of a player's or of the game's."""

    name: str
    whose: str | None

    @property
    def path(self) -> Location:
        return ["players", self.whose, self.name] if self.whose else ["game", self.name]


def _kept_value(game: Game, name: str, whose: str | None) -> KeptValue:
    if name not in game.book.by_hand:
        remedy = suggestion(name, game.book.by_hand) if game.book.by_hand else "Propose a rule that keeps it."
        raise Refusal(f"No rule has the players keep {quoted(name)} by hand.", remedy)
    if whose and game.book.by_hand[name][0] == "game":
        remedy = (
            f'In a record, leave out "of". In an act, write "changes: [{{game: null, add: {{{name}: 1}}}}]".'
        )
        raise Refusal(f"{name} belongs to the game, not to a player.", remedy, "of")
    if not whose and game.book.by_hand[name][0] == "player":
        raise Refusal(f"{name} belongs to each player, not to the game.", "Say whose it is.")
    return KeptValue(name, whose)


def values_in(game: Game, change: Change) -> list[KeptValue]:
    """Returns the values that a change names. Refuses it if one is not kept by hand."""
    owner, home = holder_of_change(game, change)
    names = (name for values in value_parts(change).values() for name in values)
    return [_kept_value(game, name, home[1] if owner == "player" else None) for name in dict.fromkeys(names)]


def recorder_of(game: Game, value: KeptValue) -> str | None:
    """Returns the one player who may record a value, or None if anyone may."""
    rule = game.book.by_hand[value.name][1]
    named = game.book.rules[str(rule)]["keeps"][value.name].get("recorded_by")
    if named is None:
        answer = ask(game, RECORDER, {"field": value.name, "of": value.whose and Player(game, value.whose)})
        if answer is None:
            return None
        recorder, named, rule = clean_handle(str(answer.value)[:100]), str(answer.value)[:100], answer.rule
    elif named == ANYONE:
        return None
    else:
        recorder = value.whose if named == OWNER else _officer_named(game, named)
    if recorder not in active_handles(game.state):
        cause = f"Only {named} records {value.name}, and nobody is that."
        raise Refusal(cause, "Propose someone.", "field", rule)
    return recorder


def _officer_named(game: Game, named: str) -> str | None:
    """Returns the player that an office's title, a field of the game's or a handle stands for."""
    offices = {name: Office(name, name, None) for name in game.state["game"]}
    offices |= {name_of(office.title): office for office in game.book.offices}
    if office := offices.get(name_of(named)):
        return holder_of(game, office)
    handle = clean_handle(named)
    return handle if handle in game.state["players"] else None


def change_by_hand(game: Game, mover: str, change: Change, reason: str, roller: Roller = roll) -> None:
    """Makes a change to which its recorders have agreed. The rules hear of each value as a `record`."""
    values = values_in(game, change)
    written = {name: raw for named in value_parts(change).values() for name, raw in named.items()}
    givens = [
        {
            "mover": Player(game, recorder_of(game, value) or mover),
            "field": value.name,
            "of": value.whose and Player(game, value.whose),
            "value": shown(written[value.name]),
            "reason": reason,
        }
        for value in values
    ]
    for given in givens:
        check(game, "record", given)
    change_values(game, change, roller)
    for value, given in zip(values, givens, strict=True):
        _require_ordinary_size(value.name, game.store.get(value.path))
        announce(game, "record", given)


def _require_ordinary_size(name: str, stored: Stored) -> None:
    """Refuses a number so big or so fine that a later close could overflow in adding to it."""
    if (number := as_number(stored)) is not None:
        if not -MAX_BY_HAND <= number <= MAX_BY_HAND or MAX_DENOMINATOR_BY_HAND % number.denominator:
            cause = f"By hand, {name} stays within {MAX_BY_HAND:,}, to at most six decimal places."
            raise Unfit(cause, "Give a rounder number.")
    elif isinstance(stored, dict):
        for item in stored.values():
            _require_ordinary_size(name, item)


def record(game: Game, mover: str, values: Values) -> None:
    """Makes the move `record`, which changes one value that is kept by hand."""
    require_player(game, mover)
    name = values["field"]
    owner, rule = game.book.by_hand[name]
    value = _kept_value(game, name, values["of"] or (mover if owner == "player" else None))
    if (recorder := recorder_of(game, value)) not in (mover, None):
        raise Refusal(f"Only {recorder} may record this.", f"Ask {recorder} to do it.", "field", rule)
    with game.caused_by(rule):
        game.store.note(f"{mover} records {name} by hand: {values['reason']}")
        with refusing_unfit("value"):
            change_by_hand(game, mover, _recorded_change(game, value, values["value"]), values["reason"])
        settle(game)


def _recorded_change(game: Game, value: KeptValue, text: str) -> Change:
    """Returns the change that a `record` asks for.

    A number with a plus is added. One with a minus could mean either thing, unless it follows a =.
    """
    kind = game.book.fields["player" if value.whose else "game"][value.name].kind
    held, is_adding = as_number(game.store.get(value.path)), False
    if isinstance(kind, NumberKind):
        text = plain_number(text)
        if looks_like_dice(text):
            raise Unfit("A record rolls no dice.", "Give a number, or make an act.")
        if text.startswith("-") and held:
            amount = as_number(NumberKind().parse(text, game.state)) or 0
            total = shown(to_stored(held + amount, game.meter))
            cause = f"{quoted(text)} could take that much away, or be the new value."
            raise Unfit(cause, f'Write "={total}" to take it away, or "={text}" for that value.')
        is_adding, text = text.startswith("+"), text.removeprefix("=").strip()
    return change_of(value.whose, "add" if is_adding else "set", {value.name: text})


def change_of(whose: str | None, part: Literal["add", "set"], values: dict[str, Raw]) -> Change:
    """Returns a change that sets or adds to some values of one player's, or of the game's."""
    if whose:
        return {"player": whose, "add": values} if part == "add" else {"player": whose, "set": values}
    return {"game": {}, "add": values} if part == "add" else {"game": values}
