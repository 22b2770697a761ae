"""Find contact details, so that an import can leave them out of a game that everyone can read."""

import re
import shlex
from collections.abc import Collection
from pathlib import Path

from nomic_ledger.game.state.errors import quoted
from nomic_ledger.importing.formats import read_text
from nomic_ledger.importing.model import Findings
from nomic_ledger.moves import Problem

LEFT_OUT = "(left out)"

_AT = r"(?:@|%40| ?[\[(]at[\])] ?)"
_DOT = r"(?:\.| ?[\[(]dot[\])] ?)"
_EMAIL = rf"(?<![\w.+-])[\w.+-]{{1,64}}{_AT}(?:[\w-]{{1,63}}{_DOT}){{1,6}}[^\W\d_]{{2,24}}"
_PHONE = (
    r"(?<![\w/=.,#-])(?<![0-9] )(?![0-9]{2}[.-][0-9]{2}[.-](?:19|20)[0-9]{2}\b)"  # not in a link, nor a date
    r"(?P<phone>(?:\+[1-9]{1,3}(?: ?\(0\)| [1-9](?= ))?|\(?00?[1-9][0-9]*\)?)"
    r"(?:[ ./-]{0,2}\(?[0-9]{2,12}+\)?){1,8}+"
    r"|(?:1[ .-])?(?:\([0-9]{3}\) ?|[0-9]{3}[.-])[0-9]{3}[.-][0-9]{4})(?!\w)"
)
_STREET = (
    r"\b[0-9]{1,5}[a-z]?,? (?:[A-Z][\w'-]{1,30} ){1,3}(?:St|Street|Rd|Road|Ave|Avenue|Lane|Ln|Drive|Blvd)\b"
    r"(?:\.?,? [A-Z0-9][\w-]{0,30}){0,6}"
)
# In a rule, "3 Dirt Road" is more likely a part of the game than somebody's home.
_IN_RULES = re.compile(f"{_EMAIL}|{_PHONE}")
_ELSEWHERE = re.compile(f"{_EMAIL}|{_PHONE}|{_STREET}")
_PHONE_DIGITS = range(9, 16)
_HEADING = re.compile(
    r"\b(?:e ?mails?|mail|courriel|correo|\w*phone\w*|tel|t[eé]l[eé]f\w+|mobile?|cell|handy|fax|sms"
    r"|whats ?app|signal|telegram|discord|skype|facebook|instagram|twitter|contacts?|kontakt"
    r"|\w*add?ress\w*|addr|street|city|town|post(?:al)? ?code|zip(?: ?code)?|birth\w*|born|dob)\b"
)


def _is_detail(match: re.Match[str]) -> bool:
    return not match["phone"] or sum(map(str.isdigit, match[0])) in _PHONE_DIGITS


def has_contact(text: str) -> bool:
    return any(map(_is_detail, _ELSEWHERE.finditer(text)))


def without_contacts(text: str, path: str, line: int, findings: Findings, is_rules: bool = False) -> str:
    """The text with a mark in place of each contact detail. It starts on `line`, where each is reported."""

    def leave_out(match: re.Match[str]) -> str:
        if not _is_detail(match) or match[0].lower() in findings.public:
            return match[0]
        kind = "A phone number" if match["phone"] else "An address"
        cause, remedy = f"{kind} is on this line.", "If it is public, name it with --publish."
        findings.contacts.append(Problem(path, line + row, cause, remedy))
        return LEFT_OUT

    lines = text.split("\n")
    for row, each in enumerate(lines):
        lines[row] = (_IN_RULES if is_rules else _ELSEWHERE).sub(leave_out, each)
    return "\n".join(lines)


def public_text(file: Path, findings: Findings) -> str:
    """The text of a file of rules, without its contact details."""
    return without_contacts(read_text(file, findings), str(file), 1, findings, is_rules=True)


def is_contact_column(heading: str, cells: Collection[str]) -> bool:
    """Whether a roster's column is headed like contact details, or mostly holds them."""
    if _HEADING.search(re.sub(r"[\W_]+", " ", heading.lower())):
        # Small numbers under a heading such as "Signal" or "Contacts" belong to the game.
        return not cells or not all(re.fullmatch(r"-?[0-9]{1,3}", cell) for cell in cells)
    return 2 * sum(map(has_contact, cells)) > len(cells)


def are_bare_phone_numbers(cells: Collection[str]) -> bool:
    """Whether the cells are phone numbers as a spreadsheet leaves them, without their 0 or +."""
    digits = [re.sub("[ -]", "", cell) for cell in cells]
    return bool(cells) and all(re.fullmatch("[0-9]{9,13}(?<!000)", each) for each in digits)


def column_left_out(path: str, line: int, heading: str) -> Problem:
    remedy = f"If they are public, add --publish {shlex.quote(heading)}."
    return Problem(path, line, f"The column {quoted(heading)} holds contact details.", remedy)
