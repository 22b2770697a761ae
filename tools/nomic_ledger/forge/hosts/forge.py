"""All that the referee asks of a forge. What GitHub and Gitea do alike over REST is done here."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from typing import ClassVar
from urllib.parse import quote

import httpx

from nomic_ledger.forge.hosts import transport
from nomic_ledger.forge.hosts.github_actions import Actions
from nomic_ledger.forge.hosts.port import (
    DELETED,
    Account,
    Diagnosis,
    ForgeError,
    HostedRepository,
    Post,
    Pull,
    Pushes,
    Recent,
    Review,
    Status,
)
from nomic_ledger.forge.hosts.transport import Json, Transport, json_of, message_of, time_of

STATUS_CONTEXT = "nomic/referee"
REACTION = "rocket"  # a thumb would read as an opinion of the vote
MERGE_RETRY_SECONDS = 2
RESERVE = 300  # of the 1,000 requests an hour that a workflow's token has
GONE = (404, 410)


def account_from(user: Json) -> Account:
    if not user or user["id"] <= 0 or user["login"].lower() == DELETED.login:
        return DELETED
    return Account(user["id"], user["login"], user.get("type") == "Bot")


def pull_from(data: Json) -> Pull:
    author, source, merged_at = account_from(data["user"]), data["head"].get("repo"), data.get("merged_at")
    if source:
        is_borrowed = source["id"] != data["base"]["repo"]["id"] and source["owner"]["id"] != author.id
    else:  # the fork is deleted
        is_borrowed = account_from(data["head"].get("user")).id not in (author.id, DELETED.id)
    return Pull(
        number=data["number"],
        author=author,
        base=data["base"]["ref"],
        head=data["head"]["sha"],
        is_open=data["state"] == "open",
        is_draft=bool(data.get("draft")),
        is_borrowed=is_borrowed,
        created_at=time_of(data["created_at"]),
        merged_at=time_of(merged_at) if merged_at else None,
        merge=data.get("merge_commit_sha") if merged_at else None,
        updated_at=time_of(data["updated_at"]),
        closed_at=time_of(data["closed_at"]) if data.get("closed_at") else None,
        node=data.get("node_id", ""),
        fork_point=data.get("merge_base") or None,
    )


def post_from(data: Json) -> Post:
    """Returns the Post for a comment or an issue. Only an issue has a number of its own."""
    is_issue = "number" in data
    address = "" if is_issue else data["issue_url"] or data["pull_request_url"]
    return Post(
        thread=data["number"] if is_issue else int(address.rpartition("/")[2]),
        comment=None if is_issue else data["id"],
        author=account_from(data["user"]),
        body=data.get("body") or "",
        at=time_of(data["created_at"]),
        updated_at=time_of(data["updated_at"]),
        is_acknowledged=bool(data.get("reactions", {}).get(REACTION)),
        is_open_issue=is_issue and data["state"] == "open",
        node=data.get("node_id", ""),
        title=data.get("title") or "",
    )


class Forge(ABC):
    PAGE: ClassVar[dict[str, int]]
    LATEST_FIRST: ClassVar[dict[str, str]]
    BY_AUTHOR: ClassVar[str]  # the parameter that picks one account's issues
    MERGE_METHODS: ClassVar[dict[str, str]]  # best first, each with the setting that allows it
    grace: ClassVar[int]  # seconds by which a merge or a post may be dated before it can be seen
    workflows: Actions | None = None  # None where the forge runs no jobs and serves no site

    def __init__(self, http: Transport, repository: str) -> None:
        self.http = http
        self.path = f"/repos/{repository}"
        self.about: Json = {}  # the repository, as last read

    def now(self) -> str:
        """Returns the time of the forge's latest answer, asking it something if it has given none."""
        if not self.http.last_date:
            self.repository()
        return self.http.last_date

    def has_requests_to_spare(self) -> bool:
        """False once what is left of the token's allowance should be kept for recording."""
        return self.http.remaining is None or self.http.remaining > RESERVE

    def repository(self) -> HostedRepository:
        response = self.http.send("GET", self.path)
        about = self.about = json_of(response)
        is_whole = isinstance(about, dict) and {"id", "full_name", "default_branch"} <= about.keys()
        if not (is_whole and self.http.last_date):
            raise ForgeError(f"{response.url} does not describe a repository. Check the address.")
        return HostedRepository(about["id"], about["full_name"], about["default_branch"])

    @abstractmethod
    def examine(self, branch: str, takes_comments: bool) -> Iterator[Diagnosis]:
        """Yields what is right and wrong in the repository's settings. Call `repository` first."""

    @abstractmethod
    def is_referee(self, account: Account) -> bool: ...

    @abstractmethod
    def account(self, id: int) -> Account | None: ...

    def account_named(self, login: str) -> Account | None:
        user = self.http.get(f"/users/{quote(login, safe='')}", missing=[404])
        is_person = user and user.get("type") != "Organization" and account_from(user) != DELETED
        return account_from(user) if is_person else None

    def pull(self, number: int) -> Pull | None:
        data = self.http.get(f"{self.path}/pulls/{number}", missing=GONE)
        return self._pulls_from([data])[0] if data else None

    @abstractmethod
    def open_pulls(self) -> list[Pull]: ...

    @abstractmethod
    def pulls_behind(self, commit: str) -> list[Pull]:
        """Returns the merged pull requests that the forge connects with a commit."""

    @abstractmethod
    def has_settled(self, branch: str, commits: Sequence[str], now: str) -> bool:
        """Whether the first of the branch's last commits came so long ago that `pulls_behind` cannot lag."""

    @abstractmethod
    def pushes(self, pulls: Sequence[Pull]) -> dict[int, Pushes]:
        """Returns when each pull request got each of its heads, by number. No commit's own date is used."""

    def closed_pulls(self, since: str) -> Iterable[Pull]:
        """Returns those that were last updated at or after a time."""
        found = self.http.pages(f"{self.path}/pulls", {"state": "closed", **self.LATEST_FIRST, **self.PAGE})
        return self._pulls_from(list(takewhile(lambda data: time_of(data["updated_at"]) >= since, found)))

    def _pulls_from(self, listed: list[Json]) -> list[Pull]:
        return [pull_from(data) for data in listed]

    def reviews(self, number: int) -> list[Review]:
        """Returns the reviews that approve, object or were dismissed, oldest first."""
        return [
            Review(
                account_from(data["user"]),
                data["commit_id"],
                data["state"] == "APPROVED" and not data.get("dismissed"),
                time_of(data["submitted_at"]),
            )
            for data in self._listed_reviews(number)
            if data["state"] in ("APPROVED", "CHANGES_REQUESTED", "REQUEST_CHANGES", "DISMISSED")
        ]

    def set_status(self, commit: str, status: Status, description: str) -> None:
        body = {"state": status, "description": description, "context": STATUS_CONTEXT}
        self.http.send("POST", f"{self.path}/statuses/{commit}", json=body)

    def merge(self, pull: Pull) -> str | None:
        """Merge a pull request if its head has not moved. Returns why not, or None."""
        reason, message = "", f"Merge pull request {pull.number}"
        for method in self._merge_methods():
            response = self._merge(pull, method, message, allow=[403, 404, 405, 409, 422])
            if response.is_success:
                return None
            reason = message_of(response)
            if response.status_code != 405:
                break
            if (again := self.pull(pull.number)) and again.merged_at:  # by a try whose answer was lost
                return None
            transport.pause(MERGE_RETRY_SECONDS)
        return reason

    def _merge_methods(self) -> Iterator[str]:
        """Yields the best way to merge, and then, for further tries, those that the repository allows."""
        yield next(iter(self.MERGE_METHODS))
        self.repository()
        allowed = [name for name, setting in self.MERGE_METHODS.items() if self.about.get(setting, True)]
        # 405 is also the answer while the forge is still working out whether it can merge.
        yield from allowed[:1] + allowed

    @abstractmethod
    def _merge(self, pull: Pull, method: str, message: str, allow: list[int]) -> httpx.Response: ...

    def _path_of(self, thread: int, comment: int | None) -> str:
        return f"{self.path}/issues/{thread if comment is None else f'comments/{comment}'}"

    def _listed_reviews(self, number: int) -> Iterator[Json]:
        return self.http.pages(f"{self.path}/pulls/{number}/reviews", self.PAGE, GONE)

    @abstractmethod
    def _reviews_as_posts(self, number: int, listed: list[Json]) -> list[Post]: ...

    def post(self, thread: int, comment: int | None, is_review: bool = False) -> Post | None:
        """Returns a comment, a review or an issue's body. None if it is deleted or hidden."""
        if is_review:
            listed = [data for data in self._listed_reviews(thread) if data["id"] == comment]
            return next(iter(self._reviews_as_posts(thread, listed)), None)
        response = self.http.send("GET", self._path_of(thread, comment), allow=GONE)
        data = json_of(response) if response.status_code == 200 else None
        # An issue that was moved to another repository answers from there, under another number.
        return post_from(data) if data and data.get("number", thread) == thread else None

    def _comments_since(self, time: str) -> list[Post]:
        found = self.http.pages(f"{self.path}/issues/comments", {"since": time, **self.PAGE}, GONE)
        by_key = {post.key: post for post in map(post_from, found)}  # pages shift as posts arrive
        return list(by_key.values())

    def posts_since(self, time: str) -> list[Post]:
        """Returns the comments and issues that were last updated at or after a time, on every thread."""
        found = self.http.pages(f"{self.path}/issues", {"state": "all", "since": time, **self.PAGE}, GONE)
        issues = {data["number"]: post_from(data) for data in found if not data.get("pull_request")}
        return [*self._comments_since(time), *issues.values()]

    def comments(self, thread: int) -> list[Post]:
        found = self.http.pages(f"{self.path}/issues/{thread}/comments", self.PAGE, GONE)
        return [post_from(data) for data in found]

    @abstractmethod
    def recent(self, since: str, with_posts: bool) -> Recent: ...

    @abstractmethod
    def edits(self, posts: Sequence[Post], if_unsure: bool = True) -> dict[str, str | None]:
        """Returns the key of each edited post, with the time of the last edit if its sender surely made it.

        `if_unsure` says whether one that the forge cannot tell about counts as edited.
        """

    def add_comment(self, thread: int, body: str) -> Post:
        """Post a comment. Raises Unanswered rather than risk a second copy."""
        path = f"{self.path}/issues/{thread}/comments"
        return post_from(json_of(self.http.send("POST", path, json={"body": body}, repeatable=False)))

    def edit_comment(self, comment: Post, body: str) -> None:
        self.http.send("PATCH", self._path_of(comment.thread, comment.comment), json={"body": body})

    def delete_comment(self, comment: Post) -> None:
        self.http.send("DELETE", self._path_of(comment.thread, comment.comment), allow=GONE)

    def acknowledge(self, post: Post) -> None:
        """Add the referee's reaction. Doing so twice changes nothing."""
        path = f"{self._path_of(post.thread, post.comment)}/reactions"
        self.http.send("POST", path, json={"content": REACTION})

    @abstractmethod
    def _own_logins(self) -> list[str]: ...

    def own_issues(self) -> list[Post]:
        """Returns the open issues that the referee's account opened."""
        queries: list[Json] = [{"state": "open", self.BY_AUTHOR: login} for login in self._own_logins()]
        lists = (self.http.pages(f"{self.path}/issues", query | self.PAGE, GONE) for query in queries)
        return [post_from(data) for found in lists for data in found if not data.get("pull_request")]

    def open_issue(self, title: str, body: str) -> None:
        """Open an issue. Raises Unanswered rather than risk a second copy."""
        self.http.send("POST", f"{self.path}/issues", json={"title": title, "body": body}, repeatable=False)

    def close_issue(self, number: int) -> None:
        """Close an issue, or a pull request without merging it."""
        self.http.send("PATCH", self._path_of(number, None), json={"state": "closed"})
