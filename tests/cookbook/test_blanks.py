"""The recipes whose blanks fit them to any game."""

import pytest

from cookbook.kitchen import EVERYONE, Kitchen
from nomic_ledger.ledger.ledger import Ledger
from nomic_ledger.playtest import review

STORES = {
    "enact": "Stores",
    "text": "Players keep stores.",
    "keeps": {"wood": {"value": 5, "max": 20}, "coins": 0},
}


@pytest.fixture
def game(tmp_path):
    kitchen = Kitchen(tmp_path / "game", "blank", EVERYONE[:4])
    assert kitchen.make("ada", "repair", reason="Setting the scene", changes=[STORES]) is None
    yield kitchen
    kitchen.run("verify")


def holdings(game, name):
    return [player[name] for player in game.state()["players"].values()]


def test_two_regular_payments_keep_their_own_days_and_stop_at_a_limit(game):
    game.learn("regular-payment", value="Coins", amount=5, days=7)  # adopted on day 7
    assert holdings(game, "coins") == [5] * 4
    assert (
        game.state()["rules"]["3"]["text"]
        == "Every 7 days from this rule's adoption, each player gains 5 coins."
    )
    game.cook("regular-payment", value="wood", amount=10)
    game.vote("a-regular-payment-2", ada="FOR")
    game.tally(50)
    assert (holdings(game, "coins"), holdings(game, "wood")) == ([30] * 4, [15] * 4)
    assert game.adopt("stop", "ada", [{"repeal": 3}])["applied"]  # on day 57, after one more payday
    game.tally(100)
    assert holdings(game, "coins") == [35] * 4


def test_a_payment_outlives_the_renumbering_of_its_rule(tmp_path):
    game = Kitchen(tmp_path, "suber", ["ada"], recipes=["regular-payment amount=1000 days=3"])
    game.propose("more", "ada", [{"amend": 214, "settings": {"amount": 2000}}])
    game.vote("more", ada="FOR")
    game.tally(6.5)
    assert game.player("ada")["points"] == 4010


@pytest.mark.parametrize(
    ("when", "coins"), [("adopted", [3, 0, 0, 0]), ("rejected", [6, 0, 0, 0]), ("voted", [3, 9, 3, 0])]
)
def test_a_reward(game, when, coins):
    game.learn("reward", value="coins", amount=3, when=when)
    game.decide("good", ada="FOR", bo="FOR")
    game.decide("bad", bo="AGAINST", cy="ABSTAIN")
    game.decide("worse", bo="AGAINST")
    assert holdings(game, "coins") == coins


@pytest.mark.parametrize("costs", ["2 wood", "Wood: 2", "{wood: 2}", "wood=2"])
def test_an_action(game, costs):
    game.learn("action", name="Sell logs", costs=costs, gains="2d1+1 coins", per="week")
    game.day = 19.5  # a Monday
    assert game.make("bo", "sell-logs") is None and "Do it again from 2025-01-27" in game.make(
        "bo", "sell-logs"
    )
    game.day = 26
    assert game.make("bo", "sell-logs") is None
    game.day = 33
    assert "It costs 2 wood, and bo has 1" in game.make("bo", "sell-logs")
    assert (game.player("bo")["wood"], game.player("bo")["coins"]) == (1, 6)


def test_a_rolled_cost_cannot_be_rolled_again_by_being_too_high(game):
    game.learn("action", name="gamble", costs="9d1 wood", gains="1 coins")
    game.learn("action", name="chop", gains="1d6 wood and 1 coins")
    assert game.make("bo", "gamble") is None and game.player("bo")["wood"] == 0
    assert game.make("bo", "chop") is None and game.player("bo")["wood"] in range(1, 7)
    assert game.player("bo")["coins"] == 2


def test_transfers_of_two_values_share_one_move(game):
    game.learn("transfers", value="wood")
    assert game.make("bo", "give", to="cy", amount=2) is None
    game.learn("transfers", value="coins")
    game.give("bo", coins=4)
    assert "Players may give wood and coins" in game.make("bo", "give", to="cy", amount=1)
    assert game.make("bo", "give", to="cy", amount=4, value="Coins") is None
    assert game.make("bo", "give", to="cy", amount=1, value="wood") is None
    assert (holdings(game, "wood"), holdings(game, "coins")) == ([5, 2, 8, 5], [0, 0, 4, 0])


def test_two_ways_to_win(game):
    game.learn("winning", value="wood", target=10)
    game.learn("winning", value="coins", target=10)
    for values in ({"wood": 10}, {"wood": 0}, {"wood": 11}, {"coins": 10}):
        game.give("cy", **values)
    assert game.state()["winners"] == ["cy", "cy"]


def test_a_value_that_is_retired_stops_nothing(game):
    game.learn("regular-payment", "reward", "winning", value="coins")
    assert game.adopt("sweep", "ada", [{"repeal": 2, "retire": True}])["applied"]
    assert game.adopt("next", "ada", [{"enact": "Tea", "text": "Drink tea."}])["applied"]
    said = game.tally(game.day + 8)
    assert "Nobody gains 5 coins" in said and "fault" not in said


def test_a_board_of_the_games_own_is_walked_and_redrawn(game):
    game.learn("board", board="Old town", rows="…/#.x/…", signs="# wall and x: Treasure", barred="Wall")
    assert "no way west" in game.make("bo", "step", direction="west")
    assert game.make("bo", "step", direction="east") is None
    assert game.state()["game"]["old_town"][1] == ["#", "ada cy di", "x bo"]
    assert game.adopt("shrink", "ada", [{"amend": 3, "settings": {"rows": ". #"}}])["applied"]
    assert game.state()["game"]["old_town"] == [["ada bo cy di", "#"]]
    game.propose("ragged", "ada", [{"amend": 3, "settings": {"rows": ". . / ."}}])
    game.vote("ragged", ada="FOR")
    assert "not all of one length" in game.tally(game.day + 8)
    assert game.state()["rules"]["3"]["settings"]["rows"] == ". #"


def test_things_of_the_games_own_are_found_and_crafted(game):
    products = "iron bar from 2 iron ore; Sword from iron bar and Iron ore"
    game.learn("crafting", per="week", materials="iron ore", products=products)
    for monday in (19.5, 26.5, 33.5):
        game.day = monday
        assert game.make("bo", "forage") is None
        game.day += 5
        assert "has foraged already, this week" in game.make("bo", "forage")
    assert "has 0 Iron bar" in game.make("bo", "craft", item="sword")
    assert [game.make("bo", "craft", item=item) for item in ("Iron bar", "sword")] == [None, None]
    assert game.player("bo")["inventory"] == {"Sword": 1}


def test_a_verdict_of_the_games_own_is_appealed_once(game):
    game.learn("judgements", verdicts="Fair, Foul, Moot")

    def case():
        return game.state()["game"]["cases"]["1"]

    assert game.make("ada", "call", statement="Bo's wood is wet.", rule=2) is None
    first = case()["judge"]
    assert game.make(first, "judge", case=1, verdict="true") and game.make("ada", "appeal", case=1)
    assert game.make(first, "judge", case=1, verdict="foul") is None
    assert (case()["verdict"], case()["stands"], case()["rule"]) == ("Foul", False, 2)
    assert game.make(first, "appeal", case=1) and game.make("ada", "appeal", case=1) is None
    assert case()["judge"] not in ("ada", first, None)
    assert game.make(case()["judge"], "judge", case=1, verdict="Fair") is None
    assert (case()["verdict"], case()["first_verdict"], case()["stands"]) == ("Fair", "Foul", True)
    assert game.make("ada", "appeal", case=1)


@pytest.mark.parametrize("is_appealed", [False, True])
def test_a_verdict_stands_if_no_appeal_is_made_or_heard(game, is_appealed):
    game.learn("judgements")
    game.make("ada", "call", statement="It is so.")
    judge = game.state()["game"]["cases"]["1"]["judge"]
    game.make(judge, "judge", case=1, verdict=False)
    assert not is_appealed or game.make("ada", "appeal", case=1) is None
    game.tally(game.day + 15)
    case = game.state()["game"]["cases"]["1"]
    assert (case["judge"], case["verdict"], case["stands"]) == (judge, False, True)


@pytest.mark.parametrize(
    ("name", "blanks", "complaint"),
    [
        ("regular-payment", {"value": "wod"}, 'Did you mean "wood"?'),
        ("regular-payment", {"days": 0}, "days"),
        ("reward", {"whom": "me"}, "Its blanks are when, amount and value."),
        ("action", {"name": "Vote"}, 'has a move "vote" already'),
        ("action", {"name": "7 dwarfs"}, "cannot name a move"),
        ("action", {"gains": "2 hats"}, 'no number "hats"'),
        ("action", {"gains": "wood"}, "how much wood"),
        ("action", {"costs": "2d wood"}, "how much wood"),
        ("action", {"costs": "wood -2"}, "how much wood"),
        ("board", {"rows": ". . / ."}, "not all of one length"),
        ("board", {"rows": "/"}, "1 to 20 squares"),
        ("board", {"rows": ". # ."}, "The sign # has no meaning"),
        ("board", {"rows": ". ~ ."}, "The centre is barred"),
        ("board", {"barred": "lava"}, 'No sign means "lava"'),
        ("crafting", {"products": "Axe"}, 'not clear what "Axe" is made from'),
        ("crafting", {"products": "Axe from 2"}, "Nobody can get"),
        ("crafting", {"products": "Axe from Wood, Raft from Rope"}, "semicolons between products"),
        ("crafting", {"materials": ","}, "something to find"),
        ("dice", {}, 'There is no recipe "dice"'),
    ],
)
def test_a_wrong_blank_writes_nothing(game, name, blanks, complaint):
    assert complaint in game.cook(name, code=2, **blanks)
    assert not list(game.root.glob("proposals/*/"))


def test_a_game_with_no_number_is_told_how_to_get_one(tmp_path):
    assert "keeps: {coins: 0}" in Kitchen(tmp_path, "blank", ["ada"]).cook("reward", code=2)


@pytest.mark.parametrize("name", ["regular-payment", "reward", "action", "transfers", "winning"])
def test_no_warning_alarms_the_voters(game, name):
    game.cook(name)
    game.tally()
    played = Ledger.open(game.root)
    assert review.review(played.game, next(iter(played.state["_undecided"]))) == []
