"""Read a folder that has a file for each rule, with whatever front matter the group gave them."""

import re
from collections import Counter
from pathlib import Path

from nomic_ledger.game.state.errors import quoted
from nomic_ledger.importing import labels
from nomic_ledger.importing.bodies import rules_of
from nomic_ledger.importing.choosing import Alternative, Choices
from nomic_ledger.importing.contacts import public_text
from nomic_ledger.importing.document import read_document
from nomic_ledger.importing.entries import take_label, take_other_parts
from nomic_ledger.importing.formats import WEB_PAGES, WORD
from nomic_ledger.importing.headings import RULE_WORDS, Heading, described_heading, read_heading
from nomic_ledger.importing.model import Findings, FoundRule, Unclear, is_too_much
from nomic_ledger.importing.page import Page
from nomic_ledger.moves import Raw, read_front_matter

_SUFFIXES = (".md", ".markdown", ".txt", ".text", ".wiki", ".rst", "", *WORD, *WEB_PAGES)
_ABOUT_THE_FOLDER = re.compile(r"readme|_?index|licen[sc]e|contributing|changelog|template", re.IGNORECASE)
_LABEL_IN_NAME = re.compile(
    r"(?:(?-i:([A-Z]{2,3}[0-9]{1,8}))|(?:[^\W\d]+[-_ ]?)?"
    r"([0-9]{1,8}(?:(?:[.-]|[A-Z])[0-9]{1,3}(?![^-_. ])){0,4}(?:[a-z](?![^-_. ]))?))(?![0-9])(?:[-_. ]+(.*))?"
)
_RULES = re.compile(r"(?:.*[\W_])?(?:rules|rule ?set|rulebook|constitution)", re.IGNORECASE)
# What else a game's repository holds. A section of the rules may have such a name too.
_OTHER_RECORDS = re.compile(
    r"_?(?:player|member|people|user|score|proposal|motion|vote|judge?ment|cfj|case|archived?|repealed|old"
    r"|draft|post|log|doc|script|test|src|node_module)s?",
    re.IGNORECASE,
)


def read_folder(folder: Path, findings: Findings, choices: Choices) -> list[FoundRule]:
    inside = sorted((file.relative_to(folder) for file in folder.rglob("*") if file.is_file()), key=_natural)
    files = [file for file in inside if not any(part.startswith(".") for part in file.parts)]
    likely = _likely_rules(files)
    is_repository = any(_ABOUT_THE_FOLDER.fullmatch(file.stem) for file in files if len(file.parts) == 1)
    options = [_read_files(folder, likely, files, findings.public, choices)]
    doubt = None
    words_left_over = sum(len(each.text.split()) for each in options[0].findings.leftovers)
    if is_too_much(1 - options[0].share, words_left_over):
        doubt = 1, "Much of the text is in files that have no rule's number."
    elif likely != files and not is_repository and not any(map(_says_rule, likely)):
        doubt = 1, f"{next(file for file in files if file not in likely)} could be a rule, or another record."
    if doubt or choices.reading:
        options.append(_read_files(folder, files, files, findings.public, choices, takes_all=True))
    chosen = choices.choose(str(folder), options, doubt)
    findings.add(chosen.findings)
    if not chosen.rules and not findings.problems:
        remedy = "Give each rule a file whose name ends in `.md` or `.txt`."
        raise Unclear(folder, "The folder holds no rule.", remedy)
    return chosen.rules


def _natural(file: Path) -> str:
    return re.sub("[0-9]+", lambda digits: digits[0].zfill(9), file.as_posix().lower())


def _says_rule(file: Path) -> bool:
    return "rule" in file.as_posix().lower()


def _likely_rules(files: list[Path]) -> list[Path]:
    """Returns the files without a repository's other records, such as those in `players/`."""
    in_use = [file for file in files if not any(map(_OTHER_RECORDS.fullmatch, file.parts[:-1][:1]))]
    for name in ("rules", "_rules", "ruleset"):
        if named := [file for file in files if name in map(str.lower, file.parts[:-1])]:
            return [file for file in named if file in in_use] or named
    documents = [file for file in in_use if _RULES.fullmatch(file.stem) and file.suffix.lower() in _SUFFIXES]
    if documents and not any(_LABEL_IN_NAME.fullmatch(file.stem) for file in in_use):
        return documents
    return [file for file in files if file in in_use or file.stem.lower().startswith("rule")] or files


def _read_files(
    folder: Path,
    chosen: list[Path],
    files: list[Path],
    public: tuple[str, ...],
    choices: Choices,
    takes_all: bool = False,
) -> Alternative:
    """Returns the rules in the chosen files. Unless it `takes_all`, a file needs a number if any has one."""
    findings = Findings(public=public)
    passed_over = Counter(file.parts[0] for file in set(files) - set(chosen))
    for name, count in sorted(passed_over.items()):
        cause = "This was passed over" if count == 1 else f"These {count} files were passed over"
        findings.notice(folder / name, 1, f"{cause}, as no part of the rules.")
    rules, texts = [], {}
    for inside in chosen:
        file = folder / inside
        if file.suffix.lower() not in _SUFFIXES:
            cause = "This file was passed over, since it is no document."
            findings.notice(file, 1, cause, "If it is a rule, end its name in `.md`.")
            continue
        text = texts[str(file)] = public_text(file, findings)
        if _ABOUT_THE_FOLDER.fullmatch(file.stem):
            findings.leave_over(str(file), 1, text.split("\n"))
            continue
        for rule in _read_file(file, text, findings, choices):
            rule.under = (*inside.parts[:-1], *rule.under)
            rule.section = rule.section or " / ".join(inside.parts[:-1])
            rules.append(rule)
    are_folders = all(rule.section == " / ".join(rule.under) for rule in rules)
    if are_folders and len({rule.section for rule in rules}) == 1:
        for rule in rules:  # a folder that holds them all is no section
            rule.section = ""
    size = sum(len(rule.text) for rule in rules)
    if any(rule.label for rule in rules) and not takes_all:
        for path in dict.fromkeys(rule.path for rule in rules if not rule.label):
            findings.leave_over(path, 1, texts[path].split("\n"))
        rules = [rule for rule in rules if rule.label]
    return Alternative(rules, findings, sum(len(rule.text) for rule in rules) / size if size else 1)


def _read_file(file: Path, text: str, findings: Findings, choices: Choices) -> list[FoundRule]:
    """Returns the file's one rule, or all its rules if it is a document of several."""
    if not file.stem.isdigit():
        headed = {each.label for each in Page(text).headings if each.says_rule and each.title}
        if len(headed) > 1 or (_RULES.fullmatch(file.stem) and not _LABEL_IN_NAME.fullmatch(file.stem)):
            return read_document(str(file), text, findings, choices)
    if not text.lstrip().startswith("---"):
        return [_one_rule(file, text, {}, {}, choices)]
    document = read_front_matter(str(file), text.encode())
    if document.problems:
        findings.problems += document.problems
        return []
    keys = {key: _as_text(value) for key, value in document.fields.items() if value}
    rule = _one_rule(file, document.body, keys, document.lines, choices)
    if "number" in keys:  # a sound one has been taken out
        cause = f"{quoted(keys['number'])} is not a rule's number."
        remedy = "Write a whole number, or a label such as 4E2."
        findings.fault(file, document.lines["number"], cause, remedy)
    return [rule]


def _one_rule(
    file: Path, text: str, keys: dict[str, str], line_of: dict[str, int], choices: Choices
) -> FoundRule:
    lines = text.strip("\n").split("\n")
    in_name = _LABEL_IN_NAME.fullmatch(file.stem)
    named = labels.tidied(in_name[1] or in_name[2]) if in_name else ""
    heading = described_heading(choices.pattern, lines, 0) if choices.pattern else read_heading(lines, 0)
    # A first line like `1. Players may` starts a list, unless the file's name has that number too.
    is_heading = heading and (choices.pattern or heading.word or heading.is_marked)
    if heading and (is_heading or (named and heading.label == named)):
        lines = lines[1:]
    else:
        heading = Heading([""], 0, "plain", 0)
    (rule,) = rules_of(str(file), [(heading, lines)], may_have_titles=bool(heading.label))
    if rule.title.lower() in RULE_WORDS:
        rule.title = ""
    if key := take_label(rule, keys):
        rule.line = line_of[key]
    rule.label = rule.label or named
    take_other_parts(rule, keys)
    if not rule.title and (words := in_name[3] if in_name else file.stem):
        rule.title = re.sub("[-_]+", " ", words[0].upper() + words[1:])
    return rule


def _as_text(value: Raw) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key}: {_as_text(inner)}" for key, inner in value.items())
    return ", ".join(map(_as_text, value)) if isinstance(value, list) else value.strip()
