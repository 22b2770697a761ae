"""The arithmetic operators: exact, bounded, and charged by size."""

import operator
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from .containers import extend, items_of, refill, update
from .errors import Misuse
from .meter import BITS_PER_STEP, CHARACTERS_PER_STEP, FRACTION, MAX_BITS, SMALL, Meter
from .values import DICT, KINDS, LIST, NUMBERS, SEQUENCES, TEXT, TUPLE, WHOLE, check_changeable, type_name

Operator = Callable[[Any, Any, Meter], Any]

_TOO_LARGE = f"this number is too large: the limit is {MAX_BITS} bits, about 300 digits"
_BY_ZERO = "cannot divide by zero"


def _bits(number: int | Fraction) -> int:
    return max(number.numerator.bit_length(), number.denominator.bit_length())


def charge_number(number: int | Fraction, meter: Meter) -> None:
    """Charges for one operand of a calculation that is not on small whole numbers."""
    if isinstance(number, int):
        meter.charge(2 + number.bit_length() // BITS_PER_STEP)
    else:
        meter.charge(FRACTION + 4 * (_bits(number) // BITS_PER_STEP))


def settled(number: int | Fraction) -> int | Fraction:
    """Returns a result as rule code holds it, an int when it is whole. Raises Misuse past the limit."""
    if _bits(number) > MAX_BITS:
        raise Misuse(_TOO_LARGE)
    return number.numerator if number.denominator == 1 else number


def _calculate(symbol: str, operation: Callable[[Any, Any], Any], left: Any, right: Any, meter: Meter) -> Any:
    _charge_operands(symbol, left, right, meter)
    try:
        return settled(operation(left, right))
    except ZeroDivisionError:
        raise Misuse(_BY_ZERO) from None


def _charge_operands(symbol: str, left: Any, right: Any, meter: Meter) -> None:
    kinds = KINDS[type(left)], KINDS[type(right)]
    if not NUMBERS.issuperset(kinds):
        hint = "; to put values into text, use an f-string" if TEXT in kinds and symbol in "+%" else ""
        raise Misuse(f"cannot use {symbol} on {kinds[0]} and {kinds[1]}{hint}")
    charge_number(left, meter)
    charge_number(right, meter)


def add(left: Any, right: Any, meter: Meter) -> Any:
    if type(left) is int and type(right) is int and -SMALL < (total := left + right) < SMALL:
        return total
    kind = KINDS[type(left)]
    if kind is KINDS[type(right)]:
        if kind is TEXT:
            meter.charge(1 + (len(left) + len(right)) // CHARACTERS_PER_STEP)
            return left + right
        if kind is LIST or kind is TUPLE:
            items = items_of(left, meter) + items_of(right, meter)
            return items if kind is LIST else tuple(items)
    return _calculate("+", operator.add, left, right, meter)


def subtract(left: Any, right: Any, meter: Meter) -> Any:
    if type(left) is int and type(right) is int and -SMALL < (difference := left - right) < SMALL:
        return difference
    return _calculate("-", operator.sub, left, right, meter)


def multiply(left: Any, right: Any, meter: Meter) -> Any:
    if type(left) is int and type(right) is int and -SMALL < (product := left * right) < SMALL:
        return product
    if KINDS[type(left)] in SEQUENCES and KINDS[type(right)] in WHOLE:
        return _repeat(left, right, meter)
    if KINDS[type(left)] in WHOLE and KINDS[type(right)] in SEQUENCES:
        return _repeat(right, left, meter)
    return _calculate("*", operator.mul, left, right, meter)


def _repeat(sequence: Any, times: int, meter: Meter) -> Any:
    times = max(times, 0) if sequence else 0
    kind = KINDS[type(sequence)]
    meter.charge(2 + len(sequence) * times // (CHARACTERS_PER_STEP if kind is TEXT else 1))
    if kind is TEXT:
        return sequence * times
    items = items_of(sequence, meter) * times
    return items if kind is LIST else tuple(items)


def divide(left: Any, right: Any, meter: Meter) -> Any:
    meter.charge(FRACTION // 2)
    return _calculate("/", Fraction, left, right, meter)


def floor_divide(left: Any, right: Any, meter: Meter) -> Any:
    if type(left) is int and type(right) is int and -SMALL < left < SMALL and 0 < right < SMALL:
        return left // right
    return _calculate("//", operator.floordiv, left, right, meter)


def remainder(left: Any, right: Any, meter: Meter) -> Any:
    if type(left) is int and type(right) is int and -SMALL < left < SMALL and 0 < right < SMALL:
        return left % right
    return _calculate("%", operator.mod, left, right, meter)


def power(base: Any, exponent: Any, meter: Meter) -> Any:
    _charge_operands("**", base, exponent, meter)
    if not isinstance(exponent, int):
        raise Misuse("an exponent must be a whole number, or the result would not be exact")
    if base == 0 and exponent < 0:
        raise Misuse(_BY_ZERO)
    least_bits = (_bits(base) - 1) * abs(exponent)
    if least_bits > MAX_BITS:
        raise Misuse(_TOO_LARGE)
    meter.charge(FRACTION + least_bits // BITS_PER_STEP + exponent.bit_length() // 4)
    return settled((Fraction(base) if exponent < 0 else base) ** exponent)


def merge(left: Any, right: Any, meter: Meter) -> Any:
    _check_dicts(left, right)
    merged: dict[Any, Any] = {}
    update(merged, left, meter)
    update(merged, right, meter)
    return merged


def _check_dicts(left: Any, right: Any) -> None:
    if KINDS[type(left)] is not DICT or KINDS[type(right)] is not DICT:
        raise Misuse(f"| merges two dicts, not {type_name(left)} and {type_name(right)}; did you mean or?")


def add_in_place(left: Any, right: Any, meter: Meter) -> Any:
    if KINDS[type(left)] is not LIST:
        return add(left, right, meter)
    extend(left, right, meter)
    return left


def multiply_in_place(left: Any, right: Any, meter: Meter) -> Any:
    product = multiply(left, right, meter)
    if KINDS[type(left)] is not LIST:
        return product
    check_changeable(left)
    refill(left, product, meter)
    return left


def merge_in_place(left: Any, right: Any, meter: Meter) -> Any:
    _check_dicts(left, right)
    check_changeable(left)
    update(left, right, meter)
    return left


def numeric(value: Any, role: str, meter: Meter) -> Any:
    """Checks and charges for the one operand of a sign or a built-in."""
    if type(value) is not int or not -SMALL < value < SMALL:
        if KINDS[type(value)] not in NUMBERS:
            raise Misuse(f"{role} needs a number, not {type_name(value)}")
        charge_number(value, meter)
    return value
