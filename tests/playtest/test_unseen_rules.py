"""Faults, deadlocks and wins in rules that were written for these tests."""

import pytest

from playtest.playing import (
    DEADLOCKS,
    files_of,
    game_with,
    of_kind,
    planted_game,
    playtest,
    reproduce,
    ruleset_with,
)
from support import Table

slow = pytest.mark.slow


@pytest.mark.parametrize(
    ("place", "effort", "moves"),
    [
        ("behind a move", 2, 2),
        ("behind a far timer", 2, 2),
        ("behind a draw", 2, 4),
        pytest.param("after an office changes hands", 8, 6, marks=slow),
        ("among the values on offer", 2, 2),
        pytest.param("behind two moves by two players", 10, 4, marks=slow),
        pytest.param("behind a tie", 20, 13, marks=slow),
        pytest.param("behind a count", 10, 13, marks=slow),
        pytest.param("at the end of a setting's range", 20, 13, marks=slow),
        pytest.param("in an endless loop", 20, 2, marks=slow),
        pytest.param("behind five stages in order", 20, 6, marks=slow),
        pytest.param("behind a newcomer during a vote", 20, 8, marks=slow),
        pytest.param("in a typed list", 20, 2, marks=slow),
        pytest.param("during a pause", 20, 3, marks=slow),
        pytest.param("paranoia, after leaving and returning", 30, 7, marks=slow),
    ],
)
def test_a_planted_fault_is_cut_short_and_reproduced(tmp_path, place, effort, moves):
    table, line = planted_game(tmp_path, place)
    (fault,) = of_kind(playtest(table, effort=effort), "fault")
    assert fault["rules"] == [250] and fault["summary"].startswith(f"Rule 250, line {line}:")
    assert len(files_of(fault)) <= moves
    if place == "behind a draw":
        assert "rests on a draw" in fault["summary"]
    else:
        assert fault["summary"] in reproduce(table, fault)[0]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_a_fault_in_a_revision_is_reproduced_with_a_tally_before_the_edit(tmp_path, seed):
    table = game_with(tmp_path, '@on("revise")\ndef slip():\n    say(1 / 0)', "paranoia")
    (fault,) = of_kind(playtest(table, "--seed", seed, effort=4), "fault")
    assert [bool(move.get("tally")) for move in fault["moves"]] == [False, False, True, False, True]
    assert fault["summary"] in reproduce(table, fault)[0]


@slow
@pytest.mark.parametrize("name", DEADLOCKS)
def test_a_deadlock_comes_with_its_fewest_moves_and_the_decisive_one_marked(tmp_path, name):
    table = game_with(tmp_path, DEADLOCKS[name]["code"])
    effort = 3 if name == "sealed by one move" else 30
    (deadlock,) = of_kind(playtest(table, effort=effort), "deadlock")
    moves, expected = files_of(deadlock), DEADLOCKS[name]["moves"]
    assert sorted(move["move"] for move in moves[: len(expected)]) == sorted(expected)
    assert [(n, move["move"]) for n, move in enumerate(moves, 1) if "decisive" in move] == [
        (len(expected), expected[-1])
    ]
    assert [move["move"] for move in moves[len(expected) :]] == ["propose"]
    assert {250, 3} & set(deadlock["rules"])
    proposals = reproduce(table, deadlock)[1]["proposals"].values()
    assert all(proposal["status"] == "rejected" for proposal in proposals)


@pytest.mark.slow
def test_the_decisive_move_shows_in_a_long_script(tmp_path):
    code = """
field("game", "drops", Whole(), hidden=True)
@move("drip")
def drip():
    game.drops += 1
@check("propose")
def dry():
    require(game.drops < 9, "The hall is flooded.")"""
    output = game_with(tmp_path, code).run("playtest", "--effort", 4)
    assert "… 5 more drip moves" in output
    (decisive,) = [line for line in output.splitlines() if "decisive" in line]
    assert "makes the move drip" in decisive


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
    "a lock that anyone can open": """
field("game", "locked", Flag(), hidden=True)
@move("turn-key")
def turn_key():
    game.locked = not game.locked
@check("propose")
def unlocked():
    require(not game.locked, "Locked.")""",
    "a fee that takes twenty chores": """
field("player", "coins", Whole(), hidden=True)
@move("work")
def work(mover):
    mover.coins += 1
@check("propose")
def fee(mover):
    require(mover.coins >= 20, "Too poor.")""",
    "an urn that anyone can unlock": """
field("game", "unlocked", Flag(), hidden=True)
@move("turn-key")
def turn_key():
    game.unlocked = not game.unlocked
@check("vote")
def unlocked():
    require(game.unlocked, "Locked.")""",
    "a rule that allows nothing but its own repeal": """
@check("rule change")
def only_me(before, after):
    require(after is None and before.number == 250, "Repeal this rule first.")""",
    "a rule that heeds only the last of a crowd": """
@check("propose")
def heeded(mover):
    require(len(players()) > 6 and mover == players()[-1], "The last shall be first.")""",
    "a pause": '@move("nap")\ndef nap():\n    pause(after(days=500))',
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


@pytest.mark.parametrize(
    "hurdle", [pytest.param(name, marks=slow) for name in list(HURDLES)[:-1]] + ["two seconders"]
)
def test_a_hurdle_is_not_a_deadlock(tmp_path, hurdle):
    assert of_kind(playtest(game_with(tmp_path, HURDLES[hurdle]), effort=4), "deadlock") == []


def test_a_move_that_is_never_possible_and_code_that_never_runs(tmp_path):
    code = '@move("fly")\ndef fly(mover):\n    require(mover.loyalty < -10**9, "No wings.")\n    say("Up!")'
    table = game_with(tmp_path, code)
    move, lines = [each for each in of_kind(playtest(table, effort=2), "unused") if each["rules"] == [250]]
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
    assert of_kind(playtest(game_with(tmp_path, code), effort=2), "fault", "deadlock") == []


def test_a_proposal_that_opens_at_the_end_of_time(paranoia):
    changes = [{"player": "ada", "add": {"plasticreds": 1}}]
    paranoia.propose("far", "ada", changes, opens="9999-12-31T23:59:59Z")
    paranoia.tally()
    report = playtest(paranoia, "far", effort=1)
    assert report["tried"]["games"] > 0 and of_kind(report, "fault", "deadlock") == []


def test_a_win_that_only_follows_another_is_no_way_to_win(tmp_path):
    rules = ruleset_with(tmp_path / "rules", "blank", '@move("boast")\ndef boast(mover):\n    win(mover)')
    gloat = '@move("gloat")\ndef gloat(mover):\n    if game.winners:\n        win(mover)'
    (rules / "251.md").write_text(
        f"---\ntitle: Gloating\n---\nA rule.\n\n## Code\n\n```python\n{gloat}\n```\n"
    )
    report = playtest(Table(tmp_path / "game", rules), effort=2)
    winning_rules = [finding["rules"] for finding in of_kind(report, "win")]
    assert [250] in winning_rules and [251] not in winning_rules
