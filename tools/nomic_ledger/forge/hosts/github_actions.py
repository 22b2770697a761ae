"""The jobs that GitHub runs for a game, and the site that it serves."""

from collections.abc import Mapping
from itertools import takewhile

from nomic_ledger.forge.hosts.github_settings import UNREADABLE
from nomic_ledger.forge.hosts.port import Workflow
from nomic_ledger.forge.hosts.transport import Transport, time_of

FAILED = ("failure", "startup_failure", "timed_out")  # a run that was skipped or cancelled shows nothing


class Actions:
    def __init__(self, http: Transport, path: str) -> None:
        self._http, self._path = http, path

    def start(self, workflow: Workflow, branch: str, inputs: Mapping[str, str]) -> None:
        path = f"{self._path}/actions/workflows/{workflow}/dispatches"
        self._http.send("POST", path, json={"ref": branch, "inputs": dict(inputs)})

    def site_address(self) -> str | None:
        """Returns where the site is served. None unless Pages serves what the publishing workflow builds."""
        pages = self._http.get(f"{self._path}/pages", missing=[404])
        return pages.get("html_url", "") if pages and pages.get("build_type") == "workflow" else None

    def published_at(self, commit: str) -> str | None:
        """Returns when the publishing of a commit last began, unless it failed."""
        path = f"{self._path}/actions/workflows/publish.yml/runs"
        runs = self._http.get(path, head_sha=commit, per_page=20)["workflow_runs"]
        times = (time_of(run["created_at"]) for run in runs if run["conclusion"] in (None, "success"))
        return max(times, default=None)

    def failed_runs(self, branch: str, *workflows: Workflow) -> list[str]:
        """Returns the addresses of the runs that failed since one of these last succeeded, latest first."""
        paths = (f"{self._path}/actions/workflows/{workflow}/runs" for workflow in workflows)
        lists = (
            self._http.get(path, [404], branch=branch, status="completed", per_page=30) for path in paths
        )
        runs = [run for found in lists if found for run in found["workflow_runs"]]
        runs.sort(key=lambda run: (run["created_at"], run["id"]), reverse=True)
        since_success = takewhile(lambda run: run["conclusion"] != "success", runs)
        return [run["html_url"] for run in since_success if run["conclusion"] in FAILED]

    def has_secret(self, name: str) -> bool | None:
        """Whether the workflows are given a secret. None if this token may not know."""
        own = self._http.get(f"{self._path}/actions/secrets", missing=UNREADABLE, per_page=100)
        if own is None:
            return None
        path = f"{self._path}/actions/organization-secrets"
        shared = self._http.get(path, missing=(*UNREADABLE, 422), per_page=100) or {"secrets": []}
        return any(secret["name"] == name for secret in (*own["secrets"], *shared["secrets"]))
