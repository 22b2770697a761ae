"""What can be learnt about a rule by reading its code, without running it."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from nomic_ledger.language.slips import read

LARGEST = 10**12  # beyond this, any sum overflows in the end, which says nothing about a rule
LONGEST_WORD = 30
CHANGING_METHODS = ("append", "clear", "extend", "insert", "pop", "remove", "setdefault", "update")


@dataclass(frozen=True)
class CodeOutline:
    numbers: tuple[int, ...]  # its figures, and
    words: tuple[str, ...]  # its short texts: where its behaviour is likely to turn
    names: frozenset[str]  # the variables and functions that it mentions
    fields: frozenset[str]  # whatever follows a dot, or is named in a call as a field could be
    calls: frozenset[tuple[str, str | None]]  # each function called, and its first argument if that is plain
    written: frozenset[str]  # the fields that it can change
    refuses_on: frozenset[str]  # the events at which it can refuse
    idle_lines: frozenset[int]  # those that run only on its enactment, or only to fill a form

    def first_arguments(self, *functions: str) -> set[str | None]:
        """Returns what these functions are called with. None stands for a value worked out in play."""
        return {argument for function, argument in self.calls if function in functions}


@lru_cache(maxsize=512)
def outline_of(code: str) -> CodeOutline:
    tree = read(code)
    nodes = list(ast.walk(tree)) if isinstance(tree, ast.Module) else []
    # Releases of Python cut an f-string into different pieces, so those are left out.
    pieces = {id(piece) for node in nodes if isinstance(node, ast.JoinedStr) for piece in node.values}
    constants = [node.value for node in nodes if isinstance(node, ast.Constant) and id(node) not in pieces]
    calls = [node for node in nodes if isinstance(node, ast.Call)]
    arguments = (argument for call in calls for argument in call.args if isinstance(argument, ast.Constant))
    return CodeOutline(
        numbers=tuple(dict.fromkeys(each for each in constants if type(each) is int and each <= LARGEST)),
        words=tuple(dict.fromkeys(each for each in constants if type(each) is str and _is_word(each))),
        names=frozenset(_name_of(node) for node in nodes),
        fields=frozenset(node.attr for node in nodes if isinstance(node, ast.Attribute))
        | {str(argument.value).rpartition(".")[2] for argument in arguments},
        calls=frozenset((_name_of(call.func), _first_argument(call)) for call in calls),
        written=frozenset(_written(nodes)),
        refuses_on=frozenset(event for event, function in _decorated(nodes, "on") if _refuses(function)),
        idle_lines=frozenset(
            line
            for decorator in ("on", "offers")
            for topic, function in _decorated(nodes, decorator)
            if (decorator == "offers" or topic == "rule starts") and len(function.decorator_list) == 1
            for line in range(function.lineno + 1, (function.end_lineno or 0) + 1)
        ),
    )


def _is_word(text: str) -> bool:
    return 0 < len(text) < LONGEST_WORD and text == text.strip(" .,:") and text.count(" ") < 2


def _name_of(node: ast.AST) -> str:
    return node.id if isinstance(node, ast.Name) else node.arg if isinstance(node, ast.arg) else ""


def _first_argument(call: ast.Call) -> str | None:
    return str(call.args[0].value) if call.args and isinstance(call.args[0], ast.Constant) else None


def _decorated(nodes: list[ast.AST], decorator: str) -> Iterator[tuple[str, ast.FunctionDef]]:
    """Yields each function under a decorator, with the event or the move that the decorator names."""
    for node in nodes:
        if isinstance(node, ast.FunctionDef):
            for each in node.decorator_list:
                if isinstance(each, ast.Call) and _name_of(each.func) == decorator:
                    yield str(_first_argument(each)), node


def _refuses(function: ast.FunctionDef) -> bool:
    return any(_name_of(node) in ("require", "refuse") for node in ast.walk(function))


def _written(nodes: list[ast.AST]) -> Iterator[str]:
    """Yields the fields that are assigned to or changed in place, directly or through a variable."""
    aliases = {
        _name_of(node.targets[0]): node.value.attr
        for node in nodes
        if isinstance(node, ast.Assign) and isinstance(node.value, ast.Attribute)
    }
    for node in nodes:
        if isinstance(node, ast.Attribute) and node.attr in CHANGING_METHODS:
            place = node.value
        elif isinstance(node, ast.Attribute | ast.Subscript) and not isinstance(node.ctx, ast.Load):
            place = node
        else:
            continue
        while isinstance(place, ast.Subscript):
            place = place.value
        if isinstance(place, ast.Attribute):
            yield place.attr
        elif isinstance(place, ast.Name) and place.id in aliases:
            yield aliases[place.id]
