"""GitHub, behind the port."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import ClassVar

import httpx

from nomic_ledger.forge.hosts.forge import Forge, account_from, pull_from
from nomic_ledger.forge.hosts.github_actions import Actions
from nomic_ledger.forge.hosts.github_graphql import Branch, GraphQL
from nomic_ledger.forge.hosts.github_settings import examine
from nomic_ledger.forge.hosts.port import Account, Diagnosis, Post, Pull, Push, Pushes, Recent
from nomic_ledger.forge.hosts.transport import Json, Transport, time_of
from nomic_ledger.game.state.times import seconds_between

API_VERSION = "2026-03-10"
WORKFLOW_LOGIN = "github-actions[bot]"
# How long the lookup of a commit's pull request may lag: after a plain push, and after a merge.
PUSH_LAG, MERGE_LAG = 120, 3600
LOG_PAGE = 100


class GitHub(Forge):
    PAGE: ClassVar = {"per_page": 100}
    LATEST_FIRST: ClassVar = {"sort": "updated", "direction": "desc"}
    BY_AUTHOR = "creator"
    MERGE_METHODS: ClassVar = {
        "merge": "allow_merge_commit",
        "squash": "allow_squash_merge",
        "rebase": "allow_rebase_merge",
    }
    grace = 60
    workflows: Actions

    def __init__(self, site: str, repository: str, token: str) -> None:
        headers = {"Accept": "application/vnd.github+json", "X-GitHub-Api-Version": API_VERSION}
        headers |= {"User-Agent": "nomic-ledger"} | ({"Authorization": f"Bearer {token}"} if token else {})
        rest, graphql = api_addresses(site)
        # A second between writes keeps under the limit of 80 new posts a minute.
        super().__init__(Transport(rest, headers, write_gap=1), repository)
        self.workflows = Actions(self.http, self.path)
        self._graphql = GraphQL(self.http, graphql, repository)
        self._has_token = bool(token)  # GraphQL answers nobody without one

    @cached_property
    def _own_account(self) -> Account | None:
        user = self.http.get("/user", missing=[401, 403])  # a workflow's token belongs to no user
        return account_from(user) if user else None

    def is_referee(self, account: Account) -> bool:
        return (account.is_bot and account.login == WORKFLOW_LOGIN) or account == self._own_account

    def _own_logins(self) -> list[str]:
        return [WORKFLOW_LOGIN] + ([self._own_account.login] if self._own_account else [])

    def account(self, id: int) -> Account | None:
        user = self.http.get(f"/user/{id}", missing=[404])
        return account_from(user) if user else None

    def open_pulls(self) -> list[Pull]:
        return sorted(self._graphql.open_pulls(), key=lambda pull: pull.number)

    def pulls_behind(self, commit: str) -> list[Pull]:
        return self._graphql.pulls_behind(commit)

    def _pulls_from(self, listed: list[Json]) -> list[Pull]:
        """Returns the pull requests with their merge commits, which only GraphQL names."""
        merged = [data["node_id"] for data in listed if data["merged_at"] and self._has_token]
        commits = self._graphql.merge_commits(merged)
        return [replace(pull_from(data), merge=commits.get(data["node_id"])) for data in listed]

    def has_settled(self, branch: str, commits: Sequence[str], now: str) -> bool:
        updates = self.http.get(f"{self.path}/activity", ref=f"refs/heads/{branch}", per_page=LOG_PAGE)
        by_commit = {update["after"]: update for update in updates}
        update = next((by_commit[commit] for commit in commits if commit in by_commit), None)
        if update is None:
            return False
        lag = MERGE_LAG if "merge" in update["activity_type"] else PUSH_LAG
        return seconds_between(time_of(update["timestamp"]), now) >= lag

    def _merge(self, pull: Pull, method: str, message: str, allow: list[int]) -> httpx.Response:
        body = {"sha": pull.head, "merge_method": method, "commit_title": message, "commit_message": ""}
        return self.http.send("PUT", f"{self.path}/pulls/{pull.number}/merge", json=body, allow=allow)

    def recent(self, since: str, with_posts: bool) -> Recent:
        """Asks GraphQL, which has an allowance of its own, for all but the comments."""
        pulls, issues, reviewed = self._graphql.recent(since)
        if not with_posts:
            return Recent([], pulls)
        reviews = [
            node
            for number, nodes in reviewed.items()
            for node in nodes or (data["node_id"] for data in self._listed_reviews(number))
        ]
        posts = [post for post in self._graphql.reviews(reviews) if post.updated_at >= since]
        return Recent([*self._comments_since(since), *issues, *posts], pulls)

    def _reviews_as_posts(self, number: int, listed: list[Json]) -> list[Post]:
        return self._graphql.reviews([data["node_id"] for data in listed if self._has_token])

    def pushes(self, pulls: Sequence[Pull]) -> dict[int, Pushes]:
        found = self._graphql.branches([pull.node for pull in pulls if self._has_token])
        logs = ((branch, *self._heads_of(branch)) for branch in found)
        return {
            branch.number: Pushes(heads, branch.ready_at, is_whole, branch.drafted_at)
            for branch, heads, is_whole in logs
        }

    def _heads_of(self, branch: Branch) -> tuple[list[Push], bool]:
        """Returns a branch's pushes, from its own repository's log, and whether none is missing."""
        if branch.is_as_opened:
            return [Push(branch.head, branch.created_at)], True
        log: Json = []
        if branch.repository:
            path, ref = f"/repos/{branch.repository}/activity", f"refs/heads/{branch.name}"
            log = self.http.get(path, missing=(403, 404, 422), ref=ref, per_page=LOG_PAGE) or []
        pushed = (each for each in log[::-1] if each["after"].strip("0"))  # a deletion has only zeros
        heads = [Push(each["after"], time_of(each["timestamp"])) for each in pushed]
        if any(push.commit == branch.head for push in heads):
            return heads, len(log) < LOG_PAGE
        return [*heads, Push(branch.head, branch.updated_at, is_exact=False)], False

    def edits(self, posts: Sequence[Post], if_unsure: bool = True) -> dict[str, str | None]:
        if not self._has_token:
            return {post.key: None for post in posts if post.was_updated and if_unsure}
        found, result = self._graphql.edits([post.node for post in posts]), dict[str, str | None]()
        for post in posts:
            edits = found.get(post.node)
            if edits is None or any(editor.id != post.author.id for _, editor in edits):
                result[post.key] = None
            elif edits:
                result[post.key] = max(post.at, *(time for time, _ in edits))
        return result

    def examine(self, branch: str, takes_comments: bool) -> Iterator[Diagnosis]:
        issue_policy = self._graphql.issue_policy() if self._has_token else "ALL"
        return examine(self.http, self.path, self.about, branch, takes_comments, issue_policy)


def api_addresses(site: str) -> tuple[str, str]:
    """Returns the addresses of a site's REST and GraphQL interfaces."""
    if site == "https://github.com":
        return "https://api.github.com", "https://api.github.com/graphql"
    return f"{site}/api/v3", f"{site}/api/graphql"
