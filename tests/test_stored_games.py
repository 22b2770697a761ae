"""A game stored by a release opens whole in every later one."""

import json
import shutil
from pathlib import Path

import pytest

from support import run, snapshot
from support.scenarios import differences

FROZEN = sorted((Path(__file__).parent / "fixtures").glob("format-*/*.json"))


def journal(root):
    return {path: data for path, data in snapshot(root).items() if path.endswith(".jsonl")}


@pytest.mark.parametrize("frozen", FROZEN, ids=lambda path: f"{path.parent.name}-{path.stem}")
def test_a_frozen_game_verifies_and_plays_on(frozen, tmp_path):
    root = shutil.copytree(frozen.with_suffix(""), tmp_path / "game")
    stored = journal(root)
    run(root, "tally", "--now", "1970-01-01")  # nothing is due; this only renews the pages
    assert journal(root) == stored
    assert "chain only" not in run(root, "verify")
    state = json.loads(run(root, "state", "--json"))
    assert not list(differences(json.loads(frozen.read_bytes()), state))

    run(root, "tally", "--now", "2026-01-01")
    assert json.loads(run(root, "state", "--json"))["proposals"]["still-open"]["applied"] is True
    run(root, "verify")


def test_there_is_a_frozen_game_of_each_ruleset():
    assert {"macronomic", "paranoia"} <= {path.stem for path in FROZEN}
