"""Plays on from each situation that is new to one rule, to find faults behind particular runs of moves."""

import heapq
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from math import prod
from random import Random

from nomic_ledger.game.play.forms import Form
from nomic_ledger.game.rules.rulebook import CHECKS, CORE_MOVES, EVENTS, QUESTIONS
from nomic_ledger.game.state.errors import rule_label
from nomic_ledger.playtest.cast import Cast
from nomic_ledger.playtest.code_outline import outline_of
from nomic_ledger.playtest.inputs import extreme_settings, options_of
from nomic_ledger.playtest.sightings import Play, SimulatedMove
from nomic_ledger.playtest.simulation import Simulation
from nomic_ledger.playtest.situations import Familiarity, RuleLens, Situation

MAX_MOVES = 80  # in a play that is kept
ENOUGH_PLAYERS = 4
MAX_TRIES_OF_A_MOVE = 8
TRIES_OF_AN_INPUT = 3
VISITS_BETWEEN_EXTREMES = 3
SWEEPS_IN_A_VISIT = 10
WANDER_LENGTH = 4
# How long a new situation waits for a visit, by how many facts it takes to make it new.
ROUGH_DELAYS = {1: 4, 2: 12, 3: 40}
EXACT_DELAYS = {1: 12, 2: 25, 3: 80}
PROCEDURE = {*EVENTS, *QUESTIONS, *CHECKS, "propose", "vote"} - {"rule starts", "player leaves"}

CastAction = Callable[[Cast], object]


@dataclass(order=True)
class _Position:
    """A position to play on from. The one with the least `due` is visited next."""

    due: int
    serial: int
    play: Play = field(compare=False)
    delay: int = field(compare=False)
    visits: int = field(compare=False, default=0)
    is_swept: bool = field(compare=False, default=False)


class Explorer:
    """Keeps the positions that were new to one rule, and what it has learnt about changing them."""

    def __init__(self, sim: Simulation, number: int, random: Random) -> None:
        self.sim = sim
        self.random = random
        self.lens = RuleLens(sim, number)
        handlers = sim.game.book.modules[number].handlers
        topics = {handler.topic for handler in handlers}
        self.bears_on_proposals = not topics.isdisjoint(PROCEDURE)
        self.moves = [name for name in sim.forms if name in topics and name not in CORE_MOVES]
        self.discoveries = 0  # of situations that were new in a fact or a pair of facts
        self._topics = topics
        self._may_obstruct = self.lens.sees_rules or any(
            handler.topic in PROCEDURE and handler.decorator != "on" for handler in handlers
        )
        self._start = len(sim.log)
        self._roughly, self._exactly = Familiarity(), Familiarity()
        self._positions: dict[Situation, _Position] = {}
        self._queue: list[_Position] = []
        self._situation: Situation | None = None
        self._unreached = {(rule_label(number), line) for line in sim.statement_lines(number)}
        self._visits = 0
        self._sweeps_left = 0
        self._latest: list[tuple[_Position, Play]] = []  # found since the present sweep began
        self._extremes = extreme_settings({str(number): sim.state["rules"][str(number)]})
        self._uses: Counter[str] = Counter()
        self._changes: Counter[str] = Counter()  # how often each action changed the situation
        self._work: Counter[str] = Counter()

    def visit(self, draw_seed: int, probe: Callable[[], None]) -> None:
        """Goes to a promising position or a fresh one, and tries things there. `probe` tests for deadlock."""
        self._visits += 1
        if self._extremes and self._visits % VISITS_BETWEEN_EXTREMES == 0:
            self._try_an_extreme(draw_seed)
        elif len(self._queue) < 3 or self.random.random() < 0.05:
            with self.sim.branch(draw_seed):
                cast = Cast(self.sim, self.random)
                cast.gather(least=self.random.choice((1, 4, 4)))
                self._observe()
                self._wander(cast)
        else:
            self._revisit(probe)

    def _try_an_extreme(self, draw_seed: int) -> None:
        """Runs the rule's code with one of its settings at the end of its range."""
        with self.sim.branch(draw_seed):
            cast = Cast(self.sim, self.random)
            cast.gather(least=2)
            cast.adopt(self._extremes.pop())
            self.lens.look()
            for action in self._triggers():
                with self.sim.branch():
                    action(Cast.of_recent_movers(self.sim, self.random))

    def _revisit(self, probe: Callable[[], None]) -> None:
        position = heapq.heappop(self._queue)
        position.visits += 1
        position.due += 2 * position.delay * position.visits
        heapq.heappush(self._queue, position)
        with self.sim.resumed(position.play):
            self._sweeps_left = SWEEPS_IN_A_VISIT
            if not position.is_swept:
                self._sweep(position, probe)
            self._situation = self.lens.look()
            for _ in range(1 + (len(self.sim.log) - self._start) // 12):
                self._aside(self._wander)

    def _sweep(self, position: _Position, probe: Callable[[], None]) -> None:
        """Runs the rule's code in every plain way, and follows up each new situation that this gives."""
        position.is_swept, self._sweeps_left, self._situation = True, self._sweeps_left - 1, self.lens.look()
        if self._may_obstruct or (self.bears_on_proposals and position.delay == ROUGH_DELAYS[1]):
            probe()
        self._latest = []
        for action in self._triggers():
            self._aside(action)
        found, self._latest = self._latest, []
        self.random.shuffle(found)
        for onward, play in sorted(found, key=lambda each: each[0].delay):
            if self._sweeps_left > 0:
                with self.sim.resumed(play):
                    self._sweep(onward, probe)

    def _observe(self) -> bool:
        """Keeps the position if it is new, or a shorter way to an old one. Returns whether it changed."""
        before, situation = self._situation, self.lens.look()
        self._situation, length = situation, len(self.sim.log) - self._start
        rough, exact = self._roughly.meet(situation.rough), self._exactly.meet(situation.exact)
        if self._has_reached_new_code():
            rough = 1
        delays = [table[width] for table, width in ((ROUGH_DELAYS, rough), (EXACT_DELAYS, exact)) if width]
        if delays and length <= MAX_MOVES:
            delay = min(delays)
            self.discoveries += delay <= EXACT_DELAYS[2]
            position = _Position(delay + length // 3, len(self._queue), self.sim.play, delay)
            self._positions[situation] = position
            self._latest.append((position, position.play))
            heapq.heappush(self._queue, position)
        elif (known := self._positions.get(situation)) and _is_better(self.sim.log, known.play.moves):
            known.play = self.sim.play
        return situation != before

    def _has_reached_new_code(self) -> bool:
        unreached = len(self._unreached)
        self._unreached = {place for place in self._unreached if place not in self.sim.lines_run}
        return len(self._unreached) < unreached

    def _aside(self, action: CastAction) -> None:
        """Tries something, notes where it leads, and takes it back."""
        situation = self._situation
        with self.sim.branch():
            logged, now = len(self.sim.log), self.sim.now
            action(Cast.of_recent_movers(self.sim, self.random))
            if len(self.sim.log) > logged or self.sim.now > now:
                self._observe()
        self._situation = situation

    def _triggers(self) -> list[CastAction]:
        """Returns plain ways to run the rule's code: each move by each sort of player, timers, votes."""
        actions: list[CastAction] = []
        cast = Cast.of_recent_movers(self.sim, self.random)
        movers = cast.movers()
        self.random.shuffle(movers)
        movers = self.lens.one_of_each_sort(movers)
        for name in self.moves if movers else ():
            if form := self.sim.forms.get(name):
                tries = prod(len(options_of(kind)) or TRIES_OF_AN_INPUT for kind in form.inputs.values())
                count = min(max(len(movers), tries), MAX_TRIES_OF_A_MOVE)
                first = self.random.randrange(1000)
                actions += [
                    partial(Cast.attempt, name=name, mover=movers[turn % len(movers)], choice=turn)
                    for turn in range(first, first + count)
                ]
        if self.sim.deadline_of(None):
            actions.append(Cast.await_timer)
        if self.lens.sees_time:
            actions.append(Cast.idle)
        if self.bears_on_proposals and cast.live_proposals():
            join = partial(Cast.make, name="join")
            actions += [Cast.adopt, Cast.defeat, Cast.vote_once, Cast.advance, join]
        elif self.bears_on_proposals:
            actions += [Cast.adopt, Cast.defeat, Cast.propose]
        if "revise" in self._topics and "revise" in self.sim.forms:
            actions.append(Cast.propose_and_revise)
        return actions

    def _wander(self, cast: Cast) -> None:
        """Does a few things, favouring those that have changed the rule's situation before."""
        for _ in range(WANDER_LENGTH):
            actions = self._actions()
            weights = [self._weight(name, interest) for name, (_, interest) in actions.items()]
            (name,) = self.random.choices(list(actions), weights)
            work = self.sim.work
            actions[name][0](cast)
            self._uses[name] += 1
            self._changes[name] += self._observe()
            self._work[name] += self.sim.work - work

    def _weight(self, name: str, interest: int) -> int:
        uses = 1 + self._uses[name]
        promise = 20 * interest + 400 * (1 + 2 * self._changes[name]) // (2 * uses)
        return 1 + 10_000 * promise // (2000 + self._work[name] // uses)

    def _interest_in(self, form: Form) -> int:
        """Returns how much a move concerns the rule: most if it is its own, or writes what the rule reads."""
        if form.name in self._topics:
            return 10
        if form.name == "join":
            return 4
        rule = self.sim.state["rules"].get(str(form.rule))
        written = outline_of(rule["code"]).written if rule else frozenset()
        reads = any(name in written for names in self.lens.fields.values() for name in names)
        return 10 if reads else 1

    def _actions(self) -> dict[str, tuple[CastAction, int]]:
        """Returns what can be done now, and how much each concerns the rule. Moves' names have no space."""
        sim, voting = self.sim, 4 if self.bears_on_proposals else 1
        actions: dict[str, tuple[CastAction, int]] = {
            name: (partial(Cast.exchange, name=name), self._interest_in(form))
            for name, form in sim.forms.items()
            if name not in ("propose", "vote")
        }
        actions["a proposal"] = Cast.propose, voting
        actions["an adoption"] = Cast.adopt, voting
        actions["a defeat"] = Cast.defeat, voting
        actions["a new value"] = partial(Cast.adopt_a_value, fields=self.lens.fields), 1
        actions["a wait"] = Cast.idle, 2
        if sim.state["_undecided"]:
            actions["a vote"] = Cast.vote_once, 2 * voting
            actions["a stage"] = Cast.advance, voting
        if sim.deadline_of(None):
            actions["a timer"] = Cast.await_timer, 4
        if sim.state["_expected"]:
            actions["an answer"] = Cast.do_as_expected, 4
        return actions


def _is_better(moves: Sequence[SimulatedMove], others: Sequence[SimulatedMove]) -> bool:
    """Returns whether a play is shorter without having fewer players, whom a later move may need."""
    joins, other_joins = (sum(move.kind == "join" for move in each) for each in (moves, others))
    return (-min(joins, ENOUGH_PLAYERS), len(moves)) < (-min(other_joins, ENOUGH_PLAYERS), len(others))
