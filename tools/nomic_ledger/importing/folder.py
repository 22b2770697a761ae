"""Read a folder that has a file for each rule, with whatever front matter the group gave them."""

import re
from pathlib import Path

from nomic_ledger.game.state.errors import quoted
from nomic_ledger.importing.bodies import rules_of
from nomic_ledger.importing.contacts import public_text
from nomic_ledger.importing.headings import BOLD_LEVEL, RULE_WORDS, Heading, described_heading, read_heading
from nomic_ledger.importing.model import Findings, FoundRule
from nomic_ledger.moves import Problem, Raw, read_front_matter

_SUFFIXES = (".md", ".markdown", ".txt", ".text", ".wiki", ".rst", "")
_NO_RULES = ("readme", "index", "_index", "license", "licence", "contributing", "changelog", "template")
_NUMBER_IN_NAME = re.compile(r"(?:[^\W\d]+[-_ ]?)?([0-9]{1,8})(?![0-9])(?:[-_. ]+(.*))?")
_NUMBER = re.compile(r"(?:rule\s*)?#?([0-9]{1,8})(?:/([0-9]{1,6}))?", re.IGNORECASE)
# The keys under which groups keep each part of a rule, the likeliest first.
_KEYS = {
    "number": ("number", "rule", "rule_number", "num", "no", "id"),
    "amendment": ("amendment", "revision", "rev", "version"),
    "title": ("title", "name"),
    "section": ("section", "category", "chapter"),
}


def read_folder(folder: Path, findings: Findings, pattern: re.Pattern[str] | None) -> list[FoundRule]:
    rules = []
    for file in sorted(folder.rglob("*"), key=_in_natural_order):
        inside = file.relative_to(folder)
        if not file.is_file() or any(part.startswith(".") for part in inside.parts):
            continue
        if file.suffix.lower() not in _SUFFIXES:
            cause = "This file was passed over, since it is neither text nor Markdown."
            findings.notices.append(Problem(str(file), 1, cause, "If it is a rule, end its name in `.md`."))
        elif file.stem.lower() in _NO_RULES:
            findings.leave_over(str(file), 1, public_text(file, findings).split("\n"))
        elif rule := _read_rule(file, findings, pattern):
            rule.section = rule.section or " / ".join(inside.parts[:-1])
            rules.append(rule)
    if any(rule.number is not None for rule in rules):
        for rule in rules:
            if rule.number is None:
                findings.leave_over(rule.path, 1, public_text(Path(rule.path), findings).split("\n"))
        rules = [rule for rule in rules if rule.number is not None]
    if not rules and not findings.problems:
        remedy = "Give each rule a file whose name ends in `.md` or `.txt`."
        findings.problems.append(Problem(str(folder), 1, "The folder holds no rule.", remedy))
    return rules


def _in_natural_order(file: Path) -> str:
    return re.sub("[0-9]+", lambda digits: digits[0].zfill(9), file.as_posix().lower())


def _read_rule(file: Path, findings: Findings, pattern: re.Pattern[str] | None) -> FoundRule | None:
    path, text = str(file), public_text(file, findings)
    keys: dict[str, str] = {}
    line_of: dict[str, int] = {}
    if text.lstrip().startswith("---"):
        document = read_front_matter(path, text.encode())
        if document.problems:
            findings.problems += document.problems
            return None
        keys = {key: _as_text(value) for key, value in document.fields.items() if value}
        text, line_of = document.body, document.lines

    lines = text.strip("\n").split("\n")
    in_name = _NUMBER_IN_NAME.fullmatch(file.stem)
    heading = described_heading(pattern, lines, 0) if pattern else read_heading(lines, 0)
    # A first line like `1. Players may` starts a list, unless the file's name has that number too.
    is_named = heading and in_name and heading.number == int(in_name[1])
    if heading and (pattern or heading.word or heading.level < BOLD_LEVEL or is_named):
        lines = lines[1:]
    else:
        heading = Heading(0, "plain", 0, 0)
    (rule,) = rules_of(path, [(heading, lines)], may_have_titles=heading.number is not None)
    if rule.title.lower() in RULE_WORDS:
        rule.title = ""

    parts = {part: next((key for key in known if key in keys), "") for part, known in _KEYS.items()}
    stated = _NUMBER.fullmatch(keys.get(parts["number"], ""))
    if stated:
        del keys[parts["number"]]
        rule.number, rule.line = int(stated[1]), line_of[parts["number"]]
        rule.amendment = int(stated[2] or rule.amendment)
    elif parts["number"] == "number":
        cause = f"{quoted(keys['number'])} is not a rule's number."
        findings.problems.append(Problem(path, line_of["number"], cause, "Write a whole number."))
    if rule.number is None and in_name:
        rule.number = int(in_name[1])
    if re.fullmatch("[0-9]{1,6}", keys.get(parts["amendment"], "")):
        rule.amendment = int(keys.pop(parts["amendment"]))
    if title := keys.pop(parts["title"], ""):
        if rule.title.lower() not in title.lower():
            rule.text = f"{rule.title}\n\n{rule.text}"
        rule.title = title
    if not rule.title and (words := in_name[2] if in_name else file.stem):
        rule.title = re.sub("[-_]+", " ", words[0].upper() + words[1:])
    rule.section = keys.pop(parts["section"], "")
    rule.marks |= keys
    return rule


def _as_text(value: Raw) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key}: {_as_text(inner)}" for key, inner in value.items())
    return ", ".join(map(_as_text, value)) if isinstance(value, list) else value.strip()
