"""Runs a game's workflow files on the stand-in's events: their triggers, conditions, rights and commands."""

import json
import os
import re
import shlex
import shutil
import subprocess
from contextlib import chdir
from functools import cache
from itertools import count
from pathlib import PurePosixPath
from string import Template
from unittest.mock import patch

import yaml
from click.testing import CliRunner

from forge.settings_api import start_run
from forge.standin import BRANCH, OWNER, REPOSITORY_ID
from forge.tools import git
from nomic_ledger.cli import nomic

TERM = re.compile(r"'[^']*'|&&|\|\||!(?!=)|\b[a-z_]+(?:\.[\w-]+)+")
RUNS_AFTER_FAILURE = ("always()", "!cancelled()")
# A run that a stranger can begin may read the caches, and save none.
UNTRUSTED = ("pull_request", "pull_request_review", "workflow_run", "issues", "issue_comment")
# As actions/cache packs, where zstd is installed.
COMPRESSION = ["--use-compress-program", "zstd -T0"] if shutil.which("zstd") else ["--gzip"]
FUNCTIONS = {
    "contains": lambda text, part: part.lower() in text.lower(),
    "startsWith": lambda text, part: text.lower().startswith(part.lower()),
    "always": lambda: True,
    "cancelled": lambda: False,
    **{"true": True, "false": False},
}


class Absent(str):
    """What a context lacks: empty as text, and 0 as a number."""

    def __ge__(self, number):
        return number <= 0


ABSENT = Absent()


def evaluate(expression, context):
    def look_up(path):
        value = context
        for key in path.split("."):
            value = value.get(key, ABSENT) if isinstance(value, dict) else ABSENT
        return value

    def in_python(match):
        term = match[0]
        return (
            term if term[0] == "'" else {"&&": "and", "||": "or", "!": "not "}.get(term, f"look_up({term!r})")
        )

    return eval(TERM.sub(in_python, " ".join(expression.split())), {"look_up": look_up, **FUNCTIONS})


def expanded(text, context):
    def shown(match):
        value = evaluate(match[1], context)
        return str(value).lower() if isinstance(value, bool) else str(value)

    return re.sub(r"\$\{\{(.*?)\}\}", shown, str(text))


def is_wanted(job_or_step, context, has_failed):
    condition = job_or_step.get("if", "true").strip("${ }")
    may_run = not has_failed or any(words in condition for words in RUNS_AFTER_FAILURE)
    return may_run and evaluate(condition, context)


def in_process(command, folder, environment):
    """Returns the exit code and the output."""
    program, *words = (Template(word).substitute(environment) for word in shlex.split(command))
    assert program == "nomic"
    with chdir(folder), patch.dict(os.environ, environment):
        result = CliRunner().invoke(nomic, words, catch_exceptions=False)
    return result.exit_code, result.output


def in_shell(command, folder, environment):
    options = {"cwd": folder, "env": os.environ | environment, "text": True, "stderr": subprocess.STDOUT}
    done = subprocess.run(["bash", "-e", "-c", command], stdout=subprocess.PIPE, **options)
    return done.returncode, done.stdout


@cache
def parsed(text):
    workflow = yaml.safe_load(text)
    return workflow | {"on": workflow[True]}  # YAML reads `on` as true


@cache
def steps_of(text):
    return yaml.safe_load(text)["runs"]["steps"]


def action_of(step):
    return step.get("uses", "").partition("@")[0]


class Actions:
    """`execute` runs the `nomic` commands. All that a job pays for goes through `run_step`."""

    def __init__(self, server, folder):
        self.server, self.hub, self.folder = server, server.hub, folder
        self.execute = in_process
        self.builds_site = False
        self.retired = set()  # the actions that GitHub refuses to run
        self.failures, self.log, self.sites = [], [], []
        self.caches = {}  # a key -> its archive, oldest first
        self._numbers = count(1)
        self.read_workflows()

    def read_workflows(self):
        paths = git(self.hub.bare, "ls-tree", "--name-only", BRANCH, ".github/workflows/").split()
        self.workflows = {path.split("/")[-1]: parsed(self.hub.read(path)) for path in paths}

    def settle(self):
        """Run until no event is left."""
        for _ in range(1000):
            if not self.hub.events:
                return
            name, payload = self.hub.events.pop(0)
            if not self._is_dropped(name, payload):
                self.deliver(name, payload)
        raise AssertionError("The workflows keep starting each other.")

    def _is_dropped(self, name, payload):
        """Of the runs that wait in a concurrency group with no queue, only the last stays."""
        if name != "workflow_dispatch" or "'queue': 'max'" in str(self.workflows.get(payload["workflow"])):
            return False
        return any(later.get("workflow") == payload["workflow"] for _, later in self.hub.events)

    def _has_wanted_paths(self, trigger, pull):
        """GitHub filters by what the pull request changes since it forked. A * matches no slash."""
        patterns = trigger.get("paths") or trigger.get("paths-ignore")
        if not patterns:
            return True
        changed = git(self.hub.bare, "diff", "--name-only", "-z", f"{BRANCH}...{pull['head']['sha']}")
        paths = [PurePosixPath("/", path) for path in changed.split("\0") if path]
        matches = [any(path.match(f"/{pattern}") for pattern in patterns) for path in paths]
        return any(matches) if "paths" in trigger else not all(matches)

    def deliver(self, name, payload):
        for file, workflow in self.workflows.items():
            if name not in workflow["on"] or payload.get("workflow", file) != file:
                continue
            if self.hub.workflows.get(file, "active") != "active":
                continue
            trigger, inputs = workflow["on"][name], payload.get("inputs", {})
            if "action" in payload and payload["action"] not in trigger["types"]:
                continue
            if name == "pull_request" and not self._has_wanted_paths(trigger, payload["pull_request"]):
                continue
            if name == "workflow_run" and payload["workflow_run"]["name"] not in trigger["workflows"]:
                continue
            if name == "workflow_dispatch":
                declared = (trigger or {}).get("inputs", {})
                assert inputs.keys() <= declared.keys()
                inputs = {key: each.get("default", "") for key, each in declared.items()} | inputs
            run = payload.get("run") or start_run(self.hub, file)
            if file != "publish.yml" or self.builds_site:
                event = payload | {"repository": {"default_branch": BRANCH}}
                has_failed = self.run_workflow(workflow, name, event, inputs, self.hub.secrets)
                run["conclusion"] = "failure" if has_failed else "success"
            if "pull_request" in payload:
                run = {
                    "name": workflow["name"],
                    "event": name,
                    "head_sha": payload["pull_request"]["head"]["sha"],
                }
                self.hub.events.append(("workflow_run", {"workflow_run": run | {"pull_requests": []}}))

    def run_workflow(self, workflow, name, event, inputs, secrets, most=None):
        """Returns whether it has failed."""
        github = {"event_name": name, "event": event, "ref_name": BRANCH, "run_id": next(self._numbers)}
        context = {"github": github, "inputs": inputs, "secrets": secrets, "needs": {}}
        for key, job in workflow["jobs"].items():
            rights = job.get("permissions", workflow["permissions"])
            assert most is None or all(most.get(scope) in (level, "write") for scope, level in rights.items())
            is_blocked = "needs" in job and context["needs"][job["needs"]]["result"] != "success"
            context["needs"][key] = {"result": "skipped"}
            if not is_wanted(job, context, is_blocked):
                continue
            if "uses" in job:
                called = self.workflows[job["uses"].removeprefix("./.github/workflows/")]
                assert (
                    job.get("with", {}).keys()
                    <= (called["on"]["workflow_call"] or {}).get("inputs", {}).keys()
                )
                passed = {key: expanded(value, context) for key, value in job.get("secrets", {}).items()}
                has_failed = self.run_workflow(called, name, event, job.get("with", {}), passed, most=rights)
                context["needs"][key] = {"result": "failure" if has_failed else "success"}
            else:
                context["needs"][key] = self.run_job(job, rights, context)
        return any(job["result"] == "failure" for job in context["needs"].values())

    def run_job(self, job, rights, context):
        if any(action_of(step) in self.retired for step in job["steps"]):  # it fails in being set up
            return {"result": "failure"}
        home = self.folder / f"job-{next(self._numbers)}"
        (work := home / "work").mkdir(parents=True)
        token = f"token-{home.name}"
        self.server.tokens[token] = rights
        context = context | {"github": context["github"] | {"token": token}, "steps": {}}
        (home / "event.json").write_text(json.dumps(context["github"]["event"]))
        try:
            has_failed = False
            for step in job["steps"]:
                if is_wanted(step, context, has_failed):
                    has_succeeded = self.run_step(step, work, rights, context)
                    has_failed |= not (has_succeeded or step.get("continue-on-error"))
            outputs = {name: expanded(value, context) for name, value in job.get("outputs", {}).items()}
            return {"result": "failure" if has_failed else "success", "outputs": outputs}
        finally:
            del self.server.tokens[token]
            shutil.rmtree(home)

    def run_step(self, step, work, rights, context):
        """Returns whether it succeeded."""
        action = action_of(step)
        options = {name: expanded(value, context) for name, value in step.get("with", {}).items()}
        if action == "actions/checkout":
            assert rights["contents"] and step["with"]["persist-credentials"] is False
            self.check_out(work, step["with"])
        elif action == "./.github/actions/cache":
            return self.run_own_action(action, work, rights, context | {"inputs": options})
        elif action == "actions/cache/restore":
            self.restore_cache(work, options)
        elif action == "actions/cache/save":
            assert context["github"]["event_name"] not in UNTRUSTED
            self.save_cache(work, options)
        elif action == "actions/upload-pages-artifact":
            self.sites.append(self.folder / f"site-{len(self.sites)}.tar")
            subprocess.run(["tar", "-cf", self.sites[-1], "-C", work / options["path"], "."], check=True)
        elif action:  # the engine under test is installed already
            assert action in ("./.github/actions/engine", "actions/deploy-pages")
        else:
            return self.run_command(step, work, context)
        return True

    def run_own_action(self, action, work, rights, context):
        steps = steps_of((work / action / "action.yml").read_text())
        if any(action_of(step) in self.retired for step in steps):
            return False
        wanted = (step for step in steps if is_wanted(step, context, has_failed=False))
        return all(Actions.run_step(self, step, work, rights, context) for step in wanted)

    def check_out(self, work, options):
        """As actions/checkout does it: one commit, and if it is sparse, no blob that it does not need."""
        patterns = options.get("sparse-checkout", "").split()
        git(work, "init", "--quiet", "--template=")
        git(work, "remote", "add", "origin", f"{self.server.site}/{self.hub.name}")
        blobless = ["--filter=blob:none"] * bool(patterns)
        git(work, "fetch", "--quiet", "--no-tags", "--depth=1", *blobless, "origin", BRANCH)
        if patterns:
            mode = "--cone" if options.get("sparse-checkout-cone-mode", True) else "--no-cone"
            git(work, "sparse-checkout", "set", mode, *patterns)
        git(work, "checkout", "--quiet", "--force", "-B", BRANCH, f"origin/{BRANCH}")

    def restore_cache(self, work, options):
        starts = (options["key"], *options.get("restore-keys", "").split())
        key = next((key for start in starts for key in reversed(self.caches) if key.startswith(start)), None)
        if key:
            subprocess.run(["tar", *COMPRESSION, "-xf", self.caches[key]], cwd=work, check=True)

    def save_cache(self, work, options):
        archive = self.folder / f"cache-{options['key']}"
        # The jobs here share this machine's /tmp, which must not be unpacked over.
        paths = [path for path in options["path"].split() if not path.startswith("/")]
        subprocess.run(["tar", *COMPRESSION, "-cf", archive, *paths], cwd=work, check=True)
        self.caches[options["key"]] = archive

    def run_command(self, step, work, context):
        output = work.parent / "output"
        output.write_text("")
        environment = {name: expanded(value, context) for name, value in step.get("env", {}).items()} | {
            "GITHUB_ACTOR": OWNER,
            "GITHUB_API_URL": f"{self.server.site}/api/v3",
            "GITHUB_EVENT_PATH": str(work.parent / "event.json"),
            "GITHUB_OUTPUT": str(output),
            "GITHUB_REF_NAME": BRANCH,
            "GITHUB_REPOSITORY": self.hub.name,
            "GITHUB_REPOSITORY_ID": str(REPOSITORY_ID),
            "GITHUB_SERVER_URL": self.server.site,
            "GITHUB_STEP_SUMMARY": str(self.folder / "summary.md"),
        }
        execute = self.execute if step["run"].startswith("nomic ") else in_shell
        code, printed = execute(step["run"], work, environment)
        self.log.append(f"$ {step['run']}\n{printed}")
        assert not self.server.faults, self.server.faults[0]
        if code:
            self.failures.append(self.log[-1])
        context["steps"][step.get("id")] = {
            "outcome": "failure" if code else "success",
            "outputs": dict(each.split("=") for each in output.read_text().split()),
        }
        return not code
