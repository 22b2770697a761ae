"""The auctions, elections and other timed affairs that are running, as the pages show them."""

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


def note_affairs(site: Site, entry: Entry) -> None:
    """Keeps the number of the entry that started each affair, until the affair ends."""
    for affair in ended_by(entry, site.state):
        site.gathered.affair_starts.pop(affair.key, None)
    for affair in started_by(entry, site.state):
        site.gathered.affair_starts[affair.key] = entry["n"]


def running_affairs(site: Site) -> list[RunningAffair]:
    """Returns those that players take part in and then the mere clocks, each the soonest to end first."""
    found = []
    for affair in running(site.game):
        number = site.gathered.affair_starts.get(affair.key)
        start = site.ledger.read(number) if number else None
        title, rule = title_of(affair, start, site.state), site.state["rules"].get(str(affair.rule))
        title = rule["title"] if rule and title == affair.words else title
        moves = moves_for(affair, site.game, start)
        found.append(RunningAffair(affair, title, number, moves, sealers_of(affair, site.state)))
    return sorted(found, key=lambda each: not each.moves)
