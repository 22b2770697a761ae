"""What a redaction, or a repair that replaces text, takes down, and what it leaves."""

import json
import random

import pytest

from nomic_ledger.ledger.ledger import Ledger
from support import Table, snapshot, stamp
from support.forgery import rechain

LONG = "ABUSE  in a long statement, which a headline cuts short because it goes on and on and on and on"
CODE = """
field("player", "team", Text(optional=True))
field("player", "boats", Table(Whole()))
field("game", "log", List(Text()))

@move("side", team=Text("Your team"))
def side(mover, team):
    mover.team = team

@move("launch", boat=Text("Its name"))
def launch(mover, boat):
    mover.boats[boat] = 1
    game.log.append(f"{mover} launches {boat}.")
    schedule("sunk", after(days=5), boat=boat)

@on("sunk")
def sink(boat):
    for each in players():
        each.boats.pop(boat, 0)
"""


@pytest.fixture
def suber(tmp_path):
    return Table(tmp_path, "suber", ["ada", "bo"])


@pytest.fixture
def boats(table):
    repair(table, {"enact": "Boats", "text": "Players sail.", "code": CODE})
    return table


def votes(table):
    return table.state()["proposals"]["idea"]["votes"]


def maintain(table, **fields):
    table.write(f"players/keeper/{table.day:.3f}.md", reason="Asked for.", **fields)
    said = table.tally()
    assert "Void" not in said
    return said


def redact(table, path, **fields):
    return maintain(table, move="redact", path=path, **fields)


def repair(table, *changes):
    return maintain(table, move="repair", changes=list(changes))


def holders(table, words="ABUSE"):
    """What still has the words, besides the journal: files, caches, and what commands and pages read."""
    files = (path for path in table.root.rglob("*") if path.is_file() and path.suffix != ".jsonl")
    texts = {path.relative_to(table.root).as_posix(): path.read_bytes().decode("latin-1") for path in files}
    ledger = Ledger.open(table.root)
    texts |= {f"entry {entry['n']}": json.dumps(entry) for entry in ledger.entries()}
    texts |= {"state": json.dumps(ledger.state), "past": table.run("state", "--json", "--at", stamp(0.5))}
    assert json.loads(table.run("state", "--json", "--at", table.now)) == table.state()
    assert "Waiting" not in table.run("verify")
    return sorted(name for name, text in texts.items() if words in text)


@pytest.mark.parametrize(
    "fields", [{"move": "join", "name": "ABUSE"}, {"move": "call", "statement": LONG, "body": "ABUSE"}]
)
def test_a_redaction_takes_down_a_name_or_a_statement(suber, fields):
    path = f"players/{'cy' if 'name' in fields else 'bo'}/rude.md"
    suber.write(path, **fields)
    suber.tally(1)
    assert "state" in holders(suber)
    assert "ABUSE" not in redact(suber, path)
    assert holders(suber) == []
    assert "Nothing to record." in suber.tally()


def test_a_repair_takes_down_the_text_that_it_replaces_but_for_the_file(suber):
    suber.write("players/cy/join.md", move="join", name="ABUSE")
    suber.write("players/bo/call.md", move="call", statement=LONG)
    suber.propose("tea", "ada", [{"repeal": 210}], title="An ABUSE title")
    suber.tally(1)
    repair(suber, {"player": "cy", "set": {"name": "Cyril"}})
    repair(
        suber, {"run": 'game.cases[1]["statement"] = "Gone"'}, {"proposal": "tea", "set": {"title": "Chai"}}
    )
    assert holders(suber) == ["players/bo/call.md", "players/cy/join.md", "proposals/tea/proposal.md"]


@pytest.mark.slow
def test_the_site_loses_the_words_when_it_is_built_again(suber):
    suber.write("players/bo/call.md", move="call", statement=LONG)
    suber.tally(1)
    suber.run("build")
    assert any(name.startswith("site/") for name in holders(suber))
    redact(suber, "players/bo/call.md")
    suber.run("build")
    assert holders(suber) == []


@pytest.mark.parametrize(
    "text",
    [
        "---\nmove: ABUSE\n---\n",
        "---\nmove: vote\nproposal: idea\nvote: ABUSE\n---\nABUSE\n",
        "---\nmove: join\nname: ABUSE\nemail: a@example.org\n---\n",
        "---\nABUSE\n",
    ],
)
def test_a_redaction_takes_down_a_void_move_and_its_reason(idea, text):
    idea.write_raw("players/ada/void.md", text)
    assert "Void" in idea.tally()
    redact(idea, "players/ada/void.md")
    assert holders(idea) == []


def test_a_redaction_takes_down_the_reason_of_a_repair(table):
    table.write("players/keeper/1.md", move="repair", reason="For ABUSE", changes=[{"repeal": 6}])
    table.tally()
    redact(table, "players/keeper/1.md")
    assert holders(table) == [] and "6" not in table.state()["rules"]


def test_a_redaction_takes_a_private_value_out_of_the_file(table):
    before = table.state()
    assert "since it is also a handle" in redact(table, "players/ada/join.md")
    assert holders(table, "ada@example.org") == [] and table.state() == before


def test_a_proposal_keeps_its_title_and_changes_unless_they_are_named(table):
    path = "proposals/idea/proposal.md"
    table.adopt("idea", "ada", [{"enact": "Manners", "text": "Some ABUSE."}], title="More ABUSE")
    number = max(table.state()["rules"], key=int)
    assert "Its title and changes stay" in redact(table, path)
    assert table.state()["proposals"]["idea"]["title"] == "More ABUSE"
    assert f"Rule {number} has the same words" in redact(table, path, keys="changes")
    repair(table, {"repeal": int(number)})
    redact(table, path, keys="title, changes")
    assert holders(table) == []
    table.write("players/keeper/slip.md", move="redact", path=path, keys="titel", reason="Rude.")
    assert 'no key "titel". Did you mean "title"?' in table.check(code=1)


def test_the_game_goes_on_with_a_mark_for_a_key_and_its_copies(boats):
    for name in ("ABUSE", "status"):  # the second is a word of the engine's own
        boats.write(f"players/ada/{name.lower()}.md", move="launch", boat=name)
        boats.tally()
        redact(boats, f"players/ada/{name.lower()}.md")
    assert holders(boats) == [] and len(boats.state()["players"]["ada"]["boats"]) == 2
    assert "faulted" not in boats.tally(10)
    assert holders(boats) == [] and boats.state()["players"]["ada"]["boats"] == {}


def test_an_act_is_taken_down_and_can_still_be_undone(table):
    keeps = {"motto": {"value": "None yet"}, "bag": {"type": "table"}}
    repair(table, {"enact": "Acting", "text": "Players act.", "code": "allow_acts()", "keeps": keeps})
    act = {"set": {"motto": "ABUSE here"}, "add": {"bag": {"ABUSE": "1"}}, "body": "ABUSE"}
    table.write("players/ada/act.md", move="act", **act)
    table.tally()
    redact(table, "players/ada/act.md")
    assert table.state()["players"]["ada"]["bag"] == {"ABUSE": 1}
    redact(table, "players/ada/act.md", keys="add")
    assert holders(table) == []
    table.write("players/ada/undo.md", move="undo", act="1")
    assert "Void" not in table.tally() and not table.state()["players"]["ada"]["bag"]


def test_sealed_text_is_taken_down_once_its_box_is_opened(boats, monkeypatch):
    monkeypatch.setenv("NOMIC_SECRET", "a fictional secret, long enough to be safe")
    repair(boats, {"run": 'make_box("side", ["team"])\nopen_box("side", at=after(days=2))'})
    boats.run("move", "side", "team=ABUSE", "--as", "ada", "--now", boats.now)
    assert "Redact it again once its box is opened" in redact(boats, "players/ada/side-001.md")
    boats.tally(5)
    assert "state" in holders(boats)
    redact(boats, "players/ada/side-001.md")
    assert holders(boats) == []


def test_text_that_others_use_stays(boats):
    for handle in ("ada", "bo"):
        boats.write(f"players/{handle}/side.md", move="side", team="Crimson", body="ABUSE" * (handle == "bo"))
    boats.tally()
    assert "since others use it" in redact(boats, "players/bo/side.md")
    repair(boats, {"player": "bo", "set": {"team": "Azure"}})
    assert holders(boats) == [] and boats.state()["players"]["ada"]["team"] == "Crimson"
    assert "redacted" not in json.dumps(list(Ledger.open(boats.root).entries()))


def test_a_repair_changes_no_other_value_and_says_where_the_words_are_left(boats):
    boats.write("players/ada/1.md", move="side", team="Crimson")
    boats.write("players/bo/1.md", move="launch", boat="The Crimson Tide")
    boats.tally()
    assert "still part of game.log" in repair(boats, {"player": "ada", "set": {"team": "Azure"}})
    assert boats.state()["game"]["log"] == ["bo launches The Crimson Tide."]
    assert "faulted" not in boats.tally(10)


@pytest.mark.parametrize("seed", range(2))
def test_any_order_of_takedowns_leaves_nothing_and_verifies(boats, seed):
    chance, paths = random.Random(seed), []
    for number in range(6):
        paths.append(f"players/{chance.choice(['ada', 'bo'])}/{number}.md")
        words = f"ABUSE{number} " + chance.choice(['"quoted"', "naïve 名前", "back\\slash", LONG[7:]])
        boats.write(
            paths[-1], **chance.choice([{"move": "side", "team": words}, {"move": "launch", "boat": words}])
        )
        boats.tally(boats.day + chance.choice([0, 3]))
    for path in chance.sample(paths, len(paths)):
        redact(boats, path)
    assert holders(boats) == []


@pytest.mark.parametrize("date", [{}, {"at": stamp(2)}])
def test_a_redaction_follows_its_target_in_the_same_tally(idea, date):
    idea.write_raw("proposals/idea/votes/bo.md", "---\nplayer: bo\nvote: FOR\n---\nABUSE\n")
    at = "".join(f"at: {time}\n" for time in date.values())
    idea.write_raw(
        "players/a/1.md", f"---\nmove: redact\npath: proposals/idea/votes/bo.md\nreason: x\n{at}---\n"
    )
    idea.tally(3)
    assert holders(idea) == [] and votes(idea) == {"bo": "FOR"}


def test_a_redaction_waits_for_a_target_that_waits(idea):
    idea.write("proposals/idea/votes/bo.md", day=4, player="bo", vote="FOR", body="ABUSE")
    idea.write("players/keeper/1.md", day=2, move="redact", path="proposals/idea/votes/bo.md", reason="x")
    assert "This redaction waits until" in idea.tally(3)
    idea.tally(5)
    assert holders(idea) == []


def test_a_clone_clears_its_caches_when_it_gets_a_takedown(idea, tmp_path):
    idea.propose("rude", "ada", title="ABUSE")
    idea.tally()
    stale = {path.name: path.read_bytes() for path in (idea.root / ".nomic").iterdir()}
    redact(idea, "proposals/rude/proposal.md", keys="title")
    (idea.root / ".nomic/takedown").unlink()
    for name, data in {**stale, "writing-1": b"ABUSE"}.items():
        idea.write_raw(f".nomic/{name}", data)
    idea.run("state")
    assert holders(idea) == []


@pytest.mark.parametrize("key", ["entries", "moves", "words"])
def test_verify_catches_a_redaction_that_is_made_to_hide_more(idea, key):
    idea.write("proposals/idea/votes/bo.md", player="bo", vote="FOR", body="Innocent.")
    idea.tally()
    redact(idea, "proposals/idea/proposal.md")

    def forge(entries):
        entries[-1]["details"].setdefault(key, []).append("Innocent." if key == "words" else len(entries) - 1)

    rechain(idea, forge)
    assert "ledger/000000001.jsonl:" in idea.run("verify", code=1)


def test_redaction_blanks_a_body_everywhere_and_breaks_nothing(idea):
    path = "proposals/idea/votes/ada.md"
    for day, body in [(2, "A rude word."), (3, "A rude word, again.")]:
        idea.write(path, day=day, player="ada", vote="FOR", body=body)
        idea.tally()
    (idea.root / path).rename(idea.root / "proposals/idea/votes/ada--1.md")
    idea.tally(20)
    assert "A rude word" in idea.read("proposals/idea/README.md")
    idea.write("players/keeper/1.md", move="redact", path="proposals/idea/votes/ada-1.md", reason="Rude.")
    idea.write("players/keeper/2.md", move="redact", path="proposals/idea/votes/ada--1.md", reason="Rude.")
    assert 'Did you mean "proposals/idea/votes/ada--1.md"?' in idea.tally()
    assert not [name for name, data in snapshot(idea.root).items() if b"rude word" in data]
    assert "vote: FOR" in idea.read("proposals/idea/votes/ada--1.md")
    assert "Nothing to record" in idea.tally()
    assert "Waiting" not in idea.run("verify")
    assert votes(idea) == {"ada": "FOR"}


def test_a_redaction_says_when_it_could_not_blank_the_file(idea):
    path = "proposals/idea/votes/ada.md"
    idea.write(path, player="ada", vote="FOR", body="A rude word.")
    idea.tally()
    text = idea.read(path)
    (idea.root / path).unlink()
    idea.write("players/keeper/1.md", move="redact", path=path, reason="Rude.")
    assert "Redact it again once it is back" in idea.tally()
    idea.write_raw(path, text)
    idea.write("players/keeper/2.md", move="redact", path=path, reason="Rude.")
    idea.tally()
    assert not [name for name, data in snapshot(idea.root).items() if b"rude word" in data]
    idea.run("verify")


def test_a_redaction_spares_another_file_that_once_had_the_path(idea):
    path = "proposals/idea/votes/vote.md"
    idea.write(path, player="ada", vote="FOR", body="Innocent.")
    idea.tally()
    (idea.root / path).rename(idea.root / "proposals/idea/votes/ada.md")
    idea.tally()
    idea.write(path, player="bo", vote="AGAINST", body="Abuse.")
    idea.tally()
    idea.write("players/keeper/1.md", move="redact", path=path, reason="Rude.")
    idea.tally()
    journal = idea.read("ledger/000000001.jsonl")
    assert ("Innocent." in journal, "Abuse." in journal) == (True, False)
    idea.run("verify")


def test_a_redaction_of_its_own_file_is_void_and_recorded_once(idea):
    path = "players/keeper/1.md"
    for target in ("proposals/idea/proposal.md", path):
        idea.write(path, move="redact", path=target, reason="Rude.", body="Some words.")
        output = idea.tally()
    assert "cannot take down its own file" in output
    assert "Nothing to record" in idea.tally()
    assert "Some words." in idea.read(path)
