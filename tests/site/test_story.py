"""The pages say what happened, and why."""

import json
import re
from collections import Counter

import pytest

from support import Table
from support.sites import broken_links, build, html_of, read

PLAYERS = ["ada", "bo", "cy", "di", "ed"]


@pytest.fixture(scope="module")
def macronomic(tmp_path_factory):
    """Proposal 1 is decided while ada, bo and cy are the Party. By the end di has taken cy's seat."""
    table = Table(tmp_path_factory.mktemp("story") / "game", players=PLAYERS)
    table.propose("tea", "di")
    table.vote("tea", ada="FOR", bo="FOR", cy="LOYAL", di="LOYAL")
    table.tally(15)
    field = 'field("rule", "colour", Choice(["Red", "Blue"]))'
    table.adopt("brisk", "ada", [{"amend": 3, "settings": {"voting_days": 5}}, {"repeal": 6}])
    table.adopt("colours", "ada", [{"enact": "Colours", "text": "Rules have colours.", "code": field}])
    changes = [
        {"player": "di", "add": {"loyalty": 50}},
        {"proposal": "colours", "set": {"status": "rejected"}},
    ]
    table.write("players/ada/fix.md", move="repair", reason="A lost bet", changes=changes)
    table.write("players/di/coup.md", move="challenge", member="cy")
    table.propose("dropped", "ed")
    table.write(
        "players/ada/drop.md", move="repair", reason="Spam", changes=[{"run": 'reject(proposal("dropped"))'}]
    )
    table.propose("open", "ed")
    table.vote("open", ada="FOR", bo="PERHAPS", ed="AGAINST")
    table.tally()
    assert table.state()["players"]["di"]["party"]
    return build(table.root)


@pytest.fixture(scope="module")
def paranoia(tmp_path_factory):
    table = Table(tmp_path_factory.mktemp("story") / "game", "paranoia", players=PLAYERS[:3])
    call = {"move": "call", "statement": "Nobody can tell who leads.", "paradox": True}
    table.write("players/cy/call.md", **call, body="The *ledger* is silent on quokkas.")
    table.tally()
    judge = table.state()["game"]["cases"]["1"]["judge"]
    table.write(f"players/{judge}/judge.md", move="judge", case=1, verdict=True, body="Wombats persuade me.")
    table.tally()
    assert table.state()["winners"] == ["cy"]
    return build(table.root)


def votes_on(site, slug):
    """Each row of a proposal's votes, without its time."""
    rows = re.findall(
        "<p>(.*?)</p>", html_of(site, f"proposals/{slug}").split('"voters">')[1].split("</div>")[0]
    )
    return [" ".join(re.sub(r"<time>.*?</time>|<[^>]*>", "", row).split()) for row in rows]


def test_a_tally_can_be_done_again_from_its_page(macronomic):
    rows = {row.split()[0]: row for row in votes_on(macronomic, "tea")}
    assert [handle for handle, row in rows.items() if "in the Party" in row] == ["ada", "bo", "cy"]
    assert rows["di"].startswith("di LOYAL counted as FOR")
    assert rows["cy"].startswith("cy LOYAL counted as NONE") and "Party member" in rows["cy"]
    counted = Counter(re.findall("(?:^[a-z]+|counted as) ([A-Z]+)", row)[-1] for row in rows.values())
    page = read(macronomic, "proposals/tea")
    assert f"The final count: {counted['FOR']} FOR, {counted['AGAINST']} AGAINST" in page.text
    assert "as cast: 2 FOR 2 LOYAL" in page.text
    assert "A majority of the Party voted FOR" in page.text
    assert any(link.startswith("../../rules/as-of/?on=2025-01-15T") for link in page.links)


def test_the_home_page_names_who_voted_and_whose_vote_was_refused(macronomic):
    home = read(macronomic)
    assert "1 FOR: ada 1 AGAINST: ed Refused: bo's latest vote. Yet to vote: bo, cy, di" in home.text
    (link,) = [link for link in read(macronomic, "proposals/open").links if "chronicle" in link]
    assert (
        "PERHAPS" in html_of(macronomic, "chronicle/1").partition(f'id="{link.partition("#")[2]}"')[2][:900]
    )


@pytest.mark.slow
def test_nobody_in_a_crowd_is_left_unnamed(tmp_path):
    crowd = [f"p{number}" for number in range(39)]
    table = Table(tmp_path / "game", players=crowd)
    table.propose("tea", "p0")
    table.tally()
    assert re.search(f"Yet to vote: {'.*'.join(crowd)}", read(build(table.root)).text)


def test_a_statement_gives_each_reason(macronomic, paranoia):
    statement = read(macronomic, "players/di").text
    for line in ("Loyalty +1 voted LOYAL", "Loyalty +2 wrote an adopted proposal", "Loyalty +50 A lost bet"):
        assert line in statement
    assert "Loyalty \u22121 absent" in read(macronomic, "players/ed").text
    assert "was Infrared" not in read(paranoia, "players/ada").text


def test_statistics_count_each_close_once_and_nothing_else(macronomic):
    # Three closes, one of them overturned; 4, 5 and 5 votes from 5 players.
    assert "Adoption rate 67% Turnout 93%" in read(macronomic, "statistics").text
    assert "Dropped ed called off" in read(macronomic, "proposals").text


def test_an_old_version_is_as_it_was(macronomic):
    history = read(macronomic, "rules/3").text.partition("History")[2]
    assert "Voting days 7 5" in history and "Colour" not in history
    _, newer, older = history.split("The text of this version")
    assert "1. Whoever voted LOYAL" in newer and "4. Whoever voted NONE" in older
    assert "Colour: Red" in read(macronomic, "rules/3").text


def test_a_repealed_rule_does_not_claim_to_run(macronomic):
    page = read(macronomic, "rules/6").text
    assert "This code no longer runs" in page and "what the tally runs" not in page


def test_a_case_has_its_argument_its_reasons_and_its_win(paranoia):
    page = read(paranoia, "records/cases").text
    case = page.partition("In full")[2].partition("History")[0]
    assert re.search("cy calls case 1 .*The ledger is silent on quokkas.* judges case 1 true .*Wombats", case)
    assert "Case 1 won the game for cy" in case and "\u203a" not in page
    documents = json.loads((paranoia / "search/search_index.json").read_bytes())["docs"]
    assert "records/cases/#record-1" in [each["location"] for each in documents if "Wombats" in each["text"]]
    assert broken_links(paranoia) == []


def test_a_win_and_a_result_are_in_the_news(macronomic, paranoia):
    assert "judges case 1 true; cy wins" in read(paranoia).text.partition("Lately")[2]
    assert "Proposal 3, “Colours”, is adopted, 5 FOR to 0 AGAINST" in read(macronomic).text


def test_two_amendments_that_clash_say_so_on_both_pages(table):
    for slug, words in (("sing", "sings for this game"), ("hum", "hums for this game")):
        table.propose(slug, "ada", [{"amend": 6, "replace": "speaks for this game", "with": words}])
    table.propose("apart", "bo", [{"amend": 4, "replace": "four legal", "with": "4 legal"}])
    table.tally()
    site = build(table.root)
    assert "../../proposals/hum/" in read(site, "proposals/sing").links
    assert "../../proposals/sing/" in read(site, "proposals/hum").links
    assert not [link for link in read(site, "proposals/apart").links if "/hum/" in link or "/sing/" in link]


def test_the_game_says_whom_it_is_waiting_for(paranoia_with_a_case):
    site, judge = paranoia_with_a_case
    for url, root in (("", "./"), (f"players/{judge}", "../../")):
        page = read(site, url)
        assert f"Waiting on {judge} is expected to" in page.text
        assert f"{root}play/judge/?case=1&player={judge}" in page.links
    assert "Waiting on" not in read(site, f"players/{next(each for each in PLAYERS if each != judge)}").text


@pytest.fixture
def paranoia_with_a_case(tmp_path):
    table = Table(tmp_path / "game", "paranoia", players=PLAYERS[:3])
    table.write("players/cy/call.md", move="call", statement="Tea is a meal.")
    table.tally()
    return build(table.root), table.state()["game"]["cases"]["1"]["judge"]
