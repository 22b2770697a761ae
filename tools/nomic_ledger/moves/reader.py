"""A file and its place in the game, read as a Move."""

import re

from nomic_ledger import letters
from nomic_ledger.moves.characters import digest, hidden_character
from nomic_ledger.moves.document import read_front_matter
from nomic_ledger.moves.faults import echo
from nomic_ledger.moves.limits import MAX_HANDLE_LENGTH, MAX_PATH_LENGTH, MAX_SLUG_LENGTH
from nomic_ledger.moves.model import Move, Problem
from nomic_ledger.moves.names import NAME_RULE, clean_handle, clean_slug, is_reserved, suggest_slug
from nomic_ledger.moves.times import UnreadableTime, parse_time

_PROPOSAL_FILES = ("proposal.md", "proposal.markdown")
_KIND = re.compile(r"[^\s@`]{1,60}")
_FRACTION = re.compile(r":[0-9]{2}[.,]([0-9]+)")
_EXAMPLES = {"move": "join", "player": "ada", "at": "2025-01-08T14:30:00Z"}


def read_move(path: str, data: bytes) -> Move:
    """Reads all that can be read. Every fault is in the move's `problems`; none is raised."""
    document = read_front_matter(path, data)
    move = Move(
        path, "", fields=document.fields, lines=document.lines, body=document.body, digest=digest(data)
    )
    is_sound = not document.problems
    _read_kind(move)
    _read_player(move)
    _read_time(move)
    if _path_is_usable(move):
        _read_place(move, is_sound)
    if move.problems or document.problems:
        move.problems = sorted(document.problems + move.problems, key=lambda problem: problem.line)
    return move


def _fault(move: Move, key: str, cause: str, remedy: str) -> None:
    move.problems.append(move.problem(key, cause, remedy))


def _take_value(move: Move, key: str) -> str:
    value = move.fields.pop(key, "")
    if isinstance(value, str):
        return value.strip()
    _fault(move, key, f"`{key}` takes one value, not several.", f"Write it like `{key}: {_EXAMPLES[key]}`.")
    return ""


def _read_kind(move: Move) -> None:
    if written := _take_value(move, "move"):
        kind = re.sub(r"[\s_-]+", "-", letters.nfc(letters.lower(written)))
        if _KIND.fullmatch(kind):
            move.kind = kind
        else:
            _fault(move, "move", f"{echo(written)} is not the name of a move.", "Write it like `move: join`.")


def _read_player(move: Move) -> None:
    if written := _take_value(move, "player"):
        move.player = clean_handle(written)
        if move.player is None:
            _fault(move, "player", f"{echo(written)} cannot be a handle.", _name_remedy("handle", written))


def _read_time(move: Move) -> None:
    if written := _take_value(move, "at"):
        try:
            move.at = parse_time(written)
        except UnreadableTime as error:
            _fault(move, "at", error.cause, error.remedy("at: "))
        if fraction := _FRACTION.search(written):
            move.millisecond = int(fraction[1][:3].ljust(3, "0"))


def _name_remedy(what: str, name: str) -> str:
    if is_reserved(name):
        return "Choose another: this name is kept for a device on Windows or for a generated page."
    longest = MAX_HANDLE_LENGTH if what == "handle" else MAX_SLUG_LENGTH
    return f"A {what} {NAME_RULE}, {longest} at most."


def _path_is_usable(move: Move) -> bool:
    path = move.path
    if len(path) > MAX_PATH_LENGTH:
        cause = f"The path is longer than {MAX_PATH_LENGTH} characters."
    elif hidden := hidden_character(path):
        cause = f"The path holds the hidden or direction-changing character {hidden}."
    elif "\n" in path or "\t" in path or "\\" in path:
        cause = "The path holds a line break, a tab or a backslash."
    else:
        return True
    move.problems.append(Problem(path, 1, cause, "Give the file and its folder short, plain names."))
    return False


def _read_place(move: Move, is_sound: bool) -> None:
    """Takes the kind, the player and the proposal from the path, and holds the front matter to them."""
    top, *parts = move.path.split("/")
    below = [part.lower() for part in parts[1:]]
    if top == "proposals" and len(below) == 2 and below[0] == "votes":
        _read_proposal_folder(move, parts[0], "vote")
    elif top == "proposals" and len(below) == 1 and below[0] in _PROPOSAL_FILES:
        _read_proposal_folder(move, parts[0], "propose")
    elif top == "players" and len(below) == 1:
        _read_player_folder(move, parts[0], is_sound)
    else:
        if below and top.lower() == "proposals":
            move.proposal = clean_slug(parts[0])
        elif below and top.lower() == "players":
            move.player = move.player or clean_handle(parts[0])
        move.kind = move.kind or _likely_kind(move)
        _report_wrong_place(move, "No move is read from a file in this place.")


def _likely_kind(move: Move) -> str:
    if "title" in move.fields:
        return "propose"
    return "vote" if "vote" in move.fields else ""


def _read_proposal_folder(move: Move, folder: str, kind: str) -> None:
    move.proposal = clean_slug(folder)
    if move.proposal is None:
        remedy = f"{_name_remedy('slug', folder)} Rename the folder, say to `{suggest_slug(folder)}`."
        _fault(move, "", f"The folder's name {echo(folder)} cannot be a slug.", remedy)
    elif kind == "propose" and letters.is_decimal(folder):
        remedy = f"Name the folder in words, say `{suggest_slug(_title(move))}`: the game gives the number."
        _fault(move, "", "A slug cannot be all digits, since a number means a proposal's number.", remedy)
    if not move.kind and kind == "propose" and _likely_kind(move) == "vote":
        move.kind = "vote"
    move.kind = move.kind or kind
    if move.kind != kind:
        here = "a vote" if kind == "vote" else "a proposal"
        _report_wrong_place(
            move, f"A file in this place is {here}, but this one is a {echo(move.kind)} move."
        )


def _read_player_folder(move: Move, folder: str, is_sound: bool) -> None:
    owner = clean_handle(folder)
    if owner is None:
        cause = f"The folder's name {echo(folder)} cannot be a handle."
        _fault(move, "", cause, _name_remedy("handle", folder))
    elif move.player not in (None, owner):
        cause = f"The file names the player `{move.player}`, but is in the folder of `{owner}`."
        _fault(move, "player", cause, f"Write `player: {owner}`, or move it to `players/{move.player}/`.")
    move.player = owner or move.player
    if move.kind == "propose":
        _report_wrong_place(move, "A proposal does not go in a player's folder.")
    elif not move.kind and is_sound and not any(p.line == move.lines.get("move") for p in move.problems):
        remedy = "Add a line such as `move: join`."
        if "votes" in move.fields:
            remedy = "Add the line `move: ballot`."
        elif likely := _likely_kind(move):
            path = _proper_path(move, likely)
            remedy = f"Add a `move` line or, if this is meant to {likely}, move it to {path}."
        _fault(move, "move", "The file does not say which move it makes.", remedy)


def _title(move: Move) -> str:
    title = move.fields.get("title")
    return title if isinstance(title, str) else ""


def _proper_path(move: Move, kind: str) -> str:
    """Returns where a move of this kind belongs."""
    if kind == "propose":
        return echo(f"proposals/{move.proposal or suggest_slug(_title(move))}/proposal.md")
    handle = move.player or "HANDLE"
    if kind == "vote":
        named = move.fields.get("proposal")
        slug = move.proposal or (isinstance(named, str) and clean_slug(named[:200])) or "SLUG"
        return echo(f"proposals/{slug}/votes/{handle}.md")
    return echo(f"players/{handle}/{move.path.rpartition('/')[2]}")


def _report_wrong_place(move: Move, cause: str) -> None:
    if move.kind:
        remedy = f"Move it to {_proper_path(move, move.kind)}."
    else:
        remedy = (
            "A proposal goes in `proposals/SLUG/proposal.md`, a vote in `proposals/SLUG/votes/`, "
            "and any other move in `players/HANDLE/`."
        )
    _fault(move, "move", cause, remedy)
