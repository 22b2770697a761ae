"""Find the headings of rules that were typed unlike the rest."""

from itertools import pairwise

from nomic_ledger.importing import labels
from nomic_ledger.importing.headings import Heading, could_be_title
from nomic_ledger.importing.layout import Layout


def stray_headings(layout: Layout) -> tuple[list[Heading], list[Heading]]:
    """Returns the lines that surely head more rules, as their numbers fill a gap, and those that may."""
    page, names = layout.page, {rule.label for rule in layout.rules}
    lengths = {len(name) for name in names if len(name) > 2}
    sure, doubtful = [], []
    last_item = ""  # of a list within the present rule
    for heading in (each for each in page.headings if each.label):
        if heading.row in layout.starts:
            last_item = ""
            continue
        is_item = heading.label == "1" or labels.previous(heading.label) == last_item
        last_item = heading.label
        rule = layout.rule_above(heading.row)
        if heading.label in names or not _is_set_like(heading, rule):
            continue
        is_peer = heading.is_marked and heading.level == rule.level and heading.word in ("", rule.word)
        is_named = heading.says_rule or (is_peer and heading.has_text(layout.next_start(heading.row)))
        is_bare = not heading.word and not is_item and heading.level >= rule.level
        if (is_named or is_bare) and _fills_gap(heading, layout):
            sure.append(heading)
            last_item = ""
        elif is_named or (is_bare and not rule.word and len(heading.label) in lengths):  # 305, but not 3
            doubtful.append(heading)
            last_item = ""
    return sure, doubtful


def _is_set_like(heading: Heading, rule: Heading) -> bool:
    """Returns whether a line starts afresh, no further in than the rule's heading, and is no clause of it."""
    is_clause = heading.label.startswith(rule.label + ".") and not heading.says_rule
    is_rule_apart = rule.row > 0 and rule.is_apart
    is_titled = could_be_title(heading.rest) or not heading.rest
    return (
        not heading.is_wrapped
        and (heading.stands_out or (not is_rule_apart and bool(heading.word) and is_titled))
        and heading.indent <= rule.indent + 1
        and not is_clause
        and (heading.style != "item" or rule.style == "item")
    )


def _fills_gap(heading: Heading, layout: Layout) -> bool:
    """Returns whether the label comes between those of its neighbours, and counts on from one of them."""
    before = layout.rule_above(heading.row) if layout.rules[0].row < heading.row else None
    neighbours = [each for each in (before, heading, layout.rule_below(heading.row)) if each]
    is_between = all(one.order < other.order for one, other in pairwise(neighbours))
    counts_on = any(labels.previous(other.label) == one.label for one, other in pairwise(neighbours))
    return is_between and (counts_on or (heading.says_rule and len(neighbours) == 3))
