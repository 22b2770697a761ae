"""Compare the move files with the ledger, and record what is new, in order."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from nomic_ledger import letters
from nomic_ledger.game.model.entries import Details
from nomic_ledger.game.state.boxes import awaits_a_key
from nomic_ledger.game.submissions import Submission
from nomic_ledger.ledger.disk import write_whole
from nomic_ledger.ledger.index import DIGEST, OWNER, Index
from nomic_ledger.ledger.journal import segment_path
from nomic_ledger.ledger.ledger import Ledger
from nomic_ledger.ledger.progress import Progress, no_progress
from nomic_ledger.ledger.redaction import target_of
from nomic_ledger.ledger.timing import Stamper, in_order, is_dated, late_notice, lateness_problems
from nomic_ledger.moves import Move, Problem, read_move
from nomic_ledger.sealing import SECRET_VARIABLE

SETTINGS_MOVE = "referee-settings"


@dataclass
class FileChanges:
    changed: list[str] = field(default_factory=list)  # new and edited files
    renamed: dict[str, str] = field(default_factory=dict)  # old path -> new path
    missing: list[str] = field(default_factory=list)  # files of accepted moves
    discarded: list[str] = field(default_factory=list)  # void files that were deleted


def compare(index: Index, digests: Mapping[str, str]) -> FileChanges:
    """How the move files differ from those that the ledger last recorded."""
    difference, files = FileChanges(), index.files
    gone: dict[str, list[str]] = {}
    for path in sorted(files.keys() - digests.keys()):
        gone.setdefault(files[path][DIGEST], []).append(path)
    emptied = {_folder_of(path) for paths in gone.values() for path in paths if _is_proposal(path)}
    differing = [
        path for path, digest in digests.items() if path not in files or files[path][DIGEST] != digest
    ]
    for path in sorted(path for path in differing if not index.knows(path, digests[path])):
        candidates = [] if path in files and files[path][OWNER] else gone.get(digests[path], [])
        if possible := [old for old in candidates if _is_rename(old, path, bool(files[old][OWNER]), emptied)]:
            name = f"/{path.rpartition('/')[2]}"
            old = min(possible, key=lambda old: (_folder_of(old) != _folder_of(path), not old.endswith(name)))
            candidates.remove(old)
            difference.renamed[old] = path
        else:
            difference.changed.append(path)
    for path in sorted(path for paths in gone.values() for path in paths):
        (difference.missing if files[path][OWNER] else difference.discarded).append(path)
    return difference


def _is_rename(old: str, new: str, was_accepted: bool, emptied: set[str]) -> bool:
    """Whether a file that has a missing file's text is that file, renamed, and so no new move.

    For another player or another proposal it is a new move, unless the proposal's whole folder moved.
    """
    if was_accepted:
        by_number = any(_folder_of(path).removeprefix("proposals/").isdigit() for path in (old, new))
        return _folder_of(old) == _folder_of(new) or _folder_of(old) in emptied or by_number
    # Putting a void file in the right place is the remedy for it, so that is a new move.
    return old.rpartition("/")[0] == new.rpartition("/")[0] and not _is_proposal(new)


def _folder_of(path: str) -> str:
    """The folder of the player or the proposal that a file is in."""
    return "/".join(letters.lower(path).split("/")[:2])


def _is_proposal(path: str) -> bool:
    return path.startswith("proposals/") and letters.lower(path).rpartition("/")[2].startswith("proposal.")


def missing_file(path: str) -> Problem:
    return Problem(
        path, 1, "The file of an accepted move is missing. The move stands.", "Restore it from git history."
    )


def dated_on_forge(move: Move) -> Problem:
    """Returns the problem with a move that gives its own time in a pull request."""
    return move.problem("at", "In a pull request, a move's time is its merge.", "Take out the `at` line.")


def record_renames(ledger: Ledger, renamed: dict[str, str]) -> None:
    if renamed:
        old, new = next(iter(renamed.items()))
        summary = f"{old} is renamed to {new}" if len(renamed) == 1 else f"{len(renamed)} files are renamed"
        advice = "" if ledger.index.files[old][OWNER] else " (to send a void move again, edit it)"
        _record_paths(ledger, f"{summary}, which makes no move{advice}", dict(renamed))


def _record_paths(ledger: Ledger, summary: str, paths: dict[str, str | None]) -> None:
    """Record each file's new path, or None for a file that is gone."""
    details: Details = {"summary": summary, "paths": paths}
    ledger.record({"at": ledger.index.at, "kind": "rename", "details": details, "effects": []})


def take_in(
    ledger: Ledger,
    digests: Mapping[str, str],
    now: str,
    progress: Progress = no_progress,
    drafts: Sequence[Move] = (),
) -> list[Problem]:
    """Record every new move and due deadline up to now. Returns notices about files that made no move.

    Drafts are judged as if they were new files.
    """
    ledger.bring_forward()
    difference = compare(ledger.index, digests)
    notices = [missing_file(path) for path in difference.missing]
    record_renames(ledger, difference.renamed)
    now = max(now, ledger.index.at)
    moves = [*drafts, *read_moves(ledger, difference.changed)]
    submissions = _due_submissions(ledger, moves, now, notices)
    # This waits for a tally that records a move anyway. On a forge, a new pull request is what resends.
    if submissions and difference.discarded and not ledger.state["_forge"]:
        summary = "Void files that were deleted are forgotten, so that they can be sent again"
        _record_paths(ledger, summary, dict.fromkeys(difference.discarded))
    unjudged, stamper = {move.path for move in moves}, Stamper(now, moves)
    for submission in progress(submissions, "Judging moves"):
        move = submission.move
        ledger.advance(submission.at)
        if cause := _cause_to_wait(ledger, move, unjudged):
            notices.append(move.problem("move", cause, ""))
            if ledger.writable and not is_dated(ledger.index, move):  # or it would be later with each tally
                write_whole(
                    ledger.root, move.path, stamper.stamp(move.path, ledger.read_file(move.path) or b"")
                )
            continue
        if awaits_a_key(ledger.state):  # the clock stands still, so that the moves that wait are not late
            submission.at = min(submission.at, ledger.index.at)
        ledger.submit(submission)
        unjudged.discard(move.path)
    ledger.advance(now)
    return notices


def read_moves(ledger: Ledger, paths: list[str]) -> list[Move]:
    return [read_move(path, ledger.read_file(path) or b"") for path in paths]


def _due_submissions(ledger: Ledger, moves: list[Move], now: str, notices: list[Problem]) -> list[Submission]:
    """The moves whose time has come, in order. Adds a notice for each of the others, and each late one."""
    due: dict[str, Submission] = {}
    for move in moves:
        if ledger.state["_forge"] and move.kind == SETTINGS_MOVE:
            notices.append(move.problem("move", "The referee judges this move, in its pull request.", ""))
            continue
        if ledger.state["_forge"] and move.at:
            move.problems.append(dated_on_forge(move))
            move.at = None
        at = str(move.at) if is_dated(ledger.index, move) else now
        if at > now:
            notices.append(move.problem("at", f"This move waits until {at}.", ""))
            continue
        if at < ledger.index.at:
            move.problems += lateness_problems(ledger, move)
            notices += [] if move.problems else [late_notice(move, ledger.index.at)]
        due[move.path] = Submission(move, at, is_maintainer=True)  # in a local game, everyone is
    for redaction in due.values():
        if redaction.move.kind == "redact" and (target := due.get(target_of(redaction.move))):
            redaction.at = max(redaction.at, target.at)
    return in_order(due.values())


def _cause_to_wait(ledger: Ledger, move: Move, unjudged: set[str]) -> str | None:
    if ledger.must_wait(move):
        return f"This move waits for an earlier close, which needs a tally that has {SECRET_VARIABLE}."
    target = target_of(move) if move.kind == "redact" else move.path
    if target != move.path and target in unjudged and target not in ledger.index.files:
        return f"This redaction waits until {target} is recorded."
    return None


def resent_void_files(ledger: Ledger, digests: Mapping[str, str]) -> list[Problem]:
    """Returns a notice for each void file that was saved again, unchanged, since the last tally.

    It is not judged as a new move, since only its file times changed, and a fresh clone changes those too.
    """
    last_written = _last_touched(ledger.root / segment_path(ledger.journal.firsts[-1]))
    cause = "This move was void, and the file is unchanged, so it is not judged again."
    remedy = 'To send it again, edit it, say by giving it a new "at". Otherwise delete it, or undo its edit.'
    return [
        Problem(path, 1, cause, remedy)
        for path in ledger.index.void
        if digests.get(path) == ledger.index.files[path][DIGEST]
        and _last_touched(ledger.root / path) > last_written
    ]


def _last_touched(file: Path) -> int:
    status = file.stat()
    return max(status.st_mtime_ns, status.st_ctime_ns)
