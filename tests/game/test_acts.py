"""Values kept by hand: records, acts, dice and tables."""

import random
import re

import pytest

from nomic_ledger.ledger.ledger import Ledger

KEEPS = {
    "wood": {"value": 10, "min": 0},
    "mood": "calm",
    "bag": {"type": "table"},
    "deals": {"owner": "game", "columns": {"buyer": "player", "price": 0, "terms": "text"}},
    "pot": {"value": 0, "owner": "game"},
    "rank": {"value": 0, "recorded_by": "di"},
}
ACTS = 'allow_acts()\n@answer("recorder")\ndef owner(of):\n    return of'


@pytest.fixture
def club(bench):
    bench.enact(ACTS, keeps=KEEPS)
    return bench


def held(table, name):
    return {handle: player[name] for handle, player in table.state()["players"].items() if handle < "c"}


def trade(table):
    changes = [{"player": "bo", "add": {"wood": -2, "bag": {"Axe": "1d1"}}}]
    return table.move("ada", "act", add={"wood": 2}, changes=changes, body="I buy wood.")


@pytest.mark.parametrize(("value", "wood"), [("3", 3), ("+3", 13), ("=3", 3), ("-3", 10), ("1d6", 10)])
def test_a_record_never_takes_an_increment_for_the_new_value(club, value, wood):
    output = club.move("ada", "record", field="wood", value=value, reason="Cut.")
    assert (held(club, "wood")["ada"], "Void" in output) == (wood, wood == 10)


def test_a_table_on_one_line_changes_only_the_entries_that_it_names(club):
    club.move("ada", "act", add={"bag": {"Axe": 1}})
    club.move("ada", "record", field="bag", value="Rope: 2", reason="Found.")
    assert "Use add" in club.move("ada", "record", field="bag", value="Axe: +1", reason="Found.")
    assert "six decimal places" in club.move("ada", "act", add={"bag": {"Rope": "1/999983"}})
    assert held(club, "bag")["ada"] == {"Axe": 1, "Rope": 2}


def test_no_change_takes_an_increment_for_the_new_value(club):
    assert "Use add" in club.move("ada", "act", set={"wood": "+3"})
    assert "Use add" in club.repair({"player": "ada", "set": {"wood": "+3"}})
    assert "no plus" in club.repair({"amend": 3, "settings": {"voting_days": "+3"}})


def test_an_act_changes_several_values_or_none(club):
    club.move("ada", "act", rule=7, add={"wood": -3, "bag": {"Axe": 1}, "pot": 1}, set={"mood": "proud"})
    assert "Void" in club.move("ada", "act", add={"pot": 5, "wood": -8})
    state = club.state()
    ada = state["players"]["ada"]
    assert (ada["wood"], ada["bag"], ada["mood"], state["game"]["pot"]) == (7, {"Axe": 1}, "proud", 1)


@pytest.mark.parametrize(
    "parts", [{"add": {"loyalty": 1}}, {"changes": [{"repeal": 3}]}, {"changes": [{"win": "ada"}]}]
)
def test_an_act_reaches_only_what_is_kept_by_hand(club, parts):
    assert re.search("Void.*by hand", club.move("ada", "act", **parts), re.DOTALL)


def test_a_trade_waits_unrolled_until_the_other_side_agrees(club):
    output = trade(club)
    assert "takes 2 from bo's wood" in output and "Draw" not in output
    assert "Waiting on bo: agree act=1" in club.run("state")
    assert "waits for bo, and not for cy" in club.move("cy", "agree", act=1)
    assert held(club, "wood") == {"ada": 10, "bo": 10}
    assert "1d1, gives 1" in club.move("bo", "agree", act=1)
    assert (held(club, "wood"), held(club, "bag")["bo"]) == ({"ada": 12, "bo": 8}, {"Axe": 1})
    assert "waits for nobody" in club.move("bo", "agree", act=1)
    assert "It would take back act 1, which adds" in club.move("ada", "undo", act=1)
    assert held(club, "wood") == {"ada": 12, "bo": 8}
    club.move("bo", "agree", act=1)
    assert (held(club, "wood"), held(club, "bag")["bo"]) == ({"ada": 10, "bo": 10}, {})
    assert "nothing to undo" in club.move("ada", "undo", act=1)


@pytest.mark.parametrize("ending", ["lapse", "ada", "bo", "repeal"])
def test_a_trade_that_has_ended_cannot_be_agreed(club, ending):
    trade(club)
    if ending == "lapse":
        assert "Act 1 lapses" in club.tally(8)
    elif ending == "repeal":
        club.repair({"repeal": 7}, {"enact": "Again", "text": "Again.", "code": ACTS, "keeps": KEEPS})
    else:
        club.move(ending, "undo", act=1)
    assert "Waiting on bo" not in club.run("state")
    assert "waits for nobody" in club.move("bo", "agree", act=1)


def test_an_officers_value_waits_for_the_officer(club):
    club.move("ada", "act", add={"rank": 1})
    club.move("di", "agree", act=1)
    assert held(club, "rank")["ada"] == 1


def test_a_table_with_columns_changes_one_cell_at_a_time(club):
    club.move("ada", "act", set={"deals": {"Lease": {"buyer": "Bo", "price": 5}, "Loan": {"terms": "None"}}})
    club.move("bo", "act", add={"deals": {"lease": {"price": 2}}}, set={"deals": {"Loan": ""}})
    assert club.state()["game"]["deals"] == {"Lease": {"buyer": "bo", "price": 7}}
    assert 'Did you mean "price"' in club.move("bo", "act", set={"deals": {"Lease": {"prise": 1}}})
    club.move("bo", "undo", act=2)
    assert club.state()["game"]["deals"] == {"Lease": {"buyer": "bo", "price": 5}, "Loan": {"terms": "None"}}


def test_an_act_records_only_the_entries_that_it_changes(club):
    club.move("bo", "act", set={"deals": {f"Deal {n}": {"terms": "Long. " * 50} for n in range(100)}})
    before = len(club.read("ledger/000000001.jsonl"))
    club.move("ada", "act", set={"deals": {"Deal 1": {"price": 3}}})
    assert 0 < len(club.read("ledger/000000001.jsonl")) - before < 3_000


def test_a_body_alone_is_an_act_even_once_redacted_and_nothing_at_all_is_none(club):
    club.write("players/ada/bow.md", move="act", body="I bow.")
    assert "Say what you do" in club.move("ada", "act")
    club.move("keeper", "redact", path="players/ada/bow.md", reason="Asked for.")
    assert (list(Ledger.open(club.root).state["_acts"]), len(club.state()["void"])) == (["1"], 1)


def test_no_preview_shows_the_dice(club):
    club.write("players/ada/roll.md", move="act", roll="3d1000000", add={"wood": "1d1000000"})
    assert not re.search(r"give|→", club.check())
    assert re.search(r"3d1000000, give \d+, \d+, \d+: \d+ in all", club.tally())


def test_nobody_rolls_again(club):
    club.write("players/ada/roll.md", move="act", add={"wood": "1d1000000"})
    club.tally()
    wood = held(club, "wood")
    club.write("players/ada/roll.md", move="act", add={"wood": "1d1000000"}, body="Again.")
    assert "cannot be edited" in club.tally()
    assert "whatever its dice give" in club.move("bo", "act", add={"wood": "1d1000000-12"})
    assert (held(club, "wood"), Ledger.open(club.root).state["_draws"]["count"]) == (wood, 1)


def test_dice_stand_though_a_rule_refuses_what_they_gave(club):
    club.enact('@on("record")\ndef ends(of):\n    require(of.wood in [11, 1000010], "Not that.")')
    assert "though its dice stand" in club.move("ada", "act", add={"wood": "1d1000000"})
    assert (held(club, "wood")["ada"], club.state()["void"]) == (10, [])


@pytest.mark.parametrize("dice", ["2d", "d0", "101d6", "60d6+60d6", "2d6*3", "7", "1d1000001"])
def test_bad_dice_get_an_example(club, dice):
    assert "as in 2d6" in club.move("ada", "act", roll=dice)


def test_undoing_random_acts_in_any_order_restores_every_amount(club):
    chance, before = random.Random(1), club.state()["players"]
    for number in range(30):
        amount = chance.choice(["2d6+1", "-1d4", "d20 - 3", "4", "-4", "1/2"])
        added = {"bag": {chance.choice(["Axe", "axe", "Rope"]): amount}}
        club.write(f"players/ada/act-{number}.md", move="act", add=added)
    for number in chance.sample(range(1, 31), 30):
        club.write(f"players/ada/undo-{number}.md", move="undo", act=number)
    club.tally()
    assert (club.state()["players"], club.state()["void"]) == (before, [])
