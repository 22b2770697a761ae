"""Carry an edit of a rule's text over to its template, where a setting's value is only a {name}."""

import re
from itertools import takewhile
from typing import NamedTuple

from nomic_ledger.game.model.state import RuleVersion
from nomic_ledger.game.rules.prose import PLACEHOLDER
from nomic_ledger.game.state.kinds import Kind, NumberKind
from nomic_ledger.game.state.values import shown
from nomic_ledger.instructions.edits import Edit
from nomic_ledger.instructions.model import NotRead

TOKEN = re.compile(r"[^\W_]+|\S")
CONTEXT = 80  # characters on each side of a value that may tell it from others
MAX_CANDIDATES = 100


class Slot(NamedTuple):
    """Where the text shows a setting."""

    name: str
    start: int
    end: int


def in_template(rule: RuleVersion, edit: Edit, may_drop: bool) -> tuple[Edit, dict[str, str]]:
    """Returns the same edit of the template, and the new value of each setting that it changes.

    With `may_drop`, the new text need not show a setting that the old text showed.
    """
    text, slots = rule["text"], _slots(rule)
    touched = touched_slots(rule, edit)
    start = min([edit.start, *(slot.start for slot in touched)])
    end = max([edit.end, *(slot.end for slot in touched)])
    edited = text[: edit.start] + edit.new + text[edit.end :]
    at, stop = start, end + len(edited) - len(text)
    new, values = "", dict[str, str]()
    for slot in touched:
        found = _new_place(rule, slot, edited, at, stop)
        if found is None and may_drop:
            continue
        if found is None:
            raise NotRead(_how_to_change(rule, slot.name))
        value = " ".join(edited[found[0] : found[1]].split())
        if values.setdefault(slot.name, value) != value:
            raise NotRead(f"It gives the setting {slot.name} two values. Give it one.")
        new, at = f"{new}{edited[at : found[0]]}{{{slot.name}}}", found[1]

    def in_template_at(offset: int) -> int:
        earlier = (each for each in slots if each.end <= offset)
        return offset + sum(len(f"{{{each.name}}}") - (each.end - each.start) for each in earlier)

    changed = {name: value for name, value in values.items() if value != shown(rule["settings"][name])}
    return Edit(in_template_at(start), in_template_at(end), new + edited[at:stop]), changed


def touched_slots(rule: RuleVersion, edit: Edit) -> list[Slot]:
    return [slot for slot in _slots(rule) if slot.start < edit.end and edit.start < slot.end]


def _how_to_change(rule: RuleVersion, name: str) -> str:
    kind = Kind.from_json(rule["_kinds"][name])
    digits = ", in digits" if isinstance(kind, NumberKind) else ""
    return (
        f"These words show the setting {name}, which is {kind}. "
        f"Replace only its value{digits}, and keep the words beside it."
    )


def _slots(rule: RuleVersion) -> list[Slot]:
    slots, shift = [], 0
    for found in PLACEHOLDER.finditer(rule["_template"]):
        if found[1] in rule["settings"]:
            length = len(shown(rule["settings"][found[1]]))
            slots.append(Slot(found[1], found.start() + shift, found.start() + shift + length))
            shift += length - len(found[0])
    return slots


def _new_place(rule: RuleVersion, slot: Slot, edited: str, start: int, end: int) -> tuple[int, int] | None:
    """Returns the value in the edited stretch whose neighbours are most like the setting's, if one is."""
    text, kind = rule["text"], Kind.from_json(rule["_kinds"][slot.name])
    old, neighbours = text[slot.start : slot.end], _neighbours(text, slot.start, slot.end)
    scores: dict[tuple[int, int], int] = {}
    candidates = _candidates(kind, old, neighbours, edited, start, end)
    for place in candidates if len(candidates) <= MAX_CANDIDATES else ():
        before, after = map(_in_common, neighbours, _neighbours(edited, *place))
        has_unit = isinstance(kind, NumberKind) and re.match(r"\w|%", "".join(neighbours[1][:1]))
        # "7 days" that becomes "3 weeks" is not 3.
        if after or (before and (not has_unit or edited[place[0] : place[1]] == old)):
            scores[place] = before + after
    best = [place for place, score in scores.items() if score == max(scores.values())]
    return best[0] if len(best) == 1 else None


def _candidates(
    kind: Kind, old: str, neighbours: tuple[list[str], list[str]], edited: str, start: int, end: int
) -> list[tuple[int, int]]:
    """Returns the places in a stretch that could hold a value of this kind."""
    if isinstance(kind, NumberKind):
        value = r"(?<![\w.])-?[0-9]++(?:[.,/][0-9]++)?(?!\w)"
    else:
        known = kind.choices or (("yes", "no") if kind.type == "flag" else (old,))
        longest_first = sorted(known, key=len, reverse=True)
        choices = "|".join(r"\s+".join(map(re.escape, each.split())) for each in longest_first)
        value = rf"(?<!\w)(?:{choices})(?!\w)"
    found = [each.span() for each in re.compile(value, re.IGNORECASE).finditer(edited, start, end)]
    if found or kind.type != "text":
        return found
    # Free text is whatever now stands between the same two neighbours.
    before, after = (_as_pattern(each[0]) if each else "" for each in neighbours)
    between = re.compile(rf"{before or '^'}(?=\s*+(\S.{{0,200}}?)\s*+{after or '$'})", re.IGNORECASE)
    spans = (each.span(1) for each in between.finditer(edited, max(start - CONTEXT, 0), end + CONTEXT))
    return [(low, high) for low, high in spans if start <= low and high <= end]


def _as_pattern(stem: str) -> str:
    return rf"\b{re.escape(stem)}s?\b" if stem.isalnum() else re.escape(stem)


def _neighbours(text: str, start: int, end: int) -> tuple[list[str], list[str]]:
    """Returns the words and signs on each side, nearest first. "1 day" has the same as "7 days"."""
    before, after = text[max(start - CONTEXT, 0) : start], text[end : end + CONTEXT]
    return _stems(before)[::-1][:4], _stems(after)[:4]


def _stems(text: str) -> list[str]:
    return [token.lower().removesuffix("s") or token for token in TOKEN.findall(text)]


def _in_common(first: list[str], second: list[str]) -> int:
    if not first and not second:
        return 1
    pairs = zip(first, second, strict=False)
    return len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))
