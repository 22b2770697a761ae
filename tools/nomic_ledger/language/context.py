"""What the compiler knows at the place that it has reached."""

import ast
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from .errors import Fault, raise_at_line
from .functions import Evaluate, Frame
from .scopes import Scope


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
