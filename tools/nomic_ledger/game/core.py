"""A game in play: its state, the rules in force, and the step that is being made."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from nomic_ledger.game.model.effects import Effect, Location
from nomic_ledger.game.model.state import RuleVersion, Starter, State, Stored
from nomic_ledger.game.rules.rulebook import Declarations, Handler, Rulebook
from nomic_ledger.game.state.errors import Refusal
from nomic_ledger.game.state.lookups import present_number
from nomic_ledger.game.state.store import Store
from nomic_ledger.language import STEPS, Fault, Meter, Misuse

Coverage = set[tuple[str, int]]  # the label and line of each statement that has run
Guard = Callable[["Game", Location, Stored], None]


@dataclass
class Amending:
    """A list of changes that is being applied: a proposal's, a rule's own, or else a repair's."""

    calls: int  # how many of the rules' functions were running when it began
    proposal: str | None = None
    rule: tuple[int, RuleVersion] | None = None
    enacted: list[int] = field(default_factory=list)
    changed: list[int] = field(default_factory=list)  # enacted or amended
    count: int = 0
    running: bool = False  # the code of a `run` has control

    @property
    def is_repair(self) -> bool:
        return self.proposal is None and self.rule is None


@dataclass
class Trial:
    """How a trial has spent its steps."""

    played: int = 0  # moves and deadlines
    heaviest: int = 0  # the steps of the dearest one
    is_disguised: bool = False  # rule code is not told of it, so that it cannot behave only on trial


class Step(NamedTuple):
    """All that is known about the step in hand. It is saved and restored whole."""

    now: str
    acting: Rulebook  # the rules as they stood when the step began
    meter: Meter
    first_effect: int = 0  # where its effects begin, among those that are not yet committed
    move: str | None = None  # the path of the move behind it
    permitted_by: tuple[int, ...] = ()  # the rules that expressly permit that move
    started_by: Starter | None = None  # the player's move that all this follows from
    amending: Amending | None = None
    closing: str | None = None  # the proposal whose vote is being counted
    settling: bool = False
    rations_steps: bool = False  # a move is being made again, and no one function may use up its steps
    trial: Trial | None = None
    declaring: Declarations | None = None  # the rule whose top level is running


# How many effects there were, what they had touched, the rules in force, and the step.
Savepoint = tuple[int, set[tuple[str, str]], Rulebook, Step]


class Game:
    """The state with its store, the rules in force, and the step in hand."""

    def __init__(self, state: State, now: str, guard: Guard, previewing: bool = False) -> None:
        self.state = state
        self.store = Store(state)
        self.names: Mapping[str, Any] = {}  # what rule code can use
        self.book = Rulebook(state, {})  # the rules in force
        self.previewing = previewing  # draws are made up, so that no preview reveals one
        self._in_sandbox = False
        self.draw_seed = 0  # for made-up draws
        self.coverage: Coverage | None = None
        self.calls: list[Handler] = []  # the rules' functions that are running, outermost first
        self._guard = guard
        self.begin(now, None)

    def begin(self, now: str, move: str | None) -> None:
        """Starts a step, with a fresh budget."""
        self.store.touched.clear()
        self.step = Step(now, self.book, self.new_meter(STEPS), len(self.store.effects), move)
        # These are facts about the step's attempts, so no roll-back takes them away.
        self.draws_made = 0
        self.survived: list[Refusal | Fault] = []  # errors that were overruled, or that only stopped changes
        self.was_redone = False

    def new_meter(self, steps: int) -> Meter:
        meter = Meter(steps, host=self)
        meter.lines = self.coverage
        return meter

    @property
    def now(self) -> str:
        return self.step.now

    @property
    def meter(self) -> Meter:
        return self.step.meter

    @property
    def acting_rule(self) -> int | None:
        """The present number of the rule that causes whatever changes now."""
        return None if self.store.rule is None else present_number(self.state, self.store.rule)

    @property
    def steps_spent(self) -> int:
        return STEPS - max(self.meter.left, 0) + (STEPS // 2 if self.was_redone else 0)

    @property
    def is_imagining(self) -> bool:
        """Whether this is a sandbox or a trial. Those find every box empty, and make moves unsealed."""
        return self._in_sandbox or self.step.trial is not None

    def effects_of_step(self) -> list[Effect]:
        """Returns what the step in hand has done so far, without what a sandbox played before it."""
        return self.store.effects[self.step.first_effect :]

    def advance(self, time: str) -> None:
        """Moves the clock on. No deadline may lie between."""
        self.step = self.step._replace(now=max(self.now, time))

    def savepoint(self) -> Savepoint:
        return len(self.store.effects), self.store.touched.copy(), self.book, self.step

    def roll_back(self, point: Savepoint) -> None:
        """Restores the state, the rules in force and the step as they were at a savepoint."""
        effects, touched, self.book, self.step = point
        self.store.undo(effects)
        self.store.touched = touched.copy()

    def within(self, step: Step) -> AbstractContextManager[None]:
        """Returns a context in which an altered step is the one in hand."""
        return _Within(self, step)

    def caused_by(self, rule: int | None) -> AbstractContextManager[None]:
        """Returns a context in which each effect is recorded as the doing of a rule."""
        return _CausedBy(self.store, rule)

    @contextmanager
    def taken_back(self) -> Iterator[None]:
        """Rolls back whatever is done meanwhile, however it ends. `previewing` is restored too."""
        point, previewing = self.savepoint(), self.previewing
        try:
            yield
        finally:
            self.roll_back(point)
            self.previewing = previewing

    @contextmanager
    def sandbox(self, draw_seed: int | None = None, coverage: Coverage | None = None) -> Iterator[None]:
        """Tries something between steps and takes it back.

        Each seed gives other made-up draws. The lines of rule code that run are added to `coverage`.
        """
        point, former = self.savepoint(), (self.previewing, self._in_sandbox, self.draw_seed, self.coverage)
        self.previewing = self._in_sandbox = True
        self.draw_seed = self.draw_seed if draw_seed is None else draw_seed
        self.coverage = self.coverage if coverage is None else coverage
        self.begin(self.now, None)
        try:
            yield
        finally:
            self.roll_back(point)
            self.previewing, self._in_sandbox, self.draw_seed, self.coverage = former

    def require_playing(self, name: str) -> None:
        if self.step.declaring is not None:
            raise Misuse(f"The top level of a rule only declares things. Use {name} inside a function.")

    def require_allowed(self, path: Location, stored: Stored) -> None:
        """Raises if a rule guards against this write."""
        if self.book.guarded:
            self._guard(self, path, stored)


# These context managers are classes, since every move enters several and a generator is 3 times slower.
class _Within:
    __slots__ = ("game", "step")

    def __init__(self, game: Game, step: Step) -> None:
        self.game = game
        self.step = step

    def __enter__(self) -> None:
        self.step, self.game.step = self.game.step, self.step

    def __exit__(self, *error: object) -> None:
        self.game.step = self.step


class _CausedBy:
    __slots__ = ("cause", "store")

    def __init__(self, store: Store, rule: int | None) -> None:
        self.store = store
        self.cause: tuple[int | None, str | None] = rule, None

    def __enter__(self) -> None:
        store = self.store
        self.cause, (store.rule, store.reason) = (store.rule, store.reason), self.cause

    def __exit__(self, *error: object) -> None:
        self.store.rule, self.store.reason = self.cause
