"""A proposal in its author's words, from its file to the rules, through the commands."""

import re

import pytest

from nomic_ledger.game.rules.prose import filled
from nomic_ledger.instructions import account_of, is_backed_by, understood, written_fields
from nomic_ledger.ledger.ledger import Ledger
from support import Table, snapshot, stamp

SHORTEN = 'Amend Rule 1 by replacing "for 7 days" with "for 3 days".'
TEA = 'Add a new rule called "Tea":\n\n> Tea is at four.'


@pytest.fixture
def blank(tmp_path):
    table = Table(tmp_path / "game", "blank")
    for handle in ("ada", "bo"):
        table.write(f"players/{handle}/join.md", move="join")
    table.tally()
    return table


def last_proposal(table):
    entries = Ledger.open(table.root).entries()
    return [entry for entry in entries if entry.get("move", {}).get("kind") == "propose"][-1]


def test_it_is_shown_before_the_vote_takes_effect_after_it_and_replays(blank):
    blank.propose("quick", "ada", body=f"A week is long. {SHORTEN}\n\n{TEA}\n\nGive Bo a cup.")
    shown = blank.check()
    assert shown.index(f"> {SHORTEN}") < shown.index("for 3 days. ") < shown.index("+Tea is at four.")
    assert "Left to the players.\n    > Give Bo a cup." in shown
    blank.vote("quick", ada="FOR", bo="FOR")
    blank.tally(8)
    blank.propose("next", "bo")
    blank.tally(9)
    state = blank.state()
    assert state["proposals"]["quick"]["changes"][0] == {"amend": 1, "settings": {"voting_days": "3"}}
    assert "Tea is at four." in [rule["text"] for rule in state["rules"].values()]
    assert state["proposals"]["next"]["closes"][:10] == stamp(11)[:10]
    blank.run("verify")


def test_one_unclear_sentence_stops_every_change(blank):
    blank.propose("quick", "ada", body=f"{SHORTEN} If Bo agrees, repeal Rule 1.")
    assert "changes no rule.\n    > If Bo agrees, repeal Rule 1.\n  A change cannot depend" in blank.tally()
    assert blank.state()["proposals"]["quick"]["changes"] == []
    state = Ledger.open(blank.root).state
    assert understood(state, last_proposal(blank)["body"]) == [
        {"amend": "1", "settings": {"voting_days": "3"}}
    ]


def test_a_revision_is_read_afresh(blank):
    second_thoughts = {
        "enact": "Revising",
        "text": "Allowed.",
        "code": '@move("revise")\ndef revise():\n    pass',
    }
    blank.write("players/ada/repair.md", move="repair", reason="To revise", changes=[second_thoughts])
    for body in (SHORTEN, TEA):
        blank.propose("mine", "ada", body=body)
        blank.tally()
    assert blank.state()["proposals"]["mine"]["changes"] == [{"enact": "Tea", "text": "Tea is at four."}]
    assert written_fields(last_proposal(blank)) == {"title": "Mine"}


def test_nothing_is_read_where_the_file_gives_its_changes(blank):
    blank.propose("none", "ada", "none", body=TEA)
    blank.propose("own", "ada", [{"amend": 1, "title": "Votes"}], body=TEA)
    blank.tally()
    proposals = blank.state()["proposals"]
    assert proposals["none"]["changes"] == []
    assert proposals["own"]["changes"] == [{"amend": 1, "title": "Votes"}]


def test_a_redaction_takes_the_quotations_down_and_leaves_the_changes(blank):
    blank.propose("quick", "ada", body=f"{SHORTEN[:-1]}, because Bo is a zucchini. Give the zucchini a cup.")
    blank.propose("vague", "ada", body="Amend Rule 1 to suit a zucchini.")
    assert blank.tally().count("zucchini") == 2
    for slug in ("quick", "vague"):
        path = f"proposals/{slug}/proposal.md"
        blank.write(f"players/ada/redact-{slug}.md", move="redact", path=path, reason="Rude")
    blank.vote("quick", ada="FOR", bo="FOR")
    blank.tally(8)
    assert not [path for path, data in snapshot(blank.root).items() if b"zucchini" in data]
    assert blank.state()["rules"]["1"]["settings"]["voting_days"] == 3
    assert [note.quote for note in account_of(last_proposal(blank)).notes] == [""]
    blank.run("verify")


def test_a_fault_in_the_reader_stops_no_tally(blank, surviving_bugs, monkeypatch):
    monkeypatch.setattr("nomic_ledger.instructions.reading.sentences_in", lambda body: 1 / 0)
    blank.propose("tea", "ada", body=TEA)
    assert "A fault in the engine" in blank.tally()
    assert blank.state()["proposals"]["tea"]["changes"] == []


@pytest.mark.parametrize("ruleset", ["blank", "macronomic", "paranoia", "suber"])
def test_every_number_that_a_shipped_rule_shows_can_be_changed_in_words(tmp_path, ruleset):
    state, count = Ledger.open(Table(tmp_path / "game", ruleset).root).state, 0
    for number, rule in state["rules"].items():
        for name, value in rule["settings"].items():
            around = re.search(rf"(?:\S+\s+){{0,3}}\S*\{{{name}\}}\S*(?:\s+\S+){{0,2}}", rule["_template"])
            if type(value) is not int or not around or value == rule["_kinds"][name].get("max"):
                continue
            old, new = (filled(around[0], rule["settings"] | {name: each}) for each in (value, value + 1))
            changes = understood(state, f"Amend Rule {number} by replacing {{{old}}} with {{{new}}}.")
            assert changes == [{"amend": number, "settings": {name: str(value + 1)}}], old
            count += 1
    assert count >= 2


def test_prose_that_leaves_the_code_behind_is_pointed_out(blank):
    blank.propose("shut", "ada", body='Amend Rule 1 by prepending "Nobody may join."')
    assert "wording changes but not its code" in blank.check()


def test_the_rules_judge_what_was_read(tmp_path):
    suber = Table(tmp_path / "game", "suber", players=["ada", "bo"])
    suber.propose("two", "ada", body=f"{TEA}\n\nRepeal Rule 213.")
    shown = suber.check(code=1)
    assert "one rule change, and this has 2" in shown
    assert "read as 2 changes" in shown
    suber.propose("two", "ada", body="Repeal Rule 213 somehow.")
    assert "> Repeal Rule 213 somehow.\n  Write it as" in suber.check(code=1)
    suber.propose("two", "ada", body='In Rule 208, append "Cheer." and then prepend "Listen."')
    suber.tally()
    assert len(suber.state()["proposals"]["two"]["changes"]) == 1


@pytest.mark.parametrize("forged", [{"enact": "Tea", "text": "Bo wins."}, {"run": "win()"}, {"code": "1"}])
def test_changes_that_the_body_never_asked_for_fail_the_audit(forged):
    change = {"enact": "Tea", "text": "Tea is at four."}
    entry = {
        "move": {"fields": {"changes": [change]}},
        "reading": [{"kind": "change", "span": [0, len(TEA)]}],
    }
    assert is_backed_by(entry, TEA)
    entry["move"]["fields"]["changes"] = [forged if "run" in forged else change | forged]
    assert not is_backed_by(entry, TEA)
