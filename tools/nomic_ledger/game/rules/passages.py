"""Find the passage of a rule that an amendment quotes."""

import re
from difflib import SequenceMatcher
from typing import NamedTuple

from nomic_ledger import letters
from nomic_ledger.game.state.errors import Refusal, quoted

# What a phone's keyboard or a word processor puts in the place of plain signs.
PLAIN_SIGNS = {
    **dict.fromkeys("\u2018\u2019\u02bc\u2032", "'"),
    **dict.fromkeys("\u201c\u201d\u201e\u00ab\u00bb\u2033", '"'),
    **dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-"),
    "\u2026": "...",
    "\u00ad": "",
}
# A character with its accents, or a piece of Markdown that a page does not show.
PIECE = re.compile(
    r"(?P<mark>\*+|_+|`+|~~|\[(?=[^\[\]]{0,200}\]\()|\]\([^()\s]{0,500}\))|\\(?P<escaped>[!-/:-@\[-`{-~])|-+|.[\u0300-\u036f]*",
    re.DOTALL,
)
LONGEST_COMPARED = 200


class Stretch(NamedTuple):
    """Where a passage stands, and the marks within it whose partners are outside, and so must stay."""

    start: int
    end: int
    opening_marks: str = ""
    closing_marks: str = ""


def find_passage(text: str, passage: str) -> Stretch:
    """Finds the one place where a text has a passage, however it is wrapped, or as a page shows it."""
    places = [place for word in re.finditer(r"\S+", text) for place in range(word.start(), word.end() + 1)]
    wanted = " ".join(passage.split())
    if (found := _only_place(" ".join(text.split()), wanted, passage)) is not None:
        return Stretch(places[found], places[found + len(wanted) - 1] + 1)
    (plain, spans), wanted = _as_shown(text), _as_shown(passage)[0].strip()
    if wanted and (found := _only_place(plain, wanted, passage)) is not None:
        return _with_loose_marks(text, spans[found][0], spans[found + len(wanted) - 1][1])
    raise Refusal(f"The rule does not say {quoted(passage)}.", _remedy(text, passage))


def _only_place(text: str, wanted: str, passage: str) -> int | None:
    found = text.find(wanted)
    if found >= 0 and text.find(wanted, found + 1) >= 0:
        raise Refusal(f"The rule says {quoted(passage)} more than once.", "Quote more of the passage.")
    return found if found >= 0 else None


def _is_hidden(piece: re.Match[str]) -> bool:
    """Returns whether a piece is markup. A * or _ between letters, digits or spaces is a sign, as in 2*3."""
    if not piece["mark"] or piece[0][0] not in "*_":
        return bool(piece["mark"])
    before, after = _neighbours(piece)
    return not (letters.is_alnum(before + after) or (before + after).isspace())


def _neighbours(piece: re.Match[str]) -> tuple[str, str]:
    text, (start, end) = piece.string, piece.span()
    return text[start - 1] if start else " ", text[end : end + 1] or " "


def _as_shown(text: str) -> tuple[str, list[tuple[int, int]]]:
    """Returns the text with plain signs and no markup, and where each character was in the original."""
    plain: list[str] = []
    spans: list[tuple[int, int]] = []
    for piece in PIECE.finditer(text):
        if _is_hidden(piece):
            continue
        shown = piece["escaped"] or ("-" if piece[0][0] == "-" else letters.nfc(piece[0]))
        shown = " " if shown.isspace() or shown == "|" else PLAIN_SIGNS.get(shown, shown)
        if shown != " " or plain[-1:] != [" "]:
            plain += shown
            spans += [piece.span()] * len(shown)
    return "".join(plain), spans


def _with_loose_marks(text: str, start: int, end: int) -> Stretch:
    """Returns a stretch, with the marks in it that open or close markup which reaches outside it."""
    opening: list[str] = []
    closing: list[str] = []
    for piece in PIECE.finditer(text):
        if start <= piece.start() < end and _is_hidden(piece):
            mark = piece[0]
            if opening and opening[-1] == ("[" if mark[0] == "]" else mark):
                opening.pop()
            elif mark == "[" or (mark[0] != "]" and _neighbours(piece)[0] in " \n("):
                opening.append(mark)
            else:
                closing.append(mark)
    return Stretch(start, end, "".join(opening), "".join(closing))


def _remedy(text: str, passage: str) -> str:
    """Offers the run of words that is most like the passage."""
    words, wanted = text.split(), passage.split()[:LONGEST_COMPARED]
    known = set(map(letters.lower, wanted))
    shared = [0]  # how many of the first 0, 1, 2... words are in the passage
    for word in words:
        shared.append(shared[-1] + (letters.lower(word) in known))
    size = min(len(wanted), len(words))
    starts = sorted(range(len(words) - size + 1), key=lambda start: shared[start] - shared[start + size])
    runs = [" ".join(words[start : start + size]) for start in starts[:20]]
    sample = " ".join(wanted)[:LONGEST_COMPARED]
    likeness, nearest = max(
        (SequenceMatcher(None, sample, run[:LONGEST_COMPARED]).ratio(), run) for run in runs
    )
    if likeness < 0.5:
        return "Copy the passage from the rule's page."
    return f'Did you mean "{nearest[:LONGEST_COMPARED]}"?'
