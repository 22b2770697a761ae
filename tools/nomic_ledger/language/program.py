"""A compiled piece of rule code."""

from collections.abc import Mapping
from typing import Any

from nomic_ledger.roomy_stack import on_roomy_stack

from .context import Context, Scope, bound_names
from .errors import Fault, raise_at_line
from .freezing import freeze
from .functions import FRAMES_PER_CALL, GLOBALS, UNSET, Execute, Frame, Function, TopLevel, widen_stack
from .library import BUILT_INS
from .meter import Meter
from .statements import block
from .syntax import parse

# For a top level, or the compiler, and the first calls, which do not widen the stack themselves.
_HEADROOM = 4 * FRAMES_PER_CALL


class Program:
    """Compiled rule code. It can be run any number of times, each with globals of its own."""

    def __init__(self, body: Execute, context: Context) -> None:
        self._body = body
        self._globals = tuple(context.scope.slots)
        self.label = context.label
        self.rule = context.rule
        self.statement_lines = frozenset(context.statement_lines)
        by_line = sorted(context.scope.free_names.items(), key=lambda item: item[1])
        self.free_names = {name: line for name, line in by_line if name not in BUILT_INS}

    def run(self, names: Mapping[str, Any], meter: Meter) -> None:
        """Runs the top level with `names` as extra built-ins, then freezes all that it made."""
        made: list[Function] = []
        module = TopLevel((*names, *BUILT_INS), made)
        frame: Frame = [meter, None, module]
        frame[GLOBALS] = frame
        frame += [names[name] if name in names else BUILT_INS.get(name, UNSET) for name in self._globals]
        outer_made, meter.made = meter.made, made
        widen_stack(_HEADROOM)
        try:
            on_roomy_stack(lambda: self._body(frame))
            on_roomy_stack(lambda: freeze(frame, made, meter))
        except Exception as error:
            raise_at_line(error, self.label, max(self.statement_lines, default=1), self.rule)
        finally:
            widen_stack(-_HEADROOM)
            module.made, meter.made = None, outer_made


def compile_source(source: str, label: str, rule: int | None = None) -> Program:
    """Compiles rule code, or raises a Fault at the first thing that is outside the language."""
    widen_stack(_HEADROOM)
    try:
        tree = parse(source, label)
        context = Context(label, rule, Scope.of(None, bound_names(tree.body)))
        return Program(block(tree.body, context), context)
    except Fault as fault:
        raise Fault(label, fault.line, fault.message, rule) from None
    finally:
        widen_stack(-_HEADROOM)
