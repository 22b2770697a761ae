"""Take every source's moves into a ledger in one order of time, for a check as for a tally."""

import heapq

from nomic_ledger.forge.sources import merges, posts, pull_votes
from nomic_ledger.forge.sources.desk import Arrival, Desk, Hold, Source
from nomic_ledger.forge.sources.inbox import MERGE
from nomic_ledger.game.model.forge import takes_comments
from nomic_ledger.game.state.boxes import awaits_a_key

SOURCES: tuple[Source, ...] = (merges.arrivals, pull_votes.arrivals, posts.arrivals)


def take_in_order(desk: Desk) -> Desk:
    """Take all that happened up to the desk's time, and run the deadlines that are due by then."""
    ledger = desk.ledger
    ledger.bring_forward()
    for arrival in heapq.merge(*(list(source(desk)) for source in SOURCES), key=lambda each: each.order):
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
    """A repair may be the only way on. What came before one is let through, so as not to become late."""
    ledger = desk.ledger
    if not awaits_a_key(ledger.state):
        return False
    merged = [merges.moves_in(ledger, desk.git, landing) for landing in desk.landings]
    if any(move.kind == "repair" for moves in merged for move in moves):
        return False
    return arrival.order[1] != MERGE or any(map(ledger.must_wait, merged[0]))
