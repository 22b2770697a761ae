"""Runaway code and oversized input, in a real process with little memory and little processor time."""

import subprocess
import sys

import pytest

from support import snapshot, stamp

resource = pytest.importorskip("resource")
MEMORY, SECONDS = 200 * 2**20, 10


def capped_tally(table, day):
    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
        resource.setrlimit(resource.RLIMIT_CPU, (SECONDS, SECONDS))

    command = [sys.executable, "-m", "nomic_ledger", "tally", "--now", stamp(day)]
    done = subprocess.run(command, cwd=table.root, preexec_fn=cap, capture_output=True, encoding="utf-8")
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def ledger_size(table):
    return sum(len(data) for path, data in snapshot(table.root).items() if path.startswith("ledger/"))


RUNAWAYS = {
    "loop": "while True:\n        pass",
    "recursion": "return runaway()",
    "power": "return 9 ** 9 ** 9",
    "text": "x = 'x'\n    while True:\n        x += x",
    "list": "x = [0]\n    while True:\n        x = x + x",
    "state": "while True:\n        game.pile.append('x' * 100)",
    "shared": "x = [0]\n    for i in range(7):\n        x = [x] * 100\n    game.pile = x",
    "notes": "while True:\n        say('x' * 1000)",
    "events": "announce('again')",
    "questions": "return ask('again')",
    "timers": "while True:\n        schedule('again', after(days=1))",
    "trials": "while True:\n        trial(runaway)",
    "lookups": "while True:\n        [[p.loyalty, rule(3).settings, after(days=1)] for p in players()]",
}


@pytest.mark.slow
@pytest.mark.parametrize("name", RUNAWAYS)
def test_runaway_code_stops_and_the_game_goes_on(table, name):
    code = (
        'field("game", "pile", List())\n@move("run")\n@on("again")\n@answer("again")\n'
        f"def runaway():\n    {RUNAWAYS[name]}\n"
    )
    assert table.adopt("trap", "di", [{"enact": "Trap", "text": "A trap.", "code": code}])["applied"]
    size = ledger_size(table)
    table.write("players/ed/run.md", move="run")
    table.propose("next", "di")
    assert "players/ed/run.md:2: Rule 7, line" in capped_tally(table, table.day)
    assert table.state()["proposals"]["next"]["status"] == "pending"
    assert ledger_size(table) - size < 5000
    table.run("verify")


def test_a_runaway_run_leaves_its_proposal_stuck_until_a_repair_decides_it(table):
    assert table.adopt("spin", "di", [{"run": "while True:\n    pass\n"}])["status"] == "stuck"
    changes = [{"proposal": "spin", "set": {"status": "rejected"}}]
    table.write("players/keeper/mend.md", move="repair", reason="It never ends.", changes=changes)
    table.tally()
    assert table.state()["proposals"]["spin"]["status"] == "rejected"
    table.run("verify")


def test_standing_rules_that_never_settle_are_a_fault(table):
    code = '@standing("player.loyalty")\ndef drain():\n    player("ed").loyalty = -1\n'
    proposal = table.adopt("drain", "di", [{"enact": "Drain", "text": "Ed has less.", "code": code}])
    assert "keep undoing each other's work" in proposal["reason"]


def test_rules_cannot_store_without_bound(table, monkeypatch):
    monkeypatch.setattr("nomic_ledger.game.api.views.MAX_STORED_SIZE", 2500)
    code = 'field("game", "pile", List())\n@move("hoard")\ndef hoard():\n    game.pile.append("x" * 1000)\n'
    table.adopt("pile", "di", [{"enact": "Pile", "text": "Players hoard.", "code": code}])
    for number in range(3):
        table.write(f"players/ed/{number}.md", move="hoard")
    assert "The rules may store 2,500 characters in all" in table.tally()
    assert len(table.state()["game"]["pile"]) == 2


HEAD = "---\nplayer: di\ntitle: Big\n"
OVERSIZED = {
    "file": HEAD + "---\n" + "word " * 8_000_000,
    "nesting": HEAD + "changes: " + "[" * 50_000 + "\n---\n",
    "aliases": HEAD
    + "a0: &a0 [x, x]\n"
    + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40))
    + "---\n",
    "changes": HEAD + "changes:\n" + "  - repeal: 6\n" * 101 + "---\n",
    "code": HEAD + "changes:\n  - run: |\n" + "      x = 1\n" * 30_000 + "---\n",
    "much code": HEAD + "changes:\n" + ("  - run: |\n" + "      x = 1\n" * 5_000) * 3 + "---\n",
    "prose": HEAD + "changes:\n  - enact: Long\n    text: " + "word " * 20_000 + "\n---\n",
    "title": "---\nplayer: di\ntitle: " + "word " * 1000 + "\n---\n",
    "keys": HEAD + "".join(f"key{number}: x\n" for number in range(4000)) + "---\n",
    "refused": HEAD.replace("di", "zed")
    + "changes:\n  - enact: Long\n    text: "
    + "word " * 9000
    + "\n---\n"
    + "x" * 99_000,
}


@pytest.mark.parametrize("name", OVERSIZED)
def test_input_past_a_limit_is_refused_and_stays_out_of_the_ledger(table, name):
    size = ledger_size(table)
    table.write_raw("proposals/big/proposal.md", OVERSIZED[name])
    assert "Void: proposals/big/proposal.md" in capped_tally(table, 1)
    assert ledger_size(table) - size < 12_000


def test_a_ballot_of_void_votes_stays_small_in_the_ledger(table):
    size = ledger_size(table)
    table.write(
        "players/ed/ballot.md", move="ballot", votes={f"{'x' * 100}{n}": "y" * 1000 for n in range(200)}
    )
    assert "180 more of its votes are void" in capped_tally(table, 1)
    assert len(table.state()["void"]) == 20
    assert ledger_size(table) - size < 20 * 1000
    table.run("verify")
