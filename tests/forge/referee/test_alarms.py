"""What fails on the forge reaches the maintainers, and the doctor."""

import pytest

from forge.standin import WORKFLOW_USER

HOUR = 3600


def alarms(hub):
    return [thread for thread in hub.threads.values() if thread.user is WORKFLOW_USER]


def an_hour_passes(game):
    game.hub.wait(HOUR)
    game.hub.events.append(("schedule", {}))
    game.actions.settle()


def test_publishing_that_keeps_failing_is_told_once_until_it_works(game, hub):
    game.referee("publish")
    for failures in range(1, 6):
        hub.publications[0]["conclusion"] = "failure"
        failed = hub.publications[0]["html_url"]
        assert f"is being tried again. The latest run that failed is {failed}" in game.referee("publish")
        assert len(alarms(hub)) == (failures >= 3)
        if failures == 1:
            hub.publications[0]["conclusion"] = None  # still running
            assert "A workflow has failed" in game.run("doctor")
    [alarm] = alarms(hub)
    assert alarm.is_open and "@keeper" in alarm.body and "/actions/runs/" in alarm.body
    assert "Publishing the site keeps failing" in game.run("doctor", code=1)
    assert "up to date" in game.referee("publish")
    assert not alarm.is_open and "ready to play" in game.run("doctor")


@pytest.mark.slow
def test_a_tally_that_keeps_failing_is_told_once_and_the_vote_still_counts(voting, hub):
    hub.comment(1, "bo", "/vote for")
    hub.events.clear()
    hub.rules.append("pull_request")
    for failures in range(1, 5):
        an_hour_passes(voting)
        assert len(alarms(hub)) == (failures >= 3)
    [alarm] = alarms(hub)
    assert "@keeper" in alarm.body and "could not be pushed" in alarm.body
    assert "The tally keeps failing" in voting.run("doctor", code=1)
    hub.rules.pop()
    an_hour_passes(voting)
    assert not alarm.is_open and not alarm.comments and "ready to play" in voting.run("doctor")
    assert voting.state()["proposals"]["reward"]["votes"] == {"bo": "FOR"}


def test_a_ledger_that_was_edited_by_hand_is_told_too(game, hub):
    path = "ledger/000000001.jsonl"
    hub.push({path: hub.read(path).replace('"ada"', '"eve"') + "\n"})
    for _ in range(4):
        game.referee("run", code=(1, 2))
    [alarm] = alarms(hub)
    assert "@keeper" in alarm.body and path in alarm.body


def test_the_doctor_sees_a_tally_that_fails_before_the_engine_starts(game):
    game.actions.retired.add("actions/checkout")
    for _ in range(3):
        an_hour_passes(game)
    assert "The tally keeps failing. See https://forge.example/" in game.run("doctor", code=1)


@pytest.mark.slow
def test_a_retired_cache_action_stops_no_tally(voting, hub):
    voting.actions.retired |= {"actions/cache/restore", "actions/cache/save"}
    hub.events.clear()
    hub.comment(1, "bo", "/vote for")
    voting.actions.settle()
    assert voting.state()["proposals"]["reward"]["votes"] == {"bo": "FOR"} and not voting.actions.caches


def test_the_doctor_reads_a_private_repository_on_the_free_plan(game):
    refusals = {"interaction-limits": 405, "fork-pr-contributor-approval": 422, "rules/branches/main": 403}

    def refuse(request):
        status = next((status for end, status in refusals.items() if request.path.endswith(end)), None)
        return status and (status, {"message": "Not for a private repository"})

    game.server.before = refuse
    game.hub.features["private"] = True
    printed = game.run("doctor")
    assert "needs a paid plan" in printed and "could not be read" not in printed


def test_the_doctor_sees_that_only_collaborators_can_open_issues(game, hub):
    hub.settings["issue_policy"] = "COLLABORATORS_ONLY"
    assert "Only collaborators can open an issue" in game.run("doctor", code=1)


def test_a_game_is_attached_to_merge_votes(empty):
    empty.found(players=[])
    assert "the referee merges valid votes" in empty.run("attach", empty.address, "--maintainer=keeper")
