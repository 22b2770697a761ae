"""The previews of all the undecided proposals, worked out once for each state of the game.

They share one budget of steps, so that no number of costly proposals can stall a tally or a build.
"""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from nomic_ledger.game.core import Game
from nomic_ledger.game.explain.clashes import Clash, find_clashes
from nomic_ledger.game.explain.phrases import sealing_words
from nomic_ledger.game.explain.preview import (
    ChangesPreview,
    ClosePreview,
    Work,
    preview_changes,
    preview_close,
    yet_to_vote,
)
from nomic_ledger.game.explain.words import Line
from nomic_ledger.game.model.effects import RuleChange
from nomic_ledger.game.model.state import State
from nomic_ledger.game.state.lookups import active_handles
from nomic_ledger.ledger import cache
from nomic_ledger.ledger.ledger import Ledger
from nomic_ledger.unforeseen import report_caught

CACHE = "previews"
MAX_STEPS = 15_000_000  # once these are spent, no further preview is begun
MAX_REVIEWS = 30  # proposals that one check or one build tries in simulated play
NOT_PREVIEWED = (
    "There are too many costly proposals to preview them all, so read this one's changes with care. "
    "It gets its preview once some others have been decided."
)
FAILED = "Its preview could not be made, through a fault in the engine. Read its changes with care."


@dataclass(frozen=True)
class Prospect:
    """How a pending or open proposal stands."""

    today: ChangesPreview
    outlook: ClosePreview | None  # None until it opens, while its votes are sealed, or if it has no preview
    absent: list[str]
    clashes: list[Clash]
    sealing: str  # how its sealed vote stands, if it has one
    is_previewed: bool = True

    @property
    def warnings(self) -> list[str]:
        return [*self.today.warnings, *(clash.words for clash in self.clashes)]


def prospects_of(ledger: Ledger, cached: bool = True) -> dict[str, Prospect]:
    """Returns them by slug, the soonest to close first. Unless `cached`, nothing on disk is used."""
    return _prospects_at(ledger, ledger.journal.head, cached)


@lru_cache(maxsize=1)
def _prospects_at(ledger: Ledger, head: str, cached: bool) -> dict[str, Prospect]:
    slugs = _soonest_first(ledger.state)
    if not slugs:
        return {}
    if cached and (saved := cache.load(ledger.root, CACHE, head)):
        return {slug: _from_json(saved[slug]) for slug in slugs}
    found = _preview_each(ledger.game)
    # One that failed is tried again, and so reported, by every run.
    has_failed = any(FAILED in each.today.warnings for each in found.values())
    # A check's moves may never be made, so its previews must not push out those of the real game.
    if cached and not has_failed and not ledger.journal.unsaved_segments:
        cache.store(ledger.root, CACHE, found, head)
    return {slug: found[slug] for slug in slugs}


def _soonest_first(state: State) -> list[str]:
    proposals = state["proposals"]
    live = (slug for slug in state["_undecided"] if proposals[slug]["status"] in ("pending", "open"))
    return sorted(live, key=lambda slug: proposals[slug]["closes"] or "later")


def fairly_ordered(state: State) -> list[str]:
    """Returns each author's first proposal, then each one's second, so that nobody crowds the others out."""
    made: Counter[str] = Counter()
    turns = {}
    for slug in _soonest_first(state):
        author = state["proposals"][slug]["author"]
        turns[slug] = made[author]
        made[author] += 1
    return sorted(turns, key=turns.__getitem__)


def _preview_each(game: Game) -> dict[str, Prospect]:
    work, clashes = Work(), find_clashes(game)
    found = {}
    for slug in fairly_ordered(game.state):
        its_clashes, sealing = clashes.get(slug, []), sealing_words(game.state, slug)
        if work.steps >= MAX_STEPS:
            found[slug] = _without_preview(game, slug, its_clashes, NOT_PREVIEWED)
            continue
        try:
            is_in_the_open = game.state["proposals"][slug]["status"] == "open" and not sealing
            outlook = preview_close(game, slug, work) if is_in_the_open else None
            today, absent = preview_changes(game, slug, work), yet_to_vote(game, slug, work)
            found[slug] = Prospect(today, outlook, absent, its_clashes, sealing)
        except Exception as error:
            report_caught(error, f"The preview of proposal {game.state['proposals'][slug]['number']}")
            found[slug] = _without_preview(game, slug, its_clashes, FAILED)
    return found


def _without_preview(game: Game, slug: str, clashes: list[Clash], why: str) -> Prospect:
    proposal = game.state["proposals"][slug]
    voters = active_handles(game.state) if proposal["status"] == "open" else []
    absent = [handle for handle in voters if handle not in proposal["votes"]]
    today = ChangesPreview(applies=False, warnings=[why])
    return Prospect(today, None, absent, clashes, sealing_words(game.state, slug), is_previewed=False)


def _from_json(saved: Any) -> Prospect:
    today, outlook = saved["today"], saved["outlook"]
    rules = [RuleChange(*change) for change in today["rule_changes"]]
    return Prospect(
        ChangesPreview(_lines(today["lines"]), rules, today["applies"], today["warnings"]),
        outlook and ClosePreview(outlook["status"], outlook["tally"], _lines(outlook["lines"])),
        saved["absent"],
        [Clash(*clash) for clash in saved["clashes"]],
        saved["sealing"],
        saved["is_previewed"],
    )


def _lines(saved: Any) -> list[Line]:
    return [Line(*line) for line in saved]
