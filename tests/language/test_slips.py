"""Code that does not parse gets one line and one message on every Python."""

import pytest

from language.support import fault_of

INVALID = "this is not valid code"
TOO_DEEP = "nested more than 50 deep"


@pytest.mark.parametrize(
    ("source", "line", "words"),
    [
        ("x = 1\nif x\n    x = 2", 2, INVALID),
        ("@f\ndef g(a,\n      b):\n    if a:\n        b = = 1\n    return b", 5, INVALID),
        ("f(a,\n  b=2,\n  *)", 3, INVALID),
        ("y = {\n  1: 2,\n  3: 4\n  5: 6,\n  7: 8,\n}", 3, "as far as line 4"),
        ("y  {1: 2,\n  3: ,\n}", 1, INVALID),
        ("if f(\n  a,\n  b c,\n):\n    pass", 3, INVALID),
        ("def f():\n\nx = 1", 3, "indentation"),
        ("x = 1\n  y = 2\nz = = 3", 2, "indentation"),
        ("x = = 1\nif x:\n    y = 1\n  z = 2", 1, INVALID),
        ("x = 1\ny = f'''\n{a b}'''", 2, "as far as line 3"),
        # Later releases of Python read these.
        ("x = 1\ny = [*a for a in b]", 2, INVALID),
        ("x = 1\ny = {**a for a in b}", 2, INVALID),
        ("x = 1\nlazy import os", 2, INVALID),
        ("x = 1\ntype Y = int", 2, INVALID),
        ("x = 1\ndef f[T](a): pass", 2, INVALID),
        # Each release's parser gives up at another depth.
        pytest.param("x = 1\ny = " + "-" * 7000 + "1", 2, TOO_DEEP, id="signs"),
        pytest.param("x = 1\ny = " + "1+" * 9000 + "1", 2, TOO_DEEP, id="a long sum"),
        pytest.param("x = 1\ny = " + "1+" * 600 + "1", 2, TOO_DEEP, id="a sum"),
    ],
)
def test_slip(source, line, words):
    fault = fault_of(source)
    assert fault.line == line and words in fault.message


def test_a_slip_in_very_long_code_is_placed_within_a_range():
    fault = fault_of("x = 1\n" * 4000 + "x = = 1\n" + "x = 1\n" * 1000)
    last = int(fault.message.rpartition("line ")[2].rstrip(")"))
    assert fault.line <= 4001 <= last < fault.line + 500
