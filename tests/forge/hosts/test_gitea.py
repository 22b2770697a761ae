"""The whole game against a real forge."""

import json
import os
import time
from base64 import b64encode
from unittest.mock import patch

import pytest

from forge import script, tools
from forge.games import commit_all, join, move, proposal, vote
from forge.gitea import REFEREE, Gitea, attached_game, eventually
from forge.standin import BRANCH, OWNER
from forge.tools import git
from nomic_ledger.forge.hosts.gitea import Gitea as Adapter
from support import run

pytestmark = pytest.mark.slow

SECRET = "a fictional secret that is long enough"
GAVEL = '@move("gavel", proposal=Proposal("Which"))\ndef gavel(proposal):\n    close_voting(proposal)\n'


@pytest.fixture
def gitea():
    server = Gitea(tools.require("gitea"))
    try:
        server.start(REFEREE, "ada", "bo", "cy", "mallory")
        yield server
    finally:
        server.stop()


def test_a_whole_game_with_no_fork_and_then_one_that_mixes_both_ways(gitea, tmp_path, monkeypatch):
    root = attached_game(gitea, tmp_path, "--merge=votes")
    monkeypatch.setenv("NOMIC_TOKEN", gitea.token(REFEREE))

    def settle():
        eventually(lambda: "not merged" not in run(root, "referee", "run"))
        git(root, "pull", "--quiet")
        return json.loads(run(root, "state", "--json"))

    script.play_with_no_fork(gitea, settle)
    script.play_both_ways(gitea, settle)

    # Talk does not spoil an issue that has not been read yet. An edit does, whatever follows it.
    intact, forged = (
        gitea.open_issue(login, "/move referee-settings mentions=off") for login in ("ada", "bo")
    )
    gitea.call("PATCH", f"/repos/{OWNER}/game/issues/{forged}", body="/move referee-settings mentions=on")
    for number in (intact, forged):
        gitea.comment(number, "cy", "A pity.")
    settle()
    assert "/accept" in gitea.comments(intact)[0] and "was edited" in gitea.comments(forged)[0]

    assert "The receipts match git history and the forge." in run(root, "verify", "--forge")
    gitea.call("DELETE", f"/repos/{OWNER}/game/issues/1")
    assert "cannot be checked: issue-1 is hidden or gone" in run(root, "verify", "--forge")


def test_a_whole_game_by_pull_request(gitea, tmp_path, monkeypatch):
    root = attached_game(gitea, tmp_path, "--merge=moves", "--repair-approval")
    monkeypatch.setenv("NOMIC_TOKEN", gitea.token(REFEREE))
    assert "The game is ready to play." in run(root, "doctor")

    def settle(stage):
        time.sleep(Adapter.grace + 1 if stage == 4 else 0)
        eventually(lambda: "not merged" not in run(root, "referee", "run"))

    pulls = script.play(gitea, settle)
    git(root, "pull", "--quiet", "origin", BRANCH)
    script.assert_played(gitea, pulls, json.loads(run(root, "state", "--json")))
    assert gitea.status(pulls["bo votes"]) == "success"

    repair = gitea.send("bo", move("bo", "repair", reason="I would like more"))
    run(root, "referee", "check", repair)
    assert gitea.status(repair) == "failure" and "Only a maintainer may repair" in gitea.comments(repair)[0]

    # A maintainer's push is void, and their repair counts once a player has approved it.
    (root / "players/ada/pushed.md").write_text("---\nmove: offer\noffice: love\nto: bo\n---\n")
    commit_all(root)
    git(root, "push", "--quiet", "origin", BRANCH)
    git(root, "switch", "--quiet", "--create", "mend")
    [(path, text)] = move(
        OWNER, "repair", reason="A gift", changes=[{"player": "cy", "add": {"loyalty": "7"}}]
    ).items()
    (root / path).write_text(text)
    commit_all(root)
    git(root, "push", "--quiet", "origin", "mend")
    git(root, "switch", "--quiet", BRANCH)
    repair = gitea.call("POST", f"/repos/{OWNER}/game/pulls", title="Mend", head="mend", base=BRANCH)[
        "number"
    ]
    gitea.approve(repair, "ada")
    gitea.merge(repair, "rebase")
    note = {"branch": "mend", "content": ""}  # the branch lives on after its merge
    gitea.call("POST", f"/repos/{OWNER}/game/contents/notes.txt", **note)
    run(root, "referee", "record")
    git(root, "pull", "--quiet", "origin", BRANCH)
    state = json.loads(run(root, "state", "--json"))
    assert state["players"]["cy"]["loyalty"] == 17
    assert "pushed with no pull request" in state["void"][-1]["reason"]

    assert "The receipts match git history and the forge." in run(root, "verify", "--forge")
    run(root, "build")
    page = (root / "site/proposals/reward/index.html").read_text()
    assert f"{gitea.address}/pulls/{pulls['proposal']}" in page and "dopted" in page


def test_sealed_votes(gitea, tmp_path, monkeypatch):
    with patch.dict(os.environ, NOMIC_SECRET=SECRET):
        root = attached_game(gitea, tmp_path, "--merge=votes", recipes=["sealed-votes"])
    monkeypatch.setenv("NOMIC_TOKEN", gitea.token(REFEREE))
    monkeypatch.setenv("NOMIC_SITE_URL", "https://keeper.example.org/game")
    assert "needs NOMIC_SECRET" in run(root, "doctor", code=1)

    def settle():
        with patch.dict(os.environ, NOMIC_SECRET=SECRET):
            eventually(lambda: "not merged" not in run(root, "referee", "run"))
        git(root, "pull", "--quiet")
        return json.loads(run(root, "state", "--json"))

    script.play_sealed(gitea, settle, root)


def test_a_pull_requests_vote_counts_from_when_it_was_sent_though_the_referee_comes_after_the_close(
    gitea, tmp_path, monkeypatch
):
    """Gitea's clock cannot be wound on, so the close is brought forward by a rule. Its Actions are on."""
    root = attached_game(gitea, tmp_path)
    gitea.call("PATCH", f"/repos/{OWNER}/game", has_actions=True)
    monkeypatch.setenv("NOMIC_TOKEN", gitea.token(REFEREE))
    for handle in ("ada", "bo", "cy", "mallory"):
        gitea.merge(gitea.send(handle, join(handle)), "squash")
    gitea.merge(gitea.send("ada", proposal("reward")), "squash")
    gavel = {"enact": "Gavel", "text": "Anyone may close a vote.", "code": GAVEL}
    repair = move(OWNER, "repair", reason="A gavel", changes=[gavel])
    files = [
        {"path": path, "content": b64encode(text.encode()).decode(), "operation": "create"}
        for path, text in repair.items()
    ]
    gitea.call("POST", f"/repos/{OWNER}/game/contents", branch=BRANCH, new_branch="gavel", files=files)
    gitea.merge(
        gitea.call("POST", f"/repos/{OWNER}/game/pulls", title="Gavel", head="gavel", base=BRANCH)["number"],
        "merge",
    )
    time.sleep(1)

    timely = gitea.send("ada", vote("reward", "ada", "AGAINST"), vote("reward", "ada", "FOR"))
    changed = gitea.send("bo", vote("reward", "bo", "FOR"))
    gitea.call(
        "POST", f"/repos/{OWNER}/game/pulls/5/reviews", by="mallory", event="COMMENT", body="/vote against"
    )
    time.sleep(1)
    gitea.comment(5, "cy", "/move gavel")
    time.sleep(1)
    gitea.amend(changed, vote("reward", "bo", "AGAINST"))
    late = gitea.send("cy", vote("reward", "cy", "AGAINST"))
    eventually(lambda: run(root, "referee", "run") and gitea.is_merged(timely))
    git(root, "pull", "--quiet")
    record = json.loads(run(root, "state", "--json"))["proposals"]["reward"]
    assert record["status"] != "open" and record["votes"] == {"ada": "FOR", "bo": "FOR", "mallory": "AGAINST"}
    assert all("Voting on proposal 1 closed" in gitea.comments(number)[0] for number in (changed, late))
    assert "cannot be checked" not in run(root, "verify", "--forge")
