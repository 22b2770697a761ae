"""Real processes: killed part way, and run two at once."""

import os
import shutil
import subprocess
import sys

import pytest

from support import Table, run, snapshot, stamp
from support.random_games import random_moves

# A tally that is killed just before it puts its Nth file in place.
DOOMED = """
import os, signal, sys
from nomic_ledger.cli import main
from nomic_ledger.ledger import journal, ledger
from nomic_ledger.markdown import files
journal.SEGMENT_BYTES = 6000
files.MANY_PAGES, ledger.MANY_SEGMENTS = 0, 0  # as in a long game, other processes share the work
left = int(sys.argv.pop(1))
def count(event, arguments):
    global left
    left -= event == "os.rename"
    if left == 0:
        os.kill(os.getpid(), signal.SIGKILL)
sys.addaudithook(count)
main()
"""
NOW = stamp(70)


@pytest.fixture
def untallied(tmp_path):
    table = Table(tmp_path / "start")
    moves = random_moves("macronomic", 1, 50)
    for move in moves:
        table.write(**move)
    victim = next(move["file"] for move in moves if "body" in move)
    table.write("players/keeper/redact.md", move="redact", path=victim, reason="Rude.")
    table.write_raw("players/zed/join.md", "---\nmove: join\nname: Zed\nemail: z@example.org\n---\n")
    return table.root


def tally(root, renames_allowed=-1):
    command = [sys.executable, "-c", DOOMED, str(renames_allowed), "tally", "--now", NOW]
    return subprocess.Popen(command, cwd=root, stdout=subprocess.DEVNULL)


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="needs SIGKILL")
def test_a_tally_killed_at_any_write_loses_nothing(untallied, tmp_path):
    whole = shutil.copytree(untallied, tmp_path / "whole")
    assert tally(whole).wait() == 0
    kills = 0
    while tally(root := shutil.copytree(untallied, tmp_path / f"killed-{kills}"), kills + 1).wait():
        kills += 1
        assert tally(root).wait() == 0
        assert snapshot(root) == snapshot(whole), kills
    assert kills > 20


@pytest.mark.slow
def test_two_tallies_at_once_give_one_ledger(untallied, tmp_path):
    alone = shutil.copytree(untallied, tmp_path / "alone")
    assert tally(alone).wait() == 0
    assert [process.wait() for process in [tally(untallied) for _ in range(3)]] == [0, 0, 0]
    assert snapshot(untallied) == snapshot(alone)
    assert "Waiting" not in run(untallied, "verify")  # by one process alone


@pytest.mark.slow
def test_results_do_not_depend_on_locale_time_zone_or_hash_seed(untallied, tmp_path):
    (untallied / "players/zoë").mkdir()
    join = "---\nmove: join\nname: Zoë 中\nemail: z@example.org\nat: 2025-03-01 12:00\n---\n"
    (untallied / "players/zoë/join.md").write_bytes(join.encode())
    results = []
    for seed, zone, locale in [("1", "UTC", "C.UTF-8"), ("2", "Pacific/Chatham", "C")]:
        root = shutil.copytree(untallied, tmp_path / seed)
        environment = {**os.environ, "PYTHONHASHSEED": seed, "TZ": zone, "LC_ALL": locale}
        environment |= {"PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
        command = [sys.executable, "-m", "nomic_ledger", "tally", "--now", NOW]
        output = subprocess.run(command, cwd=root, env=environment, check=True, capture_output=True).stdout
        results.append((output, snapshot(root)))
    assert results[0] == results[1]
    assert "players/zoë/README.md" in results[0][1]
