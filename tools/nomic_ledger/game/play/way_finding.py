"""Search, in a trial, for a way in which players who all agree could change some rules by a given time.

What this tries decides which changes apply, so trying anything else changes what a game does.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import NamedTuple

from nomic_ledger.game.core import Game
from nomic_ledger.game.model.state import ProposalState
from nomic_ledger.game.play.forms import inputs_of, offer_of
from nomic_ledger.game.play.judging import Verdict
from nomic_ledger.game.play.standings import standings
from nomic_ledger.game.play.trying import STEP_STEPS, set_aside_proposals, try_move, wait_until
from nomic_ledger.game.state.errors import Refusal
from nomic_ledger.game.state.kinds import Kind, NumberKind
from nomic_ledger.game.state.limits import MAX_CHANGES
from nomic_ledger.game.state.lookups import present_number
from nomic_ledger.game.state.times import DAY, later
from nomic_ledger.game.state.values import as_number, to_raw
from nomic_ledger.language import Fault
from nomic_ledger.moves import Raw

SEARCH_STEPS = 1_500_000
FEW = 12  # players who are asked, before all of them are
AUTHORS = 3
NEWCOMERS = 5
VARIATIONS = 10
OTHER_MOVES = 2  # kinds of move, besides voting, that one proposal may need
OBSTACLES = 3
DAYS_WAITED = 21
CHORES = 10  # times that one move is made before proposing
LONG_CODE = 4_000
RICH = 1_000_000
CORE_MOVES = ("join", "propose", "revise", "vote")
SAMPLE = "Written in a trial"
Fields = dict[str, Raw]


class FailedAttempt(NamedTuple):
    words: str
    wants_votes: bool  # more voters might have changed it


class Search:
    def __init__(self, game: Game, limit: str) -> None:
        self.game = game
        self.limit = limit
        self.wanted: list[int] = []  # the rules for which a way is being sought
        self.tried: dict[str, None] = {}  # in words, in order
        self.obstacle = ""  # what stopped the plainest attempt
        self._blamed: dict[int, None] = {}  # the rules that stopped any
        self._was_void = False  # the last proposal
        self._refusal = ""  # of the last void move

    def first_unchangeable(self, numbers: list[int]) -> list[int]:
        """The first of the rules that no way was found to change, as a list; empty if all can be."""
        set_aside_proposals(self.game)
        if not self._players():
            self._recruit(1)
        self.wanted = numbers
        if 1 < len(numbers) <= MAX_CHANGES and self._can(numbers, thoroughly=False):
            return []
        for number in numbers:
            self.wanted, self.tried, self.obstacle, self._blamed = [number], {}, "", {}
            if not self._can([number], thoroughly=False) and not self._can([number], thoroughly=True):
                return [number]
        return []

    def _can(self, numbers: list[int], thoroughly: bool) -> bool:
        """Try each way in turn, the plainest first. Each starts from the same game."""
        amendments = [self._amendment(number) for number in numbers]
        with self._aside("an amendment that every player supports"):
            if self._pass(amendments, thoroughly):
                return True
        if self._was_void and self._can_after_preparing(amendments):
            return True
        if promotion := self._promotion():
            with self._aside("raising its author's standing first"):
                if self._pass([promotion]) and self._pass(amendments, thoroughly):
                    return True
        with self._aside("a repeal"):
            if self._pass([{"repeal": str(number)} for number in numbers], thoroughly):
                return True
        for rule in [rule for rule in self._blamed if rule not in numbers][:OBSTACLES]:
            with self._aside(f"repealing Rule {rule} first"):
                if self._pass([{"repeal": str(rule)}], thoroughly) and self._pass(amendments, thoroughly):
                    return True
        with self._aside(f"{NEWCOMERS} more players"):
            return self._recruit(NEWCOMERS) and self._pass(amendments, thoroughly)

    def _can_after_preparing(self, amendments: list[Raw]) -> bool:
        """The rules may take proposals only on some days, or only from a player who has done something."""
        with self._aside("proposing on a later day"):
            for _ in range(DAYS_WAITED):
                wait_until(self.game, min(self.limit, later(self.game.now, DAY)))
                if self._pass(amendments, thoroughly=False):
                    return True
        for name in [name for name in self.game.book.move if name not in CORE_MOVES]:
            with self._aside("making other moves first"):
                author = self._players()[:1]
                for _ in range(CHORES if author else 0):
                    if not self._move(author[0], name, {})[0].accepted:
                        break
                    if self._pass(amendments, thoroughly=False):
                        return True
        return False

    @contextmanager
    def _aside(self, words: str) -> Iterator[None]:
        """Try a way, and take it back."""
        point = self.game.savepoint()
        self.tried[words] = None
        yield
        self.game.roll_back(point)

    def _amendment(self, number: int) -> Raw:
        """A change to every part of a rule, since a rule might let only its title be changed."""
        code = self.game.state["rules"][str(number)]["code"]
        change: Fields = {"amend": str(number), "title": SAMPLE, "text": SAMPLE}
        # Compiling is dear, so long code is taken away instead of being added to.
        return {**change, "code": f"{code}\n# {SAMPLE}\n" if len(code) <= LONG_CODE else ""}

    def _promotion(self) -> Fields | None:
        """A change that gives the leading player the best of every score."""
        scores = {name: field.kind for name, field in self.game.book.fields["player"].items() if field.score}
        best: Fields = {
            name: kind.choices[-1] if kind.choices else to_raw(RICH if kind.max is None else kind.max)
            for name, kind in scores.items()
        }
        players = self._players()
        return {"player": players[0], "set": best} if best and players else None

    def _players(self) -> list[str]:
        """The active players, best first."""
        players = self.game.state["players"]
        self.game.meter.charge(5 * len(players))
        return [handle for handle in standings(self.game) if players[handle]["active"]]

    def _recruit(self, count: int) -> bool:
        handles = (f"newcomer-{number}" for number in range(1, 1_000_000))
        unused = islice((handle for handle in handles if handle not in self.game.state["players"]), count)
        joined = [self._move(handle, "join", {})[0].accepted for handle in list(unused)]
        return any(joined)

    def _pass(self, changes: list[Raw], thoroughly: bool = True) -> bool:
        """Have these changes adopted and applied. If that fails, the game is left as it was."""
        players, variations = self._players(), self._variations()
        if not players:
            self.obstacle = self.obstacle or f"Nobody plays, and nobody can join. {self._refusal}"
            return False
        attempts = [(players[0], inputs) for inputs in variations]
        attempts += [(author, variations[0]) for author in players[1:AUTHORS]]
        for author, inputs in attempts if thoroughly else attempts[:1]:
            fields: Fields = {**inputs, "title": SAMPLE, "changes": changes}
            failure = self._attempt(author, fields, players[:FEW])
            if failure and failure.wants_votes and len(players) > FEW:
                failure = self._attempt(author, fields, players)
            if failure is None:
                return True
            self.game.meter.charge(1)  # an attempt that ran out of steps ends here, having shown nothing
            self.obstacle = self.obstacle or failure.words
        return False

    def _variations(self) -> list[Fields]:
        """What an author can choose: first the last of every choice, which is commonly the highest."""
        choices = {
            name: ("true", "false") if kind.type == "flag" else kind.choices[::-1]
            for name, kind in self._inputs("propose").items()
            if kind.type in ("choice", "flag")
        }
        highest: Fields = {name: values[0] for name, values in choices.items() if values}
        others = [{**highest, name: value} for name, values in choices.items() for value in values[1:]]
        return [highest, *([{}] if highest else []), *others][:VARIATIONS]

    def _attempt(self, author: str, fields: Fields, voters: list[str]) -> FailedAttempt | None:
        point = self.game.savepoint()
        verdict, slug = self._move(author, "propose", fields)
        self._was_void = not verdict.accepted
        if not verdict.accepted or slug is None:
            return FailedAttempt(f"The proposal was void. {self._refusal}", wants_votes=False)
        if failure := self._carry(slug, voters, voters, OTHER_MOVES):
            self.game.roll_back(point)
        return failure

    def _carry(
        self, slug: str, helpers: list[str], voters: list[str], other_moves: int
    ) -> FailedAttempt | None:
        """See a proposal through by voting and waiting, or else with other moves, such as seconding."""
        game = self.game
        proposal = game.state["proposals"][slug]
        if proposal["status"] == "open":
            voters = [voter for voter in voters if not self._vote(voter, slug)]
        status = proposal["status"]
        if status not in ("pending", "open"):
            return None if proposal.get("applied") else self._failure(proposal)
        point, survived = game.savepoint(), len(game.survived)
        wait_until(game, self.limit, lambda: proposal["status"] != status)
        self._blamed |= {error.rule: None for error in game.survived[survived:] if error.rule is not None}
        has_moved_on = proposal["status"] != status
        failure = self._carry(slug, helpers, voters, other_moves) if has_moved_on else self._failure(proposal)
        if failure is None:
            return None
        game.roll_back(point)
        for _ in self._other_moves(slug, helpers) if other_moves else ():
            if self._carry(slug, helpers, voters, other_moves - 1) is None:
                return None
        return failure

    def _vote(self, voter: str, slug: str) -> bool:
        favour = [*self.game.book.sides, *self.game.book.vote_options, ""][0]
        is_open = self.game.state["proposals"][slug]["status"] == "open"
        return is_open and self._move(voter, "vote", {"proposal": slug, "vote": favour})[0].accepted

    def _other_moves(self, slug: str, helpers: list[str]) -> Iterator[None]:
        """Yield once for each move that names a proposal, made by all who can, then take it back."""
        for name in [name for name in self.game.book.move if name not in CORE_MOVES]:
            naming: Fields = {
                key: slug for key, kind in self._inputs(name).items() if kind.type == "proposal"
            }
            if not naming:
                continue
            point, refusal, blamed = self.game.savepoint(), self._refusal, dict(self._blamed)
            made = [self._move(helper, name, naming)[0].accepted for helper in helpers[:FEW]]
            self._refusal, self._blamed = refusal, blamed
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
        """Make a move with a plain value for each input that it needs, or failing that for every input."""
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
                self._blamed[present_number(self.game.state, verdict.rule)] = None
        return verdict, slug

    def _plain(self, kind: Kind, mover: str) -> Raw:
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
