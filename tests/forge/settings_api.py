"""The stand-in's routes for a repository's settings, its workflows' runs and Pages."""

from base64 import b64decode, b64encode

from nacl.public import PrivateKey, SealedBox

from forge.api import NOT_FOUND, REPO, issue_json, repository_json, route
from forge.standin import BRANCH
from forge.tools import git

SECRETS_KEY = PrivateKey(bytes(range(32)))


def runs_of(hub, workflow):
    """Latest first."""
    return (
        hub.publications
        if workflow == "publish.yml"
        else vars(hub).setdefault("runs", {}).setdefault(workflow, [])
    )


def start_run(hub, workflow):
    """A publication is taken to succeed, since most tests build no site. Another run ends when it is run."""
    id = next(hub.ids)
    run = {"id": id, "html_url": f"https://forge.example/{hub.name}/actions/runs/{id}", "created_at": hub.now}
    run |= {"head_sha": hub.tip, "conclusion": "success" if workflow == "publish.yml" else None}
    runs_of(hub, workflow).insert(0, run)
    return run


@route("POST", REPO + "/issues", "issues:write")
def open_issue(hub, request):
    issue = hub.threads[hub.open_issue(request.user, request.body["body"])]
    issue.title = request.body["title"]
    return 201, issue_json(issue)


@route("GET", REPO + "/pages", "pages:read")
def pages(hub, request):
    return (200, hub.pages) if hub.pages else NOT_FOUND


@route("POST", REPO + "/actions/workflows/{workflow_id}/dispatches", "actions:write")
def dispatch(hub, request, workflow_id):
    assert request.body["ref"] == BRANCH
    run, inputs = start_run(hub, workflow_id), request.body.get("inputs", {})
    hub.events.append(("workflow_dispatch", {"workflow": workflow_id, "inputs": inputs, "run": run}))
    return 200, {"workflow_run_id": run["id"]}


@route("GET", REPO + "/actions/workflows/{workflow_id}/runs", "actions:read")
def runs(hub, request, workflow_id):
    found, query = runs_of(hub, workflow_id), request.query
    if "head_sha" in query:
        found = [run for run in found if run["head_sha"] == query["head_sha"]]
    if query.get("status") == "completed":
        found = [run for run in found if run["conclusion"]]
    return 200, {"total_count": len(found), "workflow_runs": found[: int(query["per_page"])]}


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


@route("POST", "/user/repos", "administration:write")
@route("POST", "/orgs/{org}/repos", "administration:write")
def create_repository(hub, request, org=None):
    """The stand-in has one repository. Tests hide it until this is asked."""
    assert (
        f"{org or request.user['login']}/{request.body['name']}" == hub.name and not request.body["private"]
    )
    if not hub.settings.pop("is_unmade", False):
        return 422, {"message": "Repository creation failed."}
    return 201, repository_json(hub)


@route("POST", REPO + "/pages", "administration:write")
def create_pages(hub, request):
    if hub.pages:
        return 409, {"message": "GitHub Pages is already enabled."}
    hub.pages = request.body | {"html_url": "https://keeper.example.org/game/"}
    return 201, hub.pages


@route("PUT", REPO + "/pages", "administration:write")
def update_pages(hub, request):
    hub.pages |= request.body
    return 204, None


@route("PUT", REPO + "/actions/permissions/fork-pr-contributor-approval", "administration:write")
def set_approval_policy(hub, request):
    hub.settings["approval"] = request.body["approval_policy"]
    return 204, None


@route("POST", REPO + "/rulesets", "administration:write")
def create_ruleset(hub, request):
    ruleset = request.body
    assert ruleset["enforcement"] == "active" and ruleset["conditions"]["ref_name"]["include"] == [
        "~DEFAULT_BRANCH"
    ]
    hub.rules += [rule["type"] for rule in ruleset["rules"]]
    return 201, {"id": next(hub.ids), "name": ruleset["name"]}


@route("GET", REPO + "/actions/secrets/public-key", "administration:read")
def secrets_key(hub, request):
    return 200, {"key_id": "1", "key": b64encode(bytes(SECRETS_KEY.public_key)).decode()}


@route("PUT", REPO + "/actions/secrets/{secret_name}", "administration:write")
def store_secret(hub, request, secret_name):
    assert request.body["key_id"] == "1"
    hub.secrets[secret_name] = (
        SealedBox(SECRETS_KEY).decrypt(b64decode(request.body["encrypted_value"])).decode()
    )
    return 201, {}


@route("GET", REPO + "/actions/workflows/{workflow_id}", "actions:read")
def one_workflow(hub, request, workflow_id):
    path = f".github/workflows/{workflow_id}"
    return (
        (200, {"path": path, "state": hub.workflows.get(workflow_id, "active")})
        if hub.read(path)
        else NOT_FOUND
    )


@route("PUT", REPO + "/actions/workflows/{workflow_id}/disable", "actions:write")
def disable_workflow(hub, request, workflow_id):
    hub.workflows[workflow_id] = "disabled_manually"
    return 204, None
