"""Find the boxes that sealed moves go into."""

from collections.abc import Mapping

from nomic_ledger.game.model.state import Box, Deadline, State
from nomic_ledger.game.state.values import includes
from nomic_ledger.moves import Raw

SEALED_KEY = "sealed"  # in a move file, in the place of the inputs that it holds
SEALED_VOTE = "(sealed)"  # among a proposal's votes, until its box is opened


def box_named(state: State, move: str, inputs: Mapping[str, Raw]) -> str | None:
    """Returns the number of the box for a move with these open inputs, among others."""
    for number, box in state["_boxes"].items():
        if box["move"] == move and includes(inputs, box["inputs"]):
            return number
    return None


def boxes_of(state: State, slug: str) -> list[str]:
    """Returns the numbers of the boxes that are opened as a proposal closes."""
    return [number for number, box in state["_boxes"].items() if proposal_of(box) == slug]


def proposal_of(box: Box) -> str | None:
    return str(box["inputs"]["proposal"]) if box["move"] == "vote" else None


def boxes_due_at(state: State, deadline: Deadline) -> list[str]:
    """Returns the numbers of the boxes that a deadline opens."""
    if "box" in deadline:
        return [deadline["box"]] if deadline["box"] in state["_boxes"] else []
    is_close = "proposal" in deadline and state["proposals"][deadline["proposal"]]["status"] == "open"
    return boxes_of(state, deadline["proposal"]) if is_close and state["_boxes"] else []


def takes_no_more(box: Box) -> bool:
    """Returns whether the box's time has come, even if nobody has been able to open it yet."""
    return "waiting" in box or "private_key" in box


def awaits_a_key(state: State) -> bool:
    """Returns whether the game stands still, as a deadline has come and its box is still locked."""
    return any("waiting" in box for box in state["_boxes"].values())
