"""The recipes whose moves are sealed, played through the commands that seal them."""

import pytest

from cookbook.kitchen import EVERYONE, Kitchen
from support import stamp


@pytest.fixture(autouse=True)
def secret(monkeypatch):
    monkeypatch.setenv("NOMIC_SECRET", "a fictional secret, long enough to be safe")


def send(game, handle, *words, code=0):
    game.day += 0.001
    printed = game.run(*words, "--as", handle, "--now", stamp(game.day), code=code)
    game.tally()
    return printed


@pytest.mark.parametrize("ruleset", ["macronomic", "paranoia", "suber", "blank"])
def test_sealed_votes(tmp_path, ruleset):
    game = Kitchen(tmp_path, ruleset, EVERYONE[:2])
    game.learn("sealed-votes", wait=0 if ruleset == "suber" else 15)
    game.propose("idea", "bo", [{"enact": "Tea", "text": "Drink tea."}])
    game.vote("idea", ada="AGAINST")
    assert "must be sealed" in game.last_refusal()
    send(game, "bo", "vote", "idea", "FOR")
    assert game.state()["proposals"]["idea"]["votes"] == {"bo": "(sealed)"}
    send(game, "ada", "vote", "idea", "FOR")
    game.tally(game.day + 15)
    idea = game.state()["proposals"]["idea"]
    assert (idea["votes"], idea["applied"]) == ({"ada": "FOR", "bo": "FOR"}, True)
    game.run("verify")


def test_a_sealed_loyal_is_read_at_the_close(tmp_path):
    game = Kitchen(tmp_path, "macronomic", EVERYONE)
    game.learn("sealed-votes")
    game.open("idea")
    for handle, vote in {"ada": "FOR", "bo": "FOR", "cy": "LOYAL", "di": "LOYAL", "ed": "LOYAL"}.items():
        send(game, handle, "vote", "idea", vote)
    game.give("di", loyalty=20)
    assert game.make("di", "challenge", member="cy") is None
    game.tally(game.day + 7)
    ballots = game.state()["proposals"]["idea"]["ballots"]
    assert [ballots[handle] for handle in ("cy", "di", "ed")] == ["FOR", "NONE", "FOR"]


@pytest.mark.slow
def test_sealed_votes_work_with_every_other_recipe(tmp_path):
    game = Kitchen(tmp_path, "macronomic", EVERYONE)
    game.learn(*game.offered())
    game.make("ed", "delegate", to="di")
    game.open("joint")
    for handle in ("ada", "bo", "cy", "di"):
        send(game, handle, "vote", "joint", "FOR")
    assert game.state()["proposals"]["joint"]["status"] == "open"  # an early close would have to peek
    game.tally(game.day + 7)
    assert game.state()["proposals"]["joint"]["tally"] == {"FOR": 5, "AGAINST": 0}


def test_sealed_auction(tmp_path):
    game = Kitchen(tmp_path, "macronomic", EVERYONE)
    game.learn("sealed-auction")
    assert game.make("ada", "auction", lot="The teapot") is None and game.make("bo", "auction", lot="A cup")
    assert "must be sealed" in game.make("ada", "bid", auction=1, amount=19)
    for handle, amount in [("bo", 15), ("cy", 12), ("bo", 7), ("di", 18)]:
        send(game, handle, "move", "bid", "auction=1", f"amount={amount}")
    game.give("di", tokens=17)
    assert game.state()["game"]["auctions"]["1"]["bids"] == {}
    assert "cy wins auction 1, with a bid of 12" in game.tally(game.day + 3)
    assert game.state()["game"]["auctions"]["1"]["bids"] == {"bo": 7, "cy": 12}
    assert [game.player(handle)["tokens"] for handle in ("bo", "cy", "di")] == [20, 8, 17]
    assert "is not running" in game.make("ed", "bid", auction=1, amount=20)
    game.run("verify")
