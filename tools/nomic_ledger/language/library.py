"""The built-in functions."""

import math
import re
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from .arithmetic import Operator, add, divide, floor_divide, numeric, power, remainder, settled
from .comparison import greater, less
from .containers import ABSENT, items_of, walk
from .errors import Misuse
from .functions import HostFunction, TypeFunction
from .meter import CHARACTERS_PER_STEP, FRACTION, SMALL, Meter
from .methods import mapped, new_dict, sorted_list
from .text import mention, repr_of, text_of
from .values import BOOL, CONTAINERS, DICT, INT, KINDS, LIST, RATIO, TEXT, TUPLE, bounded, type_name, whole

_WHOLE_NUMBER = re.compile(r"[-+]?[0-9]{1,309}")
_FRACTION = re.compile(r"([-+]?(?:[0-9]{1,309}|[0-9]{0,100}\.[0-9]{1,100}))(?:/([0-9]{1,309}))?")


def _len(meter: Meter, value: Any, /) -> int:
    kind = KINDS[type(value)]
    if kind not in CONTAINERS and kind is not TEXT:
        raise Misuse(f"{kind} has no length")
    return len(value)


def _lazy_range(meter: Meter, start: Any, stop: Any = ABSENT, step: Any = 1, /) -> range:
    if stop is ABSENT:
        start, stop = 0, start
    meter.charge(3)
    for bound in (start, stop, step):
        if abs(whole(bound, "each argument of range")) >= SMALL:
            raise Misuse("an argument of range is too large")
    if step == 0:
        raise Misuse("the step of a range cannot be 0")
    return range(start, stop, step)


def _range(meter: Meter, start: Any, stop: Any = ABSENT, step: Any = 1, /) -> list[int]:
    numbers = _lazy_range(meter, start, stop, step)
    # Not len(), which a 32-bit Python cannot give for a long range.
    meter.charge(max(0, -((numbers.start - numbers.stop) // numbers.step)))
    return list(numbers)


def _extreme(name: str, beats: Operator) -> Callable[..., Any]:
    def choose(meter: Meter, /, *values: Any, key: Any = None, default: Any = ABSENT) -> Any:
        if not values or (len(values) > 1 and default is not ABSENT):
            raise Misuse(f"{name} takes one list, with a default= if you like, or several values")
        items = items_of(values[0] if len(values) == 1 else values, meter)
        if not items:
            if default is ABSENT:
                raise Misuse(f"{name} of nothing has no answer; give it a default=")
            return default
        meter.charge(len(items))
        keys = mapped(key, items, meter)
        best = 0
        for place in range(1, len(keys)):
            if beats(keys[place], keys[best], meter):
                best = place
        return items[best]

    return choose


def _sum(meter: Meter, items: Any, /, start: Any = 0) -> Any:
    total = start
    for item in items_of(items, meter):
        total = add(total, item, meter)
    return total


def _any(meter: Meter, items: Any, /) -> bool:
    return any(items_of(items, meter))


def _all(meter: Meter, items: Any, /) -> bool:
    return all(items_of(items, meter))


def _next(meter: Meter, items: Any, default: Any = None, /) -> Any:
    raise Misuse("next takes a generator expression written in place, as in next((x for x in xs), None)")


def _enumerate(meter: Meter, items: Any, /, start: Any = 0) -> list[tuple[int, Any]]:
    start = bounded(start, "the start")
    listed = items_of(items, meter)
    meter.charge(2 + len(listed))
    return list(enumerate(listed, start))


def _zip(meter: Meter, /, *lists: Any) -> list[tuple[Any, ...]]:
    meter.charge(2 + 2 * len(lists))
    columns = [walk(column, meter) for column in lists]
    meter.charge(min(map(len, lists), default=0) * (1 + len(lists)))
    return list(zip(*columns, strict=False))


def _map(meter: Meter, function: Any, items: Any, /) -> list[Any]:
    if function is None:
        raise Misuse("map needs a function, not None")
    return mapped(function, items_of(items, meter), meter)


def _filter(meter: Meter, function: Any, items: Any, /) -> list[Any]:
    meter.charge(2)
    listed = items_of(items, meter)
    return [item for item, keep in zip(listed, mapped(function, listed, meter), strict=True) if keep]


def _round(meter: Meter, number: Any, /, ndigits: Any = None) -> Any:
    numeric(number, "round", meter)
    if ndigits is None:
        return round(number)
    if abs(whole(ndigits, "the number of places")) > 100:
        raise Misuse("round keeps at most 100 places")
    meter.charge(2 * FRACTION + abs(ndigits) // 4)
    return settled(round(number, ndigits))


def _spelled(text: str, pattern: re.Pattern[str], kind: str, meter: Meter) -> re.Match[str]:
    meter.charge(3 + 2 * len(text) // CHARACTERS_PER_STEP)
    match = pattern.fullmatch(text.strip())
    if match is None:
        raise Misuse(f"{mention(text, meter)} is not {kind}")
    return match


def _int(meter: Meter, value: Any = 0, /) -> Any:
    if isinstance(value, str):
        return settled(int(_spelled(value, _WHOLE_NUMBER, INT, meter)[0]))
    return math.trunc(numeric(value, "int", meter))


def _fraction(meter: Meter, value: Any, denominator: Any = 1, /) -> Any:
    if isinstance(value, str):
        above, below = _spelled(value, _FRACTION, "a number", meter).groups("1")
        meter.charge(FRACTION)
        value = divide(Fraction(above), int(below), meter)
    return divide(value, denominator, meter)


def _isinstance(meter: Meter, value: Any, kind: Any, /) -> bool:
    for choice in kind if isinstance(kind, tuple) else (kind,):
        meter.charge(1)
        if not isinstance(choice, TypeFunction):
            raise Misuse(f"isinstance needs a type such as int, str or list, not {type_name(choice)}")
        if KINDS[type(value)] in choice.kinds:
            return True
    return False


_FUNCTIONS: dict[str, Callable[..., Any]] = {
    "abs": lambda meter, number, /: abs(numeric(number, "abs", meter)),
    "all": _all,
    "any": _any,
    "ceil": lambda meter, number, /: math.ceil(numeric(number, "ceil", meter)),
    "divmod": lambda meter, a, b, /: (floor_divide(a, b, meter), remainder(a, b, meter)),
    "enumerate": _enumerate,
    "filter": _filter,
    "floor": lambda meter, number, /: math.floor(numeric(number, "floor", meter)),
    "isinstance": _isinstance,
    "len": _len,
    "map": _map,
    "max": _extreme("max", greater),
    "min": _extreme("min", less),
    "next": _next,
    "pow": lambda meter, base, exponent, /: power(base, exponent, meter),
    "range": _range,
    "repr": lambda meter, value, /: repr_of(value, meter),
    "reversed": lambda meter, items, /: items_of(items, meter)[::-1],
    "round": _round,
    "sorted": sorted_list,
    "sum": _sum,
    "zip": _zip,
}
_TYPE_FUNCTIONS = (
    TypeFunction("bool", lambda meter, value=False, /: bool(value), BOOL),
    TypeFunction("dict", new_dict, DICT),
    TypeFunction("fraction", _fraction, RATIO),
    TypeFunction("int", _int, INT, BOOL),
    TypeFunction("list", lambda meter, items=(), /: items_of(items, meter), LIST),
    TypeFunction("str", lambda meter, value="", /: text_of(value, meter), TEXT),
    TypeFunction("tuple", lambda meter, items=(), /: tuple(items_of(items, meter)), TUPLE),
)

BUILT_INS: dict[str, HostFunction] = {
    **{name: HostFunction(name, function) for name, function in _FUNCTIONS.items()},
    **{function.name: function for function in _TYPE_FUNCTIONS},
}
# Stands in for `range` at the head of a loop, where the numbers need not all exist at once.
LAZY_RANGE = HostFunction("range", _lazy_range)
