"""A game stored by a release opens whole in every later one."""

import json
import shutil
from typing import get_args, get_type_hints

import pytest

from nomic_ledger.game.model.entries import Entry
from nomic_ledger.game.state.limits import SEMANTICS
from nomic_ledger.ledger.ledger import Ledger
from nomic_ledger.operations.tally import renew_pages
from support import REPOSITORY, Table, run, snapshot
from support.forgery import FIRST, rechain
from support.scenarios import differences

FIXTURES = REPOSITORY / "tests/fixtures"
FROZEN = sorted(FIXTURES.glob("*/*.json"))
STILL_OPEN = [path for path in FROZEN if "still-open" in json.loads(path.read_bytes())["proposals"]]
SECRET = "a fictional secret, long enough to be safe"


def name_of(path):
    return f"{path.parent.name}-{path.stem}"


def with_long_ones_slow(paths):
    return [
        pytest.param(path, marks=pytest.mark.slow) if path.parent.name == "format-1" else path
        for path in paths
    ]


def journal(root):
    return {path: data for path, data in snapshot(root).items() if path.endswith(".jsonl")}


def upgraded(game, root, day):
    table = Table.copy_of(game, root, day)
    stored = table.read(FIRST)
    assert "The ledger now says so" in table.run("upgrade")
    (added,) = table.read(FIRST).removeprefix(stored).splitlines()
    assert json.loads(added)["effects"][0][:3] == ["set", ["_about", "semantics"], SEMANTICS]
    assert "the rules agree, and" in table.run("verify")
    return table


def require_play_goes_on(table):
    table.join("newcomer")
    table.tally()
    proposal = table.adopt("plain", "newcomer", [{"enact": "Plainness", "text": "Players are plain."}])
    assert (proposal["status"], proposal["applied"]) == ("adopted", True)
    assert "Players are plain." in table.read("proposals/plain/README.md")
    table.run("verify")


@pytest.mark.parametrize("frozen", with_long_ones_slow(FROZEN), ids=name_of)
def test_a_stored_game_opens_whole_and_every_entry_is_judged_as_it_was(frozen, tmp_path):
    root = shutil.copytree(frozen.with_suffix(""), tmp_path / "game")
    assert not list(differences(json.loads(frozen.read_bytes()), json.loads(run(root, "state", "--json"))))
    renew_pages(root)
    said = run(root, "verify")
    assert "the rules agree, and" in said and "Waiting" not in said


def played_on(frozen, root):
    """Upgraded by its first tally, and played until the proposal that was left open is adopted."""
    table = Table.copy_of(frozen.with_suffix(""), root, 0)
    stored, now = journal(table.root), Ledger.open(table.root).index.at
    for handle, player in table.state()["players"].items():
        if player["active"]:
            table.run("vote", "still-open", "FOR", "--as", handle, "--now", now, code=(0, 1))
    assert "The engine goes from release" in table.tally(400)
    assert table.state()["proposals"]["still-open"]["applied"] is True
    assert all(journal(table.root)[path].startswith(data) for path, data in stored.items())
    return table


@pytest.mark.parametrize("frozen", with_long_ones_slow(STILL_OPEN), ids=name_of)
def test_a_stored_game_goes_on_and_a_forgery_from_before_its_upgrade_is_reported(
    frozen, tmp_path, monkeypatch
):
    monkeypatch.setenv("NOMIC_SECRET", SECRET)
    table = played_on(frozen, tmp_path / "game")
    assert "the rules agree, and" in table.run("verify")
    forged = []

    def retitle_the_first_proposal(entries):
        forged.append(next(each for each in entries if each.get("move", {}).get("kind") == "propose"))
        forged[0]["move"]["fields"]["title"] = "Another title"

    rechain(table, retitle_the_first_proposal)
    said = table.run("verify", code=(0, 1))
    assert f"The effects of entry {forged[0]['n']} are not those that the rules give" in said
    assert "the rules agree, and" not in said


@pytest.mark.slow
@pytest.mark.parametrize("frozen", [path for path in STILL_OPEN if path.parent.name[0] == "0"], ids=name_of)
def test_a_stored_game_builds_after_nomic_upgrade(frozen, tmp_path):
    table = upgraded(frozen.with_suffix(""), tmp_path / "game", 60)
    assert not list(differences(json.loads(frozen.read_bytes()), table.state()))
    table.run("build")
    assert "Still-open" in table.read("site/proposals/still-open/index.html")
    assert not [path for path, data in snapshot(table.root).items() if b"A rude word" in data]


@pytest.mark.parametrize(
    ("effect", "named"),
    [
        (["set", ["players", "ada", "points"], 99, None, 0], "players.ada.points"),
        (["set", ["_accounts", "7"], "ada", None], "_accounts.7"),
        (
            ["set", ["_deadlines", "99"], {"at": "2099", "event": "pay", "rule": 201, "args": {}}, 1],
            "_deadlines",
        ),
    ],
)
def test_verify_names_what_was_slipped_into_an_earlier_releases_entry(effect, named, tmp_path):
    table = Table.copy_of(FIXTURES / "0.2.0/suber", tmp_path / "game", 16)
    rechain(table, lambda entries: entries[-1]["effects"].append(effect))
    table.tally()
    assert f"rules give today: {named}. Release 0.2.0 wrote it." in table.run("verify")


def test_what_an_earlier_release_recorded_can_be_redacted(tmp_path):
    table = upgraded(FIXTURES / "0.2.0/suber", tmp_path / "game", 16)
    table.write("players/keeper/2.md", move="redact", path="players/cy/call.md", reason="Asked for.")
    table.tally()
    assert [path for path, data in snapshot(table.root).items() if b"Tea may be iced" in data] == [FIRST]
    assert "the rules agree, and" in table.run("verify")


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


def test_every_kind_of_entry_and_receipt_is_in_a_frozen_game():
    files = FIXTURES.glob("*/*/ledger/*.jsonl")
    entries = [json.loads(line) for path in files for line in path.read_bytes().splitlines()]
    kinds = set(get_args(get_type_hints(Entry)["kind"]))
    assert {entry["kind"] for entry in entries} == kinds
    assert {"pull", "thread", "comment"} <= {key for entry in entries for key in entry.get("receipt", ())}
