"""Read one file of a ruleset's folder."""

import re
from dataclasses import dataclass, field

from nomic_ledger.game.model.state import Change, Origin
from nomic_ledger.game.rules.changes import PARTS, WEAK_VERBS, read_change
from nomic_ledger.game.state.errors import Refusal, quoted
from nomic_ledger.moves import Move, Problem, Raw, read_front_matter

SECTION = re.compile(r"^## +(Readings|Code)[ \t]*$", re.IGNORECASE | re.MULTILINE)
FENCED = re.compile(r"(\s*?)^(`{3,})[a-z]*[ \t]*\n(.*?)^\2[ \t]*\s*", re.DOTALL | re.MULTILINE)
NOT_KEYS = (*PARTS.keys() - set(WEAK_VERBS), "text", "code", "readings")


@dataclass
class FoundingRule:
    """A rule that a game starts with, as the change that would enact it."""

    source: Move  # its file, and the line of each part
    change: Change  # its sound parts, so that one fault hides no other
    amendment: int = 0
    problems: list[Problem] = field(default_factory=list)
    code_line: int = 0  # the line before the code's first
    text: str = ""  # of the whole file
    origin: Origin = field(default_factory=Origin)

    def refuse(self, refusal: Refusal) -> None:
        """Adds a problem at the line of the refusal's key, worded for a file and not for a change."""
        key = "title" if refusal.key == "enact" else refusal.key
        cause = refusal.cause
        if refusal.code == "empty" and key in ("title", "text"):
            cause = "title is missing." if key == "title" else "The rule has no prose."
        elif refusal.code == "not one value":
            cause = f"{key} takes one value, not a list or a table."
        elif refusal.code == "unknown part":
            cause = f"A rule takes no {quoted(key)}."
        line = self.source.problem(key, "", "").line + refusal.line
        self.problems.append(Problem(self.source.path, line, cause, refusal.remedy))

    def fault(self, line: int, message: str, remedy: str = "Correct that line.") -> None:
        self.problems.append(Problem(self.source.path, self.code_line + line, message, remedy))


def read_rule_file(path: str, data: bytes) -> FoundingRule:
    """Reads one rule's file. What is wrong with it is listed in the result, and not raised."""
    document = read_front_matter(path, data)
    source = Move(path, "rule", lines=document.lines)
    rule = FoundingRule(source, {}, problems=list(document.problems), text=data.decode(errors="replace"))
    if rule.problems:
        return rule
    parts: dict[str, Raw] = {"enact": document.fields.get("title", "")}
    for key, value in document.fields.items():
        if key in NOT_KEYS:
            remedy = "Prose, readings and code go below the front matter. Take this key out."
            rule.problems.append(source.problem(key, f"A rule takes no {quoted(key)}.", remedy))
        elif key == "amendment" and isinstance(value, str) and re.fullmatch("[0-9]{1,6}", value):
            rule.amendment = int(value)
        elif key == "amendment":
            cause = "amendment must say how many times the rule has been amended."
            rule.problems.append(source.problem(key, cause, 'Write it as in "amendment: 2".'))
        elif key != "title":
            parts[key] = value
    change, refusals = read_change({**parts, **_sections(rule, document.body, document.body_line)})
    rule.change = {"enact": "", **change}
    for refusal in refusals:
        rule.refuse(refusal)
    return rule


def _sections(rule: FoundingRule, body: str, first_line: int) -> dict[str, str]:
    """Splits a rule's body into its text, readings and code, and notes the line of each."""
    rule.source.lines["text"] = first_line
    headings = list(SECTION.finditer(body))
    starts = [heading.start() for heading in headings] + [len(body)]
    sections = {"text": body[: starts[0]]}
    for heading, end in zip(headings, starts[1:], strict=True):
        name, line = heading[1].lower(), first_line + body.count("\n", 0, heading.start())
        if name in sections:
            cause = f"The rule has the section {heading[1]} twice."
            rule.problems.append(Problem(rule.source.path, line, cause, "Join the two."))
            continue
        sections[name], rule.source.lines[name] = body[heading.end() : end], line
        if name != "code":
            continue
        if fenced := FENCED.fullmatch(sections[name]):
            sections[name] = fenced[3]
            rule.code_line = rule.source.lines[name] = line + fenced[1].count("\n")
        else:
            cause, remedy = "The Code section must be one fenced block.", "Put it between ``` lines."
            rule.problems.append(rule.source.problem(name, cause, remedy))
            sections[name] = ""
    return sections
