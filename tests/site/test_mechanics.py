"""Sections, rounds, tables, boards, pauses and renumbered rules, as the site shows them."""

import re

import pytest
from playwright.sync_api import expect

from support import Table, run
from support.sites import broken_links, build, html_of, read

KEEPING = """
field("rule", "section", Text(), group=True)
field("game", "board", List(List(Text())), grid=True, label="The island")
field("game", "trades", List(), labels={"qty": "How many"})
field("player", "bag", Table(Whole()))

@on("rule starts")
def lay_out():
    game.board = [["~", "~", ""], ["", "ada", "~"]]
    game.trades = [{"seller": "ada", "qty": 2}, {"seller": "bo", "qty": 10}]

@move("finish")
def finish(mover):
    win(mover)
    end_round("The coin round")

@move("rest")
def rest():
    pause(after(days=10))

@answer("rule number")
def renumber(proposal, before):
    return 100 + proposal.number if before and before.title == "Internomic" else None
"""
COINS = 'field("player", "coins", Whole(default=7), score=True)\nfield("game", "mint", Whole(default=3))'


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    table = Table(tmp_path_factory.mktemp("mechanics") / "game", players=["ada", "bo"])
    table.adopt("keeping", "ada", [{"enact": "Keeping", "text": "Things are kept.", "code": KEEPING}])
    coins = {"enact": "Coins", "text": "Coins clink.", "section": "This round", "code": COINS}
    table.adopt(
        "coins", "ada", [coins, {"amend": 1, "section": "The Party"}, {"amend": 5, "section": "The Party"}]
    )
    table.write("players/bo/finish.md", move="finish")
    table.adopt("sweep", "ada", [{"repeal": 8, "retire": True}])
    table.adopt("reword", "bo", [{"amend": 6, "replace": "speaks", "with": "sings"}], body="See Rule 6.")
    table.write("players/bo/rest.md", move="rest")
    table.tally()
    assert table.state()["void"] == []
    build(table.root)
    return table.root


@pytest.fixture
def site(played):
    return played / "site"


def test_no_link_is_broken(site):
    assert broken_links(site) == []


def test_rules_are_grouped_by_section(site):
    found = re.findall(r'<h2 class="section">(.*?)<|id="rule-(\d+)"', html_of(site, "rules"))
    assert [section or int(number) for section, number in found] == [0, 2, 3, 4, 7, 104, "The Party", 1, 5]


def test_a_finished_round_keeps_its_winner_standings_and_rules(site):
    page = read(site, "rounds/1").text
    assert "was won by bo" in page and re.search(r"Player .*Coins.* bo winner .*7", page)
    assert "This round Rule 8 Coins" in page and "Rule 6 Internomic" in page and "sings" not in page
    assert "The coin round, won by bo" in read(site, "rounds").text
    assert "./rounds/" in read(site).links


def test_a_retired_field_leaves_the_pages_but_not_the_history(site):
    assert "Coins" not in read(site, "players").text and not (site / "records/mint").exists()
    assert "“Coins” is retired" in read(site, "proposals/sweep").text


def test_a_list_of_like_records_is_a_table_in_its_own_order(site):
    assert "Entry Seller How many No. 1 ada 2 No. 2 bo 10" in read(site, "records/trades").text


def test_a_grid_is_a_board_and_is_also_in_words(site):
    board = html_of(site, "records/board").partition('<table class="board"')[2].partition("</table>")[0]
    rows = [re.findall(r"<td[^>]*>(?:<a .*?>)?([^<]*)", row) for row in board.split("<tr>")[2:]]
    assert rows == [["~", "~", ""], ["", "ada", "~"]]
    words = "Row 1: ~ in columns 1 and 2. Row 2: ada in column 2; ~ in column 3."
    assert words in read(site, "records/board").text


def test_a_pause_is_on_the_home_page(site):
    assert "The game is paused until 2025-03-12" in read(site).text


def test_a_renumbered_rule_keeps_its_history_and_its_old_address(site):
    now, old = read(site, "rules/104"), read(site, "rules/6")
    assert "Was Rule 6" in now.text and "Rule 6 became Rule 104" in now.text
    assert "Enacted at the founding" in now.text
    assert (
        "This rule is now Rule 104" in old.text and "speaks" in old.text and "../../rules/104/" in old.links
    )
    proposal = read(site, "proposals/reword").text
    assert "speaks sings" in proposal and "By rule code" not in proposal
    assert "Repealed Rule 8: Coins" in read(site, "rules").text and "Rule 6:" not in read(site, "rules").text


@pytest.mark.slow
def test_a_past_day_has_its_sections_and_the_numbers_of_the_day(played, visit):
    page = visit(played, "rules/as-of/?on=2025-02-05")
    expect(page.locator("h2.section")).to_have_text(["The Party", "This round"])
    expect(page.locator("#rule-6")).to_contain_text("speaks")
    page.get_by_label("Day").fill("2025-03-05")
    expect(page.locator("#rule-104")).to_contain_text("sings")
    expect(page.locator("#rule-6")).to_have_count(0)


@pytest.mark.slow
def test_a_change_by_rule_code_is_in_the_history_with_its_cause(table):
    code = '@move("sweep")\ndef sweep():\n    change(repeal=6)\n'
    table.propose("broom", "ada", [{"enact": "Broom", "text": "Anyone may sweep.", "code": code}])
    table.vote("broom", ada="FOR")
    table.tally()
    assert re.search("code can (?:change|make).* rule", read(build(table.root), "proposals/broom").text)
    table.tally(15)
    table.write("players/di/sweep.md", move="sweep")
    table.tally()
    assert (
        "by the code of Rule 7, with no vote, at this step: di plays"
        in read(build(table.root), "rules/6").text
    )


def test_an_imported_game_says_that_it_was_moved_here(tmp_path):
    (tmp_path / "rules.txt").write_text(
        "Rule 101/3\nObedience\n\nPlayers obey the rules.\n\nRule 102/0\nTea\n\nTea is free.\n"
    )
    (tmp_path / "roster.csv").write_text("handle,points\nada,12\nbo,30\n")
    options = "--rules rules.txt --roster roster.csv --next-proposal 412 --now 2025-01-01"
    run(tmp_path, "import", "game", *options.split())
    site = build(tmp_path / "game")
    for url in ("", "proposals"):
        assert "This game was moved here on 2025-01-01, from proposal 412" in read(site, url).text
    assert "At amendment 3 when the game was moved here" in read(site, "rules/101").text
    assert "Player points bo 30 ada 12" in read(site).text and "repair" not in read(site).text
    assert broken_links(site) == []
