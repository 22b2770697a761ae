"""What a group calls a rule: a whole number, or a label such as `4E2`, `1-1`, `-7`, `AB1` or `2.3`."""

import re
from typing import TypeAlias

_DATE = r"[0-9]{4}-[0-9]{2}-[0-9]{2}|[0-9]{1,2}[.-][0-9]{1,2}[.-][0-9]{4}|[0-9]+(?:st|nd|rd|th|am|pm)\b"
LABEL = (
    rf"(?!{_DATE})(?-i:(?:-|[A-Z]{{1,3}}[.-]?)?[0-9]{{1,8}}"
    r"(?:(?:[.-]|[A-Z]{1,2})[0-9]{1,4}){0,4}(?:\.?[a-z]|[A-Z])?)"
)
# These are labels only after a word such as "Rule".
LETTERS = r"(?-i:(?:[IVXLC]{1,7}|[A-Z])(?:[.-][0-9]{1,4}){0,3})"
ODD = r"(?=[^\s:/]*[0-9])[^\s:/]{1,12}(?=:)|[^\x00-\x7f](?=:|$)"  # as in `Rule 3+i:`

LabelOrder: TypeAlias = tuple[tuple[int, str], ...]
_ROMAN = {"I": 1, "V": 5, "X": 10, "L": 50, "C": 100}


def number_of(label: str) -> int | None:
    return int(label) if re.fullmatch("[0-9]{1,8}", label) else None


def tidied(label: str) -> str:
    """Returns the label, without its leading zeros if it is a whole number."""
    number = number_of(label)
    return label if number is None else str(number)


def order_of(label: str) -> LabelOrder:
    """Returns a key that sorts labels as people do: 2 before 2.9, and that before 2.10."""
    parts = re.findall(r"^-[0-9]+|[0-9]+|[A-Za-z]+", label)
    return tuple((int(part), "") if part[-1].isdigit() else _order_of_letters(part) for part in parts)


def _order_of_letters(letters: str) -> tuple[int, str]:
    if not re.fullmatch("[IVX][IVXLC]*", letters):
        return 0, letters
    worths = [_ROMAN[letter] for letter in letters]
    pairs = zip(worths, [*worths[1:], 0], strict=True)
    return sum(-worth if worth < after else worth for worth, after in pairs), ""


def parent_of(label: str) -> str:
    """Returns the label that this one extends, as `2.3` extends `2` and `101a` extends `101`, or nothing."""
    extension = re.search(r"(?<=\w)[.-][0-9]+$|(?<=[0-9])\.?[a-z]$", label)
    return label[: extension.start()] if extension else ""


def depth_of(label: str) -> int:
    return len(re.findall(r"\w[.-](?=[0-9])", label))


def previous(label: str) -> str:
    """Returns the label that counts one less at its end, as `2.2` for `2.3`."""
    return re.sub("[0-9]+$", lambda last: str(int(last[0]) - 1), label)
