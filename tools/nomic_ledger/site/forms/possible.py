"""Which values of a move's inputs are possible now, for each player.

The rules may say so with `@offers`. Where they do not, trials may tell. Both draw on one budget, and where
that runs out the form offers all that an input's type allows.
"""

from collections.abc import Iterable
from functools import cached_property

from nomic_ledger.game.core import Game
from nomic_ledger.game.play.forms import ENGINE_FORMS
from nomic_ledger.game.play.offers import offered
from nomic_ledger.game.state.limits import MAX_CHOICES
from nomic_ledger.game.state.lookups import active_handles
from nomic_ledger.language import Meter
from nomic_ledger.site.forms.fields import shortened
from nomic_ledger.site.forms.hand_kept import acts_to_agree, is_about_acts
from nomic_ledger.site.forms.spec import FormField, Option, Possible
from nomic_ledger.site.forms.trials import Trials

BUDGET = 2_000_000  # steps
OPTION_STEPS = 20  # for the room that an option takes in a spec
# Trials play a rule's move as someone who has joined, with values that can be listed.
UNTRIED = {"join", "propose", "revise", "record", *ENGINE_FORMS}


class Possibilities:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.budget = Meter(BUDGET)
        self.handles = active_handles(game.state)
        self.trials = Trials(game, self.budget)

    def of(self, move: str, inputs: list[FormField]) -> list[Possible]:
        listed = [each for each in inputs if f"{move}.{each['name']}" in self.game.book.offers]
        if listed:
            return _grouped(self._offered(move, listed))
        if is_about_acts(self.game, move):
            return _grouped(acts_to_agree(self.game)) if move == "agree" else []
        return [] if move in UNTRIED else _grouped(self.trials.possible(move, inputs))

    def of_vote(self, slug: str, inputs: list[FormField]) -> list[Possible]:
        """Returns the votes that each player may cast. Trials find each; the rules say only who may vote."""
        barred: list[Possible] = [
            {"players": [handle], "options": {"vote": []}, "refusal": ""}
            for handle, slugs in self._votable.items()
            if slug not in slugs
        ]
        if any(f"vote.{each['name']}" in self.game.book.offers for each in inputs):
            return _grouped(barred) + self.of("vote", inputs)
        return _grouped(self.trials.possible("vote", inputs, slug) or barred)

    @cached_property
    def _votable(self) -> dict[str, dict[str, str]]:
        lists = {handle: self._values("vote", "proposal", handle) for handle in self.handles}
        return {handle: slugs for handle, slugs in lists.items() if slugs is not None}

    def _values(self, move: str, name: str, handle: str) -> dict[str, str] | None:
        if self.budget.left < 0:
            return None
        values = offered(self.game, move, name, handle, self.budget)
        self.budget.left -= OPTION_STEPS * len(values or ())
        return values if values is not None and len(values) < MAX_CHOICES else None  # or it was cut short

    def _offered(self, move: str, inputs: list[FormField]) -> list[Possible]:
        found: list[Possible] = [{"players": [each], "options": {}, "refusal": ""} for each in self.handles]
        anyones: dict[str, list[Option]] = {}
        for field in inputs:
            name, usual = field["name"], dict(field.get("item", field).get("options", ()))
            for each in found:
                if (values := self._values(move, name, each["players"][0])) is not None:
                    each["options"][name] = [
                        (value, shortened(label) or usual.get(value) or shortened(value))
                        for value, label in values.items()
                    ]
            lists = [each["options"][name] for each in found if name in each["options"]]
            if lists and not usual:
                anyones[name] = list({value: label for menu in lists for value, label in menu}.items())
        return [*found, {"players": [], "options": anyones, "refusal": ""}]


def _grouped(found: Iterable[Possible]) -> list[Possible]:
    """Returns the cases with the players who can do the same things listed together."""
    groups: dict[str, Possible] = {}
    for each in found:
        group = groups.setdefault(repr((bool(each["players"]), each["options"], each["refusal"])), each)
        if group is not each:
            group["players"] += each["players"]
    return list(groups.values())
