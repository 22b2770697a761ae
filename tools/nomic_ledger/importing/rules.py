"""Find the rules in a document, a table or a folder, and hold them to what a game can take."""

import re
import textwrap
from itertools import count
from pathlib import Path

from nomic_ledger.game.state.limits import MAX_PROSE, MAX_RULES, MAX_TITLE
from nomic_ledger.importing import labels
from nomic_ledger.importing.choosing import Choices
from nomic_ledger.importing.columns import NO, YES
from nomic_ledger.importing.contacts import public_text, without_contacts
from nomic_ledger.importing.document import read_document
from nomic_ledger.importing.entries import rules_in_table
from nomic_ledger.importing.folder import read_folder
from nomic_ledger.importing.formats import WORKBOOKS, read_sheets, read_text
from nomic_ledger.importing.formats.sheets import markdown_sheets
from nomic_ledger.importing.model import Findings, FoundRule, Unclear
from nomic_ledger.moves import hidden_character

_MADE_UP_TITLE = 50  # characters
# A rule with a label needs a number too. One from here up uses none of the group's, and is cited by no rule.
_FIRST_FOR_LABELS = 100_001
_IN_TITLE = re.compile(r"(?:[(\[]|[-\u2013\u2014] )(im)?mutable[)\]]?$", re.IGNORECASE)
_ON_A_LINE = re.compile(
    r"^[ *_(\[-]*(?:\w+[*_]*:[*_ ]*)?(im)?mutable[*_)\].]*$", re.IGNORECASE | re.MULTILINE
)


def read_rules(source: Path, findings: Findings, choices: Choices) -> dict[int, FoundRule]:
    """Returns the rules by number, in their own order. Each that lacks a number or a title is given one."""
    found = [rule for rule in _find_rules(source, findings, choices) if not _is_struck_out(rule, findings)]
    for leftover in findings.leftovers:  # outside a rule, a street is somebody's address
        leftover.text = without_contacts(leftover.text, leftover.path, leftover.line, findings)
    if len(found) >= MAX_RULES:
        cause = f"There are {len(found):,} rules, and an import takes {MAX_RULES - 1:,} at most."
        raise Unclear(source, cause, "Join some, or leave some out.")
    if not found and not findings.problems:
        raise Unclear(source, "Every rule is struck out.", "Give the rules that are in force.")
    highest = max((labels.number_of(rule.label) or 0 for rule in found), default=0)
    next_plain, next_labelled = count(highest + 1), count(max(_FIRST_FOR_LABELS, highest + MAX_RULES))
    rules: dict[int, FoundRule] = {}
    by_label: dict[str, FoundRule] = {}
    for rule in found:
        rule.label = rule.label or str(next(next_plain))
        rule.parent = rule.parent or by_label.get(labels.parent_of(rule.label).lower())
        if len(rule.title) > MAX_TITLE:
            rule.title, rule.text = "", f"{rule.title}\n\n{rule.text}"
        rule.title = " ".join(rule.title.split()) or _opening_words(rule.text) or f"Rule {rule.label}"
        if rule.marks.get("mutability", "").lower() != "immutable" and _is_immutable(rule):
            rule.marks["mutability"] = "immutable"  # as the added rule looks for it
        _check(rule, by_label.setdefault(rule.label.lower(), rule), findings)
        number = labels.number_of(rule.label)
        rules[next(next_labelled) if number is None else number] = rule
    return rules


def _find_rules(source: Path, findings: Findings, choices: Choices) -> list[FoundRule]:
    if source.is_dir():
        return read_folder(source, findings, choices)
    if source.suffix.lower() in (*WORKBOOKS, ".csv", ".tsv"):
        return _read_spreadsheet(source, findings)
    text = public_text(source, findings)
    sheets, other_lines = markdown_sheets(str(source), text)
    in_tables = Findings()
    rules = [rule for sheet in sheets for rule in rules_in_table(sheet, in_tables)]
    if choices.pattern or sum(len(rule.text) for rule in rules) <= 2 * len("".join(other_lines)):
        return read_document(str(source), text, findings, choices)
    findings.leave_over(str(source), 1, other_lines)  # the document is little but a table of rules
    findings.add(in_tables)
    return rules


def _read_spreadsheet(source: Path, findings: Findings) -> list[FoundRule]:
    rules = []
    for sheet in read_sheets(source, findings)[0]:
        in_sheet = Findings(public=findings.public)
        for row in sheet.rows:
            row.cells = [without_contacts(cell, sheet.path, row.line, in_sheet, True) for cell in row.cells]
        if not sheet.is_hidden and (found := rules_in_table(sheet, in_sheet)):
            findings.add(in_sheet)
            rules += found
        else:
            findings.notice(sheet.path, 1, "No rule was taken from this sheet.")
    if not rules:
        remedy = "Give each rule a row, under the headings `Number`, `Title` and `Text`."
        raise Unclear(source, "No table here holds rules.", remedy)
    return rules


def _is_struck_out(rule: FoundRule, findings: Findings) -> bool:
    """Returns whether a rule's whole text is struck out. If so, it is reported and left over."""
    if not re.fullmatch(r"(?:~~[^~]++~~\s*)++(?:[(\[].{0,80}[)\]]\.?)?", rule.text):
        return False
    cause = "This rule is struck out, so it was taken as repealed."
    findings.notice(rule.path, rule.line, cause, "If it is in force, take away the marks.")
    parts = [f"{rule.label} {rule.title}", rule.text, rule.history, rule.notes]
    findings.leave_over(rule.path, rule.line, parts)
    return True


def _is_immutable(rule: FoundRule) -> bool:
    """Returns whether a mark, its title, a line of its own or its section calls the rule immutable."""
    for name, value in rule.marks.items():
        words = re.findall(r"\w+", value.lower())
        if name in ("mutable", "immutable") and value.lower() in YES + NO:
            return (value.lower() in YES) == (name == "immutable")
        if "mutable" in words or "immutable" in words or (name, value.lower()) == ("mark", "i"):
            return "mutable" not in words
    if stated := _IN_TITLE.search(rule.title) or _ON_A_LINE.search(f"{rule.title}\n{rule.text}"):
        return bool(stated[1])
    for title in reversed([*rule.under, rule.section]):
        if said := set(re.findall(r"(?:im)?mutable", title.lower().rpartition(" / ")[2])):
            return said == {"immutable"}
    return False


def _opening_words(text: str) -> str:
    sentence = re.split(r"(?<=\w\w)[.:](?:\s|$)", re.sub(r"\B(\*+|`)(\w.*?)\1\B", r"\2", text[:300]))[0]
    shortened = textwrap.shorten(sentence, _MADE_UP_TITLE, placeholder="…")
    return sentence[:_MADE_UP_TITLE].strip() + "…" if shortened == "…" else shortened


def _check(rule: FoundRule, first: FoundRule, findings: Findings) -> None:
    """Reports a rule that no game can take. `first` is the first rule that has its label."""
    name, line = f"Rule {rule.label}", rule.line
    parts = [rule.title, rule.text, rule.section, rule.history, rule.notes, *rule.marks.values()]
    if first is not rule:
        where = f"on line {first.line}" if first.path == rule.path else f"in {first.path}"
        cause = f"There is a {name} {where} as well."
        remedy = "Give one of them another number. If this line starts no rule, join it to the line above."
    elif not rule.text:
        cause, remedy = f"{name} has no text.", "Add it, or take the rule out."
    elif max(map(len, (rule.text, rule.history, rule.notes))) > MAX_PROSE:
        cause = f"{name} is longer than {MAX_PROSE:,} characters."
        remedy = "Split it in two. If it is several rules, use --heading."
    elif hidden := hidden_character(" ".join(parts)):
        cause = f"{name} holds the hidden or direction-changing character {hidden}."
        line, remedy = _line_with(hidden, rule), "Delete it, or type the line afresh."
    else:
        return
    findings.fault(rule.path, line, cause, remedy)


def _line_with(hidden: str, rule: FoundRule) -> int:
    """Finds the line of the rule's file on which a hidden character stands."""
    file = Path(rule.path)
    lines = enumerate(read_text(file, Findings()).split("\n") if file.is_file() else [], 1)
    return next((n for n, text in lines if n >= rule.line and hidden_character(text) == hidden), rule.line)
