"""Sift out of a set of headings the lines that only look like the others: clauses, and wrapped text."""

from bisect import bisect_left
from collections import Counter
from statistics import mode

from nomic_ledger.importing import labels
from nomic_ledger.importing.headings import (
    Heading,
    could_be_title,
    ends_sentence,
    is_gap,
    is_mid_sentence,
    line_above,
)


def sifted(lines: list[str], headings: list[Heading]) -> list[Heading]:
    """Returns the headings of one form without its clauses, and without text that wraps before a number."""
    if headings[0].is_marked:
        return headings
    if not headings[0].word:
        margin = min(heading.indent + len(heading.label) for heading in headings)
        edge = min(heading.indent for heading in headings)
        headings = [h for h in headings if h.indent <= edge + 1 or h.indent + len(h.label) == margin]
        headings = _without_lists(lines, headings)
    return _without_doubtful(lines, headings) if headings else []


def _without_doubtful(lines: list[str], headings: list[Heading]) -> list[Heading]:
    """Leaves out each heading that differs from the others in two or more ways."""
    fresh = [heading for heading in headings if not heading.is_wrapped]
    apart = [heading for heading in fresh if heading.is_apart]
    # Only the surest lines say what the order is and what is usual, so no wrapped line can displace one.
    sure = (apart if 2 * len(apart) > len(fresh) else fresh) or headings
    rise = _longest_rise(sure)
    is_ordered = len(rise) >= 0.6 * len(sure)
    in_order = {each.row: each.label for each in _longest_rise([h for h in headings if _fits(h, rise)])}
    in_order_labels = set(in_order.values())
    uses = Counter(heading.label for heading in headings)
    stops = sum(ends_sentence(lines[heading.row - 1]) for heading in fresh if heading.row)
    has_full_stops = len(apart) + stops > max(1, len(in_order) / 2)
    width, edge = max(map(len, lines)), min(heading.indent for heading in headings)

    best = rise if is_ordered else sure
    usual_indent = mode(heading.indent for heading in best)
    usual_ending = mode((heading.separator, bool(heading.rest)) for heading in best)
    are_apart = mode(heading.is_apart for heading in best)
    titled = [h for h in best if could_be_title(h.rest) and not is_mid_sentence(lines, h.row + 1)]
    are_aligned = usual_indent == edge  # and not centred

    def doubts(heading: Heading) -> int:
        above = lines[heading.row - 1]
        is_first = heading is headings[0]  # what stands above it is a preface, which needs no full stop
        is_introduced = is_first and above.rstrip().endswith(":")
        is_wrapped = heading.is_wrapped and not is_introduced
        follows_full_line = len(above) + len(lines[heading.row].split()[0]) >= width
        is_unexpected = not heading.word and labels.previous(heading.label) not in in_order_labels
        is_stray = is_wrapped and not is_first and has_full_stops and (follows_full_line or is_unexpected)
        is_out_of_place = heading.row not in in_order if is_ordered else uses[heading.label] > 1
        is_subrule = labels.parent_of(heading.label) in uses  # which may well be indented
        is_shifted = heading.indent != usual_indent and not is_subrule
        is_quoted = heading.indent >= edge + 4 and are_aligned and not is_subrule
        lacks_gap = are_apart and not heading.is_apart
        lacks_title = 2 * len(titled) > len(best) and not could_be_title(heading.rest)
        ends_otherwise = (heading.separator, bool(heading.rest)) != usual_ending or lacks_title
        return is_wrapped + is_stray + is_out_of_place + is_shifted + is_quoted + lacks_gap + ends_otherwise

    return [heading for heading in headings if doubts(heading) < 2]


def _without_lists(lines: list[str], headings: list[Heading]) -> list[Heading]:
    """Leaves out each list that counts from 1 inside a rule, or among rules that are numbered like 101."""
    numbers = [labels.number_of(each.label) or 0 for each in headings if not each.is_wrapped]
    has_hundreds = sum(n >= 100 for n in numbers) >= 2 and sum(50 <= n < 100 for n in numbers) < 10
    kept: list[Heading] = []
    item = 0  # the number of the last item, while a list goes on
    for heading in headings:
        is_next_rule = bool(kept) and labels.previous(heading.label) == kept[-1].label
        is_set_apart = is_gap(lines[heading.row - 1])
        if heading.label == "1" and (has_hundreds or (kept and line_above(lines, heading.row).endswith(":"))):
            item = 1
        elif item and heading.label == str(item + 1) and not (is_next_rule and is_set_apart):
            item += 1
        else:
            item = 0
            kept.append(heading)
    return kept


def _fits(heading: Heading, rise: list[Heading]) -> bool:
    """Returns whether the heading is in the rise, or has a number between those of its neighbours there."""
    place = bisect_left(rise, heading.row, key=lambda each: each.row)
    follows = place == 0 or rise[place - 1].order < heading.order
    return follows and (place == len(rise) or rise[place] is heading or heading.order < rise[place].order)


def _longest_rise(headings: list[Heading]) -> list[Heading]:
    """Returns the longest sequence of the headings in which each number is higher than the one before."""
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
