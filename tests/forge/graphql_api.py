"""The stand-in's GraphQL. Where GitHub's published schema is installed, every query runs against it."""

import json
from functools import cache
from pathlib import Path

import graphql

from forge import tools
from forge.standin import NAME, OWNER, PullRequest

REPOSITORY_NODE = "R_game"


@cache
def schema():
    """None where it is not installed. The stand-in then runs unchecked, and one test says so."""
    path = tools.find("graphql")
    if path is None:
        return None
    described = json.loads(Path(path).read_bytes())
    return graphql.build_client_schema(described.get("data", described), assume_valid=True)


@cache
def parsed(query):
    document = graphql.parse(query)
    if schema():
        faults = graphql.validate(schema(), document)
        assert not faults, faults
    return document


def actor(user):
    if user.get("is_deleted"):
        return None
    return {
        "__typename": user["type"],
        "login": user["login"].removesuffix("[bot]"),
        "databaseId": user["id"],
    }


def connection(items):
    def page(info, first=None, last=None, after=None, **filters):
        assert 1 <= (first or last) <= 100
        start = int(after or 0) if first else max(len(items) - last, 0)
        end = start + (first or last)
        more = {"hasNextPage": len(items) > end, "endCursor": str(end)}
        return {"nodes": items[start:end], "pageInfo": more, "totalCount": len(items)}

    return page


def written_node(kind, id, post):
    return {
        **{"__typename": kind, "id": id, "author": actor(post.user), "body": post.body},
        **{"lastEditedAt": post.edited_at, "editor": post.editor and actor(post.editor)},
        **{"createdAt": post.created_at, "updatedAt": post.updated_at},
    }


def comment_node(comment):
    return written_node("IssueComment", f"IC_{comment.id}", comment) | {"fullDatabaseId": str(comment.id)}


def review_node(review):
    on_lines = [{"__typename": "PullRequestReviewComment", "body": body} for body in review.on_lines]
    return written_node("PullRequestReview", f"PRR_{review.id}", review) | {
        **{"fullDatabaseId": str(review.id), "submittedAt": review.created_at},
        **{"pullRequest": {"number": review.thread}, "comments": connection(on_lines)},
    }


def thread_node(hub, thread):
    shared = {"number": thread.number, "title": thread.title, "closedAt": thread.closed_at}
    if not isinstance(thread, PullRequest):
        groups = [{"content": each.upper(), "viewerHasReacted": True} for each in thread.reactions]
        own = {"closed": not thread.is_open, "reactionGroups": groups}
        return written_node("Issue", f"I_{thread.number}", thread) | shared | own
    state = "OPEN" if thread.is_open else "MERGED" if thread.merged_at else "CLOSED"
    fork = {"nameWithOwner": f"{thread.fork_owner['login']}/{NAME}"} if thread.has_fork else None
    return (
        written_node("PullRequest", f"PR_{thread.number}", thread)
        | shared
        | {
            **{"state": state, "isDraft": thread.draft, "mergedAt": thread.merged_at},
            "mergeCommit": thread.merge and {"oid": thread.merge},
            **{
                "baseRefName": thread.base,
                "baseRepository": {"id": REPOSITORY_NODE},
                "headRefOid": thread.head,
            },
            **{"headRefName": f"move-{thread.number}", "headRepository": fork},
            "isCrossRepository": thread.fork_owner is not hub.user(OWNER),
            "headRepositoryOwner": (owner := actor(thread.fork_owner)) and owner | {"__typename": "User"},
            "comments": connection([comment_node(each) for each in thread.comments if hub.shows(each)]),
            "reviews": connection([review_node(each) for each in thread.reviews if hub.shows(each)]),
            "commits": connection([{}] * thread.commits),
            "timelineItems": connection(
                [{"__typename": kind, "createdAt": at} for kind, at in thread.timeline]
            ),
        }
    )


def root(hub, missing):
    def pulls(is_wanted):
        found = (pull for pull in hub.pulls.values() if hub.shows(pull) and is_wanted(pull))
        return connection([thread_node(hub, pull) for pull in found])

    def by_state(info, states, orderBy=None, **paging):
        found = [
            pull for pull in hub.pulls.values() if hub.shows(pull) and pull.is_open == ("OPEN" in states)
        ]
        if orderBy:
            assert orderBy == {"field": "UPDATED_AT", "direction": "DESC"}
            found.sort(key=lambda pull: pull.updated_at, reverse=True)
        return connection([thread_node(hub, pull) for pull in found])(info, **paging)

    def issues(info, filterBy, **paging):
        found = (
            each
            for each in hub.shown()
            if each.number not in hub.pulls and each.updated_at >= filterBy["since"]
        )
        return connection([thread_node(hub, issue) for issue in found])(info, **paging)

    def commit(info, oid, **defaults):
        behind = pulls(lambda pull: oid in pull.landed and hub.now >= hub.lookups_from)
        return {"__typename": "Commit", "associatedPullRequests": behind}

    def repository(info, owner, name, **defaults):
        found = {"id": REPOSITORY_NODE, "pullRequests": by_state, "issues": issues, "object": commit}
        found["issueCreationPolicy"] = hub.settings.get("issue_policy", "ALL")
        return found if f"{owner}/{name}" == hub.name else missing.append(name)

    def nodes(info, ids):
        assert len(ids) <= 100
        known = [*map(comment_node, hub.all_comments()), *(thread_node(hub, each) for each in hub.shown())]
        known += [
            review_node(each) for pull in hub.pulls.values() for each in pull.reviews if hub.shows(each)
        ]
        by_id = {node["id"]: node for node in known}
        return [by_id.get(id) or missing.append(id) for id in ids]

    return {"repository": repository, "nodes": nodes}


def answer(hub, body):
    document, missing = parsed(body["query"]), []
    if schema():
        result = graphql.execute(schema(), document, root(hub, missing), variable_values=body["variables"])
        assert not result.errors, result.errors
        data = result.data
    else:
        operation, *rest = document.definitions
        fragments = {fragment.name.value: fragment for fragment in rest}
        data = selected(root(hub, missing), operation.selection_set, fragments, body["variables"])
    errors = [{"type": "NOT_FOUND", "message": f"Could not resolve {each}"} for each in missing]
    return {"data": data} | ({"errors": errors} if errors else {})


def selected(value, selection, fragments, variables):
    """What a query picks from a value, with no schema to say what is allowed."""
    if isinstance(value, list):
        return [selected(item, selection, fragments, variables) for item in value]
    if value is None or selection is None:
        return value
    picked = {}
    for node in selection.selections:
        if not isinstance(node, graphql.FieldNode):
            fragment = fragments[node.name.value] if isinstance(node, graphql.FragmentSpreadNode) else node
            if fragment.type_condition.name.value in ("Actor", "Comment", value["__typename"]):
                picked |= selected(value, fragment.selection_set, fragments, variables)
            continue
        field = value.get(node.name.value)
        if callable(field):
            given = {
                each.name.value: graphql.value_from_ast_untyped(each.value, variables) or None
                for each in node.arguments
            }
            field = field(None, **given)
        picked[(node.alias or node.name).value] = selected(field, node.selection_set, fragments, variables)
    return picked
