"""The tally job: what it records, when it holds back, and what it costs."""

import os
from unittest.mock import patch

import pytest

from forge.games import commit_all, labels, move, proposal, vote
from forge.tools import git
from nomic_ledger.game.state.times import DAY
from support import snapshot, stamp

BO_VOTES = vote("reward", "bo", "FOR")


def test_a_receipt_names_the_pull_request_and_nothing_happening_makes_no_commit(voting, hub):
    base = hub.tip
    number = voting.land("bo", proposal("second"))
    voting.record()
    pull, tip = hub.pulls[number], hub.tip
    assert voting.entries()[-1]["receipt"] == {
        **{"pull": number, "account": hub.user("bo")["id"], "login": "bo", "at": pull.merged_at},
        **{"head": pull.head, "base": base, "merge": pull.merge},
    }
    hub.wait(DAY)
    assert "Nothing to record" in voting.referee("record") and hub.tip == tip


@pytest.mark.slow
def test_a_move_pushed_with_no_pull_request_is_void_and_counts_when_sent_again(voting, hub):
    start = hub.tip
    hub.push(BO_VOTES)
    assert "may be lagging" in voting.referee("record", code=2)
    state = voting.record(days=0.01)
    assert "pushed with no pull request" in state["void"][0]["reason"]
    voting.land("bo", BO_VOTES, "squash", start=start)
    assert voting.record()["proposals"]["reward"]["votes"] == {"bo": "FOR"}
    voting.verify()


@pytest.mark.slow
def test_a_void_file_sent_again_unchanged_is_judged_afresh_and_an_accepted_one_is_not(game, hub):
    start = hub.tip
    game.land("bo", BO_VOTES)  # too soon
    game.land("ada", proposal("reward"))
    game.land("bo", dict.fromkeys(BO_VOTES))
    game.land("bo", BO_VOTES)
    game.land("bo", BO_VOTES, start=start)
    state = game.record()
    assert len(state["void"]) == 1 and state["proposals"]["reward"]["votes"] == {"bo": "FOR"}
    assert [entry["kind"] for entry in game.entries()[-5:]] == ["move", "move", "move", "forge", "forge"]
    assert "Nothing to record" in game.referee("record")
    game.verify()


@pytest.mark.slow
def test_a_lagging_lookup_stops_the_run_and_voids_nothing(voting, hub):
    voting.land("bo", BO_VOTES)
    hub.lookups_from, tip = stamp(1.02), hub.tip
    hub.wait(600)
    assert "may be lagging" in voting.referee("record", code=2) and hub.tip == tip
    hub.now = stamp(1.0199)  # the lag ends while the run waits
    assert voting.record()["proposals"]["reward"]["votes"] == {"bo": "FOR"}


def test_a_failed_call_stops_the_run_and_voids_nothing(voting, hub):
    voting.land("bo", BO_VOTES)
    tip = hub.tip
    hub.wait(30 * DAY)
    voting.server.before = lambda request: (500, {}) if request.path.endswith("/graphql") else None
    assert "failed 5 times" in voting.referee("record", code=2) and hub.tip == tip
    voting.server.before = lambda request: None
    assert voting.record()["proposals"]["reward"]["status"] == "adopted"


def test_a_blocked_push_says_where_to_look(voting, hub):
    voting.land("bo", BO_VOTES)
    hub.rules.append("pull_request")
    assert "nomic doctor" in voting.referee("record", code=2)


@pytest.mark.slow
def test_a_merge_is_not_credited_to_a_pull_request_that_it_swept_along(voting, hub):
    own = hub.send("bo", BO_VOTES)
    carrier = hub.send("cy", vote("reward", "cy", "FOR"), start=hub.pulls[own].head)
    hub.wait(10)
    merge = hub.merge(carrier)
    vars(hub.pulls[own]).update(is_open=False, merge=merge, landed=[merge], merged_at=hub.now)
    assert voting.record()["proposals"]["reward"]["votes"] == {"cy": "FOR", "bo": "FOR"}
    *_, by_bo, by_cy, merged = voting.entries()
    assert (by_bo["receipt"]["thread"], by_cy["receipt"]["thread"]) == (own, carrier)
    assert merged["receipt"]["pull"] == carrier


@pytest.mark.slow
def test_a_push_is_not_credited_to_a_pull_request_that_was_branched_from_it(voting, hub):
    hub.push(vote("reward", "bo--pushed", "AGAINST") | {"docs/news.md": "News"})
    voting.land("bo", BO_VOTES, "squash")
    state = voting.record(days=0.01)
    assert state["proposals"]["reward"]["votes"] == {"bo": "FOR"}
    assert ["no pull request" in each["reason"] for each in state["void"]] == [True]


@pytest.mark.slow
def test_a_long_backlog_and_an_old_branch_are_reached_from_a_shallow_checkout(voting, hub, monkeypatch):
    monkeypatch.setattr("nomic_ledger.forge.referee.recording.LANDINGS_PER_COMMIT", 2)
    monkeypatch.setattr("nomic_ledger.forge.hosts.git.DEPTHS", (2, 4, 2**31 - 1))
    old = hub.tip
    for number, choice in enumerate(["FOR", "AGAINST"] * 2 + ["NONE"]):
        voting.land("bo", vote("reward", "bo", choice), "squash")
        hub.push({"docs/news.md": str(number)})
    hub.events.clear()
    hub.send("cy", vote("reward", "cy", "FOR"), start=old)
    voting.actions.settle()
    assert not voting.actions.failures
    assert voting.state()["proposals"]["reward"]["votes"] == {"bo": "NONE", "cy": "FOR"}
    assert git(hub.bare, "log", "--format=%s").count("Record entr") == 4
    voting.verify()


@pytest.mark.slow
def test_requests_do_not_grow_with_the_age_of_the_game(game, hub):
    def requests_for(*commands):
        game.server.requests.clear()
        for command in commands:
            game.referee(command)
        return list(game.server.requests)

    def measure(slug):
        game.land("ada", proposal(slug))
        waiting = hub.send("cy", vote(slug, "cy", "FOR"), draft=True)
        game.referee("run")
        game.land("bo", vote(slug, "bo", "FOR"))
        one_move = requests_for("tally")
        game.referee("sweep")
        idle = requests_for("sweep")
        assert all(request.startswith("GET") or request.endswith("/graphql") for request in idle)
        hub.close(waiting)
        return len(one_move), len(idle)

    young = measure("young")
    for number in range(15):
        game.land("ada", proposal(f"p{number}"))
        game.land("bo", vote(f"p{number}", "bo", "AGAINST"))
        hub.wait(2 * DAY)
    hub.wait(8 * DAY)
    game.referee("run")
    hub.wait(2 * DAY)  # the last day's comments are listed each time, however old the game
    game.referee("run")
    game.server.page_size = 3  # as if the lists were many times as long
    assert measure("old") == young == (11, 3)


def test_redact_blanks_the_file_the_ledger_and_the_page_and_makes_no_new_move(voting, hub):
    voting.land("bo", vote("reward", "bo", "FOR", body="A home address"))
    voting.record()
    path = "proposals/reward/votes/bo.md"
    voting.land("cy", move("cy", "redact", path=path, reason="Private"))
    voting.land("keeper", move("keeper", "redact", path=path, reason="Private"))
    state = voting.record()
    assert [each["path"] for each in state["void"]] == ["players/cy/redact.md"]
    assert git(hub.bare, "grep", "A home address", "main", check=False) is None
    assert "Nothing to record" in voting.referee("record")
    voting.land("cy", vote("reward", "cy", "FOR"))
    assert voting.record()["proposals"]["reward"]["votes"] == {"bo": "FOR", "cy": "FOR"}
    voting.verify()


def test_once_attached_a_local_tally_is_a_preview(voting):
    voting.pull()
    (voting.root / "players/ada/offer.md").write_text("---\nmove: offer\noffice: love\nto: bo\n---\n")
    before = snapshot(voting.root / "ledger"), snapshot(voting.root / "proposals")
    printed = voting.run("tally", "--now", stamp(20))
    assert "This is a preview" in printed and "ada offers bo" in printed and "is rejected" in printed
    assert (snapshot(voting.root / "ledger"), snapshot(voting.root / "proposals")) == before
    (voting.root / "players/ada/offer.md").write_text(f"---\nmove: offer\nat: {stamp(2)}\n---\n")
    assert "Take out the `at` line" in voting.run("check", "--now", stamp(3), code=1)


def test_the_referee_leaves_the_clone_that_it_is_run_from_alone(voting, hub):
    (voting.root / "notes.txt").write_text("Unpushed")
    commit_all(voting.root)
    (voting.root / "players/ada/join.md").write_text("Half edited")
    head = git(voting.root, "rev-parse", "HEAD")
    voting.land("bo", BO_VOTES)
    voting.referee("run")
    assert git(voting.root, "rev-parse", "HEAD") == head and hub.read("notes.txt") is None
    assert git(voting.root, "status", "--porcelain") == "M players/ada/join.md"


def test_the_workflows_rest_in_an_unattached_game_and_in_a_fork(empty, hub):
    empty.found()
    for command in ("sweep", "merge", "record", "tally", "publish", "announce"):
        assert "not attached" in empty.referee(command)
    empty.attach()
    empty.server.requests.clear()
    with patch.dict(os.environ, GITHUB_REPOSITORY_ID="1", GITHUB_REPOSITORY="bo/game"):
        assert "a copy of the game" in empty.referee("record")
    assert not empty.server.requests


@pytest.mark.slow
def test_a_failure_to_publish_does_not_silence_the_referee(voting, hub):
    disabled = 422, {"message": "Cannot trigger a workflow that is disabled"}
    voting.server.before = lambda request: (
        disabled if request.path.endswith("/publish.yml/dispatches") else None
    )
    voting.actions.settle()
    assert "is disabled" in voting.actions.failures[0] and labels(hub.comments(1)) == ["opening"]


@pytest.mark.slow
def test_a_ballot_that_is_partly_void_counts_in_part(voting, hub):
    number = hub.send("bo", move("bo", "ballot", votes={"reward": {"vote": "FOR"}, "nothing": "FOR"}))
    assert 'Vote on "nothing"' in voting.check(number)
    voting.referee("run")
    assert voting.state()["proposals"]["reward"]["votes"] == {"bo": "FOR"}
    assert "Part of this ballot is void" in hub.comments(number)[1]
    voting.verify()


@pytest.mark.slow
def test_a_renamed_repository_is_still_refereed_and_pages_may_be_off(voting, hub):
    hub.name, hub.pages = "keeper/renamed", None
    voting.land("bo", BO_VOTES)
    voting.land("keeper", move("keeper", "referee-settings", address=f"{voting.server.site}/keeper/renamed"))
    voting.actions.settle()
    assert not voting.actions.failures and not hub.publications
    assert any("Pages is not set up" in printed for printed in voting.actions.log)
    assert labels(hub.comments(1)) == ["opening"] and "/keeper/renamed/blob/" in hub.comments(1)[0]
    voting.verify()


@pytest.mark.slow
def test_a_void_edit_that_was_merged_can_be_undone(voting, hub):
    path = "proposals/reward/proposal.md"
    voting.pull()
    standing = (voting.root / path).read_text()
    voting.land("bo", {path: standing + "Words that nobody voted on.\n"})
    assert [each["path"] for each in voting.record()["void"]] == [path]
    undo = hub.send("keeper", {path: standing})
    voting.check(undo)
    assert hub.status(undo) == "success"
    hub.merge(undo, "squash")
    assert len(voting.record()["void"]) == 1
    voting.verify()
    assert "Waiting" not in voting.run("verify")
