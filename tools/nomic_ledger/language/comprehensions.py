"""Compiles comprehensions and generator expressions.

Neither makes a Python generator. One could outlive a call with its state, and nested ones would
use the C stack, whose limit differs between versions of Python.
"""

import ast
from collections.abc import Callable, Iterable
from typing import Any

from .containers import put, walk
from .context import Context, Scope, bound_names
from .expressions import compiles, expression, sequence
from .functions import GLOBALS, METER, UNSET, Evaluate, Frame, invocable
from .library import BUILT_INS, LAZY_RANGE
from .meter import CALL, COMPREHENSION, SLOTS_PER_STEP
from .targets import target

Receive = Callable[[Any], Any]  # takes each element; a true result stops the loops
Produce = Callable[[Frame, Receive], Any]  # true if it was stopped
_Loop = Callable[[Frame, Iterable[Any], Receive], bool]


def loop_source(node: ast.expr, context: Context) -> Evaluate:
    """Compiles the expression whose items a for goes through."""
    match node:
        case ast.Call(func=ast.Name(id="range"), keywords=[]):
            return expression(node, context, _range_source)
    source = expression(node, context)
    return lambda frame: walk(source(frame), frame[METER])


def _range_source(node: ast.Call, context: Context) -> Evaluate:
    context.cost += CALL
    callee, arguments = expression(node.func, context), sequence(node.args, context)

    def source(frame: Frame) -> Iterable[Any]:
        function = callee(frame)
        function = LAZY_RANGE if function is BUILT_INS["range"] else invocable(function)
        return walk(function.invoke(frame[METER], arguments(frame)), frame[METER])

    return source


def producer(node: ast.ListComp | ast.GeneratorExp | ast.DictComp, context: Context) -> Produce:
    scope = Scope.of(context.scope, bound_names(clause.target for clause in node.generators))
    blanks = (UNSET,) * len(scope.slots)
    context.cost += COMPREHENSION + len(blanks) // SLOTS_PER_STEP
    source = loop_source(node.generators[0].iter, context)
    element = (
        ast.Tuple([node.key, node.value], lineno=node.lineno) if isinstance(node, ast.DictComp) else node.elt
    )
    with context.inside(scope):
        loop = _loop(node.generators, element, context)
    return lambda frame, receive: loop([frame[METER], frame[GLOBALS], frame, *blanks], source(frame), receive)


def _loop(clauses: list[ast.comprehension], element: ast.expr, context: Context) -> _Loop:
    assign = target(clauses[0].target, context)
    tests = [expression(test, context) for test in clauses[0].ifs]
    turn_cost = context.take_cost()
    innermost = len(clauses) == 1
    evaluate = expression(element, context) if innermost else loop_source(clauses[1].iter, context)
    pass_cost = context.take_cost() + (1 if innermost else COMPREHENSION)
    inner = None if innermost else _loop(clauses[1:], element, context)

    def loop(frame: Frame, items: Iterable[Any], receive: Receive) -> bool:
        meter = frame[METER]
        for item in items:
            meter.left -= turn_cost
            if meter.left < 0:
                raise meter.exhausted()
            assign(frame, item)
            for test in tests:
                if not test(frame):
                    break
            else:
                meter.left -= pass_cost
                if meter.left < 0:
                    raise meter.exhausted()
                if receive(evaluate(frame)) if inner is None else inner(frame, evaluate(frame), receive):
                    return True
        return False

    return loop


def collected(produce: Produce, frame: Frame) -> list[Any]:
    items: list[Any] = []
    produce(frame, items.append)
    return items


@compiles(ast.ListComp, ast.GeneratorExp)
def _list_comprehension(node: ast.ListComp | ast.GeneratorExp, context: Context) -> Evaluate:
    produce = producer(node, context)
    return lambda frame: collected(produce, frame)


@compiles(ast.DictComp)
def _dict_comprehension(node: ast.DictComp, context: Context) -> Evaluate:
    produce = producer(node, context)

    def build(frame: Frame) -> dict[Any, Any]:
        made: dict[Any, Any] = {}
        produce(frame, lambda pair: put(made, pair[0], pair[1], frame[METER]))
        return made

    return build
