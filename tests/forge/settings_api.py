"""The stand-in's routes for a repository's settings, its workflows' runs and Pages."""

from forge.api import NOT_FOUND, REPO, route
from forge.standin import BRANCH
from forge.tools import git


@route("GET", REPO + "/pages", "pages:read")
def pages(hub, request):
    return (200, hub.pages) if hub.pages else NOT_FOUND


@route("POST", REPO + "/actions/workflows/{workflow_id}/dispatches", "actions:write")
def dispatch(hub, request, workflow_id):
    assert request.body["ref"] == BRANCH
    hub.events.append(
        ("workflow_dispatch", {"workflow": workflow_id, "inputs": request.body.get("inputs", {})})
    )
    if workflow_id == "publish.yml":
        hub.publications.insert(0, {"head_sha": hub.tip, "created_at": hub.now, "conclusion": "success"})
    return 200, {"workflow_run_id": next(hub.ids)}


@route("GET", REPO + "/actions/workflows/{workflow_id}/runs", "actions:read")
def runs(hub, request, workflow_id):
    found = [run for run in hub.publications if run["head_sha"] == request.query["head_sha"]]
    return 200, {"total_count": len(found), "workflow_runs": found}


@route("GET", REPO + "/actions/workflows", "actions:read")
def workflows(hub, request):
    paths = git(hub.bare, "ls-tree", "--name-only", BRANCH, ".github/workflows/").split()
    found = [{"path": path, "state": hub.workflows.get(path.split("/")[-1], "active")} for path in paths]
    return 200, {"total_count": len(found), "workflows": found}


@route("GET", REPO + "/actions/permissions", "administration:read")
def actions_settings(hub, request):
    return 200, {"enabled": hub.settings["enabled"], "allowed_actions": "all"}


@route("GET", REPO + "/actions/permissions/fork-pr-contributor-approval", "administration:read")
def approval_policy(hub, request):
    return 200, {"approval_policy": hub.settings["approval"]}


@route("GET", REPO + "/actions/secrets", "administration:read")
def secrets(hub, request):
    return 200, {"total_count": len(hub.secrets), "secrets": [{"name": name} for name in hub.secrets]}


@route("GET", REPO + "/actions/organization-secrets", "administration:read")
def shared_secrets(hub, request):
    return 200, {"total_count": 0, "secrets": []}


@route("GET", REPO + "/actions/policies", "administration:read")
def policies(hub, request):
    found = hub.settings.get("policies", [])
    return 200, {"total_count": len(found), "policies": found}


@route("GET", REPO + "/interaction-limits", "administration:read")
def interaction_limits(hub, request):
    return 200, hub.settings.get("limits", {})


@route("GET", REPO + "/rules/branches/{branch}")
def rules(hub, request, branch):
    return 200, [{"type": rule} for rule in hub.rules]


@route("GET", REPO + "/branches/{branch}/protection", "administration:read")
def protection(hub, request, branch):
    return (200, hub.settings["protection"]) if "protection" in hub.settings else NOT_FOUND
