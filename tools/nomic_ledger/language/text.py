"""Values as text: str, repr and format specifications."""

import re
from fractions import Fraction
from typing import Any

from .errors import Misuse, shortened
from .meter import BITS_PER_STEP, CHARACTERS_PER_STEP, FRACTION, HOST_ACCESS, Meter
from .values import BOOL, DICT, FUNCTION, INT, KINDS, LIST, NONE, NUMBERS, RATIO, RECORD, TEXT, TUPLE, deeper

# Python's repr asks the Unicode database what is printable, so it differs between versions.
_ESCAPES = {code: repr(chr(code))[1:-1] for code in (*range(0x20), 0x5C, *range(0x7F, 0xA1), 0xAD)}
_ESCAPES_AND_QUOTE = {**_ESCAPES, ord("'"): "\\'"}
_SPECIFICATION = re.compile(
    r"(?:(?P<fill>.)?(?P<align>[<>^]))?(?P<sign>[-+ ])?(?P<zero>0)?(?P<width>[1-9][0-9]{0,2})?"
    r"(?P<group>[,_])?(?:\.(?P<places>[0-9]{1,2}))?(?P<style>[sdf%])?"
)


def text_of(value: Any, meter: Meter) -> str:
    """Returns what `str(value)` gives in rule code."""
    return value if type(value) is str else _written(value, meter, 0, quote=False)


def repr_of(value: Any, meter: Meter) -> str:
    return _written(value, meter, 0, quote=True)


def mention(value: Any, meter: Meter) -> str:
    """Returns a value's repr, cut short enough for a message."""
    return shortened(repr_of(value[:100] if type(value) is str else value, meter))


def joined(separator: str, parts: list[str], meter: Meter) -> str:
    meter.charge(1 + (sum(map(len, parts)) + len(separator) * len(parts)) // CHARACTERS_PER_STEP)
    return separator.join(parts)


def _written(value: Any, meter: Meter, depth: int, quote: bool = True) -> str:
    kind = KINDS[type(value)]
    if kind is INT:
        meter.charge(2 + value.bit_length() // BITS_PER_STEP)
        return str(value)
    if kind is TEXT:
        meter.charge(3 + len(value) // 2)
        return _quoted(value) if quote else str(value)
    if kind is RATIO:
        return f"{_written(value.numerator, meter, depth)}/{_written(value.denominator, meter, depth)}"
    if kind is RECORD:
        text = str(value)
        meter.charge(HOST_ACCESS + len(text) // CHARACTERS_PER_STEP)
        return text
    if kind is DICT:
        meter.charge(6 + 3 * len(value))
        depth = deeper(depth)
        pairs = [f"{_written(k, meter, depth)}: {_written(v, meter, depth)}" for k, v in value.items()]
        return f"{{{joined(', ', pairs, meter)}}}"
    if kind is LIST or kind is TUPLE:
        meter.charge(6 + len(value))
        depth = deeper(depth)
        inside = joined(", ", [_written(item, meter, depth) for item in value], meter)
        return f"[{inside}]" if kind is LIST else f"({inside},)" if len(value) == 1 else f"({inside})"
    meter.charge(2)
    if kind is NONE or kind is BOOL:
        return str(value)
    return f"<function {value.name}>" if kind is FUNCTION else f"<{kind}>"


def _quoted(text: str) -> str:
    if text.isascii():
        return str.__repr__(text)
    if "'" in text and '"' not in text:
        return f'"{text.translate(_ESCAPES)}"'
    return f"'{text.translate(_ESCAPES_AND_QUOTE)}'"


def formatted(value: Any, specification: str, meter: Meter) -> str:
    """Returns the text of `f"{value:specification}"`."""
    if not specification:
        return text_of(value, meter)
    parts = _SPECIFICATION.fullmatch(specification)
    if parts is None:
        raise Misuse(f"the format {mention(specification, meter)} is not known; try one like >8, +d or .2f")
    width = int(parts["width"] or 0)
    meter.charge(12 + width // CHARACTERS_PER_STEP)
    kind = KINDS[type(value)]
    fill = parts["fill"] or parts["zero"] or " "
    if kind in NUMBERS and parts["style"] != "s":
        align = parts["align"] or ">"
        sign = "-" if value < 0 else (parts["sign"] or "").strip("-")
        zeros = width - len(sign) if parts["zero"] and not parts["align"] else 0
        text = sign + _digits(abs(value), parts, zeros, meter)
    elif kind in NUMBERS or parts["sign"] or parts["group"] or parts["style"] not in (None, "s"):
        raise Misuse(f"the format {mention(specification, meter)} does not suit {kind}")
    else:
        align = parts["align"] or "<"
        text = text_of(value, meter)[: int(parts["places"]) if parts["places"] else None]
    padding = max(0, width - len(text))
    before = {"<": 0, ">": padding, "^": padding // 2}[align]
    return joined("", [fill * before, text, fill * (padding - before)], meter)


def _digits(size: int | Fraction, parts: re.Match[str], width: int, meter: Meter) -> str:
    """Returns a number without its sign, filled with zeros up to `width`."""
    style = parts["style"]
    bits = size.numerator.bit_length() + size.denominator.bit_length()
    meter.charge(bits // 8 + width // 4)
    if style in ("f", "%"):
        places = int(parts["places"] or 6)
        meter.charge(2 * FRACTION + places // 4)
        units, decimals = divmod(round(size * 10 ** (places + 2 * (style == "%"))), 10**places)
        tail = (f".{decimals:0{places}}" if places else "") + ("%" if style == "%" else "")
    elif parts["places"] or (style == "d" and size.denominator != 1):
        raise Misuse("to show decimal places or round a fraction, use a format like .2f or .0f")
    else:
        units, tail = size.numerator, f"/{size.denominator}" if size.denominator != 1 else ""
    return format(units, f"0{max(1, width - len(tail))}{parts['group'] or ''}d") + tail
