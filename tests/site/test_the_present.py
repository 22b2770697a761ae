"""What the pages say of the game as it stands agrees with the state, and from page to page."""

import re

import pytest
import vobject

from support import Table
from support.sites import broken_links, build, read

BY_HAND = "This rule has no code, so the players apply it by hand."


@pytest.fixture(scope="module")
def suber(tmp_path_factory):
    """di did not vote on the first proposal, and has left since. The second is open."""
    table = Table(tmp_path_factory.mktemp("present") / "game", "suber", ["ada", "bo", "cy", "di"])
    table.propose("wage", "ada", [{"enact": "Wage", "text": "Everyone gets 5 points a week."}])
    table.vote("wage", ada="FOR", bo="FOR", cy="FOR")
    table.tally(7.5)
    table.write("players/di/leave.md", move="leave")
    table.propose("tea", "bo", [{"enact": "Tea", "text": "Tea is served.", "code": "CUPS = 2"}])
    table.vote("tea", cy="FOR")
    table.tally()
    assert table.state()["void"] == []
    return build(table.root)


def test_a_player_who_has_left_is_not_counted(suber):
    assert "3 players, in full" in read(suber).text


def test_a_count_names_whoever_did_not_vote(suber):
    page = read(suber, "proposals/wage").text
    assert "3 of 4" in page and "Did not vote: di" in page


def test_a_rule_with_no_code_is_marked_as_applied_by_hand(suber):
    assert BY_HAND in read(suber, "proposals/wage").text and BY_HAND in read(suber, "rules/106").text
    assert BY_HAND in (suber.parent / "proposals/wage/README.md").read_text()
    assert "by hand" not in read(suber, "proposals/tea").text


def test_the_list_has_each_close_and_who_has_voted(suber):
    assert re.search(
        r"Tea bo open.* Voting until 2025-01-15 [^.]*\. Voted: cy\.", read(suber, "proposals").text
    )


def test_the_calendar_has_one_event_for_a_close_and_the_votes_that_it_awaits(suber):
    (event,) = vobject.readOne((suber / "deadlines.ics").read_text(encoding="utf-8")).contents["vevent"]
    assert event.summary.value == "Voting closes on proposal 302, “Tea”"


def test_a_vote_that_a_rule_has_changed_reads_the_same_on_both_pages(table):
    table.propose("tea", "di")
    table.vote("tea", ada="LOYAL")
    table.tally()
    site = build(table.root)
    for url in ("", "proposals/tea"):
        assert re.search("1 LOYAL.* ada's LOYAL counts as NONE", read(site, url).text), url


def test_a_pending_proposal_offers_the_moves_that_the_rules_would_take(paranoia):
    paranoia.propose("later", "bo", opens="later")
    paranoia.propose("now", "bo")
    paranoia.tally()
    site = build(paranoia.root)
    assert "../../play/open/?proposal=later" in read(site, "proposals/later").links
    assert "play/open" not in " ".join(read(site, "proposals/now").links)
    assert broken_links(site) == []


@pytest.mark.slow
def test_a_cards_words_say_what_was_alleged_and_that_a_verdict_is_final(game):
    reports, cases = (
        read(game("paranoia") / "site", f"records/{name}").text for name in ("reports", "cases")
    )
    assert "frown at the canteen soup" in reports.partition("In full")[2].partition("History")[0]
    assert re.search("Case 1 won the game.*Final yes", cases)
