"""A game stored by a release opens whole in every later one."""

import json
import shutil
from pathlib import Path
from typing import get_args, get_type_hints

import pytest

from nomic_ledger.game.model.entries import Entry
from nomic_ledger.game.state.limits import SEMANTICS
from nomic_ledger.tally import renew_pages
from support import Table, run, snapshot
from support.forgery import FIRST, rechain
from support.scenarios import differences

FIXTURES = Path(__file__).parent / "fixtures"
FROZEN = sorted(FIXTURES.glob("format-*/*.json"))
SECOND = sorted(FIXTURES.glob("semantics-2/*.json"))


def journal(root):
    return {path: data for path, data in snapshot(root).items() if path.endswith(".jsonl")}


@pytest.mark.parametrize("frozen", FROZEN, ids=lambda path: f"{path.parent.name}-{path.stem}")
def test_a_frozen_game_verifies_and_plays_on(frozen, tmp_path):
    root = shutil.copytree(frozen.with_suffix(""), tmp_path / "game")
    stored = journal(root)
    assert "the ledger itself is sound" in run(root, "verify", code=1)
    run(root, "tally", "--now", "1970-01-01")  # nothing is due; this only upgrades, and renews the pages
    assert all(journal(root)[path].startswith(data) for path, data in stored.items())
    run(root, "verify")
    state = json.loads(run(root, "state", "--json"))
    assert not list(differences(json.loads(frozen.read_bytes()), state))

    run(root, "tally", "--now", "2026-01-01")
    assert json.loads(run(root, "state", "--json"))["proposals"]["still-open"]["applied"] is True
    run(root, "verify")


def test_there_is_a_frozen_game_of_each_ruleset():
    assert {"macronomic", "paranoia"} <= {path.stem for path in FROZEN}


def upgraded(game, root, day):
    table = Table.copy_of(game, root, day)
    stored = table.read(FIRST)
    assert "The ledger now says so" in table.run("upgrade")
    (added,) = table.read(FIRST).removeprefix(stored).splitlines()
    assert json.loads(added)["effects"] == [["set", ["_about", "semantics"], SEMANTICS, None, 1]]
    table.run("verify")
    return table


def require_play_goes_on(table):
    table.join("newcomer")
    table.tally()
    proposal = table.adopt("plain", "newcomer", [{"enact": "Plainness", "text": "Players are plain."}])
    assert (proposal["status"], proposal["applied"]) == ("adopted", True)
    assert "Players are plain." in table.read("proposals/plain/README.md")
    table.run("verify")


@pytest.mark.parametrize("frozen", FROZEN, ids=lambda path: f"{path.parent.name}-{path.stem}")
def test_an_upgrade_changes_no_state_and_excuses_no_earlier_entry(frozen, tmp_path):
    table = upgraded(frozen.with_suffix(""), tmp_path / "game", 365)
    assert not list(differences(json.loads(frozen.read_bytes()), table.state()))
    require_play_goes_on(table)

    def turn_the_first_vote(entries):
        vote = next(
            each for each in entries if each.get("move", {}).get("kind") == "vote" and "void" not in each
        )
        vote["move"]["fields"]["vote"] = "FOR" if vote["move"]["fields"]["vote"] == "AGAINST" else "AGAINST"

    rechain(table, turn_the_first_vote)
    assert "are not those that the rules give" in table.run("verify", code=1)


def test_a_game_that_names_and_stars_had_stopped_goes_on(tmp_path):
    table = upgraded(FIXTURES / "stopped/names-and-stars", tmp_path / "game", 60)
    require_play_goes_on(table)
    state = table.state()
    assert (state["proposals"]["tea"]["votes"]["items"], state["players"]["items"]["items"]) == ("FOR", 0)
    assert state["game"]["lamp"] == {"seen": "True"}
    table.run("build")


def test_a_game_that_an_exception_had_stopped_goes_on(tmp_path):
    table = upgraded(FIXTURES / "stopped/kind-as-key", tmp_path / "game", 60)
    require_play_goes_on(table)
    assert table.state()["proposals"]["kind"]["status"] == "stuck"
    table.run("build")


def test_a_game_that_was_about_to_be_flooded_goes_on(tmp_path):
    table = upgraded(FIXTURES / "stopped/timer-flood", tmp_path / "game", 17)
    require_play_goes_on(table)
    assert sum(map(len, journal(table.root).values())) < 5_000_000


@pytest.mark.parametrize("frozen", SECOND, ids=lambda path: path.stem)
def test_a_game_frozen_under_semantics_2_replays_in_full(frozen, tmp_path):
    root = shutil.copytree(frozen.with_suffix(""), tmp_path / "game")
    renew_pages(root)
    assert "Waiting" not in run(root, "verify")
    assert not list(differences(json.loads(frozen.read_bytes()), json.loads(run(root, "state", "--json"))))


def test_every_kind_of_entry_and_receipt_is_in_a_frozen_game():
    files = FIXTURES.glob("*/*/ledger/*.jsonl")
    entries = [json.loads(line) for path in files for line in path.read_bytes().splitlines()]
    kinds = set(get_args(get_type_hints(Entry)["kind"]))
    assert {entry["kind"] for entry in entries} == kinds
    assert {"pull", "thread", "comment"} <= {key for entry in entries for key in entry.get("receipt", ())}
