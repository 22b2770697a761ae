"""Games that earlier releases attached. Each bundle is a branch, with ada's proposal open for votes."""

import pytest

from forge.actions import Actions
from forge.games import commit_all, join, move, vote
from forge.standin import BRANCH, PullRequest
from forge.tools import git
from nomic_ledger.game.state.limits import SEMANTICS
from nomic_ledger.game.state.times import DAY
from support import REPOSITORY

FIXTURES = REPOSITORY / "tests/fixtures"


def restore(empty, hub, release):
    """Put a stored game on the stand-in, with the pull requests that its receipts name.

    Its ledger has the address of a stand-in that is long gone, so only workflows may run its referee.
    """
    git(
        empty.folder,
        "clone",
        "--quiet",
        f"--branch={BRANCH}",
        FIXTURES / release / "attached.bundle",
        empty.root,
    )
    empty.push()
    ada = hub.user("ada")
    for receipt in (entry["receipt"] for entry in empty.entries() if "pull" in entry.get("receipt", ())):
        hub.now, number = receipt["at"], receipt["pull"]
        hub.threads[number] = hub.pulls[number] = PullRequest(
            **{"number": number, "user": ada, "fork_owner": ada, "is_open": False, "created_at": hub.now},
            **{
                "updated_at": hub.now,
                "merged_at": hub.now,
                "head": receipt["head"],
                "merge": receipt["merge"],
            },
        )


@pytest.mark.slow
def test_a_game_of_the_second_release_upgrades_goes_on_and_builds(empty, hub):
    restore(empty, hub, "0.2.0")
    assert empty.state()["proposals"]["reward"]["votes"] == {"bo": "FOR", "ada": "FOR"}
    empty.run("upgrade")
    commit_all(empty.root)
    empty.push()
    hub.wait(120)
    hub.comment(1, "cy", "/vote for")
    hub.wait(8 * DAY)
    actions = Actions(empty.server, empty.folder)
    actions.settle()
    proposal = empty.state()["proposals"]["reward"]
    assert (proposal["votes"]["cy"], proposal["applied"]) == ("FOR", True)
    said = empty.run("verify")
    assert "the rules agree, and" in said and "The receipts match git history." in said
    empty.run("build")


@pytest.mark.slow
def test_a_game_of_the_first_release_upgrades_goes_on_and_turns_comments_on(empty, hub):
    restore(empty, hub, "0.1.0")
    empty.land("items", join("items"))  # the first release could not tally past this player
    hub.comment(1, "ada", "/vote against")
    empty.pull()
    empty.run("upgrade")
    commit_all(empty.root)
    empty.push()
    actions = Actions(empty.server, empty.folder)
    hub.send("bo", vote("reward", "bo", "FOR"))
    actions.settle()
    assert (
        empty.state()["proposals"]["reward"]["votes"] == {"bo": "FOR"} and "items" in empty.state()["players"]
    )

    empty.land("keeper", move("keeper", "referee-settings", comments="on"))
    hub.comment(1, "cy", "/vote for")
    actions.settle()
    assert (
        empty.state()["proposals"]["reward"]["votes"] == {"bo": "FOR", "cy": "FOR"} and not actions.failures
    )
    [upgrade] = [entry for entry in empty.entries() if entry["kind"] == "upgrade"]
    assert upgrade["effects"][0][2] == SEMANTICS
    assert "The receipts match git history." in empty.run("verify")
    empty.run("build")
