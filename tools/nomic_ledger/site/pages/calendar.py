"""The calendar of what is due: deadlines, and the moves that the game is waiting for."""

from collections.abc import Iterator
from datetime import date, datetime, timedelta
from itertools import islice
from typing import NamedTuple
from urllib.parse import quote
from uuid import uuid5

from nomic_ledger.game.explain.headlines import deadline_words, expectation_words
from nomic_ledger.game.state.times import moment_of
from nomic_ledger.ledger.cache import stamp_of
from nomic_ledger.moves.characters import reveal
from nomic_ledger.site.html.page import Attachment, SitePart
from nomic_ledger.site.html.view import Site, form_url
from nomic_ledger.site.pages.affairs import RunningAffair

CALENDAR = "deadlines.ics"
MAX_EVENTS = 1_000  # of each sort, soonest first


class CalendarEvent(NamedTuple):
    name: str  # the same for as long as it is the same event
    sequence: int  # the entry that last set its time, so it rises whenever that changes
    start: date  # a time, or a whole day
    words: str
    url: str
    deadline: tuple[str, str]  # its time and what it is about; things that share these are one event


def _deadlines(site: Site, affairs: list[RunningAffair]) -> Iterator[CalendarEvent]:
    ends = {each.affair.key: each.affair for each in affairs}
    for key, deadline in sorted(site.state["_deadlines"].items(), key=lambda item: item[1]["at"]):
        slug, affair = deadline.get("proposal"), ends.get(deadline.get("box", key))
        if slug or affair:
            yield CalendarEvent(
                f"{deadline['event']}/{slug or key}",  # a vote whose close is moved stays one event
                site.gathered.last_set.get(f"_deadlines/{key}", 0),
                moment_of(deadline["at"]),
                affair.words if affair else deadline_words(deadline, site.state),
                f"proposals/{quote(slug)}/" if slug else "",
                (deadline["at"], slug or key),
            )


def _expected(site: Site) -> Iterator[CalendarEvent]:
    for key, expected in sorted(site.state["_expected"].items(), key=lambda item: item[1]["by"] or "later"):
        name, by, inputs = f"_expected/{key}", expected["by"], expected["inputs"]
        yield CalendarEvent(
            name,
            site.gathered.last_set.get(name, 0),
            moment_of(by) if by else moment_of(expected["since"]).date(),
            expectation_words(expected, site.state),
            form_url(expected, site.state),
            (by or key, str(inputs.get("proposal") or [expected["move"], inputs])),
        )


def calendar_part(site: Site, affairs: list[RunningAffair]) -> SitePart:
    keys = [each.affair.key for each in affairs]
    stamp = stamp_of(site.state["_deadlines"], site.state["_expected"], site.gathered.last_set, keys)
    return SitePart(CALENDAR, "Calendar", lambda: [_calendar(site, affairs)], stamp)


def _calendar(site: Site, affairs: list[RunningAffair]) -> Attachment:
    # It is slow to import, and most builds keep the calendar that they have.
    from icalendar import Calendar, Event, Timezone, TimezoneStandard

    file = Calendar({"prodid": "-//nomic-ledger//deadlines//EN", "version": "2.0"})
    file.add("x-wr-calname", site.name)
    zone, standard = Timezone({"tzid": "UTC"}), TimezoneStandard()
    standard.add("dtstart", datetime(1970, 1, 1))
    standard.add("tzoffsetfrom", timedelta())
    standard.add("tzoffsetto", timedelta())
    zone.add_component(standard)
    file.add_component(zone)  # RFC 5545 allows no calendar without a component, even when nothing is due
    events: dict[tuple[str, str], list[CalendarEvent]] = {}
    for sort in (_deadlines(site, affairs), _expected(site)):
        for due in islice(sort, MAX_EVENTS):
            events.setdefault(due.deadline, []).append(due)
    for due, *others in events.values():
        file.add_component(event := Event())
        for name, value in _properties(site, due, others):
            event.add(name, value)
    return Attachment(CALENDAR, bytes(file.to_ical()))


def _properties(site: Site, due: CalendarEvent, others: list[CalendarEvent]) -> Iterator[tuple[str, object]]:
    """Yields an event's properties. The other things that are due with it go in its description."""
    yield "uid", str(uuid5(site.game_id, due.name))
    yield "sequence", due.sequence
    yield "dtstamp", moment_of(site.ledger.read(max(due.sequence, 1))["at"])
    yield "dtstart", due.start
    yield "summary", " ".join(reveal(due.words).split())
    lines = [reveal(each.words) for each in others]
    if site.url:
        yield "url", site.url + due.url
        lines.insert(0, site.url + due.url)  # many calendars do not show the URL
    if lines:
        yield "description", "\n".join(lines)
