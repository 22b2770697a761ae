"""What the ledger already holds from a post, a pull request, a file or a voter."""

from collections.abc import Iterator
from itertools import islice, takewhile
from typing import TypeGuard

from nomic_ledger import letters
from nomic_ledger.forge.hosts.port import Pull, post_key, version_name
from nomic_ledger.game.model.entries import Entry
from nomic_ledger.game.model.forge import Place, PostReceipt, Receipt, is_post, is_sent_pull, thread_of
from nomic_ledger.ledger.ledger import Ledger
from nomic_ledger.ledger.receipts import file_of
from nomic_ledger.moves import Move, Raw

DECIDED_THREADS_KNOWN = 200


def latest_first(ledger: Ledger) -> Iterator[Entry]:
    return map(ledger.read, range(ledger.journal.count, 0, -1))


def entries_since(ledger: Ledger, time: str) -> Iterator[Entry]:
    """Yields the entries at or after a time, latest first."""
    return takewhile(lambda entry: entry["at"] >= time, latest_first(ledger))


def is_written(receipt: Receipt | None) -> TypeGuard[PostReceipt]:
    """Whether a move was written in a comment, an issue or a review. Other sources mark their receipts."""
    return is_post(receipt) and not receipt.keys() & {"head", "via"}


def is_issue(receipt: Receipt | None) -> bool:
    return is_written(receipt) and not receipt.keys() & {"comment", "review"}


def last_entry_at(ledger: Ledger, path: str) -> Entry | None:
    """Returns the latest entry that records the file at a path."""
    entries = latest_first(ledger) if path in ledger.index.files else ()
    return next((entry for entry in entries if (file := file_of(entry)) and file["path"] == path), None)


def key_in(thread: int, place: Place) -> str:
    return post_key(thread, place.get("review") or place.get("comment"), "review" in place)


def time_of_text(receipt: PostReceipt) -> str:
    """Returns when a post's text was sent, which is before the entry's time if it had to wait."""
    return receipt["release"]["sent"] if "release" in receipt else receipt["at"]


def version_in(receipt: PostReceipt) -> str:
    edited_at = time_of_text(receipt) if "written" in receipt else None
    return version_name(key_in(receipt["thread"], receipt), edited_at)


def entries_of_posts(ledger: Ledger, since: str) -> dict[str, list[Entry]]:
    """Returns the entries from some time on, oldest first, under the version of each post behind them."""
    found: dict[str, list[Entry]] = {}
    for entry in reversed(list(entries_since(ledger, since))):
        receipt = entry.get("receipt")
        if is_written(receipt):
            found.setdefault(version_in(receipt), []).append(entry)
            if release := receipt.get("release"):
                edited_at = receipt["at"] if "written" in release else None
                found.setdefault(version_name(key_in(0, release), edited_at), []).append(entry)
    return found


def counted_from(ledger: Ledger, pull: Pull) -> dict[str, Entry]:
    """Returns the path and latest entry of each vote that was read from a pull request before any merge."""
    found: dict[str, Entry] = {}
    for entry in entries_since(ledger, pull.created_at):
        if is_sent_pull(entry.get("receipt")) and thread_of(entry["receipt"]) == pull.number:
            found.setdefault(entry["move"]["path"], entry)
    return found


def receipt_of_proposal(ledger: Ledger, slug: str) -> Receipt | None:
    return ledger.read(ledger.index.proposals[slug][0]).get("receipt")


def thread_of_proposal(ledger: Ledger, slug: str) -> int | None:
    return thread_of(receipt_of_proposal(ledger, slug))


def latest_thread(ledger: Ledger, number: int) -> int | None:
    """Returns the thread of the last move that had one, up to some entry."""
    numbers = range(number, (ledger.index.first_receipt or number) - 1, -1)
    return next(filter(None, (thread_of(ledger.read(each).get("receipt")) for each in numbers)), None)


def proposals_on(ledger: Ledger, thread: int) -> list[str]:
    """Returns the undecided proposals whose thread this is, or else a lately decided one."""
    undecided = [slug for slug in ledger.state["_undecided"] if thread_of_proposal(ledger, slug) == thread]
    latest = islice(reversed(ledger.state["proposals"]), DECIDED_THREADS_KNOWN)
    decided = (slug for slug in latest if thread_of_proposal(ledger, slug) == thread)
    return undecided or list(islice(decided, 1))


def standing_vote(ledger: Ledger, handle: str | None, slug: str | None) -> Entry | None:
    """Returns a player's last move on a proposal, if they have a vote on it."""
    if slug not in ledger.state["proposals"] or handle not in ledger.state["proposals"][slug]["votes"]:
        return None
    entries = map(ledger.read, reversed(ledger.index.proposals[slug]))
    return next(
        (entry for entry in entries if "move" in entry and entry["move"].get("player") == handle), None
    )


def same_vote(ledger: Ledger, move: Move) -> Entry | None:
    """Returns the entry of a player's standing vote, if this one says nothing else."""

    def said(fields: dict[str, Raw]) -> dict[str, Raw]:
        return fields | {"proposal": "", "vote": letters.lower(str(fields.get("vote", "")))}

    entry = standing_vote(ledger, move.player, move.proposal) if move.kind == "vote" else None
    if entry is None or entry["move"]["kind"] != "vote" or entry.get("body", "").strip() != move.body.strip():
        return None
    return entry if said(entry["move"].get("fields", {})) == said(move.fields) else None
