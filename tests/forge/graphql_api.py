"""The stand-in's GraphQL. Where GitHub's published schema is installed, every query runs against it."""

import json
from functools import cache
from pathlib import Path

import graphql

from forge import tools
from forge.standin import OWNER, PullRequest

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
    def page(info, first, after=None, **filters):
        assert 1 <= first <= 100
        start = int(after or 0)
        more = {"hasNextPage": len(items) > start + first, "endCursor": str(start + first)}
        return {"nodes": items[start : start + first], "pageInfo": more}

    return page


def comment_node(comment):
    return {
        **{"__typename": "IssueComment", "id": f"IC_{comment.id}", "fullDatabaseId": str(comment.id)},
        **{"author": actor(comment.user), "body": comment.body, "lastEditedAt": comment.edited_at},
        **{"createdAt": comment.created_at, "updatedAt": comment.updated_at},
    }


def thread_node(hub, thread):
    if not isinstance(thread, PullRequest):
        return {"__typename": "Issue", "id": f"I_{thread.number}", "lastEditedAt": thread.edited_at}
    state = "OPEN" if thread.is_open else "MERGED" if thread.merged_at else "CLOSED"
    return {
        **{"__typename": "PullRequest", "id": f"PR_{thread.number}", "number": thread.number},
        **{"state": state, "isDraft": thread.draft, "author": actor(thread.user)},
        **{"createdAt": thread.created_at, "mergedAt": thread.merged_at},
        "mergeCommit": thread.merge and {"oid": thread.merge},
        **{"baseRefName": thread.base, "baseRepository": {"id": REPOSITORY_NODE}, "headRefOid": thread.head},
        "isCrossRepository": thread.fork_owner is not hub.user(OWNER),
        "headRepositoryOwner": (owner := actor(thread.fork_owner)) and owner | {"__typename": "User"},
        "comments": connection([comment_node(each) for each in thread.comments if hub.shows(each)]),
    }


def root(hub, missing):
    def pulls(is_wanted):
        found = (pull for pull in hub.pulls.values() if hub.shows(pull) and is_wanted(pull))
        return connection([thread_node(hub, pull) for pull in found])

    def commit(info, oid, **defaults):
        behind = pulls(lambda pull: oid in pull.landed and hub.now >= hub.lookups_from)
        return {"__typename": "Commit", "associatedPullRequests": behind}

    def repository(info, owner, name, **defaults):
        found = {"id": REPOSITORY_NODE, "pullRequests": pulls(lambda pull: pull.is_open), "object": commit}
        found["issueCreationPolicy"] = hub.settings.get("issue_policy", "ALL")
        return found if f"{owner}/{name}" == hub.name else missing.append(name)

    def nodes(info, ids):
        assert len(ids) <= 100
        known = [*map(comment_node, hub.all_comments()), *(thread_node(hub, each) for each in hub.shown())]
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
            picked |= selected(value, fragment.selection_set, fragments, variables)
            continue
        field = value.get(node.name.value)
        if callable(field):
            given = {
                each.name.value: graphql.value_from_ast_untyped(each.value, variables)
                for each in node.arguments
            }
            field = field(None, **given)
        picked[node.name.value] = selected(field, node.selection_set, fragments, variables)
    return picked
