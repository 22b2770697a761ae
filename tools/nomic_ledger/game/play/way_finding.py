"""The search for a way in which players who all agree could change the rules.

`require_amendable` runs it in a trial, and a playtest runs it with simulated players. What it tries in a
trial decides which changes apply, so trying anything else there changes what a game does.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import AbstractContextManager

from nomic_ledger.game.core import Game
from nomic_ledger.game.state.kinds import Kind
from nomic_ledger.game.state.values import to_raw
from nomic_ledger.moves import Raw

NEWCOMERS = 5
OBSTACLES = 3  # rules that stood in the way, which are repealed first
RICH = 1_000_000
Fields = dict[str, Raw]


def highest_first(kind: Kind) -> tuple[str, ...]:
    """Returns the values that a kind offers. The last of its choices comes first, as commonly the highest."""
    return ("true", "false") if kind.type == "flag" else kind.choices[::-1]


def naming(inputs: dict[str, Kind], slug: str) -> Fields:
    """Returns the fields with which a move that takes these inputs names a proposal."""
    return {name: slug for name, kind in inputs.items() if kind.type == "proposal"}


class Search(ABC):
    """Knows which ways there are to try, and in what order. A subclass makes the moves."""

    authors: int  # how many of the leading players propose in turn
    waits: Sequence[int]  # the days to wait before each further attempt
    chores: Sequence[int]  # how often to make another move before each further attempt

    def __init__(self, game: Game) -> None:
        self.game = game
        self.tried: dict[str, None] = {}  # the ways, in words and in order
        self.blamed: dict[int, None] = {}  # the rules that stopped an attempt
        self.is_worth_preparing = True  # whether a wait or another move might have helped the last attempt

    def finds_a_way(self, changes: list[Raw], thoroughly: bool, targets: Sequence[int] = ()) -> bool:
        """Returns whether some way makes the changes, or else repeals the rules that they are aimed at.

        The plainest way comes first, and each starts from the same game.
        """
        with self._way("an amendment that every player supports"):
            if self.passes(changes, thoroughly):
                return True
        if self.is_worth_preparing and self._passes_after_preparing(changes):
            return True
        if promotion := self._promotion():
            with self._way("raising its author's standing first"):
                if self.passes([promotion], thoroughly=True) and self.passes(changes, thoroughly):
                    return True
        if targets:
            with self._way("a repeal"):
                if self.passes([{"repeal": str(number)} for number in targets], thoroughly):
                    return True
        for rule in [rule for rule in self.blamed if rule not in targets][:OBSTACLES]:
            with self._way(f"repealing Rule {rule} first"):
                if self.passes([{"repeal": str(rule)}], thoroughly) and self.passes(changes, thoroughly):
                    return True
        with self._way(f"{NEWCOMERS} more players"):
            return self.recruit(NEWCOMERS) and self.passes(changes, thoroughly)

    def passes(self, changes: list[Raw], thoroughly: bool) -> bool:
        """Has the changes adopted and applied, or else leaves the game as it was and returns False.

        The leader proposes them. To be thorough, other inputs and then other authors are tried too.
        """
        players, variations = self.players(), self.variations()
        if not players:
            self.note_that_nobody_plays()
            return False
        attempts = [(players[0], inputs) for inputs in variations]
        attempts += [(author, variations[0]) for author in players[1 : self.authors]]
        if not thoroughly:
            attempts = attempts[:1]
        return any(self.attempt(author, inputs, changes, players) for author, inputs in attempts)

    def _passes_after_preparing(self, changes: list[Raw]) -> bool:
        """Waits or makes other moves first, as the rules may take proposals only then."""
        with self._way("proposing on a later day"):
            for days in self.waits:
                self.wait(days)
                if self.passes(changes, thoroughly=False):
                    return True
        for name in self.other_moves():
            with self._way("making other moves first"):
                players = self.players()
                for times in self.chores if players else ():
                    if not self._repeat(players[0], name, times):
                        break
                    if self.passes(changes, thoroughly=False):
                        return True
        return False

    def _repeat(self, mover: str, name: str, times: int) -> bool:
        """Makes a move so many times, or until it is void. Returns whether it was made at all."""
        made = 0
        while made < times and self.make(mover, name):
            made += 1
        return made > 0

    def _promotion(self) -> Fields | None:
        """Returns a change that gives the leading player the best of every score."""
        scores = {name: field.kind for name, field in self.game.book.fields["player"].items() if field.score}
        best: Fields = {
            name: kind.choices[-1] if kind.choices else to_raw(RICH if kind.max is None else kind.max)
            for name, kind in scores.items()
        }
        players = self.players()
        return {"player": players[0], "set": best} if best and players else None

    def _way(self, words: str) -> AbstractContextManager[None]:
        """Notes that a way is tried, and returns a branch to try it in."""
        self.tried[words] = None
        return self.branch()

    @abstractmethod
    def branch(self) -> AbstractContextManager[None]:
        """Takes back whatever is played within it."""

    @abstractmethod
    def players(self) -> list[str]:
        """Returns the active players, the leader first."""

    @abstractmethod
    def variations(self) -> list[Fields]:
        """Returns the inputs that an author might give to a proposal, the likeliest first."""

    @abstractmethod
    def other_moves(self) -> list[str]:
        """Returns the names of the moves besides joining, proposing, revising and voting."""

    @abstractmethod
    def attempt(self, author: str, inputs: Fields, changes: list[Raw], players: list[str]) -> bool:
        """Proposes the changes and votes for them. Unless they apply, notes why and takes it all back."""

    @abstractmethod
    def note_that_nobody_plays(self) -> None:
        """Notes why no attempt could be made."""

    @abstractmethod
    def make(self, mover: str, name: str) -> bool:
        """Makes a move with any inputs that will do, and returns whether it was accepted."""

    @abstractmethod
    def recruit(self, count: int) -> bool:
        """Has some newcomers join, and returns whether any could."""

    @abstractmethod
    def wait(self, days: int) -> None:
        """Lets time pass, and meets the deadlines that come."""
