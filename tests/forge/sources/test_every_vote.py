"""Random votes, in every shape and by every way in, while runs are dropped, doubled and lose their caches."""

import random
from collections import Counter

import pytest

from forge.commands.test_command_lines import WROTE
from forge.games import PLAYERS, labels, vote
from nomic_ledger.game.state.times import later, seconds_between

SHAPES = (
    "/vote {}",
    "Great idea!\n/vote {}",
    "> /vote none\n\n**/vote {}**",
    f"/vote {{}}Sent from my iPhone{WROTE}\r\n/vote none",
    "/vote {}\n\nFrom: Cy <cy@example.org>\nSent: today\n\n/vote none",
)
UNCOUNTED = ("{}", "/vtoe {}", "```\n/vote {}\n```")
WAYS = ("comment", "slip", "issue", "review", "edit", "pull request", "amended", "merged")


def send(hub, chance, way, login, choice, start):
    """Returns the post, or the pull request."""
    text = chance.choice(UNCOUNTED if way == "slip" else SHAPES).format(choice)
    if way in ("comment", "slip"):
        return hub.comment(1, login, text)
    if way == "issue":
        return hub.threads[hub.open_issue(login, f"```\n---\nproposal: 1\nvote: {choice}\n---\n```")]
    if way == "review":
        return hub.review(1, login, "COMMENTED", text)
    if way == "edit":
        comment = hub.comment(1, login, "Let me think.")
        hub.edit(comment, text, by=login)
        return comment
    # Half of the forks are stale, and use one file for every vote.
    name, start = (login, start) if chance.random() < 0.5 else (f"{login}--{len(hub.threads)}", None)
    number = hub.send(login, vote("reward", name, choice), start=start, draft=way == "amended")
    if way == "amended":
        hub.amend(number, vote("reward", name, choice, body="Sure"))
        hub.mark_ready(number)
    if way == "merged":
        hub.wait(1)
        hub.merge(number)
    return hub.pulls[number]


def run_somehow(game, chance):
    hub, weather = game.hub, chance.choice(["late", "late", "dropped", "doubled", "no cache"])
    if weather == "dropped":
        hub.events.clear()
    elif weather == "doubled":
        hub.events += hub.events[-1:]
    elif weather == "no cache":
        game.actions.caches.clear()
    if weather != "late":
        del hub.events[:-2]
        game.actions.settle()


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
def test_each_vote_is_recorded_once_or_answered_and_the_last_in_time_is_counted(voting, hub, seed):
    chance, start = random.Random(seed), hub.tip
    closes, sent, expected = voting.state()["proposals"]["reward"]["closes"], [], {}
    ways = chance.sample(WAYS * 2, 16)
    for number, way in enumerate(ways):
        hub.wait(chance.choice([2, 90, 4000]))
        if number == 12:
            hub.now = later(closes, -100)
        login, choice = chance.choice(PLAYERS), chance.choice(["for", "against"])
        if way != "slip" and hub.now < closes:
            expected[login] = choice.upper()
        is_talk = way == "slip" and hub.now >= closes  # a bare word means nothing once voting has closed
        post = send(hub, chance, way, login, choice, start)
        sent += [] if is_talk else [post]
        run_somehow(voting, chance)
    hub.wait(max(seconds_between(hub.now, closes), 0) + 3600)
    hub.events[:] = [("schedule", {})]
    voting.actions.settle()

    assert not voting.actions.failures and voting.state()["proposals"]["reward"]["votes"] == expected
    receipts = [each["receipt"] for each in voting.entries() if each.get("move", {}).get("kind") == "vote"]
    recorded = Counter(
        each.get("comment") or each.get("review") or each.get("thread") or each["pull"] for each in receipts
    )
    for post in sent:
        if hasattr(post, "id"):
            answers = [each for each in hub.comments(1) if f"-{post.id}" in each.partition("\n")[0]]
        else:
            answers = hub.comments(post.number)
        entries = recorded[getattr(post, "id", None) or post.number]
        assert entries <= 1 and len(set(labels(answers))) == len(answers), (post, answers)
        assert entries or answers or getattr(post, "merged_at", None), post
    voting.verify()
