"""GitHub, behind the port."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import ClassVar

import httpx

from nomic_ledger.forge.hosts import github_graphql as graphql
from nomic_ledger.forge.hosts.forge import Forge, account_from, pull_from
from nomic_ledger.forge.hosts.github_actions import Actions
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
        rest_address, graphql_address = api_addresses(site)
        # A second between writes keeps under the limit of 80 new posts a minute.
        super().__init__(Transport(rest_address, headers, write_gap=1), repository)
        self.workflows = Actions(self.http, self.path)
        self._graphql = graphql.GraphQL(self.http, graphql_address, repository, has_token=bool(token))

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
        return sorted(map(graphql.pull_from, self._graphql.open_pulls()), key=lambda pull: pull.number)

    def pulls_behind(self, commit: str) -> list[Pull]:
        repository = self._graphql.repository(graphql.PULLS_BEHIND, commit=commit)
        found = repository["object"]["associatedPullRequests"]["nodes"] if repository["object"] else []
        # A fork's pull requests can be listed too, and their numbers mean nothing here.
        ours = (data for data in found if data and data["baseRepository"] == {"id": repository["id"]})
        return [graphql.pull_from(data) for data in ours if data["mergedAt"]]

    def _pulls_from(self, listed: list[Json]) -> list[Pull]:
        """Returns the pull requests with their merge commits, which only GraphQL names."""
        merged = [data["node_id"] for data in listed if data["merged_at"]]
        found = self._graphql.nodes(graphql.MERGE_COMMITS, merged)
        commits = {data["id"]: data["mergeCommit"]["oid"] for data in found if data["mergeCommit"]}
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
        listed, issues = self._graphql.recent(since)
        pulls = [graphql.pull_from(data) for data in listed]
        if not with_posts:
            return Recent([], pulls)
        updated = (data for data in listed if time_of(data["updatedAt"]) >= since)
        ids = [id for data in updated for id in self._review_ids(data, since)]
        reviews = [post for post in self._reviews_with(ids) if post.updated_at >= since]
        return Recent([*self._comments_since(since), *map(graphql.issue_from, issues), *reviews], pulls)

    def _review_ids(self, pull: Json, since: str) -> list[str]:
        """Returns the ids of the reviews that changed since a time, or of all if they overflow a page."""
        if pull["reviews"]["pageInfo"]["hasNextPage"]:
            return [data["node_id"] for data in self._listed_reviews(pull["number"])]
        sent = (each for each in pull["reviews"]["nodes"] if each and each["submittedAt"])
        return [each["id"] for each in sent if time_of(max(each["updatedAt"], each["submittedAt"])) >= since]

    def _reviews_with(self, ids: Sequence[str]) -> list[Post]:
        found = self._graphql.nodes(graphql.REVIEWS, ids)
        return [graphql.review_from(data) for data in found if data["submittedAt"]]

    def _reviews_as_posts(self, number: int, listed: list[Json]) -> list[Post]:
        return self._reviews_with([data["node_id"] for data in listed])

    def pushes(self, pulls: Sequence[Pull]) -> dict[int, Pushes]:
        found = {}
        for data in self._graphql.nodes(graphql.BRANCHES, [pull.node for pull in pulls]):
            events = [each for each in data["timelineItems"]["nodes"] if "createdAt" in each]
            dated = [(time_of(each["createdAt"]), each["__typename"]) for each in events]
            ready_at = [at for at, kind in dated if kind != "ConvertToDraftEvent"]
            drafted_at = [at for at, kind in dated if kind == "ConvertToDraftEvent"]
            heads, is_whole = self._heads_of(data)
            found[data["number"]] = Pushes(heads, ready_at, is_whole, drafted_at)
        return found

    def _heads_of(self, pull: Json) -> tuple[list[Push], bool]:
        """Returns a branch's pushes, from its own repository's log, and whether none is missing."""
        head, fork = pull["headRefOid"], pull["headRepository"]
        if pull["commits"]["totalCount"] == 1 and not pull["timelineItems"]["nodes"]:  # as it was opened
            return [Push(head, time_of(pull["createdAt"]))], True
        log: Json = []
        if fork:  # unless it is deleted
            path, ref = f"/repos/{fork['nameWithOwner']}/activity", f"refs/heads/{pull['headRefName']}"
            log = self.http.get(path, missing=(403, 404, 422), ref=ref, per_page=LOG_PAGE) or []
        pushed = (each for each in log[::-1] if each["after"].strip("0"))  # a deletion has only zeros
        heads = [Push(each["after"], time_of(each["timestamp"])) for each in pushed]
        if any(push.commit == head for push in heads):
            return heads, len(log) < LOG_PAGE
        return [*heads, Push(head, time_of(pull["updatedAt"]), is_exact=False)], False

    def edits(self, posts: Sequence[Post], if_unsure: bool = True) -> dict[str, str | None]:
        if not self._graphql.has_token:
            return {post.key: None for post in posts if post.was_updated and if_unsure}
        found = self._graphql.nodes(graphql.EDITS, [post.node for post in posts])
        by_node, result = {data["id"]: graphql.edits_from(data) for data in found}, dict[str, str | None]()
        for post in posts:
            edits = by_node.get(post.node)
            if edits is None or any(editor.id != post.author.id for _, editor in edits):
                result[post.key] = None
            elif edits:
                result[post.key] = max(post.at, *(time for time, _ in edits))
        return result

    def examine(self, branch: str, takes_comments: bool) -> Iterator[Diagnosis]:
        found = self._graphql.repository(graphql.ISSUE_POLICY) if self._graphql.has_token else {}
        issue_policy = found.get("issueCreationPolicy") or "ALL"
        return examine(self.http, self.path, self.about, branch, takes_comments, issue_policy)


def api_addresses(site: str) -> tuple[str, str]:
    """Returns the addresses of a site's REST and GraphQL interfaces."""
    if site == "https://github.com":
        return "https://api.github.com", "https://api.github.com/graphql"
    return f"{site}/api/v3", f"{site}/api/graphql"
