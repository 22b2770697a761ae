"""An act in one line: `/act I sell Bo wood: wood -3, coins +2d6, @bo wood +3`, or `/roll 2d6 to hit`."""

import re

from nomic_ledger.game.state.errors import Unfit, quoted
from nomic_ledger.moves import Raw, write_move

EXAMPLES = {"act": "/act I sell Bo wood: wood -3, coins +2d6, @bo wood +3", "roll": "/roll 2d6"}
DICE = re.compile(r"([-+\dd ]{0,100}\d)(?:[:,]? (.*))?", re.IGNORECASE)
CHANGE = re.compile(
    r"(?:@(?P<player>\S+) )?(?P<value>\w+)(?: (?P<item>[^=+]{1,100}?))? ?"
    r"(?:(?P<add>[-+] ?(?:\d|d\d)[-+\dd ]{0,100})|= ?(?P<set>.+))",
    re.IGNORECASE,
)
SETTING = re.compile(r"(roll|rule)[ =](\S.*)", re.IGNORECASE)
LOOKS_LIKE_CHANGE = re.compile(r"[-+]d?\d|\w ?= ?\w")


def roll_file(rest: str) -> str:
    """Returns the move file for a `/roll` line. Words after the dice say what they are for."""
    found = DICE.fullmatch(rest)
    return write_move(
        {"move": "act", "roll": found[1].strip() if found else rest}, (found and found[2]) or ""
    )


def act_file(rest: str) -> str:
    """Returns the move file for an `/act` line, whose changes follow its last colon. Raises Unfit."""
    words, colon, listed = " ".join(rest.replace("\N{MINUS SIGN}", "-").split()).rpartition(":")
    parts = [part.strip() for part in re.split("[,;]", listed) if part.strip()]
    is_list = any(re.search(r" [-+]d?\d[-+\dd]*$", part) for part in parts)
    if colon:
        is_list = bool(LOOKS_LIKE_CHANGE.search(listed)) or any(map(SETTING.fullmatch, parts))
    elif is_list:
        raise Unfit("An act's changes go after a colon.", "")
    if not is_list:
        return write_move({"move": "act"}, rest)
    fields: dict[str, Raw] = {"move": "act"}
    changes: list[Raw] = []
    for part in parts:
        if (setting := SETTING.fullmatch(part)) and setting[1].lower() not in fields:
            fields[setting[1].lower()] = setting[2]
        elif change := CHANGE.fullmatch(part):
            _add_change(change, fields, changes)
        else:
            raise Unfit(f"It is not clear what {quoted(part)} changes.", "")
    return write_move(fields | ({"changes": changes} if changes else {}), words.strip())


def _add_change(change: re.Match[str], fields: dict[str, Raw], changes: list[Raw]) -> None:
    how = "add" if change["add"] else "set"
    amount: Raw = change["add"].replace(" ", "").removeprefix("+") if change["add"] else change["set"]
    amount = {change["item"]: amount} if change["item"] else amount
    if change["player"]:
        changes.append({"player": change["player"].lower(), how: {change["value"]: amount}})
        return
    own = fields.setdefault(how, {})
    assert isinstance(own, dict)
    before = own.get(change["value"])
    if isinstance(before, dict) and isinstance(amount, dict) and before.keys().isdisjoint(amount):
        amount = before | amount
    elif before is not None:
        raise Unfit(f"The line changes {change['value']} twice. Give one sum, as in +2d6-3.", "")
    own[change["value"]] = amount
