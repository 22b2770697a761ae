"""A real Gitea on loopback, and what fictional people do on it."""

import os
import pwd
import shutil
import socket
import subprocess
import tempfile
import time
from base64 import b64encode
from contextlib import suppress
from itertools import count
from pathlib import Path

import httpx

from forge.games import commit_all
from forge.script import HOUSE_RULES
from forge.standin import BRANCH, NAME, OWNER
from forge.tools import git
from support import run

REFEREE = "referee"
PASSWORD = "a-password-for-tests"
SETTINGS = """
WORK_PATH = {home}
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = {port}
ROOT_URL = http://127.0.0.1:{port}/
LOCAL_ROOT_URL = http://127.0.0.1:{port}/
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
SQLITE_JOURNAL_MODE = WAL
[security]
INSTALL_LOCK = true
PASSWORD_HASH_ALGO = pbkdf2_v1
[cron.update_checker]
ENABLED = false
[indexer]
ISSUE_INDEXER_TYPE = db
[api]
MAX_RESPONSE_ITEMS = 2
[log]
LEVEL = warn
"""


def eventually(attempt, seconds=90):
    deadline = time.monotonic() + seconds
    while not (result := attempt()):
        assert time.monotonic() < deadline, "Gitea took too long."
        time.sleep(0.2)
    return result


class Gitea:
    """Its pages hold two items, so that every list is paged."""

    def __init__(self, program):
        # Gitea refuses to run as root, and `nobody` cannot enter pytest's folders.
        self.home = Path(tempfile.mkdtemp(prefix="nomic-gitea-"))
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            port = probe.getsockname()[1]
        (self.home / "app.ini").write_text(SETTINGS.format(home=self.home, port=port))
        self._options = {"cwd": self.home, "env": {"HOME": str(self.home), "PATH": os.environ["PATH"]}}
        if os.geteuid() == 0:
            nobody = pwd.getpwnam("nobody")
            self._options |= {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
            for path in (self.home, self.home / "app.ini"):
                os.chown(path, nobody.pw_uid, nobody.pw_gid)
        self._command = [program, "--config", str(self.home / "app.ini")]
        self.site = f"http://127.0.0.1:{port}"
        self.address = f"{self.site}/{OWNER}/{NAME}"
        self.http = httpx.Client(base_url=f"{self.site}/api/v1", timeout=60, trust_env=False)
        self._path, self._branches = f"/repos/{OWNER}/{NAME}", count(1)
        self._forks, self.process = set(), None

    def start(self, *logins):
        with (self.home / "log").open("wb") as log:
            self.process = subprocess.Popen([*self._command, "web"], stdout=log, stderr=log, **self._options)
        eventually(self._is_up)
        account = ["--username", OWNER, "--password", PASSWORD, "--email", f"{OWNER}@example.org"]
        words = [*self._command, "admin", "user", "create", "--admin", *account]
        subprocess.run(words, check=True, capture_output=True, **self._options)
        self.http.headers["Authorization"] = f"token {self.token(OWNER)}"
        for login in logins:
            details = {"email": f"{login}@example.org", "password": PASSWORD, "must_change_password": False}
            self.call("POST", "/admin/users", username=login, **details)

    def _is_up(self):
        assert self.process.poll() is None, (self.home / "log").read_text()
        with suppress(httpx.TransportError):
            return self.http.get("/version").is_success

    def stop(self):
        if self.process:
            self.process.kill()
            self.process.wait()
        self.http.close()
        shutil.rmtree(self.home, ignore_errors=True)

    def token(self, login):
        body = {"name": f"token-{next(self._branches)}", "scopes": ["all"]}
        return self.http.post(f"/users/{login}/tokens", auth=(login, PASSWORD), json=body).json()["sha1"]

    def call(self, method, path, by=OWNER, **body):
        response = self.http.request(method, path, headers={"Sudo": by}, json=body or None)
        assert response.is_success, f"{method} {path}: {response.status_code} {response.text}"
        return response.json() if response.content else None

    def create_repository(self, *collaborators):
        self.call("POST", "/user/repos", name=NAME, default_branch=BRANCH)
        self.call("PATCH", self._path, has_actions=False)  # as `nomic launch` does
        for login in collaborators:
            self.call("PUT", f"{self._path}/collaborators/{login}", permission="write")

    def send(self, login, *commits):
        """From a new branch of the player's fork, which is never brought up to date."""
        fork, branch, blobs = f"/repos/{login}/{NAME}", f"move-{next(self._branches)}", {}
        if login not in self._forks:
            self._forks.add(login)
            self.call("POST", f"{self._path}/forks", by=login, name=NAME)
        for number, files in enumerate(commits):
            changes = [
                {"path": path, "content": b64encode(text.encode()).decode()}
                | ({"operation": "update", "sha": blobs[path]} if path in blobs else {"operation": "create"})
                for path, text in files.items()
            ]
            where = {"branch": branch} if number else {"branch": BRANCH, "new_branch": branch}
            made = self.call("POST", f"{fork}/contents", by=login, files=changes, **where)
            blobs |= {file["path"]: file["sha"] for file in made["files"]}
        pull = {"title": "A move", "head": f"{login}:{branch}", "base": BRANCH}
        return self.call("POST", f"{self._path}/pulls", by=login, **pull)["number"]

    def amend(self, number, files):
        """Change files that a pull request has."""
        pull = self.pull(number)
        login, branch = pull["user"]["login"], pull["head"]["ref"]
        for path, text in files.items():
            address = f"/repos/{login}/{NAME}/contents/{path}"
            blob = self.call("GET", f"{address}?ref={branch}")["sha"]
            self.call(
                "PUT", address, by=login, branch=branch, sha=blob, content=b64encode(text.encode()).decode()
            )

    def merge(self, number, method):
        def attempt():
            response = self.http.post(f"{self._path}/pulls/{number}/merge", json={"Do": method})
            assert response.status_code in (200, 405), response.text
            return response.is_success

        eventually(attempt)

    def pull(self, number):
        return self.call("GET", f"{self._path}/pulls/{number}")

    def is_merged(self, number):
        return self.pull(number)["merged"]

    def delete_fork(self, number):
        self.call("DELETE", f"/repos/{self.pull(number)['user']['login']}/{NAME}")

    def comments(self, number):
        found = self.call("GET", f"{self._path}/issues/{number}/comments")
        return [comment["body"] for comment in found if comment["user"]["login"] == REFEREE]

    def open_issue(self, login, body):
        return self.call("POST", f"{self._path}/issues", by=login, title="A move", body=body)["number"]

    def is_open(self, number):
        return self.call("GET", f"{self._path}/issues/{number}")["state"] == "open"

    def comment(self, number, login, body):
        return self.call("POST", f"{self._path}/issues/{number}/comments", by=login, body=body)["id"]

    def edit(self, comment, body):
        self.call("PATCH", f"{self._path}/issues/comments/{comment}", body=body)

    def reactions(self, comment):
        found = self.call("GET", f"{self._path}/issues/comments/{comment}/reactions")
        return [reaction["content"] for reaction in found or ()]

    def status(self, number):
        return self.call("GET", f"{self._path}/commits/{self.pull(number)['head']['sha']}/status")["state"]

    def approve(self, number, login):
        self.call("POST", f"{self._path}/pulls/{number}/reviews", by=login, event="APPROVED", body="Agreed")


def attached_game(gitea, folder, *options, recipes=(), ruleset="macronomic", house_rules=HOUSE_RULES):
    """A clone of a game with house rules, attached to a Gitea that was started with the REFEREE's login.

    Its `origin` can be pushed to. To run the referee, set NOMIC_TOKEN to `gitea.token(REFEREE)`.
    """
    root = folder / "game"
    run(folder, "new", "game", f"--ruleset={ruleset}", *(f"--with={recipe}" for recipe in recipes))
    (root / "players/keeper").mkdir()
    (root / "players/keeper/rules.md").write_text(house_rules)
    run(root, "tally")
    gitea.create_repository(REFEREE)
    git(root, "init", "--quiet", f"--initial-branch={BRANCH}")
    git(root, "remote", "add", "origin", gitea.address.replace("://", f"://{OWNER}:{gitea.token(OWNER)}@"))
    commit_all(root)
    git(root, "push", "--quiet", "--set-upstream", "origin", BRANCH)
    run(root, "attach", gitea.address, "--forge=gitea", f"--maintainer={OWNER}", *options)
    commit_all(root)
    git(root, "push", "--quiet")
    # Gitea takes in a first push in the background, and answers 404 for pull requests until it has.
    eventually(lambda: gitea.http.get(f"/repos/{OWNER}/{NAME}/pulls").is_success)
    return root
