"""Where new code goes against a rule that prevails over it, in a way that precedence cannot settle.

Precedence needs two rules that each say something about one matter. It has no hold on code that changes
what a prevailing rule relies on, or that stops a close, unless that rule guards against it.
"""

from collections.abc import Container, Iterable, Iterator
from typing import NamedTuple

from nomic_ledger.game.core import Game
from nomic_ledger.game.play.calling import prevails
from nomic_ledger.game.rules.rulebook import CHECKS, EVENTS, QUESTIONS, Rulebook
from nomic_ledger.game.state.errors import quoted, rules_label
from nomic_ledger.playtest.code_outline import CodeOutline, outline_of
from nomic_ledger.playtest.wiring import deciding_rules

# The engine's own values: the function that changes each if there is one, and what changing it does.
ENGINE_VALUES = {
    "votes": ("", "alter votes"),
    "ballots": ("", "alter the votes that are counted"),
    "status": ("reject", "end a proposal without a count"),
    "closes": ("pause", "pause the game"),
    "active": ("remove_player", "remove players"),
    "winners": ("win", "award a win of its own"),
}
CLOSE_EVENTS = tuple(event for event, given in EVENTS.items() if "proposal" in given)
MAX_RIVALS = 12


class Conflict(NamedTuple):
    deed: str  # what the code can do
    rivals: list[int]  # the rules that this bears on
    field: str = ""  # that it writes


def undecided_conflicts(
    game: Game, before: Rulebook, seen_writes: Container[tuple[int, str]]
) -> Iterator[str]:
    """Yields a warning for each conflict that the rules in force have, and an earlier rulebook had not.

    A guard may forbid only some writes, so it counts unless the rule was seen to write that field in play.
    """
    book = game.book
    old_numbers = {before.first_number(number): number for number in before.modules}
    for number, module in sorted(book.modules.items()):
        if before.modules.get(number) is module:
            continue
        old = old_numbers.get(book.first_number(number))
        old_deeds = set() if old is None else {each.deed for each in _conflicts(before, old)}
        for deed, rivals, field in _conflicts(book, number):
            if deed in old_deeds:
                continue
            if (number, field) not in seen_writes and _prevailing(game, _guards(book, field), number):
                continue
            if seniors := _prevailing(game, rivals, number):
                subject = f"{rules_label(seniors)} {'prevails' if len(seniors) == 1 else 'prevail'}"
                yield f"Rule {number} can {deed}. {subject} over it, but precedence cannot stop this."


def _prevailing(game: Game, rules: Iterable[int], over: int) -> list[int]:
    return [rule for rule in sorted(set(rules))[:MAX_RIVALS] if prevails(game, rule, over)]


def _conflicts(book: Rulebook, number: int) -> Iterator[Conflict]:
    module, outline = book.modules[number], _outline(book, number)
    deciders = deciding_rules(book)
    asked = (*QUESTIONS, *CHECKS, "propose", "vote")
    judges = {
        each.rule for topic in asked for each in (*book.check.get(topic, ()), *book.answer.get(topic, ()))
    }
    for name, (function, deed) in ENGINE_VALUES.items():
        if outline.first_arguments(function) if function else name in outline.written:
            awarders = [rule for rule in book.modules if _outline(book, rule).first_arguments("win")]
            yield Conflict(deed, awarders if name == "winners" else deciders, name)
    declared = {name for _, name in module.fields}
    shared = {name for fields in book.fields.values() for name, field in fields.items() if not field.own}
    for name in sorted(outline.written & shared - declared):
        readers = [rule for rule in judges if name in _outline(book, rule).fields]
        yield Conflict(f"change {quoted(name)}, which bears on how proposals are decided", readers, name)
    for event in CLOSE_EVENTS:
        if event in outline.refuses_on:
            yield Conflict(f"refuse at {quoted(event)}, which would leave the vote stuck", deciders)
    for move in sorted(filter(None, outline.first_arguments("make_box"))):
        offerers = [handler.rule for handler in book.move.get(move, ())]
        yield Conflict(f"make {quoted(move)} a sealed move, and void any that is sent openly", offerers)


def _outline(book: Rulebook, number: int) -> CodeOutline:
    return outline_of(book.rules[str(number)]["code"])


def _guards(book: Rulebook, name: str) -> list[int]:
    topics = (topic for topic in book.check if name and topic.partition(".")[2] == name)
    return [handler.rule for topic in topics for handler in book.check[topic]]
