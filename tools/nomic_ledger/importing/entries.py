"""Make a rule of named parts, as a file's front matter or a row of a table gives them."""

import re

from nomic_ledger.importing import labels
from nomic_ledger.importing.formats.sheets import without_markup
from nomic_ledger.importing.model import Findings, FoundRule, Sheet

_NUMBER = re.compile(rf"(?:rule\s*)?#?({labels.LABEL})\.?(?:/([0-9]{{1,6}}))?", re.IGNORECASE)
# The keys under which groups keep each part of a rule, the likeliest first.
_KEYS = {
    "number": ("number", "rule", "rule_number", "rule_no", "num", "no", "id", "label", "#"),
    "amendment": ("amendment", "revision", "rev", "version"),
    "title": ("title", "name"),
    "section": ("section", "category", "chapter"),
    "history": ("history",),
    "notes": ("notes", "annotations"),
    "text": ("text", "rule_text", "wording", "body", "content", "description", "rule"),
}


def _key_of(part: str, keys: dict[str, str]) -> str:
    """Returns the key under which the group keeps this part, or nothing."""
    return next((key for key in _KEYS[part] if key in keys), "")


def _take(part: str, keys: dict[str, str]) -> str:
    """Removes this part of a rule from the keys, and returns it."""
    return keys.pop(_key_of(part, keys), "")


def take_label(rule: FoundRule, keys: dict[str, str]) -> str:
    """Moves the rule's number out of the keys, and returns the key that held it, or nothing."""
    for key in _KEYS["number"]:
        if stated := _NUMBER.fullmatch(keys.get(key, "")):
            rule.label, rule.amendment = labels.tidied(stated[1]), int(stated[2] or rule.amendment)
            del keys[key]
            return key
    return ""


def take_other_parts(rule: FoundRule, keys: dict[str, str]) -> None:
    """Sets the rule's other parts from the keys. A key that names no part of a rule is a mark."""
    if re.fullmatch("[0-9]{1,6}", keys.get(_key_of("amendment", keys), "")):
        rule.amendment = int(_take("amendment", keys))
    if title := _take("title", keys):
        if rule.title.lower() not in title.lower():
            rule.text = f"{rule.title}\n\n{rule.text}"
        rule.title = title
    rule.section = _take("section", keys)
    rule.history = f"{_take('history', keys)}\n\n{rule.history}".strip()
    rule.notes = f"{_take('notes', keys)}\n\n{rule.notes}".strip()
    rule.marks |= keys


def rules_in_table(sheet: Sheet, findings: Findings) -> list[FoundRule]:
    """Returns a rule for each row below the headings, if a column is headed like the text of rules."""
    rules: list[FoundRule] = []
    headings: list[str] = []
    for row in sheet.rows:
        names = [re.sub(r"[\s.-]+", "_", without_markup(cell).lower()).strip("_") for cell in row.cells]
        if not headings and _heads_rules(dict.fromkeys(names, "")):
            headings = names
            continue
        keys = {name: cell for name, cell in zip(headings, row.cells, strict=False) if name and cell}
        rule = FoundRule(sheet.path, row.line, "", "", "")
        has_label = take_label(rule, keys)
        rule.text = _take("text", keys)
        if not (has_label or rule.text):
            findings.leave_over(sheet.path, row.line, [", ".join(row.filled)], bool(headings))
            continue
        if any(cell for index, cell in enumerate(row.cells) if not any(headings[index : index + 1])):
            cause = "This row has a cell that stands under no heading."
            findings.fault(sheet.path, row.line, cause, "Add the heading.")
        take_other_parts(rule, keys)
        rules.append(rule)
    return rules


def _heads_rules(keys: dict[str, str]) -> bool:
    text = _key_of("text", keys)
    others = {key: "" for key in keys if key != text}
    return bool(text and (_key_of("number", others) or "title" in others))
