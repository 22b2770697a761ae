"""The test for a deadlock: the engine's search for a way to change the rules, run from many positions."""

from collections.abc import Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from random import Random

from nomic_ledger.game.model.effects import path_of, rule_of
from nomic_ledger.game.play.way_finding import Fields, Search
from nomic_ledger.game.rules.rulebook import CORE_MOVES
from nomic_ledger.game.state.times import DAY
from nomic_ledger.moves import Raw
from nomic_ledger.playtest.allies import NEW_RULE, Allies
from nomic_ledger.playtest.cast import Cast
from nomic_ledger.playtest.inputs import proposal_variations
from nomic_ledger.playtest.sightings import Obstacle, Sighting, SightingKey, of_category
from nomic_ledger.playtest.simulation import Simulation, shifted

CROWD = 8
RULES_TRIED = 6
VOTES_TRIED = 6
FREE_GAMES = 30
TEST_WORK = 8_000_000
FEWEST_FAILURES = 12  # if the work runs out before so many attempts have failed, nothing is concluded
PLANS_REMEMBERED = 4
DEADLOCK = SightingKey("deadlock")


@dataclass(frozen=True)
class Plan:
    """One run of the search: the change that it is to make, the position, and how the players behave."""

    change: Raw = field(default_factory=NEW_RULE.copy)
    every_way: bool = False  # or else only the plainest
    thoroughly: bool = False
    outwaits: bool = False  # whether to wait first for every deadline that is set
    newcomers: int = 0
    free_game: int | None = None  # the seed of a game to play first
    is_led_by_the_last: bool = False  # of the standings
    vote: int = 0  # by place among the votes, that in favour first
    dissenters: int = 0


class DeadlockTest:
    """Tries plans for changing a rule, starting with those that have worked before."""

    def __init__(self, sim: Simulation) -> None:
        self.sim = sim
        self._proven: list[Plan] = []

    def quickly(self) -> Sighting | None:
        """Tries the plainest plan and the proven ones. If all fail, returns the first failure."""
        failures: list[Sighting] = []
        return None if any(self._works(plan, failures) for plan in (Plan(), *self._proven)) else failures[0]

    def thoroughly(self, work: int = TEST_WORK) -> Sighting | None:
        """Tries every plan. If all fail, returns the first failure."""
        first = None
        others: list[Sighting] = []
        with self.sim.within(work):
            first = self.quickly()
            for plan in self._plans() if first else ():
                if self._works(plan, others):
                    self._proven = [plan, *self._proven][:PLANS_REMEMBERED]
                    return None
        return first if len(others) >= FEWEST_FAILURES else None

    def _plans(self) -> Iterator[Plan]:
        """Yields the plans, the cheap and likely ones first."""
        numbers = list(self.sim.state["rules"])
        amendments = [
            Plan({"amend": number, "title": "Amended as a test"}, outwaits=True)
            for number in numbers[-1:] + numbers[:: max(len(numbers) // RULES_TRIED, 1)]
        ]
        other_votes = range(1, min(VOTES_TRIED, len(self.sim.game.book.vote_options)))
        yield Plan(outwaits=True)
        yield Plan(newcomers=CROWD)
        yield from amendments[:1]
        yield Plan(newcomers=3, dissenters=1)
        yield Plan(every_way=True)
        yield Plan(thoroughly=True)
        yield from (Plan(newcomers=CROWD, vote=place) for place in other_votes)
        yield from amendments[1:]
        yield Plan(every_way=True, newcomers=CROWD, is_led_by_the_last=True)
        # The rules may ask for something else first, such as earning the price of a proposal.
        yield from (Plan(free_game=seed) for seed in range(FREE_GAMES))
        yield from (Plan(every_way=True, thoroughly=True, newcomers=3, dissenters=count) for count in (0, 1))

    def _works(self, plan: Plan, failures: list[Sighting]) -> bool:
        """Returns whether a plan changes a rule. Each attempt that fails is added to `failures`."""
        search = _SimulatedSearch(self.sim, plan, failures)
        run = search.finds_a_way if plan.every_way else search.passes
        with self.sim.branch():
            self._prepare(plan)
            return run([plan.change], plan.thoroughly) or search.has_repealed

    def _prepare(self, plan: Plan) -> None:
        """Plays on to the position from which a plan's search starts."""
        sim, random = self.sim, Random(plan.free_game or 0)
        if plan.outwaits:
            deadlines = (each["at"] for each in sim.state["_deadlines"].values())
            sim.wait(max([sim.state["_about"].get("paused_until", sim.now), *deadlines]))
        sim.wait(sim.now)  # for any deadline that is due already
        Allies(sim, random).recruit(plan.newcomers or int(not sim.players))
        if plan.free_game is not None:
            cast = Cast.of_recent_movers(sim, random)
            if plan.free_game % 2:
                cast.play(rounds=3)
            cast.other_moves(3 + plan.free_game)


class _SimulatedSearch(Search):
    """Makes the search's moves in a simulation, so that a report can show an attempt that failed."""

    authors = 4
    waits = (60, 340)
    chores = (1, 24)

    def __init__(self, sim: Simulation, plan: Plan, failures: list[Sighting]) -> None:
        super().__init__(sim.game)
        self.sim = sim
        self.plan = plan
        self.failures = failures
        self.has_repealed = False  # a rule that stood in the way, which is a change of the rules too
        self._seen = len(sim.seen)
        self._random = Random(0)

    def branch(self) -> AbstractContextManager[None]:
        return self.sim.branch()

    def players(self) -> list[str]:
        ranked = self.sim.ranked_players
        return ranked[::-1] if self.plan.is_led_by_the_last else ranked

    def variations(self) -> list[Fields]:
        return proposal_variations(self.sim)

    def other_moves(self) -> list[str]:
        return [name for name in self.sim.forms if name not in CORE_MOVES]

    def make(self, mover: str, name: str) -> bool:
        cast = Cast.of_recent_movers(self.sim, self._random)
        return any(cast.attempt(name, each) for each in [mover, *cast.movers()] * 2)

    def recruit(self, count: int) -> bool:
        return bool(Allies(self.sim).recruit(count))

    def wait(self, days: int) -> None:
        self.sim.wait(shifted(self.sim.now, days * DAY))

    def note_that_nobody_plays(self) -> None:
        sim = self.sim
        with sim.branch():
            sim.log.append(sim.next_move(sim.new_handle(), "join", {}))
            self._note_failure(sim.refusal.after("Nobody plays, and nobody can join."))

    def attempt(self, author: str, inputs: Fields, changes: list[Raw], players: list[str]) -> bool:
        point = self.sim.savepoint()
        fields: Fields = {"title": "A test of amendment", "changes": changes, **inputs}
        if failure := self._propose_and_carry(author, fields):
            self._note_failure(failure)
            self.sim.roll_back(point)
            return False
        self.has_repealed |= any("repeal" in change for change in changes)
        return True

    def _note_failure(self, obstacle: Obstacle) -> None:
        """Blames the rule that stopped an attempt, and any whose code faulted on the way."""
        faults = of_category(self.sim.seen[self._seen :], "fault")
        blamed = [] if obstacle.rule is None else [obstacle.rule]
        blamed += [faulty for fault in faults for faulty in fault.rules]
        self.blamed |= dict.fromkeys(blamed)
        self.failures.append(Sighting(DEADLOCK, tuple(dict.fromkeys(blamed)), obstacle.why, self.sim.play))

    def _propose_and_carry(self, author: str, fields: Fields) -> Obstacle | None:
        """Returns why the proposal changed nothing, or None if its changes applied."""
        sim, allies, voters = self.sim, Allies(self.sim), self.sim.players
        slug, logged = sim.new_slug(), len(sim.log)
        if not allies.propose(author, fields, slug):
            form = sim.forms.get("propose")
            # One void proposal stays in the log, to show the deadlock.
            del sim.log[logged:]
            fields |= allies.chooser.plain_inputs(form, author) if form else {}
            sim.log.append(sim.next_move(author, "propose", fields, slug))
            return sim.refusal.after("A proposal is void.")
        first_effect = len(sim.game.store.effects)
        sim.refusal = Obstacle()
        allies.carry(slug, allies.votes(voters, voters[len(voters) - self.plan.dissenters :], self.plan.vote))
        return None if sim.state["proposals"][slug].get("applied") else self._why_not(slug, first_effect)

    def _why_not(self, slug: str, first_effect: int) -> Obstacle:
        sim, subject = self.sim, "A proposal that everyone supports"
        proposal = sim.state["proposals"][slug]
        status, reason = proposal["status"], proposal.get("reason") or ""
        if status == "stuck":
            return Obstacle(f"{subject} is stuck. {reason}")
        if status == "adopted":
            return Obstacle(f"{subject} is adopted, but changes no rule. {reason}", sim.refusal.rule)
        if status != "rejected":
            return Obstacle(f"{subject} stays {status}.")
        if not proposal["votes"]:
            return sim.refusal.after(f"{subject} gets no vote, and is rejected.")
        effects = reversed(sim.game.store.effects[first_effect:])
        rejection = next(each for each in effects if path_of(each) == ["proposals", slug, "status"])
        return Obstacle(f"{subject} is rejected.", rule_of(rejection))
