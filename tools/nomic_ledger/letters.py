"""Case, composition and kinds of characters as Unicode 14 has them, whichever Python is running.

Each Python release knows more characters than the last, so its own `lower` or `isalpha` could give one game
two results. Every function here gives what its namesake gives on Python 3.11. The tables are in
letters.json, which tests/language/write_letters.py wrote.
"""

import json
import re
import unicodedata
from bisect import bisect_right
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import TypedDict

UNASSIGNED = "Cn"


class _Tables(TypedDict):
    category_starts: list[int]  # the first code point of each run of one category
    categories: list[str]
    cases: dict[str, dict[str, str]]  # the characters that "lower", "upper" and "title" change
    properties: dict[str, list[int]]  # the code points at which a property turns on, off, on...


@cache
def _tables() -> _Tables:
    tables: _Tables = json.loads(Path(__file__).with_suffix(".json").read_bytes())
    return tables


@cache
def _case_table(case: str) -> dict[int, str]:
    return {ord(old): new for old, new in _tables()["cases"][case].items()}


def _has(name: str, character: str) -> bool:
    return bisect_right(_tables()["properties"][name], ord(character)) % 2 == 1


def category(character: str) -> str:
    """The two letters of a character's general category, such as "Lu"."""
    if character.isascii():
        return unicodedata.category(character)
    tables = _tables()
    return tables["categories"][bisect_right(tables["category_starts"], ord(character)) - 1]


def lower(text: str) -> str:
    if text.isascii():
        return text.lower()
    if "Σ" in text:
        text = re.sub("Σ", lambda sigma: "ς" if _ends_a_word(sigma.string, sigma.start()) else "Σ", text)
    return text.translate(_case_table("lower"))


def _ends_a_word(text: str, place: int) -> bool:
    """Whether the nearest letter before this place has a case, and the nearest after it has none."""

    def nearest_is_cased(places: range) -> bool:
        nearest = next((text[each] for each in places if not _has("case_ignorable", text[each])), " ")
        return _has("cased", nearest)

    return nearest_is_cased(range(place - 1, -1, -1)) and not nearest_is_cased(range(place + 1, len(text)))


def upper(text: str) -> str:
    return text.upper() if text.isascii() else text.translate(_case_table("upper"))


def capitalize(text: str) -> str:
    if text.isascii():
        return text.capitalize()
    return text[0].translate(_case_table("title")) + lower(text)[len(lower(text[0])) :]


def title(text: str) -> str:
    if text.isascii():
        return text.title()
    lowered, place, within_word, letters = lower(text), 0, False, []
    for character in text:
        small = lowered[place : place + len(lower(character))]
        letters.append(small if within_word else character.translate(_case_table("title")))
        place, within_word = place + len(small), _has("cased", character)
    return "".join(letters)


def nfc(text: str) -> str:
    """Text with each letter and its accents composed into one character, where there is one."""
    if text.isascii():
        return text
    # Unicode promises never to change how the characters that it has assigned compose.
    runs = groupby(text, key=lambda character: category(character) != UNASSIGNED)
    return "".join(
        unicodedata.normalize("NFC", "".join(run)) if known else "".join(run) for known, run in runs
    )


def is_alpha(text: str) -> bool:
    return text.isalpha() if text.isascii() else all(category(each)[0] == "L" for each in text)


def is_alnum(text: str) -> bool:
    return text.isalnum() if text.isascii() else all(category(each)[0] in "LN" for each in text)


def is_decimal(text: str) -> bool:
    return text.isdecimal() if text.isascii() else all(category(each) == "Nd" for each in text)


def is_identifier(text: str) -> bool:
    if text.isascii():
        return text.isidentifier()
    return _has("starts_name", text[0]) and all(_has("continues_name", each) for each in text[1:])


def masked(text: str) -> str:
    r"""Text of the same length in which U+FFFD stands for each character that Unicode 14 lacks.

    A pattern with \w, \d or \b matches this alike on every Python, and its places hold for the original.
    """
    if text.isascii():
        return text
    return "".join("\ufffd" if category(each) == UNASSIGNED else each for each in text)
