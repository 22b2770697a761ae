"""What a forge tells of its accounts, posts and pull requests. Times are its own: 2025-01-08T00:00:00Z."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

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
    """Returns a name that no other post in the repository has."""
    return f"issue-{thread}" if comment is None else f"{'review' if is_review else 'comment'}-{comment}"


def version_name(key: str, edited_at: str | None) -> str:
    """Returns a name for one text of a post. Each of its sender's edits makes another."""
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
