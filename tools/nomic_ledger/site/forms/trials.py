"""Find what is possible now by trying a move with each value and taking it back.

This needs nothing of the rules, so it also serves games whose rules offer no lists.
"""

from dataclasses import dataclass, field
from itertools import islice, product
from math import prod

from nomic_ledger.game.core import Game
from nomic_ledger.game.explain.records import record_summary, record_title
from nomic_ledger.game.model.effects import path_of
from nomic_ledger.game.play.judging import judge
from nomic_ledger.game.state.lookups import active_handles
from nomic_ledger.language import Meter
from nomic_ledger.moves import Move, Raw
from nomic_ledger.site.forms.fields import shortened
from nomic_ledger.site.forms.spec import FormField, Option, Possible

TRIAL_STEPS = 200  # the engine's own part in a trial
MAX_TRIALS = 3_000  # for one form
MAX_RECORDS = 50  # the latest of each table
DECIDED_TRIED = 3
MAX_REFUSAL = 300
UNUSED = "987654321"  # a value that names no record


@dataclass
class TrialResults:
    """What one player's trials found."""

    accepted: dict[str, set[str]]  # by input
    is_possible: bool = False
    refusals: set[str] = field(default_factory=set)


class Trials:
    def __init__(self, game: Game, budget: Meter) -> None:
        self.game, self.budget = game, budget
        self.records = _records(game)
        self.touched: set[str] = set()  # the keys of the records that the present form's trials have changed

    def possible(self, move: str, inputs: list[FormField], slug: str | None = None) -> list[Possible]:
        """Returns what each player can do, or [] if trials cannot tell. `slug` is a vote's proposal."""
        required = {each["name"]: each for each in inputs if each["required"]}
        tried = {
            name: values for name, each in required.items() if (values := self._values(each)) is not None
        }
        handles = active_handles(self.game.state)
        count = len(handles) * prod(map(len, tried.values()))
        if len(tried) < len(required) or count > MAX_TRIALS or self.budget.left < 0:
            return []
        self.touched = set()
        outcomes = {handle: self._outcome(move, handle, slug, tried) for handle in handles}
        if self.budget.left < 0:
            return []

        menus: dict[str, list[Option]] = {}
        anyones: dict[str, list[Option]] = {}
        for name, each in required.items():
            accepted = {value for outcome in outcomes.values() for value in outcome.accepted[name]}
            if each["type"] == "proposal" and accepted - self.game.state["_undecided"].keys():
                continue  # it takes decided proposals, and most of those were not tried
            if "options" in each:
                menus[name] = each["options"]
            elif UNUSED not in accepted and accepted & self.touched:
                menus[name] = anyones[name] = [
                    option for option in self.records.items() if option[0] in accepted
                ]
            elif each["type"] != "text" or UNUSED not in accepted:
                return []  # the refusals may be due to the made-up value alone
        found = [_possible(handle, outcome, menus, anyones) for handle, outcome in outcomes.items()]
        return [*found, {"players": [], "options": anyones, "refusal": ""}]

    def _values(self, asked: FormField) -> list[str] | None:
        """Returns the values to try. A number or a text may be the key of a record, such as a case."""
        if asked["type"] == "proposal":
            count = len(self.game.state["_undecided"]) + DECIDED_TRIED
            return [slug for slug, _ in asked["options"][:count]]
        if "options" in asked:
            return [value for value, _ in asked["options"]]
        if asked["type"] == "whole":
            return [UNUSED, *filter(str.isdecimal, self.records)]
        return [UNUSED, *self.records] if asked["type"] == "text" else None

    def _outcome(self, move: str, handle: str, slug: str | None, tried: dict[str, list[str]]) -> TrialResults:
        outcome = TrialResults({name: set() for name in tried})
        for values in product(*tried.values()):
            given = dict(zip(tried, values, strict=True))
            is_known = all({value, UNUSED} & outcome.accepted[name] for name, value in given.items())
            if self.budget.left < 0 or (outcome.is_possible and is_known):
                continue
            fields: dict[str, Raw] = {**given}
            if refusal := self._refusal(Move("preview", move, handle, slug, fields=fields)):
                outcome.refusals.add(refusal)
                continue
            outcome.is_possible = True
            for name, value in given.items():
                outcome.accepted[name].add(value)
        return outcome

    def _refusal(self, move: Move) -> str | None:
        with self.game.sandbox():
            verdict = judge(self.game, move, is_maintainer=False)
            self.budget.left -= TRIAL_STEPS + self.game.steps_spent
            paths = map(path_of, self.game.effects_of_step())
            self.touched.update(str(path[2]) for path in paths if len(path) > 2 and path[0] == "game")
        return None if verdict.accepted else verdict.void[0][0].cause


def _records(game: Game) -> dict[str, str]:
    """Returns the key of each recent record in the game's visible tables, with a line about it."""
    found = {}
    for name, declared in game.state["_fields"]["game"].items():
        table = game.state["game"].get(name)
        if declared.get("hidden") or declared["kind"]["type"] != "table" or not isinstance(table, dict):
            continue
        for key, item in islice(reversed(table.items()), MAX_RECORDS):
            if isinstance(item, dict):
                title = record_title(declared, key, item)
                found[key] = shortened(f"{title}: {record_summary(declared, key, item)}")
    return found


def _possible(
    handle: str, outcome: TrialResults, menus: dict[str, list[Option]], anyones: dict[str, list[Option]]
) -> Possible:
    options = {
        name: [option for option in menu if option[0] in outcome.accepted[name]]
        for name, menu in menus.items()
    }
    has_one_reason = not outcome.is_possible and len(outcome.refusals) == 1
    return {
        "players": [handle],
        "options": {name: menu for name, menu in options.items() if name in anyones or menu != menus[name]},
        "refusal": shortened(min(outcome.refusals), MAX_REFUSAL) if has_one_reason else "",
    }
