"""What would happen, found by doing it and taking it back. No preview reveals a draw."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Literal

from nomic_ledger.game.core import Game
from nomic_ledger.game.explain.headlines import before_first_draw
from nomic_ledger.game.explain.phrases import one_line, sealing_words
from nomic_ledger.game.explain.warnings import warnings_about
from nomic_ledger.game.explain.words import UNDRAWN, Line, describe, draws_in
from nomic_ledger.game.model.effects import Effect, RuleChange, path_of, rule_changes_in
from nomic_ledger.game.model.state import RuleVersion, Status, Stored
from nomic_ledger.game.play.amending import apply_all
from nomic_ledger.game.play.closing import close, why_not
from nomic_ledger.game.play.deadlines import close_of
from nomic_ledger.game.play.judging import judge
from nomic_ledger.game.state.boxes import boxes_of
from nomic_ledger.game.state.errors import Refusal, as_fault
from nomic_ledger.game.state.lookups import active_handles
from nomic_ledger.game.state.store import clone
from nomic_ledger.game.state.values import stored_size
from nomic_ledger.moves import Move

MAX_COMPARED = 600_000  # characters of the versions that one preview keeps
TRY_STEPS = 200  # the engine's own part in trying anything, which no meter counts
MAX_VOTER_STEPS = 500_000


@dataclass
class Work:
    """What some previews have cost, in the interpreter's steps. It is the same on every machine."""

    steps: int = 0


@dataclass
class ChangesPreview:
    """What a proposal's changes would do if they were applied today."""

    lines: list[Line] = field(default_factory=list)
    rule_changes: list[RuleChange] = field(default_factory=list)
    applies: bool = True
    warnings: list[str] = field(default_factory=list)


@dataclass
class ClosePreview:
    """How a vote would end if it closed now."""

    status: Status | Literal["undrawn", "sealed"]  # where a draw would decide, or the votes are secret
    tally: dict[str, Stored]
    lines: list[Line]


@contextmanager
def _trying(game: Game, work: Work | None) -> Iterator[None]:
    with game.sandbox():
        try:
            yield
        finally:
            if work is not None:
                work.steps += TRY_STEPS + game.steps_spent


def preview_changes(game: Game, slug: str, work: Work | None = None) -> ChangesPreview:
    """Applies a proposal's changes in a sandbox, and returns what they did, with any warnings."""
    changes = game.state["proposals"][slug]["changes"]
    preview = ChangesPreview()
    if not changes:
        preview.warnings.append("It lists no changes, so by itself it changes nothing.")
        return preview
    with _trying(game, work):
        try:
            apply_all(game, changes, slug)
        except Refusal as refusal:
            preview.applies = False
            preview.warnings.append(f"Adopted today, its changes would not apply. {why_not(refusal)}")
        except Exception as error:
            preview.applies = False
            preview.warnings.append(f"Adopted today, it would fault and be stuck. {as_fault(error, None)}")
        else:
            _add_account(preview, game, game.effects_of_step())
        hidden = [name for fields in game.book.fields.values() for name in fields if fields[name].hidden]
    preview.warnings += warnings_about(game, changes, preview.rule_changes, hidden)
    if work is not None:
        work.steps += sum(map(_size, preview.rule_changes))
    return preview


def _add_account(preview: ChangesPreview, game: Game, effects: list[Effect]) -> None:
    preview.lines = describe(effects, game.state, preview=True)
    changes = rule_changes_in(effects)
    preview.rule_changes = first_changes(changes)
    if left_out := len(changes) - len(preview.rule_changes):
        warning = f"Its changes to rules are too long to compare whole: {left_out} are left out."
        preview.warnings.append(warning)
    for each in changes:
        if each.before is None and each.after and not each.after["code"]:
            preview.lines.append(Line(f"Rule {each.number} has no code, so the players apply it by hand."))
    if any(map(_brings_new_code, changes)):
        preview.lines.append(Line("New rule code may do more later than it does today."))


def _brings_new_code(change: RuleChange) -> bool:
    old_code = change.before["code"] if change.before else ""
    return change.after is not None and change.after["code"] != old_code


def first_changes(changes: list[RuleChange]) -> list[RuleChange]:
    """Returns as many of the changes as can be compared in good time, and always the first."""
    room = MAX_COMPARED
    for count, change in enumerate(changes):
        if (room := room - _size(change)) < 0 and count:
            return changes[:count]
    return changes


def _size(change: RuleChange) -> int:
    return size_of_version(change.before) + size_of_version(change.after)


def size_of_version(rule: RuleVersion | None) -> int:
    """Returns about how many characters a version of a rule holds."""
    if rule is None:
        return 0
    texts = rule["text"], rule["_template"], rule["code"], rule["readings"]
    return sum(map(len, texts)) + stored_size([rule["settings"], rule["_kinds"], rule["keeps"]])


def preview_close(game: Game, slug: str, work: Work | None = None) -> ClosePreview:
    """Closes a vote in a sandbox, and returns how it ended."""
    if words := sealing_words(game.state, slug):
        return ClosePreview("sealed", {}, [Line(words)])
    deadline = close_of(game, slug)
    with _trying(game, work), game.caused_by(deadline["rule"] if deadline else None):
        try:
            close(game, slug)
        except Exception as error:
            return ClosePreview("stuck", {}, [Line(one_line(str(as_fault(error, None))))])
        effects = game.effects_of_step()
        is_decided = ["proposals", slug, "status"] in map(path_of, before_first_draw(effects))
        if draws_in(effects) and not is_decided:
            return ClosePreview("undrawn", {}, [Line(UNDRAWN)])
        record = game.state["proposals"][slug]
        lines = describe(effects, game.state, preview=True)
        return ClosePreview(record["status"], clone(record["tally"]), lines)


def would_accept(game: Game, move: Move, work: Work | None = None) -> bool:
    with _trying(game, work):
        return judge(game, move).accepted


def yet_to_vote(game: Game, slug: str, work: Work | None = None) -> list[str]:
    """Returns the players who have not voted on a proposal, and whose vote the rules would take.

    If asking the rules about each of them costs too much, the rest are given the last one's answer.
    """
    boxes = (game.state["_boxes"][number] for number in boxes_of(game.state, slug))
    if any("waiting" in box for box in boxes):
        return []
    work = work or Work()
    limit, votes = work.steps + MAX_VOTER_STEPS, game.state["proposals"][slug]["votes"]
    absent, may_vote = [], game.state["proposals"][slug]["status"] == "open"
    for handle in (handle for handle in active_handles(game.state) if handle not in votes):
        for vote in game.book.vote_options:
            if work.steps >= limit:
                break
            move = Move("preview", "vote", handle, slug, fields={"vote": vote})
            if may_vote := would_accept(game, move, work):
                break
        if may_vote and game.book.vote_options:
            absent.append(handle)
    return absent
