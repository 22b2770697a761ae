"""Auctions, elections and other timed affairs: what is running, and how each ended."""

import re

import pytest
from playwright.sync_api import expect

from nomic_ledger.game.explain.affairs import affair_news, moves_for, running, sealers_of, spoilt_seals
from nomic_ledger.ledger.ledger import Ledger
from nomic_ledger.sealing import SECRET_VARIABLE
from support import Table, stamp
from support.sites import broken_links, build, read

SECRET = "a fictional secret, which is long enough to be taken for a safe one"
AUCTIONS = """
field("player", "tokens", Whole(default=20))
field("game", "auctions", Table(), each="Auction {key}", summary="{lot}")

@move("auction", lot=Text())
def start(mover, lot):
    headline(f"{mover} puts up {lot}")
    game.auctions[1] = {"lot": lot, "open": True, "bids": {}}
    make_box("bid", ["amount"], auction=1)
    open_box("bid", at=after(days=3), auction=1)

@move("bid", auction=Whole(), amount=Whole())
def bid(mover, auction, amount):
    require(amount <= mover.tokens, f"{mover} has only {mover.tokens} tokens.", "Bid less.")
    game.auctions[auction]["bids"][mover] = amount

@on("bid opened")
def sell(auction):
    game.auctions[auction]["open"] = False
    headline(f"The top bid is {max(game.auctions[auction]['bids'].values())}")
"""
ELECTIONS = """
field("game", "rankings", Table(List(Player())))

@move("call-election")
def call(mover):
    headline(f"{mover} calls an election")
    schedule("election ends", after(days=2))

@move("rank", candidates=List(Player()))
def rank_them(mover, candidates):
    game.rankings[mover] = candidates

@on("election ends")
def count():
    headline(f"{len(game.rankings)} ranked the candidates")
"""
WAGES = """
@on("rule starts")
@on("payday")
def pay():
    for each in players():
        each.tokens += 0
    schedule("payday", after(days=1))
"""
ERRANDS = """
@move("send", to=Player())
def send(to):
    schedule("errand lapses", after(days=9))
    expect(to, "send", by=after(days=9))
"""


@pytest.fixture(scope="module")
def under_way(tmp_path_factory):
    """An election and a sealed auction are running. The bid from cy is more than cy has left."""
    table = Table(tmp_path_factory.mktemp("affairs") / "game", players=["ada", "bo", "cy"])
    codes = {"Auctions": AUCTIONS, "Elections": ELECTIONS, "Wages": WAGES, "Errands": ERRANDS}
    rules = [{"enact": title, "text": "So it is.", "code": code} for title, code in codes.items()]
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv(SECRET_VARIABLE, SECRET)
        table.write("players/ada/rules.md", move="repair", reason="Set up", changes=rules)
        table.write("players/ada/auction.md", move="auction", lot="a lamp")
        table.write("players/bo/call.md", move="call-election")
        table.write("players/bo/rank.md", move="rank", candidates=["cy", "ada", "bo"])
        table.write("players/bo/send.md", move="send", to="cy")
        table.tally()
        for handle, amount in {"ada": 5, "bo": 12, "cy": 15}.items():
            table.run("move", "bid", "auction=1", f"amount={amount}", "--as", handle, "--now", table.now)
        table.tally()
        fine = {"player": "cy", "set": {"tokens": 9}}
        table.write("players/ada/fine.md", move="repair", reason="A fine", changes=[fine])
        table.tally()
    assert table.state()["void"] == []
    build(table.root)
    return table


@pytest.fixture(scope="module")
def over(under_way, tmp_path_factory):
    """The same game, after a tally that could not open the seals and then one that could."""
    table = Table.copy_of(under_way.root, tmp_path_factory.mktemp("affairs") / "game", under_way.day)
    table.tally(3.5)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv(SECRET_VARIABLE, SECRET)
        table.tally(3.6)
    build(table.root)
    return table


def test_what_is_running_has_its_end_its_moves_and_its_seals(under_way):
    game = Ledger.open(under_way.root).game
    payday, election, auction = running(game)
    assert (payday.words, moves_for(payday, game)) == ("Payday", {})
    assert (election.words, election.ends[:10]) == ("Election ends", stamp(2)[:10])
    assert moves_for(auction, game) == {"bid": {"auction": "1"}}
    assert sealers_of(auction, game.state) == ["ada", "bo", "cy"]


def test_each_start_and_each_result_is_news_once(over):
    ledger = Ledger.open(over.root)
    told = [
        (each.headline, each.is_start)
        for entry in ledger.entries()
        for each in affair_news(entry, ledger.game)
    ]
    assert told == [
        ("ada puts up a lamp", True),
        ("bo calls an election", True),
        ("1 ranked the candidates", False),
        ("The top bid is 12", False),
    ]
    (spoilt,) = (seal for entry in ledger.entries() for seal in spoilt_seals(entry))
    assert (spoilt.player, spoilt.move) == ("cy", "bid") and "cy has only 9 tokens" in spoilt.reason


def test_the_home_page_has_each_affair_with_its_end_and_its_form(under_way):
    site = under_way.root / "site"
    home = read(site)
    assert re.search("bo calls an election Election ends: 2025-01-03 .*? Rank ada puts up a lamp", home.text)
    assert re.search("3 sealed “bid” moves are in, from ada, bo, cy. .*? 2025-01-04", home.text)
    assert {"./play/rank/", "./play/bid/?auction=1"} <= set(
        home.links
    ) and "./play/call-election/" not in home.links
    assert "Bid Wages Payday: 2025-01-02" in home.text
    assert "Errand lapses" not in home.text and "cy is expected to play “send”" in home.text
    assert broken_links(site) == []


def test_an_auctions_card_counts_its_seals_and_then_shows_the_void_bid(under_way, over):
    card = read(under_way.root / "site", "records/auctions").text.partition("In full")[2]
    assert "3 sealed “bid” moves are in" in card and "Bids" not in card.partition("History")[0]
    site = over.root / "site"
    for url in ("records/auctions", "chronicle/void"):
        assert re.search("cy's sealed “bid” is void.*15.*cy has only 9 tokens", read(site, url).text), url
    assert "Void (1)" in read(site, "chronicle/void").text
    assert "a lamp" not in read(site).text.partition("Running now")[2].partition("Lately")[0]


@pytest.mark.slow
def test_an_affair_offers_its_form_until_its_end(under_way, visit):
    page = visit(under_way.root, now=stamp(2.5))
    election, auction = page.locator(".affair").nth(0), page.locator(".affair").nth(1)
    expect(election.get_by_role("link", name="Rank")).to_be_hidden()
    expect(election.get_by_text("Its time is up")).to_be_visible()
    expect(auction.get_by_text("Its time is up")).to_be_hidden()
    auction.get_by_role("link", name="Bid", exact=True).click()
    expect(page.locator("#content h1")).to_have_text("Bid")
