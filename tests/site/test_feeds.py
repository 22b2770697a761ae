"""The feed and the calendar, read by parsers that had no part in writing them."""

from datetime import datetime

import feedparser
import pytest
import vobject

from support import Table, stamp
from support.sites import build

URL = "https://pages.invalid/club/"
DISPUTES = """
field("game", "disputes", Table())

@move("dispute")
def dispute(mover):
    game.disputes[mover] = "open"
    schedule("answer due", after(days=7), party=mover.handle)
    expect(player("bo"), "answer", by=after(days=7), party=mover)

@move("answer", party=Player())
def settle(party):
    game.disputes[party] = "answered"

@on("answer due")
def lapse(party):
    if game.disputes[party] == "open":
        game.disputes[party] = "lapsed"

@move("extend", proposal=Proposal())
def extend(proposal):
    close_voting(proposal, at=after(days=30))

@move("claim")
def claim(mover):
    win(mover)
"""


@pytest.fixture
def table(table, monkeypatch):
    monkeypatch.setenv("NOMIC_SITE_URL", URL)
    rule = {"enact": "Disputes", "text": "bo answers disputes.", "code": DISPUTES}
    table.write("players/ada/setup.md", move="repair", reason="Set up", changes=[rule])
    return table


def events_of(table):
    table.tally()
    calendar = vobject.readOne(
        (build(table.root) / "deadlines.ics").read_text(encoding="utf-8"), validate=True
    )
    assert list(calendar.components())
    return {event.summary.value: event for event in calendar.contents.get("vevent", [])}


def items_of(table):
    table.tally()
    feed = feedparser.parse((build(table.root) / "feed.xml").read_bytes())
    assert (feed.version, feed.bozo) == ("atom10", False)
    return feed.entries


def test_a_calendar_with_nothing_due_is_still_valid(table):
    assert events_of(table) == {}


def test_a_moved_close_is_the_same_event_with_a_higher_sequence(table):
    table.propose("tea", "ada")
    assert "Voting opens by this time on proposal 1, “Tea”" in events_of(table)
    table.tally(8)
    before = events_of(table)["Voting closes on proposal 1, “Tea”"]
    table.write("players/di/extend.md", day=9, move="extend", proposal="tea")
    after = events_of(table)["Voting closes on proposal 1, “Tea”"]
    assert after.uid.value == before.uid.value and int(after.sequence.value) > int(before.sequence.value)
    assert after.dtstart.value == datetime.fromisoformat(stamp(39))


def test_a_dispute_is_due_until_it_is_settled_and_then_is_no_news(table):
    table.write("players/di/dispute.md", day=1, move="dispute")
    events = events_of(table)
    ((summary, waiting),) = events.items()  # the wait and the event that times it are one deadline
    assert summary.startswith("bo is expected")
    assert waiting.url.value == f"{URL}play/answer/?party=di&player=bo"
    assert waiting.dtstart.value == datetime.fromisoformat(stamp(8))
    table.write("players/bo/answer.md", move="answer", party="di")
    assert events_of(table) == {}
    table.tally(9)
    assert items_of(table)[0].title.startswith("bo plays “answer”")


def test_a_title_gives_the_result_or_the_win(table):
    table.adopt("tea", "ada")
    table.write("players/di/claim.md", move="claim")
    win, result, *_ = items = items_of(table)
    assert (
        win.title.endswith("di wins") and result.title == "Proposal 1, “Tea”, is adopted, 5 FOR to 0 AGAINST"
    )
    assert all(item.summary and item.link.startswith(f"{URL}chronicle/") for item in items)


@pytest.mark.slow
def test_a_long_summary_keeps_its_count_and_marks_its_cut(tmp_path):
    table = Table(tmp_path / "game", players=[f"player-number-{number}" for number in range(45)])
    table.propose("tea", "player-number-0")
    table.vote("tea", **{f"player-number-{number}": "LOYAL" if number > 2 else "FOR" for number in range(45)})
    table.tally(15)
    summary = items_of(table)[0].summary
    assert summary.startswith("The count: 45 FOR, 0 AGAINST.") and summary.endswith(
        "…\nThere is more on the site."
    )
