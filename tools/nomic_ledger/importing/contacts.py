"""Find contact details, so that an import can leave them out of a game that everyone can read."""

import re
import shlex
from collections.abc import Collection
from pathlib import Path

from nomic_ledger.game.state.errors import quoted
from nomic_ledger.importing.columns import player_rank
from nomic_ledger.importing.formats import read_text, with_markdown_tables
from nomic_ledger.importing.formats.sheets import markdown_sheets, markdown_table, without_markup
from nomic_ledger.importing.model import Findings, Sheet

LEFT_OUT = "(left out)"

_AT = r"(?:@|%40| ?[\[(]at[\])] ?)"
_DOT = r"(?:\.| ?[\[(]dot[\])] ?)"
_EMAIL = rf"(?<![\w.+-])[\w.+-]{{1,64}}{_AT}(?:[\w-]{{1,63}}{_DOT}){{1,6}}[^\W\d_]{{2,24}}"
_PHONE = (
    r"(?<![\w/=.,#-])(?<![0-9] )(?![0-9]{2}[.-][0-9]{2}[.-](?:19|20)[0-9]{2}\b)"  # not in a link, nor a date
    r"(?P<phone>(?:\+[1-9]{1,3}(?: ?\(0\)| [1-9](?= ))?|\(?00?[1-9][0-9]*\)?)"
    r"(?:[ ./-]{0,2}\(?[0-9]{2,12}+\)?){1,8}+"
    r"|(?:1[ .-])?(?:\([0-9]{3}\) ?|[0-9]{3}[ .-])[0-9]{3}[ .-][0-9]{4})(?!\w)"
)
_STREET = (
    r"\b[0-9]{1,5}[a-z]?,? (?:[A-Z][\w'-]{1,30} ){1,3}"
    r"(?:St|Street|Rd|Road|Ave|Avenue|Lane|Ln|Drive|Blvd|Way|Court|Close|Place|Crescent|Terrace)\b"
    r"(?:\.?,? [A-Z0-9][\w-]{0,30}){0,6}"
)
_LOCAL_PHONE = (
    r"(?<![\w/=.,#-])(?<![0-9] )"
    r"(?P<local>[0-9]{3}-[0-9]{4}|[0-9]{4} [0-9]{6}|[0-9]{10,12}(?<!000))(?![\w-]| [0-9])"
)
# In a rule, "3 Dirt Road" or "500-1000" is more likely a part of the game.
_IN_RULES = re.compile(f"{_EMAIL}|{_PHONE}")
_ELSEWHERE = re.compile(f"{_EMAIL}|{_PHONE}|{_LOCAL_PHONE}|{_STREET}")
_DATE = r"[0-9]{4}-[0-9]{2}-|[0-9]{2}-[0-9]{2}-[0-9]{4}"
_PHONE_DIGITS = range(9, 16)
_HEADING = re.compile(
    r"\b(?:e ?mails?|mail|courriel|correo|\w*phone\w*|tel|t[eé]l[eé]f\w+|mobile?|cell|handy|fax|sms"
    r"|whats ?app|signal|telegram|discord|skype|facebook|instagram|twitter|contacts?|kontakt"
    r"|\w*add?ress\w*|addr|home|street|city|town|post(?:al)? ?code|zip(?: ?code)?|birth\w*|born|dob)\b"
)


def _is_detail(match: re.Match[str]) -> bool:
    return not match["phone"] or sum(map(str.isdigit, match[0])) in _PHONE_DIGITS


def has_contact(text: str) -> bool:
    return any(map(_is_detail, _ELSEWHERE.finditer(text)))


def without_contacts(text: str, path: str, line: int, findings: Findings, is_rules: bool = False) -> str:
    """Replaces each contact detail with a mark, and reports it. The text starts on `line`."""

    def leave_out(match: re.Match[str]) -> str:
        if not _is_detail(match) or match[0].lower() in findings.public:
            return match[0]
        kind = "A phone number" if match.lastgroup else "An address"
        cause, remedy = f"{kind} is on this line.", "If it is public, name it with --publish."
        findings.contact(path, line + row, cause, remedy)
        return LEFT_OUT

    lines = text.split("\n")
    for row, each in enumerate(lines):
        lines[row] = (_IN_RULES if is_rules else _ELSEWHERE).sub(leave_out, each)
    return "\n".join(lines)


def public_text(file: Path, findings: Findings) -> str:
    """Reads a file of rules without its contact details, even those in a table of players."""
    text = with_markdown_tables(file, read_text(file, findings))
    lines = text.split("\n")
    for sheet in markdown_sheets(str(file), text)[0]:
        if private := _private_columns(sheet, findings):
            for row in sheet.rows[1:]:
                cells = [LEFT_OUT if index in private else cell for index, cell in enumerate(row.cells)]
                lines[row.line - 1] = markdown_table([cells])[0]
    return without_contacts("\n".join(lines), str(file), 1, findings, is_rules=True)


def _private_columns(sheet: Sheet, findings: Findings) -> list[int]:
    """Returns the columns of contact details in a table of players, each of which is reported."""
    headings = [without_markup(cell) for row in sheet.rows[:1] for cell in row.cells]
    if all(player_rank(heading) is None for heading in headings):
        return []
    private = []
    for index, heading in enumerate(headings):
        cells = [cell for row in sheet.rows[1:] for cell in row.cells[index : index + 1] if cell]
        if cells and is_left_out(heading, cells, sheet.path, sheet.rows[0].line, findings):
            private.append(index)
    return private


def is_left_out(heading: str, cells: Collection[str], path: str, line: int, findings: Findings) -> bool:
    """Returns whether a column holds contact details that the host has not made public, and reports it."""
    if heading.lower() in findings.public or not _is_contact_column(heading, cells):
        return False
    if cells:
        remedy = f"If they are public, add --publish {shlex.quote(heading)}."
        findings.contact(path, line, f"The column {quoted(heading)} holds contact details.", remedy)
    return True


def _is_contact_column(heading: str, cells: Collection[str]) -> bool:
    """Returns whether a roster's column is headed like contact details, or mostly holds them."""
    if _HEADING.search(re.sub(r"[\W_]+", " ", heading.lower())):
        # Small numbers under a heading such as "Signal" or "Contacts" belong to the game.
        return not cells or not all(re.fullmatch(r"-?[0-9]{1,3}", cell) for cell in cells)
    # A spreadsheet takes a phone number for a number, and drops its 0 or +.
    digits = [re.sub("[ -]", "", cell) for cell in cells if not re.match(_DATE, cell)]
    bare = [each for each in digits if re.fullmatch("[0-9]{7,13}(?<!000)", each)]
    are_bare_phones = 2 * len(bare) > len(cells) and any(len(each) > 8 for each in bare)
    return 2 * sum(map(has_contact, cells)) > len(cells) or are_bare_phones
