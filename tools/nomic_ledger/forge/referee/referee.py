"""The referee's view of a game: the branch as the forge has it now, and the ledger on it."""

import os
from collections import deque
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from pathlib import Path

from nomic_ledger.forge.hosts import transport
from nomic_ledger.forge.hosts.forge import Forge
from nomic_ledger.forge.hosts.git import Commit, Git
from nomic_ledger.forge.hosts.port import ForgeError, Pull, Recent
from nomic_ledger.forge.hosts.worktree import Worktree, workflows_repository
from nomic_ledger.forge.receiving.allowance import start_of_slot
from nomic_ledger.forge.receiving.desk import Desk
from nomic_ledger.forge.receiving.inbox import Inbox, SettledPost
from nomic_ledger.forge.receiving.landings import (
    Landing,
    Unsettled,
    history_since,
    holds_no_landing,
    landings_in,
)
from nomic_ledger.forge.settings.attachment import attachment, connected, cursor_of, token
from nomic_ledger.forge.sources.timeline import take_in_order
from nomic_ledger.game.model.forge import ForgeSettings, takes_comments
from nomic_ledger.game.state.times import DAY, later
from nomic_ledger.ledger.journal import FOLDER
from nomic_ledger.ledger.ledger import Ledger

# How far before what earlier runs have read a run starts, for posts that surfaced late.
LOOK_BACK, QUICK_LOOK_BACK = DAY, 300
LONGEST_OWED = 30 * DAY  # an answer is given up after this long: its thread is surely locked
MEMORY = "referee"  # the name of its cache
TOLD_KEPT = 1000


class NotAttached(Exception):
    """There is no game for the referee to run here, and that is no fault."""


@dataclass
class Memory:
    """What one run leaves for the next. It only spares requests: losing it changes no result."""

    saved: str = ""  # the commit whose pages were last found to be as the ledger makes them
    caught_up: str = ""  # a commit whose ledger was found to account for every commit up to it
    read_until: str = ""  # no post before this time is still owed an answer
    taken_until: str = ""  # no post before this time can still be recorded by itself
    settled: dict[str, SettledPost] = field(default_factory=dict)  # by fingerprint
    answers: dict[str, list[str]] = field(default_factory=dict)  # each of the last hour -> its time and mark
    told: list[str] = field(default_factory=list)  # the labels of the latest announcements
    checked: dict[str, str] = field(default_factory=dict)  # a pull request's head -> the game's position then
    swept: str = ""  # the position at which the schedule last had every pull request checked
    site: str | None = None  # where the forge serves the site
    site_asked_on: str = ""  # a date

    @classmethod
    def recall(cls, ledger: Ledger) -> "Memory":
        return cls(**(ledger.recall(MEMORY) or {}))

    def keep(self, ledger: Ledger) -> bool:
        """Cache it. Returns whether it holds anything new, beyond the passing of time."""
        del self.told[:-TOLD_KEPT]
        before = replace(self.recall(ledger), read_until=self.read_until, taken_until=self.taken_until)
        ledger.remember(MEMORY, asdict(self))
        return before != self


class Referee:
    def __init__(self, forge: Forge, git: Git, worktree: Worktree, branch: str) -> None:
        self.forge, self.git, self.worktree, self.branch = forge, git, worktree, branch
        self.now = self.tip = ""
        self._laid_out: str | None = None  # git's id for the ledger's folder, while the worktree matches it
        self._ledger: Ledger | None = None
        self._unrecorded: list[Landing] | None = None

    def refresh(self) -> None:
        """Read the time and then fetch the branch, so that all that was merged by then is fetched."""
        self.now = max(self.now, self.forge.now())
        self.fetch()

    def fetch(self) -> None:
        self.tip, self._unrecorded = self.git.fetch_tip(self.branch), None
        if (folder := self.git.id_of(self.tip, FOLDER)) != self._laid_out or folder is None:
            self.worktree.lay_out(self.tip)
            self._laid_out, self._ledger = folder, None

    def wait(self, seconds: int) -> None:
        self.now = later(max(self.now, self.forge.now()), seconds)
        transport.pause(seconds)

    @property
    def ledger(self) -> Ledger:
        """The ledger as the branch has it. It is opened once, however many commands a job runs."""
        return self._ledger or self.adopt(Ledger.open(self.worktree.root, True, self.journal_ids()))

    def journal_ids(self) -> dict[str, str]:
        """Returns git's id for each file of the branch's journal."""
        return {path: id for path, id in self.git.blobs(self.tip, FOLDER).items() if path.endswith(".jsonl")}

    @property
    def takes_comments(self) -> bool:
        return takes_comments(self.ledger.state["_forge"])

    def adopt(self, ledger: Ledger) -> Ledger:
        """Work on a ledger that was just read from the worktree."""
        ledger.read_file = lambda path: self.git.read_path(self.tip, path)
        self._ledger = ledger
        return ledger

    def discard_ledger(self) -> None:
        """Forget entries that did not reach the branch. The next refresh starts again."""
        self._laid_out = self._ledger = None

    def push(self, files: Mapping[str, bytes | None], message: str) -> str | None:
        """Commit files that the worktree's ledger already matches. Returns why the push failed, or None."""
        commit = self.worktree.commit(self.tip, files, message)
        if commit is None:
            return None
        complaint = self.git.push(f"{commit}:refs/heads/{self.branch}", "--no-verify")
        if complaint:
            self.discard_ledger()
        else:
            self.tip, self._laid_out, self._unrecorded = commit, self.git.id_of(commit, FOLDER), None
        return complaint

    @cached_property
    def memory(self) -> Memory:
        return Memory.recall(self.ledger)

    def keep_memory(self) -> bool:
        """Cache the memory. Returns whether this run has learnt anything."""
        return "memory" in vars(self) and self._ledger is not None and self.memory.keep(self._ledger)

    def served_at(self) -> str | None:
        """Returns where the forge serves the site. It is asked once a day, or until there is an answer."""
        memory, workflows = self.memory, self.forge.workflows
        if workflows and (memory.site is None or memory.site_asked_on != self.now[:10]):
            memory.site, memory.site_asked_on = workflows.site_address(), self.now[:10]
        return memory.site

    def site_address(self, may_ask: bool = True) -> str | None:
        """Returns the site's address with a closing slash, from the forge or else from mkdocs.yml."""
        address = os.environ.get("NOMIC_SITE_URL") or (self.served_at() if may_ask else self.memory.site)
        if not address:
            import yaml  # slow to import, and most runs have no other use for it

            with suppress(yaml.YAMLError, LookupError, TypeError):
                address = yaml.load(self.ledger.read_file("mkdocs.yml") or b"", yaml.BaseLoader)["site_url"]
        is_usable = isinstance(address, str) and address.startswith(("https://", "http://"))
        return f"{str(address).rstrip('/')}/" if is_usable else None

    def open_pulls(self) -> list[Pull]:
        return [pull for pull in self.forge.open_pulls() if pull.base == self.branch]

    def position(self) -> str:
        """Returns a text that changes with each commit, each deadline that passes, and each day."""
        due = sum(deadline["at"] <= self.now for deadline in self.ledger.state["_deadlines"].values())
        return f"{self.tip}:{due}:{self.now[:10]}"

    def _commits_since_cursor(self) -> list[Commit]:
        return history_since(self.git, self.branch, cursor_of(self.worktree.root), self.tip)

    def landings(self) -> Iterator[Landing]:
        commits = [] if self.memory.caught_up == self.tip else self._commits_since_cursor()
        return landings_in(self.forge, self.git, self.ledger, self.branch, commits, self.now)

    def note_if_caught_up(self) -> None:
        """Spare later runs from fetching the branch's history, for as long as the branch stays put."""
        if self.memory.caught_up == self.tip:
            return
        with suppress(ForgeError):  # the next run then looks for itself
            if holds_no_landing(self.git, self.ledger, self._commits_since_cursor()):
                self.memory.caught_up = self.tip

    def catch_up_with_own_merges(self) -> None:
        """Fetch the referee's own merges. If they changed no file, spare later runs from reading them."""
        before = self.tip
        self.refresh()
        if self.memory.saved == before and not self.git.diff(before, self.tip):
            self.memory.saved = self.tip
            self.note_if_caught_up()

    def unrecorded(self) -> list[Landing]:
        """Returns the merges that no tally has recorded, as far as the forge can tell them yet."""
        if self._unrecorded is None:
            self._unrecorded = []
            with suppress(Unsettled):
                self._unrecorded.extend(self.landings())
        return self._unrecorded

    def read_inbox(self, is_quick: bool = False) -> Inbox:
        """List the recent posts. A quick look leaves older ones to the schedule, so a flood costs less."""
        ledger, memory = self.ledger, self.memory
        if is_quick := is_quick and bool(memory.taken_until):
            since = later(memory.taken_until, -QUICK_LOOK_BACK)
        elif memory.read_until:
            since = later(memory.read_until, -LOOK_BACK)
        else:  # nothing says what earlier runs have answered
            since = later(ledger.index.at, -LONGEST_OWED)
        since = start_of_slot(since)
        recent = self.forge.recent(since, with_posts=self.takes_comments)
        return Inbox(self.forge, ledger, recent, since, memory.settled, is_quick)

    def inbox_of(self, *pulls: Pull) -> Inbox:
        """Returns an inbox that holds no posts, and so costs no request."""
        return Inbox(self.forge, self.ledger, Recent([], list(pulls)), self.now)

    def preview(self, inbox: Inbox | None = None, until: str | None = None) -> Desk:
        """Returns the game in memory, now or at some time, with the unrecorded merges and an inbox taken."""
        inbox = inbox or self.inbox_of()
        landings = deque(self.unrecorded())
        until = until or max([self.now, *(landing.at for landing in landings)])
        return take_in_order(Desk(self.ledger.preview(), inbox, self.git, self.tip, landings, until))


def _address(settings: ForgeSettings) -> str:
    """Returns the repository to work on.

    Raises NotAttached in a fork, which a workflow can tell by its id.
    """
    running_in = os.environ.get("GITHUB_REPOSITORY_ID")
    if running_in and running_in != str(settings["id"]):
        raise NotAttached(f"This is a copy of the game at {settings['web']}, so the referee rests.")
    # Its token goes to its own forge alone, whatever the ledger says.
    return workflows_repository() or settings["web"]


def _checked_out_game(root: Path) -> Path:
    """Returns the folder with the checkout's ledger, laying that out if a workflow's checkout lacks it."""
    if (root / FOLDER).exists() or not (root / ".git").exists():
        return root
    web = workflows_repository()
    with closing(Git(root, f"{web}.git", token()) if web else Git(root)) as git:
        if git.id_of("HEAD", FOLDER) is None:
            return root
        with Worktree(git).locked() as worktree:
            worktree.lay_out("HEAD")
    return worktree.root


@contextmanager
def open_referee(root: Path) -> Iterator[Referee]:
    settings = attachment(_checked_out_game(root))
    if not settings:
        raise NotAttached(
            "The game is not attached to a forge, so the referee rests. See `nomic attach --help`."
        )
    with (
        connected(root, settings["kind"], _address(settings)) as (forge, git),
        Worktree(git).locked() as tree,
    ):
        referee = Referee(forge, git, tree, settings["branch"])
        yield referee
        referee.keep_memory()
