"""Compiles statements, and the functions that hold them, to closures."""

import ast
from collections.abc import Callable
from typing import Any

from . import arithmetic, calls  # noqa: F401 (importing calls registers its compiler)
from .comprehensions import loop_source
from .containers import get_item, set_item
from .context import Context, Scope, bound_names
from .errors import Misuse, raise_at_line, shortened
from .expressions import OPERATORS, compiles, expression, sequence
from .functions import (
    BREAK,
    CONTINUE,
    GLOBALS,
    METER,
    PARENT,
    UNSET,
    Evaluate,
    Execute,
    Frame,
    Function,
    FunctionCode,
    invocable,
)
from .meter import CALL, FUNCTION_CREATION, FUNCTION_ENTRY, HOST_ACCESS, SLOTS_PER_STEP
from .methods import get_attribute, set_attribute
from .syntax import branches
from .targets import deletion, target
from .text import text_of

_IN_PLACE = {
    **OPERATORS,
    ast.Add: arithmetic.add_in_place,
    ast.Mult: arithmetic.multiply_in_place,
    ast.BitOr: arithmetic.merge_in_place,
}


def block(nodes: list[ast.stmt], context: Context) -> Execute:
    """Compiles statements in a row. Each pays its fixed cost before it runs, and faults at its line."""
    label, rule, steps = context.label, context.rule, []
    outside = context.line, context.take_cost()
    for node in nodes:
        if (
            isinstance(node, ast.Expr)
            and isinstance(node.value, ast.Constant)
            and type(node.value.value) is str
        ):
            continue
        context.line = node.lineno
        context.statement_lines.add(node.lineno)
        execute = _COMPILERS[type(node)](node, context)
        steps.append((1 + context.take_cost(), (label, node.lineno), execute))
    context.line, context.cost = outside

    def run(frame: Frame) -> Any:
        meter = frame[METER]
        for cost, place, execute in steps:
            try:
                meter.left -= cost
                if meter.left < 0:
                    raise meter.exhausted()
                if meter.lines is not None:
                    meter.lines.add(place)
                if (signal := execute(frame)) is not None:
                    return signal
            except Exception as error:
                raise_at_line(error, *place, rule)
        return None

    return run


def _expression_statement(node: ast.Expr, context: Context) -> Execute:
    evaluate = expression(node.value, context)

    def execute(frame: Frame) -> None:
        evaluate(frame)

    return execute


def _assignment(node: ast.Assign, context: Context) -> Execute:
    evaluate = expression(node.value, context)
    assigns = [target(each, context) for each in node.targets]

    def to_all(frame: Frame) -> None:
        value = evaluate(frame)
        for assign in assigns:
            assign(frame, value)

    if len(assigns) > 1 or not isinstance(node.targets[0], ast.Name):
        return to_all
    slot = context.scope.slots[node.targets[0].id]

    def to_name(frame: Frame) -> None:
        frame[slot] = evaluate(frame)

    return to_name


def _augmented(node: ast.AugAssign, context: Context) -> Execute:
    operate, place = _IN_PLACE[type(node.op)], node.target
    operand = expression(node.value, context)
    if isinstance(place, ast.Name):
        context.cost += 2
        read, slot = expression(place, context), context.scope.slots[place.id]

        def on_name(frame: Frame) -> None:
            frame[slot] = operate(read(frame), operand(frame), frame[METER])

        return on_name
    context.cost += 1 + 2 * HOST_ACCESS
    owner = expression(place.value, context)
    if isinstance(place, ast.Attribute):
        name = place.attr

        def on_field(frame: Frame) -> None:
            record, meter = owner(frame), frame[METER]
            set_attribute(record, name, operate(get_attribute(record, name), operand(frame), meter), meter)

        return on_field
    index = expression(place.slice, context)

    def on_item(frame: Frame) -> None:
        container, key, meter = owner(frame), index(frame), frame[METER]
        set_item(container, key, operate(get_item(container, key, meter), operand(frame), meter), meter)

    return on_item


def _delete(node: ast.Delete, context: Context) -> Execute:
    deletions = [deletion(each, context) for each in node.targets]

    def execute(frame: Frame) -> None:
        for delete in deletions:
            delete(frame)

    return execute


def _assert(node: ast.Assert, context: Context) -> Execute:
    test = expression(node.test, context)
    reason = expression(node.msg, context) if node.msg else None

    def execute(frame: Frame) -> None:
        if not test(frame):
            why = f": {shortened(text_of(reason(frame), frame[METER]), 500)}" if reason else ""
            raise Misuse(f"an assertion failed{why}")

    return execute


def _return(node: ast.Return, context: Context) -> Execute:
    if context.scope.parent is None:
        raise context.fault(node, "return works only inside a function")
    if node.value is None:
        return lambda frame: (None,)
    return _returning(node.value, context)


def _jump(node: ast.Break | ast.Continue, context: Context) -> Execute:
    if not context.in_loop:
        raise context.fault(node, "break and continue work only inside a loop")
    signal = BREAK if isinstance(node, ast.Break) else CONTINUE
    return lambda frame: signal


def _if(node: ast.If, context: Context) -> Execute:
    test, then = expression(node.test, context), block(node.body, context)
    if not node.orelse:
        return lambda frame: then(frame) if test(frame) else None
    _, *chain = branches(node)
    elifs = [(_elif_test(branch, context), block(branch.body, context)) for branch in chain]
    otherwise = block((chain[-1] if chain else node).orelse, context)

    def execute(frame: Frame) -> Any:
        if test(frame):
            return then(frame)
        for holds, body in elifs:
            if holds(frame)[0]:
                return body(frame)
        return otherwise(frame)

    return execute


class _ElifTest(ast.Expr):
    """An elif's test as a statement of its own, so that it is charged and covered only when reached."""


def _elif_test(branch: ast.If, context: Context) -> Execute:
    test = ast.Tuple([branch.test], lineno=branch.lineno)
    return block([_ElifTest(test, lineno=branch.lineno)], context)


def _loop_body(node: ast.For | ast.While, context: Context) -> tuple[Execute, Execute]:
    in_loop, context.in_loop = context.in_loop, True
    body = block(node.body, context)
    context.in_loop = in_loop
    return body, block(node.orelse, context)


def _for(node: ast.For, context: Context) -> Execute:
    source = loop_source(node.iter, context)
    start_cost = context.take_cost()
    assign = target(node.target, context)
    turn_cost, context.cost = context.cost, start_cost + 1
    body, otherwise = _loop_body(node, context)

    def execute(frame: Frame) -> Any:
        meter = frame[METER]
        for item in source(frame):
            meter.left -= turn_cost
            if meter.left < 0:
                raise meter.exhausted()
            assign(frame, item)
            if (signal := body(frame)) is not None and signal is not CONTINUE:
                return None if signal is BREAK else signal
        return otherwise(frame)

    return execute


def _while(node: ast.While, context: Context) -> Execute:
    test = expression(node.test, context)
    turn_cost = context.cost
    body, otherwise = _loop_body(node, context)

    def execute(frame: Frame) -> Any:
        meter = frame[METER]
        while test(frame):
            if (signal := body(frame)) is not None and signal is not CONTINUE:
                return None if signal is BREAK else signal
            meter.charge(turn_cost)
        return otherwise(frame)

    return execute


@compiles(ast.Lambda)
def _function(node: ast.FunctionDef | ast.Lambda, context: Context) -> Evaluate:
    context.cost += FUNCTION_CREATION
    defaults = sequence(node.args.defaults, context)
    params = tuple(param.arg for param in node.args.args)
    scope = Scope.of(context.scope, [*params, *bound_names(node.body if isinstance(node.body, list) else [])])
    with context.inside(scope):
        context.line = 0  # a function is called from anywhere, so it answers for its own lines
        body = block(node.body, context) if isinstance(node.body, list) else _returning(node.body, context)
        code = FunctionCode(
            name=getattr(node, "name", "lambda"),
            params=params,
            required=len(params) - len(node.args.defaults),
            doc=_docstring(node) if isinstance(node, ast.FunctionDef) else "",
            label=context.label,
            rule=context.rule,
            line=node.lineno,
            cost=FUNCTION_ENTRY + len(scope.slots) // SLOTS_PER_STEP + context.cost,
            blanks=(UNSET,) * (len(scope.slots) - len(params)),
            body=body,
        )

    def make(frame: Frame) -> Function:
        function = Function(code, defaults(frame), frame)
        made = frame[GLOBALS][PARENT].made
        if made is not None or (made := frame[METER].made) is not None:
            made.append(function)
        return function

    return make


def _docstring(node: ast.FunctionDef) -> str:
    """Returns a docstring without its indentation. inspect.cleandoc's result depends on the version."""
    first, *rest = (ast.get_docstring(node, clean=False) or "").expandtabs().split("\n")
    margin = min((len(line) - len(line.lstrip(" ")) for line in rest if line.strip(" ")), default=0)
    return "\n".join([first, *(line[margin:] for line in rest)]).strip()


def _returning(node: ast.expr, context: Context) -> Execute:
    evaluate = expression(node, context)
    return lambda frame: (evaluate(frame),)


def _definition(node: ast.FunctionDef, context: Context) -> Execute:
    context.cost += CALL * len(node.decorator_list)
    decorators = [(expression(each, context), each.lineno) for each in node.decorator_list]
    make, slot = _function(node, context), context.scope.slots[node.name]
    label, rule = context.label, context.rule

    def execute(frame: Frame) -> None:
        waiting = [(decorator(frame), line) for decorator, line in decorators]
        value = make(frame)
        for decorator, line in reversed(waiting):
            try:
                value = invocable(decorator).invoke(frame[METER], (value,))
            except Exception as error:
                raise_at_line(error, label, line, rule)
        frame[slot] = value

    return execute


_COMPILERS: dict[type, Callable[[Any, Context], Execute]] = {
    ast.Assert: _assert,
    ast.Assign: _assignment,
    ast.AugAssign: _augmented,
    ast.Break: _jump,
    ast.Continue: _jump,
    ast.Delete: _delete,
    ast.Expr: _expression_statement,
    ast.For: _for,
    ast.FunctionDef: _definition,
    ast.If: _if,
    ast.Pass: lambda node, context: lambda frame: None,
    ast.Return: _return,
    ast.While: _while,
    _ElifTest: lambda node, context: expression(node.value, context),
}
