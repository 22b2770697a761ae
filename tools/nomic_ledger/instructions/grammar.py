"""The grammar of a whole instruction: an enactment, a repeal or an amendment, and then its sentence's end."""

from collections.abc import Callable

from nomic_ledger.instructions.amendments import amendment, lone_step
from nomic_ledger.instructions.cursor import Cursor, NoMatch
from nomic_ledger.instructions.enactments import enactment
from nomic_ledger.instructions.model import Instruction, Repeal
from nomic_ledger.instructions.phrases import rule_list, rule_name
from nomic_ledger.instructions.vocabulary import BULLET, DELETE, IN_ORDER, IS, LEAD_IN


def instruction(cursor: Cursor) -> Instruction:
    cursor.take(LEAD_IN)
    start = cursor.at
    readers: tuple[Callable[[Cursor], Instruction], ...] = (enactment, _repeal, amendment, lone_step)
    for read in readers:
        if (found := cursor.attempt(read)) and cursor.take_sentence_end():
            return found
        cursor.at = start
    raise NoMatch


def _repeal(cursor: Cursor) -> Repeal:
    verb = cursor.take(rf"{DELETE}(?<!ing)")
    cursor.take(IN_ORDER)
    if verb and cursor.take(rf"(?:each of )?(?:the following|these) rules?(?:{IN_ORDER})?:"):
        cursor.take(BULLET)
        rules = rule_list(cursor)
    elif cursor.take("rules") or (verb and verb[0].strip().lower() == "repeal"):
        rules = rule_list(cursor)
    else:
        rules = rule_list(cursor, rule_name)
    if not verb:
        cursor.need(rf"{IS} repealed")
    cursor.take(rf"{IN_ORDER}|in its entirety|entirely")
    return Repeal(rules)
