"""Gitea, behind the port: a real forge that tests can start."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, cached_property
from typing import ClassVar

import httpx

from nomic_ledger.forge.hosts.gitea_settings import examine
from nomic_ledger.forge.hosts.port import Account, Diagnosis, Post, Pull
from nomic_ledger.forge.hosts.rest import RestForge, account_from, pull_from, time_of
from nomic_ledger.forge.hosts.transport import Transport
from nomic_ledger.game.state.times import seconds_between

LAG = 5


class Gitea(RestForge):
    PAGE: ClassVar = {"limit": 50}
    LATEST_FIRST: ClassVar = {"sort": "recentupdate"}
    BY_AUTHOR = "created_by"
    MERGE_METHODS: ClassVar = {
        "merge": "allow_merge_commits",
        "squash": "allow_squash_merge",
        "rebase": "allow_rebase",
    }
    grace = 2  # Gitea dates a merge after it has moved the branch
    workflows = None

    def __init__(self, site: str, repository: str, token: str) -> None:
        headers = {"Authorization": f"token {token}"} if token else {}
        super().__init__(Transport(f"{site}/api/v1", headers), repository)
        self._web = f"{site}/{repository}"

    @cached_property
    def _own_account(self) -> Account:
        return account_from(self.http.get("/user"))

    def is_referee(self, account: Account) -> bool:
        return account == self._own_account

    def _own_logins(self) -> list[str]:
        return [self._own_account.login]

    def account(self, id: int) -> Account | None:
        users = self.http.get("/users/search", uid=id)["data"]
        return account_from(users[0]) if users else None

    def open_pulls(self) -> list[Pull]:
        found = self.http.pages(f"{self.path}/pulls", {"state": "open", **self.PAGE})
        by_number = {data["number"]: data for data in found}  # pages shift as pull requests arrive
        return [pull_from(by_number[number]) for number in sorted(by_number)]

    def pulls_behind(self, commit: str) -> list[Pull]:
        """Of a rebase, Gitea knows only the last commit."""
        data = self.http.get(f"{self.path}/commits/{commit}/pull", missing=[404])
        return [self._as_merged(pull_from(data))] if data else []

    def pull(self, number: int) -> Pull | None:
        pull = super().pull(number)
        return pull and self._as_merged(pull)

    def _as_merged(self, pull: Pull) -> Pull:
        """Gitea gives the branch's head as it is today, even if that came after the merge."""
        path = f"{self.path}/git/refs/pull/{pull.number}/head"
        refs = self.http.get(path, missing=[404]) if pull.merge else []
        return replace(pull, head=refs[0]["object"]["sha"]) if refs else pull

    def has_settled(self, branch: str, commits: Sequence[str], now: str) -> bool:
        self.repository()
        return seconds_between(time_of(self.about["updated_at"]), now) >= LAG

    def _merge(self, pull: Pull, method: str, message: str, allow: list[int]) -> httpx.Response:
        body = {"Do": method, "head_commit_id": pull.head, "MergeTitleField": message}
        return self.http.send("POST", f"{self.path}/pulls/{pull.number}/merge", json=body, allow=allow)

    def edited(self, posts: Sequence[Post], if_unsure: bool = True) -> set[str]:
        """An issue's time of update also moves with each comment, so its history is asked where it can be."""
        edits_in = cache(self._edits_in)

        def is_edited(post: Post) -> bool:
            if post.was_updated and post.comment is not None:
                return True
            edits = edits_in(post.thread)
            return post.was_updated and if_unsure if edits is None else str(post.comment or 0) in edits

        return {post.key for post in posts if is_edited(post)}

    def _edits_in(self, thread: int) -> set[str] | None:
        """The ids of a thread's edited comments, with 0 for its body. Only a public repository tells."""
        address = f"{self._web}/issues/{thread}/content-history/overview"
        try:
            return set(self.http.send("GET", address, allow=range(400, 500)).json()["editedHistoryCountMap"])
        except (ValueError, LookupError, TypeError):
            return None

    def examine(self, branch: str, takes_comments: bool) -> Iterator[Diagnosis]:
        return examine(self.http, self.path, self.about, branch, takes_comments)
