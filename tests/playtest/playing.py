"""Run a playtest, and replay a finding as real move files."""

import json
import shutil
from pathlib import Path

import yaml

from nomic_ledger.cookbook.shipped import RULESETS
from support import Table, run

PLANTED = yaml.safe_load(Path(__file__).with_name("planted.yml").read_bytes())
DEADLOCKS = yaml.safe_load(Path(__file__).with_name("deadlocks.yml").read_bytes())
SHARES = "{shares: {value: 4, min: 0, max: 9}}"


def playtest(table, *words, effort=10):
    return json.loads(table.run("playtest", *words, "--effort", effort, "--json"))


def of_kind(report, *kinds):
    return [finding for finding in report["findings"] if finding["kind"] in kinds]


def files_of(finding):
    return [move for move in finding["moves"] if "path" in move]


def reproduce(table, finding):
    """Make the finding's moves in a copy of the game. Returns what the tallies printed, and the state."""
    copy = table.root.with_name("reproduction")
    shutil.rmtree(copy, ignore_errors=True)
    shutil.copytree(table.root, copy)
    output = ""
    for move in finding["moves"]:
        if move.get("tally"):
            output += run(copy, "tally", "--force", "--now", move["at"])
        else:
            (copy / move["path"]).parent.mkdir(parents=True, exist_ok=True)
            (copy / move["path"]).write_bytes(move["text"].encode())
    return output, json.loads(run(copy, "state", "--json"))


def ruleset_with(folder, base, code, settings="{}"):
    """A shipped ruleset with one more rule, numbered 250."""
    shutil.copytree(RULESETS / base, folder)
    front = f"title: Planted\nsettings: {settings}" if settings != "{}" else "title: Planted"
    (folder / "250.md").write_text(f"---\n{front}\n---\nA rule.\n\n## Code\n\n```python\n{code}\n```\n")
    return folder


def game_with(folder, code, base="macronomic"):
    return Table(folder / "game", ruleset_with(folder / "rules", base, code, SHARES))


def planted_game(folder, place):
    """The game with a planted fault, and the line of that fault."""
    base, _, rest = place.partition(", ")
    lines = PLANTED[place].splitlines()
    line = next(number for number, text in enumerate(lines, 1) if text.endswith("# here"))
    return game_with(folder, PLANTED[place], base if rest else "macronomic"), line
