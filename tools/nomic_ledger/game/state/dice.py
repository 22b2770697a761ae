"""Read dice as players write them, such as 2d6+1."""

import re
from typing import NamedTuple

from nomic_ledger.game.state.errors import Unfit, quoted
from nomic_ledger.game.state.kinds import plain_number
from nomic_ledger.game.state.limits import MAX_DICE, MAX_SIDES

TERM = re.compile(r"([+-]?)(?:([0-9]{0,9})d([0-9]{1,9})|([0-9]{1,9}))")
LONGEST = 100  # characters
REMEDY = "Write dice as in 2d6, d20+3 or -1d4."


class Dice(NamedTuple):
    text: str
    each: list[tuple[int, int]]  # a die's sign, and its number of sides
    bonus: int

    @property
    def size(self) -> int:
        return len(self.each)

    @property
    def lowest(self) -> int:
        return self.bonus + sum(min(sign, sign * sides) for sign, sides in self.each)

    @property
    def highest(self) -> int:
        return self.bonus + sum(max(sign, sign * sides) for sign, sides in self.each)


def looks_like_dice(text: str) -> bool:
    return bool(re.search(r"[dD]\s*[0-9%]|[0-9][dD]", text[:LONGEST]))


def read_dice(text: str) -> Dice:
    plain = re.sub(r"\s*([+-])\s*", r"\1", plain_number(text[: LONGEST + 1]).strip().replace("D", "d"))
    terms = [TERM.fullmatch(term) for term in re.split(r"(?<=.)(?=[+-])", plain)]
    if len(text) > LONGEST or not all(terms) or "d" not in plain:
        raise Unfit(f"{quoted(text)} is not a roll of dice.", REMEDY)
    each: list[tuple[int, int]] = []
    bonus = 0
    for mark, count, sides, number in (term.groups() for term in terms if term):
        sign = -1 if mark == "-" else 1
        if number:
            bonus += sign * int(number)
        elif 0 < int(count or 1) <= MAX_DICE - len(each) and 0 < int(sides) <= MAX_SIDES:
            each += [(sign, int(sides))] * int(count or 1)
        else:
            raise Unfit(f"A roll has 1 to {MAX_DICE} dice, each of 1 to {MAX_SIDES:,} sides.", REMEDY)
    return Dice(plain.removeprefix("+"), each, bonus)
