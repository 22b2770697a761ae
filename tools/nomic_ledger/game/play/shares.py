"""Limit what one player's moves of one kind may store or keep running, so that nobody crowds out others."""

from collections.abc import Iterable
from typing import NamedTuple, TypeVar

from nomic_ledger.game.core import Game
from nomic_ledger.game.model.state import Box, Deadline, Expectation, Starter, is_scheduled
from nomic_ledger.game.state.errors import Refusal
from nomic_ledger.game.state.limits import MAX_RUNNING_MOVES, MAX_STORED_BY_MOVES

Running = TypeVar("Running", Deadline, Expectation, Box)


class Usage(NamedTuple):
    """The game's counters, which are compared before and after a step."""

    serial: int  # rises with each wait, deadline, box and rule
    stored: int


def usage_of(game: Game) -> Usage:
    counters = game.state["_counters"]
    return Usage(counters["deadline"] + counters["rule"], counters["stored"])


def with_starter(game: Game, running: Running) -> Running:
    """Marks a new deadline, wait or box with the move that it follows from."""
    if game.step.started_by:
        running["started_by"] = game.step.started_by
    return running


def _share_of(starter: Starter | None) -> str:
    return f"{starter['player']} {starter['move']}" if starter else ""


def count_in_share(game: Game, running: Iterable[Running]) -> int:
    """Returns how many of these belong to the same player and kind of move as the step in hand."""
    share = _share_of(game.step.started_by)
    return sum(_share_of(each.get("started_by")) == share for each in running)


def note_storage(game: Game, starter: Starter | None, before: Usage) -> None:
    """Counts what a step has stored or freed against the move that it follows from."""
    if starter and (growth := usage_of(game).stored - before.stored):
        total = game.state["_stored_by"].get(_share_of(starter), 0) + growth
        game.store.set(["_stored_by", _share_of(starter)], max(total, 0))


def require_within_share(game: Game, starter: Starter, before: Usage) -> None:
    """Refuses a move that takes more, if its player's earlier moves of its kind have had their share."""
    now, whose = usage_of(game), f"{starter['player']}'s earlier {starter['move']} moves"
    # Whose entries a rule deletes is not known, so nobody is held to more than all that is left.
    stored = min(game.state["_stored_by"].get(_share_of(starter), 0), before.stored)
    if now.stored > before.stored and stored >= MAX_STORED_BY_MOVES:
        cause = f"{whose} have stored {MAX_STORED_BY_MOVES:,} characters, which is the limit."
        raise Refusal(cause, "Propose that old entries be deleted.")
    if now.serial > before.serial:
        serials = _serials_running(game, _share_of(starter))
        if starter["serial"] in serials and len(serials) > MAX_RUNNING_MOVES:
            cause = f"{MAX_RUNNING_MOVES} of {whose} are still running, which is the limit."
            raise Refusal(cause, "Send it again once one of them is over.")


def _serials_running(game: Game, share: str) -> set[int]:
    state = game.state
    starters = [
        *(each.get("started_by") for each in state["_deadlines"].values() if is_scheduled(each)),
        *(each.get("started_by") for each in state["_expected"].values()),
        *(each.get("started_by") for each in state["_boxes"].values()),
        *(each.get("_started_by") for each in state["rules"].values()),
    ]
    return {starter["serial"] for starter in starters if starter and _share_of(starter) == share}
