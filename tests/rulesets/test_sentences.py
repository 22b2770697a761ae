"""The tables in this folder name the test of every sentence. Here are those that no script can play."""

import re
from dataclasses import replace

import pytest

from nomic_ledger.cookbook.shipped import RULESETS
from nomic_ledger.game.steps import play
from nomic_ledger.game.submissions import Submission
from nomic_ledger.ledger.ledger import Ledger
from nomic_ledger.moves import read_move
from support import REPOSITORY, scenarios, stamp

SCRIPT = re.compile(r"\]\((games/[\w-]+\.yml)\), day ([\d.]*\d)")
FUNCTION = re.compile(r"\[`(test_\w+)`\]")
CLEARANCES = ["Infrared", "Red", "Orange", "Yellow", "Green", "Blue", "Indigo", "Violet", "Ultraviolet"]


@pytest.mark.parametrize("ruleset", ["macronomic", "paranoia", "suber"])
def test_the_table_names_real_tests_for_every_rule(ruleset):
    page = (REPOSITORY / f"tests/rulesets/{ruleset}.md").read_text(encoding="utf-8")
    listed = re.findall(rf"^\| \[(\d+)\]\(\S+/{ruleset}/\1\.md\)", page, re.MULTILINE)
    assert sorted(listed) == sorted(path.stem for path in (RULESETS / ruleset).glob("[0-9]*.md"))
    named = SCRIPT.findall(page)
    assert len(named) == page.count(".yml)") > len(listed) / 2
    scripts = {
        file: scenarios.load(REPOSITORY / "tests/rulesets" / file) for file in {file for file, _ in named}
    }
    for file, day in named:
        checks = [
            step for step in scripts[file]["steps"] if step.get("tally") == float(day) and len(step) > 1
        ]
        assert checks and scripts[file]["ruleset"] == ruleset, (file, day)
    assert set(FUNCTION.findall(page)) <= globals().keys()


def test_the_secretaries_keep_their_records(table):
    table.propose("idea", "di")
    table.vote("idea", ada="FOR", ed="AGAINST")
    table.tally(15)
    roster = table.read("players/README.md")
    assert all(
        words in roster for words in ("Secretary of Membership", "Secretary of Friendship", "Party", "ed")
    )
    assert "Secretary of Truth" in table.read("proposals/README.md")
    rows = table.read("proposals/idea/README.md").splitlines()
    assert any("ada" in row and "FOR" in row and "in the Party" in row for row in rows)
    assert any("ed" in row and "AGAINST" in row and "in the Party" not in row for row in rows)


def test_the_nine_clearances_are_in_order(paranoia):
    code = "assert [rank(p, 'clearance') for p in proposals()] == list(range(9))"
    for clearance in CLEARANCES:
        paranoia.propose(clearance.lower(), "ada", clearance=clearance)
    paranoia.write("players/keeper/order.md", move="repair", reason="Read the ranks", changes=[{"run": code}])
    paranoia.tally()
    assert paranoia.state()["void"] == []


def test_a_bot_is_no_natural_person(paranoia):
    game = Ledger.open(paranoia.root).game
    move = read_move("players/hal/join.md", b"---\nmove: join\n---\n")
    person = Submission(move, stamp(1), is_maintainer=False)
    assert "natural person" in play(game, replace(person, is_bot=True))["problems"][0]["cause"]
    assert "problems" not in play(game, person)
