"""What the compiler knows at the place that it has reached, such as each name's slot in a frame."""

import ast
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from .errors import Fault, Misuse, raise_at_line, suggestion
from .functions import FIRST_SLOT, GLOBALS, PARENT, UNSET, Evaluate, Frame


def bound_names(nodes: Iterable[ast.AST]) -> Iterator[str]:
    """Yields the names that statements or targets bind in their own scope."""
    pending = list(nodes)[::-1]
    while pending:
        node = pending.pop()
        if isinstance(node, ast.FunctionDef):
            yield node.name
        elif isinstance(node, ast.Name):
            if not isinstance(node.ctx, ast.Load):
                yield node.id
        elif isinstance(node, (ast.stmt, ast.Tuple, ast.List, ast.Starred)):
            pending.extend(list(ast.iter_child_nodes(node))[::-1])


@dataclass
class Scope:
    """The variables of the top level, a function or a comprehension."""

    parent: "Scope | None"
    slots: dict[str, int] = field(default_factory=dict)
    free_names: dict[str, int] = field(default_factory=dict)  # of the top level: name to first line

    @classmethod
    def of(cls, parent: "Scope | None", names: Iterable[str]) -> "Scope":
        scope = cls(parent)
        for name in names:
            scope.slots.setdefault(name, FIRST_SLOT + len(scope.slots))
        return scope

    def reader(self, name: str, line: int) -> tuple[Evaluate, int]:
        """Returns a function that reads a variable, and how many frames it climbs to do so."""
        scope, hops = self, 0
        while scope.parent is not None and name not in scope.slots:
            scope, hops = scope.parent, hops + 1
        if scope.parent is not None:
            slot = scope.slots[name]
            return (_outer(name, slot, hops) if hops else _local(name, slot)), hops
        if name not in scope.slots or name in scope.free_names:
            scope.free_names[name] = min(line, scope.free_names.get(name, line))
        return _global(name, scope.slots.setdefault(name, FIRST_SLOT + len(scope.slots)), self), 0


def unset(name: str) -> Misuse:
    return Misuse(f"{name} has no value yet")


def _local(name: str, slot: int) -> Evaluate:
    def read(frame: Frame) -> object:
        value = frame[slot]
        if value is UNSET:
            raise Misuse(
                f"{name} has no value yet; a name that a function assigns belongs to that call alone, "
                "so keep lasting values in a field"
            )
        return value

    return read


def _outer(name: str, slot: int, hops: int) -> Evaluate:
    further = range(hops - 1)

    def read(frame: Frame) -> object:
        frame = frame[PARENT]
        if further:
            for _ in further:
                frame = frame[PARENT]
        value = frame[slot]
        if value is UNSET:
            raise unset(name)
        return value

    return read


def _global(name: str, slot: int, origin: Scope) -> Evaluate:
    def read(frame: Frame) -> object:
        value = frame[GLOBALS][slot]
        if value is UNSET:
            raise _unknown(name, origin, frame[GLOBALS][PARENT].known_names)
        return value

    return read


def _unknown(name: str, scope: Scope, given: tuple[str, ...]) -> Misuse:
    nearby: list[str] = []
    while scope.parent is not None:
        nearby += scope.slots
        scope = scope.parent
    if name not in scope.free_names:
        return unset(name)
    nearby += [other for other in scope.slots if other not in scope.free_names]
    return Misuse(f"the name {name} is not defined{suggestion(name, [*given, *nearby])}")


@dataclass
class Context:
    label: str
    rule: int | None
    scope: Scope
    line: int = 0  # the line that the enclosing code would report a Misuse at
    cost: int = 0  # steps of the code compiled since the last take_cost()
    in_loop: bool = False
    statement_lines: set[int] = field(default_factory=set)

    def take_cost(self) -> int:
        cost, self.cost = self.cost, 0
        return cost

    @contextmanager
    def inside(self, scope: Scope) -> Iterator[None]:
        """Compiles code that runs in a frame of its own, and pays for itself."""
        outside = self.scope, self.line, self.cost, self.in_loop
        self.scope, self.cost, self.in_loop = scope, 0, False
        yield
        self.scope, self.line, self.cost, self.in_loop = outside

    def fault(self, node: ast.expr | ast.stmt, message: str) -> Fault:
        return Fault(self.label, node.lineno, message, self.rule)

    def located(self, evaluate: Evaluate, line: int) -> Evaluate:
        label, rule = self.label, self.rule

        def at_line(frame: Frame) -> object:
            try:
                return evaluate(frame)
            except Exception as error:
                raise_at_line(error, label, line, rule)

        return at_line
