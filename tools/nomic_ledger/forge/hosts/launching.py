"""Make a repository and change its settings, with an administrator's token. No step is done twice."""

from abc import ABC, abstractmethod
from base64 import b64decode, b64encode
from collections.abc import Iterator, Mapping
from urllib.parse import quote

from nacl.public import PublicKey, SealedBox

from nomic_ledger.forge.hosts.forge import Forge, account_from
from nomic_ledger.forge.hosts.github import GitHub
from nomic_ledger.forge.hosts.github_actions import Actions
from nomic_ledger.forge.hosts.github_settings import APPROVAL_POLICY, branch_rules
from nomic_ledger.forge.hosts.port import Account, HostedRepository

PROTECTION_RULES = ("deletion", "non_fast_forward")


class Administrator(ABC):
    """The steps yield a line for each thing that they change, or were asked to and did not."""

    rights: str  # what the token needs, as the end of a sentence

    def __init__(self, forge: Forge) -> None:
        self.forge, self.http, self.path = forge, forge.http, forge.path

    def account(self) -> Account:
        return account_from(self.http.get("/user"))

    def find_repository(self) -> HostedRepository | None:
        return self.forge.repository() if self.http.get(self.path, missing=[404]) else None

    @property
    def is_private(self) -> bool:
        """Whether the repository is private. It must have been found first."""
        return bool(self.forge.about.get("private"))

    def create_repository(self, name: str, own: Account) -> HostedRepository:
        owner, _, name = name.partition("/")
        path = "/user/repos" if owner.lower() == own.login.lower() else f"/orgs/{owner}/repos"
        body = {"name": name, "description": "A game of Nomic", "private": False}
        self.http.send("POST", path, json=body, repeatable=False)
        return self.forge.repository()

    def before_first_push(self) -> Iterator[str]:
        yield from ()

    @abstractmethod
    def configure(self, branch: str, secrets: Mapping[str, str]) -> Iterator[str]:
        """Change the settings that a game needs, and store the secrets that the forge lacks."""


class GitHubAdministrator(Administrator):
    rights = "the scopes repo and workflow"

    def configure(self, branch: str, secrets: Mapping[str, str]) -> Iterator[str]:
        yield from self._turn_pages_on()
        if not self.is_private:  # a private repository has no such setting
            yield from self._set_approval()
        yield from self._protect(branch)
        for name, value in secrets.items():
            yield from self._store_secret(name, value)

    def switch_off(self, workflow: str) -> None:
        path = f"{self.path}/actions/workflows/{workflow}"
        if (found := self.http.get(path, missing=[404])) and found["state"] == "active":
            self.http.send("PUT", f"{path}/disable")

    def _change(self, method: str, path: str, body: object, unless_unpaid: int | None = None) -> bool:
        """Returns False if a private repository's plan lacks the feature, which the doctor then reports."""
        allow = [unless_unpaid] if unless_unpaid and self.is_private else []
        sent = self.http.send(
            method, f"{self.path}/{path}", json=body, allow=allow, repeatable=method == "PUT"
        )
        return sent.is_success

    def _turn_pages_on(self) -> Iterator[str]:
        pages = self.http.get(f"{self.path}/pages", missing=[404])
        if pages and pages.get("build_type") == "workflow":
            return
        if self._change("PUT" if pages else "POST", "pages", {"build_type": "workflow"}, unless_unpaid=422):
            yield "Turned on Pages."

    def _set_approval(self) -> Iterator[str]:
        path = "actions/permissions/fork-pr-contributor-approval"
        if self.http.get(f"{self.path}/{path}")["approval_policy"] != APPROVAL_POLICY:
            self._change("PUT", path, {"approval_policy": APPROVAL_POLICY})
            yield "Let workflows run for everyone who is not new to GitHub."

    def _protect(self, branch: str) -> Iterator[str]:
        if branch_rules(self.http, self.path, branch).issuperset(PROTECTION_RULES):
            return
        ruleset = {
            "name": "Keep the game's history",
            "target": "branch",
            "enforcement": "active",
            "conditions": {"ref_name": {"include": ["~DEFAULT_BRANCH"], "exclude": []}},
            "rules": [{"type": rule} for rule in PROTECTION_RULES],
        }
        if self._change("POST", "rulesets", ruleset, unless_unpaid=403):
            yield f"Protected {branch} from force pushes and deletion."

    def _store_secret(self, name: str, value: str) -> Iterator[str]:
        if Actions(self.http, self.path).has_secret(name):
            yield f"The secret {name} is set already, and is left. To change it, use Settings > Secrets."
            return
        key = self.http.get(f"{self.path}/actions/secrets/public-key")
        sealed = SealedBox(PublicKey(b64decode(key["key"]))).encrypt(value.encode())
        body = {"encrypted_value": b64encode(sealed).decode(), "key_id": key["key_id"]}
        self._change("PUT", f"actions/secrets/{name}", body)
        yield f"Stored the secret {name}."


class GiteaAdministrator(Administrator):
    rights = "write access to repositories, issues and users, and to organizations if one is to own it"

    def before_first_push(self) -> Iterator[str]:
        if self.forge.about.get("has_actions"):
            self.http.send("PATCH", self.path, json={"has_actions": False})
            yield "Switched Actions off."

    def configure(self, branch: str, secrets: Mapping[str, str]) -> Iterator[str]:
        """Protect the branch. The secrets are not stored: they stay where the referee runs."""
        path = f"{self.path}/branch_protections"
        if not self.http.get(f"{path}/{quote(branch, safe='')}", missing=[404]):
            self.http.send("POST", path, json={"rule_name": branch, "enable_push": True}, repeatable=False)
            yield f"Protected {branch} from force pushes and deletion."


def administrator_of(forge: Forge) -> Administrator:
    return GitHubAdministrator(forge) if isinstance(forge, GitHub) else GiteaAdministrator(forge)
