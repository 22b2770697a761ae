"""A whole playtest: adopt the proposal, play, and turn what was sighted into findings."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import get_args

from nomic_ledger.game.model.state import State
from nomic_ledger.game.state.errors import listed, rule_label
from nomic_ledger.game.state.store import clone
from nomic_ledger.game.steps import open_game
from nomic_ledger.language.errors import counted
from nomic_ledger.playtest import shrink
from nomic_ledger.playtest.adoption import Opening, Subject, openings
from nomic_ledger.playtest.code_outline import outline_of
from nomic_ledger.playtest.deadlock import DEADLOCK, DeadlockTest
from nomic_ledger.playtest.games import GameSeries
from nomic_ledger.playtest.script import ScriptLine, script_of
from nomic_ledger.playtest.shrink import ON_A_DRAW, Shrinker
from nomic_ledger.playtest.sightings import Category, Play, Sighting, of_category
from nomic_ledger.playtest.simulation import Simulation

WORK = 48_000_000  # in steps of rule code, so that every machine plays the same games
DEADLOCK_SHRINKS = 4
DEADLOCK_SHRINK_WORK = 8_000_000
FAULT_SHRINK_WORK = 10_000_000  # an endless loop takes a whole budget each time that it is reached
MAX_OF_A_KIND = 12
RIVALS = 4
UNSEALED = "A playtest makes sealed moves in the open. To repeat one in the real game, seal it."


@dataclass(frozen=True)
class PlaytestFinding:
    kind: Category
    rules: list[int]
    summary: str
    moves: list[ScriptLine]


@dataclass
class Totals:
    games: int = 0
    moves: int = 0
    accepted: int = 0
    statements: int = 0
    statements_run: int = 0


@dataclass
class PlaytestResult:
    findings: list[PlaytestFinding] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    tried: Totals = field(default_factory=Totals)


def playtest(
    state: State,
    now: str,
    subject: Subject | None = None,
    seed: int = 0,
    work: int = WORK,
    on_work: Callable[[int], None] = lambda done: None,
) -> PlaytestResult:
    """Plays the games and reports, leaving the state as it was. Raises VoidProposal for a void subject."""
    sim = Simulation(open_game(clone(state), now))
    result, starts = PlaytestResult(), openings(sim, subject)
    for opening in starts:
        with sim.branch():
            _OpeningTest(sim, opening, result, state).play(seed, work // len(starts), on_work)
    if any(outline_of(rule["code"]).first_arguments("make_box") for rule in state["rules"].values()):
        result.notes.append(UNSEALED)
    result.findings.sort(key=lambda finding: get_args(Category).index(finding.kind))
    return result


class _OpeningTest:
    """The games that are played from one opening."""

    def __init__(self, sim: Simulation, opening: Opening, result: PlaytestResult, present: State) -> None:
        self.sim = sim
        self.opening = opening
        self.result = result
        self.present = present

    def play(self, seed: int, work: int, on_work: Callable[[int], None]) -> None:
        sim, opening, tried = self.sim, self.opening, self.result.tried
        self.result.notes += [opening.note] if opening.note else []
        early = dict(sim.shortest)  # from the opening, or from an earlier run
        sim.replay(opening.play.moves, opening.play.until)
        sim.start_counting(focus=sim.changed_since(self.present["rules"]))
        series = GameSeries(sim, seed)
        if not opening.is_forced:
            series.seek_deadlock()
        series.run(work, on_work)
        tried.games += series.games
        tried.moves += sim.tried.total()
        tried.accepted += sim.accepted.total()
        sighted = [each for key, each in sim.shortest.items() if key not in early]
        if opening.is_forced:
            faults = self._shrunk(sighted, "fault")
            self.result.findings += [_finding(each, "Even if its changes applied: ") for each in faults]
            return
        unused = list(self._unused(sighted))
        categories: tuple[Category, ...] = ("fault", "win", "unopposed")
        for category in categories:
            found = of_category(early.values(), category)
            found = [replace(each, caveat=ON_A_DRAW) if each.play.drew else each for each in found]
            found += self._shrunk(sighted, category)
            self.result.findings += map(_finding, sorted(found, key=_shortest_and_surest))
        if series.path:
            self._shrink_deadlock(series.path, series.test)
        elif series.deadlock:
            moves = enumerate(opening.play.moves, start=1)
            proposals = [number for number, move in moves if move.kind in ("propose", "repair")]
            self._add_deadlock(series.deadlock, max(proposals, default=None))
        self.result.findings += unused

    def _shrunk(self, sighted: list[Sighting], category: Category) -> list[Sighting]:
        sightings = sorted(of_category(sighted, category), key=lambda each: len(each.play.moves))
        if len(sightings) > MAX_OF_A_KIND:
            note = f"Of {len(sightings)} findings of the kind {category}, {MAX_OF_A_KIND} are shown."
            self.result.notes.append(note)
        return [self._shortest(sighting) for sighting in sightings[:MAX_OF_A_KIND]]

    def _shortest(self, sighting: Sighting) -> Sighting:
        """Shrinks a few plays that show the same thing, and returns the shortest result."""
        rivals, work = [sighting], FAULT_SHRINK_WORK if sighting.key.category == "fault" else shrink.WORK
        while sighting.key.category != "fault" and len(rivals) < RIVALS and rivals[-1].previous_best:
            rivals.append(rivals[-1].previous_best)
        shrunk = [Shrinker(self.sim, rival).shrink(work) for rival in rivals]
        return min(shrunk, key=lambda each: (each.caveat == ON_A_DRAW, len(each.play.moves)))

    def _shrink_deadlock(self, play: Play, test: DeadlockTest) -> None:
        """Shrinks the play by the quick test, and adds the finding once the thorough test confirms it."""
        sim, found = self.sim, Sighting(DEADLOCK, (), "", play)
        shrinkers = (Shrinker(sim, found, test.quickly) for _ in range(DEADLOCK_SHRINKS))
        for each in chain((shrinker.shrink(DEADLOCK_SHRINK_WORK) for shrinker in shrinkers), [found]):
            with sim.resumed(each.play):
                if deadlock := test.thoroughly():
                    decisive = len(sim.log) if len(sim.log) > len(self.opening.play.moves) else None
                    self._add_deadlock(replace(deadlock, caveat=each.caveat), decisive)
                    return

    def _add_deadlock(self, sighting: Sighting, decisive: int | None) -> None:
        book = self.sim.game.book
        procedure = (*book.move.get("propose", ()), *book.move.get("vote", ()), *book.answer.get("adopt", ()))
        blamed = (*self.sim.recoded_since(self.present["rules"]), *sighting.rules)
        sighting = replace(sighting, rules=blamed or tuple(handler.rule for handler in procedure))
        self.result.findings.append(_finding(sighting, "The rules can no longer be changed. ", decisive))

    def _unused(self, sighted: list[Sighting]) -> Iterator[PlaytestFinding]:
        sim, tried = self.sim, self.result.tried
        lines_run = set(sim.lines_run)  # before any shrinking adds to them
        for name, form in [(name, form) for name, form in sim.forms.items() if not sim.accepted[name]]:
            summary = f"The move {name} was never possible."
            rules = [] if form.rule is None else [form.rule]
            if refusals := [each for each in of_category(sighted, "unused") if each.key.subject == name]:
                refusal = Shrinker(sim, min(refusals, key=lambda each: len(each.play.moves))).shrink()
                finding = _finding(refusal, f"{summary} ")
                yield replace(finding, rules=list(dict.fromkeys(rules + finding.rules)))
            else:
                yield PlaytestFinding("unused", rules, summary, [])
        for number in map(int, sim.state["rules"]):
            lines = sim.statement_lines(number)
            missed = sorted(line for line in lines if (rule_label(number), line) not in lines_run)
            tried.statements += len(lines)
            tried.statements_run += len(lines) - len(missed)
            if missed:
                first = sim.state["rules"][str(number)]["code"].split("\n")[missed[0] - 1].strip()
                where = f"Line {missed[0]}" if len(missed) == 1 else f"Lines {listed(missed, 'and')}"
                summary = f"{where} of Rule {number} never ran: {first}" + (" …" if missed[1:] else "")
                yield PlaytestFinding("unused", [number], summary, [])


def _shortest_and_surest(sighting: Sighting) -> tuple[int, bool, str]:
    return len(sighting.play.moves), sighting.caveat == ON_A_DRAW, sighting.play.until


def _finding(sighting: Sighting, preface: str = "", decisive: int | None = None) -> PlaytestFinding:
    moves = sighting.play.moves
    if sighting.key.category == "win":
        proposals = len({move.slug for move in moves if move.kind == "propose"})
        among = f", {counted(proposals, 'proposal')} among them" if proposals else ""
        preface = f"With {counted(len(moves), 'move')}{among}, " if moves else "If nobody moves, "
    summary = preface + sighting.detail + sighting.caveat
    rules = list(dict.fromkeys(sighting.rules))
    return PlaytestFinding(sighting.key.category, rules, summary, script_of(sighting.play, decisive))
