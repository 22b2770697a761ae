"""The settings of a Gitea repository that a game depends on, and where to change each."""

from collections.abc import Iterator
from urllib.parse import quote

from nomic_ledger.forge.hosts.port import Diagnosis
from nomic_ledger.forge.hosts.transport import Json, Transport


def examine(
    http: Transport, path: str, about: Json, branch: str, takes_comments: bool
) -> Iterator[Diagnosis]:
    if not about["has_pull_requests"]:
        yield Diagnosis("wrong", "Pull requests are off. Enable them in Settings > Repository.")
    if takes_comments and not about["has_issues"]:
        yield Diagnosis("wrong", "Issues are off. Enable them in Settings > Repository.")
    if takes_comments and about["private"]:
        yield Diagnosis(
            "advice",
            "A private repository does not tell whether an issue was edited, so a move's issue "
            "is refused if anyone comments on it before the referee has read it.",
        )
    if about.get("has_actions"):
        yield Diagnosis(
            "wrong",
            "Actions are on, so GitHub's workflows queue here and keep pull requests pending. "
            "Switch Actions off in Settings > Repository.",
        )
    found = http.get(f"{path}/branches/{quote(branch)}", missing=[404])
    if found and found["user_can_push"]:
        yield Diagnosis("ok", "This token can push the tally.")
    else:
        yield Diagnosis("wrong", f"This token cannot push to {branch}. Use one of an account that can.")
    yield Diagnosis("advice", "The workflows are GitHub's. On Gitea, keep `nomic host` running.")
