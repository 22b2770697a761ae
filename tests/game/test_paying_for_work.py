"""Nothing that a player sends stops, stalls or bloats a game."""

import pytest

from nomic_ledger.game.state import values
from support import snapshot


def ledger_size(table):
    return sum(len(data) for path, data in snapshot(table.root).items() if path.startswith("ledger/"))


def test_one_rules_events_are_capped_by_the_day_and_votes_still_close(bench):
    bench.propose("idea", "di")
    bench.move("ada", "distribute", proposal="idea")
    bench.day = 6.4
    bench.enact(
        '@on("rule starts")\ndef start():\n    for i in range(400):\n'
        '        schedule("tick", after(hours=1))\n'
        '@on("tick")\ndef tick():\n    schedule("tick", after(hours=1))\n'
        '    for i in range(800):\n        say("x" * 1000)\n'
    )
    size, closes = ledger_size(bench), bench.state()["proposals"]["idea"]["closes"]
    bench.tally(7.9)
    assert ledger_size(bench) - size < 2 * 300_000
    ledger = bench.read("ledger/000000001.jsonl")
    assert "daily limit" in ledger and "explanation is cut" in ledger
    idea = bench.state()["proposals"]["idea"]
    assert (idea["status"], idea["closes"]) == ("rejected", closes)


def test_what_would_overfill_an_entry_is_refused_and_the_close_goes_on(bench):
    bench.enact(
        'field("game", "deep", Table())\nKEY = "k" * 9000\n'
        '@move("fill")\n@on("votes counted")\ndef fill():\n'
        "    game.deep[KEY] = {}\n    inner = game.deep[KEY]\n"
        "    for i in range(400):\n        inner[i] = i\n"
    )
    size = ledger_size(bench)
    assert "more than 2,000,000 characters in one step" in bench.move("bo", "fill")
    assert bench.adopt("idea", "di", [{"player": "di", "add": {"loyalty": 5}}])["applied"] is True
    swelling = (
        'change(enact="B", text="{a}" * 1000, settings={"a": "x" * 49})\n'
        'for i in range(60):\n    change(amend=8, settings={"a": "yz"[i % 2] * 49})\n'
    )
    swollen = bench.adopt("swell", "di", [{"run": swelling}])
    assert (swollen["status"], swollen["applied"]) == ("adopted", False)
    assert ledger_size(bench) - size < 30_000


def test_a_player_has_at_most_a_hundred_undecided_proposals(bench):
    for number in range(101):
        bench.propose(f"p{number}", "di")
    bench.propose("other", "bo")
    bench.tally()
    state = bench.state()
    assert [move["path"] for move in state["void"]] == ["proposals/p100/proposal.md"]
    assert "di has 100 undecided proposals" in state["void"][0]["reason"] and "other" in state["proposals"]


def test_comparing_a_unique_field_is_paid_for(bench):
    bench.enact('field("player", "u", List(), unique=True)')
    run = "a, b = players()[:2]\na.u = [0] * 4000\nfor i in range(5000):\n    b.u = [1]\n"
    assert "ran out of steps" in bench.repair({"run": run})


def test_a_kind_as_a_key_is_a_fault_of_its_line(bench):
    assert "line 1" in bench.repair({"run": "x = {Number(min=1/2): 1}"})


def test_a_setting_that_goes_from_one_to_true_is_reloaded(bench):
    code = 'field("game", "seen", Text())\n@move("look")\ndef look():\n    game.seen = f"{settings.lit}"\n'
    bench.enact(code, settings={"lit": 1})
    bench.repair({"amend": 7, "settings": {"lit": {"value": True}}})
    bench.move("bo", "look")
    assert bench.state()["game"]["seen"] == "True"


@pytest.mark.parametrize(
    "storing",
    [
        'game.t = {"numerator": 1, "denominator": 2}',
        'game.t["numerator"] = 1\ngame.t["denominator"] = 2',
        'game.t = {"numerator": 1, "denominator": 2, "x": 0}\ndel game.t["x"]',
    ],
)
def test_a_table_never_passes_for_a_fraction(bench, storing):
    bench.enact('field("game", "t", Table())\nfield("game", "sum", Whole())')
    bench.repair({"run": storing}, {"run": 'game.sum = game.t["numerator"] + game.t["denominator"]'})
    game = bench.state()["game"]
    assert (game["t"], game["sum"]) == ({"numerator": 1, "denominator": 2}, 3)


def test_an_exception_of_ours_is_a_fault_and_the_game_goes_on(surviving_bugs, monkeypatch, bench):
    bench.propose("idea", "di")
    bench.tally()
    monkeypatch.setattr("nomic_ledger.game.play.closing.to_stored", lambda *_: values.missing)
    bench.tally(15)
    idea = bench.state()["proposals"]["idea"]
    assert idea["status"] == "stuck" and "The engine could not make this step" in idea["reason"]
    assert "Void" not in bench.move("ed", "join", name="Ed", email="ed@example.org")


def test_a_repair_that_can_never_work_is_not_told_to_wait(bench):
    output = bench.repair({"player": "bo", "set": {"handle": "bob"}})
    assert "which cannot be set. Set one of the rules' fields" in output


def test_a_private_input_is_not_quoted_from_a_broken_file(bench):
    bench.write_raw("players/ed/join.md", '---\nmove: join\nname: Ed\nemail: "secret@example.org\n---\n')
    bench.tally()
    assert bench.state()["void"] and "secret@" not in bench.read("ledger/000000001.jsonl")


@pytest.mark.slow
def test_the_released_rule_114_lets_a_thousand_citizens_amend(old_paranoia):
    for number in range(1000):
        old_paranoia.write(f"players/c{number}/join.md", day=400, move="join")
    old_paranoia.propose("tea", "c1", [{"enact": "Tea", "text": "Drink tea."}])
    old_paranoia.vote("tea", c1="FOR")
    old_paranoia.propose("lock", "c1", [{"enact": "Lock", "text": "No votes.", "code": LOOP}])
    old_paranoia.vote("lock", c1="FOR")
    old_paranoia.tally(430)
    proposals = old_paranoia.state()["proposals"]
    assert (proposals["tea"]["applied"], proposals["lock"]["applied"]) == (True, False)


LOOP = '@on("propose")\ndef spin():\n    while True:\n        pass\n'
