"""Find the lines that could be headings, and sift out contents, clauses and wrapped text."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Hashable
from itertools import pairwise

from nomic_ledger.importing import labels
from nomic_ledger.importing.headings import (
    BOLD_LEVEL,
    RULE_WORDS,
    Heading,
    could_be_title,
    ends_sentence,
    is_gap,
    is_mid_sentence,
    read_heading,
)

_FENCE = re.compile(r"\s*(`{3,}|~{3,})[\w ]*")


def possible_headings(lines: list[str]) -> list[Heading]:
    """Every line that could be a heading. Those in a fenced block count only if all the rules are in one."""
    fenced: set[int] = set()
    opening: tuple[int, str] | None = None
    for row, line in enumerate(lines):
        if opening and line.strip().startswith(opening[1]):
            fenced.update(range(opening[0], row + 1))
            opening = None
        elif not opening and (fence := _FENCE.fullmatch(line)) and len(fence[1]) < 6:
            opening = row, fence[1]
    if len(fenced) > 0.8 * len(lines):
        fenced.clear()
    rows = (row for row, line in enumerate(lines) if row not in fenced and not is_gap(line))
    headings = [heading for row in rows if (heading := read_heading(lines, row))]
    if sum(heading.style == "wiki" for heading in headings) >= 2:  # there, `#` starts an item of a list
        return [each for each in headings if each.style != "markdown" or each.word in RULE_WORDS]
    return headings


def unwrapped(lines: list[str], headings: list[Heading]) -> list[Heading]:
    """The headings that start afresh, or follow one of their own form as in a list with no full stops."""
    rows = {heading.row for heading in headings}
    return [
        h for h in headings if h.level < BOLD_LEVEL or h.row - 1 in rows or not is_mid_sentence(lines, h.row)
    ]


def contents_rows(lines: list[str], headings: list[Heading]) -> set[int]:
    """The rows of a table of contents: lines that stand together, whose numbers and titles come again."""
    headings = [heading for heading in headings if heading.label]
    last = {heading.label: heading.row for heading in unwrapped(lines, headings)}

    def is_repeated(heading: Heading) -> bool:
        title, again = heading.title or heading.rest, last.get(heading.label, 0)
        title = re.sub(r"^\[(.*)\]\(.*\)$|[\s.]{1,200}[0-9]+$", r"\1", title)
        is_there = again > heading.row and title.lower() in " ".join(lines[again : again + 3]).lower()
        return is_there and could_be_title(title)

    rows = set()
    for one, other in pairwise(filter(is_repeated, headings)):
        is_alike = (one.style, one.word) == (other.style, other.word)
        if is_alike and not any(map(str.strip, lines[one.row + 1 : other.row])):
            rows |= {one.row, other.row}
    return rows


def consistent(lines: list[str], headings: list[Heading]) -> list[Heading]:
    """Leave out the lines that only look like the others: clauses, and text that wraps before a number."""
    if headings[0].level < BOLD_LEVEL:
        return headings
    if not headings[0].word:
        margin = min(heading.indent + len(heading.label) for heading in headings)
        edge = min(heading.indent for heading in headings)
        headings = [h for h in headings if h.indent <= edge + 1 or h.indent + len(h.label) == margin]
        if not (headings := _without_lists(lines, headings)):
            return []
    fresh = [heading for heading in headings if not is_mid_sentence(lines, heading.row)]
    apart = [heading for heading in fresh if heading.row == 0 or is_gap(lines[heading.row - 1])]
    # Only the surest lines say what the order is and what is usual, so no wrapped line can displace one.
    sure = (apart if 2 * len(apart) > len(fresh) else fresh) or headings
    rise = _longest_rise(sure)
    is_ordered = len(rise) >= 0.6 * len(sure)
    in_order = {heading.row for heading in _longest_rise([h for h in headings if _fits(h, rise)])}
    uses = Counter(heading.label for heading in headings)
    in_order_labels = {heading.label for heading in headings if heading.row in in_order}
    stops = sum(ends_sentence(lines[heading.row - 1]) for heading in fresh if heading.row)
    has_full_stops = len(apart) + stops > max(1, len(in_order) / 2)
    width = max(map(len, lines))
    traits: list[Callable[[Heading], Hashable]] = [
        lambda heading: heading.indent,
        lambda heading: heading.row == 0 or is_gap(lines[heading.row - 1]),
        lambda heading: (heading.separator, bool(heading.rest)),
    ]
    best = rise if is_ordered else sure
    usual = [Counter(map(trait, best)).most_common(1)[0][0] for trait in traits]
    titled = [h for h in best if could_be_title(h.rest) and not is_mid_sentence(lines, h.row + 1)]
    edge = min(heading.indent for heading in headings)
    is_aligned = usual[0] == edge  # and not centred

    def doubts(heading: Heading) -> int:
        is_first = heading is headings[0]  # what stands above it is a preface, which needs no full stop
        is_introduced = is_first and lines[heading.row - 1].rstrip().endswith(":")
        is_wrapped = is_mid_sentence(lines, heading.row) and not is_introduced
        follows_full_line = len(lines[heading.row - 1]) + len(lines[heading.row].split()[0]) >= width
        is_unexpected = not heading.word and labels.previous(heading.label) not in in_order_labels
        is_stray = is_wrapped and not is_first and has_full_stops and (follows_full_line or is_unexpected)
        is_out_of_place = heading.row not in in_order if is_ordered else uses[heading.label] > 1
        unusual = [trait(heading) != value for trait, value in zip(traits, usual, strict=True)]
        unusual[1] &= bool(usual[1])  # a gap is never a reason for doubt
        unusual[2] |= 2 * len(titled) > len(best) and not could_be_title(heading.rest)
        is_subrule = labels.parent_of(heading.label) in uses  # which may well be indented
        unusual[0] &= not is_subrule
        is_quoted = heading.indent >= edge + 4 and is_aligned and not is_subrule
        return sum(unusual) + is_wrapped + is_stray + is_out_of_place + is_quoted

    return [heading for heading in headings if doubts(heading) < 2]


def _without_lists(lines: list[str], headings: list[Heading]) -> list[Heading]:
    """Leave out each list that counts from 1 inside a rule, or among rules that are numbered like 101."""
    numbers = [labels.number_of(each.label) or 0 for each in headings if not is_mid_sentence(lines, each.row)]
    has_hundreds = sum(n >= 100 for n in numbers) >= 2 and sum(50 <= n < 100 for n in numbers) < 10
    kept: list[Heading] = []
    item = 0  # the number of the last item, while a list goes on
    for heading in headings:
        above = next(
            (line for line in reversed(lines[max(heading.row - 3, 0) : heading.row]) if line.strip()), ""
        )
        is_next_rule = bool(kept) and labels.previous(heading.label) == kept[-1].label
        is_set_apart = is_gap(lines[heading.row - 1])
        if heading.label == "1" and (has_hundreds or (kept and above.rstrip().endswith(":"))):
            item = 1
        elif item and heading.label == str(item + 1) and not (is_next_rule and is_set_apart):
            item += 1
        else:
            item = 0
            kept.append(heading)
    return kept


def _fits(heading: Heading, rise: list[Heading]) -> bool:
    """Whether the heading is in the rise, or has a number between those of its neighbours there."""
    place = bisect_left(rise, heading.row, key=lambda each: each.row)
    follows = place == 0 or rise[place - 1].order < heading.order
    return follows and (place == len(rise) or rise[place] is heading or heading.order < rise[place].order)


def _longest_rise(headings: list[Heading]) -> list[Heading]:
    """The longest sequence of the headings in which each number is higher than the one before."""
    ends: list[Heading] = []  # for each length, the heading that ends a rise of that length lowest
    before: dict[int, Heading | None] = {}
    for heading in headings:
        length = bisect_left(ends, heading.order, key=lambda end: end.order)
        if length == len(ends) or ends[length].order != heading.order:
            before[heading.row] = ends[length - 1] if length else None
            ends[length : length + 1] = [heading]
    rise, last = [], ends[-1] if ends else None
    while last:
        rise.append(last)
        last = before[last.row]
    return rise[::-1]
