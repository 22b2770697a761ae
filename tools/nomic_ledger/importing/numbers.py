"""Numbers as spreadsheets write them, with either a point or a comma for decimals."""

import re
from decimal import Decimal

_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF1A)}
_PLAIN_SIGNS = _FULL_WIDTH | {0x2212: ord("-"), 0x2013: ord("-")}
_NEGATIVE = re.compile(r"\((.+)\)|(.+)-")
_GROUPING = re.compile(r"(?<=[0-9])[ '\u2019](?=[0-9]{3}(?![0-9]))")
_EXPONENT = re.compile(r"[-+]?[0-9](?:[.,][0-9]{1,15})?[eE][-+]?0?[0-9]")
_FRACTION = re.compile(r"[-+]?[0-9]{1,18}/[1-9][0-9]{0,17}")


def possible_values(cell: str) -> dict[str, str]:
    """Returns the plain number that a cell holds, for each decimal mark under which it is one."""
    text = _GROUPING.sub("", cell.translate(_PLAIN_SIGNS))
    if negative := _NEGATIVE.fullmatch(text):
        text = f"-{negative[1] or negative[2]}"
    if _EXPONENT.fullmatch(text):
        return dict.fromkeys(".,", f"{Decimal(text.replace(',', '.')).normalize():f}")
    if _FRACTION.fullmatch(text):
        return {".": text, ",": text}
    found = {}
    for mark, group in (".,", ",."):
        whole = rf"[0-9]{{1,18}}|[1-9][0-9]{{0,2}}(?:[{group}][0-9]{{3}}){{1,5}}"
        if match := re.fullmatch(rf"([-+]?)({whole})?(?:[{mark}]([0-9]{{1,18}}))?", text):
            sign, digits, decimals = match[1].strip("+"), match[2] or "", (match[3] or "").rstrip("0")
            if digits or match[3]:
                found[mark] = f"{sign}{int(digits.replace(group, '') or 0)}.{decimals}".rstrip(".")
    return found


def decimal_mark(cells: list[str]) -> str | None:
    """Returns the mark that a column's numbers show it to use, if they show one."""
    shown = {next(iter(found)) for cell in cells if len(found := possible_values(cell)) == 1}
    return shown.pop() if len(shown) == 1 else None


def without_unit(cell: str, heading: str) -> str:
    """Returns a number without its unit: a currency's sign, `%`, points, or its column's heading."""
    unit = rf"(?:pts?\.?|points?|%|{re.escape(heading.removesuffix('s'))}s?)$"
    bare = re.sub(rf"(?i) ?[$€£¥] ?|(?<=[0-9]) ?{unit}|^'", "", cell)
    return bare if possible_values(bare) else cell
