"""Faults, deadlocks and wins in rules that were written for these tests."""

from pathlib import Path

import pytest
import yaml

from playtest.playing import files_of, of_kind, playtest, reproduce, ruleset_with
from support import Table

PLANTED = yaml.safe_load(Path(__file__).with_name("planted.yml").read_bytes())
SHARES = "{shares: {value: 4, min: 0, max: 9}}"


def game_with(tmp_path, code, base="macronomic"):
    return Table(tmp_path / "game", ruleset_with(tmp_path / "rules", base, code, SHARES))


@pytest.mark.parametrize("place", PLANTED)
def test_a_planted_fault_is_found_and_reproduced(tmp_path, place):
    table = game_with(tmp_path, PLANTED[place])
    line = next(n for n, text in enumerate(PLANTED[place].splitlines(), 1) if text.endswith("# here"))
    (fault,) = of_kind(playtest(table, effort=10), "fault")
    assert fault["rules"] == [250] and fault["summary"].startswith(f"Rule 250, line {line}:")
    assert len(files_of(fault)) <= 13
    if place == "behind a draw":
        assert "rests on a draw" in fault["summary"]
    else:
        assert fault["summary"] in reproduce(table, fault)[0]


def test_a_fault_in_a_revision_is_reproduced_with_a_tally_before_the_edit(tmp_path):
    table = game_with(tmp_path, '@on("revise")\ndef slip():\n    say(1 / 0)', "paranoia")
    (fault,) = of_kind(playtest(table), "fault")
    assert [bool(move.get("tally")) for move in fault["moves"]] == [False, False, True, False, True]
    assert fault["summary"] in reproduce(table, fault)[0]


def test_a_deadlock_that_only_a_move_brings_about(tmp_path):
    code = """
field("game", "sealed", Flag(), hidden=True)
@move("seal")
def seal():
    game.sealed = True
@check("propose")
def unsealed():
    require(not game.sealed, "The book is sealed.")"""
    table = game_with(tmp_path, code)
    (deadlock,) = of_kind(playtest(table, effort=5), "deadlock")
    assert 250 in deadlock["rules"] and len(files_of(deadlock)) == 3
    assert "The book is sealed." in reproduce(table, deadlock)[1]["void"][-1]["reason"]


HURDLES = {
    "a quorum of seven": '@answer("adopt")\ndef few(votes_for):\n    return False if votes_for < 7 else None',
    "a dissenter": '@answer("adopt")\ndef some(votes_against):\n    return None if votes_against else False',
    "a month's wait": """
@check("propose")
def seasoned(mover):
    require(days_between(mover.joined, now()) >= 30, "Too new.")""",
    "a fee that must be earned": """
field("player", "coins", Whole(), hidden=True)
@move("work")
def work(mover):
    mover.coins += 1
@check("propose")
def fee(mover):
    require(mover.coins >= 2, "Too poor.")""",
    "two seconders": """
field("proposal", "seconds", List())
@move("propose")
def propose():
    pass
@move("second", proposal=Proposal())
def second(mover, proposal):
    require(proposal.status == "pending" and mover not in proposal.seconds, "No.")
    proposal.seconds.append(mover)
    if len(proposal.seconds) == 2:
        open_voting(proposal)""",
}


@pytest.mark.parametrize("hurdle", HURDLES)
def test_a_hurdle_is_not_a_deadlock(tmp_path, hurdle):
    assert of_kind(playtest(game_with(tmp_path, HURDLES[hurdle]), effort=2), "deadlock") == []


def test_a_move_that_is_never_possible_and_code_that_never_runs(tmp_path):
    code = '@move("fly")\ndef fly(mover):\n    require(mover.loyalty < -10**9, "No wings.")\n    say("Up!")'
    table = game_with(tmp_path, code)
    move, lines = [each for each in of_kind(playtest(table, effort=5), "unused") if each["rules"] == [250]]
    assert move["summary"] == "The move fly was never possible. Rule 250: No wings."
    assert "No wings." in reproduce(table, move)[1]["void"][-1]["reason"]
    assert lines["summary"] == 'Line 4 of Rule 250 never ran: say("Up!")'


def test_a_game_with_no_rules_left(table):
    table.write(
        "players/ada/end.md", move="repair", reason="The end", changes=[{"repeal": n} for n in range(7)]
    )
    table.tally()
    assert [finding["kind"] for finding in playtest(table, effort=1)["findings"]] == ["deadlock"]


def test_a_timer_that_never_stops_is_no_deadlock(tmp_path):
    code = '@on("rule starts")\n@on("tick")\ndef tick():\n    schedule("tick", after(hours=1))'
    assert of_kind(playtest(game_with(tmp_path, code), effort=3), "fault", "deadlock") == []
