"""What the referee asks of GitHub's GraphQL: what REST does not tell, or tells only one thread at a time."""

from collections.abc import Iterator, Sequence

from nomic_ledger.forge.hosts.port import DELETED, Account, ForgeError, Post, Pull
from nomic_ledger.forge.hosts.rest import time_of
from nomic_ledger.forge.hosts.transport import LATER, Json, Transport, json_of

MOST_NODES = 100
PULL = """
fragment account on Actor { __typename login ... on User { databaseId } ... on Bot { databaseId } }
fragment pull on PullRequest {
  number state isDraft createdAt mergedAt mergeCommit { oid } baseRefName headRefOid isCrossRepository
  author { ...account }
  headRepositoryOwner { login }
}
"""
OPEN_PULLS = """
query ($owner: String!, $name: String!, $after: String) {
  repository(owner: $owner, name: $name) {
    pullRequests(states: OPEN, first: 50, after: $after) {
      pageInfo { hasNextPage endCursor }
      nodes {
        ...pull
        comments(first: 30) {
          pageInfo { hasNextPage }
          nodes { id fullDatabaseId body createdAt updatedAt author { ...account } }
        }
      }
    }
  }
}
"""
PULLS_BEHIND = """
query ($owner: String!, $name: String!, $commit: GitObjectID!) {
  repository(owner: $owner, name: $name) {
    id
    object(oid: $commit) {
      ... on Commit { associatedPullRequests(first: 100) { nodes { ...pull baseRepository { id } } } }
    }
  }
}
"""
MERGE_COMMITS = "query ($ids: [ID!]!) { nodes(ids: $ids) { ... on PullRequest { id mergeCommit { oid } } } }"
EDITS = "query ($ids: [ID!]!) { nodes(ids: $ids) { ... on Comment { id lastEditedAt } } }"
ISSUE_POLICY = """
query ($owner: String!, $name: String!) { repository(owner: $owner, name: $name) { issueCreationPolicy } }
"""


class GraphQL:
    def __init__(self, http: Transport, address: str, repository: str) -> None:
        self._http, self._address = http, address
        self._owner, self._name = repository.split("/")

    def _ask(self, query: str, **variables: object) -> Json:
        body = {"query": query, "variables": variables}
        reply = json_of(self._http.send("POST", self._address, json=body, is_write=False))
        # What is deleted or hidden comes back as null, with an error beside it.
        errors = [error["message"] for error in reply.get("errors", ()) if error.get("type") != "NOT_FOUND"]
        if errors or not reply.get("data"):
            raise ForgeError(f"The forge refused a GraphQL query: {' '.join(errors)[:200]} {LATER}")
        return reply["data"]

    def _ask_repository(self, query: str, **variables: object) -> Json:
        found = self._ask(query + PULL, owner=self._owner, name=self._name, **variables)["repository"]
        if found is None:
            raise ForgeError(f"The forge has no {self._owner}/{self._name} that this token can see.", 404)
        return found

    def _nodes(self, query: str, ids: Sequence[str]) -> Iterator[Json]:
        for start in range(0, len(ids), MOST_NODES):
            yield from filter(None, self._ask(query, ids=ids[start : start + MOST_NODES])["nodes"])

    def open_pulls(self) -> Iterator[Pull]:
        after = None
        while True:
            page = self._ask_repository(OPEN_PULLS, after=after)["pullRequests"]
            yield from map(_pull_from, filter(None, page["nodes"]))
            if not page["pageInfo"]["hasNextPage"]:
                return
            after = page["pageInfo"]["endCursor"]

    def pulls_behind(self, commit: str) -> list[Pull]:
        repository = self._ask_repository(PULLS_BEHIND, commit=commit)
        found = repository["object"]["associatedPullRequests"]["nodes"] if repository["object"] else []
        # A fork's pull requests can be listed too, and their numbers mean nothing here.
        ours = (data for data in found if data and data["baseRepository"] == {"id": repository["id"]})
        return [_pull_from(data) for data in ours if data["mergedAt"]]

    def issue_policy(self) -> str:
        found = self._ask(ISSUE_POLICY, owner=self._owner, name=self._name)["repository"] or {}
        return found.get("issueCreationPolicy") or "ALL"

    def merge_commits(self, ids: Sequence[str]) -> dict[str, str]:
        found = self._nodes(MERGE_COMMITS, ids)
        return {data["id"]: data["mergeCommit"]["oid"] for data in found if data["mergeCommit"]}

    def never_edited(self, ids: Sequence[str]) -> set[str]:
        return {data["id"] for data in self._nodes(EDITS, ids) if data["lastEditedAt"] is None}


def _account_from(actor: Json) -> Account:
    if not actor or not actor.get("databaseId") or actor["login"] == DELETED.login:
        return DELETED
    is_bot = actor["__typename"] == "Bot"
    return Account(actor["databaseId"], f"{actor['login']}[bot]" if is_bot else actor["login"], is_bot)


def _pull_from(data: Json) -> Pull:
    author, owner, comments = _account_from(data["author"]), data["headRepositoryOwner"], data.get("comments")
    login = data["author"] and data["author"]["login"]  # as GraphQL spells it, without a bot's suffix
    has_all_comments = comments and not comments["pageInfo"]["hasNextPage"]
    return Pull(
        number=data["number"],
        author=author,
        base=data["baseRefName"],
        head=data["headRefOid"],
        is_open=data["state"] == "OPEN",
        is_draft=data["isDraft"],
        is_borrowed=bool(data["isCrossRepository"] and owner and owner["login"] != login),
        created_at=time_of(data["createdAt"]),
        merged_at=time_of(data["mergedAt"]) if data["mergedAt"] else None,
        merge=data["mergeCommit"]["oid"] if data["mergeCommit"] else None,
        comments=_comments_from(data["number"], comments["nodes"]) if has_all_comments else None,
    )


def _comments_from(thread: int, listed: list[Json]) -> tuple[Post, ...]:
    return tuple(
        Post(
            thread=thread,
            comment=int(data["fullDatabaseId"]),
            author=_account_from(data["author"]),
            body=data["body"],
            at=time_of(data["createdAt"]),
            was_updated=data["updatedAt"] != data["createdAt"],
            node=data["id"],
        )
        for data in filter(None, listed)
    )
