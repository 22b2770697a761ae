"""Sort a document's possible headings into sets that share one form. Each set may be that of its rules."""

import re
from collections import defaultdict
from collections.abc import Hashable
from dataclasses import replace
from itertools import pairwise

from nomic_ledger.importing import labels
from nomic_ledger.importing.asides import heads_an_aside
from nomic_ledger.importing.headings import BOLD_LEVEL, PLAIN_LEVEL, Heading
from nomic_ledger.importing.page import Page, not_mid_sentence
from nomic_ledger.importing.sifting import sifted

_NO_RULES = re.compile(
    r"(?:table of )?contents|references|footnotes|see also|external links|navigation(?: menu)?", re.I
)
_RULES = re.compile(r"(?:\w+ ){0,2}rule(?:s|set)|(?:im)?mutable", re.IGNORECASE)
_ITEM = re.compile(r"(?:([0-9]{1,2})[.)]|[-*+]) +(.+)")
_WORD_AND_LABEL = re.compile(rf"([^\W\d]+) #?({labels.LABEL})(?:[.:]|\s[-\u2013\u2014])?(?: +(.*))?")


def labelled_forms(page: Page) -> list[list[Heading]]:
    """Returns each set of headings that have numbers or labels, with its subrules."""
    grouped: dict[Hashable, list[Heading]] = defaultdict(list)
    for heading in page.headings:
        if heading.label:
            grouped[_form_of(heading)].append(heading)
    candidates = (sifted(page.lines, _counted_on(page, form)) for form in grouped.values())
    forms = [form for form in candidates if not_mid_sentence(form)]
    named_rules = {each.label for form in forms for each in form if each.says_rule}
    # `2.1` under `Rule 2` is a clause or a subrule, and so heads no set.
    heads = [form for form in forms if form[0].word or labels.parent_of(form[0].label) not in named_rules]
    listed = _listed_as_rules(page)
    return [_with_subrules(form, forms) for form in heads] + ([listed] if listed else [])


def _listed_as_rules(page: Page) -> list[Heading]:
    """Returns the items of each list that stands right below a heading such as "Rules" or "Immutable".

    Bullets are counted. Where each list counts from 1, the second item of the first list is 1.2.
    """
    marked = [each for each in page.headings if each.is_marked]
    named = [(each, end) for each, end in page.with_ends(marked) if _RULES.fullmatch(each.title)]
    lists = [items for heading, end in named if not heading.label and (items := _items(page, heading, end))]
    every = [item for items in lists for item in items]
    if not all(item.label for item in every):
        return [replace(item, label=str(n)) for n, item in enumerate(every, 1)]
    if len({item.label for item in every}) == len(every):
        return every
    places = ((n, m, item) for n, items in enumerate(lists, 1) for m, item in enumerate(items, 1))
    return [replace(item, label=f"{n}.{m}") for n, m, item in places] if len(lists) > 1 else []


def _items(page: Page, heading: Heading, end: int) -> list[Heading]:
    """Returns the outermost items of the list that starts right below a heading, if one does."""
    first = heading.row_below or end
    items: list[Heading] = []
    for row in range(first, end):
        if match := _ITEM.fullmatch(page.lines[row]):
            label, last = match[1] or "", items[-1].label if items else None
            if last is None or last in (label, labels.previous(label)):
                item = Heading(page.lines, row, "plain", PLAIN_LEVEL, rest=match[2], label=label, word="item")
                items.append(item)
    return items if items and items[0].row == first else []


def _counted_on(page: Page, form: list[Heading]) -> list[Heading]:
    """Numbers a list of `1.`, `1.`, `1.` as Markdown shows it: 1, 2, 3, and afresh below each heading."""
    if len(form) < 2 or any((each.label, each.word, each.level) != ("1", "", PLAIN_LEVEL) for each in form):
        return form
    items = {each.row for each in form if each.indent == form[0].indent}
    counted: list[Heading] = []
    count = 0
    for heading in page.headings:
        if heading.row in items:
            count += 1
            counted.append(replace(heading, label=str(count)))
        elif heading.is_marked:
            count = 0
    return counted


def _form_of(heading: Heading) -> Hashable:
    """Returns a key that headings of the same form share."""
    if heading.says_rule:  # `### Rule 5` may stand among `## Rule 4` and `## Rule 6`
        return "rule", max(heading.level, BOLD_LEVEL - 1), heading.style == "item"
    if heading.is_marked:
        return heading.style, heading.level
    return heading.level, heading.word or heading.separator, labels.depth_of(heading.label)


def _with_subrules(form: list[Heading], forms: list[list[Heading]]) -> list[Heading]:
    """Adds the headings whose labels extend the form's. A parent with no text is a section, and goes."""
    rules = list(form)
    for other in sorted(forms, key=lambda each: labels.depth_of(each[0].label)):
        names = {rule.label: rule for rule in rules}
        children = [each for each in other if each.label not in names and _follows_parent(each, names)]
        if 2 * len(children) > len(other) and _are_subrules(children, names):
            rules += [each for each in other if each.label not in names]
    rules.sort(key=lambda rule: rule.row)
    sections = {
        one.row
        for one, after in pairwise(rules)
        if labels.parent_of(after.label) == one.label and not one.has_text(after.row)
    }
    return [rule for rule in rules if rule.row not in sections]


def _follows_parent(child: Heading, parents: dict[str, Heading]) -> bool:
    parent = parents.get(labels.parent_of(child.label))
    return parent is not None and parent.row < child.row and parent.level <= child.level


def _are_subrules(children: list[Heading], parents: dict[str, Heading]) -> bool:
    """Returns whether headings such as `2.1` start rules of their own, and are not their parents' clauses."""
    firsts = {labels.parent_of(child.label): child for child in reversed(children)}
    parent, child = parents[labels.parent_of(children[0].label)], children[0]
    if child.says_rule or parent.says_rule:
        return parent.says_rule and (child.says_rule or child.is_marked)
    with_text = sum(parents[label].has_text(first.row) for label, first in firsts.items())
    return child.level < PLAIN_LEVEL or 2 * with_text <= len(firsts)


def titled_forms(page: Page) -> list[list[Heading]]:
    """Returns sets of titles with text below: the marked ones, then the bold too, then the bare too."""
    titles = [
        replace(each, title=each.whole, rest="", label="", word="", amendment=None, marks={})
        if each.label
        else each
        for each in page.headings
        if not each.label or (each.is_marked and not each.says_rule)
    ]
    forms: list[list[Heading]] = []
    for level in (BOLD_LEVEL - 1, BOLD_LEVEL, PLAIN_LEVEL):
        marked = _without_asides(page, [each for each in titles if each.level <= level])
        rules = [each for each, end in page.with_ends(marked) if each.has_text(end)]
        if rules and rules[0] is marked[0] and all(each.level > marked[0].level for each in marked[1:]):
            del rules[0]  # the document's title, and its preface
        rules = [rule for rule in rules if not _NO_RULES.fullmatch(rule.title)]
        if len(rules) > 1:
            forms.append(_with_own_word(rules) or rules)
    return forms


def _with_own_word(titles: list[Heading]) -> list[Heading]:
    """Numbers the titles, if all the main ones start with the same word, as in `Motion 301: Tea`."""
    level = min(title.level for title in titles)
    main = [title for title in titles if title.level == level]
    parts = [match for title in main if (match := _WORD_AND_LABEL.fullmatch(title.title))]
    if len(parts) < len(main) or len({match[1] for match in parts}) > 1:
        return []
    return [
        replace(title, word=match[1].lower(), label=labels.tidied(match[2]), title=match[3] or "")
        for title, match in zip(main, parts, strict=True)
    ]


def _without_asides(page: Page, titles: list[Heading]) -> list[Heading]:
    """Leaves out a heading such as "History" where it stands under a rule, and not among the rules."""
    kept: list[Heading] = []
    for title in titles:
        is_under_a_rule = kept and title.level > kept[-1].level and kept[-1].has_text(title.row)
        if not (is_under_a_rule and heads_an_aside(page.lines[title.row])):
            kept.append(title)
    return kept
