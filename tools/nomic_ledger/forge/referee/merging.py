"""Merge what the game lets the referee merge.

This runs with the right to write, so it previews no proposal's code: for warnings it takes the check's
word. Everything else it judges again, since the check did run that code.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from nomic_ledger.forge.hosts.git import GitError
from nomic_ledger.forge.hosts.port import Pull
from nomic_ledger.forge.receiving import allowance, gate
from nomic_ledger.forge.receiving.landings import Landing, fetch_head, landing_of
from nomic_ledger.forge.receiving.recorded import entries_since, standing_vote
from nomic_ledger.forge.referee import threads
from nomic_ledger.forge.referee.referee import LOOK_BACK, Referee
from nomic_ledger.forge.referee.verdicts import PullThread
from nomic_ledger.forge.sources.merges import moves_in, take_landing
from nomic_ledger.forge.sources.pull_votes import counted_entries
from nomic_ledger.game.model.entries import Entry
from nomic_ledger.game.model.forge import is_post
from nomic_ledger.game.state.lookups import existing_slug
from nomic_ledger.game.state.times import later
from nomic_ledger.ledger.ledger import Ledger
from nomic_ledger.moves import Move, Problem

CLOSED = "Its vote is counted and in the repository already, so it is closed"


class Merged(NamedTuple):
    pull: Pull
    refusal: str | None  # why it is not merged
    is_recorded: bool = False  # whether the ledger has its moves already


def is_for_referee(ledger: Ledger, landing: Landing, moves: list[Move]) -> bool:
    """Whether the game lets the referee merge such a thing. Whether it is valid is another question."""
    if any(gate.sort_of(change.path) != "move" for change in landing.changes):
        return False
    if ledger.state["_forge"]["merge"] == "votes" and any(change.is_deletion for change in landing.changes):
        return False
    return gate.referee_may_take(ledger.game, moves)


def as_if_merged(referee: Referee, pull: Pull) -> tuple[Landing | None, list[Problem]]:
    """Returns what merging would do to the branch, or what is in the way. Neither, if the head has moved."""
    git = referee.git
    if not fetch_head(git, pull, referee.branch, referee.tip):
        cause = "This branch shares no history with the game."
        return None, [Problem(".", 1, cause, "Start from a fork of it.")] if git.has(pull.head) else []
    tree, conflicts = git.merged(referee.tip, pull.head)
    if conflicts:
        cause = "This file has changed in the game since the branch was made."
        remedy = "Sync your fork and start a new branch, or give the move a file with a new name."
        return None, [Problem(path, 1, cause, remedy) for path in conflicts]
    return landing_of(git, pull, referee.branch, referee.tip, tree), []


def unfit_to_merge(ledger: Ledger, pull: Pull, moves: list[Move]) -> list[Problem]:
    """Returns why moves that are valid in themselves should not be merged now."""
    handle, problems = gate.seat_of(ledger.state, pull.author), []
    for move in moves:
        slug = existing_slug(ledger.state, move.proposal) if move.kind == "vote" and move.proposal else None
        standing = standing_vote(ledger, move.player or handle, slug)
        if standing and standing["at"] > pull.created_at:
            cause = (
                "You have voted on this proposal since you opened this pull request, and that vote stands."
            )
            problems.append(move.problem("vote", cause, "To change it, send a new vote."))
    if moves and allowance.entries_left(ledger, pull.author.id, ledger.game.now) < len(moves):
        problems.append(moves[0].problem("", allowance.TOO_MANY_ENTRIES, "It is checked again later."))
    return problems


def merge_ready(referee: Referee, pulls: list[Pull]) -> Iterator[Merged]:
    """Yields each pull request that was ready, or whose votes are counted."""
    ledger, may_merge = referee.ledger, referee.ledger.state["_forge"]["merge"] != "none"
    lately = entries_since(ledger, later(ledger.index.at, -LOOK_BACK)) if pulls else ()
    counted_heads = {receipt.get("head") for entry in lately if is_post(receipt := entry.get("receipt"))}
    for pull in (each for each in pulls if not each.is_draft):
        thread = PullThread(referee, pull)
        verdict = thread.standing_verdict
        if verdict not in ("ready", "counts", "counted") and pull.head not in counted_heads:
            continue
        if verdict == "counted" and not may_merge:
            continue
        if verdict != "ready" and not referee.forge.has_requests_to_spare():
            continue  # its votes count all the same
        try:
            if entries := counted_entries(ledger, referee.git, pull, referee.tip):
                yield Merged(pull, _finish(referee, thread, entries, may_merge), is_recorded=True)
            elif verdict == "ready" or (verdict == "counts" and may_merge):
                yield Merged(pull, _merge(referee, pull))
        except GitError as error:
            yield Merged(pull, str(error))


def _merge(referee: Referee, pull: Pull) -> str | None:
    """Judge a pull request again, and merge it. Returns why not, or None."""
    desk, landing = referee.preview(), as_if_merged(referee, pull)[0]
    ledger = desk.ledger
    moves = moves_in(ledger, desk.git, landing) if landing else []
    if landing is None or not is_for_referee(ledger, landing, moves):
        return "It is not one that the referee may merge"
    if any(map(ledger.must_wait, moves)):
        return "It waits until the seals of a closed vote are opened"
    if unfit_to_merge(ledger, pull, moves) or take_landing(desk, landing, referee.now).problems:
        return "It is no longer valid"
    refusal = referee.forge.merge(pull)
    if refusal is None:  # later previews count it
        referee.unrecorded().append(replace(landing, pull=replace(pull, merged_at=referee.now)))
    return refusal


def _finish(referee: Referee, thread: PullThread, entries: list[Entry], may_merge: bool) -> str | None:
    """Merge or close a pull request whose votes are counted. The tally has committed its files."""
    pull, verdict = thread.pull, thread.standing_verdict
    landing = as_if_merged(referee, pull)[0]
    is_outdated = landing is None or bool(landing.changes)  # a later vote has changed its file
    will_merge = may_merge and not is_outdated
    # The comment comes first, since no later run looks at a pull request that is merged.
    if verdict != "counted" and not (verdict == "counts" and will_merge):
        from nomic_ledger.forge.referee.advice import recorded_lines  # slow to import

        thread.write_verdict("counted", recorded_lines(referee.ledger, entries, referee.site_address))
    refusal: str | None = "Its vote is counted all the same"
    if will_merge:
        refusal = referee.forge.merge(pull)
    if may_merge and refusal and (is_outdated or later(entries[-1]["at"], allowance.HOUR) < referee.now):
        threads.close(referee.forge, pull.number)
        return CLOSED
    return refusal
