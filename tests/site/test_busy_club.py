"""A club with many open votes, a board, a payment and a trade, as its players meet them on a phone."""

import re

import pytest
from playwright.sync_api import expect

from nomic_ledger.ledger.ledger import Ledger
from nomic_ledger.site.pages.home import MAX_CARDS
from support import Table, stamp
from support.forms import fill, send
from support.sites import build

pytestmark = pytest.mark.slow

PLAYERS = ["ada", "bo", "cy"]
OPEN = MAX_CARDS + 5
BOARD = """board board="King's yard" rows=.../.../#.. signs="# wall" barred=wall"""
SIDEWAYS = "document.documentElement.scrollWidth - innerWidth"


def voter_on(number):
    return PLAYERS[number % len(PLAYERS)]


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    """Each proposal closes an hour after the one before, and has one vote."""
    table = Table(tmp_path_factory.mktemp("busy") / "game", "blank", PLAYERS, recipes=[BOARD])
    coins = {"enact": "Coins", "text": "Players have coins.", "keeps": {"coins": 12}}
    table.write("players/ada/coins.md", move="repair", reason="Set up", changes=[coins])
    table.tally()
    for recipe in ("transfers", "regular-payment"):
        blanks = ("--recipe", recipe, "--set", "value=coins", "--slug", recipe)
        table.run("propose", *blanks, "--as", "ada", "--now", table.now)
        table.vote(recipe, ada="FOR")
    table.tally(8)
    for number in range(OPEN):
        table.propose(f"idea-{number}", "ada", day=9 + number / 24, title=f"Idea {number}")
        table.vote(f"idea-{number}", **{voter_on(number): "FOR"})
    levy = [{"player": "bo", "add": {"coins": -4}}]
    table.write("players/ada/levy.md", move="act", add={"coins": 4}, changes=levy)
    table.tally()
    assert table.state()["void"] == []
    build(table.root)
    return table


@pytest.fixture
def playable(club, tmp_path):
    return Table.copy_of(club.root, tmp_path / "game", club.day)


def test_past_the_home_pages_cards_the_list_has_every_close_and_every_voter(club, visit):
    page = visit(club.root, now=club.now)
    expect(page.locator(".live")).to_have_count(MAX_CARDS)
    page.get_by_role("link", name=f"All {OPEN} undecided proposals").click()
    expect(page.locator("#found")).to_have_text(f"{OPEN} of {OPEN + 2} match.")  # so the filter has run
    rows = page.locator("#all tbody tr:visible")
    expect(rows).to_have_count(OPEN)
    for number, row in zip(reversed(range(OPEN)), rows.all(), strict=True):
        expect(row).to_contain_text(re.compile(rf"Idea {number}\D.*Voted: {voter_on(number)}\.", re.DOTALL))
        close = row.locator(f'time[datetime="{stamp(16 + number / 24)}"]')
        expect(close).to_be_visible()
    assert page.evaluate(SIDEWAYS) <= 0


def test_a_payment_and_a_trade_are_put_in_words_and_the_trade_is_turned_down(club, playable, visit):
    page = visit(club.root, now=club.now)
    expect(page.locator(".affair")).to_contain_text("Payday (under rule 5):")
    card = page.locator(".waiting .card", has_text="act 1")
    expect(card).to_contain_text("adds 4 to ada's coins and takes 4 from bo's coins")
    card.get_by_role("link", name="Turn it down").click()
    expect(page.locator(".in-full")).to_contain_text("takes 4 from bo's coins")
    send(page, playable.root, playable.now)
    assert Ledger.open(playable.root).state["_acts"]["1"]["status"] == "called off"


def test_a_gift_shows_what_the_player_has(club, visit):
    page = visit(club.root, "play/give/?player=bo", now=club.now)
    expect(page.locator(".holdings")).to_contain_text(re.compile(r"Coins\s*12"))


def test_a_step_shows_the_board_whatever_it_is_called(club, visit):
    page = visit(club.root, "play/step/?player=bo", now=club.now)
    expect(page.locator(".holdings .board td").filter(has_text="bo")).to_have_count(1)
    expect(page.locator(".holdings")).to_contain_text("The King's yard")


def test_the_blanks_of_crafting_are_filled_in_on_a_phone(club, playable, visit):
    page = visit(club.root, "play/propose/?player=cy", now=club.now)
    fill(page, {"recipe": "crafting"})
    products = page.locator(".sentence").get_by_label("Products")
    assert products.evaluate("box => box.scrollWidth <= box.clientWidth")
    page.locator(".sentence").get_by_label("Materials").fill("clay")
    products.fill("Pot from 2 clay")
    assert page.evaluate(SIDEWAYS) <= 0
    slug = send(page, playable.root, playable.now)["proposal"]
    playable.vote(slug, ada="FOR")
    playable.tally(playable.day + 8)
    playable.write("players/cy/dig.md", move="forage")
    playable.tally()
    assert playable.state()["players"]["cy"]["inventory"] == {"Clay": 1}
