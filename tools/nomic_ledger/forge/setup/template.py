"""Put a new game in place of the example, in a repository that was made from this project as a template."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from nomic_ledger.forge.hosts.github import GitHub
from nomic_ledger.forge.hosts.launching import GitHubAdministrator
from nomic_ledger.forge.hosts.port import ForgeError
from nomic_ledger.forge.settings.attachment import attachment, connected
from nomic_ledger.forge.setup import clone
from nomic_ledger.forge.setup.attaching import (
    AttachmentTerms,
    attach,
    check_terms,
    with_all_players,
)
from nomic_ledger.game.state.errors import listed
from nomic_ledger.ledger.disk import CACHE, Unusable
from nomic_ledger.ledger.journal import FOLDER
from nomic_ledger.ledger.ledger import Ledger
from nomic_ledger.ledger.scan import FOLDERS

# The example game, and the engine's own checks. The manual stays, and the site carries it.
REPLACED = (FOLDER, *FOLDERS, CACHE, "tests", ".ci")
ENGINES_WORKFLOW = "ci.yml"


def found_in_template(
    root: Path, terms: AttachmentTerms, make_game: Callable[[Path, str], None]
) -> Iterator[str]:
    """Found, attach and push a game, yielding a line for each step. `make_game` takes a folder and a time."""
    if attached := attachment(root):
        raise Unusable(f"A game is being played at {attached['web']} already, so nothing was changed.")
    with connected(root, terms.kind, terms.web) as (forge, git), TemporaryDirectory() as scratch:
        assert isinstance(forge, GitHub)
        branch, draft = forge.repository().default_branch, Path(scratch, "game")
        if git.fetch_tip(branch) != git.text("rev-parse", "HEAD"):
            raise Unusable(f"This run is not of the latest {branch}. Start a new one, with Run workflow.")
        if (site := forge.workflows.site_address()) is None:
            raise Unusable("In Settings > Pages, set Source to GitHub Actions. Then run this workflow again.")
        make_game(draft, forge.now())
        ledger = Ledger.open(draft)
        terms = with_all_players(ledger.state, terms)
        check_terms(ledger, forge, terms)
        _replace(root, draft)
        GitHubAdministrator(forge).switch_off(ENGINES_WORKFLOW)
        # The referee holds the ledger to the one at the commit before the attachment, so there must be one.
        clone.commit_and_push(git, branch, "Found the game")
        yield "The new game has taken the example's place."
        yield from attach(root, terms)
        clone.commit_and_push(git, branch, "Attach the game")
        with suppress(ForgeError):  # the schedule then starts it, within hours
            forge.workflows.start("tally.yml", branch, {})  # a workflow's own push starts none
    if unseated := terms.without_account():
        yield f"No account is given for {listed(unseated, 'and')}. A clerk can enter their moves."
    yield f"In a few minutes, the site is at {site}"


def _replace(root: Path, draft: Path) -> None:
    """Put a game in the example's place, but for its workflows, which no workflow may push."""
    for name in REPLACED:
        shutil.rmtree(root / name, ignore_errors=True)
    shutil.copytree(draft, root, ignore=shutil.ignore_patterns(".github", CACHE), dirs_exist_ok=True)
