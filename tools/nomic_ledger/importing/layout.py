"""Given the lines that head a document's rules, find where each rule ends and what the sections are."""

import re
from bisect import bisect_left
from collections import Counter
from dataclasses import replace
from functools import cached_property

from nomic_ledger.importing import labels
from nomic_ledger.importing.asides import heads_an_aside
from nomic_ledger.importing.headings import (
    BOLD_LEVEL,
    Heading,
    could_be_title,
    ends_sentence,
    indent_of,
    is_gap,
    is_ruled,
    line_above,
)
from nomic_ledger.importing.page import Page

_SIGNATURE = re.compile(r"--+ ?(?:\w.{0,30})?")
_NAMES_A_SECTION = re.compile(
    r"(?:[IVX]+\. |(?i:part|chapter|section|article) (?:[0-9]+|[IVX]+|[A-Z]\w*)\b).*"
    r"|\S+ rules|(?:\S+ ){1,3}(?:Rules|RULES):?"
)
_AFTER_THE_RULES = re.compile(
    r"(?:appendix|annex)\b.*|glossary|(?:current |active )?(?:players|scores|standings)|scoreboard",
    re.IGNORECASE,
)


class Layout:
    def __init__(self, page: Page, rules: list[Heading], takes_doubtful: bool = False) -> None:
        self.page, self.rules = page, sorted(rules, key=lambda rule: rule.row)
        self.doubtful: list[Heading] = []  # lines that may name a section, or end the rule above
        self._rule_rows = [rule.row for rule in self.rules]
        self.starts = set(self._rule_rows)
        self._level = Counter(rule.level for rule in rules).most_common(1)[0][0]
        breaks = self._breaks(takes_doubtful)
        self._ends = self._find_ends({heading.row for heading in breaks})
        self.rows = {row for start, end in self._ends.items() for row in range(start, end)}
        self._above = self._outline(breaks)
        tops = (above[0] for above in self._above.values() if above)
        self._section_levels = {top.level for top in tops if top.row not in self.starts}

    def rows_below(self, rule: Heading) -> range:
        """Returns the rows of a rule, without its heading's."""
        return range(rule.row + 1, self._ends[rule.row])

    def rule_above(self, row: int) -> Heading:
        """Returns the last rule that starts above a row, or the first rule if none does."""
        return self.rules[max(bisect_left(self._rule_rows, row) - 1, 0)]

    def rule_below(self, row: int) -> Heading | None:
        place = bisect_left(self._rule_rows, row)
        return self.rules[place] if place < len(self.rules) else None

    def next_start(self, row: int) -> int:
        """Returns the row at which the next rule starts, or the end of the document."""
        following = self.rule_below(row)
        return following.row if following else len(self.page.lines)

    @cached_property
    def section_rows(self) -> set[int]:
        """The rows of the sections' headings. A heading above all the rules is the document's title."""
        nearest = [self.sections_above(rule)[-1:] for rule in self.rules]
        if all(each == nearest[0] for each in nearest):
            return set()
        return {section.row for each in nearest for section in each}

    def headings_above(self, rule: Heading) -> list[Heading]:
        """Returns the sections and the rules that a rule stands under, the nearest last."""
        return self._above[rule.row]

    def sections_above(self, rule: Heading) -> list[Heading]:
        """Returns a rule's sections. A titled rule at the level of the main sections is its own."""
        sections = [each for each in self._above[rule.row] if each.row not in self.starts]
        top = [*self._above[rule.row], rule][0]
        return sections or ([top] if not rule.label and top.level in self._section_levels else [])

    def titles_above(self, rule: Heading) -> tuple[str, ...]:
        return tuple(section.title for section in self.sections_above(rule))

    def _outline(self, breaks: list[Heading]) -> dict[int, list[Heading]]:
        """Returns the sections and the rules that stand over each rule, by its row."""
        above: dict[int, list[Heading]] = {}
        stack: list[Heading] = []
        for heading in sorted([*breaks, *self.rules], key=lambda each: each.row):
            is_rule = heading.row in self.starts
            if is_rule and heading.label:  # its label says whose subrule it is
                above[heading.row] = stack
                continue
            is_peer = not is_rule and self._level <= heading.level and self._level < BOLD_LEVEL
            if is_peer and heading.has_text(self.next_start(heading.row)):
                continue  # it heads some text between two rules, such as a glossary
            is_bare_rule = is_rule and not heading.is_marked
            stack = [
                each
                for each in stack
                if _rank(each) < _rank(heading) or (is_bare_rule and each.row not in self.starts)
            ]
            above[heading.row], stack = stack, [*stack, heading]
        return above

    def _breaks(self, takes_doubtful: bool) -> list[Heading]:
        """Returns the headings that end a rule and start none. Most are those of sections."""
        others = [
            replace(heading, title=heading.whole, rest="") if heading.label else heading
            for heading in self.page.headings
            if heading.row not in self.starts
        ]
        openers = [heading for heading in others if heading.row < self.rules[0].row]
        marked = [each for each in others if each.is_marked and self._is_marked_break(each, openers)]
        bare = [each for each in others if not each.is_marked and self._could_be_bare_section(each)]
        first = bare[0] if bare and bare[0].row < self.rules[0].row else None
        verdicts = [(each, self._is_bare_section(each, first, len(bare))) for each in bare]
        self.doubtful = [each for each, verdict in verdicts if verdict is None]
        sure = marked + [each for each, verdict in verdicts if verdict]
        sure += [each for each in others if not each.is_marked and self._introduces_text(each)]
        return sure + self.doubtful if takes_doubtful else sure

    def _is_marked_break(self, heading: Heading, openers: list[Heading]) -> bool:
        """Returns whether a heading with the marks of one stands between rules, and not within a rule."""
        lines, above = self.page.lines, heading.row_above
        is_before_rule = heading.row_below in self.starts
        is_below_rule = above in self.starts and not any(map(is_ruled, lines[(above or 0) + 2 : heading.row]))
        if is_below_rule and heading.style == "underlined" and not is_before_rule:
            return False  # the title of the rule just above it
        runs_on = heading.title[:1].islower() and not heading.is_apart
        if runs_on or heading.indent > self.rules[0].indent + 3:  # as `# of votes` in a wrapped sentence
            return False
        rule = self.rule_above(heading.row)
        is_aside = heads_an_aside(lines[heading.row]) and not is_before_rule
        if not self.rules[0].label:
            return not (is_aside and heading.level > rule.level)
        if self._level < BOLD_LEVEL:
            return heading.level <= min(self._level, rule.level) or self._heads_subrules(heading)
        is_like_an_opener = any(opener.is_marked and heading.level <= opener.level for opener in openers)
        is_after_all = heading.row > self.rules[-1].row and not is_aside
        return is_before_rule or is_like_an_opener or is_after_all

    def _introduces_text(self, heading: Heading) -> bool:
        """Returns whether a bare line heads a section that opens with a remark, or an appendix."""
        names = _AFTER_THE_RULES if heading.row > self.rules[-1].row else _NAMES_A_SECTION
        is_apart = heading.is_apart and heading.indent <= self.rules[0].indent
        above = heading.row_above
        is_in_rule = above in self.starts and not ends_sentence(self.page.lines[above or 0])
        is_named = names.fullmatch(heading.title) and not heading.label and self._level >= BOLD_LEVEL
        return bool(is_named) and is_apart and not is_in_rule and heading.row_below not in self.starts

    def _heads_subrules(self, heading: Heading) -> bool:
        following = self.rule_below(heading.row)
        return bool(heading.label and following and labels.parent_of(following.label) == heading.label)

    def _could_be_bare_section(self, heading: Heading) -> bool:
        """Returns whether a short, unmarked line stands between the end of a text and a rule."""
        if heading.row_below not in self.starts or not could_be_title(heading.title):
            return False
        if self._heads_subrules(heading):
            return True
        is_named = not heading.label or bool(heading.word and not heading.says_rule)
        is_named |= heading.style == "bold" or bool(_NAMES_A_SECTION.fullmatch(heading.title))
        if not is_named:
            return False
        above = heading.row_above
        if above is None or above < self.rules[0].row:
            return True
        line = self.page.lines[above].rstrip()
        is_only_text = above in self.starts and not ends_sentence(line) and not line.endswith("]")
        return heading.is_apart and not line.endswith(":") and not is_only_text

    def _is_bare_section(self, heading: Heading, first: Heading | None, count: int) -> bool | None:
        """Returns whether such a line names a section or only ends the rule above, or None in doubt.

        It must say that it is a section, or stand below a ruled line, or look like the first section's name.
        """
        above = heading.row_above
        if heading is first or above is None or self._heads_subrules(heading):
            return True
        rule, following = self.rule_above(heading.row), self.rule_below(heading.row)
        is_emphatic = heading.style == "bold" or heading.title.isupper()
        if heading.indent > rule.indent and not is_emphatic:
            return False
        is_ruled_off = any(map(is_ruled, self.page.lines[above : heading.row]))
        text = [line for line in self.page.lines[rule.row + 2 : heading.row] if line]
        margin = min(map(indent_of, text), default=0)
        is_outdented = margin > heading.indent + 3 and not ends_sentence(rule.rest)
        if _NAMES_A_SECTION.fullmatch(heading.title) or is_ruled_off or is_outdented:
            return True
        if re.search("[:@=]", heading.title):
            return False
        counts_on = following is not None and labels.previous(following.label) == rule.label
        if first is None:
            return None if is_emphatic and not counts_on and self._level >= BOLD_LEVEL else False
        if first.style == "bold" and not is_emphatic:
            return False
        is_alike = heading.style == first.style and heading.title.isupper() >= first.title.isupper()
        may_be_title = first.row_above is None and (self._level < BOLD_LEVEL or (count == 2 and counts_on))
        if is_alike and not may_be_title and (is_emphatic or len(heading.title.split()) <= 4):
            return True
        return None

    def _find_ends(self, breaks: set[int]) -> dict[int, int]:
        """Returns the row after each rule's last, by the row of its heading.

        A rule ends at the next rule or section, or at a ruled line like those between the rules.
        """
        lines = self.page.lines
        above = (line_above(lines, row) for row in self._rule_rows[1:])
        ruled = Counter(line.strip() for line in above if is_ruled(line))
        parting = {line for line, count in ruled.items() if 2 * count >= len(self.rules) - 1}
        ends = {}
        for heading, next_rule in self.page.with_ends(self.rules):
            end, has_text, is_last = next_rule, bool(heading.rest), next_rule == len(lines)
            for row in range(heading.row + 1, next_rule):
                line, is_apart = lines[row], not lines[row - 1].strip()
                is_outside = has_text and (indent_of(line) <= heading.indent or line.strip() == "* * *")
                is_footer = is_last and is_apart and (is_ruled(line) or _SIGNATURE.fullmatch(line))
                is_parting = line.strip() in parting and (is_apart or row > heading.row + 2)
                if row in breaks or (is_outside and (is_footer or is_parting)):
                    end = row
                    break
                has_text |= not is_gap(line)
            ends[heading.row] = end
        return ends


def _rank(heading: Heading) -> tuple[int, int]:
    return heading.level, labels.depth_of(heading.label)
