"""A maintainer's repair: changes that no rule may refuse, of which the rules then hear."""

from nomic_ledger.game.api.records import Proposal
from nomic_ledger.game.core import Game
from nomic_ledger.game.play.amending import apply_all
from nomic_ledger.game.play.calling import announce
from nomic_ledger.game.play.deadlines import retry_stuck
from nomic_ledger.game.play.forms import Values
from nomic_ledger.game.play.settling import bring_into_force, settle
from nomic_ledger.game.rules.rulebook import CALLED_OFF, REPAIRED
from nomic_ledger.game.state.errors import Refusal, as_fault
from nomic_ledger.language import STEPS, Fault


def repair(game: Game, mover: str, values: Values) -> None:
    """The `repair` move."""
    book, undecided, point = game.book, list(game.state["_undecided"]), game.savepoint()
    was_sound = _tell_the_rules(game, [], []) is None
    game.roll_back(point)
    game.store.note(f"The reason: {values['reason']}")
    apply_all(game, values["changes"], None)
    retry_stuck(game)
    enacted = [number for number in game.book.modules if number not in book.modules]
    decided = [slug for slug in undecided if slug not in game.state["_undecided"]]
    if (fault := _tell_the_rules(game, enacted, decided)) is None:
        return
    # Only a repair of values alone is refused, so that no rule can stop one that mends a rule or a vote.
    if was_sound and game.book is book and not decided:
        cause = f"The rules cannot work with the values that this repair gives. {fault}"
        raise Refusal(cause, "Give them in the shape that the rule keeps, or amend that rule too.", "changes")
    game.store.note(f"The repair stands, but the rules still fault. {fault}")


def _tell_the_rules(game: Game, enacted: list[int], decided: list[str]) -> Fault | None:
    """Start the new rules, and raise the repair's events. If the rules fault, that much is taken back."""
    point = game.savepoint()
    try:
        with game.within(game.step._replace(acting=game.book, meter=game.new_meter(STEPS))):
            bring_into_force(game, enacted)
            for slug in decided:
                announce(game, CALLED_OFF, {"proposal": Proposal(game, slug)})
            announce(game, REPAIRED, {})
            settle(game)
    except Exception as error:
        game.roll_back(point)
        return as_fault(error, None)
    return None
