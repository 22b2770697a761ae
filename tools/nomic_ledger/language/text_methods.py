"""The methods of text. None of them depends on the Unicode version of the Python that runs it."""

from collections.abc import Callable
from typing import Any

from nomic_ledger import letters

from .comparison import charge_search
from .containers import items_of
from .errors import Misuse
from .meter import CHARACTERS_PER_STEP, SMALL, Meter
from .text import joined, mention
from .values import bounded, textual

_SLOW_LETTER = 10  # steps for each character, where its new case can depend on its neighbours
_LONGEST = (1 << 31) - 1  # longer than any text, and a size that a 32-bit Python accepts


def _charge_copy(length: int, meter: Meter) -> None:
    meter.charge(1 + length // CHARACTERS_PER_STEP)


def _size(value: Any, role: str) -> int:
    return max(-1, min(bounded(value, role), _LONGEST))


def _charge_recasing(text: str, meter: Meter) -> None:
    if text.isascii():
        _charge_copy(len(text), meter)
    else:
        meter.charge(1 + (_SLOW_LETTER * len(text) if "Σ" in text else len(text) // 2))


def _recasing(recase: Callable[[str], str]) -> Callable[..., str]:
    def method(meter: Meter, text: str, /) -> str:
        _charge_recasing(text, meter)
        return recase(text)

    return method


_lower = _recasing(letters.lower)
_upper = _recasing(letters.upper)


def _capitalize(meter: Meter, text: str, /) -> str:
    _charge_recasing(text[:1], meter)
    _charge_recasing(text[1:], meter)
    return letters.capitalize(text)


def _title(meter: Meter, text: str, /) -> str:
    meter.charge(1 + 2 * len(text))
    meter.charge(0 if text.isascii() else _SLOW_LETTER * len(text))
    return letters.title(text)


def _islower(meter: Meter, text: str, /) -> bool:
    return _lower(meter, text) == text != _upper(meter, text)


def _isupper(meter: Meter, text: str, /) -> bool:
    return _upper(meter, text) == text != _lower(meter, text)


def _made_of(digits: bool, words: bool) -> Callable[..., bool]:
    """Returns a test that text is not empty, and holds only the digits 0 to 9, or letters, or either."""

    def check(meter: Meter, text: str, /) -> bool:
        meter.charge(1 + 2 * len(text))
        rest = "".join(set(text).difference("0123456789" if digits else ""))
        if not rest:
            return bool(text)
        return words and letters.is_alpha(rest)

    return check


def _isspace(meter: Meter, text: str, /) -> bool:
    meter.charge(1 + 2 * len(text))
    return text.isspace()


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
        return split(text, sep, _size(maxsplit, "maxsplit"))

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
    times, limit = text.count(old), bounded(count, "the count")
    times = times if limit < 0 else min(times, limit)
    _charge_copy(len(text) + times * (2 + len(textual(new, "the replacement"))), meter)
    return text.replace(old, new, times)


def _searching(search: Callable[..., int], insist: bool = False) -> Callable[..., int]:
    def method(meter: Meter, text: str, part: Any, start: Any = 0, end: Any = SMALL - 1, /) -> int:
        charge_search(text, textual(part, "what is looked for in text"), meter)
        found = search(text, part, bounded(start, "the start"), bounded(end, "the end"))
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
        _charge_copy(max(len(text), bounded(width, "the width")), meter)
        if len(textual(fill, "the fill")) != 1:
            raise Misuse("the fill must be one character")
        return pad(text, max(width, 0), fill)

    return method


def _zfill(meter: Meter, text: str, width: Any, /) -> str:
    _charge_copy(max(len(text), bounded(width, "the width")), meter)
    return text.zfill(max(width, 0))


TEXT_METHODS: dict[str, Callable[..., Any]] = {
    "capitalize": _capitalize,
    "center": _padding(str.center),
    "count": _searching(str.count),
    "endswith": _matching(str.endswith),
    "find": _searching(str.find),
    "index": _searching(str.find, insist=True),
    "isalnum": _made_of(digits=True, words=True),
    "isalpha": _made_of(digits=False, words=True),
    "isdigit": _made_of(digits=True, words=False),
    "islower": _islower,
    "isspace": _isspace,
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
