"""Freezes what a top level leaves behind, so that no call can leave a trace for the next."""

from typing import Any

from .functions import FIRST_SLOT, GLOBALS, METER, PARENT, BoundMethod, Frame, Function
from .meter import Meter
from .values import FrozenDict, FrozenList

_WALKED = frozenset({list, dict, tuple, Function, BoundMethod})


def freeze(top: Frame, made: list[Function], meter: Meter) -> None:
    """Puts a frozen twin in place of every list and dict that the globals or functions reach."""
    _Freezer(top, meter).run(made)


class _Freezer:
    """Makes the frozen twins. It uses no recursion, since values may be nested to any depth."""

    def __init__(self, top: Frame, meter: Meter) -> None:
        self.top = top
        self.meter = meter
        self.twins: dict[int, Any] = {}
        self.originals: list[Any] = []  # kept alive, so that no id is used again
        self.unfinished: list[Any] = []
        self.frames: set[int] = set()

    def run(self, made: list[Function]) -> None:
        self.freeze_frame(self.top)
        self.twins_of(made)
        while self.unfinished:
            value = self.unfinished.pop()
            twin = self.twins[id(value)]
            if type(value) is list:
                twin.extend(self.twins_of(value))
            elif type(value) is dict:
                twin.update(zip(value, self.twins_of(value.values()), strict=True))
            elif type(value) is BoundMethod:
                value.receiver = self.twin(value.receiver)
            else:
                value.defaults = self.twins_of(value.defaults)
                frame = value.frame
                while frame is not frame[GLOBALS] and id(frame) not in self.frames:
                    self.freeze_frame(frame)
                    frame = frame[PARENT]

    def freeze_frame(self, frame: Frame) -> None:
        self.frames.add(id(frame))
        frame[FIRST_SLOT:] = self.twins_of(frame[FIRST_SLOT:])
        if frame[GLOBALS] is self.top:
            frame[METER] = None  # a cached module must not keep the meter's host alive

    def twins_of(self, values: Any) -> list[Any]:
        self.meter.charge(6 + len(values))
        return [self.twin(value) if type(value) in _WALKED else value for value in values]

    def twin(self, value: Any) -> Any:
        kind = type(value)
        if kind not in _WALKED:
            return value
        if id(value) not in self.twins:
            if kind is tuple:
                self.rebuild(value)
            else:
                self.remember(
                    value, FrozenList() if kind is list else FrozenDict() if kind is dict else value
                )
                self.unfinished.append(value)
        return self.twins[id(value)]

    def remember(self, value: Any, twin: Any) -> None:
        self.twins[id(value)] = twin
        self.originals.append(value)

    def rebuild(self, outermost: tuple[Any, ...]) -> None:
        """Makes the twin of a tuple. It cannot be filled in later, so the tuples inside it come first."""
        pending = [(outermost, False)]
        while pending:
            value, ready = pending.pop()
            if id(value) in self.twins:
                continue
            if ready:
                self.remember(value, tuple(self.twins_of(value)) if value else value)
            else:
                pending.append((value, True))
                pending.extend((item, False) for item in value if type(item) is tuple)
