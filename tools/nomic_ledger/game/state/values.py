"""Between the values of rule code and the JSON that the state holds."""

from collections.abc import Mapping, MutableSequence
from fractions import Fraction
from typing import Any

from nomic_ledger.game.model.state import Stored
from nomic_ledger.game.state.errors import Unfit
from nomic_ledger.game.state.limits import MAX_STORED_DEPTH, MAX_TEXT, MAX_WHOLE
from nomic_ledger.language import Meter, Named, type_name
from nomic_ledger.moves import Raw

# A fraction is stored as {"numerator": 1, "denominator": 2}. So that no table can pass for one, a whole
# number under a table's own "denominator" is wrapped, as {WRAPPED: 2}.
WRAPPED = "\0"


def in_table(key: str, stored: Stored) -> Stored:
    """Returns a value as a table stores it under a key: wrapped, if the table could pass for a fraction."""
    if key == "denominator" and type(stored) is int:
        return {WRAPPED: stored}
    return stored


def exported(stored: Stored) -> Stored:
    """Returns a stored value as programs are given it, with no wrapped whole number."""
    if type(stored) is list:
        return [exported(item) for item in stored]
    if type(stored) is not dict:
        return stored
    number = as_number(stored)
    return number if type(number) is int else {key: exported(item) for key, item in stored.items()}


def stored_key(key: object) -> str:
    """Returns a table's key as text, as JSON needs. So `cases[1]` and `cases["1"]` are one entry."""
    if type(key) is str:
        return checked_text(key)
    if isinstance(key, Named):
        return str(key.key)
    if type(key) is int:
        return str(checked_whole(key))
    raise Unfit(f"A stored table's keys are text, whole numbers or records, not {type_name(key)}.")


def checked_whole(number: int) -> int:
    if abs(number) > MAX_WHOLE:
        raise Unfit(f"A stored number is at most {MAX_WHOLE:,}, above or below zero.")
    return number


def checked_text(text: str) -> str:
    if len(text) > MAX_TEXT:
        raise Unfit(f"Stored text is at most {MAX_TEXT:,} characters long.", "Shorten it.")
    return text


def to_stored(value: Any, meter: Meter, depth: int = 0) -> Stored:
    """Returns a copy of a value of rule code as JSON, and charges by its size."""
    meter.charge(10)
    if value is None or type(value) is bool:
        return value
    if type(value) is int:
        return checked_whole(value)
    if isinstance(value, str):
        meter.charge(len(value))
        return checked_text(value)
    if isinstance(value, int | Fraction):
        top, bottom = checked_whole(value.numerator), checked_whole(value.denominator)
        return top if bottom == 1 else {"numerator": top, "denominator": bottom}
    if isinstance(value, Named):
        return value.key
    if depth >= MAX_STORED_DEPTH:
        raise Unfit(f"Stored lists and tables nest at most {MAX_STORED_DEPTH} deep.")
    if isinstance(value, Mapping):
        meter.charge(len(value))
        table = {}
        for key in value:
            name = to_stored(stored_key(key), meter)
            table[name] = in_table(name, to_stored(value[key], meter, depth + 1))
        return table
    if isinstance(value, MutableSequence | tuple):
        return [to_stored(item, meter, depth + 1) for item in value]
    raise Unfit(f"The game cannot store {type_name(value)}.")


def as_number(stored: Stored) -> int | Fraction | None:
    """Returns the number that a stored value stands for, or None if it is no number."""
    if type(stored) is int:
        return stored
    if type(stored) is dict and len(stored) == 2:
        top, bottom = stored.get("numerator"), stored.get("denominator")
        if type(top) is int and type(bottom) is int and bottom > 1:
            return Fraction(top, bottom)
    if type(stored) is dict and len(stored) == 1 and type(whole := stored.get(WRAPPED)) is int:
        return whole
    return None


def is_table(stored: Stored) -> bool:
    """Returns whether a value is a table, and not a number that is stored as one."""
    return isinstance(stored, dict) and as_number(stored) is None


def stored_size(stored: Stored) -> int:
    """Returns about how many characters a value takes, as the limits count them."""
    if type(stored) is dict:
        return 2 + sum(len(key) + stored_size(item) for key, item in stored.items())
    if type(stored) is list:
        return 2 + sum(map(stored_size, stored))
    return 2 + len(stored) if type(stored) is str else 8


def to_raw(stored: Stored) -> Raw:
    """Returns the value as a move file would give it."""
    if (number := as_number(stored)) is not None:
        return str(number)
    if isinstance(stored, dict):
        return raw_values(stored)
    if isinstance(stored, list):
        return [to_raw(item) for item in stored]
    return "" if stored is None else str(stored).lower() if type(stored) is bool else str(stored)


def raw_values(values: Mapping[str, Stored]) -> dict[str, Raw]:
    """Returns some named values as a move file would give them."""
    return {name: to_raw(value) for name, value in values.items()}


def includes(whole: Mapping[str, Stored], part: Mapping[str, Stored]) -> bool:
    """Returns whether each value of `part` is in `whole`, under the same name."""
    return all(whole.get(name) == value for name, value in part.items())


def shown(stored: Stored) -> str:
    """Returns a stored value in a few plain words."""
    if type(stored) is str:
        return stored
    if stored is None:
        return "none"
    if type(stored) is bool:
        return "yes" if stored else "no"
    if (number := as_number(stored)) is not None:
        return _decimal(number)
    if isinstance(stored, dict):
        return ", ".join(f"{key}: {_shown_in_brackets(item)}" for key, item in stored.items()) or "none"
    return ", ".join(map(_shown_in_brackets, stored)) or "none"


def _shown_in_brackets(stored: Stored) -> str:
    is_group = stored and (isinstance(stored, list) or is_table(stored))
    return f"({shown(stored)})" if is_group else shown(stored)


def _decimal(number: int | Fraction) -> str:
    millionths = number * 1_000_000
    if number.denominator == 1 or millionths.denominator != 1:
        return str(number)
    whole, part = divmod(abs(int(millionths)), 1_000_000)
    return f"{'-' if number < 0 else ''}{whole}.{part:06}".rstrip("0")
