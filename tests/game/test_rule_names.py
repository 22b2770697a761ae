"""Small parts of what rule code and proposals can say."""

import pytest


def test_a_proposal_can_name_a_winner_and_end_the_round(bench):
    bench.adopt("crown", "di", [{"win": "Bo"}, {"end_round": "The first"}])
    assert bench.state()["winners"] == ["bo"]
    assert "“The first” ends, won by bo" in bench.read("proposals/crown/README.md")


def test_a_field_can_be_named_by_text(bench):
    bench.repair(
        {"run": 'p = player("di")\nif "loyalty" in p and "tea" not in p:\n    p["loyalty"] += roll("2d1+1")'}
    )
    assert bench.state()["players"]["di"]["loyalty"] == 3


def test_a_rule_can_give_a_returning_player_their_values(bench, tmp_path):
    table = type(bench)(tmp_path / "paranoia", "paranoia", players=["ada", "bo", "cy"])
    table.enact(
        'field("player", "hats", Whole())',
        '@answer("restore values")\ndef keep(mover):\n    return mover == "cy"',
    )
    for handle in ("bo", "cy"):
        table.repair({"player": handle, "set": {"hats": 4}})
        table.move(handle, "leave")
        table.move(handle, "join")
    assert [player["hats"] for player in table.state()["players"].values()] == [0, 0, 4]


def test_a_decision_can_be_put_off(bench):
    code = """
field("game", "ready", Flag())
@answer("adopt")
def wait():
    return True if game.ready else "later"
"""
    bench.enact(code)
    assert bench.adopt("tea", "di")["status"] == "open"
    bench.repair({"run": 'game.ready = True\nclose_voting(proposal("tea"))'})
    assert bench.state()["proposals"]["tea"]["status"] == "adopted"


def test_a_typed_name_takes_the_offered_spelling_and_a_ranking_names_each_once(bench):
    code = """
field("game", "got", List())
@offers("sell", "goods")
def goods():
    return ["Wood", "Old Rope"]
@move("sell", goods=Table(Whole()), to=List(Player(), unique=True))
def sell(goods):
    game.got = list(goods)
"""
    bench.enact(code)
    assert "named twice" in bench.move("ada", "sell", goods={"wood": 1}, to="bo, Bo")
    bench.move("ada", "sell", goods="wood: 2, old rope: 1", to="bo")
    assert bench.state()["game"]["got"] == ["Wood", "Old Rope"]


@pytest.mark.parametrize(
    ("line", "is_warned"),
    [
        ('change(player="di", add={"loyalty": 1})', False),
        ("change(repeal=6)", True),
        ("[change][0](**{})", True),
    ],
)
def test_voters_are_warned_only_of_code_that_may_change_rules(bench, line, is_warned):
    code = f'@on("rule starts")\ndef go():\n    if not players():\n        {line}'
    bench.propose("tea", "di", [{"enact": "Tea", "text": "Tea.", "code": code}])
    assert ("Line 4 of its code can change rules" in bench.tally()) == is_warned
