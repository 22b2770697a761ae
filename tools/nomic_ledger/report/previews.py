"""The previews of all the undecided proposals, worked out once for each state of the game.

They share one budget of steps, so that no number of costly proposals can stall a tally or a build.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any
from weakref import WeakKeyDictionary

from nomic_ledger.game.core import Game
from nomic_ledger.game.explain.clashes import Clash, find_clashes
from nomic_ledger.game.explain.preview import (
    ChangesPreview,
    ClosePreview,
    Work,
    preview_changes,
    preview_close,
    yet_to_vote,
)
from nomic_ledger.game.explain.words import Line
from nomic_ledger.game.model.effects import Effect, RuleChange, op_of, path_of
from nomic_ledger.game.model.entries import Entry
from nomic_ledger.game.model.state import State
from nomic_ledger.game.state.boxes import boxes_of
from nomic_ledger.game.state.lookups import active_handles
from nomic_ledger.game.steps import open_game
from nomic_ledger.ledger import cache
from nomic_ledger.ledger.ledger import Ledger
from nomic_ledger.unforeseen import report_caught

PREVIEWS, REVIEWS = "previews", "reviews"  # the caches
MAX_STEPS = 15_000_000  # once these are spent, no further preview is begun
MAX_REVIEWS = 30
NOT_PREVIEWED = (
    "There are too many costly proposals to preview them all, so read this one's changes with care. "
    "It gets its preview once some others have been decided."
)
NOT_REVIEWED = "So many proposals are undecided that this one has not yet been tried in simulated play."
FAILED = "Its preview could not be made, through a fault in the engine. Read its changes with care."


@dataclass(frozen=True)
class Prospect:
    """How a pending or open proposal stands."""

    today: ChangesPreview
    outlook: ClosePreview | None  # None until it opens, while its votes are sealed, or if it has no preview
    absent: list[str]
    clashes: list[Clash]
    is_previewed: bool = True

    @property
    def warnings(self) -> list[str]:
        return [*self.today.warnings, *(clash.words for clash in self.clashes)]


class Previews:
    def __init__(self, ledger: Ledger, cached: bool) -> None:
        self.game, self.root, self.journal = ledger.game, ledger.root, ledger.journal
        self.head = ledger.journal.head
        self.may_read = cached
        # A check's moves may never be made, so its previews must not push out those of the real game.
        self.may_write = cached and not ledger.journal.unsaved_segments

    @cached_property
    def prospects(self) -> dict[str, Prospect]:
        """By slug, the soonest to close first."""
        slugs = _soonest_first(self.game.state)
        if not slugs:
            return {}
        if self.may_read and (saved := cache.load(self.root, PREVIEWS, self.head)):
            return {slug: _from_json(saved[slug]) for slug in slugs}
        found = _preview_each(self.game, _fairly_ordered(self.game.state))
        # One that failed is tried again, and so reported, by every run.
        if self.may_write and not any(FAILED in each.today.warnings for each in found.values()):
            cache.store(self.root, PREVIEWS, found, self.head)
        return {slug: found[slug] for slug in slugs}

    def warnings(self, slug: str, review: Callable[[Game, str], list[str]]) -> list[str]:
        """Returns every warning about a proposal, with those that `review` finds by playing on."""
        prospect = self.prospects[slug]
        if not (prospect.is_previewed and self.game.state["proposals"][slug]["changes"]):
            return prospect.warnings
        if slug not in self._to_review:
            return [*prospect.warnings, NOT_REVIEWED]
        if slug not in self._reviews:
            try:
                self._reviews[slug] = review(self._before_votes, slug)
            except Exception as error:
                report_caught(error, f"The review of proposal {self.game.state['proposals'][slug]['number']}")
                return [*prospect.warnings, FAILED]
            if self.may_write:
                cache.store(self.root, REVIEWS, self._reviews, self._last_event["hash"])
        return list(dict.fromkeys(prospect.warnings + self._reviews[slug]))

    @cached_property
    def _to_review(self) -> set[str]:
        state = self.game.state
        return set(
            [slug for slug in _fairly_ordered(state) if state["proposals"][slug]["changes"]][:MAX_REVIEWS]
        )

    @cached_property
    def _last_event(self) -> Entry:
        """The last entry that did more than cast votes. A review stands until there is another."""
        entries = map(self.journal.read, range(self.journal.count, 0, -1))
        return next(entry for entry in entries if not all(map(_is_ignored_by_reviews, entry["effects"])))

    @cached_property
    def _before_votes(self) -> Game:
        """The game at that entry, but with no votes, so that a review is the same whenever it is made."""
        state = self.game.state.copy()
        state["proposals"] = state["proposals"].copy()
        for slug in state["_undecided"]:
            state["proposals"][slug] = {**state["proposals"][slug], "votes": {}}
        state["_draws"], state["_expected"], state["void"] = {**state["_draws"], "salt": ""}, {}, []
        state["_boxes"] = {number: {**box, "seals": {}} for number, box in state["_boxes"].items()}
        return open_game(state, self._last_event["at"])

    @cached_property
    def _reviews(self) -> dict[str, list[str]]:
        return (self.may_read and cache.load(self.root, REVIEWS, self._last_event["hash"])) or {}


def _is_ignored_by_reviews(effect: Effect) -> bool:
    """Returns whether an effect is one that reviews ignore, such as a vote or a note."""
    path = path_of(effect)
    if op_of(effect) == "note" or path[0] in ("void", "_expected") or path == ["_draws", "salt"]:
        return True
    return [path[0], *path[2:3]] in (["proposals", "votes"], ["_boxes", "seals"])


_latest: WeakKeyDictionary[Ledger, Previews] = WeakKeyDictionary()


def previews_of(ledger: Ledger, cached: bool = True) -> Previews:
    """Returns the previews of the game as it stands. Unless `cached`, nothing on disk is read or written."""
    known = _latest.get(ledger)
    if known is None or known.head != ledger.journal.head or (known.may_read and not cached):
        known = _latest[ledger] = Previews(ledger, cached)
    return known


def _soonest_first(state: State) -> list[str]:
    proposals = state["proposals"]
    live = (slug for slug in state["_undecided"] if proposals[slug]["status"] in ("pending", "open"))
    return sorted(live, key=lambda slug: proposals[slug]["closes"] or "later")


def _fairly_ordered(state: State) -> list[str]:
    """Returns each author's first proposal, then each one's second, so that nobody crowds the others out."""
    made: Counter[str] = Counter()
    turns = {}
    for slug in _soonest_first(state):
        author = state["proposals"][slug]["author"]
        turns[slug] = made[author]
        made[author] += 1
    return sorted(turns, key=turns.__getitem__)


def _preview_each(game: Game, slugs: list[str]) -> dict[str, Prospect]:
    work, clashes = Work(), find_clashes(game)
    found = {}
    for slug in slugs:
        its_clashes = clashes.get(slug, [])
        if work.steps >= MAX_STEPS:
            found[slug] = _without_preview(game, slug, its_clashes, NOT_PREVIEWED)
            continue
        try:
            is_in_the_open = game.state["proposals"][slug]["status"] == "open" and not boxes_of(
                game.state, slug
            )
            outlook = preview_close(game, slug, work) if is_in_the_open else None
            today, absent = preview_changes(game, slug, work), yet_to_vote(game, slug, work)
            found[slug] = Prospect(today, outlook, absent, its_clashes)
        except Exception as error:
            report_caught(error, f"The preview of proposal {game.state['proposals'][slug]['number']}")
            found[slug] = _without_preview(game, slug, its_clashes, FAILED)
    return found


def _without_preview(game: Game, slug: str, clashes: list[Clash], why: str) -> Prospect:
    proposal = game.state["proposals"][slug]
    voters = active_handles(game.state) if proposal["status"] == "open" else []
    absent = [handle for handle in voters if handle not in proposal["votes"]]
    return Prospect(ChangesPreview(applies=False, warnings=[why]), None, absent, clashes, is_previewed=False)


def _from_json(saved: Any) -> Prospect:
    today, outlook = saved["today"], saved["outlook"]
    rules = [RuleChange(*change) for change in today["rule_changes"]]
    return Prospect(
        ChangesPreview(_lines(today["lines"]), rules, today["applies"], today["warnings"]),
        outlook and ClosePreview(outlook["status"], outlook["tally"], _lines(outlook["lines"])),
        saved["absent"],
        [Clash(*clash) for clash in saved["clashes"]],
        saved["is_previewed"],
    )


def _lines(saved: Any) -> list[Line]:
    return [Line(*line) for line in saved]
