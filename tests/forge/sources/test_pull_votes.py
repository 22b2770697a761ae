"""A vote in a pull request counts from when the forge had it, merged or not."""

from functools import partial

import pytest

from forge.audit.test_tampering import slip_in, submit
from forge.games import labels, proposal, vote
from forge.tools import git
from nomic_ledger.game.state.times import DAY, later

pytestmark = pytest.mark.slow

CLOSES = "2025-01-09T00:00:10Z"


def votes(game):
    return game.state()["proposals"]["reward"]["votes"]


def vote_entries(game):
    return [each for each in game.entries() if each.get("move", {}).get("kind") == "vote"]


def test_a_vote_a_minute_before_the_close_counts_a_day_later_as_it_then_was(voting, hub):
    hub.now = sent = later(CLOSES, -60)
    plain, added_to, replaced = (hub.send(each, vote("reward", each, "FOR")) for each in ("ada", "bo", "cy"))
    hub.now = later(CLOSES, 60)
    hub.amend(added_to, vote("reward", "bo", "AGAINST"), date=sent)
    hub.amend(replaced, vote("reward", "cy", "AGAINST"), date=sent, replacing=True)
    backdated = hub.send("ada", vote("reward", "ada--2", "AGAINST"), date=sent)
    hub.wait(DAY)
    hub.events[:] = [("schedule", {})]
    voting.actions.settle()
    assert votes(voting) == dict.fromkeys(("ada", "bo", "cy"), "FOR") and not voting.actions.failures
    assert [each["at"] for each in vote_entries(voting)] == [sent] * 3
    assert (
        hub.is_merged(plain) and "Recorded: ada votes on proposal 1, “Reward”: FOR." in hub.comments(plain)[0]
    )
    for number in (added_to, replaced, backdated):
        [verdict] = hub.comments(number)
        assert "Voting on proposal 1 closed" in verdict and not hub.is_merged(number)
    assert "Nothing to record" in voting.referee("record")
    assert "cannot be checked" not in voting.run("verify", "--forge")


def test_the_last_vote_counts_through_conflicts_late_merges_drafts_and_closings(voting, hub):
    start = hub.tip
    first = hub.send("ada", vote("reward", "ada", "FOR"))
    hub.wait(5)
    second = hub.send("ada", vote("reward", "ada", "AGAINST"), start=start)
    merged_late = hub.send("bo", vote("reward", "bo", "FOR"))
    closed_late, draft = (
        hub.send("cy", vote("reward", "cy", "AGAINST")),
        hub.send("cy", vote("reward", "cy--2", "FOR"), draft=True),
    )
    hub.wait(5)
    withdrawn = hub.send("bo", vote("reward", "bo--2", "AGAINST"))
    hub.wait(5)
    hub.close(withdrawn)
    hub.now = later(CLOSES, 5)
    hub.merge(merged_late, "squash")
    hub.close(closed_late)
    hub.mark_ready(draft)
    voting.referee("run")
    assert votes(voting) == {"ada": "AGAINST", "bo": "FOR", "cy": "AGAINST"} and voting.state()["void"] == []
    assert hub.is_merged(second) and not hub.is_open(first) and "### Counted" in hub.comments(first)[0]
    voting.verify()


def test_nothing_takes_a_vote_back_after_the_close(voting, hub):
    emptied, drafted, redrafted = (
        hub.send(each, vote("reward", each, "FOR")) for each in ("ada", "bo", "cy")
    )
    hub.wait(5)
    in_time = hub.send("bo", vote("reward", "bo--2", "AGAINST"))
    hub.wait(5)
    hub.make_draft(in_time)
    hub.now = later(CLOSES, 5)
    hub.amend(emptied, dict.fromkeys(vote("reward", "ada", "FOR")))
    hub.make_draft(drafted)
    hub.make_draft(redrafted)
    hub.wait(5)
    hub.mark_ready(redrafted)
    assert voting.record(days=1)["proposals"]["reward"]["votes"] == dict.fromkeys(("ada", "bo", "cy"), "FOR")
    voting.verify()


def test_a_vote_is_one_entry_however_often_it_is_sent_and_counts_where_maintainers_merge(empty, hub):
    empty.found()
    empty.attach("--merge=none")
    empty.land("ada", proposal("reward"))
    start = hub.tip
    first, again = (hub.send("bo", vote("reward", "bo", "FOR")) for _ in range(2))
    empty.referee("run")
    assert len(vote_entries(empty)) == 1 and hub.is_open(first) and "### Counted" in hub.comments(again)[0]
    hub.comment(1, "bo", "/vote against")
    hub.wait(5)
    hub.merge(first)
    assert empty.record()["proposals"]["reward"]["votes"] == {"bo": "AGAINST"}
    hub.send("bo", vote("reward", "bo", "FOR"), start=start)  # the same file, but a change of mind
    assert empty.record()["proposals"]["reward"]["votes"] == {"bo": "FOR"} and len(vote_entries(empty)) == 3
    empty.verify()


def test_with_no_log_of_a_branch_its_vote_counts_from_the_last_update(voting, hub):
    hub.features["private"] = True
    number = hub.send("bo", vote("reward", "bo", "AGAINST"))
    hub.wait(100)
    hub.amend(number, vote("reward", "bo", "FOR"))
    updated = hub.now
    assert voting.record(days=9)["proposals"]["reward"]["votes"] == {"bo": "FOR"}
    assert vote_entries(voting)[0]["at"] == updated
    assert "no longer shows when" in voting.run("verify", "--forge")
    hub.features["private"] = False
    assert "cannot be checked" not in voting.run("verify", "--forge")


def test_a_vote_that_was_sent_too_early_never_overrides_a_later_one(game, hub):
    early = hub.send("bo", vote("reward", "bo", "FOR"))
    hub.wait(5)
    thread = game.land("ada", proposal("reward"))
    hub.comment(thread, "bo", "/vote against")
    game.referee("run")
    assert votes(game) == {"bo": "AGAINST"} and "You have voted on this" in hub.comments(early)[0]
    assert labels(hub.comments(early)) == ["verdict"]


def test_verify_catches_a_false_time_text_or_sender_of_a_pull_requests_vote_or_an_edit(voting, hub):
    hub.wait(100)
    pull = hub.pulls[hub.send("bo", vote("reward", "bo", "AGAINST"))]
    comment, opened = hub.comment(1, "bo", "/vote for"), hub.now
    hub.wait(100)
    hub.amend(pull.number, vote("reward", "bo", "FOR"))
    edited = hub.comment(1, "bo", "Hm")
    hub.wait(100)
    hub.edit(edited, "/vote for", by="bo")
    tip, pushed = hub.tip, edited.created_at
    base = {"account": pull.user["id"], "login": "bo", "after": tip, "salt": "0" * 32}
    by_pull = base | {"thread": pull.number, "head": pull.head, "at": pushed}
    by_edit = base | {"thread": 1, "comment": edited.id, "written": pushed, "at": hub.now}
    forgeries = [
        (by_pull | {"at": opened}, "FOR", "is not dated by a push"),
        (by_pull | {"at": hub.now}, "FOR", "is not dated by a push"),
        (by_pull | {"at": later(opened, -1)}, "FOR", "does not match pull request"),
        (by_pull, "LOYAL", "is not what pull request"),
        (by_edit | {"comment": comment.id, "written": opened}, "for", "an edit that"),
        (by_edit, "against", "is not what comment-"),
    ]
    for receipt, choice, words in forgeries:
        slip_in(voting, partial(submit, files=vote("reward", "bo", choice), receipt=receipt, player="bo"))
        assert words in voting.run("verify", "--forge", code=1)
        hub.push_back(tip)
        git(voting.root, "reset", "--quiet", "--hard", tip)
