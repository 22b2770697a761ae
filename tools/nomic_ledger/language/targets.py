"""Compiles what stands to the left of =, after for, and after del."""

import ast
from typing import Any

from .containers import delete_item, items_of, set_item
from .context import Context, unset
from .errors import Misuse, counted
from .expressions import expression
from .functions import METER, UNSET, Assign, Execute, Frame
from .meter import HOST_ACCESS
from .methods import set_attribute


def target(node: ast.expr, context: Context) -> Assign:
    context.cost += 1
    match node:
        case ast.Name():
            slot = context.scope.slots[node.id]

            def assign(frame: Frame, value: Any) -> None:
                frame[slot] = value

            return assign
        case ast.Attribute():
            context.cost += HOST_ACCESS - 1
            owner, name = expression(node.value, context), node.attr
            return lambda frame, value: set_attribute(owner(frame), name, value, frame[METER])
        case ast.Subscript():
            context.cost += 2
            container, key = expression(node.value, context), expression(node.slice, context)
            return lambda frame, value: set_item(container(frame), key(frame), value, frame[METER])
        case ast.Tuple() | ast.List():
            return _unpacking(node, context)
    raise context.fault(node, "a name with * must be one of several, as in first, *rest = items")


def _unpacking(node: ast.Tuple | ast.List, context: Context) -> Assign:
    stars = [place for place, item in enumerate(node.elts) if isinstance(item, ast.Starred)]
    if len(stars) > 1:
        raise context.fault(node, "only one name in an assignment can have *")
    context.cost += 1 + 2 * len(stars)
    parts = [target(item.value if isinstance(item, ast.Starred) else item, context) for item in node.elts]
    needed = len(parts) - len(stars)

    def unpack(frame: Frame, value: Any) -> None:
        items: Any = value if type(value) is tuple and not stars else items_of(value, frame[METER])
        if len(items) < needed or (len(items) > needed and not stars):
            least = "at least " if stars else ""
            raise Misuse(f"expected {least}{counted(needed, 'value')} to unpack, and got {len(items)}")
        if stars:
            rest = slice(stars[0], stars[0] + len(items) - needed)
            items[rest] = [items[rest]]
        for place, part in enumerate(parts):
            part(frame, items[place])

    match node.elts:
        case [ast.Name(id=one), ast.Name(id=other)]:
            first, second = context.scope.slots[one], context.scope.slots[other]

            def unpack_pair(frame: Frame, value: Any) -> None:
                if type(value) is tuple and len(value) == 2:
                    frame[first], frame[second] = value
                else:
                    unpack(frame, value)

            return unpack_pair
    return unpack


def deletion(node: ast.expr, context: Context) -> Execute:
    context.cost += 2
    match node:
        case ast.Name():
            slot, name = context.scope.slots[node.id], node.id

            def forget(frame: Frame) -> None:
                if frame[slot] is UNSET:
                    raise unset(name)
                frame[slot] = UNSET

            return forget
        case ast.Subscript():
            container, key = expression(node.value, context), expression(node.slice, context)
            return lambda frame: delete_item(container(frame), key(frame), frame[METER])
    raise context.fault(node, "del takes a name, or an item such as scores[key]")
