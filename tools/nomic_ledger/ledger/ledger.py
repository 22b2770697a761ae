"""A game on disk: its journal, and the game that the journal folds to.

`game.steps` brings in all that plays a game, which is a third of the time of a run with nothing to do.
So it is imported only where a step is taken.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import cached_property, partial
from itertools import takewhile
from pathlib import Path
from typing import Any

import orjson

from nomic_ledger.game.core import Game
from nomic_ledger.game.model.entries import Entry
from nomic_ledger.game.model.state import State, empty_state
from nomic_ledger.game.state.boxes import awaits_a_key
from nomic_ledger.game.state.store import fold
from nomic_ledger.game.submissions import Submission
from nomic_ledger.instructions import as_read
from nomic_ledger.ledger import cache, checkpoint, migration, secret
from nomic_ledger.ledger.blanking import FileReader, blank_files, plan_blanking
from nomic_ledger.ledger.disk import Unusable, cache_folder, lock_on
from nomic_ledger.ledger.index import OWNER
from nomic_ledger.ledger.journal import FOLDER, Journal, Tampered
from nomic_ledger.ledger.masking import Mask
from nomic_ledger.ledger.redaction import take_down, target_problems
from nomic_ledger.ledger.scan import read_file
from nomic_ledger.moves import Move
from nomic_ledger.sealing import Keyholder

SEGMENTS_BEFORE_FLUSH = 4
LONG_FOLD = 5_000
MANY_SEGMENTS = 10
TALLIED = "tallied"
END_OF_TIME = "9999-12-31T23:59:59Z"


def open_journal(root: Path) -> Journal:
    journal = Journal(root)
    if not journal.firsts:
        raise Unusable(
            f"There is no game here: {root / FOLDER} holds no entries. "
            "Go to a game's folder, or found one with `nomic new`."
        )
    return journal


def is_long_game(root: Path) -> bool:
    """Whether reading all of a game takes long enough to be worth a second process."""
    return len(open_journal(root).firsts) > MANY_SEGMENTS


def locked(root: Path, timeout: float = -1) -> AbstractContextManager[object]:
    """The lock that a process must hold to add to a game."""
    open_journal(root)
    return lock_on(cache_folder(root) / "lock", timeout)


def fold_entry(journal: Journal, state: State, entry: Entry) -> None:
    try:
        fold(state, entry["effects"])
    except (LookupError, TypeError, AttributeError):
        raise Tampered(*journal.place_of(entry["n"]), "This entry's effects do not fit the game.") from None


def _clear_caches_after_takedown(journal: Journal, folded: checkpoint.Checkpoint) -> None:
    takedowns = folded.index.takedowns
    if takedowns and cache.clear_if_older(journal.root, journal.read(takedowns[-1])["hash"]):
        folded.saved_count = 0


def state_at(root: Path, time: str) -> State:
    """The state after the last entry at or before a time, without the words that were taken down since."""
    ledger, state = Ledger.open(root), empty_state()
    for entry in takewhile(lambda entry: entry["at"] <= time, ledger.entries()):
        fold_entry(ledger.journal, state, entry)
    return state


class Ledger:
    """An open game. Unless it is writable it is a preview, which plays in memory and makes up its draws."""

    def __init__(self, journal: Journal, folded: checkpoint.Checkpoint, writable: bool = False) -> None:
        self.root = journal.root
        self.journal = journal
        self.folded = folded
        self.state, self.index = folded.state, folded.index
        self.writable = writable
        self.on_entry: Callable[[Entry], None] = lambda entry: None
        # A referee that has only the journal on disk reads the other files from git.
        self.read_file: FileReader = partial(read_file, self.root)
        self.judged_otherwise: list[migration.JudgedOtherwise] = []  # after a replay
        self._masks: list[Mask] = []
        self._keyholder: Keyholder | None = None
        self._keys_until = END_OF_TIME

    @cached_property
    def game(self) -> Game:
        """The game, ready to play. Its rules are compiled on first use, which only reading never needs."""
        from nomic_ledger.game.steps import open_game

        return open_game(self.state, self.index.at, previewing=not self.writable)

    @classmethod
    def open(cls, root: Path, writable: bool = False, blob_ids: Mapping[str, str] = {}) -> "Ledger":
        journal = open_journal(root)
        journal.blob_ids = dict(blob_ids)
        folded = checkpoint.restore(journal)
        for entry in journal.unread():
            fold_entry(journal, folded.state, entry)
            folded.index.add(entry)
        _clear_caches_after_takedown(journal, folded)
        if not writable and journal.count - folded.saved_count > LONG_FOLD:
            # Save a checkpoint for the next reader. If a writer has the lock, it will save one.
            with suppress(OSError), locked(root, timeout=0):
                checkpoint.save(journal, folded)
        return cls(journal, folded, writable)

    @classmethod
    @contextmanager
    def writing(cls, root: Path) -> Iterator["Ledger"]:
        """Open a game to add to it, waiting for any other writer. The caller saves."""
        with locked(root):
            yield cls.open(root, writable=True)

    def preview(self) -> "Ledger":
        """A copy in memory to try moves in, which is quicker to make than opening the game again."""
        folded = checkpoint.Checkpoint(orjson.loads(orjson.dumps(self.state)), self.index.copy())
        other = Ledger(self.journal.in_memory(), folded)
        other.read_file = self.read_file
        return other

    def read(self, number: int) -> Entry:
        """An entry as it may be shown: without the body and the words that were taken down since."""
        return self._masked(self.journal.read(number))

    def _masked(self, entry: Entry) -> Entry:
        takedowns = self.index.takedowns
        if not takedowns or entry["n"] > takedowns[-1]:
            return entry
        self._masks += [
            Mask(each, self.journal.read(each)["details"]) for each in takedowns[len(self._masks) :]
        ]
        if "body" in entry and entry["n"] in self.index.redacted:
            del entry["body"]
        line = self.journal.line(entry["n"])
        for mask in self._masks:
            if mask.concerns(entry["n"], line):
                entry = mask.entry(entry)
        return entry

    def entries(self, first: int = 1) -> Iterator[Entry]:
        return map(self.read, range(first, self.journal.count + 1))

    def record(self, entry: Entry) -> Entry:
        """Add an entry whose effects are already in the state. Returns it as it may be shown."""
        self.journal.append(entry)
        self.index.add(entry)
        self.on_entry(entry := self._masked(entry))
        if self.writable and self.journal.unsaved_segments > SEGMENTS_BEFORE_FLUSH:
            self.journal.flush()
        return entry

    def require_known_semantics(self) -> None:
        migration.require_known_semantics(self.state)

    def bring_forward(self) -> None:
        """Record an upgrade, if an earlier release stored the game."""
        self.require_known_semantics()
        if migration.is_from_earlier_release(self.state):
            self.record(migration.upgrade(self.game, self.index))

    def last_tallied(self) -> str:
        """The time of the last tally. One that recorded nothing is known only to this machine's cache."""
        return max(self.index.at, str(cache.load(self.root, TALLIED) or ""))

    def use_secret(self, until: str = END_OF_TIME) -> None:
        """Make and open boxes with the secret from now on, if it is set. None due after `until` opens."""
        self._keyholder, self._keys_until = secret.keyholder(), until

    def advance(self, until: str) -> None:
        """Run every deadline that is due by then, and record the keys that are due with them."""
        self.bring_forward()
        is_due = any(deadline["at"] <= until for deadline in self.state["_deadlines"].values())
        if not (is_due or self.state["_boxes"] or "game" in vars(self)):
            return  # an idle run need not compile the rules
        from nomic_ledger.game.steps import run_deadlines

        self.game.advance(self.index.at)
        for entry in run_deadlines(self.game, min(until, self._keys_until), self._keyholder):
            self.record(entry)
        if until > self._keys_until:
            self._keyholder = None  # or the next call would open a box that this one leaves waiting
            for entry in run_deadlines(self.game, until):
                self.record(entry)

    def must_wait(self, move: Move) -> bool:
        """Whether a move cannot be judged yet, because an earlier close waits for its key.

        Call `advance` first. Any close may change the rules, so only a repair or a redaction goes ahead.
        """
        return awaits_a_key(self.state) and move.kind not in ("repair", "redact")

    def submit(self, submission: Submission) -> Entry:
        """Judge and record a move, after the deadlines before it. It cannot precede the last entry."""
        from nomic_ledger.game.steps import play

        submission.at = max(submission.at, self.index.at)
        self.advance(submission.at)
        move = submission.move
        owner = self.index.files[move.path][OWNER] if move.path in self.index.files else None
        if owner and move.player not in (owner, None) and move.kind != "propose":
            cause = f"This file holds a move by {owner}, and {move.player} cannot edit it."
            move.problems.append(move.problem("player", cause, "Undo the edit, and add a file of your own."))
        if move.kind == "redact" and not move.problems:
            move.problems += target_problems(self.journal, self.index, move)
        entry = play(self.game, as_read(self.state, submission))
        take_down(self.game, self.journal, entry, self.journal.count + 1)
        if move.kind == "redact" and not entry.get("void"):
            plan_blanking(entry, self.journal, self.index, self.read_file)
        return self.record(entry)

    def flush(self) -> list[str]:
        """Put the journal on disk, then finish any redaction that it records. Returns the files written."""
        assert self.writable
        self.journal.flush()
        self.journal.drop_bodies(self.index.redacted)
        self.journal.flush()
        _clear_caches_after_takedown(self.journal, self.folded)
        blanked = blank_files(self.root, self.journal, self.index, self.read_file)
        return [*sorted(self.journal.written), *blanked]

    def save_checkpoint(self) -> None:
        """Cache the state and the index. The caller holds the lock."""
        assert not self.journal.unsaved_segments
        checkpoint.save(self.journal, self.folded)

    def remember(self, name: str, value: object) -> None:
        """Cache some JSON that was worked out from the journal as it now is. A preview's is not kept."""
        if not self.journal.unsaved_segments:
            cache.store(self.root, name, [self.journal.count, self.journal.head, value])

    def recall(self, name: str) -> Any:
        """What `remember` cached, or None if this journal does not go on from the one that it had."""
        count, head, value = cache.load(self.root, name) or (0, "", None)
        return value if 0 < count <= self.journal.count and self.journal.read(count)["hash"] == head else None
