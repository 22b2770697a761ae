"""Addresses in a game's repository on its forge."""

from dataclasses import dataclass
from typing import Any
from urllib.parse import quote, urlsplit

ROUTES = {
    "github": {"new": "new", "edit": "edit", "file": "blob", "pull": "pull"},
    "gitea": {"new": "_new", "edit": "_edit", "file": "src/branch", "pull": "pulls"},
}


@dataclass(frozen=True)
class Repository:
    kind: str
    web: str
    branch: str

    @property
    def host(self) -> str:
        return "GitHub" if self.kind == "github" else "Gitea"

    def url(self, route: str, path: str = "") -> str:
        """Where to add a "new" file, or to "edit" or read a "file"."""
        return f"{self.web}/{ROUTES[self.kind][route]}/{quote(f'{self.branch}/{path}'.rstrip('/'))}"

    def discussion(self, receipt: dict[str, Any] | None) -> str | None:
        pull = (receipt or {}).get("pull")
        return f"{self.web}/{ROUTES[self.kind]['pull']}/{pull}" if pull else None


def repository_of(forge: dict[str, Any], repo_url: str | None) -> Repository | None:
    """The forge that the game is attached to, or else the repository that its settings name."""
    web = forge.get("web") or repo_url or ""
    if urlsplit(web).scheme not in ("http", "https"):
        return None
    return Repository(forge.get("kind", "github"), web.rstrip("/"), forge.get("branch", "main"))
