"""A repeal ends what its rule began, and the rules hear of a repair."""

import pytest

from nomic_ledger import sealing
from nomic_ledger.ledger.ledger import Ledger
from support import stamp

WAGES = """
field("player", "coins", Whole())
@on("rule starts")
def begin():
    schedule("payday", after(days=7))
@on("payday")
def pay():
    player("ada").coins += 1
    schedule("payday", after(days=7))
"""
BUSY = """
@move("bid", amount=Whole())
def bid():
    pass
@on("rule starts")
def begin():
    make_box("bid", ["amount"])
    open_box("bid", at=after(days=5))
    expect("ada", "vote")
    schedule("faulty", after(days=1))
@on("faulty")
def faulty():
    pause(after(days=300))
    schedule("never", after(days=1))
"""
LISTENER = """
field("game", "heard", List())
field("game", "cases", Table())
@on("proposal called off")
def off(proposal):
    game.heard.append(proposal)
@on("game repaired")
def repaired():
    game.heard.append([case["judge"] for case in game.cases.values()])
"""


def test_a_wage_that_is_repealed_and_enacted_again_is_paid_once(bench):
    bench.enact(WAGES)
    bench.repair({"repeal": 7, "retire": True}, {"enact": "Wages", "text": "Again.", "code": WAGES})
    bench.tally(71)
    assert bench.state()["players"]["ada"]["coins"] == 10


def test_what_a_rule_starts_after_repealing_itself_ends_too(bench):
    bench.enact(WAGES.replace('    player("ada").coins += 1', "    change(repeal=this_rule())"))
    bench.tally(8)
    assert Ledger.open(bench.root).state["_deadlines"] == {}


def test_a_repeal_ends_boxes_waits_and_a_pause_and_tells_the_bidders(bench, monkeypatch):
    monkeypatch.setenv(sealing.SECRET_VARIABLE, "a long and fictional secret, for tests alone")
    bench.enact(BUSY)
    bench.run("move", "bid", "amount=3", "--as", "bo", "--now", stamp(0.5))
    bench.tally(2)
    bench.repair({"repeal": 7})
    state = Ledger.open(bench.root).state
    assert (state["_deadlines"], state["_boxes"], state["_expected"]) == ({}, {}, {})
    assert state["_about"]["paused_until"] == bench.now
    assert "Rule 7, which took it, is repealed" in state["void"][0]["reason"]


def test_a_close_outlives_the_rule_that_set_it(bench):
    bench.propose("tea", "di")
    bench.tally(8)
    bench.repair({"repeal": 3})
    bench.tally(15)
    assert bench.state()["proposals"]["tea"]["status"] == "rejected"


def test_no_rule_takes_a_repealed_rules_number(bench):
    bench.enact('@answer("rule number")\ndef six():\n    return 6')
    bench.repair({"repeal": 6})
    bench.adopt("tea", "di", [{"enact": "Tea", "text": "Tea."}])
    assert bench.state()["rules"]["8"]["title"] == "Tea"


@pytest.mark.parametrize("status", ["adopted", "rejected"])
def test_the_rules_hear_of_a_repair_and_of_what_it_decides(bench, status):
    bench.enact(LISTENER)
    bench.propose("tea", "di")
    bench.repair({"proposal": "tea", "set": {"status": status}})
    bench.repair({"proposal": "tea", "set": {"status": "rejected"}})
    assert bench.state()["game"]["heard"] == [[], "tea", [], []]


def test_a_repair_cannot_write_what_the_rules_fault_on(bench):
    bench.enact(LISTENER)
    assert "cannot work with the values" in bench.repair({"game": {"cases": {"1": "nonsense"}}})
    assert bench.state()["game"]["cases"] == {}


def test_no_rule_can_stop_a_repair_by_faulting(bench):
    bench.repair({"enact": "No", "text": "No.", "code": '@on("game repaired")\ndef no():\n    refuse("No.")'})
    bench.repair({"player": "di", "add": {"loyalty": 3}})
    assert bench.state()["players"]["di"]["loyalty"] == 3
