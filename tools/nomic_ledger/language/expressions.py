"""Compiles expressions to closures. Each adds its fixed cost to the statement that holds it."""

import ast
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from . import arithmetic, comparison
from .arithmetic import Operator, numeric, settled
from .containers import get_item, items_of, put, update
from .context import Context
from .errors import Misuse
from .functions import METER, Evaluate, Frame
from .meter import HOST_ACCESS
from .methods import get_attribute
from .text import formatted, joined, repr_of, text_of
from .values import DICT, HostObject, type_name

OPERATORS: dict[type, Operator] = {
    ast.Add: arithmetic.add,
    ast.Sub: arithmetic.subtract,
    ast.Mult: arithmetic.multiply,
    ast.Div: arithmetic.divide,
    ast.FloorDiv: arithmetic.floor_divide,
    ast.Mod: arithmetic.remainder,
    ast.Pow: arithmetic.power,
    ast.BitOr: arithmetic.merge,
    ast.Eq: comparison.equal,
    ast.NotEq: lambda left, right, meter: not comparison.equal(left, right, meter),
    ast.Lt: comparison.less,
    ast.LtE: comparison.at_most,
    ast.Gt: comparison.greater,
    ast.GtE: comparison.at_least,
    ast.In: comparison.is_in,
    ast.NotIn: lambda left, right, meter: not comparison.is_in(left, right, meter),
    ast.Is: lambda left, right, meter: left is right,
    ast.IsNot: lambda left, right, meter: left is not right,
}

Compiler = Callable[[Any, Context], Evaluate]
_COMPILERS: dict[type, Compiler] = {}


def compiles(*node_types: type) -> Callable[[Compiler], Compiler]:
    def register(compiler: Compiler) -> Compiler:
        _COMPILERS.update(dict.fromkeys(node_types, compiler))
        return compiler

    return register


def expression(node: ast.expr, context: Context, compiler: Compiler | None = None) -> Evaluate:
    context.cost += 1
    outer_line, context.line = context.line, node.lineno
    evaluate = (compiler or _COMPILERS[type(node)])(node, context)
    context.line = outer_line
    # Only the later lines of a statement need a handler of their own.
    return evaluate if node.lineno == outer_line else context.located(evaluate, node.lineno)


def sequence(nodes: list[ast.expr], context: Context) -> Callable[[Frame], list[Any]]:
    """Compiles the items of a display or the arguments of a call, to give a new list."""
    spreads = [isinstance(node, ast.Starred) for node in nodes]
    parts = [expression(node.value if isinstance(node, ast.Starred) else node, context) for node in nodes]

    def spread_out(frame: Frame) -> list[Any]:
        items: list[Any] = []
        for part, spread in zip(parts, spreads, strict=True):
            items += items_of(part(frame), frame[METER]) if spread else [part(frame)]
        return items

    if any(spreads):
        context.cost += 2 + len(parts)
        return spread_out
    match parts:
        case []:
            return lambda frame: []
        case [first]:
            return lambda frame: [first(frame)]
        case [first, second]:
            return lambda frame: [first(frame), second(frame)]
        case [first, second, third]:
            return lambda frame: [first(frame), second(frame), third(frame)]
    return lambda frame: [part(frame) for part in parts]


@compiles(ast.Constant)
def _constant(node: ast.Constant, context: Context) -> Evaluate:
    value = settled(Fraction(repr(node.value))) if isinstance(node.value, float) else node.value
    return lambda frame: value


@compiles(ast.Name)
def _name(node: ast.Name, context: Context) -> Evaluate:
    read, hops = context.scope.reader(node.id, node.lineno)
    context.cost += hops // 2
    return read


@compiles(ast.Starred)
def _starred(node: ast.Starred, context: Context) -> Evaluate:
    raise context.fault(node, "* can spread a value only in a list, a tuple or a call")


@compiles(ast.List)
def _list(node: ast.List, context: Context) -> Evaluate:
    context.cost += 1
    return sequence(node.elts, context)


@compiles(ast.Tuple)
def _tuple(node: ast.Tuple, context: Context) -> Evaluate:
    if any(isinstance(item, ast.Slice) for item in node.elts):
        raise context.fault(node, "a slice cannot be part of a tuple")
    context.cost += 1
    items = sequence(node.elts, context)
    return lambda frame: tuple(items(frame))


@compiles(ast.Dict)
def _dict(node: ast.Dict, context: Context) -> Evaluate:
    context.cost += 2
    entries = [
        (expression(key, context) if key else None, expression(value, context))
        for key, value in zip(node.keys, node.values, strict=True)
    ]

    def build(frame: Frame) -> dict[Any, Any]:
        made: dict[Any, Any] = {}
        for key, value in entries:
            if key is None:
                update(made, spread_dict(value(frame)), frame[METER])
            else:
                put(made, key(frame), value(frame), frame[METER])
        return made

    return build


def spread_dict(value: Any) -> Any:
    if type_name(value) is not DICT:
        raise Misuse(f"** spreads a dict, not {type_name(value)}")
    return value


@compiles(ast.BinOp)
def _binary(node: ast.BinOp, context: Context) -> Evaluate:
    operate = OPERATORS[type(node.op)]
    left, right = expression(node.left, context), expression(node.right, context)
    return _applied(operate, left, right, node.right)


def _applied(operate: Operator, left: Evaluate, right: Evaluate, right_node: ast.expr) -> Evaluate:
    if isinstance(right_node, ast.Constant):
        constant = right([])
        return lambda frame: operate(left(frame), constant, frame[METER])
    return lambda frame: operate(left(frame), right(frame), frame[METER])


@compiles(ast.UnaryOp)
def _unary(node: ast.UnaryOp, context: Context) -> Evaluate:
    operand = expression(node.operand, context)
    if isinstance(node.op, ast.Not):
        return lambda frame: not operand(frame)
    if isinstance(node.op, ast.USub):
        return lambda frame: -numeric(operand(frame), "a minus sign", frame[METER])
    return lambda frame: +numeric(operand(frame), "a plus sign", frame[METER])


@compiles(ast.BoolOp)
def _boolean(node: ast.BoolOp, context: Context) -> Evaluate:
    *leading, last = [expression(value, context) for value in node.values]

    def conjunction(frame: Frame) -> Any:
        for operand in leading:
            if not (value := operand(frame)):
                return value
        return last(frame)

    def disjunction(frame: Frame) -> Any:
        for operand in leading:
            if value := operand(frame):
                return value
        return last(frame)

    return conjunction if isinstance(node.op, ast.And) else disjunction


@compiles(ast.Compare)
def _comparison(node: ast.Compare, context: Context) -> Evaluate:
    context.cost += len(node.ops)
    first = expression(node.left, context)
    links = [
        (OPERATORS[type(operator)], expression(operand, context))
        for operator, operand in zip(node.ops, node.comparators, strict=True)
    ]
    if len(links) == 1:
        return _applied(links[0][0], first, links[0][1], node.comparators[0])

    def chain(frame: Frame) -> bool:
        left = first(frame)
        for holds, operand in links:
            right = operand(frame)
            if not holds(left, right, frame[METER]):
                return False
            left = right
        return True

    return chain


@compiles(ast.IfExp)
def _conditional(node: ast.IfExp, context: Context) -> Evaluate:
    test, then, otherwise = (expression(part, context) for part in (node.test, node.body, node.orelse))
    return lambda frame: then(frame) if test(frame) else otherwise(frame)


@compiles(ast.Attribute)
def _attribute(node: ast.Attribute, context: Context) -> Evaluate:
    context.cost += HOST_ACCESS - 1
    owner, name = expression(node.value, context), node.attr

    def read(frame: Frame) -> Any:
        value = owner(frame)
        return value.get(name) if isinstance(value, HostObject) else get_attribute(value, name)

    return read


@compiles(ast.Subscript)
def _subscript(node: ast.Subscript, context: Context) -> Evaluate:
    context.cost += 1
    container, key = expression(node.value, context), expression(node.slice, context)
    return lambda frame: get_item(container(frame), key(frame), frame[METER])


@compiles(ast.Slice)
def _slice(node: ast.Slice, context: Context) -> Evaluate:
    start, stop, step = (
        expression(part or ast.Constant(None, lineno=node.lineno), context)
        for part in (node.lower, node.upper, node.step)
    )
    return lambda frame: slice(start(frame), stop(frame), step(frame))


@compiles(ast.JoinedStr)
def _f_string(node: ast.JoinedStr, context: Context) -> Evaluate:
    # Versions of Python cut the literal text into different pieces, so only the fields are counted.
    context.cost += 2
    parts = [_COMPILERS[type(part)](part, context) for part in node.values]
    return lambda frame: joined("", [part(frame) for part in parts], frame[METER])


@compiles(ast.FormattedValue)
def _field(node: ast.FormattedValue, context: Context) -> Evaluate:
    context.cost += 2
    value = expression(node.value, context)
    convert = repr_of if node.conversion == ord("r") else text_of
    # Python 3.12 leaves empty constants in a format, where other versions have nothing.
    pieces = [piece for piece in getattr(node.format_spec, "values", []) if piece.value != ""]
    if not pieces:
        return lambda frame: convert(value(frame), frame[METER])
    specification = _f_string(ast.JoinedStr(pieces), context)
    if node.conversion < 0:
        return lambda frame: formatted(value(frame), specification(frame), frame[METER])
    return lambda frame: formatted(convert(value(frame), frame[METER]), specification(frame), frame[METER])
