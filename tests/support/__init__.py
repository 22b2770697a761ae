"""Drive a game as its players do: through move files and the `nomic` command."""

import json
import os
import shutil
import subprocess
from contextlib import chdir
from pathlib import Path

import pytest
from click.testing import CliRunner

from nomic_ledger.cli import nomic
from nomic_ledger.demos.scripts import day_of, write_step
from nomic_ledger.ledger.ledger import Ledger
from nomic_ledger.operations.new_game import start_ledger

FOUNDED = "2025-01-01T00:00:00Z"
REPOSITORY = Path(__file__).parent.parent.parent


def stamp(day):
    return day_of(FOUNDED, day)


def run(folder, *words, code=0):
    """Run the command in this process, and return what it printed."""
    with chdir(folder):
        result = CliRunner().invoke(nomic, [str(word) for word in words], catch_exceptions=False)
    assert result.exit_code in (code if isinstance(code, tuple) else (code,)), result.output
    return result.stdout if "--json" in words and code == 0 else result.output


def git(folder, *words):
    return subprocess.run(["git", *words], cwd=folder, check=True, capture_output=True, text=True).stdout


def missing_tool(message):
    (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(message)


def snapshot(folder):
    """Every file that git would track, with its bytes."""
    paths = (path for path in folder.rglob("*") if path.is_file() and ".nomic" not in path.parts)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


class Table:
    """A game with a ledger and pages, but no copy of the engine. Days count from FOUNDED."""

    def __init__(self, root, ruleset="macronomic", players=(), recipes=()):
        self.root = root
        self.ruleset = ruleset
        self.day = 0
        root.mkdir(parents=True, exist_ok=True)
        start_ledger(root, str(ruleset), FOUNDED, "A fictional game", recipes=recipes)
        for handle in players:
            self.join(handle)
        if players:
            self.tally()

    @classmethod
    def copy_of(cls, game, root, day):
        """A copy of a stored game, to be played on from a day."""
        table = cls.__new__(cls)
        table.root, table.day = shutil.copytree(game, root), day
        table.ruleset = Ledger.open(root).state["_about"]["ruleset"].lower()
        return table

    @property
    def now(self):
        return stamp(self.day)

    def run(self, *words, code=0):
        return run(self.root, *words, code=code)

    def write(self, /, file, day=None, **fields):
        """Write a move file, dated a little after the last one unless a day is given."""
        self.day = self.day + 0.001 if day is None else day
        write_step(self.root, FOUNDED, {"day": self.day, "file": file, **fields})

    def write_raw(self, file, text):
        (self.root / file).parent.mkdir(parents=True, exist_ok=True)
        (self.root / file).write_bytes(text if isinstance(text, bytes) else text.encode())

    def read(self, file):
        return (self.root / file).read_text(encoding="utf-8")

    def join(self, handle):
        details = {"email": f"{handle}@example.org"} if self.ruleset == "macronomic" else {}
        self.write(f"players/{handle}/join.md", move="join", name=handle.capitalize(), **details)

    def propose(self, slug, author, changes=None, **fields):
        fields = {"title": slug.capitalize(), **fields, **({"changes": changes} if changes else {})}
        self.write(f"proposals/{slug}/proposal.md", player=author, **fields)

    def vote(self, slug, **votes):
        for handle, vote in votes.items():
            self.write(f"proposals/{slug}/votes/{handle}.md", player=handle, vote=vote)

    def adopt(self, slug, author, changes=None, **fields):
        """Propose, have every player vote for it, and tally once it has closed."""
        self.propose(slug, author, changes, **fields)
        players = [handle for handle, player in self.state()["players"].items() if player["active"]]
        self.vote(slug, **dict.fromkeys(players, "FOR"))
        self.tally(self.day + 15)
        return self.state()["proposals"][slug]

    def tally(self, day=None):
        self.day = self.day if day is None else day
        return self.run("tally", "--now", self.now)

    def check(self, code=0):
        return self.run("check", "--now", self.now, code=code)

    def state(self):
        return json.loads(self.run("state", "--json"))
