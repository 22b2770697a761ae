"""The votes in pull requests, each from when the forge had it. Nobody has to merge one for it to count."""

from collections.abc import Iterator
from functools import partial

from nomic_ledger.forge.audit.claims import Evidence
from nomic_ledger.forge.hosts.git import FileChange, Git, GitError
from nomic_ledger.forge.hosts.port import DELETED, Pull, Push, Pushes
from nomic_ledger.forge.receiving import gate
from nomic_ledger.forge.receiving.allowance import pulls_left
from nomic_ledger.forge.receiving.desk import Arrival, Desk
from nomic_ledger.forge.receiving.inbox import THREAD
from nomic_ledger.forge.receiving.landings import fetch_head, own_changes
from nomic_ledger.forge.receiving.recorded import (
    counted_from,
    last_entry_at,
    same_vote,
)
from nomic_ledger.forge.sources.merges import is_unrecorded
from nomic_ledger.game.model.entries import Entry
from nomic_ledger.game.model.forge import (
    PostReceipt,
    Receipt,
    clerk_of,
    is_post,
    is_sent_pull,
    thread_of,
)
from nomic_ledger.game.model.state import CLOSES
from nomic_ledger.ledger.ledger import Ledger
from nomic_ledger.ledger.timing import move_order
from nomic_ledger.moves import Move, read_move


def arrivals(desk: Desk) -> list[Arrival]:
    ledger = desk.ledger
    allowed = [pull for pull, left in pulls_left(ledger.state, desk.inbox.pulls.values()) if left >= 0]
    unread = [pull for pull in allowed if _may_be_unread(desk, pull)]
    found = (
        Arrival((push.at, THREAD, number), partial(_take, desk, desk.inbox.pulls[number], push, taken_back))
        for number, pushes in desk.inbox.forge.pushes(unread).items()
        for push, taken_back in _offered_heads(desk.inbox.pulls[number], pushes)
        if push.at >= ledger.index.at
    )
    return sorted(found, key=lambda arrival: arrival.order)


def _closes(ledger: Ledger) -> Iterator[str]:
    """Yields the times of the closes that are yet to be run."""
    return (each["at"] for each in ledger.state["_deadlines"].values() if each["event"] == CLOSES)


def _may_be_unread(desk: Desk, pull: Pull) -> bool:
    """Whether it may have held a vote at some time since the ledger's last entry."""
    ledger = desk.ledger
    if pull.is_borrowed or min(pull.updated_at, pull.closed_at or "~") < ledger.index.at:
        return False
    if pull.merged_at and pull.merged_at <= ledger.index.at:
        return False
    has_changed_since_a_close = any(pull.created_at < time <= pull.updated_at for time in _closes(ledger))
    if has_changed_since_a_close and not gate.is_stranger(ledger.state, pull.author):
        return True  # whatever it holds now
    return not pull.is_draft and bool(
        _new_votes(ledger, pull, _moves_of(desk.git, _changes(desk, pull, pull.head)))
    )


def _offered_heads(pull: Pull, pushes: Pushes) -> Iterator[tuple[Push, str | None]]:
    """Yields each head that a pull request had while it was ready, with when it was then taken back."""
    starts = sorted({pull.created_at, *pushes.ready_at})
    for start, following in zip(starts, [*starts[1:], "~"], strict=True):
        drafted = min((time for time in pushes.drafted_at if start <= time <= following), default=None)
        if drafted is None and (following != "~" or pull.is_draft):
            continue  # it was not ready then
        end = drafted or pull.closed_at
        by_time = {max(push.at, start): push for push in pushes.heads}
        taken_back = drafted or (None if pull.merged_at else pull.closed_at)
        yield from ((push._replace(at=at), taken_back) for at, push in by_time.items() if at < (end or "~"))


def _changes(desk: Desk, pull: Pull, head: str) -> list[FileChange]:
    """Returns what a pull request changed when it had some head. Empty if git cannot find it."""
    git = desk.git
    base = f"{pull.merge}^" if pull.merge and git.has(pull.merge) else desk.tip
    try:
        return own_changes(git, pull, desk.ledger.state["_forge"]["branch"], base, head)
    except GitError as error:
        if error.status != 404:
            raise
        return []


def _moves_of(git: Git, changes: list[FileChange]) -> dict[FileChange, Move]:
    files = [change for change in changes if change.is_move] if len(changes) <= gate.MAX_FILES else []
    return {change: read_move(change.path, git.read(change)) for change in files}


def _new_votes(ledger: Ledger, pull: Pull, moves: dict[FileChange, Move]) -> dict[FileChange, Move]:
    """Returns the votes still to be cast. Forks carry old ones along, so those count only if sent alone."""
    votes = {change: move for change, move in moves.items() if move.kind in gate.VOTES}
    counted = counted_from(ledger, pull) if votes else {}
    is_sent_again = not counted and not any(is_unrecorded(ledger, move) for move in moves.values())

    def is_new(move: Move) -> bool:
        if move.path in counted:
            return counted[move.path]["move"]["digest"] != move.digest
        if is_sent_again and move.kind == "vote":
            move.player = move.player or gate.seat_of(ledger.state, pull.author)
            return same_vote(ledger, move) is None
        return is_unrecorded(ledger, move)

    return {change: move for change, move in votes.items() if is_new(move)}


def _take(desk: Desk, pull: Pull, push: Push, taken_back: str | None) -> None:
    """Record the votes of one push. A refused one leaves no entry: the check tells its sender."""
    ledger, changes = desk.ledger, _changes(desk, pull, push.commit)
    is_withdrawn = taken_back is not None and all(taken_back < time for time in _closes(ledger))
    if is_withdrawn or gate.file_faults(ledger.index, changes):
        return
    votes = _new_votes(ledger, pull, _moves_of(desk.git, changes))
    for change, move in sorted(votes.items(), key=lambda item: move_order(item[1])):
        move.problems += gate.identify(ledger.state, move, pull.author) + gate.form_faults(move)
        receipt = desk.receipt(pull.number, pull.author, push.at) | {"head": push.commit}
        if gate.is_entered(ledger.state, move, pull.author):
            receipt["clerk"] = True
        if not push.is_exact:
            receipt["at_latest"] = True
        if gate.owner_of(ledger.index, move.path) in (None, move.player):
            desk.put(move, desk.git.read(change), pull.author, receipt)


def counted_entries(ledger: Ledger, git: Git, pull: Pull, tip: str) -> list[Entry]:
    """Returns the entries of a pull request's votes, if it holds nothing else and all are recorded."""
    changes = own_changes(git, pull, ledger.state["_forge"]["branch"], tip)
    moves, seat = _moves_of(git, changes), gate.seat_of(ledger.state, pull.author)
    is_only_votes = len(moves) == len(changes) and all(move.kind in gate.VOTES for move in moves.values())
    if not is_only_votes or _new_votes(ledger, pull, moves):
        return []
    entries = list(counted_from(ledger, pull).values())[::-1]
    earlier = (last_entry_at(ledger, move.path) for move in moves.values())
    entries = entries or [entry for entry in earlier if entry]
    is_own = (each["move"].get("player") == seat or clerk_of(each.get("receipt")) for each in entries)
    return entries if all(is_own) else []


made = is_sent_pull


def origin(receipt: Receipt) -> str:
    return f"pull request {thread_of(receipt)}"


def audit(evidence: Evidence, entries: list[Entry]) -> Iterator[tuple[Entry, str | None]]:
    votes = [(entry, receipt) for entry in entries if is_post(receipt := entry["receipt"])]
    pulls = evidence.pulls({receipt["thread"] for _, receipt in votes}, entries[0]["at"])
    pushes = evidence.forge.pushes([pull for pull in pulls.values() if pull])
    for entry, receipt in votes:
        number = receipt["thread"]
        yield entry, _audit_vote(evidence, entry, receipt, pulls[number], pushes.get(number))


def _audit_vote(
    evidence: Evidence, entry: Entry, receipt: PostReceipt, pull: Pull | None, pushes: Pushes | None
) -> str | None:
    """Check that a pull request held a vote at its time. Returns why that cannot be told, or None."""
    number, at, head = receipt["thread"], receipt["at"], receipt["head"]
    if pull is None:
        return f"pull request {number} is hidden or gone"
    was_open = pull.created_at <= at <= (pull.merged_at or at)
    if pull.author.id not in (receipt["account"], DELETED.id) or not was_open:
        raise evidence.caught(entry, f"does not match pull request {number} on the forge")
    if pushes is None:
        return "the forge dates a pull request's commits only to a token, so set NOMIC_TOKEN"
    pushed = [max(push.at, pull.created_at) for push in pushes.heads if push.commit == head and push.is_exact]
    was_there = bool(pushed) and min(pushed) <= at
    if not (was_there and (at in (*pushed, *pushes.ready_at) or "at_latest" in receipt)):
        if pushes.is_whole:
            raise evidence.caught(entry, f"is not dated by a push to pull request {number}")
        return f"the forge no longer shows when pull request {number} had that commit"
    fetch_head(evidence.git, pull, evidence.branch, evidence.claims.cursor)
    if not evidence.git.fetch_commit(head):
        return f"the commit of pull request {number} is gone"
    path = entry["move"]["path"]
    if not evidence.claims.is_file_of(entry, read_move(path, evidence.git.read_path(head, path) or b"")):
        raise evidence.caught(entry, f"is not what pull request {number} had in {path}")
    return f"the author of pull request {number} is deleted" if pull.author == DELETED else None
