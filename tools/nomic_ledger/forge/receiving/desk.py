"""What every source of moves works with: one ledger, what has arrived, and what has come of it so far."""

import secrets
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from nomic_ledger.forge.commands.lines import Command
from nomic_ledger.forge.hosts.git import Git
from nomic_ledger.forge.hosts.port import Account, Post
from nomic_ledger.forge.receiving import allowance
from nomic_ledger.forge.receiving.inbox import Inbox, Order
from nomic_ledger.forge.receiving.landings import Landing
from nomic_ledger.forge.settings.move import SettingsChange
from nomic_ledger.game.model.entries import Details, Entry
from nomic_ledger.game.model.forge import PostReceipt, account_of
from nomic_ledger.game.submissions import Submission, problems_of
from nomic_ledger.instructions import as_read
from nomic_ledger.ledger.intake import SETTINGS_MOVE
from nomic_ledger.ledger.ledger import Ledger
from nomic_ledger.moves import Move, Problem


class Rejection(NamedTuple):
    """Why one command, or a whole post, made no move."""

    problems: list[Problem]
    command: Command | None = None
    move: Move | None = None
    earlier: Entry | None = None  # of the same draft, when it was sent before


@dataclass
class Outcome:
    """What came of one post."""

    post: Post
    entries: list[Entry] = field(default_factory=list)
    repeats: list[Entry] = field(default_factory=list)  # earlier entries, for the moves that were sent twice
    rejections: list[Rejection] = field(default_factory=list)

    def reject(self, cause: str, remedy: str = "", command: Command | None = None) -> "Outcome":
        self.rejections.append(Rejection([Problem("", 1, cause, remedy)], command))
        return self


class Hold(Exception):
    """Nothing later than the arrival in hand may be taken in this pass."""


@dataclass
class Desk:
    """One pass over what has arrived. Its ledger may be a preview."""

    ledger: Ledger
    inbox: Inbox
    git: Git
    tip: str
    landings: deque[Landing]  # those that are yet to be taken
    until: str  # the time up to which it is to take everything, and afterwards up to which it has
    most_landings: int | None = None
    hold_for_preview: Callable[[Post], bool] = lambda post: False

    files: dict[str, bytes] = field(default_factory=dict)  # for the tally to commit
    outcomes: list[Outcome] = field(default_factory=list)
    unchecked: list[Post] = field(default_factory=list)  # texts that the check has yet to preview
    must_go_on: bool = False  # it stopped at its limit, or because comments were turned on

    def receipt(self, thread: int, sender: Account, at: str) -> PostReceipt:
        """Returns a new receipt for a move that no merge has brought."""
        after = self.landings[0].base if self.landings else self.tip
        salt = secrets.token_hex(16)
        return PostReceipt(
            thread=thread, account=sender.id, login=sender.login, at=at, after=after, salt=salt
        )

    def try_out(self, submission: Submission) -> tuple[bool, list[Problem]]:
        """Returns whether a move would be accepted now, and all that is wrong with it. Records nothing."""
        from nomic_ledger.game.steps import verdict_on  # slow to import, and an idle run tries no move

        if submission.move.problems:
            return False, submission.move.problems
        if submission.move.kind == SETTINGS_MOVE:
            problems = self._settings_change(submission).problems
            return not problems, problems
        verdict = verdict_on(self.ledger.game, as_read(self.ledger.state, submission))
        return verdict.accepted, [problem for problems in verdict.void for problem in problems]

    def submit(self, submission: Submission) -> Entry:
        """Record a move, as void if anything is wrong with it. The rules judge all but a settings move."""
        move = submission.move
        if move.kind == SETTINGS_MOVE and not move.problems:
            change = self._settings_change(submission)
            if not change.problems:
                return self._record_settings(submission, change)
            move.problems += change.problems
        return self.ledger.submit(submission)

    def _settings_change(self, submission: Submission) -> SettingsChange:
        author = submission.receipt and account_of(submission.receipt)
        assert author is not None
        return SettingsChange(
            self.ledger.state, submission.move, author, submission.at, self.inbox.forge.account_named
        )

    def _record_settings(self, submission: Submission, change: SettingsChange) -> Entry:
        move, store = submission.move, self.ledger.game.store
        for path, value in change.writes:
            if value is not None:
                store.set(path, value)
            elif path[-1] in store.get(path[:-1]):
                store.delete(path)
        details: Details = {
            "summary": f"{move.player} tells the referee: {'; '.join(change.words)}",
            "file": {"path": move.path, "digest": move.digest, "player": move.player},
            "accounts": change.accounts,
        }
        assert submission.receipt is not None
        entry: Entry = {"at": submission.at, "kind": "forge", "details": details, "effects": store.commit()}
        return self.ledger.record(entry | {"receipt": submission.receipt})

    def put(
        self, move: Move, data: bytes, sender: Account, receipt: PostReceipt
    ) -> tuple[Entry | None, list[Problem]]:
        """Record a move and keep its file, unless it is refused. A ballot may be refused in part."""
        submission = Submission(move, receipt["at"], False, sender.is_bot, receipt)
        is_accepted, problems = self.try_out(submission)
        if not is_accepted:
            return None, problems
        if allowance.entries_left(self.ledger, sender.id, receipt["at"]) <= 0:
            return None, [Problem("", 1, allowance.TOO_MANY_ENTRIES, "Send it again later.")]
        entry = self.submit(submission)
        self.files[move.path] = data
        return entry, problems_of(entry) if "problems" in entry else []


class Arrival(NamedTuple):
    """Something that reached the forge, and may hold moves."""

    order: Order
    take: Callable[[], None]  # called once the deadlines before it have been run; it may raise Hold
