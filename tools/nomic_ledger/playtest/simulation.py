"""A game that simulated players move in. It notes what is worth reporting, and can take back any play."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from weakref import WeakKeyDictionary

from nomic_ledger.game.core import Game, Savepoint
from nomic_ledger.game.model.effects import Effect, op_of, path_of, rule_of, value_of
from nomic_ledger.game.model.state import ProposalState, RuleVersion, fields_of
from nomic_ledger.game.play.deadlines import next_deadline
from nomic_ledger.game.play.forms import ENGINE_FORMS, Form, forms
from nomic_ledger.game.play.judging import judge
from nomic_ledger.game.play.loading import load_module
from nomic_ledger.game.play.offers import offered
from nomic_ledger.game.play.standings import standings
from nomic_ledger.game.play.timers import meet_deadline
from nomic_ledger.game.rules.compiling import compiled
from nomic_ledger.game.rules.rulebook import Rulebook
from nomic_ledger.game.state.errors import Unfit, rule_label
from nomic_ledger.game.state.lookups import active_handles
from nomic_ledger.game.state.times import later
from nomic_ledger.language import STEPS, Fault, Meter
from nomic_ledger.moves import Move, Raw
from nomic_ledger.playtest.code_outline import outline_of
from nomic_ledger.playtest.sightings import (
    Moves,
    Obstacle,
    Play,
    Sighting,
    SightingKey,
    SimulatedMove,
    of_category,
)

TICK = 60  # seconds between moves, so that their files need nothing but their times to order them
STEP_WORK = 300  # the engine's own part in a move or a deadline, in steps of rule code
MAX_DEADLINES_IN_A_WAIT = 120


class _OutOfWork(Exception):
    """The work that was allowed has been done."""


def shifted(time: str, seconds: int) -> str:
    """Returns a later or an earlier time; or the same, if that would be outside the calendar."""
    try:
        return later(time, seconds)
    except Unfit:
        return time


class Simulation:
    """Plays moves on a game without committing them, so taking them back is cheap in a game of any age."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.state = game.state
        self.log: list[SimulatedMove] = []
        self.seen: list[Sighting] = []  # in this play
        self.shortest: dict[SightingKey, Sighting] = {}  # in any
        self.tried: Counter[str] = Counter()
        self.accepted: Counter[str] = Counter()
        self.lines_run: set[tuple[str, int]] = set()
        self.focus: set[int] = set()  # the rules that are new, which deserve more tries
        self.writes: set[tuple[int, str]] = set()  # each of those rules with each field that it has changed
        self.work = 0
        self.refusal = Obstacle()  # of the last void move
        self._counted_from = 0  # the place in `seen` at which the counting started
        self._drew = False
        self._limits: list[int] = []
        self._start = game.now
        self._forms: WeakKeyDictionary[Rulebook, dict[str, Form]] = WeakKeyDictionary()

    @property
    def now(self) -> str:
        return self.game.now

    @property
    def players(self) -> list[str]:
        return active_handles(self.state)

    @property
    def ranked_players(self) -> list[str]:
        """The active players, best first."""
        return standings(self.game)[: len(self.players)]

    @property
    def forms(self) -> dict[str, Form]:
        """The moves that the rules give to players."""
        book = self.game.book
        if book not in self._forms:
            every = forms(self.game).items()
            self._forms[book] = {name: form for name, form in every if name not in ENGINE_FORMS}
        return self._forms[book]

    @property
    def play(self) -> Play:
        return Play(tuple(self.log), self.now, self.game.draw_seed, self._drew)

    @property
    def is_out_of_work(self) -> bool:
        return bool(self._limits) and self.work > min(self._limits)

    def rules_behind(self, form: Form) -> list[int]:
        """Returns the rules whose code a move calls."""
        book = self.game.book
        listeners = (*book.on.get(form.name, ()), *book.check.get(form.name, ()))
        return [handler.rule for handler in listeners] + ([] if form.rule is None else [form.rule])

    def statement_lines(self, number: int) -> frozenset[int]:
        """Returns the lines of a rule's statements that play could run."""
        code = self.state["rules"][str(number)]["code"]
        if not code or self.game.book.modules[number].fault:
            return frozenset()
        return compiled(code, rule_label(number), number).statement_lines - outline_of(code).idle_lines

    def start_counting(self, focus: Iterable[int]) -> None:
        """Forgets what was tried and sighted so far, and notes which rules are new."""
        self.focus, self.shortest, self._counted_from = set(focus), {}, len(self.seen)
        self.lines_run.clear()
        self.tried.clear()
        self.accepted.clear()
        with self.game.sandbox(coverage=self.lines_run):
            for number, rule in self.state["rules"].items():
                load_module(self.game, int(number), rule)  # again, so that its top level counts as run

    def offered(self, move: str, name: str, mover: str) -> list[str]:
        """Returns the values that the rules say are possible now for an input, if they say."""
        if f"{move}.{name}" not in self.game.book.offers or mover not in self.state["players"]:
            return []
        allowance = Meter(STEPS)
        values = offered(self.game, move, name, mover, allowance)
        self.work += STEP_WORK + STEPS - allowance.left
        return list(values or ())

    def recoded_since(self, rules: Mapping[str, RuleVersion]) -> list[int]:
        """Returns the rules whose code or settings have come, gone or changed."""

        def workings(rule: RuleVersion | None) -> object:
            return (rule["code"], rule["settings"]) if rule and rule["code"] else None

        now = self.state["rules"]
        return [int(key) for key in {**rules, **now} if workings(rules.get(key)) != workings(now.get(key))]

    def changed_since(self, rules: Mapping[str, RuleVersion]) -> list[int]:
        now = self.state["rules"]
        return [int(number) for number in {**rules, **now} if rules.get(number) != now.get(number)]

    @contextmanager
    def within(self, work: int) -> Iterator[None]:
        """Runs a block, and breaks it off between moves once it has done so much work."""
        self._limits.append(self.work + work)
        try:
            with suppress(_OutOfWork):
                yield
        finally:
            self._limits.pop()

    @contextmanager
    def beyond_the_limit(self) -> Iterator[None]:
        """Sets the innermost limit aside, for a test that has one of its own."""
        innermost = self._limits.pop()
        try:
            yield
        finally:
            self._limits.append(innermost)

    @contextmanager
    def branch(self, draw_seed: int | None = None) -> Iterator[None]:
        """Takes back whatever is played within it. The seed is that of the simulated draws."""
        with self.game.sandbox(draw_seed, self.lines_run):
            point = self.savepoint()
            try:
                yield
            finally:
                self.roll_back(point)

    def savepoint(self) -> tuple[Savepoint, int, int, bool]:
        return self.game.savepoint(), len(self.log), len(self.seen), self._drew

    def roll_back(self, point: tuple[Savepoint, int, int, bool]) -> None:
        """Takes back the moves made since a savepoint, and what they showed."""
        in_game, logged, seen, self._drew = point
        self.game.roll_back(in_game)
        del self.log[logged:], self.seen[seen:]

    @contextmanager
    def resumed(self, play: Play) -> Iterator[None]:
        """Opens a branch at the end of an earlier play, which began as the present one did."""
        with self.branch(play.draw_seed):
            self.replay(play.moves[len(self.log) :], play.until)
            yield

    def move(self, player: str, kind: str, fields: dict[str, Raw], slug: str | None = None) -> bool:
        return self.send(self.next_move(player, kind, fields, slug))

    def next_move(
        self, player: str, kind: str, fields: dict[str, Raw], slug: str | None = None
    ) -> SimulatedMove:
        is_taken = self.now == (self.log[-1].at if self.log else self._start)
        return SimulatedMove(shifted(self.now, TICK) if is_taken else self.now, player, kind, slug, fields)

    def send(self, move: SimulatedMove) -> bool:
        """Makes a move. One that the rules refuse changes nothing, and so is left out of the log."""
        self._wait_in_full(move.at)
        is_revision = move.kind == "propose" and move.slug in self.state["proposals"]
        name = "revise" if is_revision else move.kind
        first = self._begin(move.at)
        written = Move("playtest", move.kind, move.player, move.slug, fields=move.fields)
        verdict = judge(self.game, written, is_maintainer=move.kind == "repair")
        self.tried[name] += 1
        self.accepted[name] += verdict.accepted
        self.log.append(move)
        self._end(first, verdict.fault, None)
        if not verdict.accepted:
            self.refusal = Obstacle(verdict.void[0][0].cause, verdict.rule)
            if not verdict.fault:
                if verdict.rule is not None:
                    self._sight(SightingKey("unused", name, verdict.rule), (verdict.rule,), self.refusal.why)
                self.log.pop()
        return verdict.accepted

    def wait(self, until: str) -> bool:
        """Lets time pass. Returns False if so many deadlines came that it stopped short."""
        for _ in range(MAX_DEADLINES_IN_A_WAIT):
            due = next_deadline(self.game)
            if due is None or due[1]["at"] > until:
                self.game.advance(until)
                return True
            first, rule = self._begin(due[1]["at"]), due[1]["rule"]
            self._end(first, meet_deadline(self.game, *due), rule)
        return False

    def _wait_in_full(self, until: str) -> None:
        while not self.wait(until):
            pass

    def await_timer(self) -> None:
        """Waits for the next of the rules' own timers, if one is set."""
        self.wait(self.deadline_of(None) or self.now)

    def replay(self, moves: Moves, until: str, key: SightingKey | None = None) -> Sighting | None:
        """Makes the moves again. Stops as soon as the key is sighted, and returns that sighting."""
        for move in (*moves, None):
            seen = len(self.seen)
            if move:
                self.send(move)
            else:
                self._wait_in_full(until)
            if sighted := next((each for each in self.seen[seen:] if each.key == key), None):
                return sighted
        return None

    def deadline_of(self, slug: str | None) -> str | None:
        """Returns the next deadline of a proposal; or, for None, of the rules' own timers."""
        times = (each["at"] for each in self.state["_deadlines"].values() if each.get("proposal") == slug)
        return min(times, default=None)

    def status(self, slug: str) -> str:
        return self.state["proposals"][slug]["status"]

    def is_live(self, slug: str) -> bool:
        return self.status(slug) in ("pending", "open")

    def new_handle(self) -> str:
        return self._unused("sim", self.state["players"])

    def new_slug(self, stem: str = "playtest") -> str:
        return self._unused(stem, self.state["proposals"])

    def _unused(self, stem: str, taken: Mapping[str, object]) -> str:
        number = 1
        while f"{stem}-{number}" in taken or f"{stem}-{number}" in self.state["_aliases"]:
            number += 1
        return f"{stem}-{number}"

    def _begin(self, at: str) -> int:
        if self.is_out_of_work:
            raise _OutOfWork
        self.game.begin(at, None)
        return len(self.game.store.effects)

    def _end(self, first: int, fault: Fault | None, scheduler: int | None) -> None:
        self.work += STEP_WORK + self.game.steps_spent
        self._drew |= self.game.draws_made > 0
        self._note_outcomes(self.game.store.effects[first:])
        for error in (*self.game.survived, fault):
            if isinstance(error, Fault):
                self._note_fault(error, scheduler)
            elif error:
                self.refusal = Obstacle(str(error), error.rule)

    def _note_fault(self, fault: Fault, scheduler: int | None) -> None:
        rule = scheduler if fault.rule is None else fault.rule
        # A rule that takes a new number has the same faults as before.
        subject = fault.label if fault.rule is None else self.game.book.first_number(fault.rule)
        blamed = () if rule is None else (rule,)
        self._sight(SightingKey("fault", subject, fault.line), blamed, str(fault), fault.message)

    def _note_outcomes(self, effects: list[Effect]) -> None:
        adopter: tuple[int, ...] = ()
        means, seen_before = "", len(self.seen)
        for effect in effects:
            path, rule = path_of(effect), rule_of(effect)
            if rule in self.focus and path and op_of(effect) != "note":
                names = path[2:3] if path[0] in ("players", "proposals") else path[:2]
                self.writes.update((rule, name) for name in names)
            is_win = path[:1] == ["winners"] and value_of(effect)
            if not is_win and not (value_of(effect) == "adopted" and path[::2] == ["proposals", "status"]):
                continue
            cause = () if rule is None else (rule,)
            if is_win:
                # A play that has been won already shows no further way to win.
                if not of_category(self.seen[self._counted_from : seen_before], "win"):
                    key = SightingKey("win", self._lasting(cause), self._lasting(adopter))
                    detail = f"{value_of(effect)} wins by {rule_label(rule)}{means}."
                    self._sight(key, cause + adopter, detail)
                continue
            proposal = self.state["proposals"][path[1]]
            adoption = f"{rule_label(rule)} adopts a proposal{self._terms(proposal)}"
            adopter, means = cause, f", when {adoption}"
            if _lacks_support(proposal):
                support = "with no vote in favour" if proposal["votes"] else "that nobody voted on"
                self._sight(SightingKey("unopposed", self._lasting(cause)), cause, f"{adoption} {support}.")

    def _lasting(self, rules: tuple[int, ...]) -> tuple[int, ...]:
        """Returns the rules' first numbers, which stay the same when a rule is renumbered."""
        return tuple(map(self.game.book.first_number, rules))

    def _terms(self, proposal: ProposalState) -> str:
        values, fields = fields_of(proposal), self.game.book.fields["proposal"].items()
        terms = [f"{name} {values[name]}" for name, kept in fields if kept.kind.choices and values.get(name)]
        return f" ({', '.join(terms)})" if terms else ""

    def _sight(self, key: SightingKey, rules: tuple[int, ...], detail: str, cause: str = "") -> None:
        sighting = Sighting(key, rules, detail, self.play, cause)
        self.seen.append(sighting)
        best = self.shortest.get(key)
        if best is None or (self._drew, len(self.log)) < (best.play.drew, len(best.play.moves)):
            self.shortest[key] = replace(sighting, previous_best=best)


def _lacks_support(proposal: ProposalState) -> bool:
    votes = [*proposal["votes"].values(), *proposal.get("ballots", {}).values()]
    # The close may have repealed the rule that named the sides, so they are read from its count.
    sides = list(proposal.get("tally", ()))
    return sides[0] not in votes if sides else not votes
