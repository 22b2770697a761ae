"""The whole of a tally, a check and a verification: the ledger and its pages together."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from pathlib import Path

from nomic_ledger.game.model.entries import Entry
from nomic_ledger.ledger import cache
from nomic_ledger.ledger.intake import compare, missing_file, resent_void_files, take_in
from nomic_ledger.ledger.ledger import TALLIED, Ledger, is_long_game, locked
from nomic_ledger.ledger.progress import Progress, no_progress
from nomic_ledger.ledger.replay import replay_all
from nomic_ledger.ledger.scan import Listing, scan, scanning
from nomic_ledger.ledger.secret import secret_warnings
from nomic_ledger.markdown.files import (
    PageChanges,
    false_pages,
    page_stamps,
    try_pages,
    write_pages,
    wrong_pages,
)
from nomic_ledger.moves import Problem

ENTRIES_KEPT = 100


@dataclass
class Report:
    """What a tally did, or would do. A long one keeps its last entries, and all that went wrong."""

    ledger: Ledger
    count: int = 0
    entries: list[Entry] = field(default_factory=list)
    notices: list[Problem] = field(default_factory=list)
    pages: list[str] = field(default_factory=list)
    secret_warnings: list[str] = field(default_factory=list)
    _sound_count: int = 0  # of the entries kept, those in which nothing went wrong

    @property
    def is_preview(self) -> bool:
        return not self.ledger.writable

    def add(self, entry: Entry) -> None:
        self.count += 1
        self.entries.append(entry)
        self._sound_count += not _went_wrong(entry)
        if self._sound_count > 2 * ENTRIES_KEPT:
            older, last = self.entries[:-ENTRIES_KEPT], self.entries[-ENTRIES_KEPT:]
            self.entries, self._sound_count = [*filter(_went_wrong, older), *last], ENTRIES_KEPT

    @property
    def void(self) -> list[Entry]:
        return [entry for entry in self.entries if "problems" in entry]


def _went_wrong(entry: Entry) -> bool:
    return "problems" in entry or "fault" in entry


def _scanning(root: Path, cached: bool = True) -> AbstractContextManager[Callable[[], Listing]]:
    return scanning(root, is_long_game(root), cached)


def _take_in(ledger: Ledger, listing: Listing, now: str, progress: Progress) -> Report:
    report = Report(ledger)
    ledger.on_entry = report.add
    notices = [] if ledger.state["_forge"] else resent_void_files(ledger, listing.moves)
    notices += take_in(ledger, listing.moves, now, progress)
    report.notices = [*listing.notices, *notices, *false_pages(ledger, listing)]
    return report


def _preview(ledger: Ledger, listing: Listing, now: str, progress: Progress) -> Report:
    stamps = page_stamps(ledger)
    report = _take_in(ledger, listing, now, progress)
    report.notices += try_pages(ledger, stamps)
    return report


@dataclass
class Saved:
    """The files that saving changed, by their paths in the game."""

    written: list[str]  # the journal's files, blanked moves and pages
    deleted: list[str]
    pages: list[str]  # among the written
    notices: list[Problem]  # of the pages that could not be made


def save(ledger: Ledger, listing: Listing, progress: Progress = no_progress) -> Saved:
    """Write the journal, then the pages, then the checkpoint. No fault in a page stops it."""
    recorded = ledger.flush()
    pages = write_pages(ledger, listing, progress)
    ledger.save_checkpoint()
    return Saved([*recorded, *pages.written], pages.deleted, pages.written, pages.notices)


def tally(root: Path, now: str, progress: Progress = no_progress) -> Report:
    """Record what is new and due, and write the pages. An attached game gets only a preview."""
    with locked(root):
        with _scanning(root) as scanned:
            ledger, listing = Ledger.open(root, writable=True), scanned()
        if ledger.state["_forge"]:
            return _preview(ledger.preview(), listing, now, progress)
        ledger.use_secret()
        report = _take_in(ledger, listing, now, progress)
        report.secret_warnings = secret_warnings(ledger.state)
        saved = save(ledger, listing, progress)
        report.pages = saved.pages
        report.notices += saved.notices
        cache.store(root, TALLIED, now)
    return report


def renew_pages(root: Path, progress: Progress = no_progress) -> PageChanges:
    """Bring the pages up to date with the ledger, and record nothing."""
    with Ledger.writing(root) as ledger:
        return write_pages(ledger, scan(root), progress)


def check(root: Path, now: str, progress: Progress = no_progress, clock: str = "") -> Report:
    """Preview a tally at `now`. With the secret, it opens only the boxes due by `clock`, the real time."""
    with _scanning(root) as scanned:
        ledger, listing = Ledger.open(root), scanned()
    if clock:
        ledger.use_secret(until=clock)
    return _preview(ledger, listing, now, progress)


@dataclass
class Verification:
    ledger: Ledger  # as the replay left it
    problems: list[Problem]
    waiting: list[str]  # move files that no tally has recorded
    notices: list[Problem]  # pages that cannot be made, which is no tampering


def verify(
    root: Path, progress: Progress = no_progress, on_entry: Callable[[Entry], None] = lambda entry: None
) -> Verification:
    """Replay the ledger, and compare the files with it. Raises Tampered if the ledger itself is wrong."""
    with _scanning(root, cached=False) as scanned:
        replayed, listing = replay_all(root, on_entry, is_long_game(root)), scanned()
    difference = compare(replayed.index, listing.moves)
    wrong, failed = wrong_pages(replayed, listing, progress)
    return Verification(
        replayed, [*map(missing_file, difference.missing), *wrong], difference.changed, failed
    )
