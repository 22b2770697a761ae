"""What has reached the branch since the ledger's cursor, in order, and by which pull request."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import islice, takewhile

from nomic_ledger.forge.hosts.forge import Forge
from nomic_ledger.forge.hosts.git import Commit, FileChange, Git
from nomic_ledger.forge.hosts.port import ForgeError, Pull
from nomic_ledger.forge.receiving.recorded import latest_first
from nomic_ledger.game.model.forge import is_post
from nomic_ledger.ledger.journal import FOLDER
from nomic_ledger.ledger.ledger import Ledger
from nomic_ledger.moves import digest

RECENT_ENTRIES = 500


class Unsettled(ForgeError):
    """The forge cannot say yet where a commit came from."""


@dataclass
class Landing:
    """What one merge or one pushed commit did to the branch; or what a merge would do."""

    base: str
    merge: str
    pull: Pull | None
    changes: list[FileChange]
    # Where the merge changed nothing: the pull request's files, which were on the branch already.
    repeats: list[FileChange] = field(default_factory=list)

    @property
    def at(self) -> str:
        """The time of the merge. Empty for a push, which has no time that can be trusted."""
        return (self.pull and self.pull.merged_at) or ""


def fetch_head(git: Git, pull: Pull, branch: str, base: str) -> str | None:
    """Fetch a pull request's commits. Returns where they leave the branch, if they do."""
    git.fetch_until(
        lambda: bool(git.merge_base(base, pull.head)), f"pull/{pull.number}/head", f"heads/{branch}"
    )
    return git.merge_base(base, pull.head)


def own_changes(git: Git, pull: Pull, branch: str, base: str, head: str | None = None) -> list[FileChange]:
    """Returns what a pull request changes, or what it did when it had an earlier head."""
    fork_point = fetch_head(git, pull, branch, base)
    if head and head != pull.head:
        fork_point = git.merge_base(base, head) if git.fetch_commit(head) else None
    return git.diff(fork_point, head or pull.head) if fork_point else []


def landing_of(git: Git, pull: Pull, branch: str, base: str, merge: str) -> Landing:
    landing = Landing(base, merge, pull, git.diff(base, merge))
    if not landing.changes:
        own = own_changes(git, pull, branch, base)
        landing.repeats = [change for change in own[:1000] if git.listing(merge, change.path) == [change]]
    return landing


def history_since(git: Git, branch: str, cursor: str, tip: str) -> list[Commit]:
    git.fetch_until(lambda: git.history(cursor, tip) is not None, f"heads/{branch}")
    commits = git.history(cursor, tip)
    if commits is None:
        raise ForgeError(
            f"The ledger has read {branch} up to {cursor}, which is not in its history. "
            "Either the history was rewritten or the ledger was edited by hand: put it back as it was."
        )
    return commits


def landings_in(
    forge: Forge, git: Git, ledger: Ledger, branch: str, commits: list[Commit], now: str
) -> Iterator[Landing]:
    """Yields the merges and pushes that may hold moves. Raises Unsettled where the forge may be lagging."""
    places = {commit.sha: place for place, commit in enumerate(commits)}

    @cache
    def pull_at(place: int) -> Pull | None:
        commit = commits[place]
        found = [
            pull
            for pull in forge.pulls_behind(commit.sha)
            if pull.base == branch and places.get(pull.merge or "", -1) >= place
        ]
        # A merge also closes any pull request whose commits it happened to include.
        found.sort(key=lambda pull: (pull.head not in commit.parents[1:], pull.head != commit.sha))
        return found[0] if found else None

    def is_part_of(place: int, pull: Pull) -> bool:
        """Whether a commit is an earlier one of a rebase."""
        commit = commits[place]
        if len(commit.parents) > 1 or _writes_ledger(commit):
            return False
        if owner := pull_at(place):
            return owner.number == pull.number
        # Of a rebase, some forges name only the last commit. They do say where the branch began.
        if pull.fork_point is None or git.is_ancestor(commit.sha, pull.fork_point):
            return False
        if not fetch_head(git, pull, branch, pull.fork_point):
            return False
        originals = git.labels(f"{pull.fork_point}..{pull.head}")
        copies = git.labels(f"{commit.parents[0]}..{pull.merge}")
        return Counter(copies) <= Counter(originals)

    def pull_for(place: int) -> Pull | None:
        if pull := pull_at(place):
            return pull
        untallied = takewhile(lambda each: not _writes_ledger(commits[each]), range(place + 1, len(commits)))
        later = next(filter(None, map(pull_at, untallied)), None)
        if later and len(commits[last := places[later.merge or ""]].parents) == 1:
            return later if all(is_part_of(each, later) for each in range(place, last)) else None
        return None

    free = 0  # the first commit that no landing has taken
    for place, commit in enumerate(commits):
        if place < free or not _may_move(git, ledger, commit):
            continue
        if pull := pull_for(place):
            first, last = place, places[pull.merge or ""]
            while len(commits[last].parents) == 1 and first > free and is_part_of(first - 1, pull):
                first -= 1
            yield landing_of(git, pull, branch, commits[first].parents[0], commits[last].sha)
            free = last + 1
        elif not forge.has_settled(branch, [each.sha for each in commits[place:]], now):
            raise Unsettled(
                f"The forge names no pull request for the new commit {commit.sha[:10]}, and may be lagging. "
                "Nothing is lost: a later run records it, as void if it was pushed with none."
            )
        else:
            yield Landing(commit.parents[0], commit.sha, None, commit.changes)
            free = place + 1


def holds_no_landing(git: Git, ledger: Ledger, commits: list[Commit]) -> bool:
    """Whether `landings_in` would find nothing. This asks the forge nothing, so it can be remembered."""
    return not any(_may_move(git, ledger, commit) for commit in commits)


def _writes_ledger(commit: Commit) -> bool:
    return any(change.path.startswith(f"{FOLDER}/") for change in commit.changes)


def _may_move(git: Git, ledger: Ledger, commit: Commit) -> bool:
    moves = [change for change in commit.changes if change.is_move]
    if _writes_ledger(commit):  # a tally's own commit holds the files of posts, and blanks redacted ones
        return not all(_was_recorded(ledger, change.path, digest(git.read(change))) for change in moves)
    return bool(moves) or not (commit.changes or _merges_counted_votes(ledger, commit))


def _merges_counted_votes(ledger: Ledger, commit: Commit) -> bool:
    """Whether a merge is of a pull request whose votes were lately recorded, with their files."""
    receipts = (entry.get("receipt") for entry in islice(latest_first(ledger), RECENT_ENTRIES))
    return any(is_post(receipt) and [receipt.get("head")] == commit.parents[1:] for receipt in receipts)


def _was_recorded(ledger: Ledger, path: str, text_digest: str) -> bool:
    """Whether a file is as the ledger last knew it, or as a post made it before it was revised."""
    if path not in ledger.index.files or ledger.index.knows(path, text_digest):
        return path in ledger.index.files
    entries = latest_first(ledger)
    posted = (entry["move"] for entry in entries if "move" in entry and is_post(entry.get("receipt")))
    return any((move["path"], move["digest"]) == (path, text_digest) for move in posted)
