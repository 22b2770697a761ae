"""Compiles calls."""

import ast
import operator
from collections.abc import Callable
from typing import Any

from .comprehensions import Produce, collected, producer
from .containers import charge_key, pairs_of
from .context import Context
from .errors import Misuse, shortened
from .expressions import compiles, expression, sequence, spread_dict
from .functions import METER, Evaluate, Frame, invocable
from .library import BUILT_INS
from .meter import CALL, HOST_ACCESS
from .methods import METHODS, get_attribute
from .values import KINDS, Invocable, textual

_Keywords = Callable[[Frame], dict[str, Any]]


@compiles(ast.Call)
def _call(node: ast.Call, context: Context) -> Evaluate:
    context.cost += CALL
    match node:
        case ast.Call(func=ast.Attribute() as method):
            return _method_call(node, method, context)
        case ast.Call(func=ast.Name("any" | "all" as name), args=[ast.GeneratorExp() as items], keywords=[]):
            return _stopping_early(node, name, items, context)
        case ast.Call(func=ast.Name("next"), args=[ast.GeneratorExp() as items, *rest], keywords=[]):
            if len(rest) < 2 and not any(isinstance(argument, ast.Starred) for argument in rest):
                return _stopping_early(node, "next", items, context)
    callee, arguments = expression(node.func, context), sequence(node.args, context)
    keywords = _keywords(node.keywords, context)

    def evaluate(frame: Frame) -> Any:
        function = callee(frame)
        if not isinstance(function, Invocable):
            invocable(function)
        return function.invoke(frame[METER], arguments(frame), keywords and keywords(frame))

    return evaluate


def _method_call(node: ast.Call, attribute: ast.Attribute, context: Context) -> Evaluate:
    context.cost += HOST_ACCESS
    owner, arguments = expression(attribute.value, context), sequence(node.args, context)
    keywords = _keywords(node.keywords, context)
    name = attribute.attr
    by_kind = {kind: methods[name] for kind, methods in METHODS.items() if name in methods}

    def evaluate(frame: Frame) -> Any:
        receiver = owner(frame)
        method = by_kind.get(KINDS[type(receiver)])
        if method is None:
            function = invocable(get_attribute(receiver, name))
            return function.invoke(frame[METER], arguments(frame), keywords and keywords(frame))
        return method.invoke(frame[METER], [receiver, *arguments(frame)], keywords and keywords(frame))

    return evaluate


def _keywords(nodes: list[ast.keyword], context: Context) -> _Keywords | None:
    if not nodes:
        return None
    context.cost += 2 + len(nodes)
    parts = [(node.arg, expression(node.value, context)) for node in nodes]

    def gather(frame: Frame) -> dict[str, Any]:
        given: dict[str, Any] = {}
        for name, part in parts:
            for keyword, value in ((name, part(frame)),) if name else _spread(part(frame), frame):
                if keyword in given:
                    raise Misuse(f"the keyword {shortened(keyword)} is given twice")
                given[keyword] = value
        return given

    return gather


def _spread(mapping: Any, frame: Frame) -> list[tuple[str, Any]]:
    pairs = pairs_of(spread_dict(mapping), frame[METER])
    for keyword, _ in pairs:
        charge_key(mapping, textual(keyword, "a keyword"), frame[METER])
    return pairs


def _first(produce: Produce, frame: Frame, default: list[Any]) -> Any:
    found: list[Any] = []

    def keep(item: Any) -> bool:
        found.append(item)
        return True

    if not produce(frame, keep) and not default:
        raise Misuse("next found nothing; give it a default, as in next((x for x in xs), None)")
    return (found or default)[0]


_EARLY_STOPS: dict[str, Callable[[Produce, Frame, list[Any]], Any]] = {
    "any": lambda produce, frame, _: produce(frame, operator.truth),
    "all": lambda produce, frame, _: not produce(frame, operator.not_),
    "next": _first,
}


def _stopping_early(node: ast.Call, name: str, items: ast.GeneratorExp, context: Context) -> Evaluate:
    """Compiles any, all or next so that it works out no more of a generator expression than it needs."""
    callee, produce = expression(node.func, context), producer(items, context)
    others = sequence(node.args[1:], context)
    built_in, consume = BUILT_INS[name], _EARLY_STOPS[name]

    def evaluate(frame: Frame) -> Any:
        function = callee(frame)
        if function is built_in:
            return consume(produce, frame, others(frame))
        return invocable(function).invoke(frame[METER], [collected(produce, frame), *others(frame)])

    return evaluate
