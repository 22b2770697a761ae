"""Equality, order, membership and sorting.

Python's own would walk cyclic or heavily shared values without charge. Nothing here looks at the
identity of a plain value, since Python shares objects differently from version to version.
"""

import operator
from collections.abc import Callable
from typing import Any

from .arithmetic import Operator, charge_number
from .containers import ABSENT, charge_key, items_of, pairs_of, walk
from .errors import Misuse
from .meter import CHARACTERS_PER_STEP, HOST_ACCESS, Meter
from .values import CONTAINERS, DICT, KINDS, LIST, NUMBERS, RATIO, RECORD, TEXT, TUPLE, Named, deeper, textual


def equal(left: Any, right: Any, meter: Meter, depth: int = 0) -> bool:
    cls = type(left)
    if cls is type(right) and (cls is int or (cls is str and len(left) < CHARACTERS_PER_STEP)):
        return left == right  # type: ignore[no-any-return]
    kind, other = KINDS[type(left)], KINDS[type(right)]
    if kind is TEXT:
        if len(left) >= CHARACTERS_PER_STEP and other is TEXT and len(left) == len(right):
            meter.charge(len(left) // CHARACTERS_PER_STEP)
    elif kind in CONTAINERS or other in CONTAINERS:
        return kind is other and len(left) == len(right) and _same_items(left, right, meter, deeper(depth))
    if kind is RATIO or other is RATIO:
        meter.charge(4)
    elif kind is RECORD or other is RECORD:
        meter.charge(HOST_ACCESS)
        if kind is other and not isinstance(left, Named):
            return left is right
    return left == right  # type: ignore[no-any-return]


def _same_items(left: Any, right: Any, meter: Meter, depth: int) -> bool:
    meter.charge(4 + len(left))
    if KINDS[type(left)] is DICT:
        for key, value in pairs_of(left, meter):
            charge_key(right, key, meter)
            counterpart = right.get(key, ABSENT)
            if counterpart is ABSENT or not equal(value, counterpart, meter, depth):
                return False
        return True
    for one, another in zip(items_of(left, meter), items_of(right, meter), strict=True):
        if not equal(one, another, meter, depth):
            return False
    return True


def _deciding_pair(left: Any, right: Any, meter: Meter, depth: int = 0) -> tuple[Any, Any]:
    """Returns two numbers or two texts that stand in the same order as the values."""
    kind, other = KINDS[type(left)], KINDS[type(right)]
    if kind in NUMBERS and other in NUMBERS:
        if kind is RATIO or other is RATIO:
            charge_number(left, meter)
            charge_number(right, meter)
        return left, right
    if kind is other is TEXT:
        meter.charge(1 + min(len(left), len(right)) // CHARACTERS_PER_STEP)
        return left, right
    if kind is other and (kind is LIST or kind is TUPLE):
        meter.charge(4)
        depth = deeper(depth)
        for one, another in zip(walk(left, meter), walk(right, meter), strict=False):
            meter.charge(2)
            if not equal(one, another, meter, depth):
                return _deciding_pair(one, another, meter, depth)
        return len(left), len(right)
    hint = "; compare one of its fields" if RECORD in (kind, other) else ""
    raise Misuse(f"there is no order between {kind} and {other}{hint}")


def _ordering(holds: Callable[[Any, Any], Any]) -> Operator:
    def compare(left: Any, right: Any, meter: Meter) -> Any:
        if type(left) is not int or type(right) is not int:
            left, right = _deciding_pair(left, right, meter)
        return holds(left, right)

    return compare


less = _ordering(operator.lt)
at_most = _ordering(operator.le)
greater = _ordering(operator.gt)
at_least = _ordering(operator.ge)


def charge_search(text: str, part: str, meter: Meter) -> None:
    meter.charge(1 + len(text) * (1 + len(part) // CHARACTERS_PER_STEP) // CHARACTERS_PER_STEP)


def find(sequence: Any, wanted: Any, meter: Meter) -> int:
    """Returns the place of the first equal item in a list or tuple, or -1."""
    cost = 2 if isinstance(sequence, (list, tuple)) else 2 + HOST_ACCESS
    for place, item in enumerate(sequence):
        meter.left -= cost
        if meter.left < 0:
            raise meter.exhausted()
        if equal(item, wanted, meter):
            return place
    return -1


def is_in(wanted: Any, container: Any, meter: Meter) -> bool:
    kind = KINDS[type(container)]
    if kind is DICT:
        charge_key(container, wanted, meter)
    elif kind is TEXT:
        charge_search(container, textual(wanted, "what is looked for in text"), meter)
    elif kind is LIST or kind is TUPLE:
        return find(container, wanted, meter) >= 0
    elif kind is RECORD and type(wanted) is str:
        meter.charge(HOST_ACCESS + len(wanted) // CHARACTERS_PER_STEP)
        return bool(container.has(wanted))
    else:
        raise Misuse(f"in needs a list, tuple, dict or text to look in, not {kind}")
    return wanted in container


def in_order(items: list[Any], keys: list[Any], reverse: bool, meter: Meter) -> list[Any]:
    """Returns the items in a stable order by their keys."""
    meter.charge(8 + 2 * len(keys))
    places = list(range(len(keys)))
    if reverse:
        places.reverse()
    weight = _plain_weight(keys, meter)
    if weight is None:
        places = _merge_sort(places, keys, meter)
    else:
        # How many comparisons Python makes depends on its version, so charge for the most it could.
        meter.charge(weight * len(keys).bit_length() // 2)
        places.sort(key=keys.__getitem__)
    if reverse:
        places.reverse()
    return [items[place] for place in places]


def _plain_weight(keys: list[Any], meter: Meter) -> int | None:
    """Returns the size of keys that Python can safely sort (whole numbers, texts, like tuples), or None."""
    if set(map(type, keys)) != {tuple}:
        return _column_weight(keys)
    if len(set(map(len, keys))) != 1:
        return None
    meter.charge((len(keys) + 4) * len(keys[0]))
    total = len(keys)
    for column in zip(*keys, strict=True):
        weight = _column_weight(column)
        if weight is None:
            return None
        total += weight
    return total


def _column_weight(keys: Any) -> int | None:
    types = set(map(type, keys))
    if types <= {int, bool}:
        return len(keys)
    return len(keys) + sum(map(len, keys)) // CHARACTERS_PER_STEP if types == {str} else None


def _merge_sort(places: list[int], keys: list[Any], meter: Meter) -> list[int]:
    if len(places) < 2:
        return places
    meter.charge(4 + 2 * len(places))
    half = len(places) // 2
    first, second = _merge_sort(places[:half], keys, meter), _merge_sort(places[half:], keys, meter)
    merged: list[int] = []
    taken = 0
    for place in first:
        while taken < len(second) and less(keys[second[taken]], keys[place], meter):
            merged.append(second[taken])
            taken += 1
        merged.append(place)
    return merged + second[taken:]
