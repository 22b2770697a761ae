"""All that the referee asks of a forge. Times are the forge's own, as 2025-01-08T00:00:00Z."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, Protocol

from nomic_ledger.ledger.disk import Unusable

Status = Literal["success", "failure", "pending"]
Workflow = Literal["check.yml", "publish.yml", "schedule.yml", "tally.yml"]


class ForgeError(Unusable):
    """The forge or git did not do as asked. The run stops, and the next one catches up."""

    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status


class Unanswered(ForgeError):
    """A request that is not safe to repeat got no proper answer, and may or may not have been carried out."""


@dataclass(frozen=True)
class Account:
    id: int
    login: str
    is_bot: bool = False


# Forges show all deleted accounts as one, so that one can hold no seat.
DELETED = Account(0, "ghost")


@dataclass(frozen=True)
class HostedRepository:
    id: int
    name: str  # owner/name
    default_branch: str


@dataclass(frozen=True)
class Post:
    """A comment, the body of an issue, or a review together with its comments on lines."""

    thread: int  # the number of the issue or pull request
    comment: int | None  # its id; None for the body of an issue
    author: Account
    body: str
    at: str
    updated_at: str = ""  # it moves for many reasons, of which an edit is only one
    is_acknowledged: bool = False  # False too where the forge does not say
    is_open_issue: bool = False
    node: str = ""  # its id in GitHub's GraphQL
    title: str = ""  # an issue's
    is_review: bool = False
    edited_at: str | None = None  # set once the forge has shown that its sender made the last edit

    @property
    def key(self) -> str:
        return post_key(self.thread, self.comment, self.is_review)

    @property
    def was_updated(self) -> bool:
        return self.updated_at > self.at

    @property
    def sent(self) -> str:
        """The time from which its present text counts."""
        return self.edited_at or self.at

    @property
    def version(self) -> str:
        return version_name(self.key, self.edited_at)


def post_key(thread: int, comment: int | None, is_review: bool = False) -> str:
    """A name that no other post in the repository has."""
    return f"issue-{thread}" if comment is None else f"{'review' if is_review else 'comment'}-{comment}"


def version_name(key: str, edited_at: str | None) -> str:
    """A name for one text of a post. Each of its sender's edits makes another."""
    return f"{key}.{edited_at}" if edited_at else key


@dataclass(frozen=True)
class Pull:
    number: int
    author: Account
    base: str  # the branch that it is aimed at
    head: str
    is_open: bool
    is_draft: bool
    is_borrowed: bool  # its branch is in someone else's fork
    created_at: str
    merged_at: str | None
    merge: str | None  # the last commit that the merge put on the branch; GitHub tells only a token
    updated_at: str = ""
    closed_at: str | None = None
    node: str = ""  # its id in GitHub's GraphQL
    fork_point: str | None = None  # where its own commits begin, if the forge says
    comments: tuple[Post, ...] | None = None  # all of them, if they came with it


class Push(NamedTuple):
    """A commit that became a pull request's head, by the forge's clock."""

    commit: str
    at: str
    is_exact: bool = True  # if not, the forge shows only that it had the commit by then


class Pushes(NamedTuple):
    """What the forge can show of when a pull request was sent."""

    heads: list[Push]  # oldest first
    ready_at: list[str]  # each time that it left draft, was reopened, or was aimed at another branch
    is_whole: bool  # whether no push is missing
    drafted_at: Sequence[str] = ()  # each time that it was made a draft again


class Recent(NamedTuple):
    """What has happened on a forge since some time."""

    posts: list[Post]  # those that were last updated then or later
    pulls: list[Pull]  # likewise, and every open one


@dataclass(frozen=True)
class Review:
    author: Account
    commit: str
    approves: bool
    at: str


class Diagnosis(NamedTuple):
    """One line of the doctor's report."""

    level: Literal["ok", "advice", "wrong"]
    text: str


class Workflows(Protocol):
    """The jobs that a forge runs for a game, and the site that it serves."""

    def start(self, workflow: Workflow, branch: str, inputs: Mapping[str, str]) -> None: ...

    def site_address(self) -> str | None:
        """None unless the forge is set to serve what the publishing workflow builds."""

    def published_at(self, commit: str) -> str | None:
        """When the publishing of a commit last began, unless it failed."""

    def failed_runs(self, branch: str, *workflows: Workflow) -> list[str]:
        """The addresses of the runs that have failed since one of these last succeeded, latest first."""

    def has_secret(self, name: str) -> bool | None:
        """Whether the workflows are given a secret. None if this token may not know."""


class Forge(Protocol):
    grace: int  # seconds by which a merge or a post may be dated before it can be seen

    @property
    def workflows(self) -> Workflows | None: ...

    def now(self) -> str:
        """The time of the forge's latest answer. It is asked something if it has given none."""

    def has_requests_to_spare(self) -> bool:
        """False once what is left of the token's allowance should be kept for recording."""

    def repository(self) -> HostedRepository: ...

    def examine(self, branch: str, takes_comments: bool) -> Iterable[Diagnosis]: ...

    def is_referee(self, account: Account) -> bool: ...

    def account_named(self, login: str) -> Account | None: ...

    def account(self, id: int) -> Account | None: ...

    def pull(self, number: int) -> Pull | None: ...

    def open_pulls(self) -> list[Pull]: ...

    def closed_pulls(self, since: str) -> Iterable[Pull]:
        """Those that were last updated at or after a time."""

    def pulls_behind(self, commit: str) -> list[Pull]:
        """The merged pull requests that the forge connects with a commit."""

    def has_settled(self, branch: str, commits: Sequence[str], now: str) -> bool:
        """Whether the first of these, the branch's last commits, came too long ago for a lookup to lag."""

    def reviews(self, number: int) -> list[Review]:
        """Those that approve, object or were dismissed, oldest first."""

    def set_status(self, commit: str, status: Status, description: str) -> None: ...

    def merge(self, pull: Pull, message: str) -> str | None:
        """Merge it if its head has not moved. Returns why not, or None."""

    def pushes(self, pulls: Sequence[Pull]) -> dict[int, Pushes]:
        """By number. No commit's own date goes into it."""

    def recent(self, since: str, with_posts: bool) -> Recent: ...

    def post(self, thread: int, comment: int | None, is_review: bool = False) -> Post | None:
        """None if it is deleted or hidden."""

    def posts_since(self, time: str) -> list[Post]:
        """The comments and issues that were last updated at or after a time, on every thread."""

    def comments(self, thread: int) -> list[Post]: ...

    def edits(self, posts: Sequence[Post], if_unsure: bool = True) -> dict[str, str | None]:
        """The key of each that has been edited, with the time of the last edit if its sender surely made it.

        `if_unsure` says whether one that the forge cannot tell about counts as edited.
        """

    def add_comment(self, thread: int, body: str) -> Post:
        """Raises Unanswered rather than risk a second copy."""

    def edit_comment(self, comment: Post, body: str) -> None: ...

    def delete_comment(self, comment: Post) -> None: ...

    def acknowledge(self, post: Post) -> None:
        """Add the referee's reaction. Doing so twice changes nothing."""

    def own_issues(self) -> list[Post]:
        """The open issues that the referee's account opened."""

    def open_issue(self, title: str, body: str) -> None:
        """Raises Unanswered rather than risk a second copy."""

    def close_issue(self, number: int) -> None:
        """Close an issue, or a pull request without merging it."""
