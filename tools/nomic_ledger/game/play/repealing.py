"""End all that a repealed rule had set going."""

from nomic_ledger.game.core import Game
from nomic_ledger.game.play.deadlines import pause
from nomic_ledger.game.play.expecting import end_waits
from nomic_ledger.game.play.unsealing import discard_box, record_void_seal
from nomic_ledger.game.state.boxes import proposal_of
from nomic_ledger.game.state.lookups import present_number


def end_what_repealed_rules_began(game: Game) -> None:
    """Drop their events, waits, boxes and pause. A proposal's opening, close and sealed votes stand.

    It runs at a repeal, and again as the step ends, since a repealed rule's code runs until then.
    """
    state = game.state

    def is_repealed(rule: int | None) -> bool:
        return rule is not None and str(present_number(state, rule)) not in state["rules"]

    for key, deadline in list(state["_deadlines"].items()):
        if "args" in deadline and is_repealed(deadline["rule"]):
            game.store.delete(["_deadlines", key])
    for index, deadline in reversed(list(enumerate(state["_stuck"]))):
        if "args" in deadline and is_repealed(deadline["rule"]):
            game.store.delete(["_stuck", index])
    if any(is_repealed(wait["rule"]) for wait in state["_expected"].values()):
        end_waits(game, lambda wait: is_repealed(wait["rule"]))
    for number, box in list(state["_boxes"].items()):
        if is_repealed(box["rule"]) and not proposal_of(box):
            for handle, seals in box["seals"].items():
                record_void_seal(
                    game, box, handle, seals[-1], f"Rule {box['rule']}, which took it, is repealed."
                )
            discard_box(game, number)
    about = state["_about"]
    if about.get("paused_until", "") > game.now and is_repealed(about.get("paused_by")):
        pause(game, game.now)
