"""The kinds of value, and the bases that the host's own values derive from."""

from collections.abc import Iterator, MutableMapping, MutableSequence, Sequence
from fractions import Fraction
from typing import Any

from .errors import Misuse
from .meter import MAX_VALUE_DEPTH, SMALL, Meter


class HostObject:
    """A record of the host. Rule code sees only what `get`, `set` and `has` allow."""

    __slots__ = ()

    def get(self, name: str) -> Any:
        raise Misuse(f"this record has no field {name}")

    def set(self, name: str, value: Any, meter: Meter) -> None:
        raise Misuse(f"the field {name} of this record cannot be set")

    def has(self, name: str) -> bool:
        return False

    def __bool__(self) -> bool:
        return True

    def __str__(self) -> str:
        return "<record>"  # Python's default would show a memory address


class Named(HostObject):
    """A record that stands for a short text or a number when it is compared, shown or used as a key.

    Any other record equals only itself and is no key, since comparing its parts would be unpaid work.
    """

    __slots__ = ("key",)
    key: Any

    def __eq__(self, other: object) -> bool:
        return bool(self.key == (other.key if isinstance(other, Named) else other))

    def __hash__(self) -> int:
        return hash(self.key)

    def __str__(self) -> str:
        return str(self.key)


class HostDict(MutableMapping[Any, Any]):
    """A live view of the host's state that rule code uses as a dict."""

    __slots__ = ()

    def clear(self) -> None:
        for key in list(self):  # the inherited one starts a new walk for each key
            del self[key]


class HostList(MutableSequence[Any]):
    """A live view that rule code uses as a list. It is given only indexes from 0 that are in range."""

    __slots__ = ()

    def __iter__(self) -> Iterator[Any]:
        return (self[place] for place in range(len(self)))

    def clear(self) -> None:
        for place in reversed(range(len(self))):
            del self[place]


class FrozenList(list[Any]):
    __slots__ = ()


class FrozenDict(dict[Any, Any]):
    __slots__ = ()


class Invocable:
    """Whatever rule code can call."""

    __slots__ = ()
    name: str

    def invoke(self, meter: Meter, args: Sequence[Any], keywords: dict[str, Any] | None = None) -> Any:
        raise NotImplementedError


NONE = "None"
BOOL = "true or false"
INT = "a whole number"
RATIO = "a fraction"
TEXT = "text"
LIST = "a list"
TUPLE = "a tuple"
DICT = "a dict"
FUNCTION = "a function"
RECORD = "a record"
FOREIGN = "a value that rule code cannot use"

WHOLE = frozenset({BOOL, INT})
NUMBERS = frozenset({BOOL, INT, RATIO})
SEQUENCES = frozenset({TEXT, LIST, TUPLE})
CONTAINERS = frozenset({LIST, TUPLE, DICT})

_BASES: dict[str, type | tuple[type, ...]] = {
    NONE: type(None),
    BOOL: bool,
    INT: int,
    RATIO: Fraction,
    TEXT: str,
    LIST: (list, HostList),
    TUPLE: tuple,
    DICT: (dict, HostDict),
    FUNCTION: Invocable,
    RECORD: HostObject,
}


class _Kinds(dict[type, str]):
    """Python type to kind. A look-up here is several times faster than isinstance on an ABC."""

    def __missing__(self, cls: type) -> str:
        kind = self[cls] = next((kind for kind, base in _BASES.items() if issubclass(cls, base)), FOREIGN)
        return kind


KINDS = _Kinds()


def type_name(value: Any) -> str:
    """Returns the kind of a value as it reads in a sentence: "a list", "text", "None"."""
    return KINDS[type(value)]


def whole(value: Any, role: str) -> int:
    if not isinstance(value, int):
        raise Misuse(f"{role} must be a whole number, not {type_name(value)}")
    return value


def bounded(value: Any, role: str) -> int:
    """Returns a whole number that is small enough for a place or a count, or raises Misuse."""
    if abs(whole(value, role)) >= SMALL:
        raise Misuse(f"{role} is too large")
    return int(value)


def textual(value: Any, role: str) -> str:
    if not isinstance(value, str):
        raise Misuse(f"{role} must be text, not {type_name(value)}")
    return value


def deeper(depth: int) -> int:
    if depth >= MAX_VALUE_DEPTH:
        raise Misuse(f"this value contains itself, or is nested more than {MAX_VALUE_DEPTH} deep")
    return depth + 1


def check_changeable(container: Any) -> None:
    if type(container) is FrozenList or type(container) is FrozenDict:
        raise Misuse(
            f"{type_name(container)} made at the top level cannot be changed later; "
            "keep lasting values in a field, or change a copy"
        )
