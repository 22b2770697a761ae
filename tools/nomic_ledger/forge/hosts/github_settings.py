"""The settings of a GitHub repository that a game depends on, and where to change each."""

from collections.abc import Iterator
from urllib.parse import quote

from nomic_ledger.forge.hosts.port import Diagnosis
from nomic_ledger.forge.hosts.transport import TOKEN_VARIABLE, Json, Transport

WORKFLOWS = ("pull-request.yml", "vote.yml", "check.yml", "tally.yml", "schedule.yml", "publish.yml")
# What starts them.
EVENTS = {
    *("pull_request", "pull_request_review", "issues", "issue_comment"),
    *("push", "schedule", "workflow_call", "workflow_dispatch", "workflow_run"),
}
UNREADABLE = (401, 403, 404)
APPROVAL_POLICY = "first_time_contributors_new_to_github"
BLOCKING_RULES = {
    "code_scanning",
    "commit_author_email_pattern",
    "commit_message_pattern",
    "committer_email_pattern",
    "merge_queue",
    "pull_request",
    "required_deployments",
    "required_signatures",
    "required_status_checks",
    "update",
    "workflows",
}
BLOCKING_PROTECTIONS = ("required_pull_request_reviews", "required_status_checks", "restrictions")


def examine(
    http: Transport, path: str, about: Json, branch: str, takes_comments: bool, issue_policy: str
) -> Iterator[Diagnosis]:
    if http.sunset:
        yield Diagnosis(
            "advice",
            f"GitHub ends the version of its API that this engine uses on {http.sunset}, and the game stops "
            "then. Before that, install the latest nomic-ledger, run `nomic upgrade`, and push.",
        )
    yield from _ways_in(about, takes_comments, issue_policy)
    yield from _actions(http, path)
    if not about["private"]:  # a private repository has neither setting, and refuses to be asked
        yield from _interaction_limits(http, path)
        yield from _approval(http, path)
    yield from _policies(http, path)
    yield from _workflows(http, path)
    yield _pages(http, path, about)
    yield from _protection(http, path, about, branch)


def _ways_in(about: Json, takes_comments: bool, issue_policy: str) -> Iterator[Diagnosis]:
    where = "Settings > General > Features"
    if not about.get("has_pull_requests", True):
        yield Diagnosis("wrong", f"Pull requests are off. Enable them in {where}.")
    elif about.get("pull_request_creation_policy", "all") != "all":
        yield Diagnosis("wrong", f"Only collaborators can open a pull request. In {where}, allow all users.")
    if takes_comments and not about["has_issues"]:
        yield Diagnosis("wrong", f"Issues are off, so no move can be sent in one. Enable them in {where}.")
    elif takes_comments and issue_policy != "ALL":
        yield Diagnosis("wrong", f"Only collaborators can open an issue. In {where}, allow all users.")
    if about["private"] or not about.get("allow_forking", True):
        yield Diagnosis("advice", "Strangers cannot fork it, so only those whom you invite can play.")
    if not about.get("allow_merge_commit", True):
        yield Diagnosis(
            "advice",
            "Merge commits are off, so a player who reuses a branch meets conflicts. "
            "Allow them in Settings > General > Pull Requests.",
        )


def _interaction_limits(http: Transport, path: str) -> Iterator[Diagnosis]:
    limits = http.get(f"{path}/interaction-limits", missing=UNREADABLE)
    if limits is None:
        yield _unread("The interaction limits")
    elif limits:
        yield Diagnosis(
            "advice" if limits["limit"] == "existing_users" else "wrong",
            f"Until {limits['expires_at']}, comments, issues and pull requests are limited to "
            f"{limits['limit'].removesuffix('_only').replace('_', ' ')}. "
            "Lift that in Settings > Moderation options > Interaction limits.",
        )


def _policies(http: Transport, path: str) -> Iterator[Diagnosis]:
    listed = http.get(f"{path}/actions/policies", missing=UNREADABLE, per_page=100) or {"policies": []}
    remedy = "Change it in Settings > Actions > Policies."
    for policy in (policy for policy in listed["policies"] if policy["enforcement"] == "active"):
        name = f'The Actions policy "{policy["name"]}"'
        if "rules" not in policy:  # a list may leave them out
            policy = http.get(f"{path}/actions/policies/{policy['id']}", missing=UNREADABLE) or {}
        for rule in policy.get("rules", ()):
            if rule["type"] == "restrict_actions_actors":
                yield Diagnosis("wrong", f"{name} keeps players from starting the referee. {remedy}")
            elif barred := sorted(EVENTS - set(rule.get("parameters", {}).get("allowed_events", EVENTS))):
                yield Diagnosis("wrong", f"{name} bars these events: {', '.join(barred)}. {remedy}")


def _unread(what: str) -> Diagnosis:
    return Diagnosis("advice", f"{what} could not be read. Set {TOKEN_VARIABLE} to an administrator's token.")


def _actions(http: Transport, path: str) -> Iterator[Diagnosis]:
    where = "Settings > Actions > General"
    actions = http.get(f"{path}/actions/permissions", missing=UNREADABLE)
    if actions is None:
        yield _unread("The settings of Actions")
        return
    if not actions["enabled"] or actions.get("allowed_actions") == "local_only":
        yield Diagnosis("wrong", f"The workflows cannot run. In {where}, allow all actions.")
    elif actions.get("allowed_actions") == "selected":
        yield Diagnosis("advice", f"In {where}, be sure to allow actions/* and astral-sh/setup-uv.")
    else:
        yield Diagnosis("ok", "Actions are on.")


def _approval(http: Transport, path: str) -> Iterator[Diagnosis]:
    approval = http.get(f"{path}/actions/permissions/fork-pr-contributor-approval", missing=UNREADABLE)
    if approval and approval["approval_policy"] != APPROVAL_POLICY:
        yield Diagnosis(
            "advice",
            "A new player's check waits for approval, a comment or the schedule. "
            "In Settings > Actions > General, require approval only of contributors who are new to GitHub.",
        )


def _workflows(http: Transport, path: str) -> Iterator[Diagnosis]:
    listed = http.get(f"{path}/actions/workflows", missing=UNREADABLE, per_page=100) or {"workflows": []}
    states = {workflow["path"].rpartition("/")[2]: workflow["state"] for workflow in listed["workflows"]}
    for name in WORKFLOWS:
        if states.get(name, "deleted") == "deleted":
            yield Diagnosis("wrong", f".github/workflows/{name} is missing. Run `nomic upgrade`, and push.")
        elif states[name] != "active":
            yield Diagnosis("wrong", f"The workflow {name} is switched off. Enable it in the Actions tab.")
    if all(states.get(name) == "active" for name in WORKFLOWS):
        yield Diagnosis("ok", "The workflows are active.")


def _plan_needed(about: Json) -> str:
    return " For a private repository, that needs a paid plan." if about["private"] else ""


def _pages(http: Transport, path: str, about: Json) -> Diagnosis:
    remedy = "In Settings > Pages, set Source to GitHub Actions."
    if not about["has_pages"]:
        return Diagnosis("wrong", f"Pages is off. {remedy}{_plan_needed(about)}")
    pages = http.get(f"{path}/pages", missing=UNREADABLE)
    if pages is None:
        return _unread("The source of Pages")
    if pages.get("build_type") != "workflow":
        return Diagnosis("wrong", f"Pages publishes a branch, not the game's site. {remedy}")
    return Diagnosis("ok", f"Pages publishes the site at {pages.get('html_url')}")


def branch_rules(http: Transport, path: str, branch: str) -> set[str]:
    """Returns the kinds of rule in force. A private repository on the free plan has none, and answers 403."""
    listed = http.pages(f"{path}/rules/branches/{quote(branch, safe='')}", {"per_page": 100}, missing=[403])
    return {rule["type"] for rule in listed}


def _protection(http: Transport, path: str, about: Json, branch: str) -> Iterator[Diagnosis]:
    rules = branch_rules(http, path, branch)
    classic = http.get(f"{path}/branches/{quote(branch, safe='')}/protection", missing=UNREADABLE) or {}
    blocking = sorted(rules & BLOCKING_RULES) + [name for name in BLOCKING_PROTECTIONS if classic.get(name)]
    blocking += [
        name for name in ("required_signatures", "lock_branch") if classic.get(name, {}).get("enabled")
    ]
    if blocking:
        yield Diagnosis(
            "wrong",
            f"The tally cannot push past these protections: {', '.join(blocking)}. "
            "Take them off in Settings > Rules, or Settings > Branches.",
        )
    else:
        yield Diagnosis("ok", "No protection that this token can see stops the tally's push.")
    if "non_fast_forward" not in rules and classic.get("allow_force_pushes", {}).get("enabled", True):
        remedy = "In Settings > Rules, block force pushes and restrict deletions."
        yield Diagnosis("advice", f"The history can be rewritten. {remedy}{_plan_needed(about)}")
