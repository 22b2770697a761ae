"""The search for a way to change the rules, as `require_amendable` plays it: in a trial, up to a time.

Its moves and what it charges decide which changes apply, so any change to them changes what a game does.
"""

from collections.abc import Iterator
from contextlib import AbstractContextManager
from itertools import islice
from typing import NamedTuple

from nomic_ledger.game.core import Game
from nomic_ledger.game.model.state import ProposalState
from nomic_ledger.game.play.forms import inputs_of, offer_of
from nomic_ledger.game.play.judging import Verdict
from nomic_ledger.game.play.standings import standings
from nomic_ledger.game.play.trying import STEP_STEPS, set_aside_proposals, try_move, wait_until
from nomic_ledger.game.play.way_finding import Fields, Search, highest_first, naming
from nomic_ledger.game.rules.rulebook import CORE_MOVES
from nomic_ledger.game.state.errors import Refusal
from nomic_ledger.game.state.kinds import Kind, NumberKind
from nomic_ledger.game.state.limits import MAX_CHANGES
from nomic_ledger.game.state.lookups import present_number
from nomic_ledger.game.state.times import DAY, later
from nomic_ledger.game.state.values import as_number
from nomic_ledger.language import Fault
from nomic_ledger.moves import Raw

SEARCH_STEPS = 1_500_000
FEW = 12  # players who are asked, before all of them are
VARIATIONS = 10
OTHER_MOVES = 2  # kinds of move, besides voting, that one proposal may need
LONG_CODE = 4_000
SAMPLE = "Written in a trial"


class FailedAttempt(NamedTuple):
    words: str
    wants_votes: bool  # more voters might have changed it


class TrialSearch(Search):
    """Makes each move with plain inputs, and charges the trial's meter for it."""

    authors = 3
    waits = (1,) * 21
    chores = (1,) * 10

    def __init__(self, game: Game, limit: str) -> None:
        super().__init__(game)
        self.limit = limit
        self.wanted: list[int] = []  # the rules for which a way is being sought
        self.obstacle = ""  # what stopped the plainest attempt
        self._refusal = ""  # of the last void move

    def first_unchangeable(self, numbers: list[int]) -> list[int]:
        """Returns the first of the rules that no way was found to change, in a list; or an empty list."""
        set_aside_proposals(self.game)
        if not self.players():
            self.recruit(1)
        self.wanted = numbers
        if 1 < len(numbers) <= MAX_CHANGES and self._can_change(thoroughly=False):
            return []
        for number in numbers:
            self.wanted, self.tried, self.obstacle, self.blamed = [number], {}, "", {}
            if not self._can_change(thoroughly=False) and not self._can_change(thoroughly=True):
                return [number]
        return []

    def _can_change(self, thoroughly: bool) -> bool:
        return self.finds_a_way([self._amendment(number) for number in self.wanted], thoroughly, self.wanted)

    def _amendment(self, number: int) -> Raw:
        """Returns a change to every part of a rule, since a rule might let only its title be changed."""
        code = self.game.state["rules"][str(number)]["code"]
        change: Fields = {"amend": str(number), "title": SAMPLE, "text": SAMPLE}
        # Compiling is dear, so long code is taken away instead of being added to.
        return {**change, "code": f"{code}\n# {SAMPLE}\n" if len(code) <= LONG_CODE else ""}

    def branch(self) -> AbstractContextManager[None]:
        return self.game.taken_back()

    def players(self) -> list[str]:
        players = self.game.state["players"]
        self.game.meter.charge(5 * len(players))
        return [handle for handle in standings(self.game) if players[handle]["active"]]

    def variations(self) -> list[Fields]:
        inputs = self._inputs("propose").items()
        choices = {name: highest_first(kind) for name, kind in inputs if kind.type in ("choice", "flag")}
        highest: Fields = {name: values[0] for name, values in choices.items() if values}
        others = [{**highest, name: value} for name, values in choices.items() for value in values[1:]]
        return [highest, *([{}] if highest else []), *others][:VARIATIONS]

    def other_moves(self) -> list[str]:
        return [name for name in self.game.book.move if name not in CORE_MOVES]

    def note_that_nobody_plays(self) -> None:
        self.obstacle = self.obstacle or f"Nobody plays, and nobody can join. {self._refusal}"

    def make(self, mover: str, name: str) -> bool:
        return self._move(mover, name, {})[0].accepted

    def recruit(self, count: int) -> bool:
        handles = (f"newcomer-{number}" for number in range(1, 1_000_000))
        unused = islice((handle for handle in handles if handle not in self.game.state["players"]), count)
        joined = [self.make(handle, "join") for handle in list(unused)]
        return any(joined)

    def wait(self, days: int) -> None:
        wait_until(self.game, min(self.limit, later(self.game.now, days * DAY)))

    def attempt(self, author: str, inputs: Fields, changes: list[Raw], players: list[str]) -> bool:
        fields: Fields = {**inputs, "title": SAMPLE, "changes": changes}
        failure = self._propose_and_carry(author, fields, players[:FEW])
        if failure and failure.wants_votes and len(players) > FEW:
            failure = self._propose_and_carry(author, fields, players)
        if failure:
            self.game.meter.charge(1)  # an attempt that ran out of steps ends here, having shown nothing
            self.obstacle = self.obstacle or failure.words
        return failure is None

    def _propose_and_carry(self, author: str, fields: Fields, voters: list[str]) -> FailedAttempt | None:
        point = self.game.savepoint()
        verdict, slug = self._move(author, "propose", fields)
        self.is_worth_preparing = not verdict.accepted
        if not verdict.accepted or slug is None:
            return FailedAttempt(f"The proposal was void. {self._refusal}", wants_votes=False)
        if failure := self._carry(slug, voters, voters, OTHER_MOVES):
            self.game.roll_back(point)
        return failure

    def _carry(
        self, slug: str, helpers: list[str], voters: list[str], other_moves: int
    ) -> FailedAttempt | None:
        """Sees a proposal through by voting and waiting, or else with other moves, such as seconding."""
        game = self.game
        proposal = game.state["proposals"][slug]
        if proposal["status"] == "open":
            voters = [voter for voter in voters if not self._vote(voter, slug)]
        status = proposal["status"]
        if status not in ("pending", "open"):
            return None if proposal.get("applied") else self._failure(proposal)
        point, survived = game.savepoint(), len(game.survived)
        wait_until(game, self.limit, lambda: proposal["status"] != status)
        self.blamed |= {error.rule: None for error in game.survived[survived:] if error.rule is not None}
        has_moved_on = proposal["status"] != status
        failure = self._carry(slug, helpers, voters, other_moves) if has_moved_on else self._failure(proposal)
        if failure is None:
            return None
        game.roll_back(point)
        for _ in self._moves_naming(slug, helpers) if other_moves else ():
            if self._carry(slug, helpers, voters, other_moves - 1) is None:
                return None
        return failure

    def _vote(self, voter: str, slug: str) -> bool:
        favour = [*self.game.book.sides, *self.game.book.vote_options, ""][0]
        is_open = self.game.state["proposals"][slug]["status"] == "open"
        return is_open and self._move(voter, "vote", {"proposal": slug, "vote": favour})[0].accepted

    def _moves_naming(self, slug: str, helpers: list[str]) -> Iterator[None]:
        """Yields once for each move that names a proposal, made by all who can, and then takes it back."""
        for name in self.other_moves():
            if not (fields := naming(self._inputs(name), slug)):
                continue
            point, refusal, blamed = self.game.savepoint(), self._refusal, dict(self.blamed)
            made = [self._move(helper, name, fields)[0].accepted for helper in helpers[:FEW]]
            self._refusal, self.blamed = refusal, blamed
            if any(made):
                self.tried[f"the move {name}"] = None
                yield
            self.game.roll_back(point)

    def _inputs(self, move: str) -> dict[str, Kind]:
        self.game.meter.charge(20)
        try:
            offer = offer_of(self.game, move)
            return inputs_of(self.game, offer) if offer else {}
        except (Fault, Refusal):
            return {}

    def _move(self, mover: str, name: str, given: Fields) -> tuple[Verdict, str | None]:
        """Makes a move with a plain value for each input that it needs, or failing that for every input."""
        inputs = self._inputs(name)
        needed = {key: kind for key, kind in inputs.items() if kind.required}
        usable = {key: kind for key, kind in inputs.items() if kind.default is None and kind.type != "time"}
        for kinds in [needed] if usable.keys() <= needed.keys() | given.keys() else [needed, usable]:
            self.game.meter.charge(STEP_STEPS)
            fields = {key: self._plain(kind, mover) for key, kind in kinds.items() if key not in given}
            verdict, slug = try_move(self.game, mover, name, fields | given)
            if verdict.accepted:
                break
            if kinds is needed:
                self._refusal = verdict.void[0][0].cause
            if verdict.rule is not None:
                self.blamed[present_number(self.game.state, verdict.rule)] = None
        return verdict, slug

    def _plain(self, kind: Kind, mover: str) -> Raw:
        """Returns the value of a kind that a rule is likeliest to accept."""
        state = self.game.state
        if isinstance(kind, NumberKind):
            low, high = as_number(kind.min), as_number(kind.max)
            number = 1 if low is None else max(low, 1)
            return str(number if high is None else min(high, number))
        if kind.type in ("list", "table"):
            item = self._plain(kind.item, mover) if kind.item else SAMPLE
            return [item] if kind.type == "list" else {mover: item}
        others = (
            handle for handle, player in state["players"].items() if player["active"] and handle != mover
        )
        return {
            "text": f"{SAMPLE} by {mover}",
            "flag": "true",
            "choice": [*kind.choices, ""][0],
            "time": self.game.now,
            "player": next(others, mover),
            "proposal": next(reversed(state["proposals"]), ""),
            "rule": next(iter(state["rules"]), ""),
        }.get(kind.type, "")

    def _failure(self, proposal: ProposalState) -> FailedAttempt:
        """Returns why a proposal that was made has changed nothing."""
        status, reason = proposal["status"], proposal.get("reason") or ""
        if status == "adopted":
            return FailedAttempt(
                f"The proposal was adopted, and changed nothing. {reason}", wants_votes=False
            )
        if status == "stuck":
            return FailedAttempt(f"The proposal was stuck. {reason}", wants_votes=False)
        if status == "rejected" and not proposal["votes"]:
            return FailedAttempt(f"Nobody could vote on it. {self._refusal}", wants_votes=False)
        still = "" if status == "rejected" else "still "
        return FailedAttempt(f"The proposal was {still}{status}.", wants_votes=status != "pending")
