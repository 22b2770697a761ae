"""Functions of rule code and of the host, and the frames that rule code runs in."""

import inspect
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from .errors import Misuse, counted, raise_at_line, shortened
from .meter import MAX_CALL_DEPTH, MAX_NESTING, Meter
from .values import Invocable, type_name

# A frame is a list: these three, then one slot for each variable. The top level's frame holds the
# globals, and has its TopLevel in place of a parent.
Frame: TypeAlias = list[Any]
METER, GLOBALS, PARENT, FIRST_SLOT = range(4)
UNSET: Any = object()

Evaluate: TypeAlias = Callable[[Frame], Any]
Assign: TypeAlias = Callable[[Frame, Any], None]
# A statement gives None to go on, BREAK, CONTINUE, or a returned value in a tuple of one.
Execute: TypeAlias = Callable[[Frame], Any]
BREAK, CONTINUE = object(), object()
# The most Python frames between one call of rule code and the next, with room for the host's.
FRAMES_PER_CALL = 4 * MAX_NESTING + 50


@dataclass(slots=True)
class TopLevel:
    """What one run of a program's top level was given, and the functions that it makes."""

    known_names: tuple[str, ...]
    made: list["Function"] | None  # None once the top level has ended


@dataclass(frozen=True, slots=True)
class FunctionCode:
    """What all the functions made by one def or lambda share."""

    name: str
    params: tuple[str, ...]
    required: int
    doc: str
    label: str
    rule: int | None
    line: int
    cost: int
    blanks: tuple[Any, ...]
    body: Execute


class Function(Invocable):
    """A function defined by rule code."""

    __slots__ = ("code", "defaults", "frame", "name")

    def __init__(self, code: FunctionCode, defaults: list[Any], frame: Frame) -> None:
        self.name = code.name
        self.code = code
        self.defaults = defaults
        self.frame = frame

    def call(self, meter: Meter, args: Sequence[Any]) -> Any:
        """Calls the function from the host. A call that cannot begin is a Fault at its own line."""
        widen_stack(2 * FRAMES_PER_CALL)  # for the first two calls, which do not widen it themselves
        try:
            return self.invoke(meter, args)
        except Exception as error:
            raise_at_line(error, self.code.label, self.code.line, self.code.rule)
        finally:
            widen_stack(-2 * FRAMES_PER_CALL)

    def invoke(self, meter: Meter, args: Sequence[Any], keywords: dict[str, Any] | None = None) -> Any:
        code = self.code
        meter.left -= code.cost
        if meter.left < 0:
            raise meter.exhausted()
        if keywords or len(args) != len(code.params):
            args = self._bind(meter, args, keywords or {})
        depth = meter.depth
        if depth > 1:
            if depth >= MAX_CALL_DEPTH:
                raise Misuse(f"calls are nested more than {MAX_CALL_DEPTH} deep; look for endless recursion")
            widen_stack(FRAMES_PER_CALL)
        meter.depth = depth + 1
        parent = self.frame
        try:
            returned = code.body([meter, parent[GLOBALS], parent, *args, *code.blanks])
        finally:
            meter.depth = depth
            if depth > 1:
                widen_stack(-FRAMES_PER_CALL)
        return None if returned is None else returned[0]

    def _bind(self, meter: Meter, args: Sequence[Any], keywords: dict[str, Any]) -> list[Any]:
        params, required = self.code.params, self.code.required
        meter.charge(len(params))
        bound = list(args)
        used = 0
        for index in range(len(args), len(params)):
            if params[index] in keywords:
                bound.append(keywords[params[index]])
                used += 1
            elif index >= required:
                bound.append(self.defaults[index - required])
        if len(bound) != len(params) or used != len(keywords):
            takes = [name if index < required else f"{name}=..." for index, name in enumerate(params)]
            raise _misfit(self.name, takes, len(args), keywords)
        return bound


class HostFunction(Invocable):
    """A Python function for rule code, whose calls run `fn(meter, *args, **keywords)`."""

    __slots__ = ("fn", "name")
    receivers = 0  # leading arguments that the caller did not write between the brackets

    def __init__(self, name: str, fn: Callable[..., Any]) -> None:
        self.name = name
        self.fn = fn

    def invoke(self, meter: Meter, args: Sequence[Any], keywords: dict[str, Any] | None = None) -> Any:
        try:
            return self.fn(meter, *args, **keywords) if keywords else self.fn(meter, *args)
        except TypeError:
            self._check_fit(args, keywords or {})
            raise

    def _check_fit(self, args: Sequence[Any], keywords: dict[str, Any]) -> None:
        signature = inspect.signature(self.fn)
        try:
            signature.bind(None, *args, **keywords)
        except TypeError:
            takes = [_describe(param) for param in signature.parameters.values()][1 + self.receivers :]
            raise _misfit(self.name, takes, len(args) - self.receivers, keywords) from None


class Method(HostFunction):
    """A method of text, lists or dicts. Its first argument is the value before the dot."""

    __slots__ = ()
    receivers = 1


class BoundMethod(Invocable):
    """A method kept as a value, as in `max(scores, key=scores.get)`."""

    __slots__ = ("method", "name", "receiver")

    def __init__(self, method: Method, receiver: Any) -> None:
        self.name = method.name
        self.method = method
        self.receiver = receiver

    def invoke(self, meter: Meter, args: Sequence[Any], keywords: dict[str, Any] | None = None) -> Any:
        return self.method.invoke(meter, (self.receiver, *args), keywords)


class TypeFunction(HostFunction):
    """A built-in such as `str` or `list`, which also stands for its kinds of value."""

    __slots__ = ("kinds",)

    def __init__(self, name: str, fn: Callable[..., Any], *kinds: str) -> None:
        super().__init__(name, fn)
        self.kinds = kinds


def invocable(value: Any) -> Invocable:
    if not isinstance(value, Invocable):
        raise Misuse(f"only a function can be called, and this is {type_name(value)}")
    return value


def _describe(param: inspect.Parameter) -> str:
    if param.kind is param.VAR_POSITIONAL:
        return f"*{param.name}"
    if param.kind is param.VAR_KEYWORD:
        return f"**{param.name}"
    optional = param.default is not param.empty
    if param.kind is param.POSITIONAL_ONLY and optional:
        return f"[{param.name}]"
    return f"{param.name}=..." if optional or param.kind is param.KEYWORD_ONLY else param.name


def _misfit(name: str, takes: list[str], given: int, keywords: dict[str, Any]) -> Misuse:
    named = "".join(f" and {shortened(keyword)}=" for keyword in list(keywords)[:5])
    return Misuse(f"{name}({shortened(', '.join(takes), 200)}) cannot take {counted(given, 'value')}{named}")


def widen_stack(frames: int) -> None:
    """Moves Python's recursion limit, so that our own limit on depth is always met first."""
    sys.setrecursionlimit(sys.getrecursionlimit() + frames)
