"""A game that is played in words: proposals that are read, acts, hand-kept tables and cases."""

import re

import pytest

from support import Table
from support.sites import broken_links, build, html_of, read

KEEPS = {
    "wood": 10,
    "bag": {"type": "table"},
    "deals": {"owner": "game", "columns": {"buyer": "player", "price": 0, "terms": "text"}},
}
PROCEDURE = """
allow_acts()
field("game", "cases", Table(), each="Case {key}", summary="{statement}")

@answer("recorder")
def owner(of):
    return of

@move("call", statement=Text(), cites=List(Rule(), default=[]))
def call(statement, cites):
    game.cases[len(game.cases) + 1] = {"statement": statement, "rules": cites}
"""


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    table = Table(tmp_path_factory.mktemp("prose") / "game", players=["ada", "bo"])
    rules = [
        {"enact": "Trade", "text": "Players may trade for five days.", "keeps": KEEPS},
        {"enact": "Procedure", "text": "Players act, and call cases.", "code": PROCEDURE},
    ]
    table.write("players/ada/rules.md", move="repair", reason="Set up", changes=rules)
    sale = [
        {"player": "bo", "add": {"wood": 3}},
        {"game": {"deals": {"Timber": {"buyer": "bo", "price": 4}}}},
    ]
    table.write(
        "players/ada/sell.md", move="act", rule=7, add={"wood": -3}, changes=sale, body="I sell Bo timber."
    )
    table.write("players/bo/agree.md", move="agree", act=1)
    table.write("players/bo/find.md", move="act", add={"bag": {"Axe": 1, "Rope": 2}}, body="I rummage.")
    table.write("players/bo/sing.md", move="act", rule=7, add={"wood": 1}, body="I whistle up a log.")
    table.write("players/bo/undo.md", move="undo", act=3)
    swap = [{"player": "bo", "add": {"wood": "1d6", "bag": {"Axe": -1}}}]
    table.write("players/ada/swap.md", move="act", add={"bag": {"Axe": 1}}, changes=swap, body="Your axe?")
    table.write("players/bo/call.md", move="call", statement="Logs are wood.", cites=[7])
    table.write("players/ada/call.md", move="call", statement="Rule 7 forbids whistling.")
    table.write("players/ada/other.md", move="call", statement="Rule 3 is fair.")
    table.propose("longer", "ada", body='Amend Rule 7 by replacing "five" with "six". Give Bo five points.')
    table.propose("maybe", "bo", body="If Ada agrees, repeal Rule 7.")
    table.tally()
    assert table.state()["void"] == []
    return build(table.root)


def test_no_link_is_broken(club):
    assert broken_links(club) == []


def test_an_instruction_stands_beside_its_diff(club):
    page = read(club, "proposals/longer").text
    assert re.search(
        r'Amend Rule 7\. Amend Rule 7 by replacing "five" with "six"\.? Text .* five six days', page
    )
    assert "Left to the players. Give Bo five points." in page
    markdown = (club.parent / "proposals/longer/README.md").read_text()
    assert "> Amend Rule 7 by replacing" in markdown and "**Left to the players.**" in markdown


def test_what_was_not_understood_is_quoted(club):
    assert re.search("Not understood.*If Ada agrees, repeal Rule 7", read(club, "proposals/maybe").text)


def test_an_act_is_in_the_chronicle_and_in_both_statements_in_its_own_words(club):
    assert re.search("ada offers act 1 .*I sell Bo timber", read(club, "chronicle").text)
    for handle, change in {"ada": "\u22123", "bo": r"\+3"}.items():
        assert re.search(f"Wood {change} act 1 .*“I sell Bo timber.”", read(club, f"players/{handle}").text)


@pytest.mark.parametrize("url", ["", "players/bo"])
def test_whoever_is_asked_to_agree_is_told_to_what_and_can_turn_it_down(club, url):
    page = read(club, url)
    terms = "adds 1 Axe to ada's bag, adds 1d6 to bo's wood and takes 1 Axe from bo's bag"
    assert f"It is ada's act, which {terms}." in page.text and "Agree as bo Turn it down" in page.text
    assert any(link.endswith("play/undo/?act=4&player=bo") for link in page.links)


def test_the_news_of_an_act_quotes_it(club):
    assert "ada offers act 4: “Your axe?”" in read(club, "").text


def test_a_rule_lists_the_acts_and_the_cases_that_cite_it(club):
    page = read(club, "rules/7")
    assert "Case 2: Rule 7 forbids whistling. Case 1: Logs are wood. Acts" in page.text
    assert re.search(r"\(act 3\) undone .*whistle up a log.*act 1 .*I sell Bo timber", page.text)
    assert "rummage" not in page.text and "../../records/cases/#record-1" in page.links


def test_hand_kept_tables_are_tables(club):
    assert "Name Amount Axe 1 Rope 2" in read(club, "players/bo").text
    assert "Entry Buyer Price Terms Timber bo 4" in read(club, "records/deals").text
    assert "<th>Amount</th>" in html_of(club, "players/bo")
