"""Find the place in a rule's text that an instruction names."""

import re
from bisect import bisect_right
from itertools import accumulate, pairwise

from nomic_ledger import letters
from nomic_ledger.game.rules.passages import PLAIN_SIGNS, Stretch, find_passage
from nomic_ledger.game.state.errors import Refusal
from nomic_ledger.instructions.model import NotRead, Part, Unit
from nomic_ledger.instructions.vocabulary import BULLET

SIGNS = str.maketrans({sign: plain for sign, plain in PLAIN_SIGNS.items() if len(plain) == 1})
ITEM = re.compile(rf"^([ \t]*+)({BULLET})[ \t]++", re.MULTILINE | re.IGNORECASE)
BLANK_LINE = re.compile(r"\n[ \t]*+\n")
FULL_STOP = re.compile(
    r"""(?<!\be\.g)(?<!\bi\.e)(?<!\bsyn)(?<!\bMrs)(?<!\b[MD]r)(?<!\bvs)"""
    r"""[.!?]["'\u201d\u2019)*_]{0,3}(?=\s++[^a-z])"""
)
NAMES = {"words": "passage", "item": "list item"}


def locate(text: str, parts: tuple[Part, ...]) -> list[Stretch]:
    """Returns the one place that the parts name, or all of them where the instruction says so."""
    spans, edge = [_trimmed(text, 0, len(text))], None
    for part in reversed(parts):
        if part.unit == "rule":  # "at the end of", or "at the start of"
            edge = part.position
            continue
        if len(spans) > 1:
            raise NotRead("It names a place within several others. Write one instruction for each.")
        scope = spans[0]
        found = _matches(text[scope.start : scope.end], part)
        found = [each._replace(start=each.start + scope.start, end=each.end + scope.start) for each in found]
        if edge is not None:
            found = [each for each in found if _is_at_edge(text, each, scope, edge)]
        spans, edge = _chosen(found, part), None
        if part.unit == "paragraph" and part.position is not None and part.words is None:
            _require_one_count(text[scope.start : scope.end], part)
    return spans


def _is_at_edge(text: str, span: Stretch, scope: Stretch, edge: int) -> bool:
    return not re.search(r"\w", text[span.end : scope.end] if edge else text[scope.start : span.start])


def _chosen(found: list[Stretch], part: Part) -> list[Stretch]:
    """Returns those of the places that the part means, and refuses if it means none or is ambiguous."""
    name = NAMES.get(part.unit, part.unit)
    if part.position is not None:
        first = part.position if part.position >= 0 else len(found) + part.position + 1 - part.count
        found = found[first : first + part.count] if first >= 0 else []
        if len(found) == part.count:
            return [found[0]._replace(end=found[-1].end)]
    elif len(found) == 1 or (found and part.is_every):
        return found
    elif found and part.unit == "words":
        remedy = 'Quote more of it, or write "every instance of".'
        raise NotRead(f"The rule says that {len(found)} times. {remedy}")
    elif found:
        raise NotRead(f"More than one {name} fits. Quote the words that it begins with.")
    raise NotRead(f"The rule has no such {name}. Quote its words from the rule's page.")


def _require_one_count(text: str, part: Part) -> None:
    """Refuses a paragraph's position if it depends on whether a list counts as paragraphs of its own."""
    with_lists: list[Stretch] = []
    for block in _paragraphs(text):
        if with_lists and ITEM.match(text, text.rfind("\n", 0, block.start) + 1):
            block = Stretch(with_lists.pop().start, block.end)
        with_lists.append(block)
    try:
        is_same = _chosen(with_lists, part) == _chosen(_paragraphs(text), part)
    except NotRead:
        return  # only one way of counting finds it
    if not is_same:
        raise NotRead("The rule has a list, so its paragraphs can be counted in two ways. Quote the words.")


def _matches(text: str, part: Part) -> list[Stretch]:
    if part.words is None:
        return units(text, part.unit)
    if part.test == "numbered":
        markers = ((item, ITEM.match(text[item.start : item.end])) for item in units(text, "item"))
        return [item for item, marker in markers if marker and marker[2].strip("().") == part.words]
    if part.test == "is":
        return _quoted(text, part.words, part.is_every)
    if part.unit == "words":
        raise NotRead('It does not say how far the text runs. Write "the sentence" or "the paragraph".')
    spans = units(text, part.unit)
    found = _fitting(text, spans, part, _occurrences(text, part.words))
    return found or _fitting(text, spans, part, _occurrences(text, part.words.rstrip(" .,\u2026"), True))


def _fitting(text: str, spans: list[Stretch], part: Part, hits: list[Stretch]) -> list[Stretch]:
    """Returns the units that begin with, end with or contain a hit. Of two nested ones, the inner counts."""
    starts, found = [span.start for span in spans], {}
    for hit in hits:
        span = spans[bisect_right(starts, hit.start) - 1] if spans else Stretch(0, 0)
        if not span.start <= hit.start < hit.end <= span.end:
            continue
        marker = ITEM.match(text[span.start : span.start + 20])
        opening = span.start + (marker.end() if marker else 0)
        is_first = hit.start - opening <= 3 and not re.search(r"\w", text[opening : hit.start])
        is_last = span.end - hit.end <= 3 and _is_at_edge(text, hit, span, -1)
        if {"begins": is_first, "ends": is_last}.get(part.test, True):
            found[span] = True
    return list(found)


def _quoted(text: str, words: str, is_every: bool) -> list[Stretch]:
    """Finds these words in the text: as they are typed, or else as a page shows them, or else loosely."""
    if not words:
        raise NotRead("It quotes no words. Put the rule's words between the quotes.")
    if found := _occurrences(text, words):
        return found
    if is_every and (plurals := _occurrences(text, f"{words}s")):
        return [Stretch(each.start, each.end - 1) for each in plurals]
    try:
        span = find_passage(text, words)
    except Refusal as refusal:
        if found := _occurrences(text, words, True):
            return [_with_comma(text, span) if words.endswith(",") else span for span in found]
        hint = refusal.remedy if refusal.remedy.startswith("Did") else "Copy the words from the rule's page."
        raise NotRead(f"The rule does not say what this quotes. {hint}") from None
    if not _is_whole(text, span.start, span.end):
        raise NotRead("The rule has that only as part of a longer word or number. Quote the whole of it.")
    return [span]


def _with_comma(text: str, span: Stretch) -> Stretch:
    return Stretch(span.start, span.end + text.startswith(",", span.end))


def _occurrences(text: str, words: str, is_loose: bool = False) -> list[Stretch]:
    """Finds these whole words in the text, however it is wrapped and whichever quotes it uses.

    A loose search also overlooks case, and commas between words.
    """
    runs = list(re.finditer(r"\S+", text))
    evened = [_evened(run[0], is_loose) for run in runs]
    plain, offsets = "".join(evened), [0, *accumulate(map(len, evened))]
    wanted = "".join(_evened(word, is_loose) for word in words.split()).rstrip()

    def original(offset: int) -> int:
        index = bisect_right(offsets, offset) - 1
        return runs[index].start() + offset - offsets[index]

    found, at = [], plain.find(wanted) if wanted else -1
    while at >= 0:
        start, end = original(at), original(at + len(wanted) - 1) + 1
        if _is_whole(text, start, end):
            found.append(Stretch(start, end))
        at = plain.find(wanted, at + len(wanted))
    return found


def _evened(word: str, is_loose: bool) -> str:
    """Returns a word as it is compared, with a space after it unless a line may be broken at its hyphen."""
    lower = letters.lower(word) if is_loose else word
    word = (lower if len(lower) == len(word) else word).translate(SIGNS)
    word = (word.removesuffix(",") or word) if is_loose else word
    return word if word.endswith("-") and len(word) > 1 else f"{word} "


def _is_whole(text: str, start: int, end: int) -> bool:
    """Returns whether neither end is inside a word, or a number such as 1.5 or 1,000."""
    inside = re.compile(r"(?<=[^\W_])[^\W_]|(?<=[0-9])[.,][0-9]|(?<=[0-9][.,])[0-9]")
    return not inside.match(text, start) and not inside.match(text, end)


def units(text: str, unit: Unit) -> list[Stretch]:
    """Returns the text's paragraphs, sentences, lines, list items or lists, in order."""
    if unit == "paragraph":
        return _paragraphs(text)
    if unit == "line":
        return _split(text, [found.start() for found in re.finditer("\n", text)])
    if unit == "sentence":
        return _sentences(text)
    items = _items(text)
    if unit == "item":
        return items
    lists: list[Stretch] = []
    for item in items:
        if lists and not text[lists[-1].end : item.start].strip():
            item = Stretch(lists[-1].start, max(item.end, lists.pop().end))
        lists.append(item)
    return lists


def _paragraphs(text: str) -> list[Stretch]:
    return _split(text, [found.start() for found in BLANK_LINE.finditer(text)])


def _sentences(text: str) -> list[Stretch]:
    markers = {item.end(2) for item in ITEM.finditer(text)}
    stops = [stop.end() for stop in FULL_STOP.finditer(text) if stop.end() not in markers]
    sentences = _split(text, sorted({*stops, *(found.start() for found in BLANK_LINE.finditer(text))}))
    # A bullet belongs to its item, and not to the item's first sentence.
    bullets = (ITEM.match(text[each.start : each.end]) for each in sentences)
    return [
        Stretch(each.start + (bullet.end() if bullet else 0), each.end)
        for each, bullet in zip(sentences, bullets, strict=True)
    ]


def _items(text: str) -> list[Stretch]:
    """Returns the list items. Each runs on over wrapped lines, and over whatever is indented under it."""
    items: list[Stretch] = []
    open_items: list[tuple[int, int]] = []  # the indent and the start of each
    end, follows_blank = 0, False
    for line in re.finditer(r".*\n?", text):
        if not line[0].strip() and line[0]:
            follows_blank = True
            continue
        indent, is_item = len(line[0]) - len(line[0].lstrip()), ITEM.match(line[0])
        while open_items and (is_item or follows_blank or not line[0]) and indent <= open_items[-1][0]:
            items.append(Stretch(open_items.pop()[1], end))
        if is_item:
            open_items.append((indent, line.start() + indent))
        end, follows_blank = line.start() + len(line[0].rstrip()), False
    return sorted(items)


def _split(text: str, cuts: list[int]) -> list[Stretch]:
    spans = (_trimmed(text, start, end) for start, end in pairwise([0, *cuts, len(text)]))
    return [span for span in spans if span.start < span.end]


def _trimmed(text: str, start: int, end: int) -> Stretch:
    piece = text[start:end]
    return Stretch(start + len(piece) - len(piece.lstrip()), start + len(piece.rstrip()))
