"""The host's own folder as a git clone: what of it is sent to the forge, and sending it."""

from pathlib import Path

from nomic_ledger.forge.hosts.git import Git, GitError
from nomic_ledger.ledger.disk import Unusable
from nomic_ledger.ledger.journal import FOLDER, segment_path
from nomic_ledger.ledger.scan import FOLDERS
from nomic_ledger.scaffold import ENGINE_FOLDER, GAMES_OWN, engine_files

WHOLE_FOLDERS = (f"{FOLDER}/", f"{ENGINE_FOLDER}/", ".github/", "docs/")


def start_clone(root: Path) -> None:
    if not (root / ".git").exists():
        Git(root).call("init", "--quiet", "--initial-branch=main")


def _files(git: Git, *options: str) -> list[str]:
    return git.call("ls-files", "-z", *options).stdout.decode(errors="replace").split("\0")[:-1]


def _untracked(git: Git) -> tuple[list[str], list[str]]:
    """Returns the untracked files that are the game's, and the others, such as a roster with addresses."""
    furniture = {*engine_files(), *GAMES_OWN}

    def is_games(path: str) -> bool:
        is_page_or_move = path.partition("/")[0] in FOLDERS and path.lower().endswith(".md")
        return is_page_or_move or path in furniture or path.startswith(WHOLE_FOLDERS)

    paths = _files(git, "--others", "--exclude-standard")
    return [path for path in paths if is_games(path)], [path for path in paths if not is_games(path)]


def what_is_sent(git: Git) -> tuple[list[str], list[str]]:
    """Returns the top-level names of what a commit would hold, and the files that it would leave out."""
    own, others = _untracked(git)
    tops = {"".join(path.partition("/")[:2]) for path in own + _files(git, "--cached")}
    return sorted(tops), others


def count_commits(git: Git) -> int:
    return int(git.text("rev-list", "--count", "HEAD")) if git.has("HEAD") else 0


def is_empty_on_forge(git: Git) -> bool:
    return not git.text("ls-remote", git.address)


def catch_up(git: Git, branch: str) -> str:
    """Bring the clone up to the forge's branch, and return its tip. Raises unless both hold the same game."""
    other = Unusable(
        f"{git.address.removesuffix('.git')} holds something other than this game, and is left as it is. "
        "Name a repository that is new, or has no files at all."
    )
    try:
        tip = git.fetch_tip(branch)
    except GitError as error:
        raise other if error.status == 404 else error from None
    founding = (git.root / segment_path(1)).read_bytes().partition(b"\n")[0]
    there = git.listing(tip, segment_path(1))
    if not there or git.read(there[0], most=len(founding)) != founding:
        raise other
    if not git.is_ancestor(tip, "HEAD") and not git.succeeds("merge", "--quiet", "--ff-only", tip):
        raise Unusable(f"This folder differs from {branch} on the forge. Run `git pull`, or use a new clone.")
    return tip


def commit_and_push(git: Git, branch: str, message: str) -> bool:
    """Commit the game's files, and push whatever the forge lacks. Returns whether it lacked anything."""
    if not git.has("HEAD"):
        git.call("symbolic-ref", "HEAD", f"refs/heads/{branch}")
    git.call("add", "--update")
    if own := _untracked(git)[0]:
        git.call("add", "--pathspec-from-file=-", "--pathspec-file-nul", feed="\0".join(own).encode())
    if not git.succeeds("diff", "--cached", "--quiet"):
        git.call("commit", "--quiet", "--no-gpg-sign", "--message", message)
    head, target = git.text("rev-parse", "HEAD"), f"refs/heads/{branch}"
    if git.text("ls-remote", git.address, target).startswith(head):
        return False
    if complaint := git.push(f"HEAD:{target}"):
        raise GitError(f"The forge refused the push: {complaint}", 403)
    return True


def follow(git: Git, branch: str) -> None:
    """Have a plain `git pull` bring the referee's ledger, unless the clone follows somewhere else."""
    if not git.succeeds("config", "remote.origin.url"):
        git.call("remote", "add", "origin", git.address)
        if local := git.text("branch", "--show-current"):
            git.call("config", f"branch.{local}.remote", "origin")
            git.call("config", f"branch.{local}.merge", f"refs/heads/{branch}")
