"""Find the headings of rules that were typed unlike the rest."""

from bisect import bisect_left

from nomic_ledger.importing import labels
from nomic_ledger.importing.headings import (
    BOLD_LEVEL,
    PLAIN_LEVEL,
    RULE_WORDS,
    Heading,
    could_be_title,
    is_mid_sentence,
)
from nomic_ledger.importing.page import Page


def stray_headings(page: Page, rules: list[Heading]) -> tuple[list[Heading], list[Heading]]:
    """The sure ones, whose numbers fill a gap among the rules', and the doubtful ones."""
    rows, names = [rule.row for rule in rules], {rule.label for rule in rules}
    lengths = {len(name) for name in names if len(name) > 2}
    sure, doubtful = [], []
    last_item = ""  # of a list within the present rule
    for heading in (each for each in page.headings if each.label):
        place = bisect_left(rows, heading.row)
        before, after = rules[max(place - 1, 0) : place], rules[place : place + 1]
        if after and after[0].row == heading.row:
            last_item = ""
            continue
        is_item = heading.label == "1" or labels.previous(heading.label) == last_item
        last_item = heading.label
        rule = (before or after)[0]
        if heading.label in names or not _is_set_like(page, heading, rule):
            continue
        is_peer = heading.level == rule.level < BOLD_LEVEL and heading.word in ("", rule.word)
        end = after[0].row if after else len(page.lines)
        is_named = heading.word in RULE_WORDS or (is_peer and page.has_text(heading, end))
        is_bare = not heading.word and not is_item and heading.level >= rule.level
        if (is_named or is_bare) and _fills_gap(heading, before, after):
            sure.append(heading)
            last_item = ""
        elif is_named or (is_bare and not rule.word and len(heading.label) in lengths):  # 305, but not 3
            doubtful.append(heading)
            last_item = ""
    return sure, doubtful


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
        and (heading.style != "item" or rule.style == "item")
    )


def _fills_gap(heading: Heading, before: list[Heading], after: list[Heading]) -> bool:
    """Whether the label comes between those of its neighbours, and counts on from one of them."""
    is_between = all(rule.order < heading.order for rule in before) and all(
        heading.order < rule.order for rule in after
    )
    counts_on = any(labels.previous(heading.label) == rule.label for rule in before)
    counts_on |= any(labels.previous(rule.label) == heading.label for rule in after)
    return is_between and (counts_on or (heading.word in RULE_WORDS and bool(before and after)))
