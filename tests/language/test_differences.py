"""Where the language departs from Python on purpose, and the examples in its manual."""

import re
from fractions import Fraction
from pathlib import Path

import pytest

from language.support import run, value_of
from nomic_ledger.language import Meter
from nomic_ledger.language.library import BUILT_INS
from nomic_ledger.language.methods import METHODS
from nomic_ledger.language.program import compile_source

MANUAL = (Path(__file__).parents[2] / "docs" / "language.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("1 / 3", Fraction(1, 3)),
        ("6 / 3", 2),
        ("0.1 + 0.2 == 0.3", True),
        ("1.5 * 2", 3),
        ("2.0", 2),
        ("1e23", 10**23),
        ("0.123456789012345", Fraction(123456789012345, 10**15)),
        ("2 ** -2", Fraction(1, 4)),
        ("[round(0.5), round(1.5), round(2.5), round(-2.5), round(25, -1)]", [0, 2, 2, -2, 20]),
        ("round(2.675, 2)", Fraction(268, 100)),
        ("[fraction('3/4'), fraction(' -1.25 '), fraction(4, 2)]", [Fraction(3, 4), Fraction(-5, 4), 2]),
        ("[(3 / 4).numerator, (3 / 4).denominator, int(-1.5), floor(-1.5), ceil(1.1)]", [3, 4, -1, -2, 2]),
        ("str([1.5, (1,), None, len])", "[3/2, (1,), None, <function len>]"),
        (
            "f'{2 / 3:.2f} {2 / 3:.0%} {-0.125:+.2f} {1234.5:010,.1f} {1.5:>4}'",
            "0.67 67% -0.12 0,001,234.5  3/2",
        ),
        ("[range(2), zip('a', 'b'), enumerate('a')]", [[0, 1], [("a", "b")], [(0, "a")]]),
        ("[{1: 2}.keys(), {1: 2}.items(), reversed((1, 2))]", [[1], [(1, 2)], [2, 1]]),
        ("(n for n in 'ab')", ["a", "b"]),
        ("[any(1 / n for n in [1, 0]), all(1 / n < 0 for n in [1, 0])]", [True, False]),
        ("next(n for n in range(10**15) if n * n > 50)", 8),
        ("(lambda any: any(n for n in 'ab'))(len)", 2),
        ("(lambda range: [n for n in range('ab')])(list)", ["a", "b"]),
        (
            "[isinstance(True, int), isinstance(1.5, (int, str)), isinstance(1.5, fraction)]",
            [True, False, True],
        ),
        ("sorted(['b', 'C', 'a'], key=str.lower)", ["a", "b", "C"]),
        # Each of these depends on the Unicode version in Python.
        ("'\u0264\u019b \xe9\u03bb\u0436'.upper()", "\u0264\u019b \xc9\u039b\u0416"),
        ("'\U00011f04'.isalpha() or '\U00011f50'.isdigit()", False),
        ("repr('\U0001fae8\\n')", "'\U0001fae8\\n'"),
    ],
)
def test_value(expression, expected):
    assert repr(value_of(expression)) == repr(expected)


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("'ßx'.capitalize()", ("Ssx", 13)),
        ("'ǆa ßx'.title()", ("ǅa Ssx", 72)),
        ("'ΟΔΟΣ'.lower()", ("οδος", 52)),
        ("'ệș'.upper()", ("ỆȘ", 13)),
        ("'ȡ'.isalpha()", (True, 14)),
    ],
)
def test_letters_and_their_cost(expression, expected):
    meter = Meter(1000)
    (function,) = run(f"keep(lambda: {expression})")
    assert (function.call(meter, []), 1000 - meter.left) == expected


def test_a_loop_may_change_the_dict_that_it_goes_through():
    assert run("d = {'a': 1, 'b': 2}\nfor k in d:\n    del d[k]\n    d[k * 2] = 0\nkeep(d)") == [
        {"aa": 0, "bb": 0}
    ]


def test_a_dict_keeps_its_order_through_many_deletions():
    source = "d = {str(n): n for n in range(900)}\nfor n in range(900):\n    if n % 300: del d[str(n)]\n"
    assert run(source + "keep(d.values())") == [[0, 300, 600]]


def test_windows_line_ends():
    assert run("keep('''a\r\nb''')\r\n") == ["a\nb"]


def test_the_examples_in_the_manual_run():
    examples = re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)
    assert examples
    for example in examples:
        assert "assert" in example and compile_source(example, "manual").free_names == {}
        run(example)


def test_the_manual_names_every_built_in_and_method():
    names = {*BUILT_INS, *(name for methods in METHODS.values() for name in methods)}
    assert names - set(re.findall(r"`(\w+)[`(]", MANUAL)) == set()
