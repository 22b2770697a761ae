"""Put a move's inputs in an envelope, and read a move that comes in one."""

from contextlib import suppress

from nomic_ledger import sealing
from nomic_ledger.game.core import Game
from nomic_ledger.game.model.state import Box
from nomic_ledger.game.play.forms import forms
from nomic_ledger.game.state.boxes import SEALED_KEY, box_named, takes_no_more
from nomic_ledger.game.state.errors import Refusal, Unfit, listed
from nomic_ledger.game.state.kinds import Kind, TextKind
from nomic_ledger.game.state.values import to_raw
from nomic_ledger.moves import Raw


def as_it_arrives(
    game: Game, move: str, inputs: dict[str, Kind], fields: dict[str, Raw]
) -> tuple[str | None, dict[str, Kind], dict[str, Raw]]:
    """Returns the number of a move's box, if it is sealed, with the inputs and fields to be judged now.

    In those of a sealed move, the envelope takes the place of the inputs that it holds.
    """
    number = _box_for(game, move, inputs, fields)
    says_sealed = SEALED_KEY in fields and SEALED_KEY not in inputs
    if not says_sealed and (number is None or game.is_imagining):
        return None, inputs, fields
    if number is None:
        cause = "No box takes this seal: it has been opened already, or the move is not sealed."
        raise Refusal(cause, "A seal must arrive before its box is opened.", SEALED_KEY)
    box = game.state["_boxes"][number]
    open_inputs = {key: kind for key, kind in inputs.items() if key not in box["sealed"]}
    return number, open_inputs | {SEALED_KEY: TextKind()}, {**fields, SEALED_KEY: _envelope_in(box, fields)}


def _box_for(game: Game, move: str, inputs: dict[str, Kind], fields: dict[str, Raw]) -> str | None:
    """Returns the number of the box that a move with these fields belongs in."""
    if not game.state["_boxes"]:
        return None
    named: dict[str, Raw] = {}
    for name, kind in inputs.items():
        with suppress(Unfit):  # judging the move will say what is wrong with it
            if kind.type not in ("list", "table"):
                stored = kind.parse(fields[name], game.state) if fields.get(name) else kind.default
                named[name] = to_raw(stored)
    return box_named(game.state, move, named)


def _envelope_in(box: Box, fields: dict[str, Raw]) -> str:
    """Returns a move's envelope. Refuses the move if its box cannot take it, or it is not sealed."""
    _require_taking_seals(box)
    exposed = next((name for name in box["sealed"] if name in fields), "")
    if exposed or SEALED_KEY not in fields:
        names = listed(box["sealed"], "and")
        cause = f"The {names} must be sealed. What was sent is public, and does not count."
        remedy = "Send it with the form on the game's site, or with the nomic command."
        raise Refusal(cause, remedy, exposed, box["rule"], "not sealed")
    envelope = "".join(str(fields[SEALED_KEY]).split())  # mail may have wrapped it
    if not sealing.ENVELOPE.fullmatch(envelope):
        remedy = "Seal the move again, and copy all of it."
        raise Refusal("The seal is cut short or damaged.", remedy, SEALED_KEY)
    return envelope


def _require_taking_seals(box: Box) -> None:
    if takes_no_more(box):
        raise Refusal("The time for this is over, and its box takes no more.", "It had to arrive sooner.")
    if "public_key" not in box:
        remedy = f"Send it once a tally that has the game's {sealing.SECRET_VARIABLE} has run."
        raise Refusal("This must be sealed, and its box has no key yet.", remedy)


def sealed_fields(game: Game, move: str, handle: str, fields: dict[str, Raw]) -> dict[str, Raw]:
    """Returns a move's fields as its file must give them: with an envelope, if it belongs in a box."""
    form = forms(game).get(move)
    if form is None or (number := _box_for(game, move, form.inputs, fields)) is None or SEALED_KEY in fields:
        return fields
    box = game.state["_boxes"][number]
    _require_taking_seals(box)
    hidden = {name: raw for name, raw in fields.items() if name in box["sealed"]}
    try:
        envelope = sealing.seal(box["public_key"], box["id"], handle, hidden)
    except sealing.TooLong as error:
        raise Refusal(str(error), "Shorten it.") from None
    return {name: raw for name, raw in fields.items() if name not in hidden} | {SEALED_KEY: envelope}
