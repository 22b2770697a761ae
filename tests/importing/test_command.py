"""`nomic import` from outside: the game that it founds, and how that game plays on."""

import json
import os
import subprocess
import sys

import pytest

from importing.test_readings import DOUBTS
from playtest.playing import of_kind, playtest
from support import FOUNDED, Table, run

RULES = """Kept by the Keeper. <script>alert(1)</script>

# Old things

## Rule 101/4 (Power=3): Braces

Each member has {quorum} lanterns and {{ wicks }}.

### Code

Dress well.

# New things

## Rule 305 (Mutable): Prices

        Rope  3
        Lamp  12

    These are in coins.
"""
ROSTER = "Name,Joined,High Score,Größe,Motto\nAda,in May,2.5,170,Onward\nBo,,12,,\nCy,,,181,\n"


def imported(tmp_path, *options, rules=RULES, roster=ROSTER, code=0):
    (tmp_path / "rules.md").write_text(rules, encoding="utf-8")
    (tmp_path / "roster.csv").write_text(roster, encoding="utf-8")
    files = ("--rules", "rules.md", "--roster", "roster.csv")
    return run(tmp_path, "import", "game", *files, "--now", FOUNDED, *options, code=code)


def table_at(root):
    table = object.__new__(Table)
    table.root, table.ruleset, table.day = root, "imported", 0
    return table


def blank(tmp_path, players="abcde", **settings):
    table = Table(tmp_path, "blank")
    for handle in players:
        table.write(f"players/{handle}/join.md", move="join")
    table.write(
        "players/keeper/set.md", move="repair", reason="Ours", changes=[{"amend": 1, "settings": settings}]
    )
    return table


def test_the_rules_and_the_players_come_whole_and_play_on(tmp_path):
    said = imported(tmp_path, "--next-proposal", "312")
    table = table_at(tmp_path / "game")
    rules, players = table.state()["rules"], table.state()["players"]
    assert list(rules) == ["0", "101", "305"]
    assert (
        rules["101"]["text"]
        == "Each member has {quorum} lanterns and {{ wicks }}.\n\n### Code\n\nDress well."
    )
    assert rules["305"]["text"] == "    Rope  3\n    Lamp  12\n\nThese are in coins."
    assert [rules["101"][key] for key in ("amendment", "power", "section")] == [4, "3", "Old things"]
    assert [players["ada"][key] for key in ("active", "imported_joined", "größe")] == [True, "in May", 170]
    assert "Kept by the Keeper." in said and "Kept by the Keeper." in table.read("docs/imported.md")
    standings = table.read("players/README.md")
    assert standings.index("[bo]") < standings.index("[ada]") < standings.index("[cy]")

    table.write("players/di/join.md", move="join")
    changes = [{"amend": 101, "replace": "Dress", "with": "Sing"}, {"enact": "Tea", "text": "At four."}]
    assert table.adopt("tea", "bo", changes)["number"] == 312
    rules = table.state()["rules"]
    assert (rules["101"]["amendment"], rules["306"]["title"], table.state()["void"]) == (5, "Tea", [])
    code = '@on("proposal adopted")\ndef pay(proposal):\n    proposal.author.high_score += 1\n'
    table.adopt("code", "di", [{"amend": 305, "code": code}])
    table.adopt("paid", "di")
    assert table.state()["players"]["di"]["high_score"] == 1
    table.run("verify")
    table.run("build")
    assert "from proposal 312" in table.read("site/proposals/index.html")
    assert "&lt;script" in table.read("site/docs/imported/index.html")


def test_a_dry_run_shows_what_was_found_and_creates_nothing(tmp_path):
    said = imported(tmp_path, "--dry-run")
    assert "Rule 101/4  Braces" in said and "The standings are ordered by `high_score`." in said
    assert not (tmp_path / "game").exists()


def test_the_host_can_choose_the_score(tmp_path):
    assert "The standings are ordered by `größe`." in imported(tmp_path, "--score", "Größe")
    standings = table_at(tmp_path / "game").read("players/README.md")
    assert standings.index("[cy]") < standings.index("[ada]") < standings.index("[bo]")


def test_contact_details_are_in_no_file_unless_the_host_publishes_them(tmp_path):
    rules = "From: ada.home@example.org\n\nRule 1: Forum\n\nPost to club@example.org, or ring 07700 900123.\n"
    rules += "\n# Players\n\nName | Address\n-|-\nAda | The Old Mill\n\nKept at 1 High St, Leeds.\n"
    roster = "Rank,Player,Phone,Town,Points\n1,Bo,07700900045,Rivendell,9\n"
    options = ("--publish", "club@example.org", "--publish", "town")
    said = imported(tmp_path, *options, rules=rules, roster=roster)
    state = table_at(tmp_path / "game").state()
    assert state["rules"]["1"]["text"] == "Post to club@example.org, or ring (left out)."
    assert state["players"]["bo"]["town"] == "Rivendell"
    assert all(place in said for place in ("left out:", "rules.md:1:", "rules.md:5:", "roster.csv:1:"))
    files = [path for path in (tmp_path / "game").rglob("*") if path.is_file() and "tools" not in path.parts]
    published = said + "".join(path.read_text(errors="replace") for path in files)
    assert not any(private in published for private in ("ada.home", "900123", "900045", "Mill", "Leeds"))


def test_an_idle_player_is_inactive_and_a_recipe_is_in_force(tmp_path):
    imported(
        tmp_path, "--with", "winning", "--set", "target=77", roster="Player,Points\nAda,3\nBo (idle),5\n"
    )
    state = table_at(tmp_path / "game").state()
    assert [(each["active"], each["points"]) for each in state["players"].values()] == [(True, 3), (False, 5)]
    assert "77 points" in state["rules"]["306"]["text"].lower()


def test_a_proposal_names_a_rule_by_its_label_and_its_history_stays_beside_it(tmp_path):
    rules = (
        "# Late\n## Rule 4E2: Tea\nAt four.\n\nHistory:\nBy Ada.\n### Rule 4E2.1: Milk\nFirst.\n"
        "# Early\n## Rule 7: Cake\nAfter Rule 4E2.\n"
    )
    assert "Rule 4E2/0  Tea" in imported(tmp_path, rules=rules)
    table = table_at(tmp_path / "game")
    table.adopt("five", "bo", [{"amend": "4E2", "text": "At five."}, {"enact": "Jam", "text": "Red."}])
    rules = table.state()["rules"]
    by_name = {rule.get("label", number): rule for number, rule in rules.items()}
    assert (set(by_name), by_name["4E2"]["text"]) == ({"0", "4E2", "4E2.1", "7", "8"}, "At five.")
    table.run("build")
    index = table.read("site/rules/index.html")
    assert index.index("Milk") < index.index("Cake")
    tea = next(number for number, rule in rules.items() if rule["title"] == "Tea")
    assert "By Ada." in table.read(f"site/rules/{tea}/index.html")


@pytest.mark.parametrize(
    "rules",
    [
        "## 101 (IMMUTABLE)\nBe kind.\n## 201 (MUTABLE)\nBe brief.",
        "# Immutable Rules\n## Basics\n### 101\nBe kind.\n# Mutable Rules\n### 201\nBe brief.",
        "Rule 101/0(i) : Faith\nBe kind.\nRule 201/0(m) : Tea\nBe brief.",
        "## 101 Faith - immutable\nBe kind.\n## 201 Tea\nBe brief.",
        "## 101\n**Type:** Immutable\n\nBe kind.\n## 201\n**Type:** Mutable\n\nBe brief.",
        "No. | Text | Mutable\n-|-|-\n101 | Be kind. | N\n201 | Be brief. | Y",
    ],
)
def test_each_way_to_mark_a_rule_immutable_gives_one_field(tmp_path, rules):
    imported(tmp_path, rules=rules)
    rules = table_at(tmp_path / "game").state()["rules"]
    assert [rules[n].get("mutability", "").lower() == "immutable" for n in ("101", "201")] == [True, False]


@pytest.mark.slow
def test_at_a_terminal_it_asks_which_reading_is_right(tmp_path):
    (tmp_path / "rules.txt").write_text(DOUBTS["an example or a rule"][0])
    keyboard, terminal = os.openpty()
    os.write(keyboard, b"2\n")
    command = [sys.executable, "-m", "nomic_ledger", "import", "game", "--rules", "rules.txt", "--dry-run"]
    done = subprocess.run(command, cwd=tmp_path, stdin=terminal, capture_output=True, text=True, check=True)
    os.close(keyboard)
    os.close(terminal)
    assert "Which reading is right?" in done.stdout and "Found 4 rules." in done.stdout


def test_the_added_rule_takes_a_free_number(tmp_path):
    imported(tmp_path, rules="Rule 0: Tea\n\nAt four.\n\nRule 1: Cake\n\nAt five.\n")
    rules = json.loads(run(tmp_path / "game", "state", "--json"))["rules"]
    assert [bool(rule["code"]) for rule in rules.values()] == [False, False, True]


@pytest.mark.parametrize(
    ("options", "files", "said"),
    [
        (
            (),
            {"rules": RULES + "\n## Rule 101: Again\n\nMore.\n"},
            "rules.md:22: There is a Rule 101 on line 5",
        ),
        ((), {"roster": ROSTER + "Di,,lots,,\n"}, "roster.csv:5: "),
        ((), {"roster": "who\nada\n"}, "roster.csv:1: "),
        (("--set", "quorom=3"), {}, 'Did you mean "quorum"?'),
        (("--set", "recorded_by=adda"), {}, 'no active player on the roster. Did you mean "ada"?'),
        (("--refuse-contacts",), {"roster": "Player,Phone\nAda,07700 900123\n"}, "roster.csv:1: The column"),
        (("--with", "bord", "--dry-run"), {}, 'Did you mean "board"?'),
        (("--set", "threshold=120"), {}, "from 50 to 100"),
        (("--score", "Hihg Score"), {}, 'Did you mean "High Score"?'),
        (("--score", "Motto"), {}, 'roster.csv:2: "Onward" is no number'),
        (("--heading", "Law"), {}, "{number}"),
        (("--heading", "Law {number}"), {}, "No line has the form"),
    ],
)
def test_unclear_input_creates_nothing(tmp_path, options, files, said):
    assert said in imported(tmp_path, *options, **files, code=2)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["roster.csv", "rules.md"]


@pytest.mark.parametrize(
    ("recorder", "scores"),
    [
        ("anyone", [1, 2, 3]),
        ("their owner", [1, 12, 0]),
        ("@Bo", [{"numerator": 5, "denominator": 2}, 12, 3]),
    ],
)
def test_the_rule_says_who_records_a_value(tmp_path, recorder, scores):
    imported(tmp_path, "--set", f"recorded_by={recorder}")
    table = table_at(tmp_path / "game")
    for value, (mover, of) in enumerate([("ada", "ada"), ("ada", "bo"), ("bo", "cy")], 1):
        table.write(
            f"players/{mover}/{of}.md", move="record", field="high_score", of=of, value=value, reason="So"
        )
    table.tally()
    assert [player["high_score"] for player in table.state()["players"].values()] == scores


@pytest.mark.parametrize(
    ("settings", "votes", "at_once", "in_the_end"),
    [
        ({"quorum": 1}, "F", "open", "adopted"),
        ({"quorum": 1}, "FA", "open", "rejected"),
        ({"quorum": 3}, "FF", "open", "rejected"),
        ({"quorum": 9}, "FFFAA", "open", "adopted"),
        ({"threshold": 66}, "FFA", "open", "adopted"),
        ({"threshold": 66}, "FFFAA", "open", "rejected"),
        ({"close_early": "when all have voted"}, "FFFF", "open", "adopted"),
        ({"close_early": "when all have voted"}, "FFAAA", "rejected", "rejected"),
        ({"close_early": "when the result is certain"}, "FF", "open", "adopted"),
        ({"close_early": "when the result is certain"}, "FFF", "adopted", "adopted"),
        ({"close_early": "when the result is certain", "quorum": 4}, "FFF", "open", "rejected"),
        ({"close_early": "when the result is certain", "threshold": 100}, "A", "rejected", "rejected"),
    ],
)
@pytest.mark.slow
def test_the_settings_decide_a_vote(tmp_path, settings, votes, at_once, in_the_end):
    table = blank(tmp_path, **settings)
    table.propose("tea", "a")
    table.vote("tea", **{"abcde"[n]: {"F": "FOR", "A": "AGAINST"}[vote] for n, vote in enumerate(votes)})
    statuses = []
    for day in (6.9, 7.1):
        table.tally(day)
        statuses.append(table.state()["proposals"]["tea"]["status"])
    assert statuses == [at_once, in_the_end]


@pytest.mark.slow
def test_the_blank_ruleset_has_no_fault_or_deadlock(tmp_path):
    table = blank(tmp_path, "abc", close_early="when the result is certain")
    table.tally()
    assert of_kind(playtest(table, effort=2), "fault", "deadlock") == []
