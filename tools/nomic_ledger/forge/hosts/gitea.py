"""Gitea, behind the port: a real forge that tests can start."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, cached_property
from typing import ClassVar
from urllib.parse import quote

import httpx

from nomic_ledger.forge.hosts.forge import GONE, Forge, account_from, pull_from
from nomic_ledger.forge.hosts.port import Account, Diagnosis, Post, Pull, Push, Pushes, Recent
from nomic_ledger.forge.hosts.transport import Json, Transport, time_of
from nomic_ledger.game.state.times import seconds_between

LAG = 5
DRAFT = ("WIP:", "[WIP]")  # how a draft's title starts


class Gitea(Forge):
    PAGE: ClassVar = {"limit": 50}
    LATEST_FIRST: ClassVar = {"sort": "recentupdate"}
    BY_AUTHOR = "created_by"
    MERGE_METHODS: ClassVar = {
        "merge": "allow_merge_commits",
        "squash": "allow_squash_merge",
        "rebase": "allow_rebase",
    }
    grace = 2  # Gitea dates a merge after it has moved the branch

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
        """Returns the pull request that made a commit. Of a rebase, Gitea knows only the last commit."""
        data = self.http.get(f"{self.path}/commits/{commit}/pull", missing=[404])
        return [self._as_merged(pull_from(data))] if data else []

    def pull(self, number: int) -> Pull | None:
        pull = super().pull(number)
        return pull and self._as_merged(pull)

    def _as_merged(self, pull: Pull) -> Pull:
        """Returns a pull request with the head that was merged, where Gitea gives its branch's of today."""
        path = f"{self.path}/git/refs/pull/{pull.number}/head"
        refs = self.http.get(path, missing=[404]) if pull.merge else []
        return replace(pull, head=refs[0]["object"]["sha"]) if refs else pull

    def has_settled(self, branch: str, commits: Sequence[str], now: str) -> bool:
        self.repository()
        return seconds_between(time_of(self.about["updated_at"]), now) >= LAG

    def _merge(self, pull: Pull, method: str, message: str, allow: list[int]) -> httpx.Response:
        body = {"Do": method, "head_commit_id": pull.head, "MergeTitleField": message}
        return self.http.send("POST", f"{self.path}/pulls/{pull.number}/merge", json=body, allow=allow)

    def recent(self, since: str, with_posts: bool) -> Recent:
        closed = map(self._as_merged, self.closed_pulls(since))
        pulls = list({pull.number: pull for pull in (*self.open_pulls(), *closed)}.values())
        if not with_posts:
            return Recent([], pulls)
        posts = self.posts_since(since)
        for number in (pull.number for pull in pulls if pull.updated_at >= since):
            listed = [data for data in self._listed_reviews(number) if time_of(data["updated_at"]) >= since]
            posts += self._reviews_as_posts(number, listed)
        return Recent(posts, pulls)

    def _reviews_as_posts(self, number: int, listed: list[Json]) -> list[Post]:
        posts = []
        for data in (each for each in listed if each["state"] not in ("PENDING", "REQUEST_REVIEW")):
            path = f"{self.path}/pulls/{number}/reviews/{data['id']}/comments"
            on_lines = self.http.get(path) if data["comments_count"] else []
            body, at = "\n\n".join(each["body"] for each in (data, *on_lines)), time_of(data["submitted_at"])
            edits = (
                time_of(each["updated_at"]) for each in on_lines if each["updated_at"] != each["created_at"]
            )
            author = account_from(data["user"])
            posts.append(Post(number, data["id"], author, body, at, max([at, *edits]), is_review=True))
        return posts

    def pushes(self, pulls: Sequence[Pull]) -> dict[int, Pushes]:
        return {pull.number: self._pushes_to(pull) for pull in pulls}

    def _pushes_to(self, pull: Pull) -> Pushes:
        """Returns the pushes that Gitea noted on the thread. A forced one wipes out those before it."""
        events = self.http.get(f"{self.path}/issues/{pull.number}/timeline", missing=GONE) or []
        notes = [(json.loads(each["body"]), each) for each in events if each["type"] == "pull_push"]
        heads = [
            Push(note["commit_ids"][-1], time_of(event["created_at"]))
            for note, event in notes
            if note["commit_ids"]
        ]
        is_whole = not any(note["is_force_push"] for note, _ in notes)
        if heads and is_whole and seconds_between(pull.created_at, heads[0].at) <= LAG:
            heads[0] = heads[0]._replace(at=pull.created_at)  # the first note follows the opening by a moment
        ready_at, drafted_at = [], []
        for event in events:
            was_draft, is_draft = (event[key].upper().startswith(DRAFT) for key in ("old_title", "new_title"))
            if event["type"] in ("reopen", "change_target_branch") or (was_draft and not is_draft):
                ready_at.append(time_of(event["created_at"]))
            elif is_draft and not was_draft:
                drafted_at.append(time_of(event["created_at"]))
        return Pushes(heads, ready_at, is_whole, drafted_at)

    def edits(self, posts: Sequence[Post], if_unsure: bool = True) -> dict[str, str | None]:
        """Returns the edited posts, all with no time, since Gitea names no editor."""
        edits_in = cache(self._edits_in)

        def is_edited(post: Post) -> bool:
            if post.is_review or (post.was_updated and post.comment is not None):
                return post.was_updated
            edits = edits_in(post.thread)
            return post.was_updated and if_unsure if edits is None else str(post.comment or 0) in edits

        return {post.key: None for post in posts if is_edited(post)}

    def _edits_in(self, thread: int) -> set[str] | None:
        """Returns the ids of a thread's edited comments, with 0 for its body. None if it is private."""
        address = f"{self._web}/issues/{thread}/content-history/overview"
        try:
            return set(self.http.send("GET", address, allow=range(400, 500)).json()["editedHistoryCountMap"])
        except (ValueError, LookupError, TypeError):
            return None

    def examine(self, branch: str, takes_comments: bool) -> Iterator[Diagnosis]:
        if not self.about["has_pull_requests"]:
            yield Diagnosis("wrong", "Pull requests are off. Enable them in Settings > Repository.")
        if takes_comments and not self.about["has_issues"]:
            yield Diagnosis("wrong", "Issues are off. Enable them in Settings > Repository.")
        if takes_comments and self.about["private"]:
            yield Diagnosis(
                "advice",
                "A private repository does not tell whether an issue was edited, so a move's issue "
                "is refused if anyone comments on it before the referee has read it.",
            )
        if self.about.get("has_actions"):
            yield Diagnosis(
                "wrong",
                "Actions are on, so GitHub's workflows queue here and keep pull requests pending. "
                "Switch Actions off in Settings > Repository.",
            )
        found = self.http.get(f"{self.path}/branches/{quote(branch)}", missing=[404])
        if found and found["user_can_push"]:
            yield Diagnosis("ok", "This token can push the tally.")
        else:
            yield Diagnosis("wrong", f"This token cannot push to {branch}. Use one of an account that can.")
        yield Diagnosis("advice", "The workflows are GitHub's. On Gitea, keep `nomic host` running.")
