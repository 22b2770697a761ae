"""What a dot reaches: the methods of lists, tuples and dicts, and the fields of records."""

from collections.abc import Callable
from typing import Any

from .comparison import equal, find, in_order
from .containers import (
    ABSENT,
    charge_key,
    charge_shift,
    extend,
    items_of,
    pairs_of,
    position,
    put,
    refill,
    remove_key,
    update,
)
from .errors import Misuse, suggestion
from .functions import BoundMethod, HostFunction, Method, TypeFunction, invocable
from .meter import CALL, Meter
from .text import mention
from .text_methods import TEXT_METHODS
from .values import DICT, KINDS, LIST, NUMBERS, TEXT, TUPLE, HostObject, check_changeable, type_name, whole


def mapped(function: Any, items: list[Any], meter: Meter) -> list[Any]:
    """Returns the result of a function such as `key=` for each item; for None, the items themselves."""
    if function is None:
        return items
    invoke = invocable(function).invoke
    meter.charge((CALL + 1) * len(items))
    return [invoke(meter, (item,)) for item in items]


def sorted_list(meter: Meter, items: Any, /, *, key: Any = None, reverse: Any = False) -> list[Any]:
    listed = items_of(items, meter)
    return in_order(listed, mapped(key, listed, meter), bool(reverse), meter)


def new_dict(meter: Meter, source: Any = ABSENT, /, **entries: Any) -> dict[Any, Any]:
    made: dict[Any, Any] = {}
    _update(meter, made, source, **entries)
    return made


def _append(meter: Meter, sequence: Any, item: Any, /) -> None:
    check_changeable(sequence)
    sequence.append(item)


def _extend(meter: Meter, sequence: Any, items: Any, /) -> None:
    extend(sequence, items, meter)


def _insert(meter: Meter, sequence: Any, index: Any, item: Any, /) -> None:
    check_changeable(sequence)
    size = len(sequence)
    place = max(0, index + size) if whole(index, "an index") < 0 else min(int(index), size)
    charge_shift(sequence, place, meter)
    sequence.insert(place, item)


def _pop_item(meter: Meter, sequence: Any, index: Any = -1, /) -> Any:
    check_changeable(sequence)
    place = position(sequence, index)
    charge_shift(sequence, place, meter)
    return sequence.pop(place)


def _index(meter: Meter, sequence: Any, item: Any, /) -> int:
    place = find(sequence, item, meter)
    if place < 0:
        raise Misuse(f"there is no item {mention(item, meter)} here")
    return place


def _remove(meter: Meter, sequence: Any, item: Any, /) -> None:
    _pop_item(meter, sequence, _index(meter, sequence, item))


def _count(meter: Meter, sequence: Any, item: Any, /) -> int:
    meter.charge(2 + len(sequence))
    return sum(equal(candidate, item, meter) for candidate in items_of(sequence, meter))


def _sort(meter: Meter, sequence: Any, /, *, key: Any = None, reverse: Any = False) -> None:
    check_changeable(sequence)
    refill(sequence, sorted_list(meter, sequence, key=key, reverse=reverse), meter)


def _reverse(meter: Meter, sequence: Any, /) -> None:
    check_changeable(sequence)
    refill(sequence, items_of(sequence, meter)[::-1], meter)


def _clear(meter: Meter, container: Any, /) -> None:
    check_changeable(container)
    meter.charge(len(container))
    container.clear()


def _listed(meter: Meter, container: Any, /) -> list[Any]:
    return items_of(container, meter)


def _get(meter: Meter, mapping: Any, key: Any, /, default: Any = None) -> Any:
    charge_key(mapping, key, meter)
    return mapping.get(key, default)


def _setdefault(meter: Meter, mapping: Any, key: Any, /, default: Any = None) -> Any:
    charge_key(mapping, key, meter)
    if key not in mapping:
        check_changeable(mapping)
        put(mapping, key, default, meter)
    return mapping[key]  # read back, since a live view stores a copy


def _pop_key(meter: Meter, mapping: Any, key: Any, /, default: Any = ABSENT) -> Any:
    return remove_key(mapping, key, meter, default)


def _update(meter: Meter, mapping: Any, source: Any = ABSENT, /, **entries: Any) -> None:
    check_changeable(mapping)
    if source is not ABSENT:
        update(mapping, source, meter)
    if entries:
        update(mapping, entries, meter)


def _table(functions: dict[str, Callable[..., Any]]) -> dict[str, Method]:
    return {name: Method(name, function) for name, function in functions.items()}


METHODS = {
    TEXT: _table(TEXT_METHODS),
    TUPLE: _table({"count": _count, "index": _index}),
    LIST: _table(
        {
            "append": _append,
            "clear": _clear,
            "copy": _listed,
            "count": _count,
            "extend": _extend,
            "index": _index,
            "insert": _insert,
            "pop": _pop_item,
            "remove": _remove,
            "reverse": _reverse,
            "sort": _sort,
        }
    ),
    DICT: _table(
        {
            "clear": _clear,
            "copy": lambda meter, mapping, /: new_dict(meter, mapping),
            "get": _get,
            "items": lambda meter, mapping, /: pairs_of(mapping, meter),
            "keys": _listed,
            "pop": _pop_key,
            "setdefault": _setdefault,
            "update": _update,
            "values": lambda meter, mapping, /: [value for _, value in pairs_of(mapping, meter)],
        }
    ),
}


def _unbound(kind: str, method: Method) -> HostFunction:
    def call(meter: Meter, value: Any, /, *args: Any, **keywords: Any) -> Any:
        if KINDS[type(value)] is not kind:
            raise Misuse(f"this {method.name} needs {kind}, not {type_name(value)}")
        meter.charge(CALL)
        return method.invoke(meter, (value, *args), keywords)

    return HostFunction(method.name, call)


_UNBOUND = {(kind, name): _unbound(kind, table[name]) for kind, table in METHODS.items() for name in table}


def get_attribute(value: Any, name: str) -> Any:
    if isinstance(value, HostObject):
        return value.get(name)
    kind = KINDS[type(value)]
    methods = METHODS.get(kind, {})
    if name in methods:
        return BoundMethod(methods[name], value)
    if kind in NUMBERS and name in ("numerator", "denominator"):
        return getattr(value, name)
    if type(value) is TypeFunction and (value.kinds[0], name) in _UNBOUND:
        return _UNBOUND[value.kinds[0], name]
    if kind is TEXT and name == "format":
        raise Misuse("text has no .format; use an f-string")
    hint = suggestion(name, methods) or (f'; for an entry, write ["{name}"]' if kind is DICT else "")
    raise Misuse(f"{kind} has no .{name}{hint}")


def set_attribute(record: Any, name: str, value: Any, meter: Meter) -> None:
    if not isinstance(record, HostObject):
        raise Misuse(f"cannot set .{name} on {type_name(record)}; only records have fields")
    record.set(name, value, meter)
