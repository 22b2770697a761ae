"""The workflow files themselves, and what they install."""

import re
import subprocess
import tomllib
from importlib.metadata import distributions

import pytest
import yaml
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from forge import tools
from forge.actions import parsed
from forge.games import proposal, vote
from nomic_ledger.forge.hosts.github_settings import WORKFLOWS
from nomic_ledger.scaffold import FILES
from support import REPOSITORY

SHIPPED = FILES / "dot-github"
JOBS = [
    pytest.param(job, id=f"{name}:{key}")
    for name in WORKFLOWS
    for key, job in yaml.safe_load((SHIPPED / "workflows" / name).read_text())["jobs"].items()
    if "steps" in job
]


NEWER_THAN_ACTIONLINT = 'unexpected key "queue" for "concurrency"'


@pytest.mark.parametrize(
    ("tool", "options"),
    [
        ("actionlint", ["-ignore", NEWER_THAN_ACTIONLINT]),
        ("zizmor", ["--offline", "--strict-collection", ".github"]),
    ],
)
def test_the_linters_pass(tool, options):
    done = subprocess.run([tools.require(tool), *options], cwd=REPOSITORY, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def test_the_doctor_knows_every_workflow_and_every_action_is_pinned_by_commit():
    assert sorted(path.name for path in (SHIPPED / "workflows").iterdir()) == sorted(WORKFLOWS)
    used = [
        name for path in SHIPPED.rglob("*.yml") for name in re.findall(r"\buses: (\S+)", path.read_text())
    ]
    assert used and all(re.fullmatch(r"\./.*|[\w/-]+@[0-9a-f]{40}", name) for name in used)


@pytest.mark.parametrize("job", JOBS)
def test_a_job_that_previews_strangers_code_can_write_neither_contents_nor_the_cache(job):
    commands = " ".join(step.get("run", "") for step in job["steps"])
    options = [step.get("with", {}) for step in job["steps"]]
    assert "${{" not in commands and not any({"ref", "repository"} & option.keys() for option in options)
    if re.search("referee (check|sweep|run)", commands):
        assert job["permissions"] == {
            "contents": "read",
            "issues": "write",
            "pull-requests": "write",
            "statuses": "write",
        }
        assert not any(option.get("save-cache") for option in options)
        assert not any(option.get("do") == "save" for option in options)


@pytest.mark.parametrize("job", JOBS)
def test_only_the_recording_job_saves_the_cache_that_the_tally_reads_and_only_after_its_push(job):
    for place, step in enumerate(job["steps"]):
        if step.get("with", {}).items() >= {"do": "save", "name": "tally"}.items():
            assert job["steps"][place - 1]["run"].startswith("nomic referee tally")
            assert "steps.tally.outputs.cache" in step["if"] and "default_branch" in job["if"]


@pytest.mark.parametrize("job", JOBS)
def test_only_the_recording_step_is_given_the_games_secret(job):
    assert "secrets." not in str({**job, "steps": []})
    for step in job["steps"]:
        assert ("secrets." in str(step)) == step.get("run", "").startswith("nomic referee tally")


@pytest.mark.parametrize("job", JOBS)
def test_no_cache_step_can_stop_a_job(job):
    for step in (step for step in job["steps"] if "cache" in step.get("uses", "")):
        assert step["uses"] == "./.github/actions/cache" and step["continue-on-error"]
        assert step["timeout-minutes"] < job["timeout-minutes"] / 2


@pytest.mark.parametrize("name", WORKFLOWS)
def test_no_run_that_a_persons_move_begins_is_dropped_for_a_newer_one(name):
    workflow = parsed((SHIPPED / "workflows" / name).read_text())
    groups = [each["concurrency"] for each in (workflow, *workflow["jobs"].values()) if "concurrency" in each]
    begun_by_moves = workflow["on"].keys() - {"workflow_dispatch", "workflow_call", "schedule"}
    assert not begun_by_moves or all(group.get("queue") == "max" for group in groups)


def test_the_download_of_uv_is_checked():
    [setup, *_] = yaml.safe_load((SHIPPED / "actions/engine/action.yml").read_text())["runs"]["steps"]
    assert re.fullmatch("[0-9a-f]{64}", setup["with"]["checksum"])


def test_the_pinned_list_covers_the_project_and_all_that_it_needs():
    lines = [line for line in (FILES / "tools/requirements.txt").read_text().splitlines() if line[0] != "#"]
    assert all(re.fullmatch(r"[a-z0-9-]+==[\w.]+", line) for line in lines)
    pinned = dict(line.split("==") for line in lines)
    project = tomllib.loads((REPOSITORY / "pyproject.toml").read_text())
    for wanted in map(Requirement, project["project"]["dependencies"] + project["build-system"]["requires"]):
        assert pinned.get(canonicalize_name(wanted.name), "0") in wanted.specifier, f"Pin {wanted}"
        assert canonicalize_name(wanted.name) in pinned, f"Pin {wanted}"
    # Only an installed package of the pinned version can say what that version needs.
    installed = {canonicalize_name(each.name): each for each in distributions()}
    for name in (name for name in pinned if name in installed and installed[name].version == pinned[name]):
        for wanted in map(Requirement, installed[name].requires or ()):
            if not wanted.marker or wanted.marker.evaluate({"extra": "", "sys_platform": "linux"}):
                assert canonicalize_name(wanted.name) in pinned, f"Pin {wanted}, which {name} needs"


@pytest.mark.slow
def test_a_pull_request_of_votes_alone_skips_the_check_and_a_bad_one_is_still_answered(voting, hub):
    def commands_after(login, files):
        hub.events.clear()
        voting.actions.log.clear()
        number = hub.send(login, files)
        voting.actions.settle()
        return number, re.findall(r"^\$ nomic referee (\w+)", "\n".join(voting.actions.log), re.MULTILINE)

    number, commands = commands_after("bo", vote("reward", "bo", "FOR"))
    assert commands == ["tally"] and hub.is_merged(number)
    number, commands = commands_after("cy", vote("reward", "cy", "PERHAPS"))
    assert hub.status(number) == "failure" and "PERHAPS" in hub.comments(number)[0]
    _, commands = commands_after("ada", vote("reward", "ada", "FOR") | proposal("flag"))
    assert commands[0] == "check"
