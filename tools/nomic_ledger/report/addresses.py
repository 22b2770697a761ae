"""Addresses in a game's repository on its forge."""

from dataclasses import dataclass
from urllib.parse import quote, urlsplit

from nomic_ledger.game.model.forge import (
    ForgeSettings,
    Receipt,
    came_by_pull,
    comment_of,
    is_post,
    takes_comments,
    thread_of,
)

ROUTES = {
    "github": {"new": "new", "edit": "edit", "file": "blob", "pull": "pull"},
    "gitea": {"new": "_new", "edit": "_edit", "file": "src/branch", "pull": "pulls"},
}


@dataclass(frozen=True)
class Repository:
    kind: str
    web: str
    branch: str
    takes_issues: bool = False  # whether a move can be sent as an issue or a comment

    @property
    def host(self) -> str:
        return "GitHub" if self.kind == "github" else "Gitea"

    @property
    def new_issue(self) -> str:
        return f"{self.web}/issues/new"

    def url(self, route: str, path: str = "") -> str:
        """Returns the address at which to add a "new" file, or to "edit" or read a "file"."""
        return f"{self.web}/{ROUTES[self.kind][route]}/{quote(f'{self.branch}/{path}'.rstrip('/'))}"

    def discussion(self, receipt: Receipt | None) -> str | None:
        """Returns the pull request, issue, comment or review that a move came by."""
        thread, comment = thread_of(receipt), comment_of(receipt)
        if thread is None:
            return None
        route = ROUTES[self.kind]["pull"] if came_by_pull(receipt) else "issues"
        anchor = f"#issuecomment-{comment}" if comment else ""
        if is_post(receipt) and "review" in receipt:
            route = ROUTES[self.kind]["pull"]
            anchor = f"#pullrequestreview-{receipt['review']}" if self.kind == "github" else ""
        return f"{self.web}/{route}/{thread}{anchor}"


def repository_of(forge: ForgeSettings, repo_url: str | None) -> Repository | None:
    """Returns the forge that the game is attached to, or else the repository that its settings name."""
    web = forge.get("web") or repo_url or ""
    if urlsplit(web).scheme not in ("http", "https"):
        return None
    kind, branch = forge.get("kind", "github"), forge.get("branch", "main")
    return Repository(kind, web.rstrip("/"), branch, takes_comments(forge))
