"""Parses source, and refuses what is outside the subset."""

import ast
from collections.abc import Iterator

from .errors import Fault
from .lexical import HIDDEN, checked_text, hidden_message
from .meter import MAX_BRANCHES, MAX_NESTING
from .slips import TOO_DEEP, SyntaxSlip, first_slip, read

_ALLOWED = frozenset(
    {
        *("Module", "FunctionDef", "Return", "Delete", "Assign", "AugAssign", "For", "While", "If"),
        *("Assert", "Expr", "Pass", "Break", "Continue", "arguments", "arg", "keyword", "comprehension"),
        *("BoolOp", "BinOp", "UnaryOp", "Lambda", "IfExp", "Dict", "List", "Tuple", "Compare", "Call"),
        *("ListComp", "DictComp", "GeneratorExp", "JoinedStr", "FormattedValue", "Constant", "Name"),
        *("Attribute", "Subscript", "Slice", "Starred", "Load", "Store", "Del", "And", "Or", "Not"),
        *("Add", "Sub", "Mult", "Div", "FloorDiv", "Mod", "Pow", "BitOr", "UAdd", "USub"),
        *("Eq", "NotEq", "Lt", "LtE", "Gt", "GtE", "Is", "IsNot", "In", "NotIn"),
    }
)
_REFUSALS = {
    name: message
    for names, message in {
        "Import ImportFrom": "rule code cannot import; all that it can use is built in",
        "ClassDef": "rule code has no classes; use a dict",
        "Try TryStar": "rule code has no try; check with if beforehand",
        "Raise": "rule code has no raise; use assert",
        "With": "rule code has no with",
        "Match": "rule code has no match; use if and elif",
        "Global Nonlocal": "rule code has no global or nonlocal; keep lasting values in a field",
        "Yield YieldFrom": "rule code has no yield; return a list",
        "Set SetComp": "rule code has no sets; use a list or a dict",
        "NamedExpr": "rule code has no :=; assign on a line of its own",
        "AnnAssign": "rule code has no type annotations",
        "BitXor": "rule code has no ^; for a power, write **",
        "BitAnd": "rule code has no &; did you mean and?",
        "Invert LShift RShift MatMult": "rule code has no ~, <<, >> or @ operator",
    }.items()
    for name in names.split()
}


def parse(source: str, label: str) -> ast.Module:
    text = checked_text(source, label)
    tree = read(text)
    if isinstance(tree, SyntaxSlip):
        slip = first_slip(text)
        raise Fault(label, slip.line, slip.message)
    _check(tree, label)
    return tree


def branches(node: ast.If) -> list[ast.If]:
    """Returns an if and its elifs as a list. The tree nests them."""
    chain = [node]
    while len(chain[-1].orelse) == 1 and isinstance(following := chain[-1].orelse[0], ast.If):
        chain.append(following)
    return chain


def _check(tree: ast.Module, label: str) -> None:
    pending: list[tuple[ast.AST, int, int, bool]] = [(tree, 0, 1, False)]
    while pending:
        node, depth, line, in_f_string = pending.pop()
        if isinstance(node, (ast.expr, ast.stmt)):
            if in_f_string:
                node.lineno = line  # versions of Python disagree on the lines inside an f-string
            line = node.lineno
            depth += 1 + len(getattr(node, "generators", ()))
        if message := TOO_DEEP if depth > MAX_NESTING else _objection(node):
            raise Fault(label, line, message)
        in_f_string = in_f_string or isinstance(node, ast.JoinedStr)
        pending.extend((child, depth, line, in_f_string) for child in reversed(list(_children(node))))


def _children(node: ast.AST) -> Iterator[ast.AST]:
    if isinstance(node, ast.If):
        chain = branches(node)
        for branch in chain:
            yield branch.test
            yield from branch.body
        yield from chain[-1].orelse
    else:
        yield from ast.iter_child_nodes(node)


def _objection(node: ast.AST) -> str | None:
    name = type(node).__name__
    if name not in _ALLOWED or getattr(node, "is_async", False):
        return _REFUSALS.get(name, "this part of Python is not in the rule language")
    match node:
        case ast.If() if len(branches(node)) > MAX_BRANCHES:
            return f"an if may have at most {MAX_BRANCHES} branches; use a dict"
        case ast.Constant(value=str(text)) if hidden := HIDDEN.search(text.replace("\r", "")):
            return hidden_message(hidden[0])
        case ast.Constant(value=value) if value is Ellipsis:
            return "rule code has no ...; to do nothing, write pass"
        case ast.Attribute(attr=word) | ast.Name(id=word) | ast.arg(arg=word) if word.startswith("__"):
            return "a name cannot begin with two underscores"
        case ast.FunctionDef(returns=ast.expr()) | ast.arg(annotation=ast.expr()):
            return _REFUSALS["AnnAssign"]
        case ast.arguments() if node.vararg or node.kwarg or node.kwonlyargs or node.posonlyargs:
            return "a function takes plain parameters, with or without defaults, and no * or /"
        case ast.arguments() if len({param.arg for param in node.args}) < len(node.args):
            return "two parameters have the same name"
        case ast.Call() if len(named := [k.arg for k in node.keywords if k.arg]) > len(set(named)):
            return "a keyword is given twice"
        case ast.Compare() if not all(map(_is_sound, node.ops, node.comparators)):
            return "is works only before None, True or False; use =="
    return None


def _is_sound(operator: ast.cmpop, right: ast.expr) -> bool:
    """Returns False for an `is` before anything but None, True or False, whose result is up to Python."""
    if not isinstance(operator, (ast.Is, ast.IsNot)):
        return True
    return isinstance(right, ast.Constant) and (right.value is None or isinstance(right.value, bool))
