"""The state as one rule sees it, with all detail left out that its code is unlikely to turn on.

A situation is a set of facts, such as "the pot holds 3" or "a player who holds the seal has left". Players
have no names in it, only parts, so that two games which differ in who did what are in one situation.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Hashable
from fractions import Fraction
from itertools import islice
from typing import NamedTuple

from nomic_ledger.game.model.state import Owner, Stored, fields_of
from nomic_ledger.game.state.times import TIME
from nomic_ledger.game.state.values import as_number
from nomic_ledger.playtest.code_outline import outline_of
from nomic_ledger.playtest.simulation import Simulation


class Fact(NamedTuple):
    gist: Hashable  # such as "the pot is not empty"
    detail: Hashable = None  # such as "it holds 3"


class Situation(NamedTuple):
    rough: frozenset[Hashable]  # the gists alone
    exact: frozenset[Hashable]  # the facts, each with how often it holds


_Path = tuple[Hashable, ...]

MAX_ITEMS = 8  # of a list or a table, the newest
MAX_PLACES = 4  # at the end of a list, where order is kept
MAX_DEPTH = 4
MAX_MOVERS = 12
MAX_CROWD = 5
MAX_PROPOSALS = 4
MAX_RULES = 2  # the newest
MAX_COUNT = 3
FACT_WORK = 12
# A rule's own counts are followed closely, since it may wait for any of them. Others' are only roughly.
FINE_SCALE = (-10, -3, -2, -1, *range(21), 25, 30, 40, 50, 75, 100, 200, 1000)
ROUGH_SCALE = (-1, 0, 1, 2)


class RuleLens:
    """Looks at the fields, timers and proposals that one rule's code mentions."""

    def __init__(self, sim: Simulation, number: int) -> None:
        book, rule = sim.game.book, sim.state["rules"][str(number)]
        outline = outline_of(rule["code"])
        self.sim = sim
        self.number = number
        self.own = set(book.modules[number].fields)
        self.fields: dict[Owner, list[str]] = {
            owner: [name for name in book.fields[owner] if name in outline.fields]
            for owner in sim.state["_fields"]
        }
        self.sees_proposals = not outline.names.isdisjoint(("proposal", "proposals", "votes_for"))
        self.sees_votes = not (outline.fields | outline.names).isdisjoint(
            ("votes", "ballots", "vote", "votes_for", "votes_against")
        )
        self.sees_crowd = "players" in outline.names
        self.sees_time = not outline.names.isdisjoint(("now", "days_between", "start_of"))
        self.sees_rules = "change" in outline.names
        self.events = outline.first_arguments("on", "schedule")
        kinds = [book.fields[owner][name].kind for owner, names in self.fields.items() for name in names]
        self.words = {*outline.words, *(choice for kind in kinds for choice in kind.choices)}
        settings = (as_number(value) for value in rule["settings"].values())
        figures = {*outline.numbers[:20], *(each for each in settings if each is not None)}
        self._scales = {True: sorted({*FINE_SCALE, *figures}), False: sorted({*ROUGH_SCALE, *figures})}
        self._parts: dict[str, list[Fact]] = {}  # what is true of each player, while a look lasts
        self._sorts: dict[str, Fact] = {}  # the same, as one fact for each

    def look(self) -> Situation:
        sim, state = self.sim, self.sim.state
        self._parts = {move.player: [] for move in sim.log[-MAX_MOVERS:] if move.player in state["players"]}
        facts = [Fact("players", min(len(sim.players), MAX_CROWD))] if self.sees_crowd else []
        self._add_fields("game", state["game"], facts)
        for deadline in islice(reversed(state["_deadlines"].values()), MAX_ITEMS):
            if "proposal" not in deadline and deadline["event"] in self.events:
                self._add(deadline.get("args", {}), ("timer", deadline["event"]), False, facts)
        if self.sees_proposals:
            facts += map(self._proposal, islice(reversed(state["_undecided"]), MAX_PROPOSALS))
        for rule in islice(reversed(state["rules"].values()), MAX_RULES):
            self._add_fields("rule", fields_of(rule), facts)
        if self.sees_rules:
            facts.append(Fact(("in force", str(self.number) in state["rules"], len(state["rules"]))))
        if "paused_until" in state["_about"]:
            facts.append(Fact(("paused", state["_about"]["paused_until"] > sim.now)))
        for handle in list(self._parts):
            self._add_fields("player", fields_of(state["players"][handle]), self._parts[handle])
        self._sorts = {
            handle: _whole(state["players"][handle]["active"], parts) for handle, parts in self._parts.items()
        }
        # How many players stand by, with no part at all, seldom matters.
        bystander, players = _whole(True, []), list(self._sorts.values())
        facts += [player for player in players if player != bystander] + [bystander] * (bystander in players)
        sim.work += FACT_WORK * (5 + len(facts) + sum(map(len, self._parts.values())))
        return _situation(facts)

    def one_of_each_sort(self, handles: list[str]) -> list[str]:
        """Returns one player for each part that players had at the last look."""
        return list({self._sorts.get(handle): handle for handle in handles}.values())

    def _proposal(self, slug: str) -> Fact:
        proposal = self.sim.state["proposals"][slug]
        facts: list[Fact] = []
        self._add_fields("proposal", fields_of(proposal), facts)
        self._parts.setdefault(proposal["author"], []).append(Fact("an author"))
        for voter, vote in islice(reversed(proposal["votes"].items()), MAX_ITEMS if self.sees_votes else 0):
            facts.append(Fact("a vote", vote))
            self._parts.setdefault(voter, []).append(Fact("a voter", vote))
        return _whole(proposal["status"], facts)

    def _add_fields(self, owner: Owner, values: dict[str, Stored], facts: list[Fact]) -> None:
        for name in self.fields[owner]:
            self._add(values.get(name), (owner, name), (owner, name) in self.own, facts)

    def _add(
        self, value: Stored, path: _Path, is_own: bool, facts: list[Fact], place: int | None = None
    ) -> None:
        """Adds what is true of a value to these facts, or to those of the player whom it concerns."""
        players = self.sim.state["players"]
        if (number := as_number(value)) is not None:
            facts.append(Fact((path, number > 0, number < 0), (place, self._rank(number, is_own))))
        elif type(value) is str:
            if value in players:
                self._parts.setdefault(value, []).append(Fact(("named in", path), place))
            facts.append(Fact((path, self._sort_of(value)), place))
        elif type(value) not in (dict, list):
            facts.append(Fact((path, repr(value)), place))
        elif len(path) <= MAX_DEPTH:
            facts.append(
                Fact((path, "is empty", not value), self._rank(len(value), is_own and len(path) == 2))
            )
            for back, item in enumerate(islice(reversed(value), MAX_ITEMS)):
                if type(value) is list:
                    self._add(
                        item, (*path, None), is_own, facts, back if is_own and back < MAX_PLACES else None
                    )
                else:
                    holder = self._parts.setdefault(item, []) if item in players else facts
                    self._add(value[item], (*path, self._sort_of(item)), is_own, holder)

    def _rank(self, number: int | Fraction, is_own: bool) -> Hashable:
        """Returns which mark of the scale a number is on, or between."""
        scale = self._scales[is_own]
        place = bisect_left(scale, number)
        return place, place < len(scale) and scale[place] == number

    def _sort_of(self, text: str) -> Hashable:
        state = self.sim.state
        if text in self.words or not text:
            return text
        if text in state["players"]:
            return ("a player",)
        if text in state["proposals"]:
            return ("a proposal", state["proposals"][text]["status"])
        if TIME.fullmatch(text):
            return ("a time", text > self.sim.now, text[:10] == self.sim.now[:10])
        return ("other",)


def _situation(facts: list[Fact]) -> Situation:
    counts = Counter(facts)
    exact = frozenset((fact, min(count, MAX_COUNT)) for fact, count in counts.items())
    return Situation(frozenset(fact.gist for fact in counts), exact)


def _whole(status: Hashable, facts: list[Fact]) -> Fact:
    """Returns all that is true of one player or proposal, as one fact."""
    rough, exact = _situation(facts)
    return Fact((status, rough), exact)


class Familiarity:
    """The sets of facts met so far, and how new another is."""

    def __init__(self) -> None:
        self._met: set[frozenset[Hashable]] = set()
        self._companions: dict[Hashable, set[Hashable]] = {}

    def meet(self, facts: frozenset[Hashable]) -> int | None:
        """Remembers some facts. Returns how many it takes to make something new (3 for more), or None."""
        if facts in self._met:
            return None
        self._met.add(facts)
        width = 3
        for fact in facts:
            companions = self._companions.setdefault(fact, set())
            if not facts <= companions:
                width = min(width, 2 if companions else 1)
                companions |= facts
        return width
