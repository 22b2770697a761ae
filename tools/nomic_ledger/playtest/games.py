"""Many short games from one position, for a fixed amount of work."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from itertools import cycle
from pathlib import Path
from random import Random

from nomic_ledger.moves import Raw
from nomic_ledger.playtest.allies import NEW_RULE, Allies
from nomic_ledger.playtest.cast import Cast
from nomic_ledger.playtest.deadlock import TEST_WORK, DeadlockTest
from nomic_ledger.playtest.explorer import Explorer
from nomic_ledger.playtest.inputs import extreme_settings, proposal_variations
from nomic_ledger.playtest.sightings import Play, Sighting, SimulatedMove
from nomic_ledger.playtest.simulation import Simulation

MAX_GAME_WORK = 2_500_000
LEAST_GAME_WORK = 1_000  # a game in which nothing can be done still counts
FREE_PERCENT = 25  # of the work goes to free games, and the rest to exploring one rule at a time
GAMES_BETWEEN_EXTREMES = 4
GAMES_BETWEEN_PROBES = 3
TIMERS_AWAITED = 12
MAX_EXPLORERS = 60
FOCUS_FACTOR = 40
HOMEMADE_FACTOR = 10
FIRST_WAIT = 200_000  # so that a short search is not spent on one visit to each rule
IDLE_PENALTY = 2  # a visit that finds nothing new counts as this much more work


@dataclass
class _Share:
    """One rule's part in the work."""

    explorer: Explorer
    size: int
    used: int


class GameSeries:
    """Shares the work between free games and the explorers of single rules."""

    def __init__(self, sim: Simulation, seed: int) -> None:
        self.sim = sim
        self.random = Random(seed)
        self.test = DeadlockTest(sim)
        self.games = 0
        self.deadlock: Sighting | None = None  # the plainest attempt to change the rules, where all failed
        self.path: Play | None = None  # that leads to the deadlock, if it is not there from the start
        self._seeks_deadlock = False
        self._free_games = 0
        self._start = len(sim.log)
        extremes = extreme_settings(sim.state["rules"])
        self.random.shuffle(extremes)
        extremes.sort(key=lambda change: int(str(change["amend"])) not in sim.focus)
        self._extremes = cycle(extremes)
        coded = [number for number, module in sorted(sim.game.book.modules.items()) if module.handlers]
        coded.sort(key=lambda number: (number not in sim.focus, -number))
        self._shares = [self._share(number) for number in coded[:MAX_EXPLORERS]]

    def _share(self, number: int) -> _Share:
        """Returns a rule's share of the work. It gets more if it keeps state, offers moves or is new."""
        explorer = Explorer(self.sim, number, self.random)
        size = 1 + (6 if explorer.lens.own else 0) + 2 * min(len(explorer.moves), 3)
        if number in self.sim.focus:
            size *= FOCUS_FACTOR
        elif self.sim.state["rules"][str(number)]["code"] not in _shipped_text():
            size *= HOMEMADE_FACTOR
        return _Share(explorer, size, used=FIRST_WAIT // size)

    def seek_deadlock(self, work: int = TEST_WORK) -> None:
        """Tests for a deadlock here, and has the games test for one at some of their positions."""
        self._seeks_deadlock, self.deadlock = True, self.test.thoroughly(work)

    def run(self, work: int, on_work: Callable[[int], None] = lambda done: None) -> None:
        sim, start, free_work = self.sim, self.sim.work, 0
        self._let_time_pass(work // 4)
        self._let_nobody_vote(work // 20)
        while (before := sim.work) < start + work and not sim.is_out_of_work:
            self.games += 1
            is_free = not self._shares or 100 * free_work <= FREE_PERCENT * (before - start)
            share = None if is_free else min(self._shares, key=lambda each: each.used)
            discoveries = share.explorer.discoveries if share else 0
            with sim.within(min(work, MAX_GAME_WORK)):
                if share:
                    share.explorer.visit(self.games, self._probe)
                else:
                    self._play_freely()
            sim.work = max(sim.work, before + LEAST_GAME_WORK)
            spent = sim.work - before
            if share:
                penalty = 1 if share.explorer.discoveries > discoveries else IDLE_PENALTY
                share.used += spent * penalty // share.size
            else:
                free_work += spent
            on_work(spent)

    def _play_freely(self) -> None:
        self._free_games += 1
        agreed = next(self._extremes, "") if self._free_games % GAMES_BETWEEN_EXTREMES == 0 else ""
        with self.sim.branch(self.games):
            Cast(self.sim, self.random).play(self.random.choice((1, 2, 3, 4, 6)), agreed)
            if self._free_games % GAMES_BETWEEN_PROBES == 0:
                self._probe()

    def _probe(self) -> None:
        if not self._seeks_deadlock or self.deadlock:
            return
        # A setting voted to the end of its range can stop any game, so that is not held against it.
        if not any(map(_amends_settings, self.sim.log[self._start :])):
            with self.sim.beyond_the_limit():
                self.deadlock = self.test.thoroughly()
            self.path = self.sim.play if self.deadlock else None

    def _let_time_pass(self, work: int) -> None:
        """Meets the next few timers, any of which may repeal a rule that the game needs."""
        sim, rules = self.sim, dict(self.sim.state["rules"])
        with sim.within(work), sim.branch():
            for _ in range(TIMERS_AWAITED):
                sim.await_timer()
            if sim.changed_since(rules):
                self._probe()

    def _let_nobody_vote(self, work: int) -> None:
        """Makes each kind of proposal once and casts no vote on it, which random play seldom does."""
        sim = self.sim
        with sim.within(work):
            for inputs in proposal_variations(sim):
                with sim.branch():
                    allies, slug = Allies(sim), sim.new_slug()
                    allies.recruit(int(not sim.players))
                    for author in sim.players[:1]:
                        given = {"title": "Silence", **inputs}
                        drafts: list[dict[str, Raw]] = [given, {**given, "changes": [NEW_RULE]}]
                        if any(allies.propose(author, draft, slug) for draft in drafts):
                            allies.carry(slug, {})


@cache
def _shipped_text() -> str:
    """Returns the text of every shipped ruleset, whose code has been played more than any game's own."""
    files = (Path(__file__).parents[1] / "rulesets").glob("*/*.md")
    return "".join(file.read_text(encoding="utf-8") for file in sorted(files))


def _amends_settings(move: SimulatedMove) -> bool:
    changes = move.fields.get("changes")
    return isinstance(changes, list) and any("settings" in change for change in changes)
