"""The recipes that change rules, keep boards and lists, run in rounds and pause."""

import pytest

from cookbook.kitchen import EVERYONE, Kitchen
from nomic_ledger.cookbook import all_recipes
from nomic_ledger.ledger.ledger import Ledger
from support import stamp

STAKES = """
field("player", "chips", Whole("Chips in hand", default=5))

@on("propose")
def stake(mover):
    mover.chips -= 2

@on("proposal adopted")
@on("proposal called off")
def give_back(proposal):
    proposal.author.chips += 2
"""


@pytest.fixture
def game(tmp_path):
    kitchen = Kitchen(tmp_path / "game", "macronomic", EVERYONE)
    yield kitchen
    kitchen.run("verify")


def test_crafting(game):
    game.learn("crafting")
    assert game.make("di", "forage") is None and "has foraged already" in game.make("di", "forage")
    assert list(game.player("di")["inventory"].values()) == [1]
    game.give("di", inventory={"Wood": 3, "Rope": 1})
    assert "has 0 Stone" in game.make("di", "craft", item="Axe")
    assert game.make("di", "craft", item="Raft") is None
    for items in ({"Raft": 2}, {"Raft": -1}, {"Raft": "some"}):
        assert game.make("di", "hand-over", to="ed", items=items)
    assert game.make("di", "hand-over", to="ed", items={"raft": 1}) is None
    assert (game.player("di")["inventory"], game.player("ed")["inventory"]) == ({"Wood": 1}, {"Raft": 1})


def test_board(game):
    game.learn("board")
    for direction in ("north", "north"):
        assert game.make("di", "step", direction=direction) is None
    assert all("no way" in game.make("di", "step", direction=way) for way in ("north", "west"))
    island = game.state()["game"]["island"]
    assert (island[0], island[2][2]) == (["~", "~", "di", "", "~"], "ada bo cy ed")


def test_election(game):
    game.learn("election")
    assert "No election" in game.make("ada", "rank", candidates=["ada"])
    assert game.make("ed", "call-election") is None and game.make("ed", "call-election")
    assert "nobody" in game.make("ada", "rank", candidates=["nobody"])
    assert game.make("ada", "rank", candidates=["bo", "bo"])
    # Ada and Di tie on first choices, and Cy's second choice decides.
    rankings = {"ada": ["ada"], "bo": ["ada", "di"], "cy": ["cy", "@Di"], "di": ["di"], "ed": ["di", "ada"]}
    for voter, candidates in rankings.items():
        game.write(f"players/{voter}/ranking.md", move="rank", candidates=candidates)
    assert "di is elected President" in game.tally(game.day + 3)
    assert game.make("ed", "call-election") is None
    game.tally(game.day + 3)
    assert game.state()["game"]["president"] == "di"


def test_without_objection(game):
    game.learn("without-objection")
    for old, new in [("old order", "former order"), ("leads the game", "rules"), ("no such words", "any")]:
        assert game.make("di", "clean-up", rule=1, old=old, new=new) is None
    assert game.make("ed", "object", cleanup=2) is None and game.make("bo", "object", cleanup=2)
    game.tally(game.day + 4)
    state = game.state()
    assert [each["status"] for each in state["game"]["cleanups"].values()] == [
        "made",
        "stopped by ed",
        "not possible",
    ]
    assert "former order gone, the Revolutionary Party leads the game" in state["rules"]["1"]["text"]
    assert state["rules"]["1"]["amendment"] == 1 and "Rule 7" in game.read("rules/1.md")


def test_a_red_clean_up_reaches_no_blue_rule(tmp_path):
    game = Kitchen(tmp_path, "paranoia", EVERYONE)
    game.learn("without-objection")
    game.make("di", "clean-up", rule=112, old="wins", new="loses")
    game.make("di", "clean-up", rule=208, old="one clone", new="a clone")
    game.tally(game.day + 4)
    assert [game.state()["rules"][number]["amendment"] for number in ("112", "208")] == [0, 1]


def test_veto(game):
    game.learn("veto")
    game.open("rash")
    game.propose("abolish", "ada", [{"repeal": 7}])
    players = game.state()["players"]
    assert "cannot veto" in game.make("ada", "veto", proposal="rash")
    assert "cannot veto" in game.make("di", "veto", proposal="abolish")
    assert game.make("di", "veto", proposal="rash") is None
    assert [p["loyalty"] for p in game.state()["players"].values()] == [
        p["loyalty"] for p in players.values()
    ]
    assert game.state()["proposals"]["rash"]["status"] == "rejected"
    game.propose("again", "ada")
    assert "has used their veto" in game.make("di", "veto", proposal="again")


@pytest.mark.parametrize(
    ("recipe", "mover", "move"), [("veto", "ada", "veto"), ("withdrawal", "cy", "withdraw")]
)
def test_a_proposal_that_is_called_off_returns_its_stake_and_passes_the_turn(tmp_path, recipe, mover, move):
    game = Kitchen(tmp_path, "suber", EVERYONE)
    game.learn(recipe, wait=0)
    game.propose(
        "stakes", "bo", [{"enact": "Stakes", "text": "A proposal stakes two chips.", "code": STAKES}]
    )
    game.vote("stakes", **dict.fromkeys(EVERYONE, "FOR"))
    game.tally()
    turn = game.state()["game"]["turn"]
    game.propose("rash", turn, [{"repeal": 210}])
    game.tally()
    assert game.player(turn)["chips"] == 3
    assert game.make(turn if move == "withdraw" else mover, move, proposal="rash") is None
    assert (game.player(turn)["chips"], game.player(turn)["points"]) == (5, 0)
    assert game.state()["game"]["turn"] == EVERYONE[EVERYONE.index(turn) + 1]


def test_sunset(game):
    game.learn("sunset")
    brief = [
        {"enact": f"Until day {day}", "text": "For a while.", "sunset": stamp(day)} for day in (50, 60, 70)
    ]
    assert game.adopt("brief", "di", brief)["applied"]
    assert game.adopt("keep", "di", [{"amend": 9, "sunset": None}, {"amend": 7, "sunset": stamp(80)}])[
        "applied"
    ]
    for day, left in [(49.9, "7 8 9 10"), (50, "7 9 10"), (70, "7 9"), (80, "9")]:
        game.tally(day)
        assert list(game.state()["rules"])[7:] == left.split()
    assert "The sun sets on Rule 8" in game.read("rules/8.md")


def test_a_sunset_that_is_refused_holds_up_no_other(tmp_path):
    game = Kitchen(tmp_path, "paranoia", EVERYONE)
    game.learn("sunset")
    changes = [{"amend": 112, "sunset": stamp(40)}, {"amend": 208, "sunset": stamp(41)}]
    assert game.adopt("dusk", "ada", changes, clearance="Blue")["applied"]
    game.tally(50)
    assert ("112" in game.state()["rules"], "208" in game.state()["rules"]) == (True, False)
    assert Ledger.open(game.root).state["_deadlines"] == {}


def round_rule(number, fields):
    declared = "".join(f'field("player", "r{number}_{index}", Whole("A score"))\n' for index in range(fields))
    code = f'{declared}\n@move("finish")\ndef finish(mover):\n    mover.r{number}_0 = 1\n    win(mover)\n'
    return {"enact": f"Race {number}", "text": "The first to finish wins.", "section": "Round", "code": code}


def test_rounds(game):
    game.learn("rounds")
    assert game.adopt("race", "di", [round_rule(1, 2), {"enact": "Lasting", "text": "It stays."}])["applied"]
    assert game.make("ed", "finish") is None
    state = game.state()
    assert (list(state["rules"])[7:], state["game"]["round"], state["winners"]) == (["7", "9"], 2, ["ed"])
    assert "r1_0" not in state["players"]["ed"] and "loyalty" in state["players"]["ed"]
    (finished,) = Ledger.open(game.root).state["_rounds"]
    assert (finished["title"], finished["winners"], "8" in finished["rules"]) == ("Round 1", ["ed"], True)
    assert finished["standings"]["ed"]["r1_0"] == 1


@pytest.mark.slow
def test_a_hundred_rounds_of_twenty_fields(game):
    game.learn("rounds")
    for number in range(1, 102):
        game.propose(f"race-{number}", "ada", [round_rule(number, 20)])
        game.vote(f"race-{number}", ada="FOR")
        game.day += 15
        if number <= 100:
            game.write(f"players/ed/finish-{number}.md", move="finish")
    game.run("tally", "--force", "--now", game.now)
    state = game.state()
    assert (state["game"]["round"], len(state["winners"]), state["void"]) == (101, 100, [])
    game.run("build")
    for page in ("players/README.md", "site/players/index.html"):
        assert "R101 19" in game.read(page) and "R100 " not in game.read(page)


def test_holiday(game):
    game.learn("holiday", "election")
    game.open("slow")
    game.make("ada", "call-election")
    closes, game.day = game.day - 0.001 + 7, game.day + 1
    for handle in ("ada", "ada", "bo"):
        assert game.make(handle, "holiday") is None
    assert game.state()["proposals"]["slow"]["closes"] == stamp(closes)
    assert game.make("cy", "holiday") is None and "on holiday" in game.make("di", "holiday")
    assert game.state()["proposals"]["slow"]["closes"] == stamp(closes + 14)
    assert "election ends" not in game.tally(game.day + 15)
    assert "The election ends with no candidate" in game.tally(game.day + 1)


@pytest.mark.parametrize(
    ("recipe", "move", "fields"),
    [
        ("election", "call-election", {}),
        ("sealed-auction", "auction", {"lot": "A hat"}),
        ("judgements", "call", {"statement": "It is so."}),
        ("without-objection", "clean-up", {"rule": 1, "old": "Anyone", "new": "Anybody"}),
    ],
)
def test_what_a_repeal_cut_short_does_not_hang_once_the_recipe_is_back(
    tmp_path, monkeypatch, recipe, move, fields
):
    monkeypatch.setenv("NOMIC_SECRET", "a fictional secret, long enough to be safe")
    game = Kitchen(tmp_path, "blank", EVERYONE[:2], recipes=[recipe])
    changes = next(each.changes for each in all_recipes() if each.source == f"{recipe}.md")
    assert game.make("ada", move, **fields) is None
    assert (
        game.make("ada", "repair", reason="Out", changes=[{"repeal": 2}]) is None and recipe in game.offered()
    )
    assert game.make("ada", "repair", reason="And back", changes=changes) is None
    assert game.make("bo", move, **fields) is None
    game.tally(10)
    kept = game.state()["game"]
    assert not kept.get("open_cases") and "waiting" not in str(kept.get("cleanups"))


@pytest.mark.slow
def test_one_ranking_of_a_crowd_does_not_stop_the_election(tmp_path):
    crowd = [f"player{number}" for number in range(150)]
    game = Kitchen(tmp_path, "blank", crowd, recipes=["election"])
    game.make("player0", "call-election")
    game.make("player0", "rank", candidates=crowd[::-1])
    assert "player149 is elected President" in game.tally(4)
