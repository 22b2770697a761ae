"""Part a rule's text from the history and the notes that stand below it."""

import re
from typing import Literal, TypeAlias

from nomic_ledger.importing.headings import indent_of

RulePart: TypeAlias = Literal["text", "history", "notes"]

_HISTORY = r"(?:(?:rule|amendment|revision|change) )?history|change ?log"
_NOTES = r"annotations?|notes|commentary|case law|precedents|(?:related )?(?:cfjs|judge?ments|rulings)"
_HEADING = re.compile(
    rf"[\s#=*_'\[]*(?:(?P<history>{_HISTORY})|{_NOTES})(?:[\s#=*_':\]]*$|[*_']*:[*_']* *(?P<rest>.*))", re.I
)
_SUBHEADING = re.compile(r"#{1,6} |={2,6}[^=]+={2,6}$")
# A line of history that stands under no heading, as "Amended (1) by Proposal 301, June 2020".
_EVENT = re.compile(
    r"[\s*_'(\[-]*(?:(?:last |re-?)?(?:enacted|created|adopted|amended|transmuted|renumbered|retitled)"
    r" ?(?:\([0-9]+\))?:? (?:by (?:proposal|motion|p) ?#?[0-9]"
    r"|(?:(?:by|on|in) .{0,60}|.{0,12})\b(?:19|20)[0-9]{2}\b)"
    r"|initial (?:\w+ )?rule [0-9]+,)",
    re.I,
)
_ANNOTATION = re.compile(r"\s*\[(?:cfj|case|judge?ment|annotation|cross-references?)\b", re.I)


def heads_an_aside(line: str) -> bool:
    return (heading := _HEADING.fullmatch(line)) is not None and not heading["rest"]


def split_off_asides(lines: list[str], has_text: bool) -> dict[RulePart, list[str]]:
    """Returns the lines of each part. `has_text` says that the rule's text began on its heading's line."""
    parts: dict[RulePart, list[str]] = {"text": [], "history": [], "notes": []}
    part: RulePart = "text"
    margin = next((indent_of(line) for line in lines if line.strip()), 0)
    for row, line in enumerate(lines):
        heading = _HEADING.fullmatch(line) if has_text and indent_of(line) <= margin else None
        if heading and not (
            heading["rest"] and not heading["history"] and part == "text" and _goes_on(lines, row)
        ):
            part = "history" if heading["history"] else "notes"
            parts[part] += [line] if heading["rest"] else []
            continue
        if _SUBHEADING.match(line):
            part = "text"
        parts[part].append(line)
        has_text |= bool(line.strip())
    _move_last_paragraphs(parts)
    return parts


def _goes_on(lines: list[str], row: int) -> bool:
    """Returns whether a later paragraph follows, which a remark like "Notes: see above" would not cover."""
    gap = next((later for later in range(row, len(lines)) if not lines[later].strip()), len(lines))
    following = next((line for line in lines[gap:] if any(map(str.isalnum, line))), None)
    return following is not None and not _HEADING.fullmatch(following)


def _move_last_paragraphs(parts: dict[RulePart, list[str]]) -> None:
    """Takes from the end of the text each paragraph that is plainly history or an annotation."""
    text = parts["text"]
    starts = [row for row in range(1, len(text)) if text[row].strip() and not text[row - 1].strip()]
    for start in reversed(starts):
        part: RulePart | None = "history" if _EVENT.match(text[start]) else None
        part = "notes" if _ANNOTATION.match(text[start]) else part
        if part and any(line.strip() for line in text[:start]):
            parts[part][:0] = text[start:]
            del text[start:]
        elif any(map(str.isalnum, "".join(text[start:]))):
            return
