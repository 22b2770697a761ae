"""The functions with which rule code has moves sealed in a box, and has the box opened."""

from typing import Any

from nomic_ledger.game.api.arguments import text_argument, time_argument, words_argument
from nomic_ledger.game.core import Game
from nomic_ledger.game.library.offering import offer
from nomic_ledger.game.model.state import Box, Stored
from nomic_ledger.game.play.deadlines import schedule_event
from nomic_ledger.game.play.forms import inputs_of, offer_of
from nomic_ledger.game.play.seals.opening import discard_box
from nomic_ledger.game.play.shares import count_in_share, with_starter
from nomic_ledger.game.state.boxes import SEALED_KEY, box_named, proposal_of
from nomic_ledger.game.state.errors import Unfit, listed, quoted
from nomic_ledger.game.state.limits import MAX_BOXES, MAX_NOTE
from nomic_ledger.game.state.lookups import present_number
from nomic_ledger.game.state.values import raw_values, stored_size, to_raw, to_stored
from nomic_ledger.language import Misuse


def _open_inputs(game: Game, move: str, given: dict[str, Any]) -> dict[str, Stored]:
    """Returns the inputs that tell a box from the move's others, as a move would store them."""
    handler = offer_of(game, move)
    if handler is None or move in ("join", "propose", "revise"):
        raise Unfit(f"{quoted(move)} is not a move that can be sealed.")
    inputs, stored = inputs_of(game, handler), to_stored(given, game.meter)
    if stored.keys() - inputs.keys() or stored_size(stored) > MAX_NOTE:
        raise Unfit(f"A box is named by a few of its move's inputs: {listed(inputs)}.")
    game.meter.charge(2 * len(game.state["_boxes"]) + len(game.state["_deadlines"]))
    return {name: inputs[name].parse(to_raw(value), game.state) for name, value in stored.items()}


def _require_maker(game: Game, box: Box) -> None:
    """Raises unless the box's own rule or a repair is acting, or that rule is no longer in force."""
    amending = game.step.amending
    maker = None if box["rule"] is None else present_number(game.state, box["rule"])
    is_allowed = amending.is_repair if amending else game.acting_rule == maker
    if str(maker) in game.state["rules"] and not is_allowed:
        raise Unfit(f"That box is Rule {maker}'s, and nothing else may open or replace it.")


@offer(300)
def _make_box(game: Game, move: Any, sealed: Any, /, **given: Any) -> None:
    name, state = text_argument(move, "A move's name"), game.state
    inputs, hidden = raw_values(_open_inputs(game, name, given)), words_argument(sealed, "The sealed inputs")
    handler = offer_of(game, name)
    known = inputs_of(game, handler) if handler else {}
    if not hidden or SEALED_KEY in known or any(each not in known or each in inputs for each in hidden):
        cause = f'A box seals inputs that do not name it, of a move with no input called "{SEALED_KEY}".'
        raise Misuse(cause)
    if name == "vote" and ("vote" not in hidden or inputs.get("proposal") not in state["_undecided"]):
        raise Misuse(
            'A box of votes is for an undecided proposal, as in make_box("vote", ["vote"], proposal=p).'
        )
    box = Box(move=name, inputs=inputs, sealed=list(hidden), rule=game.acting_rule, seals={})
    if (number := box_named(state, name, inputs)) is not None:
        # Making a box again empties it and gives it a new key, which is the way out of a lost secret.
        _require_maker(game, former := state["_boxes"][number])
        if former["seals"] and not (game.step.amending and game.step.amending.is_repair):
            raise Unfit("That box holds seals, so only a repair may make it again.")
        box["rule"] = former["rule"]
        discard_box(game, number)
        if "waiting" in former:
            box["waiting"] = former["waiting"]
    elif count_in_share(game, state["_boxes"].values()) >= MAX_BOXES:
        raise Unfit(f"At most {MAX_BOXES:,} boxes are closed at once.")
    game.store.set(["_boxes", number or str(game.store.count("deadline"))], with_starter(game, box))


@offer(300)
def _open_box(game: Game, move: Any, /, at: Any = None, **given: Any) -> None:
    name = text_argument(move, "A move's name")
    inputs = _open_inputs(game, name, given)
    if (number := box_named(game.state, name, raw_values(inputs))) is None:
        raise Unfit("There is no such box.", "Make it first, with make_box.")
    box = game.state["_boxes"][number]
    _require_maker(game, box)
    if proposal_of(box):
        raise Unfit("A box of votes is opened as its proposal closes.", "Use close_voting.")
    for key in [key for key, deadline in game.state["_deadlines"].items() if deadline.get("box") == number]:
        game.store.delete(["_deadlines", key])
    if "waiting" in box:
        game.store.delete(["_boxes", number, "waiting"])
    schedule_event(game, f"{name} opened", time_argument(game, at), inputs, number)
