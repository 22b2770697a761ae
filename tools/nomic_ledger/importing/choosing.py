"""Let the host choose where the rules could be read in more than one way."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from nomic_ledger.importing.model import Findings, FoundRule, Unclear

_RULES_SHOWN = 6


@dataclass
class Alternative:
    """All that one reading gives."""

    rules: list[FoundRule]
    findings: Findings
    share: float  # of the words, that are in its rules


@dataclass
class Choices:
    """What the host has said about reading the rules."""

    pattern: re.Pattern[str] | None = None  # of a rule's heading
    reading: int | None = None  # from 1
    ask: Callable[[str, int], int] | None = None  # given a question and the number of its answers

    def choose(self, path: str, options: list[Alternative], doubt: tuple[int, str] | None) -> Alternative:
        """Returns the reading that the host chose, or else the first. In a doubt, the host must choose."""
        if self.reading and self.reading > len(options):
            cause = f"There is no reading {self.reading}."
            raise Unclear(path, cause, f"Choose one of these.\n{_described(options)}")
        if self.reading or not doubt:
            return options[(self.reading or 1) - 1]
        line, cause = doubt
        if self.ask:
            return options[self.ask(f"{path}:{line}: {cause}\n{_described(options)}", len(options)) - 1]
        remedy = "Choose with --reading, or describe the line that starts a rule with --heading."
        raise Unclear(path, cause, f"{remedy}\n{_described(options)}", line)


def _described(options: list[Alternative]) -> str:
    """Returns each option with some of its rules: first those that another option lacks."""
    common = set.intersection(*(set(map(_line_about, option.rules)) for option in options))
    lines = []
    for number, option in enumerate(options, 1):
        count = f"{len(option.rules)} rule{'s' * (len(option.rules) != 1)}"
        lines.append(f"  --reading {number}: {count}, with {option.share:.0%} of the words")
        lines += sorted(map(_line_about, option.rules), key=common.__contains__)[:_RULES_SHOWN]
        lines += ["      …"] * (len(option.rules) > _RULES_SHOWN)
    return "\n".join(lines)


def _line_about(rule: FoundRule) -> str:
    opening = " ".join(f"{rule.label} {rule.title or rule.text}".split())[:60]
    return f"      {rule.path}:{rule.line}: {opening}" + (f" (in {rule.section})" if rule.section else "")
