"""The story of a proposal and of each vote on it, read from the entries that concern it."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from nomic_ledger.game.explain.words import Line
from nomic_ledger.game.model.effects import (
    WEIGHT,
    is_note,
    old_value_of,
    op_of,
    path_of,
    remarks_in,
    rule_of,
    value_of,
    with_reasons,
)
from nomic_ledger.game.model.entries import Entry, is_close, move_kind
from nomic_ledger.game.model.forge import Receipt, clerk_of
from nomic_ledger.game.model.state import ProposalState, Stored
from nomic_ledger.game.state.boxes import SEALED_VOTE
from nomic_ledger.instructions import ReadingAccount, account_of
from nomic_ledger.ledger.ledger import Ledger


@dataclass
class CastVote:
    at: str
    comment: str = ""
    clerk: str | None = None  # who entered it for the voter
    vote: str | None = None  # as it was sent, where a rule has changed it since
    changed_by: Line | None = None  # what that rule did, and why


class Voter(NamedTuple):
    handle: str
    cast: str | None  # None if they did not vote
    counted: str | None  # what the close took it for, or None if nothing; until then, what it stands as
    at: str | None
    comment: str
    remarks: list[Line]
    weight: Stored = 1

    @property
    def is_changed(self) -> bool:
        return self.counted not in (self.cast, None)


@dataclass
class Story:
    """What the ledger holds on a proposal, beyond its state."""

    proposal: ProposalState
    body: str = ""
    is_redacted: bool = False
    receipt: Receipt | None = None  # of the move that made it
    reading: ReadingAccount = field(default_factory=ReadingAccount)  # of the instructions in its body
    revisions: list[str] = field(default_factory=list)  # their times
    votes: dict[str, CastVote] = field(default_factory=dict)  # each player's last
    remarks: dict[str, list[Line]] = field(default_factory=dict)  # what the rules said of each voter
    weights: dict[str, Stored] = field(default_factory=dict)  # of the ballots that did not count as 1
    closes: list[Entry] = field(default_factory=list)  # more than one if it was stuck
    decisions: list[Entry] = field(default_factory=list)  # those, and a carry-out, a repair or a withdrawal

    @cached_property
    def voters(self) -> list[Voter]:
        """Everyone who voted, was counted, or mattered to the count."""
        votes = self.proposal["votes"]
        ballots = self.proposal.get("ballots", votes)
        voters = []
        for handle in dict.fromkeys([*votes, *ballots, *self.remarks]):
            move, cast, remarks = self.votes.get(handle), votes.get(handle), self.remarks.get(handle, [])
            at, comment = (move.at, move.comment) if move else (None, "")
            if cast and move and move.changed_by:
                is_explained = any(remark.rule == move.changed_by.rule for remark in remarks)
                cast, remarks = move.vote, remarks if is_explained else [move.changed_by, *remarks]
            if move and move.clerk:
                remarks = [Line(f"entered by {move.clerk}", None), *remarks]
            weight = self.weights.get(handle, 1)
            voters.append(Voter(handle, cast, ballots.get(handle), at, comment, remarks, weight))
        return voters


def story_of(ledger: Ledger, slug: str) -> Story:
    story, is_made = Story(ledger.state["proposals"][slug]), False
    for entry in map(ledger.read, ledger.index.proposals[slug]):
        kind, is_about_it = move_kind(entry), entry.get("proposal") == slug
        if kind == "propose" and is_about_it:
            story.body, story.reading = entry.get("body", ""), account_of(entry)
            story.is_redacted = "body_hash" in entry and "body" not in entry
            story.revisions += [entry["at"]] if is_made else []
            story.receipt, is_made = story.receipt or entry.get("receipt"), True
        elif (kind == "vote" and is_about_it) or (kind == "ballot" and _votes_on(entry, slug)):
            clerk = clerk_of(entry.get("receipt"))
            story.votes[entry["move"]["player"]] = CastVote(entry["at"], entry.get("body", ""), clerk)
        elif is_about_it and is_close(entry):
            if not _sets_status(entry, slug):
                continue  # it waited for its seals to be opened, and has another entry
            story.closes.append(entry)
            story.decisions.append(entry)
            notes = (path_of(effect) for effect in entry["effects"] if is_note(effect, WEIGHT))
            story.weights = {handle: weight for _, counted, handle, weight in notes if counted == slug}
        elif kind in ("repair", "carry-out") or _decides(entry, slug):
            story.decisions.append(entry)
        if kind != "vote" or len(entry["effects"]) > 1:  # most entries are a vote and no more
            _note_changed_votes(story, slug, entry)
            _note_remarks(story, slug, entry)
    return story


def _note_remarks(story: Story, slug: str, entry: Entry) -> None:
    for remark in remarks_in(entry["effects"]):
        line = Line(remark.text, remark.rule)
        if remark.proposal == slug and line not in story.remarks.setdefault(remark.voter, []):
            story.remarks[remark.voter].append(line)


def _note_changed_votes(story: Story, slug: str, entry: Entry) -> None:
    """Keeps what a player sent, where a rule puts another vote in its place."""
    caster = entry["move"].get("player") if move_kind(entry) in ("vote", "ballot") else None
    for effect, reason in with_reasons(entry["effects"]):
        path = path_of(effect)
        if len(path) != 4 or path[:3] != ["proposals", slug, "votes"] or path[3] not in story.votes:
            continue
        if path[3] == caster:
            caster = None  # their own vote comes first
        elif op_of(effect) == "set" and old_value_of(effect) != SEALED_VOTE:
            cast = story.votes[path[3]]
            cast.vote = cast.vote or old_value_of(effect)
            words = f"changed to {value_of(effect)}" + (f": {reason}" if reason else " by a rule")
            cast.changed_by = Line(words, rule_of(effect))


def _votes_on(entry: Entry, slug: str) -> bool:
    vote = ["proposals", slug, "votes", entry["move"]["player"]]
    return any(path_of(effect) == vote for effect in entry["effects"])


def _sets_status(entry: Entry, slug: str) -> bool:
    return any(path_of(effect) == ["proposals", slug, "status"] for effect in entry["effects"])


def _decides(entry: Entry, slug: str) -> bool:
    return any(path_of(each) == ["_undecided", slug] and op_of(each) == "del" for each in entry["effects"])
