"""Replay a whole ledger from nothing: check the chain, and run the rules again for the same effects."""

from collections.abc import Callable
from pathlib import Path

from nomic_ledger.game.core import Game
from nomic_ledger.game.keys import record_key_again
from nomic_ledger.game.model.effects import op_of, path_of, without_wording
from nomic_ledger.game.model.entries import Entry
from nomic_ledger.game.play.deadlines import due_deadline
from nomic_ledger.game.play.loading import load_rules
from nomic_ledger.game.state.store import fold
from nomic_ledger.game.steps import open_game, play, run_deadlines
from nomic_ledger.game.submissions import submission_of
from nomic_ledger.ledger import migration
from nomic_ledger.ledger.checkpoint import Checkpoint
from nomic_ledger.ledger.journal import Journal, Tampered
from nomic_ledger.ledger.ledger import Ledger, fold_entry, open_journal
from nomic_ledger.ledger.parallel import run_forked
from nomic_ledger.ledger.receipts import receipt_fault
from nomic_ledger.ledger.redaction import entries_of_file, take_down, target_of, with_bodies

PLAYED = ("move", "deadline", "key")  # the entries that are made again
# Entries that no rule makes, and the parts of the state that each may change.
BOOKKEEPING = {"rename": (), "forge": ("_forge", "_accounts")}


def replay_all(root: Path, on_entry: Callable[[Entry], None], is_long: bool) -> Ledger:
    """Replay every entry. In a long game, another process runs the first half again meanwhile."""
    firsts = open_journal(root).firsts
    half = firsts[len(firsts) // 2] if is_long else 0
    with run_forked(lambda: replay(root, last=half).judged_otherwise if half else [], is_long) as first_half:
        try:
            ledger = replay(root, on_entry, trusted=half)
        except Tampered:
            first_half()  # if both halves are wrong, the earlier is named
            raise
        ledger.judged_otherwise[:0] = first_half()
    return ledger


def replay(
    root: Path,
    on_entry: Callable[[Entry], None] = lambda entry: None,
    trusted: int = 0,
    last: int | None = None,
) -> Ledger:
    """Replay the ledger with no cache, and raise Tampered at the first entry that is wrong.

    Each entry is run again but for the first `trusted`. One that an earlier release wrote stands even if
    it comes out otherwise, and is listed in `judged_otherwise`. The replay stops after entry `last`.
    """
    journal, folded = open_journal(root), Checkpoint()
    game: Game | None = None
    bodiless: list[int] = []
    judged_otherwise: list[migration.JudgedOtherwise] = []
    for entry in journal.unread():
        try:
            _require_shape(journal, folded, entry)
            _require_named_bodies(journal, entry)
            if entry["kind"] == "upgrade":
                if not migration.redo_upgrade(folded.state, folded.index, entry):
                    cause = "This entry is an upgrade, but does not take the game to later semantics."
                    raise Tampered(*journal.place_of(entry["n"]), cause)
                game = None
            elif entry["n"] > trusted and entry["kind"] in PLAYED:
                game = game or open_game(folded.state, folded.index.at)
                if not migration.is_from_earlier_release(folded.state):
                    _run_again(journal, game, entry)
                elif differences := _compare_with_today(journal, game, entry):
                    release = migration.release_of(folded.state)
                    judged_otherwise.append(migration.JudgedOtherwise(entry["n"], release, differences))
            else:
                fold_entry(journal, folded.state, entry)
            migration.require_known_semantics(folded.state)
            folded.index.add(entry)
        except (LookupError, TypeError, AttributeError, ValueError) as error:
            raise Tampered(*journal.place_of(entry["n"]), "This entry is not well formed.") from error
        if "body_hash" in entry and "body" not in entry:
            bodiless.append(entry["n"])
        on_entry(entry)
        if entry["n"] == last:
            break
    else:  # a later entry may be the redaction, so only a whole replay can tell
        for number in sorted(set(bodiless) - set(folded.index.redacted)):
            cause = f"Entry {number} has lost its body, and no move redacts it."
            raise Tampered(*journal.place_of(number), cause)
    ledger = Ledger(journal, folded)
    ledger.judged_otherwise = judged_otherwise
    return ledger


def _require_shape(journal: Journal, folded: Checkpoint, entry: Entry) -> None:
    kind, cause = entry["kind"], None
    if (kind == "found") != (entry["n"] == 1):
        cause = "The first entry founds the game, and no other does."
    elif entry["at"] < folded.index.at:
        cause = "This entry is dated before the one that it follows."
    elif kind not in ("found", "upgrade", *PLAYED) and (
        kind not in BOOKKEEPING or any(path_of(each)[0] not in BOOKKEEPING[kind] for each in entry["effects"])
    ):
        cause = "This entry changes the game, but is neither a move nor a deadline."
    elif kind == "forge" or "receipt" in entry or folded.state["_forge"]:
        cause = receipt_fault(folded.state, folded.index.at, entry)
    if cause:
        raise Tampered(*journal.place_of(entry["n"]), cause)


def _require_named_bodies(journal: Journal, entry: Entry) -> None:
    """Raise Tampered if a redaction takes down the body of any file but the one that it names."""
    move, details = entry.get("move"), entry.get("details", {})
    if move is None or move["kind"] != "redact" or entry.get("void"):
        return
    bodies = with_bodies(entries_of_file(journal, target_of(move), entry["n"] - 1))
    if details["path"] != target_of(move) or not set(details["entries"]) <= set(bodies):
        cause = f"Entry {entry['n']} takes down the body of a move that it does not name."
        raise Tampered(*journal.place_of(entry["n"]), cause)


def _made_again(game: Game, entry: Entry) -> Entry | None:
    """The entry that the rules make of the same step. None if it has another time or another verdict."""
    again: Entry | None = None
    if entry["kind"] == "deadline":
        again = next(run_deadlines(game, entry["at"]), None)
    elif entry["kind"] == "key":
        again = record_key_again(game, entry)
    elif due_deadline(game, entry["at"]) is None:
        again = play(game, submission_of(entry))
    return again if again and (again["at"], again.get("void")) == (entry["at"], entry.get("void")) else None


def _run_again(journal: Journal, game: Game, entry: Entry) -> None:
    again = _made_again(game, entry)
    if again and "move" in again:
        take_down(game, journal, again, entry["n"])
    if again is None or ("move" in again and _taken_down(again) != _taken_down(entry)):
        cause = f"Entry {entry['n']} is not what the rules make of this step."
    elif again["effects"] == entry["effects"]:
        return
    elif without_wording(again["effects"]) == without_wording(entry["effects"]):
        # The recorded words stand.
        fold(game.state, [effect for effect in entry["effects"] if op_of(effect) == "tell"])
        return
    else:
        cause = f"The effects of entry {entry['n']} are not those that the rules give."
    raise Tampered(*journal.place_of(entry["n"]), cause)


def _taken_down(entry: Entry) -> list[object]:
    return [entry.get("details", {}).get(key) for key in ("entries", "moves", "words", "law")]


def _compare_with_today(journal: Journal, game: Game, entry: Entry) -> list[str]:
    """Judge an earlier release's entry again, and say what differs. Its recorded effects stand."""
    point, game.store.is_rehearsing = game.savepoint(), True
    again = _made_again(game, entry)
    game.store.is_rehearsing = False
    if again and again["effects"] == entry["effects"]:
        game.store.commit()
    else:
        game.roll_back(point)
        fold_entry(journal, game.state, entry)
        if any(path_of(each)[:1] in (["rules"], ["_fields"], ["_prevailing"]) for each in entry["effects"]):
            load_rules(game)
    return migration.what_differs(entry, again)
