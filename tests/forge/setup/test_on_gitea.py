"""From a club's documents to a whole vote on a real Gitea, with `nomic launch` and `nomic host` alone."""

import os
import subprocess
import sys
from contextlib import suppress

import httpx
import pytest

from forge import tools
from forge.games import line_to_send
from forge.gitea import Gitea, eventually
from forge.going_live import PROPOSAL, free_port, import_club, launch_through_kills
from forge.standin import NAME, OWNER
from forge.tools import git
from support import run

pytestmark = pytest.mark.slow
ROSTER = f"handle,login,points\nann,ada,3\nkim,{OWNER},5\n"


class UnsteadyGitea(Gitea):
    def halt(self):
        self.process.kill()
        self.process.wait()

    def resume(self):
        self.process = subprocess.Popen([*self._command, "web"], stdout=subprocess.DEVNULL, **self._options)
        eventually(self._is_up)


@pytest.fixture
def gitea():
    """With Actions at its default."""
    server = UnsteadyGitea(tools.require("gitea"))
    try:
        server.start("ada")
        yield server
    finally:
        server.stop()


def test_a_club_is_launched_through_kills_and_hosted_through_an_outage(gitea, webhook, tmp_path, monkeypatch):
    monkeypatch.setenv("NOMIC_TOKEN", gitea.token(OWNER))
    root = import_club(tmp_path, NAME, "--set=close_early=when all have voted", roster=ROSTER)
    printed = []
    launch_through_kills(root, lambda: printed.append(run(root, "launch", gitea.address, "--forge=gitea")))
    assert "ready to play" in printed[-1] and "nomic host" in printed[-1]
    assert not gitea.call("GET", f"/repos/{OWNER}/{NAME}")["has_actions"]
    pushable = gitea.address.replace("://", f"://{OWNER}:{os.environ['NOMIC_TOKEN']}@")
    assert git(root, "push", "--force", pushable, "HEAD~1:main", check=False) is None

    def page(path):
        with suppress(httpx.TransportError):
            return httpx.get(f"http://127.0.0.1:{port}/{path}", trust_env=False).text
        return ""

    def said():
        return [
            comment["body"]
            for comment in gitea.call("GET", f"/repos/{OWNER}/{NAME}/issues/{thread}/comments")
        ]

    port, log = free_port(), tmp_path / "host.log"
    command = [sys.executable, "-m", "nomic_ledger", "host", f"--port={port}", "--every=1"]
    environment = os.environ | {
        "NOMIC_NOTIFY": webhook.address,
        "NOMIC_PACKAGES": str(tmp_path),
        "npm_config_offline": "true",
    }
    gitea.halt()
    with (
        log.open("w") as file,
        subprocess.Popen(command, cwd=root, env=environment, stdout=file, stderr=file) as host,
    ):
        try:
            eventually(lambda: "Tea is at four" in page("rules/2/"))
            eventually(lambda: "Error: " in log.read_text())
            gitea.resume()
            webhook.status = 500
            thread = gitea.open_issue("ada", PROPOSAL)
            eventually(said)
            gitea.comment(thread, OWNER, line_to_send(said()))
            eventually(lambda: any("Voting is open" in comment for comment in said()))
            eventually(lambda: gitea.http.get(f"/repos/{OWNER}/{NAME}/issues/{thread + 1}").is_success)
            assert "Sending the news keeps failing" in run(root, "doctor", code=1)
            webhook.status = 200
            eventually(lambda: not gitea.is_open(thread + 1))
            pull = gitea.send("ada", {"proposals/later-tea/votes/ann.md": "---\nvote: FOR\n---\n"})
            eventually(lambda: not gitea.is_open(pull))
            gitea.comment(thread, OWNER, "/vote for")
            eventually(lambda: "is adopted" in "".join(webhook.messages))
            eventually(lambda: "Tea is at five" in page("rules/2/"))
        finally:
            host.terminate()
            with suppress(subprocess.TimeoutExpired):
                host.wait(30)
            host.kill()
    assert host.returncode == 0, log.read_text()
    assert "is adopted, 2 " in webhook.messages[-1] and len(webhook.messages) == len(set(webhook.messages))
    assert "match git history and the forge" in run(root, "verify", "--forge")
    gitea.call("PATCH", f"/repos/{OWNER}/{NAME}", has_actions=True)
    assert "Switch Actions off" in run(root, "doctor", code=1)
