"""A move is sealed in the form, and the command line's engine opens and counts it."""

import re

import pytest
from playwright.sync_api import expect

from nomic_ledger.cookbook import recipes_for
from nomic_ledger.ledger.ledger import Ledger
from nomic_ledger.sealing import SECRET_VARIABLE
from nomic_ledger.site.packages import FOLDER_VARIABLE
from support import Table, run
from support.forms import fill, options, refused, send, shown, written
from support.sites import build

pytestmark = pytest.mark.slow


@pytest.fixture
def sealed(tmp_path, monkeypatch):
    """A game with one proposal from before its votes were sealed, two from after, and an auction."""
    monkeypatch.setenv(SECRET_VARIABLE, "a secret that is only for this test to use")
    table = Table(tmp_path / "game", players=["ada", "bo", "cy", "di", "ed"])
    table.propose("plain", "ada")
    recipes = {recipe.name: recipe.changes for recipe in recipes_for(Ledger.open(table.root).state)}
    changes = recipes["sealed-votes"] + recipes["sealed-auction"]
    table.write("players/keeper/seal.md", move="repair", reason="To start", changes=changes)
    table.propose("tea", "ada")
    table.propose("cake", "ada")
    table.write("players/ada/auction.md", move="auction", lot="A teapot")
    table.tally()
    return table


def wait_for_seal(page):
    expect(page.locator("[data-part=text]")).to_have_value(re.compile("sealed: "))


def test_votes_are_sealed_alone_and_in_a_ballot_and_counted_at_the_close(sealed, visit):
    build(sealed.root)
    page, texts = visit(sealed.root, "proposals/tea/?player=di&vote=AGAINST"), []
    assert "AGAINST" not in page.url
    page.clock.set_fixed_time(sealed.now)  # the first copy dates the file
    for handle, vote in (("di", "AGAINST"), ("ed", "FOR")):
        fill(page, {"player": handle, "vote": vote, "body": "Public."})
        wait_for_seal(page)
        texts.append(written(page)[1])
        assert vote not in texts[-1] + page.evaluate(
            "JSON.stringify([localStorage, sessionStorage, history.state])"
        )
        send(page, sealed.root, sealed.now)
    assert len(texts[0]) == len(texts[1])
    page.reload()
    expect(page.locator("form.move .problem")).to_have_text(["Choose your vote."])  # the library has loaded
    assert "sealed" not in shown(page).fields

    page.goto('play/ballot/#?votes={"plain":"FOR","tea":"AGAINST"}')
    fill(page, {"votes.cake.vote": "LOYAL"})
    wait_for_seal(page)
    votes = shown(page).fields["votes"]
    assert (votes["plain"], list(votes["tea"]), list(votes["cake"])) == ("FOR", ["sealed"], ["sealed"])
    assert "LOYAL" not in page.evaluate("JSON.stringify([localStorage, sessionStorage])")
    send(page, sealed.root, sealed.now)

    assert sealed.state()["proposals"]["tea"]["votes"] == {"di": "(sealed)", "ed": "(sealed)"}
    sealed.tally(15)
    cast = {slug: proposal["votes"] for slug, proposal in sealed.state()["proposals"].items()}
    assert cast == {
        "plain": {"ed": "FOR"},
        "tea": {"di": "AGAINST", "ed": "AGAINST"},
        "cake": {"ed": "LOYAL"},
    }
    sealed.run("verify")


def test_a_bid_is_sealed_and_only_a_sealed_form_loads_the_library(sealed, visit):
    build(sealed.root)
    page, fetched = visit(sealed.root), []
    page.on("request", lambda request: fetched.append(request.url))
    for url in ("proposals/plain/", "play/auction/"):
        page.goto(url, wait_until="networkidle")
    assert not [address for address in fetched if "sodium" in address]

    page.goto("play/bid/?player=bo")
    assert options(page, "auction") == ["1"]
    expect(page.locator(".holdings")).to_have_text(re.compile(r"bo, at the last tally\s*Tokens\s*20$"))
    fill(page, {"auction": "1", "amount": "17"})
    wait_for_seal(page)
    fill(page, {"amount": "five"})
    assert not {"sealed", "amount"} & set(shown(page).fields)
    fill(page, {"amount": "17"})
    assert list(send(page, sealed.root, sealed.now)["move"]["fields"]) == ["auction", "sealed"]
    sealed.tally(4)
    assert sealed.state()["players"]["bo"]["tokens"] == 3


def test_without_the_library_the_build_fails_and_the_form_hands_over_no_plain_vote(
    sealed, visit, tmp_path, monkeypatch
):
    monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path / "no packages"))
    monkeypatch.setenv("PATH", str(tmp_path / "no npm"))
    assert "Sealing in the forms is left out" in run(sealed.root, "build", code=1)
    page = visit(sealed.root, "proposals/tea/?player=di&vote=FOR")
    assert "Use the nomic command" in refused(page) and "vote" not in shown(page).fields


def test_a_box_with_no_key_takes_nothing(sealed, visit, monkeypatch):
    monkeypatch.delenv(SECRET_VARIABLE)
    sealed.propose("keyless", "bo")
    sealed.tally()
    build(sealed.root)
    page = visit(sealed.root, "proposals/keyless/?player=di&vote=FOR")
    assert "has no key yet" in refused(page) and "vote" not in shown(page).fields
