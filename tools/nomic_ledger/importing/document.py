"""Cut one document into its rules, its sections and the text that is neither, and check the result."""

import re
from collections import Counter

from nomic_ledger.game.state.errors import quoted
from nomic_ledger.importing import labels
from nomic_ledger.importing.asides import heads_an_aside
from nomic_ledger.importing.bodies import rules_of
from nomic_ledger.importing.choosing import Alternative, Choices
from nomic_ledger.importing.headings import (
    PLAIN_LEVEL,
    RULE_WORDS,
    Heading,
    described_heading,
    ends_sentence,
    indent_of,
    is_gap,
)
from nomic_ledger.importing.layout import Layout
from nomic_ledger.importing.model import Findings, FoundRule, Unclear, is_too_much
from nomic_ledger.importing.page import Page, words_of
from nomic_ledger.importing.readings import Reading, ranked_readings

_CLOSE = 0.5  # of the best reading's score, at which another is likely too
_READINGS_SHOWN = 3
_LIKE_A_HEADING = re.compile(
    rf"[\s#=*_']*(?:(?:{'|'.join(RULE_WORDS)}) +({labels.LABEL})|([0-9]{{1,8}})[a-z]?[.)*])", re.IGNORECASE
)


def read_document(path: str, text: str, findings: Findings, choices: Choices) -> list[FoundRule]:
    page = Page(text)
    if pattern := choices.pattern:
        rows = range(len(page.lines))
        described = [each for row in rows if (each := described_heading(pattern, page.lines, row))]
        readings = [Reading(Layout(page, described), 1)] if described else []
    else:
        readings = ranked_readings(page)
    if not readings:
        cause = "No line has the form that --heading gives." if pattern else "No heading of a rule was found."
        remedy = "Describe the line that starts a rule, as in --heading 'Law {number}: {title}'."
        raise Unclear(path, cause, remedy)

    doubt = None
    if not pattern and (unsure := _doubt(page, readings)):
        row, reason = unsure
        doubt = row + 1, f"{quoted(page.lines[row])} {reason}"
    layouts, strays = [reading.layout for reading in readings], readings[0].strays
    if strays or layouts[0].doubtful:  # the second choice takes the lines in doubt for headings
        layouts.insert(1, Layout(page, layouts[0].rules + strays, takes_doubtful=not strays))
    options = [_cut(path, layout) for layout in layouts[:_READINGS_SHOWN]]
    chosen = choices.choose(path, options, doubt)
    findings.add(chosen.findings)
    return chosen.rules


def _doubt(page: Page, readings: list[Reading]) -> tuple[int, str] | None:
    """Returns a row about which the host must choose, if there is one, and the end of a sentence on why."""
    best = readings[0]
    if best.strays:
        return best.strays[0].row, "could start a rule, or be part of the text round it."
    if best.layout.doubtful:
        return best.layout.doubtful[0].row, "could name a section, or end the rule above it."
    if len(readings) > 1 and readings[1].score >= _CLOSE * best.score:
        disputed = best.layout.starts ^ readings[1].layout.starts
        return min(disputed), "starts a rule in one likely reading, and not in another."
    outside = set(range(len(page.lines))) - best.layout.rows - best.layout.section_rows
    if is_too_much(page.share(outside), page.size):
        longest = max(sorted(outside), key=lambda row: len(page.lines[row]))
        return longest, f"is in no rule, and nor is {page.share(outside):.0%} of the text."
    return None


def _cut(path: str, layout: Layout) -> Alternative:
    """Makes the rules of one layout, and reports what it leaves over or may have misread."""
    lines, findings = layout.page.lines, Findings()
    bodies = [(heading, [lines[row] for row in layout.rows_below(heading)]) for heading in layout.rules]
    rules = rules_of(path, bodies)
    by_row = {heading.row: rule for heading, rule in zip(layout.rules, rules, strict=True)}
    for (heading, body), rule in zip(bodies, rules, strict=True):
        rule.under = layout.titles_above(heading)
        rule.section = rule.under[-1] if rule.under and layout.section_rows else ""
        parents = [by_row[each.row] for each in layout.headings_above(heading) if each.row in by_row]
        rule.parent = parents[-1] if parents else None
        _check_words(rule, heading, body, findings)

    start = 0
    for row in sorted({*layout.rows, *layout.section_rows, len(lines)}):
        findings.leave_over(path, start + 1, lines[start:row])
        start = row + 1
    _notice_near_headings(path, layout, findings)
    if all(rule.level == PLAIN_LEVEL and not rule.label for rule in layout.rules):
        cause = "No heading has a number or a mark, so each short line above a text was taken for a title."
        findings.notice(path, rules[0].line, cause, "Compare the list with the document.")
    return Alternative(rules, findings, layout.page.share(layout.rows))


def _notice_near_headings(path: str, layout: Layout, findings: Findings) -> None:
    remedy = "If it starts a rule, write it like the others."
    lines, names = layout.page.lines, {rule.label for rule in layout.rules}
    for heading in layout.rules:
        for row in layout.rows_below(heading):
            is_apart = is_gap(lines[row - 1]) or ends_sentence(lines[row - 1])
            like = indent_of(lines[row]) <= heading.indent and _LIKE_A_HEADING.match(lines[row])
            if not like:
                continue
            label = like[1] or like[2]
            is_suspect = is_apart or label not in names
            if not like[1] and len(label) < 3:  # a list's item, unless it is the missing next rule
                is_suspect = label not in names and labels.previous(label) == heading.label
            if is_suspect:
                cause = f"{quoted(lines[row])} starts like a rule, but was read as part of the rule above."
                findings.notice(path, row + 1, cause, remedy)


def _check_words(rule: FoundRule, heading: Heading, body: list[str], findings: Findings) -> None:
    """Refuses a rule that has lost a word of its lines."""
    lines = [line for line in body if not heads_an_aside(line)]
    written = words_of(" ".join([heading.title, heading.rest, *lines]))
    kept = words_of(" ".join([rule.title, rule.text, rule.history, rule.notes]))
    if lost := Counter(written) - Counter(kept):
        cause = f"The word {quoted(next(iter(lost)))} would be lost from the rule that starts here."
        findings.fault(rule.path, rule.line, cause, "Write the rule like the others.")
