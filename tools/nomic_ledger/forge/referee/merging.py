"""Merge what the game lets the referee merge.

This runs with the right to write, so it previews no proposal's code: for warnings it takes the check's
word. Everything else it judges again, since the check did run that code.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from nomic_ledger.forge.hosts.git import GitError
from nomic_ledger.forge.hosts.port import Pull
from nomic_ledger.forge.receiving.allowance import HOUR
from nomic_ledger.forge.receiving.recorded import entries_since
from nomic_ledger.forge.referee import threads
from nomic_ledger.forge.referee.advice import recorded_lines
from nomic_ledger.forge.referee.checking import as_if_merged, is_for_referee, unfit_to_merge
from nomic_ledger.forge.referee.referee import LOOK_BACK, Referee
from nomic_ledger.forge.referee.verdicts import WrittenVerdict, comments_on, standing_verdict, write_verdict
from nomic_ledger.forge.sources.merges import moves_in, take_landing
from nomic_ledger.forge.sources.pull_votes import counted_entries
from nomic_ledger.game.model.entries import Entry
from nomic_ledger.game.model.forge import is_post
from nomic_ledger.game.state.times import later

CLOSED = "Its vote is counted and in the repository already, so it is closed"


class Merged(NamedTuple):
    pull: Pull
    refusal: str | None  # why it is not merged
    is_recorded: bool = False  # whether the ledger has its moves already


def merge_ready(referee: Referee, pulls: list[Pull]) -> Iterator[Merged]:
    """Yields each pull request that was ready, or whose votes are counted."""
    ledger, may_merge = referee.ledger, referee.ledger.state["_forge"]["merge"] != "none"
    lately = entries_since(ledger, later(ledger.index.at, -LOOK_BACK)) if pulls else ()
    counted_heads = {receipt.get("head") for entry in lately if is_post(receipt := entry.get("receipt"))}
    for pull in (each for each in pulls if not each.is_draft):
        verdict = standing_verdict(referee, pull)
        if verdict not in ("ready", "counts", "counted") and pull.head not in counted_heads:
            continue
        if verdict == "counted" and not may_merge:
            continue
        if verdict != "ready" and not referee.forge.has_requests_to_spare():
            continue  # its votes count all the same
        try:
            if entries := counted_entries(ledger, referee.git, pull, referee.tip):
                yield Merged(pull, _finish(referee, pull, entries, verdict, may_merge), is_recorded=True)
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


def _finish(
    referee: Referee, pull: Pull, entries: list[Entry], verdict: str | None, may_merge: bool
) -> str | None:
    """Merge or close a pull request whose votes are counted. The tally has committed its files."""
    landing = as_if_merged(referee, pull)[0]
    is_outdated = landing is None or bool(landing.changes)  # a later vote has changed its file
    will_merge = may_merge and not is_outdated
    # The comment comes first, since no later run looks at a pull request that is merged.
    if verdict != "counted" and not (verdict == "counts" and will_merge):
        lines = recorded_lines(referee.ledger, entries, referee.site_address)
        write_verdict(referee, pull, WrittenVerdict("counted", lines), comments_on(referee, pull))
    refusal: str | None = "Its vote is counted all the same"
    if will_merge:
        refusal = referee.forge.merge(pull)
    if may_merge and refusal and (is_outdated or later(entries[-1]["at"], HOUR) < referee.now):
        threads.close(referee.forge, pull.number)
        return CLOSED
    return refusal
