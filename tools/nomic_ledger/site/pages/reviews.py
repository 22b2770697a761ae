"""The warnings on a proposal's page, with those that simulated play finds. That is slow, so it is cached."""

from functools import cached_property

from nomic_ledger.game.core import Game
from nomic_ledger.game.model.effects import Effect, op_of, path_of
from nomic_ledger.game.model.entries import Entry
from nomic_ledger.game.steps import open_game
from nomic_ledger.ledger import cache
from nomic_ledger.ledger.ledger import Ledger
from nomic_ledger.report.previews import FAILED, MAX_REVIEWS, Prospect, fairly_ordered
from nomic_ledger.unforeseen import report_caught

CACHE = "reviews"
NOT_REVIEWED = "So many proposals are undecided that this one has not yet been tried in simulated play."


class Reviews:
    def __init__(self, ledger: Ledger) -> None:
        self.root, self.state, self.journal = ledger.root, ledger.state, ledger.journal
        changing = [slug for slug in fairly_ordered(self.state) if self.state["proposals"][slug]["changes"]]
        self._to_review = changing[:MAX_REVIEWS]

    def warnings(self, slug: str, prospect: Prospect) -> list[str]:
        """Returns a proposal's warnings. That it is only prose is none here, since its page says so."""
        proposal = self.state["proposals"][slug]
        if not prospect.is_previewed:
            return prospect.warnings
        if not proposal["changes"]:
            return []
        if slug not in self._to_review:
            return [*prospect.warnings, NOT_REVIEWED]
        if slug not in self._reviews:
            from nomic_ledger.playtest.review import review  # slow to import, and most builds need none

            try:
                self._reviews[slug] = review(self._before_votes, slug)
            except Exception as error:
                report_caught(error, f"The review of proposal {proposal['number']}")
                return [*prospect.warnings, FAILED]
            cache.store(self.root, CACHE, self._reviews, self._last_event["hash"])
        return list(dict.fromkeys(prospect.warnings + self._reviews[slug]))

    @cached_property
    def _last_event(self) -> Entry:
        """The last entry that did more than cast votes. A review stands until there is another."""
        entries = map(self.journal.read, range(self.journal.count, 0, -1))
        return next(entry for entry in entries if not all(map(_is_ignored_by_reviews, entry["effects"])))

    @cached_property
    def _before_votes(self) -> Game:
        """The game at that entry, but with no votes, so that a review is the same whenever it is made."""
        state = self.state.copy()
        state["proposals"] = state["proposals"].copy()
        for slug in state["_undecided"]:
            state["proposals"][slug] = {**state["proposals"][slug], "votes": {}}
        state["_draws"], state["_expected"], state["void"] = {**state["_draws"], "salt": ""}, {}, []
        state["_boxes"] = {number: {**box, "seals": {}} for number, box in state["_boxes"].items()}
        return open_game(state, self._last_event["at"])

    @cached_property
    def _reviews(self) -> dict[str, list[str]]:
        return cache.load(self.root, CACHE, self._last_event["hash"]) or {}


def _is_ignored_by_reviews(effect: Effect) -> bool:
    """Returns whether an effect is one that reviews ignore, such as a vote or a note."""
    path = path_of(effect)
    if op_of(effect) == "note" or path[0] in ("void", "_expected") or path == ["_draws", "salt"]:
        return True
    return [path[0], *path[2:3]] in (["proposals", "votes"], ["_boxes", "seals"])
