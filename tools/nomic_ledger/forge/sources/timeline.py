"""The list of sources. Their moves are taken in one order of time, for a check as for a tally."""

import heapq
from collections.abc import Iterable
from typing import Protocol

from nomic_ledger.forge.audit.claims import Evidence
from nomic_ledger.forge.receiving.desk import Arrival, Desk, Hold
from nomic_ledger.forge.receiving.inbox import MERGE
from nomic_ledger.forge.sources import merges, posts, pull_votes
from nomic_ledger.game.model.entries import Entry
from nomic_ledger.game.model.forge import Receipt, takes_comments
from nomic_ledger.game.state.boxes import awaits_a_key
from nomic_ledger.game.state.times import later
from nomic_ledger.ledger.journal import Tampered

CLOCK_SLACK = 60


class Source(Protocol):
    """One way in which moves arrive: a module with these four functions.

    A new one gives its moves to `Desk.put`, with its own name under `via` in their receipts.
    """

    def arrivals(self, desk: Desk) -> Iterable[Arrival]:
        """Returns what the ledger has yet to take, in order."""

    def made(self, receipt: Receipt) -> bool:
        """Whether a receipt is one of this source's."""

    def origin(self, receipt: Receipt) -> str:
        """Returns where a move was sent, as in "issue 12", with no player's text. Empty if nowhere."""

    def audit(self, evidence: Evidence, entries: list[Entry]) -> Iterable[tuple[Entry, str | None]]:
        """Raises Tampered if the forge contradicts an entry. Yields each, with why it cannot be checked."""


SOURCES: tuple[Source, ...] = (merges, pull_votes, posts)


def take_in_order(desk: Desk) -> Desk:
    """Take all that happened up to the desk's time, and run the deadlines that are due by then."""
    ledger = desk.ledger
    ledger.bring_forward()
    found = [list(source.arrivals(desk)) for source in SOURCES]
    for arrival in heapq.merge(*found, key=lambda each: each.order):
        at = arrival.order[0]
        # Only a comment can surface late, so without them nothing has to wait out the forge's grace.
        if at > desk.until and takes_comments(ledger.state["_forge"]):
            break
        ledger.advance(max(at, ledger.index.at))
        try:
            if _waits_for_a_key(desk, arrival):
                raise Hold
            arrival.take()
        except Hold:
            desk.until = min(desk.until, max(at, ledger.index.at))
            break
    ledger.advance(desk.until)
    return desk


def _waits_for_a_key(desk: Desk, arrival: Arrival) -> bool:
    """Whether an arrival must wait, because a close before it lacks its key.

    A repair may be the only way on. What came before one is let through, so as not to become late.
    """
    ledger = desk.ledger
    if not awaits_a_key(ledger.state):
        return False
    merged = [merges.moves_in(ledger, desk.git, landing) for landing in desk.landings]
    if any(move.kind == "repair" for moves in merged for move in moves):
        return False
    return arrival.order[1] != MERGE or any(map(ledger.must_wait, merged[0]))


def origin_of(receipt: Receipt) -> str:
    return next(source.origin(receipt) for source in SOURCES if source.made(receipt))


def hold_to_forge(evidence: Evidence) -> list[tuple[int, str]]:
    """Raises Tampered where the forge contradicts a receipt. Returns the entries that it no longer shows."""
    claims, journal = evidence.claims, evidence.journal
    if claims.last_time > later(evidence.forge.now(), CLOCK_SLACK):
        raise Tampered(*journal.place_of(journal.count), "This entry is dated in the future.")
    for entry in claims.entries:
        if not any(source.made(entry["receipt"]) for source in SOURCES):
            raise evidence.caught(entry, "has a receipt that no source of moves makes")
    unchecked: list[tuple[int, str]] = []
    for source in SOURCES:
        if entries := [entry for entry in claims.entries if source.made(entry["receipt"])]:
            unchecked += [(entry["n"], why) for entry, why in source.audit(evidence, entries) if why]
    return sorted(unchecked)
