"""Rules that change rules, and the changes that a proposal can list."""

import pytest

from nomic_ledger.game.rules.prose import replaced
from nomic_ledger.game.state.errors import Refusal
from nomic_ledger.ledger.ledger import Ledger

DOOR = (
    '@move("door", target=Rule())\ndef door(target):\n    change(amend=target, title="Opened")\n'
    '@move("rise")\ndef rise():\n    change(amend=this_rule(), clearance="Blue")\n'
    '@move("smuggle")\ndef smuggle():\n    change(run="change(repeal=112)")\n'
    '@move("later")\ndef later():\n    schedule("try", after(hours=1))\n'
    '@on("try")\ndef attempt():\n    say(f"It gave {change(repeal=112)}.")\n'
)


def test_a_red_rule_is_no_back_door_in_a_game_that_the_release_founded(old_paranoia):
    table = old_paranoia
    table.enact(DOOR, clearance="Red")
    citizen = next(handle for handle, player in table.state()["players"].items() if player["active"])
    assert "Void" not in table.move(citizen, "door", target=204)
    for name, inputs in [("door", {"target": 112}), ("rise", {}), ("smuggle", {})]:
        assert "would be Blue" in table.move(citizen, name, **inputs)
    table.move(citizen, "later")
    assert "It gave False." in table.tally(table.day + 1)
    rules = table.state()["rules"]
    assert rules["204"]["title"] == "Opened" and rules["112"]["amendment"] == 0


def test_a_check_that_faults_refuses_a_rules_change(bench):
    bench.enact(
        '@check("rule change")\ndef by_members(proposal):\n'
        '    require(proposal.author.party, "Members only.")\n',
        '@move("tidy")\ndef tidy():\n    change(repeal=6)\n',
    )
    assert "refused, since it faults" in bench.move("bo", "tidy")
    assert "6" in bench.state()["rules"]


def test_a_standing_rule_can_repeal_itself_within_a_close(bench):
    bench.enact(
        'field("game", "closes", Whole())\n'
        '@on("votes counted")\n@on("proposal decided")\ndef count():\n    game.closes += 1\n'
        '@standing("game.closes")\ndef expire():\n'
        "    if game.closes:\n        change(repeal=7, retire=True)\n"
    )
    assert bench.adopt("idea", "di")["status"] == "adopted"
    state = bench.state()
    assert "7" not in state["rules"] and "closes" not in state["game"]


def test_a_retired_name_is_free_for_another_type(bench):
    bench.enact('field("player", "coins", Whole())\nfield("proposal", "cost", Whole())')
    bench.adopt("idea", "di")
    assert "Rule 7 still declares coins" in bench.repair({"retire": "player.coins"})
    bench.repair({"repeal": 7}, {"retire": ["player.coins", "proposal.cost"]})
    bench.enact('field("player", "coins", List(Text()))')
    state = bench.state()
    assert state["players"]["bo"]["coins"] == [] and "cost" not in state["proposals"]["idea"]


def test_a_proposal_adds_to_one_entry_of_a_table(bench):
    bench.enact('field("player", "bag", Table(Whole(min=0)))\nfield("game", "stock", Table())')
    adding = {"player": "bo", "add": {"bag": {"Wood": 2}}}
    bench.repair(adding, adding, {"game": "", "add": {"stock": {"Rope": 0.5}}})
    assert "not allowed here" in bench.repair({"player": "bo", "add": {"bag": {"Wood": -5}}})
    state = bench.state()
    assert state["players"]["bo"]["bag"] == {"Wood": 4}
    assert state["game"]["stock"] == {"Rope": {"numerator": 1, "denominator": 2}}


def test_a_move_has_a_name_in_any_script(bench):
    bench.enact('field("player", "очки", Whole())\n@move("würfeln")\ndef play(mover):\n    mover.очки += 1\n')
    bench.move("bo", "Wu\u0308rfeln")
    assert bench.state()["players"]["bo"]["очки"] == 1


def test_a_called_off_proposal_has_an_event_and_punishes_no_absentee(bench):
    bench.enact(
        '@move("veto", proposal=Proposal())\ndef veto(proposal):\n    reject(proposal)\n'
        '@on("proposal called off")\ndef console(proposal):\n    proposal.author.loyalty += 7\n'
    )
    bench.repair({"player": "bo", "set": {"loyalty": 20}})
    bench.propose("idea", "di")
    bench.move("ada", "veto", proposal="idea")
    assert [bench.state()["players"][handle]["loyalty"] for handle in ("bo", "di")] == [20, 7]


def test_a_pause_moves_closes_and_can_be_cut_short(bench):
    bench.enact('@move("rest", days=Whole())\ndef rest(days):\n    pause(after(days=days, since=now()))\n')
    bench.propose("idea", "di", day=1)
    bench.move("ada", "distribute", proposal="idea", day=1)
    bench.move("bo", "rest", days=10, day=2)
    assert bench.state()["proposals"]["idea"]["closes"] == "2025-01-19T00:00:00Z"
    bench.move("bo", "rest", days=0, day=5)
    assert bench.state()["proposals"]["idea"]["closes"] == "2025-01-12T00:00:00Z"


@pytest.mark.parametrize(
    ("recorder", "refused", "allowed"), [("owner", "ada", "bo"), ("clerk", "bo", "cy"), ("@di", "bo", "di")]
)
def test_a_rule_says_who_records_a_value(bench, recorder, refused, allowed):
    keeps = {
        "clerk": {"owner": "game", "type": "player", "value": "cy"},
        "hats": {"value": 0, "score": True, "recorded_by": recorder},
    }
    bench.enact("", keeps=keeps)
    assert f"Only {allowed} may" in bench.move(
        refused, "record", field="hats", of="bo", value=9, reason="Mine."
    )
    bench.move(allowed, "record", field="hats", of="bo", value=2, reason="Won.")
    assert bench.state()["players"]["bo"]["hats"] == 2


def test_several_passages_are_one_amendment(bench):
    bench.repair({"enact": "Tea", "text": "Tea is hot. Milk is cold."})
    bench.repair({"amend": 7, "replace": ["hot", "cold"], "with": ["warm", "fresh"]})
    rule = bench.state()["rules"]["7"]
    assert (rule["text"], rule["amendment"]) == ("Tea is warm. Milk is fresh.", 1)


@pytest.mark.parametrize(
    ("text", "old", "expected"),
    [
        ("The Clerk's count is final.", "Clerk\u2019s count", "The NEW is final."),
        ('Say "aye" -- or not...', "\u201caye\u201d \u2014 or not\u2026", "Say NEW"),
        ("A **very good** rule.", "A very good rule", "NEW."),
        ("A **very good** rule.", "good rule", "A **very NEW**."),
        ("A **very good** rule.", "A very", "**NEW good** rule."),
        ("See [the map](https://example.org) now.", "See the map now", "NEW."),
        ("Pay 2*3*4 to Zoe\u0308.", "2*3*4 to Zo\u00eb", "Pay NEW."),
        ("| Axe | Wood |\n", "Axe Wood", "| NEW |\n"),
        ("## The law\n\nObey it.", "The law Obey", "## NEW it."),
    ],
)
def test_a_passage_is_found_as_a_page_shows_it_or_a_phone_types_it(text, old, expected):
    assert replaced(text, {}, old, "NEW") == expected


def test_the_nearest_passage_is_offered():
    with pytest.raises(Refusal) as refused:
        replaced("Players post weekly. The Clerk's count is final.", {}, "the clerks count is fnal", "x")
    assert refused.value.remedy == 'Did you mean "The Clerk\'s count is final."?'


def test_a_repeal_ends_the_waits_that_its_rule_began(bench):
    bench.enact('@on("rule starts")\ndef start():\n    expect("bo", "propose")\n')
    assert len(Ledger.open(bench.root).state["_expected"]) == 1
    bench.repair({"repeal": 7})
    assert Ledger.open(bench.root).state["_expected"] == {}


def test_a_value_that_a_proposal_changes_says_so(bench):
    bench.adopt("gift", "bo", [{"player": "di", "add": {"loyalty": 5}}])
    assert "di: loyalty 0 → 5 (by proposal 1)" in bench.read("proposals/gift/README.md")
