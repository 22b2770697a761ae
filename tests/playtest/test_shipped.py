"""What a playtest says of the rulesets that ship, and of proposals made in them."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from nomic_ledger.cookbook.shipped import RULESETS
from playtest.playing import files_of, of_kind, playtest, reproduce
from support import REPOSITORY, Table, snapshot

DIVIDES = '@on("votes counted")\ndef ratio(votes_for, votes_against):\n    say(votes_for / votes_against)\n'


@pytest.fixture(scope="module")
def unplayed_paranoia(tmp_path_factory):
    table = Table(tmp_path_factory.mktemp("unplayed") / "game", "paranoia")
    return table, playtest(table, effort=100)


@pytest.mark.slow
def test_paranoia_has_no_fault_and_no_deadlock(unplayed_paranoia):
    _, report = unplayed_paranoia
    assert of_kind(report, "fault", "deadlock") == []
    assert report["tried"]["games"] > 300
    assert report["tried"]["statements_run"] > 0.95 * report["tried"]["statements"]
    assert all(list(finding) == ["kind", "rules", "summary", "moves"] for finding in report["findings"])


@pytest.mark.slow
def test_macronomic_has_nothing_but_code_that_no_game_reaches(tmp_path):
    report = playtest(Table(tmp_path / "game"), effort=100)
    assert {finding["kind"] for finding in report["findings"]} == {"unused"}
    assert not any("never possible" in finding["summary"] for finding in report["findings"])
    assert any("return ahead[0]" in finding["summary"] for finding in report["findings"])


@pytest.mark.slow
def test_one_red_proposal_wins_paranoia(unplayed_paranoia):
    table, report = unplayed_paranoia
    wins = of_kind(report, "win")
    assert [len(files_of(win)) for win in wins] == [2, 3, 3]
    (red,) = [win for win in wins if win["rules"] == [112, 203]]
    assert "clearance Red" in red["summary"]
    _, state = reproduce(table, red)
    (proposal,) = state["proposals"].values()
    assert proposal["clearance"] == "Red" and state["winners"] == [proposal["author"]]


@pytest.mark.slow
def test_rule_109_adopts_a_proposal_that_nobody_voted_on(unplayed_paranoia):
    table, report = unplayed_paranoia
    (finding,) = of_kind(report, "unopposed")
    assert finding["rules"] == [109]
    (proposal,) = reproduce(table, finding)[1]["proposals"].values()
    assert (proposal["status"], proposal["votes"]) == ("adopted", {})


@pytest.mark.slow
def test_rule_202_taken_literally_divides_a_score_by_zero_votes_against(tmp_path):
    rules = shutil.copytree(RULESETS / "paranoia", tmp_path / "literal")
    text = (rules / "202.md").read_text(encoding="utf-8")
    (rules / "202.md").write_text(text.replace("votes_against or 1", "votes_against"), encoding="utf-8")
    table = Table(tmp_path / "game", rules)
    (fault,) = of_kind(playtest(table, effort=2), "fault")
    assert fault["rules"] == [202] and "divide by zero" in fault["summary"] and len(files_of(fault)) == 2
    output, state = reproduce(table, fault)
    assert fault["summary"] in output
    assert [proposal["status"] for proposal in state["proposals"].values()] == ["stuck"]


@pytest.mark.slow
def test_a_win_that_needs_a_drawn_judge_reproduces_whoever_is_drawn(paranoia):
    wins = of_kind(playtest(paranoia, effort=30), "win")
    assert [213] in [win["rules"] for win in wins]
    for win in wins:
        assert len(reproduce(paranoia, win)[1]["winners"]) == 1, win


@pytest.mark.parametrize("name", ["1", pytest.param("proposals/anarchy", marks=pytest.mark.slow)])
def test_repealing_rule_3_is_a_deadlock(table, name):
    table.propose("anarchy", "di", [{"repeal": 3}])
    table.tally()
    (deadlock,) = of_kind(playtest(table, name, effort=1), "deadlock")
    assert deadlock["rules"] == [3]
    _, state = reproduce(table, deadlock)
    assert "3" not in state["rules"] and list(state["proposals"]) == ["anarchy"]
    assert "lets anyone propose" in state["void"][-1]["reason"]


@pytest.mark.slow
@pytest.mark.parametrize("name", ["anarchy", "proposals/anarchy/proposal.md", "../draft.md"])
def test_a_proposal_need_not_be_tallied_nor_its_author_a_player(tmp_path, name):
    table = Table(tmp_path / "game")
    text = "---\ntitle: Anarchy\nchanges:\n  - repeal: 3\n---\n"
    table.write_raw("../draft.md", text)
    if name != "../draft.md":
        table.write_raw("proposals/anarchy/proposal.md", text.replace("title", "player: zed\ntitle"))
    before = snapshot(table.root)
    (deadlock,) = of_kind(playtest(table, name, effort=1), "deadlock")
    assert snapshot(table.root) == before
    assert "3" not in reproduce(table, deadlock)[1]["rules"]


def test_a_draft_in_its_authors_words_is_played_with_the_changes_that_they_ask_for(table):
    table.write_raw("../draft.md", "---\ntitle: Tidy\n---\nRepeal Rule 6.\n")
    report = playtest(table, "../draft.md", effort=1)
    table.write_raw("../draft.md", "---\ntitle: Tidy\nchanges:\n  - repeal: 6\n---\n")
    assert report == playtest(table, "../draft.md", effort=1)


def test_a_draft_whose_words_are_not_understood_is_said_to_change_no_rule(table):
    table.write_raw("../draft.md", "---\ntitle: Tidy\n---\nRepeal Rule 999.\n")
    output = table.run("playtest", "../draft.md", "--effort", 1)
    assert "it changes no rule. No rule in force has that number." in output


@pytest.mark.slow
def test_a_doomed_or_rejected_proposal_is_proposed_afresh(paranoia):
    code = '@move("hum")\ndef hum():\n    say(1 / 0)\n'
    paranoia.propose("hum", "ada", [{"enact": "Humming", "text": "Hum.", "code": code}], clearance="Blue")
    paranoia.vote("hum", bo="AGAINST")
    for day in (1, 9):
        paranoia.tally(day)
        (fault,) = of_kind(playtest(paranoia, "hum", effort=2), "fault")
        output, state = reproduce(paranoia, fault)
        assert fault["summary"] in output and state["rules"]["301"]["clearance"] == "Blue"


@pytest.mark.slow
def test_other_undecided_proposals_get_no_simulated_votes(table):
    table.propose("anarchy", "di", [{"repeal": 3}])
    table.propose("brisk", "ed", [{"amend": 3, "settings": {"voting_days": 2}}])
    table.tally()
    assert of_kind(playtest(table, "brisk"), "fault", "deadlock") == []


@pytest.mark.slow
def test_changes_that_rule_114_stops_are_no_deadlock_but_their_fault_is_shown(paranoia):
    paranoia.propose("ratio", "ada", [{"enact": "Ratio", "text": "Say it.", "code": DIVIDES}])
    paranoia.tally()
    report = playtest(paranoia, "ratio", effort=4)
    assert "Rule 114" in report["notes"][0] and of_kind(report, "deadlock") == []
    (fault,) = of_kind(report, "fault")
    assert fault["summary"] == "Even if its changes applied: Rule 301, line 3: cannot divide by zero"
    assert "Rule 301, line 3" in reproduce(paranoia, fault)[0]


def test_a_proposal_whose_own_code_faults(table):
    table.propose("oops", "di", [{"run": "say(1 / 0)"}])
    table.tally()
    report = playtest(table, "oops", effort=1)
    assert "No vote could adopt it" in report["notes"][0]
    assert reproduce(table, of_kind(report, "fault")[0])[1]["proposals"]["oops"]["status"] == "stuck"


@pytest.mark.slow
def test_a_crowded_game_gets_short_findings(tmp_path):
    table = Table(tmp_path / "game", "paranoia", [f"citizen{number}" for number in range(60)])
    report = playtest(table, effort=25)
    assert of_kind(report, "fault", "deadlock") == []
    shortest = of_kind(report, "win")[0]
    assert len(files_of(shortest)) <= 2 and reproduce(table, shortest)[1]["winners"]


def command(folder, *words, **environment):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    env = {**os.environ, "PATH": path, **environment}
    return subprocess.run(words, cwd=folder, env=env, check=True, capture_output=True).stdout


@pytest.mark.slow
def test_a_seed_gives_one_report_and_the_real_draws_have_no_part_in_it(tmp_path):
    reports = []
    for secret, seed in [("a", "1"), ("b", "1"), ("c", "2")]:
        founding = ("--ruleset", "paranoia", "--with", "action", "--seed", secret, "--now", "2025-01-01")
        command(tmp_path, "nomic", "new", secret, *founding)
        words = ("nomic", "playtest", "--seed", seed, "--effort", "5", "--json")
        reports.append(command(tmp_path / secret, *words, PYTHONHASHSEED=str(ord(secret))))
    assert reports[0] == reports[1] != reports[2]


@pytest.mark.slow
def test_the_script_in_the_docs_reproduces_a_finding(unplayed_paranoia, tmp_path):
    table, report = unplayed_paranoia
    page = (REPOSITORY / "docs/playtest.md").read_text(encoding="utf-8")
    (tmp_path / "reproduce.py").write_text(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1])
    (tmp_path / "report.json").write_text(json.dumps(report))
    scratch = shutil.copytree(table.root, tmp_path / "scratch")
    win = re.search(r"sim-\d+ wins", report["findings"][0]["summary"])[0]
    assert win.encode() in command(scratch, sys.executable, "../reproduce.py", "../report.json", "0")


def test_the_report_in_words_says_how_much_was_tried(paranoia):
    output = paranoia.run("playtest", "--effort", 3)
    assert "Deadlock: none found" in output and "[Rule 109]" in output
    assert re.search(r"Played \d+ games with seed 0: [\d,]+ moves tried", output)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (None, 'There is no proposal "draft.md"'),
        ("No front matter", "draft.md:1:"),
        ("---\ntitle: Rumour\nclearance: Gamma\n---\n", "would be void"),
        ("---\ntitle: Slip\nchanges:\n  - repeel: 3\n---\n", "no kind of change"),
    ],
)
def test_a_bad_proposal_is_a_wrong_call(paranoia, text, complaint):
    if text:
        paranoia.write_raw("draft.md", text)
    assert complaint in paranoia.run("playtest", "draft.md", code=2)


@pytest.mark.slow
def test_rule_114s_trial_has_the_steps_for_two_hundred_citizens(tmp_path):
    table = Table(tmp_path / "game", "paranoia", [f"citizen{number}" for number in range(200)])
    table.propose("thrift", "citizen0", [{"repeal": 208}])
    table.vote("thrift", citizen0="FOR")
    table.tally(8)
    assert table.state()["proposals"]["thrift"]["applied"]


@pytest.mark.slow
@pytest.mark.parametrize("ruleset", ["suber", "blank"])
def test_the_other_rulesets_have_no_fault_and_no_deadlock(tmp_path, ruleset):
    report = playtest(Table(tmp_path / "game", ruleset), effort=100)
    assert of_kind(report, "fault", "deadlock") == []
    assert report["tried"]["statements_run"] > 0.8 * report["tried"]["statements"]


def test_a_proposal_out_of_turn_is_tried_when_it_can_be_made(tmp_path):
    table = Table(tmp_path / "game", "suber", ["ada", "bo"])
    code = json.dumps('@move("hum")\ndef hum():\n    say(1 / 0)')
    table.write_raw(
        "../draft.md",
        f"---\nplayer: bo\ntitle: Hum\nchanges:\n  - enact: Hum\n    text: Hum.\n    code: {code}\n---\n",
    )
    (fault,) = of_kind(playtest(table, "../draft.md", effort=1), "fault", "deadlock")
    assert fault["rules"] == [301] and fault["summary"] in reproduce(table, fault)[0]
