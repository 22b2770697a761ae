"""A cache of the folded ledger. It is used only while the journal is the one that it was made from."""

from dataclasses import dataclass, field
from hashlib import sha256

from nomic_ledger.game.model.state import State, empty_state
from nomic_ledger.ledger import cache
from nomic_ledger.ledger.index import Index
from nomic_ledger.ledger.journal import Journal, segment_path

NAME = "checkpoint"
# It is written once one entry in this many is newer than it: catching up on fewer is quicker.
WORTH_SAVING = 1000


@dataclass
class Checkpoint:
    state: State = field(default_factory=empty_state)
    index: Index = field(default_factory=Index)
    segments: dict[str, tuple[int | str, str]] = field(default_factory=dict)  # a file -> signature, hash
    saved_count: int = 0  # how many entries the copy on disk covers
    files_hashed: int = 0  # how many had to be hashed to restore it; saving it spares the next run that


def _hash_of_segment(journal: Journal, first: int, count: int) -> str:
    """The hash of one file of the journal, as far as entry `count`."""
    data = (journal.root / segment_path(first)).read_bytes()
    if not any(first < later <= count for later in journal.firsts):  # entries may have been added since
        data = b"\n".join(data.splitlines()[: count + 1 - first])
    return sha256(data).hexdigest()


def restore(journal: Journal) -> Checkpoint:
    """The checkpoint, with the journal placed just after it; or an empty one, to start from nothing."""
    saved = cache.load(journal.root, NAME)
    if saved is None:
        return Checkpoint()
    firsts = [first for first in journal.firsts if first <= saved["count"]]
    if [segment_path(first) for first in firsts] != list(saved["segments"]):
        return Checkpoint()
    segments, files_hashed = {}, 0
    for first, (path, (old_signature, old_hash)) in zip(firsts, saved["segments"].items(), strict=True):
        new_signature = journal.signature_of(path)
        if new_signature != old_signature:
            files_hashed += 1
            if _hash_of_segment(journal, first, saved["count"]) != old_hash:
                return Checkpoint()
        if first != firsts[-1]:  # the last one's hash is of a part of it, so `save` makes another
            segments[path] = (new_signature, old_hash)
    journal.count, journal.head = saved["count"], saved["head"]
    return Checkpoint(saved["state"], Index(**saved["index"]), segments, saved["count"], files_hashed)


def save(journal: Journal, checkpoint: Checkpoint) -> None:
    """Write the checkpoint, if that saves enough work. The caller holds the lock, and has flushed."""
    if journal.count - checkpoint.saved_count + checkpoint.files_hashed <= journal.count // WORTH_SAVING:
        return
    segments = {}
    for first in journal.firsts:
        path = segment_path(first)
        new_signature, known = journal.signature_of(path), checkpoint.segments.get(path)
        if known and known[0] == new_signature:
            segments[path] = known
        else:
            segments[path] = (new_signature, _hash_of_segment(journal, first, journal.count))
    place = {"count": journal.count, "head": journal.head, "segments": segments}
    cache.store(journal.root, NAME, {**place, "state": checkpoint.state, "index": vars(checkpoint.index)})
    checkpoint.segments = dict(list(segments.items())[:-1])
    checkpoint.saved_count, checkpoint.files_hashed = journal.count, 0
