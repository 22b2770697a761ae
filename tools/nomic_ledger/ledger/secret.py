"""The game's secret, which gives the boxes of sealed moves their keys, and what waits for it."""

import os
import re

from nomic_ledger.game.model.state import Box, State
from nomic_ledger.game.state.boxes import proposal_of
from nomic_ledger.ledger.disk import Unusable
from nomic_ledger.sealing import SECRET_VARIABLE, SHORTEST_SAFE_SECRET, Keyholder


def _secret() -> str:
    return os.environ.get(SECRET_VARIABLE, "").strip()  # a workflow gives an unset secret as empty


def keyholder() -> Keyholder | None:
    return Keyholder(secret) if (secret := _secret()) else None


def seals_moves(state: State) -> bool:
    """Whether the rules in force have moves sealed, now or later."""
    codes = (rule["code"] for rule in state["rules"].values())
    return bool(state["_boxes"]) or any(
        re.search(r"^[^#\n]*\bmake_box\(", code, re.MULTILINE) for code in codes
    )


def require_secret_if_sealing(state: State) -> None:
    """Raise Unusable if the rules seal moves and no secret is set, since no sealed move could be taken."""
    if seals_moves(state) and not _secret():
        raise Unusable(
            f"These rules seal moves, which needs a secret, and {SECRET_VARIABLE} is not set. Set it to "
            f"{SHORTEST_SAFE_SECRET} or more random characters, keep a copy, and run the command again."
        )


def secret_warnings(state: State) -> list[str]:
    """What a maintainer should know after a tally that was given the secret, if there is one."""
    warnings, secret, holder = [], _secret(), keyholder()
    if state["_boxes"] and 0 < len(secret) < SHORTEST_SAFE_SECRET:
        warnings.append(
            f"{SECRET_VARIABLE} has fewer than {SHORTEST_SAFE_SECRET} characters. "
            "Whoever guesses it can read every seal."
        )
    for box in state["_boxes"].values():
        name = _name_of(state, box)
        if "public_key" not in box:
            warnings.append(f"{name} has no key, and takes no move. Set {SECRET_VARIABLE}, and tally again.")
        elif holder and holder.private_key(box["id"], box["public_key"]) is None:
            warnings.append(
                f"{name} was made with another {SECRET_VARIABLE}, and cannot be opened with this one. "
                "Set the old one again. If it is lost, the manual's page on sealed moves has the way out."
            )
        elif "waiting" in box:
            warnings.append(f"{name} is due to be opened, and waits. Set {SECRET_VARIABLE}, and tally again.")
    return warnings


def _name_of(state: State, box: Box) -> str:
    if slug := proposal_of(box):
        return f"The box of votes on proposal {state['proposals'][slug]['number']}"
    return f"The box for the move {box['move']}"
