"""Find the rules in a document or a folder, and hold them to what a game can take."""

import re
import textwrap
from itertools import count
from pathlib import Path

from nomic_ledger.game.state.limits import MAX_PROSE, MAX_RULES, MAX_TITLE
from nomic_ledger.importing.contacts import public_text
from nomic_ledger.importing.document import read_document
from nomic_ledger.importing.folder import read_folder
from nomic_ledger.importing.formats import read_text
from nomic_ledger.importing.model import Findings, FoundRule
from nomic_ledger.moves import Problem, hidden_character

_MADE_UP_TITLE = 50  # characters


def read_rules(
    source: Path, findings: Findings, pattern: re.Pattern[str] | None = None
) -> dict[int, FoundRule]:
    """The rules by number. Those that had none are numbered from 1, and those with no title are given one."""
    if source.is_dir():
        found = read_folder(source, findings, pattern)
    else:
        found = read_document(str(source), public_text(source, findings), findings, pattern)
    if len(found) >= MAX_RULES:
        cause = f"There are {len(found):,} rules, and an import takes {MAX_RULES - 1:,} at most."
        findings.problems.append(Problem(str(source), 1, cause, "Join some, or leave some out."))
        return {}
    rules: dict[int, FoundRule] = {}
    fresh = count(1)
    for rule in found:
        number = rule.number = next(fresh) if rule.number is None else rule.number
        if len(rule.title) > MAX_TITLE:
            rule.title, rule.text = "", f"{rule.title}\n\n{rule.text}"
        rule.title = " ".join(rule.title.split()) or _opening_words(rule.text) or f"Rule {number}"
        if problem := _problem(rule, rules.setdefault(number, rule)):
            findings.problems.append(problem)
    return rules


def _opening_words(text: str) -> str:
    sentence = re.split(r"(?<=\w\w)[.:](?:\s|$)", re.sub(r"\B(\*+|`)(\w.*?)\1\B", r"\2", text[:300]))[0]
    shortened = textwrap.shorten(sentence, _MADE_UP_TITLE, placeholder="…")
    return sentence[:_MADE_UP_TITLE].strip() + "…" if shortened == "…" else shortened


def _problem(rule: FoundRule, first: FoundRule) -> Problem | None:
    if first is not rule:
        where = f"on line {first.line}" if first.path == rule.path else f"in {first.path}"
        remedy = "Give one of them another number. If this line starts no rule, join it to the line above."
        return Problem(rule.path, rule.line, f"There is a Rule {rule.number} {where} as well.", remedy)
    if not rule.text:
        return Problem(
            rule.path, rule.line, f"Rule {rule.number} has no text.", "Add it, or take the rule out."
        )
    if len(rule.text) > MAX_PROSE:
        cause = f"Rule {rule.number} is longer than {MAX_PROSE:,} characters."
        return Problem(rule.path, rule.line, cause, "Split it in two. If it is several rules, use --heading.")
    if hidden := hidden_character(" ".join([rule.title, rule.text, rule.section, *rule.marks.values()])):
        lines = enumerate(read_text(Path(rule.path), Findings()).split("\n"), 1)
        line = next(
            (n for n, text in lines if n >= rule.line and hidden_character(text) == hidden), rule.line
        )
        cause = f"Rule {rule.number} holds the hidden or direction-changing character {hidden}."
        return Problem(rule.path, line, cause, "Delete it, or type the line afresh.")
    return None
