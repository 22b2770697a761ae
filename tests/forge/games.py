"""A fictional game on the stand-in, and the move files that its players send."""

import json
import os
import re
import shutil
from unittest.mock import patch

from forge import settings_api  # noqa: F401 (it adds routes)
from forge.actions import Actions
from forge.api import ADMIN, Server
from forge.standin import BRANCH, OWNER, Hub
from forge.tools import git
from nomic_ledger.game.state.times import DAY
from nomic_ledger.ledger.ledger import Ledger
from nomic_ledger.moves import write_move
from nomic_ledger.scaffold import FILES
from support import Table, run, stamp

PLAYERS = ("ada", "bo", "cy")
AT_ONCE = {"amend": "3", "settings": {"distribution_days": "0"}}
GREATER_REWARD = [{"amend": "3", "settings": {"author_reward": "5"}}]


def join(handle):
    fields = {"move": "join", "name": handle.capitalize(), "email": f"{handle}@example.org"}
    return {f"players/{handle}/join.md": write_move(fields, "")}


def proposal(slug, changes=GREATER_REWARD, body="", **fields):
    fields = {"title": slug.capitalize(), **({"changes": changes} if changes else {}), **fields}
    return {f"proposals/{slug}/proposal.md": write_move(fields, body)}


def vote(slug, name, choice, body="", **fields):
    return {f"proposals/{slug}/votes/{name}.md": write_move({"vote": choice, **fields}, body)}


def move(handle, kind, file=None, **fields):
    return {f"players/{handle}/{file or kind}.md": write_move({"move": kind, **fields}, "")}


def labels(comments):
    """What each of the referee's comments is: verdict, preview, reply, opening, result and so on."""
    return [re.match(r"<!-- nomic-ledger: (\w+)", comment)[1] for comment in comments]


def as_issue(files):
    """A move file as the site's forms put it in an issue."""
    [text] = files.values()
    return f"```\n{text}```\n"


def line_to_send(comments):
    """The `/accept` or `/confirm` that the referee last asked for."""
    return re.findall(r"`(/(?:accept|confirm) \w+)`", "".join(comments))[-1]


def commit_all(root, message="Change the game"):
    git(root, "add", "--all")
    git(root, "commit", "--quiet", "--message", message)


class Hosted:
    """Unless it is given a folder, Macronomic with three players, in which voting opens at once."""

    def __init__(self, folder, root=None):
        self.folder, self.root = folder, root or folder / "clone"
        self.hub = Hub(folder / "hub", stamp(1))
        self.server = Server(self.hub)
        self.address = f"{self.server.site}/{self.hub.name}"
        for login in (OWNER, *PLAYERS):
            self.hub.user(login)
        self._sleep = patch("nomic_ledger.forge.hosts.transport.pause", self.hub.wait)
        self._sleep.start()

    def close(self):
        self._sleep.stop()
        self.server.shutdown()
        self.server.server_close()
        assert not self.server.faults, self.server.faults[0]

    def found(self, *changes, players=PLAYERS, ruleset="macronomic"):
        table = Table(self.root, ruleset, players)
        if ruleset == "macronomic":
            table.write(
                "players/keeper/rules.md", move="repair", reason="House rules", changes=[AT_ONCE, *changes]
            )
            table.tally()
        shutil.copytree(FILES / "dot-github", self.root / ".github")
        self.publish()

    def publish(self):
        git(self.root, "init", "--quiet", "--template=", f"--initial-branch={BRANCH}")
        commit_all(self.root)
        self.push()

    def push(self):
        git(self.root, "push", "--quiet", self.hub.bare, f"HEAD:{BRANCH}")
        self.hub.moved("0" * 40, self.hub.tip, "push", OWNER)

    def attach(self, *options, players=PLAYERS):
        seats = [f"--player={handle}={handle}" for handle in players]
        self.run("attach", self.address, f"--maintainer={OWNER}", *seats, *options)
        commit_all(self.root)
        self.push()
        self.hub.events.clear()
        self.actions = Actions(self.server, self.folder)

    def run(self, *words, code=0, token=ADMIN):
        with patch.dict(os.environ, NOMIC_TOKEN=token):
            return run(self.root, *words, code=code)

    def referee(self, *words, code=0):
        """One command in the maintainer's clone, as a workflow with every right."""
        scopes = ("actions", "contents", "issues", "pages", "pull-requests", "statuses")
        self.server.tokens["workflow"] = dict.fromkeys(scopes, "write")
        return self.run("referee", *words, code=code, token="workflow")

    def check(self, number):
        """The referee's comment, after a check."""
        self.referee("check", number)
        return self.hub.comments(number)[0]

    def land(self, login, files, method="merge", **options):
        number = self.hub.send(login, files, **options)
        self.hub.wait(10)
        assert self.hub.merge(number, method)
        return number

    def record(self, days=0):
        self.hub.wait(days * DAY)
        self.referee("record")
        return self.state()

    def pull(self):
        git(self.root, "pull", "--quiet", "--ff-only", self.hub.bare, BRANCH)

    def state(self):
        self.pull()
        return json.loads(self.run("state", "--json"))

    def entries(self):
        self.pull()
        return list(Ledger.open(self.root).entries())

    def verify(self):
        self.pull()
        assert "The receipts match git history and the forge." in self.run("verify", "--forge")
