"""Undecided proposals that cannot both stand, because each changes the same part of a rule."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import combinations
from typing import NamedTuple

from nomic_ledger.game.core import Game
from nomic_ledger.game.explain.phrases import capitalized, one_line, proposal_name
from nomic_ledger.game.model.state import Change, RuleVersion, fields_of
from nomic_ledger.game.rules.changes import passages
from nomic_ledger.game.rules.prose import replaced
from nomic_ledger.game.state.errors import Refusal
from nomic_ledger.game.state.lookups import present_number

MAX_CLASHES = 10  # named on one proposal's page
MAX_SEARCHED = 1_000_000  # characters of rules' text, for the passages of all proposals together
SEARCH_COST = 1_000  # of any search, in such characters
MAX_PASSAGES = 20  # of one proposal in one rule
WORD = re.compile(r"\S+")
STAND_IN = "\0"  # no rule can hold this


class Clash(NamedTuple):
    proposal: str  # the other one
    rule: int
    words: str


class _Replacement(NamedTuple):
    """A `replace`, by places in the rule's present text."""

    quoted: tuple[int, int]
    changed: tuple[int, int]  # within what is quoted, which may include words around the change
    old: str
    new: str


@dataclass
class _Edits:
    """All that one proposal does to one rule."""

    repeals: bool = False
    parts: dict[str, object] = field(default_factory=dict)  # those that it replaces whole, by name
    passages: list[_Replacement] = field(default_factory=list)


def clashes_of(game: Game, slug: str) -> list[Clash]:
    return find_clashes(game).get(slug, [])


def find_clashes(game: Game) -> dict[str, list[Clash]]:
    """Returns the clashes of each undecided proposal that has any."""
    found: dict[str, list[Clash]] = {}
    for number, edits in _contested_rules(game):
        for pair in combinations(edits, 2):
            with_room = [slug for slug in pair if len(found.get(slug, ())) < MAX_CLASHES]
            part = _disputed(edits[pair[0]], edits[pair[1]]) if with_room else None
            for slug in with_room if part else ():
                other = pair[1] if slug == pair[0] else pair[0]
                words = (
                    f"{capitalized(proposal_name(game.state, other))}, also changes {part} Rule {number}. "
                    "If both are adopted, the later may undo the earlier, or fail to apply."
                )
                found.setdefault(slug, []).append(Clash(other, number, words))
    return found


def _contested_rules(game: Game) -> Iterator[tuple[int, dict[str, _Edits]]]:
    """Yields each rule that several proposals change, with what each of them does to it."""
    room = MAX_SEARCHED
    for number, rivals in _changes_by_rule(game).items():
        if len(rivals) < 2:
            continue
        rule, edits = game.state["rules"][str(number)], {}
        for slug, changes in rivals.items():
            edits[slug] = _whole_edits(changes)
            for old, new in _old_and_new(changes)[:MAX_PASSAGES]:
                if (room := room - SEARCH_COST - len(rule["text"]) - len(old) - len(new)) >= 0:
                    edits[slug].passages += _located(rule, old, new)
        yield number, edits


def _changes_by_rule(game: Game) -> dict[int, dict[str, list[Change]]]:
    by_rule: dict[int, dict[str, list[Change]]] = {}
    for slug in game.state["_undecided"]:
        for change in game.state["proposals"][slug]["changes"]:
            written = change.get("amend", change.get("repeal"))
            number = None if written is None else present_number(game.state, written)
            if number is not None and str(number) in game.state["rules"]:
                by_rule.setdefault(number, {}).setdefault(slug, []).append(change)
    return by_rule


def _old_and_new(changes: list[Change]) -> list[tuple[str, str]]:
    return [
        pair
        for change in changes
        if "replace" in change
        for pair in zip(passages(change["replace"]), passages(change["with"]), strict=True)
    ]


def _whole_edits(changes: list[Change]) -> _Edits:
    edits = _Edits(repeals=any("repeal" in change for change in changes))
    for change in changes:
        parts = fields_of(change)
        edits.parts |= {name: parts[name] for name in ("text", "code", "readings", "title") if name in parts}
        edits.parts |= {f"setting {name}": raw for name, raw in change.get("settings", {}).items()}
    return edits


def _located(rule: RuleVersion, old: str, new: str) -> list[_Replacement]:
    """Returns where a `replace` falls in a rule's text, as a list that is empty if it cannot apply."""
    template = rule["_template"]
    try:
        head, _, tail = replaced(template, rule["settings"], old, STAND_IN).partition(STAND_IN)
    except Refusal:
        return []  # the proposal's preview says that it cannot apply
    start, end = len(head), len(template) - len(tail)
    words, new_words = list(WORD.finditer(template, start, end)), new.split()
    low, high = start, end
    while words and new_words and words[-1][0] == new_words[-1]:
        high = words.pop().start()
        new_words.pop()
    for word, new_word in zip(words, new_words, strict=False):
        if word[0] != new_word:
            break
        low = word.end()
    return [_Replacement((start, end), (low, high), one_line(old), one_line(new))]


def _disputed(first: _Edits, second: _Edits) -> str | None:
    """Returns the part of a rule on which two proposals disagree, as in "the text of", or None."""
    if first.repeals or second.repeals:
        return "the fate of"
    for name in first.parts:
        if name in second.parts and first.parts[name] != second.parts[name]:
            return f"the {name} of"
    for one, other in ((first, second), (second, first)):
        if "text" in one.parts and other.passages:
            return "the text of"
        if any(_disturbs(edit, passage) for edit in one.passages for passage in other.passages):
            return "the same passage of"
    return None


def _disturbs(edit: _Replacement, passage: _Replacement) -> bool:
    """Returns whether, once the edit is made, the passage would be gone, or would be there twice."""
    if edit.changed[0] < passage.quoted[1] and passage.quoted[0] < edit.changed[1]:
        return True
    return edit.new.count(passage.old) > edit.old.count(passage.old)
