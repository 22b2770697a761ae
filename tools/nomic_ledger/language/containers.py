"""Walking, reading and changing text, lists, tuples and dicts, charged by size."""

from collections.abc import Iterable
from typing import Any

from .errors import Misuse, counted
from .meter import CHARACTERS_PER_STEP, FRACTION, HOST_ACCESS, SHIFTS_PER_STEP, SMALL, Meter
from .text import mention
from .values import (
    DICT,
    KINDS,
    LIST,
    NONE,
    RATIO,
    RECORD,
    SEQUENCES,
    TEXT,
    TUPLE,
    WHOLE,
    HostDict,
    HostList,
    Named,
    check_changeable,
    deeper,
    type_name,
    whole,
)

_PLAIN = (list, tuple, str, dict)
ABSENT: Any = object()


def items_of(value: Any, meter: Meter) -> list[Any]:
    """Returns a new list of what a loop over the value would give."""
    if isinstance(value, _PLAIN):
        meter.charge(1 + len(value))
    elif KINDS[type(value)] in (LIST, DICT):
        meter.charge(HOST_ACCESS * (1 + len(value)))
    else:
        raise Misuse(f"expected a list, tuple, dict or text to go through, not {type_name(value)}")
    return list(value)


def walk(value: Any, meter: Meter) -> Iterable[Any]:
    """Returns the items for a loop that charges each turn. Dicts and live views are copied first."""
    return value if isinstance(value, (list, tuple, str, range)) else items_of(value, meter)


def pairs_of(mapping: Any, meter: Meter) -> list[tuple[Any, Any]]:
    meter.charge((2 if isinstance(mapping, dict) else 2 * HOST_ACCESS) * (1 + len(mapping)))
    return list(mapping.items())


def charge_key(mapping: Any, key: Any, meter: Meter) -> None:
    """Checks that a value can be a key, and charges for looking it up."""
    if not isinstance(mapping, dict):
        meter.charge(HOST_ACCESS)
    if type(key) is str:
        if len(key) >= CHARACTERS_PER_STEP:
            meter.charge(len(key) // CHARACTERS_PER_STEP)
    elif type(key) is int and -SMALL < key < SMALL:
        # Numbers hash predictably, so keys can be chosen to collide: pay for the worst case.
        meter.charge(1 + len(mapping) // 128)
    else:
        before = meter.left
        if _holds_number(key, meter, 0):
            meter.charge((before - meter.left) * (len(mapping) // 8))


def _holds_number(key: Any, meter: Meter, depth: int) -> bool:
    kind = KINDS[type(key)]
    if kind is TUPLE:
        meter.charge(3)
        depth = deeper(depth)
        found = False
        for item in key:
            found |= _holds_number(item, meter, depth)
        return found
    if kind is TEXT:
        meter.charge(1 + len(key) // CHARACTERS_PER_STEP)
    elif kind is RATIO:
        meter.charge(2 * FRACTION)
    elif kind is RECORD and not isinstance(key, Named):
        raise Misuse("only a record with a name or a number can be the key of a dict")
    elif kind in WHOLE or kind is NONE or kind is RECORD:
        meter.charge(2)
    else:
        raise Misuse(f"{kind} cannot be the key of a dict; use text, a number or a tuple")
    return kind is RATIO or kind in WHOLE


def put(mapping: Any, key: Any, value: Any, meter: Meter) -> None:
    meter.charge(2)
    charge_key(mapping, key, meter)
    mapping[key] = value


def update(mapping: Any, source: Any, meter: Meter) -> None:
    """Adds to a dict the entries of another, or a list of pairs."""
    if KINDS[type(source)] is DICT:
        for key, value in pairs_of(source, meter):
            put(mapping, key, value, meter)
        return
    for item in items_of(source, meter):
        pair = items_of(item, meter)
        if len(pair) != 2:
            raise Misuse(f"a dict is made of pairs, and this has {counted(len(pair), 'item')}")
        put(mapping, pair[0], pair[1], meter)


def remove_key(mapping: Any, key: Any, meter: Meter, default: Any = ABSENT) -> Any:
    check_changeable(mapping)
    meter.charge(2)
    charge_key(mapping, key, meter)
    if key not in mapping:
        if default is ABSENT:
            raise _no_key(key, meter)
        return default
    value = mapping.pop(key)
    # Python keeps the room of deleted entries, and walking it would take time that len() does not show.
    if type(mapping) is dict and mapping.__sizeof__() > 2000 + 400 * len(mapping):
        kept = list(mapping.items())
        mapping.clear()
        mapping.update(kept)
    return value


def _no_key(key: Any, meter: Meter) -> Misuse:
    return Misuse(f"the dict has no key {mention(key, meter)}")


def position(sequence: Any, index: Any) -> int:
    """Returns an index that may count from the end as one that counts from 0."""
    size = len(sequence)
    place = whole(index, "an index")
    if not -size <= place < size:
        raise Misuse(f"index {place} is out of range for {type_name(sequence)} of length {size}")
    return place + size if place < 0 else int(place)


def _places(sequence: Any, part: slice) -> range:
    for bound in (part.start, part.stop, part.step):
        if bound is not None and abs(whole(bound, "each part of a slice")) >= SMALL:
            raise Misuse("a part of this slice is too large")
    if part.step == 0:
        raise Misuse("the step of a slice cannot be 0")
    return range(*part.indices(len(sequence)))


def get_item(container: Any, key: Any, meter: Meter) -> Any:
    if type(container) is dict and type(key) is str and len(key) < CHARACTERS_PER_STEP and key in container:
        return container[key]
    kind = KINDS[type(container)]
    if kind is DICT and type(key) is not slice:
        charge_key(container, key, meter)
        try:
            return container[key]
        except KeyError:
            raise _no_key(key, meter) from None
    if kind is RECORD and type(key) is str:
        meter.charge(HOST_ACCESS + len(key) // CHARACTERS_PER_STEP)
        return container.get(key)
    if kind not in SEQUENCES:
        raise Misuse(f"{kind} cannot be {'sliced' if type(key) is slice else 'indexed with [ ]'}")
    plain = isinstance(container, _PLAIN)
    if type(key) is not slice:
        if not plain:
            meter.charge(HOST_ACCESS)
        return container[position(container, key)]
    places = _places(container, key)
    if not plain:
        meter.charge(4 + HOST_ACCESS * len(places))
        return [container[place] for place in places]
    meter.charge(4 + len(places) // (CHARACTERS_PER_STEP if kind is TEXT else 1))
    # Always a new tuple: whether Python shares one would show in the cost of freezing.
    return tuple(iter(container[key])) if kind is TUPLE else container[key]


def set_item(container: Any, key: Any, value: Any, meter: Meter) -> None:
    if KINDS[type(container)] is RECORD and type(key) is str:
        meter.charge(HOST_ACCESS + len(key) // CHARACTERS_PER_STEP)
        container.set(key, value, meter)
    elif (type(container) is dict and type(key) is str) or _changeable_kind(container, key) is DICT:
        put(container, key, value, meter)
    elif type(key) is slice:
        places = _places(container, key)
        items, replacement = items_of(container, meter), items_of(value, meter)
        if places.step != 1 and len(places) != len(replacement):
            raise Misuse(f"this slice has {counted(len(places), 'item')}, and is given {len(replacement)}")
        items[key] = replacement
        refill(container, items, meter)
    else:
        container[position(container, key)] = value


def delete_item(container: Any, key: Any, meter: Meter) -> None:
    if _changeable_kind(container, key) is DICT:
        remove_key(container, key, meter)
    elif type(key) is slice:
        _places(container, key)
        items = items_of(container, meter)
        del items[key]
        refill(container, items, meter)
    else:
        place = position(container, key)
        charge_shift(container, place, meter)
        del container[place]


def _changeable_kind(container: Any, key: Any) -> str:
    kind = KINDS[type(container)]
    if kind is not LIST and kind is not DICT:
        raise Misuse(f"only the items of a list or dict can be changed, and this is {kind}")
    if kind is DICT and type(key) is slice:
        raise Misuse("a dict cannot be sliced")
    check_changeable(container)
    return kind


def charge_shift(sequence: Any, place: int, meter: Meter) -> None:
    meter.charge(1 + (len(sequence) - place) // SHIFTS_PER_STEP)


def extend(sequence: Any, source: Any, meter: Meter) -> None:
    check_changeable(sequence)
    sequence.extend(items_of(source, meter))


def refill(sequence: Any, items: list[Any], meter: Meter) -> None:
    """Replaces the whole content of a list."""
    meter.charge(4)
    if not isinstance(sequence, list):
        items = _detached(items, meter, 0)  # the items may be views into what is about to be cleared
    sequence.clear()
    sequence.extend(items)


def _detached(value: Any, meter: Meter, depth: int) -> Any:
    if isinstance(value, (dict, HostDict)):
        return {key: _detached(item, meter, deeper(depth)) for key, item in pairs_of(value, meter)}
    if isinstance(value, (list, HostList)):
        meter.charge(2 * len(value))
        return [_detached(item, meter, deeper(depth)) for item in items_of(value, meter)]
    return value
