"""A new source of moves is one module, and one line that lists it. This file is such a module."""

import sys
from functools import partial

import pytest

from forge.standin import BRANCH
from forge.tools import git
from nomic_ledger.forge.receiving import gate
from nomic_ledger.forge.receiving.desk import Arrival
from nomic_ledger.forge.receiving.inbox import THREAD
from nomic_ledger.forge.sources import timeline
from nomic_ledger.moves import read_move

VOTE = b"---\nvote: FOR\n---\n"


def arrivals(desk):
    """An issue with the title "Aye" is a vote for the proposal `reward`."""
    for post in desk.inbox.forge.posts_since(desk.ledger.index.at):
        path = f"proposals/reward/votes/{post.author.login}.md"
        if post.title == "Aye" and path not in desk.ledger.index.files:
            yield Arrival((post.at, THREAD, post.thread), partial(_take, desk, post, path))


def _take(desk, post, path):
    move = read_move(path, VOTE)
    move.problems += gate.identify(desk.ledger.state, move, post.author)
    desk.put(move, VOTE, post.author, desk.receipt(post.thread, post.author, post.at) | {"via": "aye"})


def made(receipt):
    return receipt.get("via") == "aye"


def origin(receipt):
    return f"the title of issue {receipt['thread']}"


def audit(evidence, entries):
    for entry in entries:
        post = evidence.forge.post(entry["receipt"]["thread"], None)
        yield entry, None if post else "its issue is gone"


@pytest.fixture
def listed(monkeypatch):
    monkeypatch.setattr(timeline, "SOURCES", (*timeline.SOURCES, sys.modules[__name__]))


def test_its_moves_are_recorded_committed_and_audited(voting, hub, listed):
    hub.wait(100)
    issue = hub.open_issue("bo", "With pleasure.", title="Aye")
    hub.wait(100)
    assert voting.record()["proposals"]["reward"]["votes"] == {"bo": "FOR"}
    assert "a vote, from the title of issue 2" in git(hub.bare, "log", "-1", BRANCH)
    voting.verify()
    hub.delete(hub.threads[issue])
    assert "cannot be checked: its issue is gone" in voting.run("verify", "--forge")


def test_a_receipt_that_no_listed_source_makes_is_a_forgery(voting, hub, listed, monkeypatch):
    hub.wait(100)
    hub.open_issue("bo", "With pleasure.", title="Aye")
    hub.wait(100)
    voting.record()
    monkeypatch.setattr(timeline, "SOURCES", timeline.SOURCES[:-1])
    assert "no source of moves makes" in voting.run("verify", "--forge", code=1)
