"""The auctions, elections and other timed affairs that are running, as the pages show them."""

from functools import cached_property
from typing import NamedTuple

from nomic_ledger.game.explain.affairs import (
    Affair,
    ended_by,
    moves_for,
    running,
    sealers_of,
    started_by,
    title_of,
)
from nomic_ledger.game.model.entries import Entry
from nomic_ledger.moves import Raw
from nomic_ledger.site.html.view import Site


class RunningAffair(NamedTuple):
    affair: Affair
    title: str
    start: int | None  # the entry that started it, unless it only repeats an earlier one
    moves: dict[str, dict[str, Raw]]
    sealers: list[str]


class RunningAffairs:
    def __init__(self, site: Site, starts: dict[str, int]) -> None:
        self.site, self.starts = site, starts

    def add(self, entry: Entry) -> None:
        for affair in ended_by(entry, self.site.state):
            self.starts.pop(affair.key, None)
        for affair in started_by(entry, self.site.state):
            self.starts[affair.key] = entry["n"]

    @cached_property
    def running(self) -> list[RunningAffair]:
        """Those that players take part in and then the mere clocks, each the soonest to end first."""
        site = self.site
        found = site.failures.attempt(
            "Listing what is running", lambda: list(map(self._shown, running(site.game)))
        )
        return sorted(found or [], key=lambda each: not each.moves)

    def _shown(self, affair: Affair) -> RunningAffair:
        site, number = self.site, self.starts.get(affair.key)
        start = site.ledger.read(number) if number else None
        title, rule = title_of(affair, start, site.state), site.state["rules"].get(str(affair.rule))
        title = rule["title"] if rule and title == affair.words else title
        return RunningAffair(
            affair, title, number, moves_for(affair, site.game, start), sealers_of(affair, site.state)
        )
