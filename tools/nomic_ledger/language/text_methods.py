"""The methods of text. None of them depends on the Unicode version of the Python that runs it."""

from collections.abc import Callable
from typing import Any
from unicodedata import ucd_3_2_0

from .comparison import charge_search
from .containers import items_of
from .errors import Misuse
from .meter import CHARACTERS_PER_STEP, SMALL, Meter
from .text import joined, mention
from .values import textual, whole

# Latin, Greek and Cyrillic letters whose capitals Unicode has settled.
_CASED = (*range(0x180), *range(0x386, 0x3CF), *range(0x400, 0x460))
_LOWER = {code: chr(code).lower() for code in _CASED if chr(code).lower() != chr(code)}
_UPPER = {code: chr(code).upper() for code in _CASED if chr(code).upper() != chr(code)}


def _charge_copy(length: int, meter: Meter) -> None:
    meter.charge(1 + length // CHARACTERS_PER_STEP)


def _bounded(value: Any, role: str) -> int:
    if abs(whole(value, role)) >= SMALL:
        raise Misuse(f"{role} is too large")
    return int(value)


def _recasing(of_ascii: Callable[[str], str], table: dict[int, str]) -> Callable[..., str]:
    def recase(meter: Meter, text: str, /) -> str:
        if text.isascii():
            _charge_copy(len(text), meter)
            return of_ascii(text)
        meter.charge(1 + len(text) // 2)
        return text.translate(table)

    return recase


_lower = _recasing(str.lower, _LOWER)
_upper = _recasing(str.upper, _UPPER)


def _capitalize(meter: Meter, text: str, /) -> str:
    return _upper(meter, text[:1]) + _lower(meter, text[1:])


def _title(meter: Meter, text: str, /) -> str:
    meter.charge(1 + 2 * len(text))
    letters = []
    within_word = False
    for letter in text:
        code = ord(letter)
        letters.append((_LOWER if within_word else _UPPER).get(code, letter))
        within_word = code in _LOWER or code in _UPPER
    return "".join(letters)


def _islower(meter: Meter, text: str, /) -> bool:
    return _lower(meter, text) == text != _upper(meter, text)


def _isupper(meter: Meter, text: str, /) -> bool:
    return _upper(meter, text) == text != _lower(meter, text)


def _is_letter(character: str) -> bool:
    return ucd_3_2_0.category(character)[0] == "L"


def _made_of(test: Callable[[str], bool]) -> Callable[..., bool]:
    def check(meter: Meter, text: str, /) -> bool:
        meter.charge(1 + 2 * len(text))
        return bool(text) and all(map(test, text))

    return check


def _stripping(strip: Callable[[str, str | None], str]) -> Callable[..., str]:
    def method(meter: Meter, text: str, characters: Any = None, /) -> str:
        listed = "" if characters is None else textual(characters, "what to strip")
        _charge_copy(len(listed), meter)
        charge_search(text, listed, meter)
        return strip(text, characters)

    return method


def _splitting(split: Callable[[str, str | None, int], list[str]]) -> Callable[..., list[str]]:
    def method(meter: Meter, text: str, /, sep: Any = None, maxsplit: Any = -1) -> list[str]:
        if sep is None:
            meter.charge(2 + len(text) // 2)
        else:
            charge_search(text, _separator(sep), meter)
            meter.charge(2 + text.count(sep) + len(text) // CHARACTERS_PER_STEP)
        return split(text, sep, _bounded(maxsplit, "maxsplit"))

    return method


def _separator(value: Any) -> str:
    if not textual(value, "a separator"):
        raise Misuse("a separator cannot be empty")
    return str(value)


def _splitlines(meter: Meter, text: str, /) -> list[str]:
    meter.charge(2 + len(text) // 2)
    return text.splitlines()


def _partitioning(partition: Callable[[str, str], Any]) -> Callable[..., Any]:
    def method(meter: Meter, text: str, separator: Any, /) -> Any:
        charge_search(text, _separator(separator), meter)
        meter.charge(2)
        return partition(text, separator)

    return method


def _join(meter: Meter, text: str, items: Any, /) -> str:
    parts = items_of(items, meter)
    for part in parts:
        textual(part, "each item to join")
    return joined(text, parts, meter)


def _replace(meter: Meter, text: str, old: Any, new: Any, count: Any = -1, /) -> str:
    charge_search(text, textual(old, "what to replace"), meter)
    times, limit = text.count(old), _bounded(count, "the count")
    times = times if limit < 0 else min(times, limit)
    _charge_copy(len(text) + times * (2 + len(textual(new, "the replacement"))), meter)
    return text.replace(old, new, times)


def _searching(search: Callable[..., int], insist: bool = False) -> Callable[..., int]:
    def method(meter: Meter, text: str, part: Any, start: Any = 0, end: Any = SMALL - 1, /) -> int:
        charge_search(text, textual(part, "what is looked for in text"), meter)
        found = search(text, part, _bounded(start, "the start"), _bounded(end, "the end"))
        if insist and found < 0:
            raise Misuse(f"the text does not contain {mention(part, meter)}")
        return found

    return method


def _matching(matches: Callable[[str, str], bool]) -> Callable[..., bool]:
    def method(meter: Meter, text: str, part: Any, /) -> bool:
        for choice in part if isinstance(part, tuple) else (part,):
            _charge_copy(len(textual(choice, "what is looked for in text")), meter)
            if matches(text, choice):
                return True
        return False

    return method


def _removing(remove: Callable[[str, str], str]) -> Callable[..., str]:
    def method(meter: Meter, text: str, part: Any, /) -> str:
        _charge_copy(len(text), meter)
        return remove(text, textual(part, "what to remove"))

    return method


def _padding(pad: Callable[[str, int, str], str]) -> Callable[..., str]:
    def method(meter: Meter, text: str, width: Any, fill: Any = " ", /) -> str:
        _charge_copy(max(len(text), _bounded(width, "the width")), meter)
        if len(textual(fill, "the fill")) != 1:
            raise Misuse("the fill must be one character")
        return pad(text, width, fill)

    return method


def _zfill(meter: Meter, text: str, width: Any, /) -> str:
    _charge_copy(max(len(text), _bounded(width, "the width")), meter)
    return text.zfill(width)


TEXT_METHODS: dict[str, Callable[..., Any]] = {
    "capitalize": _capitalize,
    "center": _padding(str.center),
    "count": _searching(str.count),
    "endswith": _matching(str.endswith),
    "find": _searching(str.find),
    "index": _searching(str.find, insist=True),
    "isalnum": _made_of(lambda character: "0" <= character <= "9" or _is_letter(character)),
    "isalpha": _made_of(_is_letter),
    "isdigit": _made_of(lambda character: "0" <= character <= "9"),
    "islower": _islower,
    "isspace": _made_of(str.isspace),
    "isupper": _isupper,
    "join": _join,
    "ljust": _padding(str.ljust),
    "lower": _lower,
    "lstrip": _stripping(str.lstrip),
    "partition": _partitioning(str.partition),
    "removeprefix": _removing(str.removeprefix),
    "removesuffix": _removing(str.removesuffix),
    "replace": _replace,
    "rfind": _searching(str.rfind),
    "rjust": _padding(str.rjust),
    "rpartition": _partitioning(str.rpartition),
    "rsplit": _splitting(str.rsplit),
    "rstrip": _stripping(str.rstrip),
    "split": _splitting(str.split),
    "splitlines": _splitlines,
    "startswith": _matching(str.startswith),
    "strip": _stripping(str.strip),
    "title": _title,
    "upper": _upper,
    "zfill": _zfill,
}
