"""GitHub's GraphQL, which tells what REST does not, or tells only one thread at a time."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from nomic_ledger.forge.hosts.forge import REACTION
from nomic_ledger.forge.hosts.port import DELETED, Account, ForgeError, Post, Pull
from nomic_ledger.forge.hosts.transport import LATER, Json, Transport, json_of, time_of

MOST_NODES = 100
ACCOUNT = """
fragment account on Actor { __typename login ... on User { databaseId } ... on Bot { databaseId } }
"""
PULL = """
fragment pull on PullRequest {
  id number state isDraft createdAt updatedAt closedAt mergedAt mergeCommit { oid }
  baseRefName headRefOid isCrossRepository
  author { ...account }
  headRepositoryOwner { login }
}
"""
COMMENTS = """
fragment comments on PullRequest {
  comments(first: 30) {
    pageInfo { hasNextPage }
    nodes { id fullDatabaseId body createdAt updatedAt author { ...account } }
  }
}
"""
OPEN_PULLS = """
query ($owner: String!, $name: String!, $after: String) {
  repository(owner: $owner, name: $name) {
    pullRequests(states: OPEN, first: 50, after: $after) {
      pageInfo { hasNextPage endCursor }
      nodes { ...pull ...comments }
    }
  }
}
"""
RECENT = """
query ($owner: String!, $name: String!, $since: DateTime!, $open: String, $closed: String, $issues: String) {
  repository(owner: $owner, name: $name) {
    open: pullRequests(states: OPEN, first: 50, after: $open) {
      pageInfo { hasNextPage endCursor }
      nodes { ...pull ...comments ...reviews }
    }
    closed: pullRequests(
      states: [MERGED, CLOSED], orderBy: { field: UPDATED_AT, direction: DESC }, first: 30, after: $closed
    ) {
      pageInfo { hasNextPage endCursor }
      nodes { ...pull ...reviews }
    }
    issues(filterBy: { since: $since }, first: 100, after: $issues) {
      pageInfo { hasNextPage endCursor }
      nodes {
        id number title body closed createdAt updatedAt author { ...account }
        reactionGroups { content viewerHasReacted }
      }
    }
  }
}
fragment reviews on PullRequest {
  reviews(first: 100) { pageInfo { hasNextPage } nodes { id submittedAt updatedAt } }
}
"""
REVIEWS = """
query ($ids: [ID!]!) {
  nodes(ids: $ids) {
    ... on PullRequestReview {
      id fullDatabaseId body submittedAt updatedAt author { ...account } pullRequest { number }
      comments(first: 50) { nodes { body } }
    }
  }
}
"""
BRANCHES = """
query ($ids: [ID!]!) {
  nodes(ids: $ids) {
    ... on PullRequest {
      number createdAt updatedAt headRefOid headRefName headRepository { nameWithOwner }
      commits(first: 1) { totalCount }
      timelineItems(
        itemTypes: [
          HEAD_REF_FORCE_PUSHED_EVENT, READY_FOR_REVIEW_EVENT, REOPENED_EVENT, BASE_REF_CHANGED_EVENT,
          CONVERT_TO_DRAFT_EVENT
        ]
        last: 100
      ) {
        nodes {
          __typename
          ... on ReadyForReviewEvent { createdAt }
          ... on ConvertToDraftEvent { createdAt }
          ... on ReopenedEvent { createdAt }
          ... on BaseRefChangedEvent { createdAt }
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
EDITS = """
query ($ids: [ID!]!) {
  nodes(ids: $ids) {
    ... on Comment { id ...edit }
    ... on PullRequestReview { comments(first: 50) { nodes { ...edit } } }
  }
}
fragment edit on Comment { lastEditedAt editor { ...account } }
"""
ISSUE_POLICY = """
query ($owner: String!, $name: String!) { repository(owner: $owner, name: $name) { issueCreationPolicy } }
"""


class GraphQL:
    def __init__(self, http: Transport, address: str, repository: str, has_token: bool) -> None:
        self._http, self._address, self.has_token = http, address, has_token
        self._owner, self._name = repository.split("/")

    def _ask(self, query: str, **variables: object) -> Json:
        for use, fragment in (("...comments", COMMENTS), ("...pull", PULL), ("...account", ACCOUNT)):
            if use in query:
                query += fragment
        body = {"query": query, "variables": variables}
        reply = json_of(self._http.send("POST", self._address, json=body, is_write=False))
        # What is deleted or hidden comes back as null, with an error beside it.
        errors = [error["message"] for error in reply.get("errors", ()) if error.get("type") != "NOT_FOUND"]
        if errors or not reply.get("data"):
            raise ForgeError(f"The forge refused a GraphQL query: {' '.join(errors)[:200]} {LATER}")
        return reply["data"]

    def repository(self, query: str, **variables: object) -> Json:
        found = self._ask(query, owner=self._owner, name=self._name, **variables)["repository"]
        if found is None:
            raise ForgeError(f"The forge has no {self._owner}/{self._name} that this token can see.", 404)
        return found

    def nodes(self, query: str, ids: Sequence[str]) -> Iterator[Json]:
        """Yields those that are still shown. Without a token, none is."""
        for start in range(0, len(ids), MOST_NODES) if self.has_token else ():
            yield from filter(None, self._ask(query, ids=ids[start : start + MOST_NODES])["nodes"])

    def open_pulls(self) -> Iterator[Json]:
        after = None
        while True:
            page = self.repository(OPEN_PULLS, after=after)["pullRequests"]
            yield from filter(None, page["nodes"])
            if not page["pageInfo"]["hasNextPage"]:
                return
            after = page["pageInfo"]["endCursor"]

    def recent(self, since: str) -> tuple[list[Json], list[Json]]:
        """Returns the pull requests that are open or were updated since a time, and the issues that were."""
        cursors: dict[str, str | None] = dict.fromkeys(("open", "closed", "issues"))
        pulls, issues = dict[int, Json](), dict[int, Json]()
        while cursors:
            pages = self.repository(RECENT, since=since, **cursors)
            for name in list(cursors):
                nodes, more = list(filter(None, pages[name]["nodes"])), pages[name]["pageInfo"]
                wanted = [data for data in nodes if name == "open" or time_of(data["updatedAt"]) >= since]
                found = issues if name == "issues" else pulls
                found |= {data["number"]: data for data in wanted}
                cursors[name] = more["endCursor"]
                if not more["hasNextPage"] or len(wanted) < len(nodes):
                    del cursors[name]
        return [pulls[number] for number in sorted(pulls)], list(issues.values())


def _account_from(actor: Json) -> Account:
    if not actor or not actor.get("databaseId") or actor["login"] == DELETED.login:
        return DELETED
    is_bot = actor["__typename"] == "Bot"
    return Account(actor["databaseId"], f"{actor['login']}[bot]" if is_bot else actor["login"], is_bot)


def pull_from(data: Json) -> Pull:
    author, owner, page = _account_from(data["author"]), data["headRepositoryOwner"], data.get("comments")
    login = data["author"] and data["author"]["login"]  # as GraphQL spells it, without a bot's suffix
    comments = None
    if page and not page["pageInfo"]["hasNextPage"]:
        comments = tuple(_post_from(data["number"], each) for each in page["nodes"] if each)
    return Pull(
        number=data["number"],
        author=author,
        base=data["baseRefName"],
        head=data["headRefOid"],
        is_open=data["state"] == "OPEN",
        is_draft=data["isDraft"],
        is_borrowed=bool(data["isCrossRepository"] and owner and owner["login"] != login),
        created_at=time_of(data["createdAt"]),
        updated_at=time_of(data["updatedAt"]),
        closed_at=time_of(data["closedAt"]) if data["closedAt"] else None,
        node=data["id"],
        merged_at=time_of(data["mergedAt"]) if data["mergedAt"] else None,
        merge=data["mergeCommit"]["oid"] if data["mergeCommit"] else None,
        comments=comments,
    )


def _post_from(thread: int, data: Json) -> Post:
    """Returns a comment, or what an issue or a review has in common with one."""
    return Post(
        thread=thread,
        comment=int(data["fullDatabaseId"]) if "fullDatabaseId" in data else None,
        author=_account_from(data["author"]),
        body=data["body"],
        at=time_of(data.get("submittedAt") or data["createdAt"]),
        updated_at=time_of(data["updatedAt"]),
        node=data["id"],
    )


def issue_from(data: Json) -> Post:
    own_reactions = [each["content"] for each in data["reactionGroups"] or () if each["viewerHasReacted"]]
    return replace(
        _post_from(data["number"], data),
        is_acknowledged=REACTION.upper() in own_reactions,
        is_open_issue=not data["closed"],
        title=data["title"],
    )


def review_from(data: Json) -> Post:
    post = _post_from(data["pullRequest"]["number"], data)
    body = "\n\n".join(each["body"] for each in (data, *data["comments"]["nodes"]) if each)
    return replace(post, body=body, updated_at=max(post.at, post.updated_at), is_review=True)


def edits_from(data: Json) -> list[tuple[str, Account]]:
    """Returns when each edited part of a post was last edited, and by whom."""
    parts = (data, *data.get("comments", {}).get("nodes", ()))
    edited = (part for part in parts if part and part["lastEditedAt"])
    return [(time_of(part["lastEditedAt"]), _account_from(part["editor"])) for part in edited]
