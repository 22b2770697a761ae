"""End all that a repealed rule had set going."""

from nomic_ledger.game.core import Game
from nomic_ledger.game.model.state import is_scheduled
from nomic_ledger.game.play.deadlines import drop_deadlines, pause
from nomic_ledger.game.play.expecting import end_waits
from nomic_ledger.game.play.seals.opening import discard_box, record_void_seal
from nomic_ledger.game.state.boxes import proposal_of
from nomic_ledger.game.state.lookups import present_number


def end_what_repealed_rules_began(game: Game) -> None:
    """Drops the events, waits, boxes and pause of repealed rules. Votes and their seals go on.

    It runs at a repeal, and again as the step ends, since a repealed rule's code runs until then.
    """
    state = game.state

    def is_repealed(rule: int | None) -> bool:
        return rule is not None and str(present_number(state, rule)) not in state["rules"]

    drop_deadlines(game, lambda deadline: is_scheduled(deadline) and is_repealed(deadline["rule"]))
    if any(is_repealed(wait["rule"]) for wait in state["_expected"].values()):
        end_waits(game, lambda wait: is_repealed(wait["rule"]))
    for number, box in list(state["_boxes"].items()):
        if is_repealed(box["rule"]) and not proposal_of(box):
            why = f"Rule {box['rule']}, which took it, is repealed."
            for handle, seals in box["seals"].items():
                record_void_seal(game, box, handle, seals[-1], why)
            discard_box(game, number)
    about = state["_about"]
    if about.get("paused_until", "") > game.now and is_repealed(about.get("paused_by")):
        pause(game, game.now)
