"""Runs a game's workflow files on the stand-in's events: their triggers, conditions, rights and commands."""

import json
import os
import re
import shlex
import shutil
from contextlib import chdir
from functools import cache
from itertools import count
from string import Template
from unittest.mock import patch

import yaml
from click.testing import CliRunner

from forge.standin import BRANCH, REPOSITORY_ID
from forge.tools import git
from nomic_ledger.cli import nomic

ALWAYS = "!cancelled()"
TERM = re.compile(r"'[^']*'|&&|\|\||\b[a-z_]+(?:\.[\w-]+)+")


def evaluate(expression, context):
    def look_up(path):
        value = context
        for key in path.split("."):
            value = value.get(key, "") if isinstance(value, dict) else ""
        return value

    def in_python(match):
        term = match[0]
        return term if term[0] == "'" else {"&&": "and", "||": "or"}.get(term, f"look_up({term!r})")

    names = {"look_up": look_up, "contains": lambda text, part: part.lower() in text.lower()}
    return eval(TERM.sub(in_python, " ".join(expression.split())), names)


def expanded(text, context):
    return re.sub(r"\$\{\{(.*?)\}\}", lambda match: str(evaluate(match[1], context)), str(text))


def in_process(command, folder, environment):
    """Returns the exit code and the output."""
    program, *words = shlex.split(Template(command).substitute(environment))
    assert program == "nomic"
    with chdir(folder), patch.dict(os.environ, environment):
        result = CliRunner().invoke(nomic, words, catch_exceptions=False)
    return result.exit_code, result.output


@cache
def parsed(text):
    workflow = yaml.safe_load(text)
    return workflow | {"on": workflow[True]}  # YAML reads `on` as true


class Actions:
    def __init__(self, server, folder):
        self.server, self.hub, self.folder = server, server.hub, folder
        self.execute = in_process
        self.builds_site = False
        self.failures, self.log, self.sites = [], [], []
        self._numbers = count(1)
        paths = git(self.hub.bare, "ls-tree", "--name-only", BRANCH, ".github/workflows/").split()
        self.workflows = {path.split("/")[-1]: parsed(self.hub.read(path)) for path in paths}

    def settle(self):
        """Run until no event is left. Of the runs that wait in a concurrency group, only the last stays."""
        for _ in range(100):
            if not self.hub.events:
                return
            name, payload = self.hub.events.pop(0)
            if not any(_same_group((name, payload), later) for later in self.hub.events):
                self.deliver(name, payload)
        raise AssertionError("The workflows keep starting each other.")

    def deliver(self, name, payload):
        for file, workflow in self.workflows.items():
            if name not in workflow["on"] or payload.get("workflow", file) != file:
                continue
            trigger = workflow["on"][name]
            if name == "workflow_run" and payload["workflow_run"]["name"] not in trigger["workflows"]:
                continue
            if name == "workflow_dispatch":
                assert payload["inputs"].keys() <= (trigger or {}).get("inputs", {}).keys()
            if file != "publish.yml" or self.builds_site:
                self.run_workflow(workflow, name, payload | {"repository": {"default_branch": BRANCH}})
            if "pull_request" in payload:
                run = {"name": workflow["name"], "head_sha": payload["pull_request"]["head"]["sha"]}
                self.hub.events.append(("workflow_run", {"workflow_run": run | {"pull_requests": []}}))

    def run_workflow(self, workflow, name, payload, most=None):
        github = {"event_name": name, "event": payload, "ref_name": BRANCH}
        context = {"github": github, "inputs": payload.get("inputs", {}), "needs": {}}
        for key, job in workflow["jobs"].items():
            rights = job.get("permissions", workflow["permissions"])
            assert most is None or all(most.get(scope) in (level, "write") for scope, level in rights.items())
            if ("needs" in job and job["needs"] not in context["needs"]) or not evaluate(
                job.get("if", "1"), context
            ):
                continue
            if "uses" in job:
                called = self.workflows[job["uses"].removeprefix("./.github/workflows/")]
                assert "workflow_call" in called["on"]
                self.run_workflow(called, name, payload, most=rights)
            elif (outputs := self.run_job(job, rights, context)) is not None:
                context["needs"][key] = {"outputs": outputs}

    def run_job(self, job, rights, context):
        home = self.folder / f"job-{next(self._numbers)}"
        (work := home / "work").mkdir(parents=True)
        token = f"token-{home.name}"
        self.server.tokens[token] = rights
        context = context | {"github": context["github"] | {"token": token}, "steps": {}}
        (home / "event.json").write_text(json.dumps(context["github"]["event"]))
        try:
            has_failed = False
            for step in job["steps"]:
                condition = step.get("if", "1").strip("${ }")
                if (not has_failed or ALWAYS in condition) and evaluate(
                    condition.replace(ALWAYS, "1"), context
                ):
                    has_failed |= not self.run_step(step, work, rights, context)
            if has_failed:
                return None
            return {name: expanded(value, context) for name, value in job.get("outputs", {}).items()}
        finally:
            del self.server.tokens[token]
            shutil.rmtree(home)

    def run_step(self, step, work, rights, context):
        action = step.get("uses", "").partition("@")[0]
        if action == "actions/checkout":
            assert rights["contents"] and step["with"] == {"persist-credentials": False}
            git(work, "clone", "--quiet", "--template=", "--depth=1", self.hub.bare.as_uri(), ".")
            git(work, "remote", "remove", "origin")
        elif action == "actions/upload-pages-artifact":
            self.sites.append(
                shutil.move(work / step["with"]["path"], self.folder / f"site-{len(self.sites)}")
            )
        elif action:  # the engine under test is installed already
            assert action in ("./.github/actions/engine", "actions/deploy-pages")
        elif not step["run"].startswith("echo "):
            output = work.parent / "output"
            output.write_text("")
            environment = {name: expanded(value, context) for name, value in step.get("env", {}).items()} | {
                "GITHUB_EVENT_PATH": str(work.parent / "event.json"),
                "GITHUB_OUTPUT": str(output),
                "GITHUB_SERVER_URL": self.server.site,
                "GITHUB_REPOSITORY": self.hub.name,
                "GITHUB_REPOSITORY_ID": str(REPOSITORY_ID),
            }
            code, printed = self.execute(step["run"], work, environment)
            self.log.append(f"$ {step['run']}\n{printed}")
            assert not self.server.faults, self.server.faults[0]
            if code:
                self.failures.append(self.log[-1])
                return False
            context["steps"][step.get("id")] = {
                "outcome": "success",
                "outputs": dict(each.split("=") for each in output.read_text().split()),
            }
        return True


def _same_group(event, other):
    if event[0] == other[0] == "workflow_dispatch":
        return event[1]["workflow"] == other[1]["workflow"]
    return event[0] == other[0] == "push"
