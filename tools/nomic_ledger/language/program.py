"""A compiled piece of rule code."""

from collections.abc import Mapping
from typing import Any

from nomic_ledger.roomy_stack import on_roomy_stack

from .context import Context
from .errors import PASS_THROUGH, Fault, as_fault
from .freezing import freeze
from .functions import GLOBALS, UNSET, Execute, Frame, Function, Module
from .library import BUILT_INS
from .meter import Meter
from .scopes import Scope, bound_names
from .stack import FRAMES_PER_CALL, widen_stack
from .statements import block
from .syntax import parse

# For a top level, or the compiler, and the first calls, which do not widen the stack themselves.
_HEADROOM = 4 * FRAMES_PER_CALL


class Program:
    """Can be run any number of times, each with globals of its own."""

    def __init__(self, body: Execute, context: Context) -> None:
        self._body = body
        self._globals = tuple(context.scope.slots)
        self.label = context.label
        self.rule = context.rule
        self.statement_lines = frozenset(context.statement_lines)
        by_line = sorted(context.scope.free_names.items(), key=lambda item: item[1])
        self.free_names = {name: line for name, line in by_line if name not in BUILT_INS}

    def run(self, names: Mapping[str, Any], meter: Meter) -> None:
        """Run the top level with `names` as extra built-ins, then freeze all that it made."""
        made: list[Function] = []
        module = Module((*names, *BUILT_INS), made)
        frame: Frame = [meter, None, module]
        frame[GLOBALS] = frame
        frame += [names[name] if name in names else BUILT_INS.get(name, UNSET) for name in self._globals]
        outer_made, meter.made = meter.made, made
        widen_stack(_HEADROOM)
        try:
            on_roomy_stack(lambda: self._body(frame))
            on_roomy_stack(lambda: freeze(frame, made, meter))
        except PASS_THROUGH:
            raise
        except Exception as error:
            raise as_fault(error, self.label, max(self.statement_lines, default=1), self.rule) from error
        finally:
            widen_stack(-_HEADROOM)
            module.made, meter.made = None, outer_made


def compile_source(source: str, label: str, rule: int | None = None) -> Program:
    """Compile rule code, or raise a Fault at the first thing that is outside the language."""
    widen_stack(_HEADROOM)
    try:
        tree = parse(source, label)
        context = Context(label, rule, Scope.of(None, bound_names(tree.body)))
        return Program(block(tree.body, context), context)
    except Fault as fault:
        raise Fault(label, fault.line, fault.message, rule) from None
    finally:
        widen_stack(-_HEADROOM)
