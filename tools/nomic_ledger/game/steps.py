"""The steps of a game. Each is one transaction, and gives the entry that records it."""

from collections.abc import Iterator

from nomic_ledger.game.api.records import GameRecord
from nomic_ledger.game.core import Game
from nomic_ledger.game.keys import due_keys
from nomic_ledger.game.library import NAMES
from nomic_ledger.game.model.effects import Effect
from nomic_ledger.game.model.entries import Entry, FaultRecord, MoveRecord, ProblemRecord
from nomic_ledger.game.model.forge import account_of, clerk_of, salt_of
from nomic_ledger.game.model.state import State
from nomic_ledger.game.play.deadlines import due_deadline
from nomic_ledger.game.play.draws import mix_salt
from nomic_ledger.game.play.forms import MAINTAINERS_MOVES
from nomic_ledger.game.play.guards import guard_write
from nomic_ledger.game.play.judging import Verdict, judge
from nomic_ledger.game.play.loading import load_rules
from nomic_ledger.game.play.timers import meet_deadline
from nomic_ledger.game.state.limits import MAX_PROBLEM_TEXT, MAX_VOID_FIELDS_SIZE, MAX_VOID_PROBLEMS
from nomic_ledger.game.state.notes import with_notes_trimmed
from nomic_ledger.game.state.values import stored_size
from nomic_ledger.game.submissions import Submission
from nomic_ledger.language import Fault
from nomic_ledger.moves import Problem
from nomic_ledger.sealing import Keyholder


def open_game(state: State, now: str, previewing: bool = False) -> Game:
    """Returns the game that a state holds, ready to play. A preview makes up its draws."""
    game = Game(state, now, guard_write, previewing)
    game.names = {**NAMES, "game": GameRecord(game)}
    load_rules(game)
    return game


def run_deadlines(game: Game, until: str, keyholder: Keyholder | None = None) -> Iterator[Entry]:
    """Meets every deadline that is due by then, in order. A keyholder gives each box its keys on the way."""
    while True:
        if keyholder:
            yield from due_keys(game, keyholder, until)
        if (due := due_deadline(game, until)) is None:
            return
        key, deadline = due
        game.begin(deadline["at"], deadline["move"])
        fault = meet_deadline(game, key, deadline)
        entry: Entry = {"at": game.now, "kind": "deadline", "deadline": deadline, "effects": _finish(game)}
        if "proposal" in deadline:
            entry["proposal"] = deadline["proposal"]
        if fault:
            entry["fault"] = _fault_record(fault)
        yield entry


def play(game: Game, submission: Submission) -> Entry:
    """Judges a move at its time. The deadlines up to that time must have been run."""
    move = submission.move
    game.begin(submission.at, move.path)
    verdict = _judge(game, submission)
    entry: Entry = {"at": game.now, "kind": "move", "move": _move_record(submission, verdict), "effects": []}
    if verdict.void:
        entry["problems"] = _record_void(game, move.path, verdict.void)
    if not verdict.accepted:
        entry["void"] = True
    elif move.body.strip():
        entry["body"] = move.body
    if verdict.proposal:
        entry["proposal"] = verdict.proposal
    if verdict.fault:
        entry["fault"] = _fault_record(verdict.fault)
    if submission.reading:
        entry["reading"] = submission.reading
    if submission.receipt:
        entry["receipt"] = submission.receipt
    entry["effects"] = _finish(game)
    return entry


def try_move(game: Game, submission: Submission) -> list[Problem]:
    """Returns what `play` would find wrong with a move. The game is left as it was."""
    return [problem for problems in verdict_on(game, submission).void for problem in problems]


def verdict_on(game: Game, submission: Submission) -> Verdict:
    """Returns how `play` would judge a move. The game is left as it was."""
    with game.taken_back():
        game.begin(submission.at, submission.move.path)
        return _judge(game, submission)


def _judge(game: Game, submission: Submission) -> Verdict:
    move, receipt, point = submission.move, submission.receipt, game.savepoint()
    if receipt and (salt := salt_of(receipt)):
        mix_salt(game, salt)
    verdict = judge(game, move, submission.is_maintainer, submission.is_bot)
    if not verdict.accepted:
        game.roll_back(point)
    elif move.kind == "join" and receipt and not clerk_of(receipt) and account_of(receipt) is not None:
        game.store.set(["_accounts", str(account_of(receipt))], move.player)
    return verdict


def _finish(game: Game) -> list[Effect]:
    """Commits the step's effects, and returns them for its entry. In a sandbox they stay uncommitted."""
    return with_notes_trimmed(game.effects_of_step() if game.is_imagining else game.store.commit())


def _move_record(submission: Submission, verdict: Verdict) -> MoveRecord:
    move = submission.move
    record: MoveRecord = {"path": move.path, "digest": move.digest, "kind": move.kind[:60]}
    if move.player:
        record["player"] = move.player
    if move.proposal:
        record["proposal"] = move.proposal
    if move.at:
        record["at"] = move.at
    if submission.is_bot:
        record["bot"] = True
    if submission.is_maintainer and move.kind in MAINTAINERS_MOVES:
        record["maintainer"] = True
    # A ballot's fields say how many of its votes were void, so they are kept whatever their size.
    if verdict.fields is not None and (
        verdict.accepted or len(verdict.void) > 1 or stored_size(verdict.fields) <= MAX_VOID_FIELDS_SIZE
    ):
        record["fields"] = verdict.fields
    return record


def _record_void(game: Game, path: str, groups: list[list[Problem]]) -> list[ProblemRecord]:
    recorded: list[ProblemRecord] = []
    for problems in groups:
        short = [
            Problem(path, problem.line, problem.cause[:MAX_PROBLEM_TEXT], problem.remedy[:MAX_PROBLEM_TEXT])
            for problem in problems[:MAX_VOID_PROBLEMS]
        ]
        game.store.add_void(path, " ".join(map(str, short)))
        recorded += [{"line": each.line, "cause": each.cause, "remedy": each.remedy} for each in short]
    return recorded


def _fault_record(fault: Fault) -> FaultRecord:
    return {"where": fault.label, "line": fault.line, "message": fault.message[:MAX_PROBLEM_TEXT]}
