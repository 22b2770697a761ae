"""What a pull request may hold, who is moving, and what needs a maintainer.

None of it is up to the game's rules.
"""

from typing import Literal

from nomic_ledger.forge.hosts.forge import Forge
from nomic_ledger.forge.hosts.git import FileChange
from nomic_ledger.forge.hosts.port import DELETED, Account, Pull
from nomic_ledger.forge.settings.move import is_personal
from nomic_ledger.game.core import Game
from nomic_ledger.game.model.forge import is_clerk, is_everyday
from nomic_ledger.game.model.state import State
from nomic_ledger.game.play.forms import MAINTAINERS_MOVES, forms
from nomic_ledger.ledger.index import OWNER, Index
from nomic_ledger.ledger.intake import SETTINGS_MOVE, dated_on_forge
from nomic_ledger.moves import Move, Problem, classify, clean_handle, stray_problem

MAX_FILES = 100
VOTES = ("vote", "ballot")
CLUTTER = (".ds_store", ".gitkeep", "thumbs.db", "desktop.ini")
TAKE_OUT = "Take this change out of the pull request."
Sort = Literal["move", "generated", "stray", "clutter", "other"]


def sort_of(path: str) -> Sort:
    top, *rest = path.lower().split("/")
    if top in ("ledger", "rules"):
        return "generated"
    if top not in ("players", "proposals"):
        return "other"
    if "readme.md" in rest or not rest:
        return "generated"
    if rest[-1] in CLUTTER:
        return "clutter"
    return "move" if classify(path) == "move" else "stray"


def file_faults(index: Index, changes: list[FileChange]) -> list[Problem]:
    """Returns the problems with a pull request's files. Any of them voids every move that came with it."""
    if len(changes) > MAX_FILES:
        inside = next((change for change in changes if sort_of(change.path) != "other"), None)
        cause = f"The pull request changes {len(changes):,} files, and the limit is {MAX_FILES}."
        return [Problem(inside.path, 1, cause, "Split it up.")] if inside else []
    has_moves = any(sort_of(change.path) == "move" and not change.is_deletion for change in changes)
    return [problem for change in changes if (problem := _file_fault(index, change, has_moves))]


def _file_fault(index: Index, change: FileChange, has_moves: bool) -> Problem | None:
    path, sort = change.path, sort_of(change.path)
    if sort == "other":
        cause = "This file is no move, and a pull request with moves may hold nothing else."
        return Problem(path, 1, cause, "Send it in a pull request of its own.") if has_moves else None
    if sort == "generated":
        remedy = "To change a rule, make a proposal." if path.lower().startswith("rules/") else ""
        return Problem(path, 1, "Only the referee writes this file.", f"{TAKE_OUT} {remedy}".strip())
    if change.is_deletion:
        is_accepted = owner_of(index, path)
        cause = "This file holds an accepted move, so it cannot be deleted or renamed."
        return Problem(path, 1, cause, "Put it back. To change the move, edit it.") if is_accepted else None
    if not change.is_file:
        return Problem(path, 1, "This is a link or a submodule.", "Replace it with a plain file.")
    if "\ufffd" in path:
        return Problem(path, 1, "This file's name is not valid text.", "Rename it.")
    if sort == "stray":
        unread = Problem(path, 1, "No move is read from a hidden file or a backup.", TAKE_OUT)
        return stray_problem(path) if classify(path) == "stray" else unread
    return None


def is_maintainer(state: State, account: Account) -> bool:
    return str(account.id) in state["_forge"]["maintainers"]


def seat_of(state: State, account: Account) -> str | None:
    """Returns the handle that an account plays as."""
    return state["_accounts"].get(str(account.id))


def owner_of(index: Index, path: str) -> str | None:
    """Returns the player whose accepted move a file holds."""
    return index.files[path][OWNER] if path in index.files else None


def is_stranger(state: State, account: Account) -> bool:
    return str(account.id) not in state["_accounts"] and not is_clerk(state["_forge"], account.id)


def referee_may_take(game: Game, moves: list[Move]) -> bool:
    """Whether the game lets such moves through with no maintainer. Their validity is another question."""
    setting = game.state["_forge"]["merge"]
    needs_maintainer = any(move.kind == "join" or is_for_maintainers(move) for move in moves)
    if setting == "none" or needs_maintainer or not moves:
        return False
    return setting == "moves" or all(is_everyday(move.kind, _names_proposal(game, move)) for move in moves)


def _names_proposal(game: Game, move: Move) -> bool:
    form = forms(game).get(move.kind) if move.kind not in VOTES else None
    return form is not None and any(
        key == kind.type == "proposal" and kind.required for key, kind in form.inputs.items()
    )


def is_for_maintainers(move: Move) -> bool:
    if move.kind == SETTINGS_MOVE:
        return not is_personal(move)
    return move.kind in MAINTAINERS_MOVES


def is_entered(state: State, move: Move, account: Account) -> bool:
    """Whether a clerk has sent a move that names a player who has no account, or a newcomer.

    A join from a clerk who does not play yet is their own, unless they say `/as`.
    """
    if not is_clerk(state["_forge"], account.id) or move.player in (None, *state["_accounts"].values()):
        return False
    is_newcomer = move.kind == "join" and str(account.id) in state["_accounts"]
    return is_for_players(move) and (move.player in state["players"] or is_newcomer)


def is_for_players(move: Move) -> bool:
    return move.kind != SETTINGS_MOVE and not is_for_maintainers(move)


def seat_advice(state: State, handle: str | None, account: Account) -> str:
    """Returns how an account takes over the seat of a player who has none. Empty for any other handle."""
    if handle not in state["players"] or handle in state["_accounts"].values():
        return ""
    settings = f"`seat: {handle}` and `account: {account.login}`"
    return f"If you are {handle}, ask a maintainer for a {SETTINGS_MOVE} move with {settings}."


def identify(state: State, move: Move, account: Account) -> list[Problem]:
    """Make the move its author's, whatever the file claims, unless a clerk has entered it."""
    if is_entered(state, move, account):
        return []
    claimed, seat = move.player, seat_of(state, account)
    move.player = seat
    if seat and claimed not in (None, seat):
        cause = f"This is a move by {claimed}, but the account {account.login} plays as {seat}."
        if move.kind == "join":
            return [move.problem("player", f"{cause} One account is one player.", f"Play as {seat}.")]
        return [move.problem("player", cause, f"Move only as {seat}, in files of your own.")]
    if seat:
        return []
    if account == DELETED:
        return [move.problem("", "The account that sent this is deleted.", "Send it from another.")]
    advice = seat_advice(state, claimed, account)
    if move.kind != "join" and not (is_maintainer(state, account) and is_for_maintainers(move)):
        free = clean_handle(account.login)
        path = f"players/{free if free and free not in state['players'] else 'HANDLE'}/join.md"
        remedy = f"First join, with `move: join` in `{path}`. If you have, wait until that is merged."
        return [move.problem("player", f"The account {account.login} is not a player's.", advice or remedy)]
    if claimed in state["players"]:
        cause = f"The handle {claimed} belongs to another account than {account.login}."
        return [move.problem("player", cause, advice or "Use a folder with another name.")]
    move.player = claimed
    return []


def form_faults(move: Move) -> list[Problem]:
    """Returns the problems with what a file may say in a local game, and not in a pull request."""
    problems = [dated_on_forge(move)] if move.at else []
    folder, _, name = move.path.rpartition("/")
    stem, handle = name.rpartition(".")[0], move.player
    if handle and move.kind == "vote" and folder.lower().endswith("/votes"):
        names = (stem, *(stem[:cut] for cut in range(len(stem)) if stem.startswith("--", cut)))
        if handle not in map(clean_handle, names):
            cause = "A vote's file is named after its voter, so that no two players' votes can meet."
            problems.append(move.problem("", cause, f"Name it `{handle}.md`, or `{handle}--ANYTHING.md`."))
    return problems


def borrowed(pull: Pull, path: str) -> list[Problem]:
    cause = "The pull request's branch is in someone else's fork, where they could change your move."
    return [Problem(path, 1, cause, "Send it from a fork of your own.")] if pull.is_borrowed else []


def needs_approval(state: State, move: Move) -> bool:
    """Whether a second person must approve a move. Settings count, or one maintainer could lift this."""
    is_guarded = move.kind == "repair" or (move.kind == SETTINGS_MOVE and not is_personal(move))
    return is_guarded and bool(state["_forge"]["repair_approval"])


def may_approve(state: State, account: int, author: int) -> bool:
    seat = state["_accounts"].get(str(account))
    is_player = seat is not None and state["players"][seat]["active"]
    return account != author and (is_player or str(account) in state["_forge"]["maintainers"])


def approver(forge: Forge, state: State, pull: Pull) -> int | None:
    """Returns the id of someone else whose last review before the merge approved this very commit."""
    before = (review for review in forge.reviews(pull.number) if review.at <= (pull.merged_at or review.at))
    for account, review in {review.author.id: review for review in before}.items():
        if review.approves and review.commit == pull.head and may_approve(state, account, pull.author.id):
            return account
    return None


def unapproved(move: Move) -> Problem:
    cause = "In this game, a repair or a change of the referee's settings needs a second person's approval."
    remedy = "Ask another maintainer or a player to approve the latest commit in a review, before the merge."
    return move.problem("move", cause, remedy)
