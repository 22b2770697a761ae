"""Each recipe is adopted by vote, and then put to use."""

import pytest

from cookbook.kitchen import EVERYONE, Kitchen
from nomic_ledger.ledger.ledger import Ledger
from support import stamp


@pytest.fixture(params=["macronomic", pytest.param("paranoia", marks=pytest.mark.slow)])
def game(request, tmp_path):
    kitchen = Kitchen(tmp_path / "game", request.param, EVERYONE)
    yield kitchen
    kitchen.run("verify")


def only(ruleset):
    return pytest.mark.parametrize("game", [ruleset], indirect=True)


def test_quorum(game):
    game.learn("quorum")
    assert game.decide("thin", ada="FOR", bo="FOR")["status"] == "rejected"
    assert game.decide("full", ada="FOR", bo="FOR", di="AGAINST")["status"] == "adopted"


@only("paranoia")
def test_quorum_overrules_rule_109_and_shrinks_to_the_eligible(game):
    game.learn("quorum")
    game.give("bo", clearance="Orange")
    game.propose("unseen", "ada", clearance="Blue")
    game.propose("seen", "ada", clearance="Blue")
    game.vote("seen", bo="FOR")
    game.tally(game.day + 8)
    assert [game.state()["proposals"][slug]["status"] for slug in ("unseen", "seen")] == [
        "rejected",
        "adopted",
    ]


def test_weighted_votes(game):
    game.learn("weighted-votes")
    assert game.adopt("heavy", "ada", [{"player": "di", "set": {"weight": 3}}])["applied"]
    decided = game.decide("close", di="FOR", ada="AGAINST", ed="AGAINST")
    assert (decided["status"], decided["tally"]) == ("adopted", {"FOR": 3, "AGAINST": 2})


def test_delegation(game):
    game.learn("delegation")
    assert "another player" in game.make("di", "delegate", to="di")
    for mover, to in [("bo", "di"), ("cy", "di"), ("ed", "bo")]:
        assert game.make(mover, "delegate", to=to) is None
    # cy's own vote comes first, and ed's delegate cast none.
    assert game.decide("first", di="FOR", cy="AGAINST")["tally"] == {"FOR": 2, "AGAINST": 1}
    assert game.make("bo", "delegate") is None
    assert game.decide("second", di="FOR", cy="AGAINST")["tally"] == {"FOR": 1, "AGAINST": 1}


@only("paranoia")
def test_delegation_gives_no_vote_to_the_ineligible(game):
    game.learn("delegation")
    game.give("bo", clearance="Orange")
    game.make("di", "delegate", to="bo")
    game.propose("high", "ada", clearance="Orange")
    game.vote("high", bo="FOR")
    game.tally(game.day + 8)
    assert game.state()["proposals"]["high"]["tally"] == {"FOR": 1, "AGAINST": 0}


@pytest.mark.parametrize(("vote", "status"), [("FOR", "adopted"), ("AGAINST", "rejected")])
def test_early_close(game, vote, status):
    game.learn("early-close")
    game.give("ed", **{"loyalty" if game.ruleset == "macronomic" else "plasticreds": 5})
    absentee = game.player("ed")
    game.open("quick")
    game.vote("quick", ada=vote, bo=vote)
    game.tally()
    assert game.state()["proposals"]["quick"]["status"] == "open"
    game.vote("quick", di=vote)
    game.tally()
    assert game.state()["proposals"]["quick"]["status"] == status
    assert game.player("ed") == absentee


@only("macronomic")
def test_early_close_waits_while_the_party_could_still_veto(game):
    game.learn("early-close", "weighted-votes")
    game.give("di", weight=5)
    game.open("coup")
    game.vote("coup", di="FOR", ed="FOR", ada="AGAINST", bo="AGAINST")
    game.tally()
    assert game.state()["proposals"]["coup"]["status"] == "open"


@only("macronomic")
def test_transfers_stop_at_the_floor(game):
    game.learn("transfers")
    game.give("bo", loyalty=14)
    assert "4 loyalty to spare" in game.make("bo", "give", to="di", amount=5)
    assert game.make("bo", "give", to="di", amount=4) is None
    assert (game.player("bo")["loyalty"], game.player("di")["loyalty"]) == (10, 4)


@only("paranoia")
def test_transfers_stop_at_nothing_left(game):
    game.learn("transfers")
    assert "has 50 plasticreds" in game.make("ada", "give", to="di", amount=51)
    assert game.make("ada", "give", to="di", amount=-1)
    assert game.make("ada", "give", to="di", amount=20) is None
    assert (game.player("ada")["plasticreds"], game.player("di")["plasticreds"]) == (30, 20)


@only("macronomic")
def test_leaving_by_a_party_member_who_holds_every_office(game):
    game.learn("leaving")
    assert set(game.state()["game"]["secretaries"].values()) == {"ada"}
    assert game.make("ada", "leave") is None
    state = game.state()
    assert [handle for handle, player in state["players"].items() if player["party"]] == ["bo", "cy", "di"]
    assert list(state["game"]["secretaries"].values()) == ["bo"] * 5
    assert game.adopt("life-goes-on", "ed", [{"repeal": 6}])["applied"]
    assert game.make("flo", "join", name="Ada") is None
    assert game.make("ada", "join", name="Ada again") is None
    assert (game.player("ada")["active"], game.player("ada")["loyalty"]) == (True, 0)


def test_idle_players(game):
    game.learn("idle-players")
    score = "loyalty" if game.ruleset == "macronomic" else "plasticreds"
    game.give("bo", **{score: 40})
    game.decide("first", ada="FOR", di="FOR", ed="FOR")
    assert game.player("bo")["active"]
    game.day += 11
    game.decide("second", cy="FOR", di="FOR", ed="FOR")
    assert [handle for handle in EVERYONE if not game.player(handle)["active"]] == ["bo"]
    assert not game.player("bo").get("party")
    had = game.player("bo")[score]
    assert game.make("bo", "join", name="Bo") is None
    assert (game.player("bo")["active"], game.player("bo")[score]) == (True, had) and had >= 38


def test_withdrawal(game):
    game.learn("withdrawal")
    author = game.player("ada")
    game.open("rash")
    assert "Only its author" in game.make("bo", "withdraw", proposal="rash")
    assert game.make("ada", "withdraw", proposal="rash") is None
    game.tally(game.day + 15)
    assert game.state()["proposals"]["rash"]["status"] == "rejected" and game.player("ada") == author


def test_revision_until_the_first_vote(game):
    game.learn("withdrawal")
    game.open("draft")
    game.tally(game.day + 6)
    game.propose("draft", "ada", title="Second thoughts")
    assert game.last_refusal() is None
    assert game.state()["proposals"]["draft"]["closes"] == stamp(game.day + 7)
    game.vote("draft", bo="FOR")
    game.propose("draft", "ada", title="Third thoughts")
    assert game.last_refusal() and game.make("ada", "withdraw", proposal="draft")
    assert game.state()["proposals"]["draft"]["title"] == "Second thoughts"


def test_a_revision_in_paranoia_sets_its_terms_afresh(tmp_path):
    game = Kitchen(tmp_path, "paranoia", EVERYONE, recipes=["withdrawal"])
    game.propose("draft", "ada", opens="later")
    game.tally()
    game.propose("draft", "ada", clearance="Green")
    assert game.last_refusal() is None
    draft = game.state()["proposals"]["draft"]
    assert (draft["status"], draft["clearance"]) == ("open", "Green")
    assert "open" not in [wait["move"] for wait in Ledger.open(game.root).state["_expected"].values()]


def test_judgements(game):
    game.learn("judgements")
    for statement in ("It is so.", "It is not."):
        assert game.make("ada", "call", statement=statement) is None
    assert "not the judge" in game.make("ada", "judge", case=1, verdict=True)
    assert game.make(game.state()["game"]["cases"]["1"]["judge"], "judge", case=1, verdict=True) is None
    judges = []
    for _ in range(5):
        judges.append(game.state()["game"]["cases"]["2"]["judge"])
        game.tally(game.day + 7)
    assert sorted(judges[:4]) == ["bo", "cy", "di", "ed"] and judges[4] is None
    assert [case["verdict"] for case in game.state()["game"]["cases"].values()] == [True, None]


@pytest.mark.slow
@only("paranoia")
def test_a_lone_leading_citizen_no_longer_judges_their_own_paradox(game):
    game.make("ada", "call", statement="From before.", paradox=True)
    game.learn("judgements")
    game.give("ada", clearance="Blue")
    game.give("bo", clearance="Green")
    game.make("ada", "call", statement="Nobody can tell.", paradox=True)
    first, second = game.state()["game"]["cases"].values()
    assert first["judge"] != "ada" and second["judge"] == "bo"
    assert game.make("bo", "judge", case=2, verdict=True) is None
    assert game.state()["winners"] == ["ada"] and game.make("cy", "appeal", case=2)


def judge_of(game, case):
    return game.state()["game"]["cases"][str(case)]["judge"]


def test_a_paradox_is_won_on_appeal_to_the_next_in_clearance(tmp_path):
    game = Kitchen(tmp_path, "paranoia", EVERYONE, recipes=["judgements verdicts=True,False,Moot"])
    for handle, clearance in {"bo": "Blue", "cy": "Green"}.items():
        game.give(handle, clearance=clearance)
    game.make("ada", "call", statement="Nobody can tell.", paradox=True)
    assert "Only a verdict of true" in game.make("bo", "judge", case=1, verdict="Moot")
    assert game.make("bo", "judge", case=1, verdict="Moot", paradox=False) is None
    assert game.state()["winners"] == [] and game.make("ada", "appeal", case=1) is None
    assert judge_of(game, 1) == "cy"
    game.give("di", clearance="Indigo")
    assert game.make("di", "judge", case=1, verdict="true", paradox=True) is None
    assert game.state()["winners"] == ["ada"]
    game.run("verify")


def test_judgements_are_enacted_where_the_rule_that_they_replace_is_gone(tmp_path):
    game = Kitchen(tmp_path, "paranoia", EVERYONE)
    game.make("ada", "repair", reason="Setting the scene", changes=[{"repeal": 212}])
    game.learn("judgements")
    game.make("ada", "call", statement="It is so.")
    assert game.make(judge_of(game, 1), "judge", case=1, verdict=True) is None


def test_winning(game):
    score, goal = "loyalty" if game.ruleset == "macronomic" else "plasticreds", 500
    game.learn("winning", target=goal)
    for value, winners in [(goal - 1, []), (goal, ["di"]), (goal + 1, ["di"])]:
        game.give("di", **{score: value})
        assert game.state()["winners"] == winners


@pytest.mark.slow
def test_all_the_recipes_work_together(game):
    # Sealed votes are tried with all the others in test_sealed_recipes.py.
    game.learn(*(name for name in game.offered() if name != "sealed-votes"))
    assert game.offered() == ["transfers", "winning", "regular-payment", "reward", "action", "sealed-votes"]
    game.give("di", weight=5)
    game.make("ed", "delegate", to="di")
    game.open("joint", [{"enact": "Harmony", "text": "All is well."}])
    game.vote("joint", di="FOR")
    game.tally()
    assert game.state()["proposals"]["joint"]["status"] == "open"  # two votes are no quorum
    game.vote("joint", bo="FOR")
    game.tally()
    joint = game.state()["proposals"]["joint"]
    assert (joint["applied"], joint["tally"]) == (True, {"FOR": 7, "AGAINST": 0})


def test_acts(game):
    game.learn("acts")
    assert game.adopt("hats", "ada", [{"enact": "Hats", "text": "Wear hats.", "keeps": {"hats": 2}}])[
        "applied"
    ]
    assert game.make("ada", "act", add={"hats": 1}, changes=[{"player": "bo", "add": {"hats": -1}}]) is None
    assert game.player("ada")["hats"] == 2
    assert game.make("bo", "agree", act=1) is None
    assert (game.player("ada")["hats"], game.player("bo")["hats"]) == (3, 1)
