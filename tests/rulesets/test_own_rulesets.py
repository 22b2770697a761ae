"""Founding a game on a group's own rule files, and the pages that describe rulesets."""

import json
import re

import pytest

from playtest.playing import of_kind, playtest
from support import FOUNDED, REPOSITORY, Table, run

PAGE = (REPOSITORY / "docs/own-ruleset.md").read_text(encoding="utf-8")
SMALLEST, POINTS = re.findall(r"````markdown\n(.*?)````", PAGE, re.DOTALL)


def folder_of(tmp_path, files):
    folder = tmp_path / "rules"
    folder.mkdir()
    for name, text in files.items():
        (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return folder


def game_of(tmp_path, files, players=()):
    table = Table(tmp_path / "game", folder_of(tmp_path, files))
    for handle in players:
        table.write(f"players/{handle}/join.md", move="join")
    table.tally()
    return table


def findings(table, *kinds):
    return of_kind(playtest(table, effort=2), *kinds)


def test_the_smallest_ruleset_amends_itself(tmp_path):
    table = game_of(tmp_path, {"1.md": SMALLEST}, ["ada", "bo"])
    assert table.adopt("brisk", "ada", [{"amend": 1, "settings": {"voting_days": 2}}])["applied"]
    table.propose("next", "bo", [{"enact": "Manners", "text": "Be kind."}])
    table.vote("next", bo="FOR")
    table.tally(table.day + 2)
    assert table.state()["rules"]["2"]["title"] == "Manners"
    assert findings(table, "fault", "deadlock", "unopposed", "unused") == []
    table.run("verify")


@pytest.mark.parametrize("function", re.findall(r"^def (\w+)", SMALLEST, re.MULTILINE))
def test_no_function_of_the_smallest_ruleset_can_be_spared(tmp_path, function):
    without = re.sub(rf"@.*\ndef {function}\(.*\n(    .*\n)+", "", SMALLEST)
    assert len(findings(game_of(tmp_path, {"1.md": without}), "deadlock")) == 1


def test_the_second_rule_of_the_page_scores_and_wins(tmp_path):
    table = game_of(tmp_path, {"1.md": SMALLEST, "2-points.md": POINTS}, ["ada"])
    table.adopt("first", "ada")
    assert table.state()["players"]["ada"]["points"] == 10
    table.adopt("second", "ada", [{"amend": 2, "settings": {"goal": 20}}])
    assert table.state()["winners"] == ["ada"]


def test_an_own_ruleset_takes_a_name_and_house_rules(tmp_path):
    files = {"1.md": SMALLEST, "README.md": "# Tiny\n\nOurs.", ".DS_Store": b"\0", "notes.txt": "Later"}
    run(tmp_path, "new", "game", "--ruleset", folder_of(tmp_path, files), "--with", "quorum,early-close")
    rules = json.loads(run(tmp_path / "game", "state", "--json"))["rules"]
    assert [rule["title"] for rule in rules.values()] == ["Proposals", "Quorum", "Early close"]
    run(tmp_path / "game", "verify")


def rule(front="", code=None, prose="Some prose."):
    """Without more front matter, the prose is on line 4 and the code begins on line 9."""
    section = "" if code is None else f"\n## Code\n\n```python\n{code}\n```\n"
    return f"---\ntitle: A rule\n{front}---\n{prose}\n{section}"


# Each file, with the line and some words of every fault in it.
BAD_FILES = {
    "notes.md": (rule(), [(1, "named by its number")]),
    "01.md": (rule(), []),
    "1.md": (SMALLEST, [(1, "Rule 1 is in")]),
    "2.md": ("Only prose.\n", [(1, "front matter")]),
    "3.md": ("---\ntitle: Open\nSome prose.\n", [(1, "never closed")]),
    "4.md": ("---\nsettings: {a: 1}\n---\nSome prose.\n", [(1, "title is missing")]),
    "5.md": ("---\ntitle: Empty\n---\n", [(4, "no prose")]),
    "6.md": (b"---\ntitle: Latin\n---\nCaf\xe9\n", [(4, "UTF-8")]),
    "7.md": (rule("settings:\n  days: {value: 40, max: 30}\n"), [(4, "40")]),
    "8.md": (rule("setings:\n  days: 3\n"), [(3, 'Did you mean "settings"?')]),
    "9.md": (rule("colour: red\n"), [(3, '"colour"')]),
    "10.md": (rule(code="x = 1\ndef broken(:\n    pass"), [(10, "")]),
    "11.md": (rule(code="x = 1\nimport os"), [(10, "import")]),
    "12.md": (rule(code="x = 1\ny = x / 0"), [(10, "divide by zero")]),
    "13.md": (
        rule(code='@on("join")\ndef greet():\n    sai("Hello")\n    plyers()'),
        [(11, "sai"), (12, "plyers")],
    ),
    "14.md": (rule(code='field("player", "active", Flag())'), [(9, "already gives")]),
    "15.md": (rule(code="while True: pass"), [(9, "ran out of steps")]),
    "16.md": (rule(prose="Some prose.\n\n## Code\n\nsay(1)"), [(6, "fenced block")]),
    "17.md": (rule(code='field("player", "score", Whole())'), []),
    "18.md": (rule(code='field("player", "score", Text())'), [(9, "keeps that type")]),
    "19.md": (rule(prose="Some prose.\nWait {dayz} days.", front="settings: {days: 3}\n"), [(6, '"days"')]),
    "20.md": (rule("keeps:\n  mood: {owner: cat, value: 1}\n"), [(4, "cat")]),
    "21.md": (
        rule("settings:\n  low: {value: 0, min: 1}\n  high: {value: 9, max: 1}\n", code="x = (1"),
        [(4, "low"), (5, "high"), (12, "")],
    ),
    "22.md": (rule("repeal: 3\n"), [(3, '"repeal"')]),
    "23.md": (rule(code="x = 1") + "\n## Code\n\n```python\ny = 2\n```\n", [(12, "twice")]),
    "25.md": (rule("amendment: twice\n"), [(3, "how many times")]),
    "24.md": (rule(code='@on("join")\ndef pay():\n    say(settings.wage)'), [(11, "wage")]),
}


def faults_listed(tmp_path, files):
    folder_of(tmp_path, files)
    output = run(tmp_path, "new", "deep/game", "--ruleset", "rules", "--now", FOUNDED, code=2)
    assert [path.name for path in tmp_path.iterdir()] == ["rules"]
    return sorted(
        (name, int(line), words) for name, line, words in re.findall(r"rules/(\S+):(\d+): (.*)", output)
    )


def test_every_fault_of_a_bad_ruleset_is_listed_and_nothing_is_left(tmp_path):
    listed = faults_listed(tmp_path, {name: text for name, (text, _) in BAD_FILES.items()})
    expected = sorted((name, *fault) for name, (_, faults) in BAD_FILES.items() for fault in faults)
    assert [fault[:2] for fault in listed] == [fault[:2] for fault in expected], listed
    assert [
        (got, words) for got, (_, _, words) in zip(listed, expected, strict=True) if words not in got[2]
    ] == []


def test_a_fault_as_the_game_starts_names_its_line(tmp_path):
    starts = rule(code='@on("rule starts")\ndef begin():\n    say(1 / 0)')
    listed = faults_listed(tmp_path, {"1.md": SMALLEST, "2.md": starts})
    assert [fault[:2] for fault in listed] == [("2.md", 11)]


@pytest.mark.parametrize("ruleset", ["empty", "missing"])
def test_a_folder_without_rules_founds_nothing(tmp_path, ruleset):
    (tmp_path / "empty").mkdir()
    assert "rule" in run(tmp_path, "new", "game", "--ruleset", ruleset, code=2)
    assert not (tmp_path / "game").exists()
