"""The names that rules may give to their fields, settings, moves and inputs."""

import re

from nomic_ledger import letters
from nomic_ledger.game.model.state import Owner
from nomic_ledger.game.state.errors import Unfit, listed, quoted
from nomic_ledger.game.state.fields import ENGINE_NAMES, TABLES

NAME = re.compile(r"[a-z][a-z0-9_]{0,49}")
MOVE_NAME = re.compile(r"[a-z][a-z0-9-]{0,49}")
RESERVED_MOVES = ("ballot", "carry-out", "repair", "redact", "record")


def _fits(pattern: re.Pattern[str], name: str) -> bool:
    """Returns whether a name matches a pattern, taking a lower-case letter of any script for a-z."""
    if name.isascii():
        return bool(pattern.fullmatch(name))
    if len(name) > 50 or name != letters.nfc(letters.lower(name)):
        return False
    stand_ins = {"L": "a", "M": "0", "N": "0"}  # by category; like a digit, an accent cannot come first
    plain = "".join(
        each if each.isascii() else stand_ins.get(letters.category(each)[0], " ") for each in name
    )
    return bool(pattern.fullmatch(plain))


def is_field_name(name: str) -> bool:
    return _fits(NAME, name)


def check_field_name(owner: object, name: str) -> Owner:
    """Returns the owner, if it can have a field of this name."""
    known = next((each for each in TABLES if isinstance(owner, str) and each == owner), None)
    if known is None:
        raise Unfit(f"A field belongs to {listed(map(quoted, TABLES))}.")
    if not is_field_name(name):
        raise Unfit(f"{quoted(name)} cannot name a field.", "Use lower-case letters, digits and _.")
    if name in ENGINE_NAMES[known]:
        raise Unfit(f"The engine already gives a {known} {quoted(name)}.", "Choose another name.")
    return known


def check_move_name(name: str) -> str:
    if not _fits(MOVE_NAME, name) or name in RESERVED_MOVES:
        raise Unfit(f"{quoted(name)} cannot name a move.", "Use a new name in lower case, with - for spaces.")
    return name
