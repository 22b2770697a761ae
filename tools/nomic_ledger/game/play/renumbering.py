"""Give a rule the number that the rules choose for it. All that refers to it follows."""

from nomic_ledger.game.api.records import Proposal, Rule
from nomic_ledger.game.core import Game
from nomic_ledger.game.model.effects import Location
from nomic_ledger.game.model.state import RuleVersion, State, Stored
from nomic_ledger.game.play.calling import ask
from nomic_ledger.game.play.field_upkeep import records_of
from nomic_ledger.game.rules.rulebook import RULE_NUMBER
from nomic_ledger.game.state.errors import Refusal
from nomic_ledger.game.state.kinds import Kind
from nomic_ledger.game.state.values import as_number

HIGHEST_NUMBER = 999_999_999


def is_taken(state: State, number: int) -> bool:
    """Returns whether any rule has, or has ever had, a number."""
    return any(
        str(number) in numbers for numbers in (state["rules"], state["_renumbered"], state["_repealed"])
    )


def next_rule_number(state: State) -> int:
    number = state["_counters"]["rule"] + 1
    while is_taken(state, number):
        number += 1
    return number


def chosen_number(game: Game, usual: int, before: RuleVersion | None, after: RuleVersion) -> int:
    """Returns the number that a change gives a rule: the usual one, unless the rules choose a free one."""
    slug = game.step.amending and game.step.amending.proposal
    if not slug:
        return usual
    versions = {"before": before and Rule(game, usual, before), "after": Rule(game, usual, after)}
    answer = ask(game, RULE_NUMBER, {"proposal": Proposal(game, slug), "number": usual, **versions})
    if answer is None:
        return usual
    if type(answer.value) is not int or not 0 <= answer.value <= HIGHEST_NUMBER:
        raise Refusal(f"A rule's number is a whole number from 0 to {HIGHEST_NUMBER:,}.", rule=answer.rule)
    return usual if is_taken(game.state, answer.value) else answer.value


def follow_new_number(game: Game, old: int, new: int) -> None:
    """Points scheduled events, waits and the fields that hold rules at a rule's new number."""
    for table in ("_deadlines", "_expected"):
        for key, record in game.store.get([table]).items():
            _repoint(game, [table, key, "rule"], record["rule"], old, new)
    for place, deadline in enumerate(game.state["_stuck"]):
        _repoint(game, ["_stuck", place, "rule"], deadline["rule"], old, new)
    for owner, fields in game.book.fields.items():
        for name, field in fields.items():
            _repoint(game, ["_fields", owner, name, "rule"], field.rule, old, new)
            if _holds_rules(field.kind):
                for home in records_of(game, owner):
                    _repoint(game, [*home, name], game.store.get(home).get(name), old, new)


def _holds_rules(kind: Kind) -> bool:
    return kind.type == "rule" or (kind.item is not None and _holds_rules(kind.item))


def _repoint(game: Game, path: Location, stored: Stored, old: int, new: int) -> None:
    game.meter.charge(2)
    if as_number(stored) == old:
        game.meter.charge(50)
        game.store.set(path, new)
    elif isinstance(stored, dict | list):
        for key in list(stored) if isinstance(stored, dict) else range(len(stored)):
            _repoint(game, [*path, key], stored[key], old, new)
