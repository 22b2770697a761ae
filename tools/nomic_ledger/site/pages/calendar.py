"""The calendar of what is due: deadlines, and the moves that the game is waiting for."""

from collections.abc import Iterator
from datetime import date, datetime, timedelta
from itertools import islice
from typing import NamedTuple
from urllib.parse import quote
from uuid import uuid5

from icalendar import Calendar, Event, Timezone, TimezoneStandard

from nomic_ledger.game.explain.headlines import deadline_words, expectation_words
from nomic_ledger.game.model.effects import op_of, path_of
from nomic_ledger.game.model.entries import Entry
from nomic_ledger.game.state.times import moment_of
from nomic_ledger.moves.characters import reveal
from nomic_ledger.site.html.page import Attachment
from nomic_ledger.site.html.view import Site, form_url
from nomic_ledger.site.pages.affairs import RunningAffairs

MAX_EVENTS = 1_000  # of each sort, soonest first
TIMED = ("_deadlines", "_expected")


class Due(NamedTuple):
    name: str  # the same for as long as it is the same event
    sequence: int  # rises whenever its time changes
    start: date  # a time, or a whole day
    words: str
    url: str
    deadline: tuple[str, str]  # its time and what it is about; things that share these are one event


def note_times(entry: Entry, last_set: dict[str, int]) -> None:
    """Keep track of the entry that last set each time. Its number serves as the event's sequence."""
    for effect in entry["effects"]:
        path = path_of(effect)
        if len(path) >= 2 and path[0] in TIMED:
            if op_of(effect) == "del" and len(path) == 2:
                last_set.pop(f"{path[0]}/{path[1]}", None)
            else:
                last_set[f"{path[0]}/{path[1]}"] = entry["n"]


def _deadlines(site: Site, affairs: RunningAffairs, last_set: dict[str, int]) -> Iterator[Due]:
    ends = {each.affair.key: each.affair for each in affairs.running}
    for key, deadline in sorted(site.state["_deadlines"].items(), key=lambda item: item[1]["at"]):
        slug, affair = deadline.get("proposal"), ends.get(deadline.get("box", key))
        if slug or affair:
            yield Due(
                f"{deadline['event']}/{slug or key}",  # a vote whose close is moved stays one event
                last_set.get(f"_deadlines/{key}", 0),
                moment_of(deadline["at"]),
                affair.words if affair else deadline_words(deadline, site.state),
                f"proposals/{quote(slug)}/" if slug else "",
                (deadline["at"], slug or key),
            )


def _expected(site: Site, last_set: dict[str, int]) -> Iterator[Due]:
    for key, expected in sorted(site.state["_expected"].items(), key=lambda item: item[1]["by"] or "later"):
        name, by, inputs = f"_expected/{key}", expected["by"], expected["inputs"]
        yield Due(
            name,
            last_set.get(name, 0),
            moment_of(by) if by else moment_of(expected["since"]).date(),
            expectation_words(expected, site.state),
            form_url(expected, site.state),
            (by or key, str(inputs.get("proposal") or [expected["move"], inputs])),
        )


def _event(site: Site, dues: list[Due]) -> Event:
    event, (due, *others) = Event(), dues
    event.add("uid", str(uuid5(site.game_id, due.name)))
    event.add("sequence", due.sequence)
    event.add("dtstamp", moment_of(site.ledger.index.at))
    event.add("dtstart", due.start)
    event.add("summary", " ".join(reveal(due.words).split()))
    if site.url:
        event.add("url", site.url + due.url)
    # Many calendars do not show the URL.
    if lines := [*([site.url + due.url] if site.url else []), *(reveal(each.words) for each in others)]:
        event.add("description", "\n".join(lines))
    return event


def _utc() -> Timezone:
    zone, standard = Timezone(), TimezoneStandard()
    zone.add("tzid", "UTC")
    standard.add("dtstart", datetime(1970, 1, 1))
    standard.add("tzoffsetfrom", timedelta())
    standard.add("tzoffsetto", timedelta())
    zone.add_component(standard)
    return zone


def calendar(site: Site, affairs: RunningAffairs, last_set: dict[str, int]) -> Attachment:
    file = Calendar()
    file.add("prodid", "-//nomic-ledger//deadlines//EN")
    file.add("version", "2.0")
    file.add("x-wr-calname", site.name)
    file.add_component(_utc())  # RFC 5545 allows no calendar without a component, even when nothing is due
    events: dict[tuple[str, str], list[Due]] = {}
    for sort in (_deadlines(site, affairs, last_set), _expected(site, last_set)):
        for due in islice(sort, MAX_EVENTS):
            events.setdefault(due.deadline, []).append(due)
    for dues in events.values():
        file.add_component(_event(site, dues))
    return Attachment("deadlines.ics", bytes(file.to_ical()))
