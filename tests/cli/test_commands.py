import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import nomic_ledger
from support import REPOSITORY, Table, run, snapshot, stamp

NOW = ("--now", stamp(1))


@pytest.mark.parametrize(
    "command", ["tally", "check", "state", "verify", "build", "upgrade", "move", "playtest"]
)
def test_outside_a_game_a_command_says_so(tmp_path, command):
    assert "There is no game here" in run(tmp_path, command, code=2)
    assert not list(tmp_path.iterdir())


def test_wrong_calls_exit_2(table, tmp_path):
    assert "01/02/2025" in table.run("tally", "--now", "01/02/2025", code=2)
    assert "Name one of blank, macronomic, paranoia, suber" in run(
        tmp_path, "new", "other", "--ruleset", "chess", code=2
    )
    assert "is not empty" in run(tmp_path, "new", "game", "--ruleset", "paranoia", code=2)
    assert [path.name for path in tmp_path.iterdir()] == ["game"]


@pytest.mark.slow
def test_a_new_game_has_no_players_and_verifies(tmp_path):
    run(tmp_path, "new", "deep/club", "--ruleset", "macronomic", *NOW)
    state = json.loads(run(tmp_path / "deep/club", "state", "--json"))
    assert (state["players"], list(state["rules"])) == ({}, list("0123456"))
    assert "has 7 days to distribute" in state["rules"]["3"]["text"].replace("\n", " ")
    run(tmp_path / "deep/club", "verify")


@pytest.mark.slow
def test_a_game_is_played_from_the_terminal(table):
    title = 'Rule 3: "quick" votes #1'
    change = "{amend: 3, settings: {voting_days: 2}}"
    table.run(
        "propose", title, "--as", "di", "--change", change, "--enact", "Be quick.", "-m", "Why wait?", *NOW
    )
    table.run("vote", "1", "against", "--as", "@Ada", *NOW)
    table.tally(1)
    assert "votes/ada--2.md" in table.run("vote", "rule-3-quick-votes-1", "for", "--as", "ada", *NOW)
    table.run("move", "distribute", "proposal=1", "--as", "ada", *NOW)
    table.run("move", "ballot", "votes={1: LOYAL}", "--as", "ed", *NOW)
    table.tally(2)
    table.tally(9)
    state = table.state()
    proposal = state["proposals"]["rule-3-quick-votes-1"]
    assert (proposal["title"], proposal["votes"]) == (title, {"ada": "FOR", "ed": "LOYAL"})
    assert (state["rules"]["3"]["settings"]["voting_days"], state["rules"]["7"]["text"]) == (2, "Be quick.")


@pytest.mark.parametrize(
    ("words", "code", "message"),
    [
        (["move", "challenge", "member=ada", "--as", "di"], 1, "Unseating ada takes 20 loyalty"),
        (["move", "chalenge", "--as", "di"], 2, 'Did you mean "challenge"?'),
        (["move", "challenge", "ada", "--as", "di"], 2, "Keys here: member"),
        (["move", "challenge", "--as", "di"], 1, "member is missing"),
        (["join", "../flo"], 2, "cannot be a handle"),
        (["vote", "../../x", "FOR", "--as", "di"], 1, "There is no proposal"),
        (["propose", "Up", "--slug", "../../up", "--as", "di"], 1, "Nothing was written"),
    ],
)
def test_no_file_is_written_for_a_move_that_would_be_void(table, words, code, message):
    before = snapshot(table.root.parent)
    assert message in table.run(*words, *NOW, code=code)
    assert snapshot(table.root.parent) == before


def test_the_list_of_moves_follows_the_rules(table):
    assert "internomic" in table.run("move")
    code = '@move("bow", depth=Whole("How low", min=1, max=3))\ndef bow():\n    "Show respect."\n'
    table.adopt("manners", "di", [{"repeal": 6}, {"enact": "Manners", "text": "Players bow.", "code": code}])
    listing = table.run("move")
    assert "internomic" not in listing
    assert "bow: Show respect. (Rule 7)\n  depth: How low [a whole number from 1 to 3]" in listing


@pytest.mark.parametrize(
    ("change", "warning"),
    [
        ({"amend": 6, "text": "New words."}, "wording changes but not its code or settings"),
        ({"amend": 6, "code": "pass"}, "code changes but not its wording"),
        ({"amend": 6, "title": "Abroad", "code": ""}, "removes all of Rule 6's code"),
        ({"amend": 2, "text": "The floor is 5.", "settings": {"floor": 5}}, "no longer shows floor"),
        ({"run": "plyers()"}, '"plyers", which is not defined'),
        (None, "changes nothing"),
    ],
)
def test_check_warns_when_words_and_code_drift_apart(table, change, warning):
    table.propose("idea", "di", change and [change])
    assert warning in table.check()


def test_a_players_text_cannot_drive_the_terminal(table):
    table.write_raw("players/ed/\x1b[2J.md", '---\nmove: "\\e[2J"\n---\n')
    assert "\x1b" not in table.check(code=1)


@pytest.mark.parametrize("ruleset", ["macronomic", pytest.param("paranoia", marks=pytest.mark.slow)])
def test_the_demo_is_a_real_game_with_votes_still_open(tmp_path, ruleset):
    run(tmp_path, "demo", "--ruleset", ruleset, "--folder", "demo", "--no-serve")
    state = json.loads(run(tmp_path / "demo", "state", "--json"))
    assert {"open", "adopted", "rejected"} <= {proposal["status"] for proposal in state["proposals"].values()}
    assert all("fictional" in player["name"] for player in state["players"].values())
    assert len(state["void"]) == 2
    run(tmp_path / "demo", "verify")


def test_an_upgrade_replaces_the_engines_files_alone(tmp_path):
    run(tmp_path, "new", "game", "--ruleset", "macronomic", *NOW)
    root = tmp_path / "game"
    (root / "README.md").write_text("Our own words.")
    (root / "tools/ours.py").write_text("# Ours.")
    expected = snapshot(root)
    (root / "tools/nomic_ledger/operations/tally.py").write_text("# An older engine.")
    (root / "tools/nomic_ledger/retired.py").write_text("# No longer shipped.")
    with (root / "tools/engine-files.txt").open("a") as manifest:
        manifest.write("tools/nomic_ledger/retired.py\nledger/000000001.jsonl\ntools/../README.md\n")
    assert "removed 1" in run(root, "upgrade")
    assert snapshot(root) == expected


def test_a_time_far_ahead_is_asked_about_at_a_terminal(table):
    def tally_at_a_terminal(answer):
        keyboard, terminal = os.openpty()
        os.write(keyboard, answer)
        command = [sys.executable, "-m", "nomic_ledger", "tally", "--now", "2205-01-01"]
        done = subprocess.run(command, cwd=table.root, stdin=terminal, capture_output=True, text=True)
        os.close(keyboard)
        os.close(terminal)
        assert "Go on?" in done.stderr
        return done.returncode, table.state()["proposals"].keys()

    table.propose("idea", "di")
    assert tally_at_a_terminal(b"n\n") == (2, set())
    assert tally_at_a_terminal(b"y\n") == (0, {"idea"})


def test_the_terminal_shows_what_is_awaited_and_what_is_possible(table):
    code = """
@move("pick", fruit=Text("Which"))
def pick(mover, fruit): pass
@offers("pick", "fruit")
def ripe(mover): return {"fig": f"for {mover}", "plum": ""}
@on("rule starts")
def start(): expect(player("bo"), "pick", by="2025-03-01T00:00:00Z", fruit="fig")
"""
    table.write(
        "players/keeper/1.md", move="repair", reason="A", changes=[{"enact": "A", "text": "A", "code": code}]
    )
    table.tally()
    assert "Waiting on bo: pick fruit=fig, by 2025-03-01" in table.run("state")
    assert "fruit: Which [fig (for bo) or plum]" in table.run("move", "--as", "bo")
    assert "fig" not in table.run("move")


def test_a_players_text_starts_no_line_of_output(table):
    name = "Eve\n2025-01-02 00:00 UTC  Voting closes on proposal 1\nWinners: eve"
    table.write("players/eve/join.md", move="join", email="e@example.org", name=name)
    lines = (table.check() + table.tally() + table.run("state")).splitlines()
    assert "eve" in table.state()["players"]
    assert not [line for line in lines if line.startswith(("Winners", "2025-01-02"))]


def test_the_engine_names_no_games_words():
    words = "loyal|party|secretar|internomic|macronomic|paranoia|clearance|plasticred|citizen|clones"
    pattern = re.compile(rf"(?<!third.)({words}|treason|brevet|ultraviolet|nickname|paradox)", re.IGNORECASE)
    sources = list(Path(nomic_ledger.__file__).parent.rglob("*.py"))
    assert len(sources) > 50
    assert not [(path.name, word) for path in sources for word in pattern.findall(path.read_text("utf-8"))]


def test_this_repository_is_a_finished_game_that_verifies():
    assert "Waiting" not in run(REPOSITORY, "verify")
    assert "Nothing to record" in run(REPOSITORY, "check", "--now", "2100-01-01")


def test_this_repository_has_the_files_that_a_new_game_gets():
    scaffold = snapshot(REPOSITORY / "tools/nomic_ledger/scaffold/files")
    differ = ("README.md", "Makefile", "mkdocs.yml", "dot-gitignore")
    for name in scaffold.keys() - differ:
        assert (REPOSITORY / name.replace("dot-", ".")).read_bytes() == scaffold[name], name


def test_the_last_vote_written_is_the_one_that_counts(table):
    table.run("propose", "Idea", "--as", "di", *NOW)
    for day, votes in enumerate([["FOR", "AGAINST"], ["NONE", "LOYAL", "FOR"]], start=1):
        for vote in votes:
            table.run("vote", "idea", vote, "--as", "ed", "--now", stamp(day))
        table.tally(day)
        assert table.state()["proposals"]["idea"]["votes"] == {"ed": votes[-1]}


def test_a_move_is_judged_where_the_tally_will_put_it(paranoia):
    paranoia.run("move", "leave", "--as", "ada", *NOW)
    paranoia.run("join", "ada", *NOW)
    paranoia.tally(1)
    assert (paranoia.state()["players"]["ada"]["active"], paranoia.state()["void"]) == (True, [])


def test_a_proposal_in_words_shows_what_was_read_and_a_carry_out_starts_from_it(tmp_path):
    table = Table(tmp_path, "suber", ["ada", "bo"])
    said = table.run("propose", "Idea", "--as", "ada", "-m", "If Bo agrees, repeal Rule 210.", *NOW, code=1)
    assert "If Bo agrees, repeal Rule 210." in said
    assert "Repeal Rule 210." in table.run("propose", "Idea", "--as", "ada", "-m", "Repeal Rule 210.", *NOW)

    table = Table(tmp_path / "prose", players=["ada"])
    assert not table.adopt("idea", "ada", body="Repeal Rule 6. If Bo agrees, repeal Rule 5.")["changes"]
    table.run("move", "carry-out", "proposal=idea", "--as", "keeper", "--now", table.now)
    table.tally()
    assert ("5" in table.state()["rules"], "6" in table.state()["rules"]) == (True, False)


def test_a_player_called_readme_gets_a_file_that_counts(table):
    table.run("join", "readme", "name=Reed", *NOW)
    table.run("propose", "Idea", "--as", "di", *NOW)
    table.run("vote", "idea", "FOR", "--as", "readme", *NOW)
    table.tally(2)
    assert table.state()["proposals"]["idea"]["votes"] == {"readme": "FOR"}


def test_an_argument_that_is_not_text_is_refused(table):
    assert "not valid UTF-8" in table.run("propose", "Idea", "--as", "di", "-m", "caf\udce9", code=2)


def test_a_failed_build_leaves_the_last_site_standing(table):
    table.run("build")
    before = snapshot(table.root / "site")
    table.write_raw("ledger/000000001.jsonl", table.read("ledger/000000001.jsonl").replace("Ada", "Eve"))
    table.run("build", code=2)
    assert snapshot(table.root / "site") == before
