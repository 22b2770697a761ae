"""List the ways to read a document, and score each by one measure. A reading says which lines head rules."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass, field, replace
from itertools import pairwise

from nomic_ledger.importing import labels
from nomic_ledger.importing.asides import heads_an_aside
from nomic_ledger.importing.headings import (
    BOLD_LEVEL,
    PLAIN_LEVEL,
    RULE_WORDS,
    Heading,
    could_be_title,
    is_mid_sentence,
)
from nomic_ledger.importing.layout import Layout, Page
from nomic_ledger.importing.outline import consistent, unwrapped

_CLEARLY = 1.15
_NO_RULES = re.compile(
    r"(?:table of )?contents|references|see also|external links|navigation(?: menu)?", re.I
)


@dataclass
class Reading:
    layout: Layout
    look: float  # how much its headings look like those of rules, from 0 to 1
    strays: list[Heading] = field(default_factory=list)  # lines in its rules that may head others
    score: float = 0


def ranked_readings(page: Page) -> list[Reading]:
    """The readings of a document, the likeliest first."""
    forms = _labelled_forms(page)
    cited = {each.label for form in forms for each in form if each.word in RULE_WORDS}
    heads = [form for form in forms if form[0].word or labels.parent_of(form[0].label) not in cited]
    families = [_with_subrules(page, form, forms) for form in heads]  # `2.1` under `Rule 2` heads none
    readings = _ranked(page, [_reading(page, rules) for rules in families + _titled_forms(page)])
    if readings and readings[0].layout.rules[0].label:
        readings = _ranked(page, [_completed(page, readings[0]), *readings[1:]])
    return readings


def _ranked(page: Page, readings: list[Reading]) -> list[Reading]:
    readings = _without_repeats(readings)
    for reading in readings:
        reading.score = _score(page, reading, readings)
    return sorted(readings, key=lambda reading: -reading.score)


def other_way(reading: Reading) -> list[Reading]:
    """The reading with each line that it is unsure of taken for a heading, if it has any such lines."""
    layout = reading.layout
    if reading.strays:
        return [Reading(Layout(layout.page, layout.rules + reading.strays), reading.look)]
    return [Reading(Layout(layout.page, layout.rules, takes_doubtful=True), reading.look)] * bool(
        layout.doubtful
    )


def _score(page: Page, reading: Reading, rivals: list[Reading]) -> float:
    """High if the headings look right, and the rules hold most words and hide no better headings.

    Words count for nothing if a rival whose headings look clearly better has them in its rules too.
    """
    layout = reading.layout
    better = [rival.layout for rival in rivals if rival.look > _CLEARLY * reading.look]
    own_words = page.share(layout.rows.difference(*(rival.rows for rival in better)))
    hidden = {rule.row for rival in better for rule in rival.rules} & layout.rows - layout.starts
    return reading.look**2 * own_words * len(layout.rules) / (len(layout.rules) + len(hidden))


def _reading(page: Page, rules: list[Heading]) -> Reading:
    layout = Layout(page, rules)
    rules = layout.rules
    names = [rule.label for rule in rules if rule.label]
    distinct = len(set(names)) / len(names) if names else 1  # lists count from 1 again, and rules do not
    with_own_text = sum(not page.opens_with_heading(rule) for rule in rules) / len(rules)
    apart = sum(rule.level < PLAIN_LEVEL or page.is_apart(rule.row) for rule in rules) / len(rules)
    afresh = len(unwrapped(page.lines, rules)) / len(rules)
    look = _look(layout) * distinct**2 * min(1, 0.2 + 1.6 * with_own_text)
    look *= 0.3 + 0.6 * afresh + 0.1 * apart
    look *= len(rules) / (len(rules) + 1)  # one or two lines may match by chance
    return Reading(layout, look)


def _look(layout: Layout) -> float:
    """How surely headings of this form are those of rules, and not of sections or of a list's items."""
    first = layout.rules[0]
    if first.word in RULE_WORDS:
        return 1
    if not first.label:
        return 0.5 if first.level < BOLD_LEVEL else 0.3 if first.level == BOLD_LEVEL else 0.15
    if first.word:  # as in "Article 2"
        return 0.65
    if first.level < PLAIN_LEVEL or first.label not in ("0", "1"):
        return 0.8
    # A list from 1 is likelier to be the rules if it runs on through sections, or is headed so.
    above = {layout.titles_above(rule)[-1:] for rule in layout.rules}
    return 0.65 if len(above) > 1 or re.search(r"\brule|^$", "".join(*above), re.I) else 0.35


def _without_repeats(readings: list[Reading]) -> list[Reading]:
    """Leave out each reading that is only a part of one which looks as good."""
    kept: list[Reading] = []
    for reading in sorted(readings, key=lambda each: (-each.look, -len(each.layout.rules))):
        rows = {rule.row for rule in reading.layout.rules}
        if not any(rows <= {rule.row for rule in other.layout.rules} for other in kept):
            kept.append(reading)
    return kept


def _labelled_forms(page: Page) -> list[list[Heading]]:
    """The headings that have numbers or labels, in sets that share one form."""
    forms: dict[Hashable, list[Heading]] = defaultdict(list)
    for heading in page.headings:
        if heading.label:
            forms[_form_of(heading)].append(heading)
    kept = (consistent(page.lines, form) for form in forms.values())
    return [form for form in kept if unwrapped(page.lines, form)]


def _form_of(heading: Heading) -> Hashable:
    if heading.word in RULE_WORDS:  # `### Rule 5` may stand among `## Rule 4` and `## Rule 6`
        return "rule", max(heading.level, BOLD_LEVEL - 1)
    if heading.level < BOLD_LEVEL:
        return heading.style, heading.level
    return heading.level, heading.word or heading.separator, labels.depth_of(heading.label)


def _with_subrules(page: Page, form: list[Heading], forms: list[list[Heading]]) -> list[Heading]:
    """The form's headings and those whose labels extend theirs. A parent with no text is a section."""
    rules = list(form)
    for other in sorted(forms, key=lambda each: labels.depth_of(each[0].label)):
        names = {rule.label: rule for rule in rules}
        children = [each for each in other if each.label not in names and _follows_parent(each, names)]
        if 2 * len(children) > len(other) and _are_subrules(page, children, names):
            rules += [each for each in other if each.label not in names]
    rules.sort(key=lambda rule: rule.row)
    sections = {
        one.row
        for one, after in pairwise(rules)
        if labels.parent_of(after.label) == one.label and not page.has_text(one, after.row)
    }
    return [rule for rule in rules if rule.row not in sections]


def _follows_parent(child: Heading, parents: dict[str, Heading]) -> bool:
    parent = parents.get(labels.parent_of(child.label))
    return parent is not None and parent.row < child.row and parent.level <= child.level


def _are_subrules(page: Page, children: list[Heading], parents: dict[str, Heading]) -> bool:
    """Whether headings such as `2.1` start rules of their own, and are not the clauses of their parents."""
    firsts = {labels.parent_of(child.label): child for child in reversed(children)}
    parent, child = parents[labels.parent_of(children[0].label)], children[0]
    if child.word in RULE_WORDS or parent.word in RULE_WORDS:
        return parent.word in RULE_WORDS and (child.word in RULE_WORDS or child.level < BOLD_LEVEL)
    with_text = sum(page.has_text(parents[label], first.row) for label, first in firsts.items())
    return child.level < PLAIN_LEVEL or 2 * with_text <= len(firsts)


def _completed(page: Page, reading: Reading) -> Reading:
    """The reading with the rules that were typed unlike the rest, where their numbers fill a gap."""
    rules = reading.layout.rules
    rows, names = [rule.row for rule in rules], {rule.label for rule in rules}
    has_word, strays, found = bool(rules[0].word), [], []
    last_listed = ""
    for heading in page.headings:
        place = bisect_left(rows, heading.row)
        if place < len(rows) and rows[place] == heading.row:
            last_listed = ""
            continue
        is_listed, last_listed = labels.previous(heading.label) == last_listed, heading.label or last_listed
        if (
            not heading.label
            or heading.label in names
            or not _is_set_like(page, heading, rules[max(place - 1, 0)])
        ):
            continue
        if heading.word in RULE_WORDS or (heading.word == rules[0].word and heading.level < BOLD_LEVEL):
            is_possible = heading.word in RULE_WORDS or heading.level >= rules[0].level
        else:
            is_possible = not heading.word and not is_listed and heading.label != "1"
        if is_possible and _fills_gap(heading, rules[max(place - 1, 0) : place], rules[place : place + 1]):
            found.append(heading)
        elif is_possible and (heading.word in RULE_WORDS or not has_word) and _is_of_a_kind(heading, rules):
            strays.append(heading)
            last_listed = ""
    return Reading(Layout(page, rules + found), reading.look, strays)


def _is_set_like(page: Page, heading: Heading, rule: Heading) -> bool:
    """Whether a line starts afresh, no further in than the rule's heading, and is no clause of it."""
    is_clause = heading.label.startswith(rule.label + ".") and heading.word not in RULE_WORDS
    is_apart = heading.level < PLAIN_LEVEL or page.is_apart(heading.row)
    starts_afresh = heading.level < BOLD_LEVEL or not is_mid_sentence(page.lines, heading.row)
    is_rule_apart = rule.row > 0 and page.is_apart(rule.row)
    is_titled = could_be_title(heading.rest) or not heading.rest
    return (
        starts_afresh
        and (is_apart or (not is_rule_apart and bool(heading.word) and is_titled))
        and heading.indent <= rule.indent + 1
        and not is_clause
    )


def _fills_gap(heading: Heading, before: list[Heading], after: list[Heading]) -> bool:
    """Whether the label comes between those of its neighbours, and counts on from one of them."""
    is_between = all(rule.order < heading.order for rule in before) and all(
        heading.order < rule.order for rule in after
    )
    counts_on = any(labels.previous(heading.label) == rule.label for rule in before)
    counts_on |= any(labels.previous(rule.label) == heading.label for rule in after)
    return is_between and (counts_on or (heading.word in RULE_WORDS and bool(before and after)))


def _is_of_a_kind(heading: Heading, rules: list[Heading]) -> bool:
    """Whether the label could be one of these rules', as 305 among 101 and 204, but not 3."""
    is_as_long = len(heading.label) in {len(rule.label) for rule in rules}
    return heading.word in RULE_WORDS or (is_as_long and len(heading.label) > 2)


def _titled_forms(page: Page) -> list[list[Heading]]:
    """Readings in which the rules have titles and no numbers: the marked titles, then the bold and bare."""
    titles = [
        replace(each, title=each.whole, rest="", label="", word="", amendment=None, marks={})
        if each.label
        else each
        for each in page.headings
        if not each.label or (each.level < BOLD_LEVEL and each.word not in RULE_WORDS)
    ]
    forms: list[list[Heading]] = []
    for level in (BOLD_LEVEL - 1, BOLD_LEVEL, PLAIN_LEVEL):
        marked = _without_asides(page, [each for each in titles if each.level <= level])
        ends = [*(each.row for each in marked[1:]), len(page.lines)]
        rules = [each for each, end in zip(marked, ends, strict=False) if page.has_text(each, end)]
        if rules and rules[0] is marked[0] and all(each.level > marked[0].level for each in marked[1:]):
            del rules[0]  # the document's title, and its preface
        rules = [rule for rule in rules if not _NO_RULES.fullmatch(rule.title)]
        if len(rules) > 1 and not (forms and len(forms[0]) > 2):
            forms.append(rules)
    return forms


def _without_asides(page: Page, titles: list[Heading]) -> list[Heading]:
    """Leave out a heading such as "History" where it stands under a rule, and not among the rules."""
    kept: list[Heading] = []
    for title in titles:
        is_under_a_rule = kept and title.level > kept[-1].level and page.has_text(kept[-1], title.row)
        if not (is_under_a_rule and heads_an_aside(page.lines[title.row])):
            kept.append(title)
    return kept
