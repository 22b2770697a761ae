"""How the rules hang together: code that waits for something which nothing provides, or no longer will."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from nomic_ledger.game.core import Game
from nomic_ledger.game.model.effects import RuleChange
from nomic_ledger.game.play.forms import forms
from nomic_ledger.game.rules.rulebook import (
    CALLED_OFF,
    CHECKS,
    EVENTS,
    QUESTIONS,
    RULE_NUMBER,
    Rulebook,
    Topic,
)
from nomic_ledger.game.state.errors import listed, nearest, quoted, rules_label
from nomic_ledger.game.state.fields import ENGINE_NAMES, TABLES
from nomic_ledger.playtest.code_outline import outline_of

ABOUT_VOTING = re.compile(r"\b(?:vot(?:e|ing)|ballot|majorit|quorum|unanim|absta|absten)", re.IGNORECASE)
RAISERS = {"on": ("announce", "schedule"), "answer": ("ask",)}
COMPLAINTS = {
    "on": "waits for the event {}, which nothing raises",
    "answer": "answers the question {}, which nothing asks",
    "check": "checks {}, which is no move and nothing else that can be checked",
    "standing": "watches {}, which is no field",
    "offers": "offers values for {}, which is no input of a move",
}


class LooseEnd(NamedTuple):
    """A function that nothing will ever call."""

    rule: int
    function: str
    decorator: str
    topic: str


def loose_ends(game: Game) -> dict[LooseEnd, list[str]]:
    """Returns the functions that nothing will call, each with the topics that it could have named."""
    book = game.book
    moves = [*book.move, *(["record"] if book.by_hand else [])]
    fields = [f"{owner}.{name}" for owner in TABLES for name in (*book.fields[owner], *ENGINE_NAMES[owner])]
    known = {
        "on": [
            *EVENTS,
            CALLED_OFF,
            *moves,
            *(deadline["event"] for deadline in game.state["_deadlines"].values()),
        ],
        "answer": [*QUESTIONS, RULE_NUMBER],
        "check": [*CHECKS, *moves, *fields],
        "standing": fields,
        "offers": [f"{form.name}.{name}" for form in forms(game).values() for name in form.inputs],
    }
    outlines = [outline_of(rule["code"]) for rule in book.rules.values()]
    for decorator, raisers in RAISERS.items():
        raised = {name for outline in outlines for name in outline.first_arguments(*raisers)}
        known[decorator] += sorted(name for name in raised if name is not None)
        if None in raised:
            del known[decorator]  # it could be any
    ends = (
        LooseEnd(book.first_number(number), handler.function.name, handler.decorator, topic)
        for number, module in sorted(book.modules.items())
        for handler in module.handlers
        for topic in [*map(_name_of_watched, handler.watches)] or [handler.topic]
        if handler.decorator in known and topic not in known[handler.decorator]
    )
    return {end: known[end.decorator] for end in ends}


def _name_of_watched(topic: Topic) -> str:
    table, name = topic
    owners = {table: owner for owner, table in TABLES.items()}
    return f"{owners[table]}.{name}" if table in owners else f"game.{table}"


def complaint_about(end: LooseEnd, known: list[str]) -> str:
    near = nearest(end.topic, known)
    hint = f" Did you mean {quoted(near)}?" if near else ""
    complaint = COMPLAINTS[end.decorator].format(quoted(end.topic))
    return f"Rule {end.rule}'s function {end.function} {complaint}.{hint}"


def broken_dependencies(before: Rulebook, after: Rulebook) -> Iterator[str]:
    """Yields a warning for each thing that other rules use, and only a repealed or amended rule provided."""
    kept_fields = {key for module in after.modules.values() for key in module.fields}
    outlines = {user: outline_of(rule["code"]) for user, rule in after.rules.items()}
    remaining = {after.first_number(number) for number in after.modules}
    for number, module in sorted(before.modules.items()):
        if after.modules.get(number) is module:
            continue
        is_repealed = before.first_number(number) not in remaining
        going = f"Rule {number}" if is_repealed else f"the present code of Rule {number}"
        for name in dict.fromkeys(name for owner, name in module.fields if (owner, name) not in kept_fields):
            if users := [user for user, outline in outlines.items() if name in outline.fields]:
                yield (
                    f"{_depend(users)} on {going} for the field {quoted(name)}. Its values would "
                    "stay as they are and still count, but that code would no longer look after them."
                )
        answered = (handler.topic for handler in module.handlers if handler.decorator == "answer")
        for question in dict.fromkeys(each for each in answered if each not in after.answer):
            if users := [user for user, outline in outlines.items() if ("ask", question) in outline.calls]:
                asked = f"the question {quoted(question)}"
                yield f"{_depend(users)} on {going} for {asked}, which no rule would answer."
        users = [user for user, outline in outlines.items() if ("rule", str(number)) in outline.calls]
        if is_repealed and users:
            yield f"{_depend(users)} on {going}, and would fault on looking it up by its number."


def deciding_rules(book: Rulebook) -> list[int]:
    """Returns the rules that say whether a proposal is adopted."""
    return [handler.rule for handler in book.answer.get("adopt", ())]


def prose_about_voting(book: Rulebook, changes: Sequence[RuleChange]) -> Iterator[str]:
    """Yields a warning where a rule with no code speaks of voting, and another rule's settings decide."""
    decider = next((number for number in deciding_rules(book) if book.rules[str(number)]["settings"]), None)
    if decider is None or any(change.number == decider for change in changes):
        return
    settings = listed(book.rules[str(decider)]["settings"], "and")
    for change in changes:
        versions = [version for version in (change.before, change.after) if version and not version["code"]]
        if change.before and any(ABOUT_VOTING.search(version["text"]) for version in versions):
            yield (
                f"Rule {change.number} speaks of voting, but it is only prose, so no count will change. "
                f"Rule {decider} decides votes, by its settings {settings}. Amend that too."
            )


def _depend(users: list[str]) -> str:
    return f"{rules_label(users)} {'depends' if len(users) == 1 else 'depend'}"
