"""Test whether the rules can still be changed, by trying to pass a change in one way after another."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from random import Random

from nomic_ledger.game.model.effects import path_of, rule_of
from nomic_ledger.game.play.standings import standings
from nomic_ledger.game.play.way_finding import CORE_MOVES
from nomic_ledger.game.state.times import DAY
from nomic_ledger.moves import Raw
from nomic_ledger.playtest.allies import NEW_RULE, Allies
from nomic_ledger.playtest.cast import Cast
from nomic_ledger.playtest.sightings import Sighting, SightingKey
from nomic_ledger.playtest.simulation import Simulation, shifted
from nomic_ledger.playtest.values import Chooser, own_inputs

NEWCOMERS = 8
AUTHORS = 4
RULES_TRIED = 6
FREE_GAMES = 30
CHORES = 25
WORK = 8_000_000
FEWEST_PLANS = 12  # if the work runs out before so many have failed, nothing is concluded
PLANS_REMEMBERED = 4
DEADLOCK = SightingKey("deadlock")


@dataclass(frozen=True)
class Plan:
    """One way to try an amendment."""

    change: Raw
    author: int = 0  # by place in the standings
    inputs: dict[str, Raw] = field(default_factory=dict)
    vote: int = 0  # by place among the votes, that in favour first
    newcomers: int = 0
    dissenters: int = 0
    days: int = 0  # to wait first
    outwaits: bool = False  # whether to wait first for every deadline that is set
    chore: str = ""  # a move to make first,
    times: int = 0  # and how often
    free_game: int | None = None  # the seed of a game to play first


PLAIN = Plan(NEW_RULE)


class DeadlockTest:
    """Tries plans for changing a rule, starting with those that have worked before."""

    def __init__(self, sim: Simulation) -> None:
        self.sim = sim
        self._proven: list[Plan] = []
        self._obstacles: dict[int, None] = {}

    def quickly(self) -> Sighting | None:
        """Try the plainest plan and those that have worked before. If all fail, return the first failure."""
        self._obstacles = {}
        failure = self._attempt(PLAIN)
        return failure if failure and all(map(self._attempt, self._proven)) else None

    def thoroughly(self, work: int = WORK) -> Sighting | None:
        """Try every plan. If all fail, return the first failure."""
        failure, failed = None, 0
        with self.sim.within(work):
            failure = self.quickly()
            for plan in self._plans() if failure else ():
                if not self._attempt(plan):
                    self._proven = [plan, *self._proven][:PLANS_REMEMBERED]
                    return None
                failed += 1
        return failure if failed >= FEWEST_PLANS else None

    def _plans(self) -> Iterator[Plan]:
        sim, crowd = self.sim, replace(PLAIN, newcomers=NEWCOMERS)
        numbers, variations = list(sim.state["rules"]), proposal_variations(sim)
        amendments = [
            Plan({"amend": number, "title": "Amended as a test"}, outwaits=True)
            for number in numbers[-1:] + numbers[:: max(len(numbers) // RULES_TRIED, 1)]
        ]
        yield replace(PLAIN, outwaits=True)
        yield crowd
        yield from amendments[:1]
        yield replace(crowd, days=60, author=-1)
        yield replace(PLAIN, newcomers=3, dissenters=1)
        chores = [name for name in sim.forms if name not in CORE_MOVES]
        yield from (replace(PLAIN, chore=name, times=1) for name in chores)
        yield from (replace(PLAIN, inputs=inputs) for inputs in variations)
        yield from (replace(PLAIN, author=place) for place in range(1, min(AUTHORS, len(sim.players))))
        yield from (replace(crowd, vote=place) for place in range(1, min(6, len(sim.game.book.vote_options))))
        yield from (replace(PLAIN, chore=name, times=CHORES) for name in chores)
        yield replace(PLAIN, days=400)
        yield from amendments[1:]
        for rule in list(self._obstacles):
            for dissenters in (0, 1):
                for inputs in ({}, *variations[:1]):
                    yield Plan({"repeal": str(rule)}, inputs=inputs, newcomers=3, dissenters=dissenters)
        # The rules may ask for something else first, such as earning the price of a proposal.
        yield from (replace(PLAIN, free_game=seed) for seed in range(FREE_GAMES))

    def _attempt(self, plan: Plan) -> Sighting | None:
        """Why the plan failed, or None if it changed a rule."""
        sim, seen = self.sim, len(self.sim.seen)
        with sim.branch():
            self._prepare(plan)
            if (failure := self._amend(plan)) is None:
                return None
            why, rule = failure
            faulty = (rule for each in sim.seen[seen:] if each.key.category == "fault" for rule in each.rules)
            blamed = tuple(dict.fromkeys((*([] if rule is None else [rule]), *faulty)))
            self._obstacles.update(dict.fromkeys(blamed))
            return Sighting(DEADLOCK, blamed, why, sim.play)

    def _prepare(self, plan: Plan) -> None:
        sim, random = self.sim, Random(plan.free_game or 0)
        if plan.outwaits:
            deadlines = (each["at"] for each in sim.state["_deadlines"].values())
            sim.wait(max([sim.state["_about"].get("paused_until", sim.now), *deadlines]))
        sim.wait(shifted(sim.now, plan.days * DAY))
        allies = Allies(sim, Chooser(sim, random))
        allies.recruit(plan.newcomers or int(not sim.players))
        if plan.free_game is not None:
            cast = Cast.of_recent_movers(sim, random)
            if plan.free_game % 2:
                cast.play(rounds=3)
            cast.other_moves(3 + plan.free_game)
        if plan.chore in sim.forms and sim.players:
            cast = Cast.of_recent_movers(sim, random)
            author = standings(sim.game)[0]
            for _ in range(plan.times):
                if not any(cast.attempt(plan.chore, mover) for mover in [author, *cast.movers()] * 2):
                    break

    def _amend(self, plan: Plan) -> tuple[str, int | None] | None:
        sim, allies = self.sim, Allies(self.sim, Chooser(self.sim, Random(0)))
        if not (players := sim.players):
            sim.log.append(sim.next_move(sim.new_handle(), "join", {}))
            return f"Nobody plays, and nobody can join. {sim.refusal}", sim.refuser
        author = standings(sim.game)[: len(players)][plan.author % len(players)]
        slug, logged = sim.new_slug(), len(sim.log)
        given: dict[str, Raw] = {"title": "A test of amendment", "changes": [plan.change], **plan.inputs}
        if not allies.propose(author, given, slug):
            form = sim.forms.get("propose")
            # One void proposal stays in the log, to show the deadlock.
            del sim.log[logged:]
            given |= allies.chooser.plain_inputs(form, author) if form else {}
            sim.log.append(sim.next_move(author, "propose", given, slug))
            return f"A proposal is void. {sim.refusal}", sim.refuser
        options = allies.votes_in_favour()
        votes = dict.fromkeys(players, options[plan.vote % len(options)]) if options else {}
        for dissenter in players[len(players) - plan.dissenters :] if len(options) > 1 else ():
            votes[dissenter] = (sim.game.book.sides or options)[1]
        first_effect = len(sim.game.store.effects)
        sim.refusal, sim.refuser = "", None
        allies.carry(slug, votes)
        return None if sim.state["proposals"][slug].get("applied") else self._why_not(slug, first_effect)

    def _why_not(self, slug: str, first_effect: int) -> tuple[str, int | None]:
        sim, subject = self.sim, "A proposal that everyone supports"
        proposal = sim.state["proposals"][slug]
        status, reason = proposal["status"], proposal.get("reason") or ""
        if status == "stuck":
            return f"{subject} is stuck. {reason}", None
        if status == "adopted":
            return f"{subject} is adopted, but changes no rule. {reason}", sim.refuser
        if status != "rejected":
            return f"{subject} stays {status}.", None
        if not proposal["votes"]:
            return f"{subject} gets no vote, and is rejected. {sim.refusal}", sim.refuser
        effects = reversed(sim.game.store.effects[first_effect:])
        rejection = next(each for each in effects if path_of(each) == ["proposals", slug, "status"])
        return f"{subject} is rejected.", rule_of(rejection)


def proposal_variations(sim: Simulation) -> list[dict[str, Raw]]:
    """Each value of each choice that the rules give an author."""
    form = sim.forms.get("propose")
    return [
        {name: value}
        for name, kind in (own_inputs(form) if form else {}).items()
        for value in (("true", "false") if kind.type == "flag" else kind.choices[::-1][:10])
    ]
