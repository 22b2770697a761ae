"""Every warning about an undecided proposal: what its changes say, and what a short play with them shows."""

from collections.abc import Container, Iterator
from contextlib import contextmanager, suppress
from itertools import islice

from nomic_ledger.game.core import Game
from nomic_ledger.game.explain.preview import preview_changes
from nomic_ledger.game.model.state import Change
from nomic_ledger.game.play.amending import apply_all, impose
from nomic_ledger.game.play.deadlines import decide
from nomic_ledger.game.rules.changes import verb_of
from nomic_ledger.game.rules.rulebook import Rulebook
from nomic_ledger.game.state.errors import Refusal
from nomic_ledger.language import Fault, Misuse
from nomic_ledger.playtest.conflicts import undecided_conflicts
from nomic_ledger.playtest.deadlock import DeadlockTest
from nomic_ledger.playtest.games import GameSeries
from nomic_ledger.playtest.sightings import Sighting, of_category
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


def review(game: Game, slug: str) -> list[str]:
    """Returns the warnings about a proposal, which may quote a player. The game is left as it was."""
    preview = preview_changes(game, slug)
    warnings = [*preview.warnings, *islice(prose_about_voting(game.book, preview.rule_changes), 1)]
    if _is_only_wording(game.state["proposals"][slug]["changes"]):
        return warnings
    sim, before, old_ends = Simulation(game), game.book, loose_ends(game)
    try:
        with sim.within(WORK), _position(sim, slug, forced=not preview.applies):
            series = GameSeries(sim, 0)
            if preview.applies:
                series.seek_deadlock(DEADLOCK_WORK)
            series.run(SEARCH_WORK)
            warnings += _read(sim, before, old_ends)
    except (Refusal, Fault, Misuse):
        return warnings  # they say why the changes cannot be made
    faults, deadlock = of_category(sim.shortest.values(), "fault"), series.deadlock
    if faults or deadlock:  # what also occurs without the changes is dropped, as far as the work allows
        with sim.within(BASELINE_WORK), _position(sim, None):
            if deadlock:
                with sim.resumed(series.path or sim.play):
                    deadlock = None if DeadlockTest(sim).thoroughly() else deadlock
            faults = _new_faults(sim, faults)
    once = "Once it is adopted" if preview.applies else "Even if its changes applied"
    warnings += [f"{once}, rule code can fault. {fault.detail}" for fault in faults[:MAX_OF_A_KIND]]
    if deadlock:
        when = "play can lead to deadlock" if series.path else "the game is in deadlock"
        warnings.append(f"{once}, {when}: the rules can no longer be changed. {deadlock.detail}")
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


def _new_faults(sim: Simulation, faults: list[Sighting]) -> list[Sighting]:
    """Returns the faults that play from this position does not show."""
    suspects = [each for each in faults if all(str(rule) in sim.state["rules"] for rule in each.rules)]
    for fault in suspects:
        with sim.within(SEARCH_WORK), sim.resumed(fault.play):
            pass
    if suspects:
        GameSeries(sim, 0).run(SEARCH_WORK)
    # Lines are not compared, as an amendment may move them.
    known = {(each.key.subject, each.cause) for each in of_category(sim.shortest.values(), "fault")}
    return [each for each in faults if (each.key.subject, each.cause) not in known]


def _is_only_wording(changes: list[Change]) -> bool:
    return all(verb_of(change) in WORDING and change.keys() <= WORDING for change in changes)


@contextmanager
def _position(sim: Simulation, slug: str | None, forced: bool = False) -> Iterator[None]:
    """Makes one proposal's changes and rejects all undecided ones, so that no other can be to blame."""
    game, rules = sim.game, dict(sim.state["rules"])
    with sim.branch():
        if slug is not None:
            changes = game.state["proposals"][slug]["changes"]
            if forced:
                impose(game, changes)
            else:
                apply_all(game, changes, slug)
            sim.work += game.steps_spent
        for undecided in list(game.state["_undecided"]):
            decide(game, undecided, "rejected")
        sim.focus, sim.shortest = set(sim.changed_since(rules)), {}
        yield
