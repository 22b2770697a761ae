"""The stand-in's HTTP: GitHub's two interfaces and git's, with the rights of each token enforced."""

import json
import re
import threading
import traceback
from base64 import b64decode
from dataclasses import dataclass
from email.utils import format_datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, unquote, urlsplit

from forge import graphql_api
from forge.description import description
from forge.standin import BRANCH, OWNER, REPOSITORY_ID, WORKFLOW_USER, PullRequest
from forge.tools import git
from nomic_ledger.forge.hosts.github import API_VERSION
from nomic_ledger.game.state.times import moment_of

REPO = "/repos/{owner}/{repo}"
ROUTES = []
NOT_FOUND = 404, {"message": "Not Found"}
FORBIDDEN = 403, {"message": "Resource not accessible by integration"}
ADMIN = "admin-token"
THREAD = "thread"  # as a scope: that of issues or of pull requests, whichever the thread is
GHOST = {"id": 10137, "login": "ghost", "type": "User"}


@dataclass
class Request:
    method: str
    path: str
    query: dict
    body: object
    user: dict

    def __str__(self):
        return f"{self.method} {self.path}"


def route(method, template, needs=None):
    def register(function):
        numbered = re.sub(r"\{(\w+_number|comment_id)\}", r"(?P<\1>[0-9]+)", template)
        pattern = re.compile(re.sub(r"\{(\w+)\}", r"(?P<\1>[^/]+)", numbered))
        ROUTES.append((method, template, pattern, needs, function))
        return function

    return register


def repository_json(hub):
    return {"id": REPOSITORY_ID, "full_name": hub.name, "owner": hub.user(OWNER), "default_branch": BRANCH}


def user_json(user):
    return GHOST if user.get("is_deleted") else user


def post_json(post):
    times = {"created_at": post.created_at, "updated_at": post.updated_at}
    reactions = {"total_count": len(post.reactions)} | dict.fromkeys(post.reactions, 1)
    return times | {"user": user_json(post.user), "body": post.body, "reactions": reactions}


def comment_json(hub, comment):
    address = f"https://forge.example/repos/{hub.name}/issues/{comment.thread}"
    return post_json(comment) | {"id": comment.id, "node_id": f"IC_{comment.id}", "issue_url": address}


def issue_json(issue):
    own = {
        "number": issue.number,
        "node_id": f"I_{issue.number}",
        "title": issue.title,
        "state": "open" if issue.is_open else "closed",
    }
    return post_json(issue) | own | ({"pull_request": {"url": ""}} if isinstance(issue, PullRequest) else {})


def pull_json(hub, pull):
    owner = user_json(pull.fork_owner)
    fork = {"id": REPOSITORY_ID + owner["id"], "owner": owner}
    if pull.fork_owner is hub.user(OWNER):
        fork = repository_json(hub)
    return {
        "number": pull.number,
        "node_id": f"PR_{pull.number}",
        "user": user_json(pull.user),
        "state": "open" if pull.is_open else "closed",
        "draft": pull.draft,
        "head": {"sha": pull.head, "user": owner, "repo": fork if pull.has_fork else None},
        "base": {"ref": pull.base, "repo": repository_json(hub)},
        "created_at": pull.created_at,
        "updated_at": pull.updated_at,
        "merged_at": pull.merged_at,
        "closed_at": pull.closed_at,
    }


@route("GET", REPO)
def repository(hub, request):
    allowed = {
        f"allow_{name}": method in hub.merge_methods
        for method, name in {
            "merge": "merge_commit",
            "squash": "squash_merge",
            "rebase": "rebase_merge",
        }.items()
    }
    return 200, repository_json(hub) | allowed | {
        "has_pages": bool(hub.pages),
        "private": False,
    } | hub.features


@route("GET", "/user")
def own_user(hub, request):
    return FORBIDDEN if request.user is WORKFLOW_USER else (200, request.user)


@route("GET", "/users/{username}")
def user_by_login(hub, request, username):
    return (200, hub.users[username.lower()]) if username.lower() in hub.users else NOT_FOUND


@route("GET", "/user/{account_id}")
def user_by_id(hub, request, account_id):
    shown = (
        user for user in hub.users.values() if user["id"] not in hub.hidden and not user.get("is_deleted")
    )
    return next(((200, user) for user in shown if user["id"] == int(account_id)), NOT_FOUND)


@route("GET", REPO + "/pulls", "pull-requests:read")
def pulls(hub, request):
    found = [
        pull for pull in reversed(hub.pulls.values()) if pull.is_open == (request.query["state"] == "open")
    ]
    if request.query.get("sort") == "updated":
        found.sort(key=lambda pull: pull.updated_at, reverse=request.query.get("direction") == "desc")
    return 200, [pull_json(hub, pull) for pull in found if hub.shows(pull)]


@route("GET", REPO + "/pulls/{pull_number}", "pull-requests:read")
def one_pull(hub, request, pull_number):
    pull = hub.pulls.get(int(pull_number))
    return (200, pull_json(hub, pull)) if pull and hub.shows(pull) else NOT_FOUND


@route("GET", REPO + "/activity", "contents:read")
def activity(hub, request):
    """Each pull request has a branch of its own, in a fork that keeps a log of it."""
    number = request.query.get("ref", "").partition("refs/heads/move-")[2]
    if not number:
        return 200, hub.activity
    return NOT_FOUND if hub.features.get("private") else (200, hub.pulls[int(number)].pushes)


@route("GET", REPO + "/pulls/{pull_number}/reviews", "pull-requests:read")
def reviews(hub, request, pull_number):
    return 200, [
        {"id": each.id, "node_id": f"PRR_{each.id}", "user": each.user, "state": each.state}
        | {"commit_id": each.commit, "submitted_at": each.created_at}
        for each in hub.pulls[int(pull_number)].reviews
        if hub.shows(each)
    ]


@route("PUT", REPO + "/pulls/{pull_number}/merge", "contents:write")
def merge(hub, request, pull_number):
    pull, body = hub.pulls[int(pull_number)], request.body
    if body.get("sha", pull.head) != pull.head:
        return 409, {"message": "Head branch was modified. Review and try the merge again."}
    is_allowed = pull.is_open and not pull.draft and body["merge_method"] in hub.merge_methods
    if is_allowed and hub.merge(
        pull.number, body["merge_method"], request.user["login"], body["commit_title"]
    ):
        return 200, {"merged": True, "sha": pull.merge}
    return 405, {"message": "Pull Request is not mergeable"}


@route("GET", REPO + "/issues", "issues:read")
def issues(hub, request):
    if request.query["state"] == "open":
        own = (each for each in hub.shown()[::-1] if each.user["login"] == request.query["creator"])
        return 200, [issue_json(each) for each in own if each.is_open]
    return 200, [issue_json(each) for each in hub.shown()[::-1] if each.updated_at >= request.query["since"]]


@route("GET", REPO + "/issues/{issue_number}", f"{THREAD}:read")
def one_issue(hub, request, post):
    return 200, issue_json(post)


@route("PATCH", REPO + "/issues/{issue_number}", f"{THREAD}:write")
def close_issue(hub, request, post):
    assert request.body == {"state": "closed"}
    hub.close(post.number)
    return 200, issue_json(post)


@route("GET", REPO + "/issues/comments", "issues:read")
def all_comments(hub, request):
    found = (each for each in hub.all_comments() if each.updated_at >= request.query["since"])
    return 200, [comment_json(hub, each) for each in found]


@route("GET", REPO + "/issues/comments/{comment_id}", f"{THREAD}:read")
def one_comment(hub, request, post):
    return 200, comment_json(hub, post)


@route("GET", REPO + "/issues/{issue_number}/comments", f"{THREAD}:read")
def comments(hub, request, post):
    return 200, [comment_json(hub, each) for each in post.comments if hub.shows(each)]


@route("POST", REPO + "/issues/{issue_number}/comments", f"{THREAD}:write")
def add_comment(hub, request, post):
    assert len(request.body["body"]) <= 65_536
    return 201, comment_json(hub, hub.comment(post.number, request.user, request.body["body"]))


@route("PATCH", REPO + "/issues/comments/{comment_id}", f"{THREAD}:write")
def edit_comment(hub, request, post):
    assert len(request.body["body"]) <= 65_536
    hub.edit(post, request.body["body"], by=request.user)
    return 200, comment_json(hub, post)


@route("DELETE", REPO + "/issues/comments/{comment_id}", f"{THREAD}:write")
def delete_comment(hub, request, post):
    hub.threads[post.thread].comments.remove(post)
    return 204, None


@route("POST", REPO + "/issues/{issue_number}/reactions", f"{THREAD}:write")
@route("POST", REPO + "/issues/comments/{comment_id}/reactions", f"{THREAD}:write")
def react(hub, request, post):
    is_new = request.body["content"] not in post.reactions
    post.reactions += [request.body["content"]] * is_new
    return 201 if is_new else 200, request.body


@route("POST", REPO + "/statuses/{sha}", "statuses:write")
def set_status(hub, request, sha):
    assert len(request.body["description"]) <= 140
    hub.statuses.setdefault(sha, []).append(request.body)
    return 201, request.body


class Server(ThreadingHTTPServer):
    """`before` may answer a request in the server's place; `after` may, once it has been carried out."""

    daemon_threads = True

    def __init__(self, hub):
        super().__init__(("127.0.0.1", 0), Handler)
        self.hub, self.lock = hub, threading.RLock()
        self.site = f"http://127.0.0.1:{self.server_port}"
        self.tokens = {ADMIN: None}  # a workflow's token -> its permissions
        self.requests, self.faults, self.page_size = [], [], 100
        self.headers = {}  # added to every reply of the API
        self.before = self.after = lambda request: None
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def handle_error(self, request, client_address):
        """A client that was killed leaves a broken pipe."""

    def allows(self, token, needs):
        if needs is None or token == ADMIN:
            return True
        scope, level = needs.split(":")
        if token is None:  # anyone may read a public repository
            return level == "read" and scope not in ("administration", "pages")
        return self.tokens[token].get(scope) in (level, "write")


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *details):
        pass

    def answer(self):
        server, url = self.server, urlsplit(self.path)
        data = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        scheme, _, secret = self.headers.get("Authorization", "").partition(" ")
        token = (b64decode(secret).decode().partition(":")[2] if scheme == "Basic" else secret) or None
        user = server.hub.user(OWNER) if token == ADMIN else WORKFLOW_USER
        request = Request(
            self.command, url.path.removeprefix("/api/v3"), dict(parse_qsl(url.query)), None, user
        )
        with server.lock:
            try:
                serve = self.serve_api if url.path.startswith("/api/v3/") else self.serve_git
                serve = self.serve_graphql if url.path == "/api/graphql" else serve
                status, body, *headers = server.before(request) or serve(request, token, data)
                status, body, *headers = server.after(request) or (status, body, *headers)
            except Exception:
                server.faults.append(f"{request}\n{traceback.format_exc()[-3000:]}")
                status, body, headers = 400, {"message": "The stand-in found a fault"}, []
        content = body if isinstance(body, bytes) else b"" if body is None else json.dumps(body).encode()
        self.send_response_only(status)
        date = format_datetime(moment_of(server.hub.now), usegmt=True)
        for name, value in {"Date": date, "Content-Length": len(content), **dict(*headers)}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(content)

    do_GET = do_POST = do_PUT = do_PATCH = do_DELETE = answer

    def serve_git(self, request, token, data):
        hub, is_push = self.server.hub, "git-receive-pack" in self.path
        if is_push and not self.server.allows(token, "contents:write"):
            return 403, b"Write access to repository not granted."
        if is_push and "pull_request" in hub.rules:
            return 403, b"Changes must be made through a pull request."
        before = git(hub.bare, "rev-parse", "--verify", BRANCH, check=False) if is_push else None
        path, query = "/" + request.path.split("/", 3)[3], urlsplit(self.path).query
        headers, content = hub.serve_git(self.command, path, query, self.headers, data)
        if is_push and data and hub.tip != before:
            hub.moved(before or "0" * 40, hub.tip, "push", request.user["login"])
        return int(headers.pop("Status", "200")[:3]), content, headers

    def serve_graphql(self, request, token, data):
        self.server.requests.append(str(request))
        if token not in self.server.tokens:
            return 401, {"message": "This endpoint requires you to be authenticated."}
        assert self.server.allows(token, "pull-requests:read") and self.server.allows(token, "issues:read")
        return 200, graphql_api.answer(self.server.hub, json.loads(data))

    def serve_api(self, request, token, data):
        server = self.server
        server.requests.append(str(request))
        assert self.headers["X-GitHub-Api-Version"] == API_VERSION
        if token and token not in server.tokens:
            return 401, {"message": "Bad credentials"}
        [(template, match, needs, function)] = [
            (template, match, needs, function)
            for method, template, pattern, needs, function in ROUTES
            if method == request.method and (match := pattern.fullmatch(request.path))
        ]
        given = {name: unquote(value) for name, value in match.groupdict().items()}
        request.body = json.loads(data) if data else None
        if description():
            description().check_request(request.method, template, given | request.query, request.body)
        repository = f"{given.pop('owner')}/{given.pop('repo')}" if "owner" in given else server.hub.name
        if repository != server.hub.name and not (function is activity and "move-" in request.query["ref"]):
            return NOT_FOUND
        if needs and needs.startswith(THREAD):
            hub, key = server.hub, int(given.pop("issue_number", 0) or given.pop("comment_id"))
            found = [
                *(each for each in hub.shown() if each.number == key),
                *(each for each in hub.all_comments() if each.id == key),
            ]
            if not found:
                return NOT_FOUND
            given["post"], thread = found[0], hub.threads[getattr(found[0], "thread", key)]
            needs = needs.replace(THREAD, "pull-requests" if isinstance(thread, PullRequest) else "issues")
            if thread.is_locked and request.method == "POST":
                return 403, {"message": "Unable to do this because the issue is locked."}
        if not server.allows(token, needs):
            return FORBIDDEN
        status, body = function(server.hub, request, **given)
        headers = {"Content-Type": "application/json", **server.headers}
        if isinstance(body, list):
            size, page = int(request.query.get("per_page", 30)), int(request.query.get("page", 1))
            size = size if function is activity else min(size, server.page_size)
            if len(body) > page * size:
                headers["Link"] = f'<{server.site}/api/v3{request.path}?page={page + 1}>; rel="next"'
            body = body[(page - 1) * size : page * size]
        if description():
            body = description().reply(request.method, template, status, body)
        return status, body, headers
