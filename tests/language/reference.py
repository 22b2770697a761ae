"""Runs a source in CPython, with exact numbers, as the reference for what it should show."""

import ast
import math
import traceback
from fractions import Fraction


def _settled(value):
    return value.numerator if isinstance(value, Fraction) and value.denominator == 1 else value


class _Exact(ast.NodeTransformer):
    def visit_Constant(self, node):
        if not isinstance(node.value, float):
            return node
        return self._call("fraction", node, ast.Constant(repr(node.value)))

    def visit_BinOp(self, node):
        self.generic_visit(node)
        if isinstance(node.op, ast.Div):
            return self._call("fraction", node, node.left, node.right)
        if isinstance(node.op, ast.Pow):
            return self._call("pow", node, node.left, node.right)
        return self._call("settled", node, node)

    def _call(self, name, node, *args):
        return ast.copy_location(ast.Call(ast.Name(name, ast.Load()), list(args), []), node)


def shown_by_python(source, **names):
    """What the source shows, and the line at which it fails, if it does."""
    shown = []
    names |= {
        "show": lambda *values: shown.append(str(values)),
        "settled": _settled,
        "fraction": lambda *args: _settled(Fraction(*args)),
        "pow": lambda base, exponent: _settled(Fraction(base) ** exponent),
        "floor": math.floor,
        "ceil": math.ceil,
    }
    code = compile(ast.fix_missing_locations(_Exact().visit(ast.parse(source))), "reference", "exec")
    try:
        exec(code, names)
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        return shown, [frame.lineno for frame in frames if frame.filename == "reference"][-1]
    return shown, None
