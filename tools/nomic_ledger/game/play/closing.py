"""The close of a vote: count it, decide it, and give effect to what is adopted."""

from fractions import Fraction
from typing import Any

from nomic_ledger.game.api.records import Player, Proposal
from nomic_ledger.game.api.views import view_of
from nomic_ledger.game.core import Game
from nomic_ledger.game.model.effects import WEIGHT
from nomic_ledger.game.model.state import CLOSES
from nomic_ledger.game.play.amending import apply_all
from nomic_ledger.game.play.calling import Given, RuleAnswer, announce, ask, fault_in
from nomic_ledger.game.play.deadlines import decide
from nomic_ledger.game.play.seals.opening import open_box
from nomic_ledger.game.play.settling import settle
from nomic_ledger.game.state.boxes import boxes_of
from nomic_ledger.game.state.errors import Refusal
from nomic_ledger.game.state.values import shown, to_stored
from nomic_ledger.language import Fault

LATER = "later"  # an answer to "adopt": the proposal stays open until a rule closes it again


def close(game: Game, slug: str) -> None:
    """Counts and decides a vote, under the rules that the step began with.

    The standing rules run after each stage.
    """
    record = game.state["proposals"][slug]
    given: dict[str, Any] = {"proposal": Proposal(game, slug)}
    with game.within(game.step._replace(closing=slug)):
        for number in boxes_of(game.state, slug):
            open_box(game, number)
        game.store.set(["proposals", slug, "ballots"], dict(record["votes"]))
        _stage(game, CLOSES, given)
        totals, sides_rule = _totals(game, slug), game.step.acting.sides_rule
        counter = game.store.rule if sides_rule is None else sides_rule
        with game.caused_by(counter):
            given["votes_for"], given["votes_against"] = _record_tally(game, slug, totals)
            _stage(game, "votes counted", given)
            answer = _ask_whether_adopted(game, given)
        if answer is not None and answer.value == LATER:
            return
        adopted = answer is not None and answer.value
        with game.caused_by(answer.rule if answer else counter):
            decide(game, slug, "adopted" if adopted else "rejected")
            _stage(game, "proposal adopted" if adopted else "proposal rejected", given)
            _stage(game, "proposal decided", given)
            if adopted and "applied" not in record:
                _not_applied(game, slug, "No rule gives effect to an adopted proposal.")


def _stage(game: Game, event: str, given: Given) -> None:
    announce(game, event, given)
    settle(game)


def _totals(game: Game, slug: str) -> dict[str, int | Fraction]:
    book = game.step.acting
    totals: dict[str, int | Fraction] = dict.fromkeys(book.sides, 0)
    for handle, vote in list(game.state["proposals"][slug]["ballots"].items()):
        if vote in totals:
            totals[vote] += _weight(game, slug, handle) if "weight" in book.answer else 1
    return totals


def _record_tally(game: Game, slug: str, totals: dict[str, int | Fraction]) -> list[Any]:
    """Stores the totals, and returns those in favour and against as rule code sees them."""
    game.store.set(["proposals", slug, "tally"], to_stored(totals, game.meter))
    sides = game.step.acting.sides
    return [view_of(game, to_stored(totals[side], game.meter), None) for side in sides] or [0, 0]


def _weight(game: Game, slug: str, handle: str) -> int | Fraction:
    answer = ask(game, "weight", {"voter": Player(game, handle), "proposal": Proposal(game, slug)})
    if answer is None:
        return 1
    weight: int | Fraction = answer.value
    if type(weight) not in (int, Fraction) or weight < 0:
        raise _wrong_answer(game, "weight", answer, "A vote's weight must be a number, zero or more.")
    if weight != 1:
        stored = to_stored(weight, game.meter)
        with game.caused_by(answer.rule):
            game.store.note(f"{handle}'s vote counts as {shown(stored)}.", [WEIGHT, slug, handle, stored])
    return weight


def _ask_whether_adopted(game: Game, given: Given) -> RuleAnswer | None:
    answer = ask(game, "adopt", given)
    if answer is None:
        game.store.note("No rule adopts this proposal.")
    elif type(answer.value) is not bool and answer.value != LATER:
        message = 'The answer to "adopt" must be True, False, "later" or None.'
        raise _wrong_answer(game, "adopt", answer, message)
    return answer


def _wrong_answer(game: Game, question: str, answer: RuleAnswer, message: str) -> Fault:
    handlers = game.step.acting.answer[question]
    return fault_in(next(handler for handler in handlers if handler.rule == answer.rule), message)


def give_effect(game: Game, slug: str) -> bool:
    """Applies the changes of the proposal that is being adopted, or records why they cannot apply."""
    record = game.state["proposals"][slug]
    if "applied" in record:
        return record["applied"]
    with game.caused_by(game.store.rule):  # the reason for a reward is not the reason for the changes
        settle(game)
        game.store.set(["proposals", slug, "applied"], True)
        if not record["changes"]:
            game.store.set(["proposals", slug, "_applied_by"], game.store.rule)
            return True
        try:
            apply_all(game, record["changes"], slug)
        except Refusal as refusal:
            game.survived.append(refusal)
            _not_applied(game, slug, why_not(refusal))
    return record["applied"]


def why_not(refusal: Refusal) -> str:
    """Returns why a list of changes could not apply."""
    where = "" if refusal.change is None else f"Change {refusal.change + 1} cannot apply. "
    return f"{where}{refusal} {refusal.remedy}".rstrip()


def _not_applied(game: Game, slug: str, reason: str) -> None:
    game.store.set(["proposals", slug, "applied"], False)
    game.store.tell(["proposals", slug, "reason"], reason)
