"""Open a box, and make the moves that were sealed in it."""

from nomic_ledger import sealing
from nomic_ledger.game.core import Game
from nomic_ledger.game.model.effects import REMARK
from nomic_ledger.game.model.state import Box, Seal
from nomic_ledger.game.play.forms import fill_in, inputs_of, offer_of, public_fields
from nomic_ledger.game.play.rule_moves import finish_sealed
from nomic_ledger.game.play.seals.terms import TermsOfBox
from nomic_ledger.game.rules.rulebook import Rulebook
from nomic_ledger.game.state.boxes import SEALED_VOTE, proposal_of
from nomic_ledger.game.state.errors import Refusal, listed
from nomic_ledger.game.state.limits import MAX_PROBLEM_TEXT, MAX_STORED_DEPTH, STEPS_FOR_A_SEAL
from nomic_ledger.game.state.values import shown
from nomic_ledger.language import Fault
from nomic_ledger.moves import Raw, hidden_character


def open_box(game: Game, number: str) -> None:
    """Makes each player's last sound sealed move, and drops the box. A preview or a trial finds it empty."""
    box = game.state["_boxes"][number]
    terms = TermsOfBox(game, box["move"])
    for handle, seals in () if game.is_imagining else box["seals"].items():
        for seal in reversed(seals):
            if _make_sealed_move(game, box, handle, seal, terms.book_for(seal)):
                break
    discard_box(game, number)


def discard_box(game: Game, number: str) -> None:
    """Drops a box, with every seal that is still in it."""
    if slug := proposal_of(game.state["_boxes"][number]):
        votes = game.state["proposals"][slug]["votes"]
        for handle in [handle for handle, vote in votes.items() if vote == SEALED_VOTE]:
            game.store.delete(["proposals", slug, "votes", handle])
    game.store.delete(["_boxes", number])


def _make_sealed_move(game: Game, box: Box, handle: str, seal: Seal, book: Rulebook) -> bool:
    """Makes one sealed move by the rules that it was cast under, or records why it is spoilt.

    Returns False if it is spoilt, so that the player's earlier seal is tried.
    """
    slug, point = proposal_of(box), game.savepoint()
    if slug and game.state["proposals"][slug]["votes"].get(handle) != SEALED_VOTE:
        return True  # a rule has struck out or replaced the vote since
    # Its own allowance, so that neither a crowd nor one bad seal can use up the close's budget.
    step, held = game.step._replace(meter=game.new_meter(STEPS_FOR_A_SEAL), acting=book), ""
    try:
        with game.within(step):
            offer = offer_of(game, box["move"], book)
            if offer is None:
                raise Refusal("No rule offers this move any more.")
            inputs, contents = inputs_of(game, offer, book), _contents(box, handle, seal)
            values, refusals = fill_in(game, box["move"], inputs, seal["inputs"] | contents)
            if refusals:
                raise refusals[0]
            public = public_fields(inputs, contents).items()
            held = f"It held {listed((f'{name} {shown(raw)}' for name, raw in public), 'and')}. "
            finish_sealed(game, handle, offer, inputs, values, box["sealed"], seal["permitted_by"])
    except (Refusal, Fault) as error:
        game.roll_back(point)
        record_void_seal(game, box, handle, seal, f"{held}{error}"[:MAX_PROBLEM_TEXT])
        return False
    return True


def _contents(box: Box, handle: str, seal: Seal) -> dict[str, Raw]:
    try:
        inputs = sealing.unseal(box["private_key"], box["id"], handle, seal["envelope"])
    except sealing.Spoilt as spoilt:
        raise Refusal(str(spoilt)) from None
    if not isinstance(inputs, dict) or not inputs.keys() <= set(box["sealed"]) or not _is_raw(inputs, 0):
        raise Refusal("It does not hold this box's inputs, as text.")
    return inputs


def _is_raw(value: object, depth: int) -> bool:
    """Returns whether a move file could have given this value."""
    if isinstance(value, str):
        return not hidden_character(value) and not any("\ud800" <= each <= "\udfff" for each in value)
    if not isinstance(value, dict | list) or depth >= MAX_STORED_DEPTH:
        return False
    parts = [*value, *value.values()] if isinstance(value, dict) else value
    return all(_is_raw(part, depth + 1) for part in parts)


def record_void_seal(game: Game, box: Box, handle: str, seal: Seal, why: str) -> None:
    game.store.add_void(seal["path"], f"{seal['path']}:1: The seal is spoilt. {why}")
    game.store.note(f"A seal from {handle} is spoilt, and counts for nothing. {why}")
    if slug := proposal_of(box):
        game.store.note("sent a spoilt seal", [REMARK, slug, handle])
