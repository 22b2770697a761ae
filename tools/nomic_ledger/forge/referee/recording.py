"""The tally of an attached game: record what was merged or sent, run what is due, commit and push."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from time import monotonic

from nomic_ledger.forge.audit.claims import Claims, Evidence
from nomic_ledger.forge.audit.history import check_history, entries_at
from nomic_ledger.forge.hosts import transport
from nomic_ledger.forge.hosts.port import ForgeError, Post
from nomic_ledger.forge.receiving.desk import Desk, Outcome
from nomic_ledger.forge.receiving.inbox import Inbox
from nomic_ledger.forge.receiving.landings import Landing, Unsettled, history_since
from nomic_ledger.forge.referee.answering import hold_for_check
from nomic_ledger.forge.referee.referee import Referee
from nomic_ledger.forge.settings.attachment import cursor_of
from nomic_ledger.forge.sources.merges import note
from nomic_ledger.forge.sources.posts import UnreadablePost
from nomic_ledger.forge.sources.timeline import hold_to_forge, origin_of, take_in_order
from nomic_ledger.game.model.entries import Entry
from nomic_ledger.game.model.forge import PushReceipt, commit_of
from nomic_ledger.game.state.times import later, seconds_between
from nomic_ledger.ledger import cache
from nomic_ledger.ledger.journal import FOLDER, Journal, Tampered
from nomic_ledger.ledger.ledger import Ledger
from nomic_ledger.ledger.scan import FOLDERS, listing_of_blobs
from nomic_ledger.moves import Problem

# A long backlog is committed in parts, so that a rate limit cannot keep it from ever being finished.
LANDINGS_PER_COMMIT = 200
LAG_WAITS = (2, 6, 20)
PUSH_ATTEMPTS = 5
LINES_IN_MESSAGE = 50
AUDITED = "audited"  # the cache that names the last journal that was audited, or that the referee wrote


@dataclass
class Tally:
    """What a run has pushed. Nothing is put here before its push has succeeded."""

    inbox: Inbox | None = None  # as it was last read
    until: str = ""  # the time up to which it has taken the posts
    entries: list[Entry] = field(default_factory=list)
    outcomes: list[Outcome] = field(default_factory=list)
    unchecked: list[Post] = field(default_factory=list)
    notices: list[Problem] = field(default_factory=list)  # of the pages that could not be made
    has_committed: bool = False


def _trust_journal(referee: Referee) -> None:
    cache.store(referee.worktree.root, AUDITED, True, key=referee.journal_ids())


def audit_last_tally(referee: Referee) -> list[tuple[int, str]]:
    """Check the entries since the last commit that the ledger names, before building on them.

    Raises Tampered. Returns the entries that the forge can no longer bear out, each with the reason.
    """
    root, git, branch = referee.worktree.root, referee.git, referee.branch
    if cache.load(root, AUDITED, key=referee.journal_ids()):
        return []
    from nomic_ledger.ledger.replay import replay  # slow to import, and most runs have returned by now

    cursor = cursor_of(root)
    history_since(git, branch, cursor, referee.tip)
    journal = Journal(root)
    trusted = entries_at(git, cursor, journal)
    if trusted is None:
        cause = f"The ledger does not carry on from the one at the commit {cursor[:10]}."
        raise Tampered(*journal.place_of(journal.firsts[-1]), cause)
    claims = Claims(trusted)
    replayed = replay(root, claims.watch, trusted)
    journal = replayed.journal
    journal.blob_ids = referee.journal_ids()
    check_history(claims, git, journal, history_since(git, branch, claims.start, claims.cursor), referee.tip)
    unchecked = hold_to_forge(Evidence(claims, referee.forge, git, journal, branch))
    referee.adopt(Ledger(journal, replayed.folded, writable=True))
    _trust_journal(referee)
    return unchecked


class Recorder:
    def __init__(self, referee: Referee, say: Callable[[str], None], is_quick: bool = False) -> None:
        self.referee, self.say, self.is_quick = referee, say, is_quick
        self.tally = Tally()
        self._may_wait = True
        self._listed: tuple[Inbox, Ledger] | None = None  # an inbox that is yet to be used, with its ledger
        self._failed_pushes = 0
        self._unreadable: dict[str, Outcome] = {}

    def audit(self) -> None:
        """Audit the last tally, and say which of its entries the forge no longer shows. Raises Tampered."""
        for number, why in audit_last_tally(self.referee):
            self.say(f"Entry {number} cannot be checked: {why}.")

    def record(self, wait_first: bool = False) -> Tally:
        """Commit and push until the game is up to date. `wait_first` waits out the grace before looking."""
        referee, lag_waits = self.referee, iter(LAG_WAITS)
        self._may_wait, self.tally.outcomes = True, []
        if wait_first:
            referee.fetch()
            self.audit()
            if referee.takes_comments:
                self._list_after_grace()
        while True:
            referee.refresh()
            self.audit()
            try:
                if self._record_some():
                    self.tally.outcomes += self._unreadable.values()
                    referee.note_if_caught_up()
                    return self.tally
            except UnreadablePost as error:
                referee.discard_ledger()
                self._unreadable[error.post.key] = error.outcome()
            except Unsettled:
                if (seconds := next(lag_waits, None)) is None:
                    raise
                referee.wait(seconds)
            except BaseException:
                referee.discard_ledger()
                raise

    def _list_after_grace(self) -> None:
        """Wait out the grace, and list the posts for the next pass, unless the listing is slow."""
        transport.pause(self.referee.forge.grace)
        start = monotonic()
        inbox = self.referee.read_inbox(self.is_quick)
        if monotonic() - start < self.referee.forge.grace / 3:
            self._listed = inbox, self.referee.ledger

    def _wait_out(self, times: Sequence[str]) -> bool:
        """Wait, once in a recording, until the latest of some times is older than the forge's grace."""
        referee = self.referee
        seconds = referee.forge.grace - int(seconds_between(max(times), referee.now)) if times else 0
        if seconds <= 0 or not self._may_wait:
            return False
        self._may_wait = False
        referee.wait(min(seconds, referee.forge.grace))
        return True

    def _record_some(self) -> bool:
        """Make at most one commit. Returns whether the game is now up to date."""
        referee, ledger, entries = self.referee, self.referee.ledger, list[Entry]()
        listed, self._listed = self._listed, None
        # All are found before any is judged: a failed lookup then leaves nothing half done.
        landings = list(islice(referee.landings(), LANDINGS_PER_COMMIT + 1))
        if referee.takes_comments and self._wait_out([each.at for each in landings if each.at]):
            return False
        inbox = listed[0] if listed and listed[1] is ledger else referee.read_inbox(self.is_quick)
        inbox.pending = [post for post in inbox.pending if post.key not in self._unreadable]
        opened = [
            pull.created_at for pull in inbox.pulls.values() if referee.takes_comments and not pull.is_draft
        ]
        if self._wait_out([*opened, *(post.sent for post in inbox.pending)]):
            return False
        ledger.on_entry = entries.append
        ledger.use_secret()
        until, hold = later(referee.now, -referee.forge.grace), partial(hold_for_check, referee, inbox)
        desk = Desk(
            ledger, inbox, referee.git, referee.tip, deque(landings), until, LANDINGS_PER_COMMIT, hold
        )
        take_in_order(desk)
        self._note_undone_edit(entries, landings, desk)
        if not self._push(entries, desk.files):
            return False
        self.tally.inbox, self.tally.unchecked, self.tally.until = inbox, desk.unchecked, desk.until
        self.tally.entries += entries
        self.tally.outcomes += desk.outcomes
        return not desk.must_go_on

    def _note_undone_edit(self, entries: list[Entry], landings: list[Landing], desk: Desk) -> None:
        """Add a note if the ledger was edited by hand at the commit that the last receipt names.

        The next audit starts from the ledger as it stood at the cursor, so that must be a true one.
        """
        referee, ledger = self.referee, self.referee.ledger
        receipts = [entry["receipt"] for entry in entries if "receipt" in entry]
        if not (receipts and landings) or desk.must_go_on:
            return
        cursor = commit_of(receipts[-1])
        if entries_at(referee.git, cursor, ledger.journal) is not None:
            return
        if desk.landings:
            referee.discard_ledger()
            raise Unsettled("The ledger was edited by hand. A later run records the merges since then.")
        summary = "An edit to the ledger's files was made by hand, and undone"
        note(ledger, summary, PushReceipt(base=cursor, merge=referee.tip), ledger.index.at)

    def _push(self, entries: list[Entry], posted: dict[str, bytes]) -> bool:
        """Commit the entries, their files and the pages. Returns False if the push must be tried again."""
        referee, root, tip = self.referee, self.referee.worktree.root, self.referee.tip
        if not entries and referee.memory.saved == tip:
            return True
        from nomic_ledger.operations.tally import save  # slow to import, and an idle run never gets here

        ledger, read_branch = referee.ledger, referee.ledger.read_file
        ledger.read_file = lambda path: posted.get(path) or read_branch(path)
        saved = save(ledger, listing_of_blobs(referee.git.blobs(tip, FOLDER, *FOLDERS)))
        ledger.read_file, ledger.journal.written = read_branch, set()
        written = {path: (root / path).read_bytes() for path in saved.written}
        message = _message(entries)
        if complaint := referee.push({**posted, **written, **dict.fromkeys(saved.deleted)}, message):
            self._failed_pushes += 1
            if self._failed_pushes == PUSH_ATTEMPTS:
                raise ForgeError(f"The tally could not be pushed: {complaint} `nomic doctor` may say why.")
            referee.wait(self._failed_pushes)
            return False
        _trust_journal(referee)
        self._failed_pushes, self.tally.notices = 0, saved.notices
        referee.memory.saved = "" if saved.notices else referee.tip
        if referee.tip != tip:
            self.tally.has_committed = True
            self.say(message)
        return True


def _message(entries: list[Entry]) -> str:
    """Returns the message of a tally's commit.

    No player's text goes in: there it could mention people, close issues or skip workflows.
    """
    if not entries:
        return "Rewrite the generated pages\n"
    first, last = entries[0]["n"], entries[-1]["n"]
    lines = [f"{entry['n']}: {_in_few_words(entry)}" for entry in entries[:LINES_IN_MESSAGE]]
    lines += ["…"] * (len(entries) > LINES_IN_MESSAGE)
    subject = f"Record entry {first}" if first == last else f"Record entries {first} to {last}"
    return "\n".join([subject, "", *lines, ""])


def _in_few_words(entry: Entry) -> str:
    kinds = {"deadline": "a deadline", "upgrade": "a new engine", "key": "a key for sealed moves"}
    words = kinds.get(entry["kind"], "a note")
    if entry["kind"] == "move":
        usual = {"join": "a new player", "propose": "a proposal", "vote": "a vote", "repair": "a repair"}
        words = "a void move" if entry.get("void") else usual.get(entry["move"]["kind"], "a move")
    elif "file" in entry.get("details", {}):
        words = "a change of settings"
    origin = origin_of(entry["receipt"]) if "receipt" in entry else ""
    return f"{words}, from {origin}" if origin else words
