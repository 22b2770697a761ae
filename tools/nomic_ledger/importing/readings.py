"""List the ways to read a document, and score each by one measure. A reading says which lines head rules."""

import re
from dataclasses import dataclass, field

from nomic_ledger.importing.forms import labelled_forms, titled_forms
from nomic_ledger.importing.headings import BOLD_LEVEL, PLAIN_LEVEL, Heading
from nomic_ledger.importing.layout import Layout
from nomic_ledger.importing.page import Page, not_mid_sentence
from nomic_ledger.importing.strays import stray_headings

_CLEARLY = 1.15  # times as good a look


@dataclass
class Reading:
    layout: Layout
    look: float  # how much its headings look like those of rules, from 0 to 1
    strays: list[Heading] = field(default_factory=list)  # lines in its rules that may head others
    score: float = 0


def ranked_readings(page: Page) -> list[Reading]:
    """Returns the readings of a document, the likeliest first."""
    readings = _ranked(page, [_reading(page, rules) for rules in labelled_forms(page) + titled_forms(page)])
    if not readings or not readings[0].layout.rules[0].label:
        return readings
    best, *others = readings
    sure, doubtful = stray_headings(best.layout)
    return _ranked(page, [Reading(Layout(page, best.layout.rules + sure), best.look, doubtful), *others])


def _ranked(page: Page, readings: list[Reading]) -> list[Reading]:
    readings = _without_repeats(readings)
    for reading in readings:
        reading.score = _score(page, reading, readings)
    return sorted(readings, key=lambda reading: -reading.score)


def _score(page: Page, reading: Reading, rivals: list[Reading]) -> float:
    """Scores a reading by how right its headings look, its share of the words, and the headings it hides.

    Words count for nothing if a rival whose headings look clearly better has them in its rules too.
    """
    layout = reading.layout
    better = [rival.layout for rival in rivals if rival.look > _CLEARLY * reading.look]
    own_words = page.share(layout.rows.difference(*(rival.rows for rival in better)))
    hidden = {row for rival in better for row in rival.starts} & layout.rows - layout.starts
    return reading.look**2 * own_words * len(layout.rules) / (len(layout.rules) + len(hidden))


def _reading(page: Page, rules: list[Heading]) -> Reading:
    layout = Layout(page, rules)
    rules = layout.rules
    distinct = len({rule.label or rule.row for rule in rules}) / len(rules)  # lists count from 1 again
    # Sections open with titles that differ. Rules may all open with one, such as "Summary".
    openings = [title for rule in rules if not _is_no_section(rule) and (title := page.opening_title(rule))]
    with_own_text = 1 - len(openings) / len(rules) if len(set(openings)) > 1 else 1
    apart = sum(rule.stands_out for rule in rules) / len(rules)
    afresh = len(not_mid_sentence(rules)) / len(rules)
    look = _look(layout) * distinct**2 * min(1, 0.2 + 1.6 * with_own_text)
    look *= 0.3 + 0.6 * afresh + 0.1 * apart
    look *= len(rules) / (len(rules) + 1)  # one or two lines may match by chance
    return Reading(layout, look)


def _is_no_section(heading: Heading) -> bool:
    """Returns whether a heading's word, or a number such as 204, shows that it is no section's."""
    return heading.says_rule or (not heading.word and len(heading.label) > 2)


def _look(layout: Layout) -> float:
    """Rates how surely headings of this form are those of rules, and not of sections or a list's items."""
    first = layout.rules[0]
    if first.says_rule:
        return 1
    if not first.label:
        levels = {rule.level for rule in layout.rules}
        if max(levels) < BOLD_LEVEL:
            return 0.5
        return 0.15 if PLAIN_LEVEL in levels else 0.45 if levels == {BOLD_LEVEL} else 0.3
    if first.word:  # as in "Article 2"
        return 0.65
    if first.level < PLAIN_LEVEL or not re.fullmatch("[0-9]{1,2}", first.label):
        return 0.8
    return _look_of_list(layout)


def _look_of_list(layout: Layout) -> float:
    """Rates a numbered list higher if it runs on through sections, or is introduced as the rules.

    It is less likely for each title that would be mere text within an item.
    """
    page, first = layout.page, layout.rules[0]
    sections = {layout.titles_above(rule)[-1:] for rule in layout.rules}
    introduction = "" if first.row_above is None else page.lines[first.row_above].lower()
    is_clauses = first.label not in ("0", "1") or (introduction.endswith(":") and "rule" not in introduction)
    is_rules = len(sections) > 1 or re.search(r"\brule|^$", "".join(*sections), re.IGNORECASE)
    titles = sum(
        not each.label and each.level < PLAIN_LEVEL and each.row in layout.rows for each in page.headings
    )
    return (0.65 if is_rules and not is_clauses else 0.35) * len(layout.rules) / (len(layout.rules) + titles)


def _without_repeats(readings: list[Reading]) -> list[Reading]:
    """Leaves out each reading that is only a part of one which looks as good."""
    kept: list[Reading] = []
    for reading in sorted(readings, key=lambda each: (-each.look, -len(each.layout.rules))):
        if not any(reading.layout.starts <= other.layout.starts for other in kept):
            kept.append(reading)
    return kept
