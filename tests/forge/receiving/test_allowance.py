"""What the referee spends of its token's 1,000 requests an hour."""

from collections import Counter

import pytest

from forge.games import join, labels, line_to_send, proposal, vote
from nomic_ledger.forge.receiving import allowance

HALF = 500


def writes(game):
    return [each for each in game.server.requests if not each.startswith("GET") and "graphql" not in each]


def flood(game):
    """A stranger's codes, and a player's votes that change at every line. Each starts its own runs."""
    hub = game.hub
    joining = hub.open_issue("zed", "/join name=Zed")
    game.actions.settle()
    confirm = line_to_send(hub.comments(joining)).replace("accept", "confirm")
    for _ in range(21):
        hub.comment(joining, "zed", f"{confirm}\n" * 50)
        hub.comment(1, "cy", "/vote for\n/vote against\n" * 25)
    game.actions.settle()


@pytest.mark.slow
@pytest.mark.parametrize("way", ["comment", "pull request"])
def test_sixty_votes_and_a_flood_in_an_hour_with_thirty_pull_requests_open(voting, hub, way):
    """At its worst: each vote has its own runs, and changes what each open pull request's comment says."""
    for number in range(30):
        hub.send("cy", vote("reward", f"cy--{number}", "FOR"), draft=True)
    hub.events[:] = [("schedule", {})]
    voting.actions.settle()
    voting.server.requests.clear()
    for number in range(60):
        login, choice = ("ada", "bo")[number % 2], ("FOR", "AGAINST", "LOYAL")[number % 3]
        if way == "comment":
            hub.comment(1, login, f"/vote {choice}")
        else:
            hub.send(login, vote("reward", f"{login}--{number}", choice))
        voting.actions.settle()
        if number == 30:
            before = len(voting.server.requests)
            flood(voting)
            flooded = voting.server.requests[before:]
    hub.events.append(("schedule", {}))
    voting.actions.settle()
    requests = list(voting.server.requests)
    for name, counted in (("In all", requests), ("The flood", flooded)):
        graphql = sum("graphql" in each for each in counted)
        print(f"By {way}. {name}: {len(counted) - graphql} REST requests and {graphql} GraphQL queries")
    voters = Counter(
        each["move"]["player"] for each in voting.entries() if each.get("move", {}).get("kind") == "vote"
    )
    assert voters["ada"] == voters["bo"] == 30 and 0 < voters["cy"] <= 100
    # GitHub counts the two apart. By comment with no flood, even their sum is under half of one allowance.
    graphql = sum("graphql" in each for each in requests)
    assert max(graphql, len(requests) - graphql) < HALF
    assert way != "comment" or len(requests) - len(flooded) < HALF
    assert not voting.actions.failures


@pytest.mark.slow
def test_each_account_has_its_allowance_and_is_told_when_it_is_spent(voting, hub, monkeypatch):
    monkeypatch.setattr(allowance, "ENTRIES", 5)
    for number in range(130):
        hub.comment(1, "cy", f"/vote {('for', 'against')[number % 2]}")
    opened = [hub.send("zed", join(f"zed{number}")) for number in range(6)]
    hub.comment(1, "bo", "/vote for")
    voting.referee("run")
    replies = [each for each in hub.comments(1) if "player-" in each.partition("\n")[0]]
    assert len(replies) == 20 and "in an hour" in replies[0] and "last reply" in replies[-1]
    assert [each["move"]["player"] for each in voting.entries()[-6:]] == ["cy"] * 5 + ["bo"]
    assert [len(hub.comments(number)) for number in opened] == [1, 1, 1, 1, 0, 0]
    assert "close some of yours" in hub.comments(opened[3])[0]

    monkeypatch.setattr(allowance, "PUSHES", 1)
    for number in range(4):
        hub.amend(opened[0], join(f"zed0{number}"))
        voting.referee("sweep")
    assert "Not checked" in hub.comments(opened[0])[0] and hub.status(opened[0]) is None
    hub.wait(3600)
    voting.referee("sweep")
    assert hub.status(opened[0]) is not None


@pytest.mark.slow
def test_a_comment_is_edited_only_if_it_changes_and_a_reserve_is_kept_for_recording(voting, hub):
    joining, waiting = hub.send("di", join("di")), hub.send("cy", vote("reward", "cy", "FOR"), draft=True)
    voting.referee("run")
    hub.comment(1, "bo", "/vote for")
    voting.referee("record")
    voting.server.requests.clear()
    voting.referee("sweep")
    assert len(writes(voting)) == 1 and "FOR from bo, cy" in hub.comments(waiting)[0]

    voting.server.headers["X-RateLimit-Remaining"] = 200
    thread, comment = voting.land("ada", proposal("second")), hub.comment(1, "ada", "/vote for")
    voting.server.requests.clear()
    voting.referee("run")
    assert not writes(voting) and voting.state()["proposals"]["reward"]["votes"] == {
        "bo": "FOR",
        "ada": "FOR",
    }
    voting.server.headers.clear()
    voting.referee("run")
    assert (
        comment.reactions and labels(hub.comments(thread)) == ["opening"] and len(hub.comments(joining)) == 1
    )


@pytest.mark.slow
def test_any_comment_starts_the_check_that_a_pull_request_missed(voting, hub):
    number = hub.send("bo", vote("reward", "bo", "FOR"))
    hub.events.clear()  # as for a new account, whose run waits for approval
    hub.comment(1, "cy", "Is the referee asleep?")
    voting.actions.settle()
    assert hub.is_merged(number) and voting.state()["proposals"]["reward"]["votes"] == {"bo": "FOR"}
