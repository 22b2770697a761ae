"""Work out what a step does to a rule's text, down to the spaces and the bullets."""

import re
from typing import NamedTuple

from nomic_ledger.game.rules.passages import Stretch
from nomic_ledger.instructions.model import Insert, NotRead, Renumber, Replace, TextStep, Unit
from nomic_ledger.instructions.places import ITEM, locate, units

DIGITS = re.compile("[0-9]+")
CLOSING_SIGNS = tuple(",.;:!?)")


class Edit(NamedTuple):
    start: int
    end: int
    new: str


def edits_of(text: str, step: TextStep) -> list[Edit]:
    """Returns the edits that a step makes, in the order of the text."""
    if isinstance(step, Renumber):
        return _renumbering(text)
    spans = locate(text, step.place.parts)
    if isinstance(step, Insert):
        return [_insertion(text, span, step) for span in spans]
    if not step.new.text:
        return [_deletion(text, span) for span in spans]
    return [_replacement(text, span, step) for span in spans]


def _replacement(text: str, span: Stretch, step: Replace) -> Edit:
    new, old = step.new.text, text[span.start : span.end]
    is_item = any(part.unit == "item" for part in step.place.parts[:1])
    if is_item and (bullet := ITEM.match(old)) and not ITEM.match(new):
        new = bullet[0] + new
    if new.endswith(".") and not old.endswith(".") and text.startswith(".", span.end):
        new = new[:-1]  # the author's own full stop, typed inside the quotes
    follows_word = text[: span.start][-1:].isalnum()
    if follows_word and old.startswith(CLOSING_SIGNS) and not new.startswith(CLOSING_SIGNS):
        new = f" {new}"
    start = span.start - len(_space_before(text, span.start)) if _joins_on(new, old) else span.start
    if span.opening_marks and span.closing_marks:
        return Edit(start, span.end, f"{new}{span.closing_marks} {span.opening_marks}")
    return Edit(start, span.end, span.opening_marks + new + span.closing_marks)


def _joins_on(new: str, old: str) -> bool:
    """Returns whether the new words start with a sign that belongs right after the word before them."""
    return bool(re.match(r"[,;:](?:\s|$)", new)) and not old.startswith(CLOSING_SIGNS)


def _deletion(text: str, span: Stretch) -> Edit:
    """Deletes a stretch. Of the white space on its two sides, the one that separates more is kept."""
    before, after = _space_before(text, span.start), _space_after(text, span.end)
    start, end = span.start - len(before), span.end + len(after)
    marks = span.closing_marks + span.opening_marks
    if start == 0 or end == len(text) or (not after and text.startswith(CLOSING_SIGNS, end)):
        return Edit(start, end, marks)
    if not before and text[start - 1] in '(["\u201c':
        return Edit(start, end, marks)
    gap = after if after.count("\n") > before.count("\n") or not before else before
    if "\n" in before and "\n" in after:  # the next line keeps its own indent
        gap = "\n" * gap.count("\n") + after.rpartition("\n")[2]
    return Edit(start, end, span.closing_marks + gap + span.opening_marks)


def _insertion(text: str, span: Stretch, step: Insert) -> Edit:
    new, is_before = step.new.text, step.side in ("before", "start")
    part = step.place.parts[0] if step.place.parts else None
    unit = _unit_of_new_text(text, span, step)
    if not new and step.unit != "paragraph":
        raise NotRead("It adds no words. Put the new words between the quotes.")
    if part is None and step.side in ("before", "after") and unit != "paragraph":
        raise NotRead('It does not say where in the rule. Write "at the end of", or quote the words.')
    at = span.start if is_before else span.end
    if not new:
        return Edit(at - len(_space_before(text, at)), at + len(_space_after(text, at)), "\n\n")
    if unit == "item":
        return _new_item(text, span, new, is_before)
    gap = {"paragraph": "\n\n", "list": "\n\n", "line": "\n"}.get(unit, " ")
    if gap != " ":  # it stands alone, even in the middle of a paragraph
        before, after = _space_before(text, at), _space_after(text, at)
        start, end = at - len(before), at + len(after)
        before, after = (each if each.count("\n") >= len(gap) else gap for each in (before, after))
        return Edit(start, end, (before if start else "") + new + (after if end < len(text) else ""))
    if is_before and new.startswith(CLOSING_SIGNS):
        return Edit(at - len(_space_before(text, at)), at, new + (_space_before(text, at) or " "))
    if is_before:
        is_sign = text.startswith(CLOSING_SIGNS, at)
        return Edit(at, at, f" {new}" if is_sign else f"{new} ")
    ends_sentence = part and part.unit == "sentence" and step.side == "end" and text[at - 1] == "."
    if ends_sentence and not new[0].isupper():
        at, new = at - 1, new.removesuffix(".")  # words that are added to a sentence go before its full stop
    return Edit(at, at, new if new.startswith(CLOSING_SIGNS) else f" {new}")


def _unit_of_new_text(text: str, span: Stretch, step: Insert) -> Unit:
    """Returns what the new text is, such as a paragraph: as the author calls it, or as suits the place."""
    target = step.place.parts[0].unit if step.place.parts else "rule"
    is_beside = step.side in ("before", "after")
    if target == "list" and not is_beside:
        return "item"
    if step.unit not in (None, "words") and not (step.unit == "line" and ITEM.match(step.new.text)):
        return step.unit
    outside = text[span.end :][:1] if step.side in ("after", "end") else text[: span.start].rstrip(" ")[-1:]
    is_at_line_edge = outside in ("", "\n")
    if (ITEM.match(step.new.text) and is_at_line_edge) or (target == "item" and is_beside):
        return "item"
    if target in ("paragraph", "list", "line") and is_beside:
        return target
    if target == "rule":
        return "paragraph" if step.new.is_block or "\n\n" in step.new.text else "words"
    stands_alone = step.new.is_block and is_beside and span in units(text, "paragraph")
    return "paragraph" if stands_alone else "words"


def _new_item(text: str, span: Stretch, new: str, is_before: bool) -> Edit:
    """Inserts a list item, with the bullet, the indent and the spacing of the one beside it."""
    at = span.start if is_before else span.end
    items = units(text, "item")
    beside = next((each for each in items if (each.start if is_before else each.end) == at), None)
    is_whole_rule = span == Stretch(0, len(text))
    if beside is None and is_whole_rule and not ITEM.match(new) and len(units(text, "list")) == 1:
        beside = items[0 if is_before else -1]
        at = beside.start if is_before else beside.end
    if beside is None:
        if not ITEM.match(new):
            raise NotRead('No list is there. Write "to the list", or quote the item that it is to follow.')
        return Edit(at, at, f"{new}\n\n" if is_before else f"\n\n{new}")
    indent = _space_before(text, beside.start).rpartition("\n")[2]
    is_last = beside == items[-1] or not ITEM.match(text[beside.end :].lstrip()[:20])
    spacing = _space_before(text, beside.start) if is_last else _space_after(text, beside.end)
    gap = "\n" * (min(spacing.count("\n"), 2) or 1) + indent
    if not ITEM.match(new):
        bullet = text[beside.start : beside.end].split(maxsplit=1)[0]
        if bullet not in "-*+\u2022" and (is_before or not is_last or not DIGITS.search(bullet)):
            raise NotRead("The list is numbered. Begin the new item with its number.")
        new = f"{DIGITS.sub(lambda number: str(int(number[0]) + 1), bullet)} {new}"
    new = new.replace("\n", f"\n{indent}")
    return Edit(at, at, new + gap if is_before else gap + new)


def _renumbering(text: str) -> list[Edit]:
    """Numbers the outermost items of the one list that does not count from 1 in steps of 1."""
    disordered = []
    for numbers in _numbered_lists(text):
        edits = [Edit(*found.span(), str(count)) for count, found in enumerate(numbers, start=1)]
        if edits := [edit for edit in edits if text[edit.start : edit.end] != edit.new]:
            disordered.append(edits)
    if len(disordered) > 1:
        raise NotRead("Several lists could be renumbered. Replace the numbers one by one.")
    return disordered[0] if disordered else []


def _numbered_lists(text: str) -> list[list[re.Match[str]]]:
    """Returns the numbers of each list. One that counts on from the list before is the rest of that list."""
    lists: list[list[re.Match[str]]] = []
    for each in units(text, "list"):
        items = list(ITEM.finditer(text, text.rfind("\n", 0, each.start) + 1, each.end))
        outermost = (item for item in items if item[1] == items[0][1])
        numbers = [found for item in outermost if (found := DIGITS.search(text, *item.span(2)))]
        if numbers and lists and int(numbers[0][0]) >= max(int(lists[-1][-1][0]), 2):
            lists[-1] += numbers
        elif numbers:
            lists.append(numbers)
    return lists


def _space_before(text: str, at: int) -> str:
    return text[len(text[:at].rstrip()) : at]


def _space_after(text: str, at: int) -> str:
    return text[at : len(text) - len(text[at:].lstrip())]
