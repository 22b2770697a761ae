"""Every warning about an undecided proposal: what its changes say, and what a short play with them shows."""

from collections.abc import Container, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from itertools import islice

from nomic_ledger.game.core import Game
from nomic_ledger.game.explain.preview import preview_changes
from nomic_ledger.game.model.state import Change
from nomic_ledger.game.play.amending import apply_all
from nomic_ledger.game.play.deadlines import decide
from nomic_ledger.game.play.settling import bring_into_force
from nomic_ledger.game.rules.changes import verb_of
from nomic_ledger.game.rules.rulebook import Rulebook
from nomic_ledger.game.state.errors import Refusal
from nomic_ledger.language import Fault, Misuse
from nomic_ledger.playtest.conflicts import undecided_conflicts
from nomic_ledger.playtest.deadlock import DeadlockTest
from nomic_ledger.playtest.games import GameSeries
from nomic_ledger.playtest.sightings import Play, Sighting, of_category
from nomic_ledger.playtest.simulation import Simulation
from nomic_ledger.playtest.wiring import (
    LooseEnd,
    broken_dependencies,
    complaint_about,
    loose_ends,
    prose_about_voting,
)

# In steps of rule code. The last move that fits may run on for one budget of its own.
WORK = 1_800_000  # with the changes made
BASELINE_WORK = 500_000  # without them
DEADLOCK_WORK = 1_200_000
SEARCH_WORK = 1_000_000
MAX_OF_A_KIND = 5
WORDING = {"amend", "enact", "title", "text", "replace", "with", "readings"}


@dataclass
class _Found:
    faults: list[Sighting] = field(default_factory=list)
    deadlock: Sighting | None = None
    path: Play | None = None  # that leads to the deadlock, if it is not there from the start


def review(game: Game, slug: str) -> list[str]:
    """Returns the warnings about a proposal, which may quote a player. The game is left as it was."""
    preview = preview_changes(game, slug)
    warnings = [*preview.warnings, *islice(prose_about_voting(game.book, preview.rule_changes), 1)]
    if _is_only_wording(game.state["proposals"][slug]["changes"]):
        return warnings
    sim, before, old_ends, found = Simulation(game), game.book, loose_ends(game), _Found()
    try:
        with sim.within(WORK), _position(sim, slug, forced=not preview.applies):
            found = _play(sim, may_deadlock=preview.applies)
            warnings += _read(sim, before, old_ends)
    except (Refusal, Fault, Misuse):
        return warnings  # they say why the changes cannot be made
    if found.faults or found.deadlock:
        with sim.within(BASELINE_WORK), _position(sim, None):
            _drop_what_is_old(found, sim)
    once = "Once it is adopted" if preview.applies else "Even if its changes applied"
    warnings += [f"{once}, rule code can fault. {fault.detail}" for fault in found.faults[:MAX_OF_A_KIND]]
    if found.deadlock:
        when = "play can lead to deadlock" if found.path else "the game is in deadlock"
        warnings.append(f"{once}, {when}: the rules can no longer be changed. {found.deadlock.detail}")
    return warnings


def _read(sim: Simulation, before: Rulebook, old_ends: Container[LooseEnd]) -> list[str]:
    """Returns the warnings that come from reading the changed rules' code."""
    game = sim.game
    warnings = list(islice(broken_dependencies(before, game.book), MAX_OF_A_KIND))
    # If the rules of precedence are broken, play has shown it.
    with game.sandbox(), suppress(Refusal, Fault, Misuse):
        warnings += islice(undecided_conflicts(game, before, sim.writes), MAX_OF_A_KIND)
    ends = (complaint_about(end, known) for end, known in loose_ends(game).items() if end not in old_ends)
    return [*warnings, *islice(ends, MAX_OF_A_KIND)]


def _play(sim: Simulation, may_deadlock: bool) -> _Found:
    test = DeadlockTest(sim)
    deadlock = test.thoroughly(DEADLOCK_WORK) if may_deadlock else None
    series = GameSeries(sim, 0, test if may_deadlock and not deadlock else None)
    series.run(SEARCH_WORK)
    return _Found(of_category(sim.shortest.values(), "fault"), deadlock or series.failure, series.deadlock)


def _drop_what_is_old(found: _Found, sim: Simulation) -> None:
    """Drops each fault or deadlock that also occurs without the changes, as far as the work allows."""
    if found.deadlock:
        with sim.resumed(found.path or sim.play):
            if DeadlockTest(sim).thoroughly():
                found.deadlock = None
    suspects = [each for each in found.faults if all(str(rule) in sim.state["rules"] for rule in each.rules)]
    for fault in suspects:
        with sim.within(SEARCH_WORK), sim.resumed(fault.play):
            pass
    if suspects:
        GameSeries(sim, 0).run(SEARCH_WORK)
    # Lines are not compared, as an amendment may move them.
    known = {(each.key.subject, each.cause) for each in of_category(sim.shortest.values(), "fault")}
    found.faults = [each for each in found.faults if (each.key.subject, each.cause) not in known]


def _is_only_wording(changes: list[Change]) -> bool:
    return all(verb_of(change) in WORDING and change.keys() <= WORDING for change in changes)


@contextmanager
def _position(sim: Simulation, slug: str | None, forced: bool = False) -> Iterator[None]:
    """Makes one proposal's changes and rejects all undecided ones, so that no other can be to blame."""
    game, rules = sim.game, dict(sim.state["rules"])
    with sim.branch():
        if slug is not None:
            before = game.book.modules
            apply_all(game, game.state["proposals"][slug]["changes"], None if forced else slug)
            if forced:
                bring_into_force(game, [number for number in game.book.modules if number not in before])
            sim.work += game.steps_spent
        for undecided in list(game.state["_undecided"]):
            decide(game, undecided, "rejected")
        sim.focus, sim.shortest = set(sim.changed_since(rules)), {}
        yield
