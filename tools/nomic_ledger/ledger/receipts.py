"""Check that each entry of an attached game has a fitting receipt. This needs neither git nor a forge."""

import re
from collections.abc import Mapping

from nomic_ledger.game.model.effects import path_of, value_of
from nomic_ledger.game.model.entries import Entry, MoveRecord, SettingsFile
from nomic_ledger.game.model.forge import (
    MergeReceipt,
    Place,
    PostReceipt,
    PushReceipt,
    clerk_of,
    commit_of,
    is_clerk,
    is_commit,
    is_everyday,
    is_merge,
    is_post,
    source_of,
)
from nomic_ledger.game.model.state import State

COMMIT = re.compile(r"[0-9a-f]{40}|[0-9a-f]{64}")
SALT = re.compile(r"[0-9a-f]{32}")
SOURCE = re.compile(r"https?://[\w.~:/?#@!$&*+,;=%()-]{1,500}", re.ASCII)
NO_COMMIT, INCOMPLETE = "This entry's receipt names no commit.", "This entry's receipt is not whole."


def merge_salt(merge: str, head: str, at: str) -> str:
    """Returns what a merge adds to the draws' seed: its commit, and its time if the mover made it."""
    return f"{merge}@{at}" if merge == head else merge


def file_of(entry: Entry) -> MoveRecord | SettingsFile | None:
    """The file behind an entry, if there is one."""
    return entry.get("move") or entry.get("details", {}).get("file")


def receipt_fault(state: State, last_time: str, entry: Entry) -> str | None:
    """Returns why the referee cannot have written an entry, given the state before it, or None."""
    kind, receipt = entry["kind"], entry.get("receipt")
    if not state["_forge"] and kind == "forge":
        starts = [value_of(effect) for effect in entry["effects"] if path_of(effect) == ["_forge", "start"]]
        is_whole = len(starts) == 1 and COMMIT.fullmatch(starts[0]) and receipt is None
        return None if is_whole else "This entry attaches the game, and names no commit to start from."
    if not state["_forge"]:
        return "This entry has a receipt, but the game was not attached to a forge." if receipt else None
    if kind in ("deadline", "upgrade", "key") and receipt is None:
        return None
    if receipt is None or kind not in ("move", "forge"):
        return "This entry has no receipt, so it was made by no merge or comment."
    if not COMMIT.fullmatch(commit_of(receipt)):
        return NO_COMMIT
    if is_post(receipt):
        return _post_fault(state, entry, receipt)
    if is_merge(receipt):
        return _merge_fault(state, last_time, entry, receipt)
    assert is_commit(receipt)
    return _push_fault(last_time, entry, receipt)


def _has_keys(record: Mapping[str, object], **types: type) -> bool:
    return all(type(record.get(key)) is wanted for key, wanted in types.items())


def _changes_nothing(entry: Entry) -> bool:
    return bool(entry.get("void")) or not (file_of(entry) or entry["effects"])


def _push_fault(last_time: str, entry: Entry, receipt: PushReceipt) -> str | None:
    if not COMMIT.fullmatch(receipt["base"]):
        return NO_COMMIT
    if "at" in receipt or entry["at"] != last_time:
        return "This entry gives a time, and no pull request."
    return None if _changes_nothing(entry) else "No pull request made this entry."


def _merge_fault(state: State, last_time: str, entry: Entry, receipt: MergeReceipt) -> str | None:
    if not _has_keys(receipt, pull=int, account=int, head=str, at=str) or not COMMIT.fullmatch(
        receipt["base"]
    ):
        return INCOMPLETE
    if entry["at"] != max(receipt["at"], last_time):
        return "This entry's time is not that of its merge."
    if receipt["merge"] != merge_salt(commit_of(receipt), receipt["head"], receipt["at"]):
        return "This entry's receipt would steer the draws."
    if _changes_nothing(entry):
        return None
    is_repair = "move" in entry and entry["move"]["kind"] == "repair"
    is_approved = receipt.get("approved_by", receipt["account"]) != receipt["account"]
    if fault := _mover_fault(state, entry, receipt["account"]):
        return fault
    if is_repair and state["_forge"]["repair_approval"] and not is_approved:
        return "This repair lacks the second person's approval that the game asks for."
    return None


def _post_fault(state: State, entry: Entry, receipt: PostReceipt) -> str | None:
    settings, release = state["_forge"], receipt.get("release")
    if not _has_keys(receipt, thread=int, account=int, at=str, salt=str) or not SALT.fullmatch(
        receipt["salt"]
    ):
        return INCOMPLETE
    if not _is_valid_place(receipt, receipt["at"]) or "pull" in receipt:
        return INCOMPLETE
    if release is not None and not (
        _has_keys(release, command=str, account=int, sent=str)
        and _is_valid_place(release, receipt["at"])
        and release.keys() & {"comment", "review"}
    ):
        return INCOMPLETE
    if entry["at"] != receipt["at"]:
        return "This entry's time is not that of its comment."
    if "head" in receipt:
        return _sent_pull_fault(entry, receipt) or _mover_fault(state, entry, receipt["account"])
    if "comments_since" not in settings or entry["at"] < settings["comments_since"]:
        return "This entry was made by a comment, and the game took none then."
    is_personal = all(path_of(effect)[:2] == ["_forge", "quiet"] for effect in entry["effects"])
    if entry["move"].get("maintainer") if "move" in entry else not is_personal:
        return "This entry is a maintainer's move, and no pull request made it."
    return _acceptance_fault(state, entry, receipt) or _mover_fault(state, entry, receipt["account"])


def _is_valid_place(place: Place, at: str) -> bool:
    ids = [place.get("comment", 0), place.get("review", 0)]
    return all(type(each) is int for each in ids) and not all(ids) and place.get("written", at) <= at


def _sent_pull_fault(entry: Entry, receipt: PostReceipt) -> str | None:
    if not COMMIT.fullmatch(receipt["head"]) or receipt.keys() & {"comment", "review", "written", "release"}:
        return INCOMPLETE
    if "move" not in entry or entry["move"]["kind"] not in ("vote", "ballot"):
        return "This entry counts from before its pull request was merged, and only a vote may."
    return None


def _acceptance_fault(state: State, entry: Entry, receipt: PostReceipt) -> str | None:
    settings, release = state["_forge"], receipt.get("release")
    kind = entry["move"]["kind"] if "move" in entry else ""
    if release and release["command"] == "accept":
        is_allowed = str(release["account"]) in settings["maintainers"]
    else:
        is_own = release is None or release["account"] == receipt["account"]
        is_allowed = is_own and (
            kind in ("vote", "ballot")
            or (kind == "join" and bool(clerk_of(receipt)))
            or (settings["merge"] == "votes" and is_everyday(kind, "proposal" in entry))
            or (settings["merge"] == "moves" and kind != "join")
        )
    return None if is_allowed else "This entry's move needed a maintainer's acceptance, and had none."


def _mover_fault(state: State, entry: Entry, account: int) -> str | None:
    file, move = file_of(entry), entry.get("move")
    if file is None:
        return "No move made this entry."
    if clerk_of(entry.get("receipt")):
        return _clerk_fault(state, entry, account)
    if source_of(entry.get("receipt")):
        return INCOMPLETE
    is_maintainer = str(account) in state["_forge"]["maintainers"]
    as_maintainer = move is not None and move.get("maintainer", False)
    seat, player = state["_accounts"].get(str(account)), file.get("player")
    may_lack_seat = (move and move["kind"] == "join") or (is_maintainer and (as_maintainer or move is None))
    is_newcomer = seat is None and may_lack_seat and player not in state["players"]
    if player is None or (player != seat and not is_newcomer):
        return "This entry's mover is not the player whose account sent it."
    if as_maintainer and not is_maintainer:
        return "This entry calls its mover a maintainer, and their account was not one."
    return None


def _clerk_fault(state: State, entry: Entry, account: int) -> str | None:
    move, source = entry.get("move"), source_of(entry.get("receipt"))
    if not is_clerk(state["_forge"], account):
        return "This entry's move was entered for its player by someone who was no clerk."
    if move is None or "player" not in move or move.get("maintainer"):
        return "A clerk entered this entry, and it is no player's move."
    if move["player"] in state["_accounts"].values():
        return "A clerk entered this entry's move for a player who had an account."
    return INCOMPLETE if source and not SOURCE.fullmatch(source) else None
