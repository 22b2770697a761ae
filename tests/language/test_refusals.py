"""What does not compile, and what faults when run: each with its line and our own words."""

import pytest

from language.support import fault_of
from nomic_ledger.language import Fault
from nomic_ledger.language.program import compile_source

NOT_COMPILED = {
    "import os": "cannot import",
    "class A: pass": "no classes",
    "try: pass\nfinally: pass": "no try",
    "with a: pass": "no with",
    "raise a": "no raise",
    "global a": "in a field",
    "def f(): nonlocal a": "in a field",
    "def f(): yield": "no yield",
    "async def f(): pass": "not in the rule language",
    "[a async for a in b]": "not in the rule language",
    "{1}": "no sets",
    "(a := 1)": "no :=",
    "a: int = 1": "annotations",
    "def f(a: int): pass": "annotations",
    "def f(*a): pass": "plain parameters",
    "def f(a, a): pass": "same name",
    "f(a=1, a=2)": "twice",
    "2 ^ 3": "write **",
    "a.__class__": "two underscores",
    "a is b": "use ==",
    "...": "write pass",
    "return": "inside a function",
    "break": "inside a loop",
    "*a = b": "one of several",
    "*a, *b = c": "only one",
    "a = *b": "can spread",
    "a[1:2, 3]": "slice",
    "del a.b": "del takes",
    "b'a'": "prefix b",
    "1j": "not a number",
    "0x10": "not a number",
    "1e999": "not a number",
    "1if a else 2": "not a number",
    "0.1234567890123456": "15 significant digits",
    "9" * 5000: "at most 100 characters",
    "'\\d'": "escape",
    "'\\N{DASH}'": "escape",
    "'open": "no closing quote",
    "f(1": "never closed",
    "f(1]": "does not match",
    "if a = 1: pass": "= in place of ==",
    " a": "indentation",
    "\u0430 = 1": "U+0430",
    "# \u202e": "U+202E",
    "'a\u200bb'": "U+200B",
    "'\\u202e'": "U+202E",
    "'\\ud800'": "U+D800",
    "a\rb": "U+000D",
    "a\0": "U+0000",
    "(" * 300 + ")" * 300: "nested more than 50",
    "a" + " + a" * 60: "nested more than 50",
    "[a " + "for a in a " * 60 + "]": "nested more than 50",
    "if a: pass\n" + "elif a: pass\n" * 100: "100 branches",
    # Python 3.12 or later would accept these.
    'f"{d["a"]}"': "other kind of quote",
    "f\"{'\\n'.join(a)}\"": "no backslash",
    'f"""{a # why\n}"""': "or comment",
    'f"{a\n}"': "no closing quote",
    'f"{a!r }"': "followed by r or s",
    'f"{a:{b:{c}}}"': "not closed",
    't"{a}"': "prefix t",
    "type A = int": "not valid code",
    "def f[T](): pass": "not valid code",
    # And these differ between versions.
    'f"{a=}"': "cannot stand here",
    'f"{a for a in b}"': "cannot stand here",
}

FAULTS = {
    "1 / 0": "cannot divide by zero",
    "1.5 % 0": "cannot divide by zero",
    "0 ** -1": "cannot divide by zero",
    "2 ** 0.5": "an exponent must be a whole number, or the result would not be exact",
    "2 ** 1024": "this number is too large: the limit is 1024 bits, about 300 digits",
    "'a' + 1": "cannot use + on text and a whole number; to put values into text, use an f-string",
    "None < 1": "there is no order between None and a whole number",
    "sorted([(1, 'a'), (1, 2)])": "there is no order between a whole number and text",
    "[1][2]": "index 2 is out of range for a list of length 1",
    "{}['a']": "the dict has no key 'a'",
    "{[]: 1}": "a list cannot be the key of a dict; use text, a number or a tuple",
    "[].apend(1)": "a list has no .apend; did you mean append?",
    "{'zip': 1}.zip": 'a dict has no .zip; for an entry, write ["zip"]',
    "'{}'.format(1)": "text has no .format; use an f-string",
    "len.fn": "a function has no .fn",
    "len.name = 1": "cannot set .name on a function; only records have fields",
    "sortd([])": "the name sortd is not defined; did you mean sorted?",
    "(lambda total: totl)(1)": "the name totl is not defined; did you mean total?",
    "eval('1')": "the name eval is not defined",
    "a = a": "a has no value yet",
    "None()": "only a function can be called, and this is None",
    "len()": "len(value) cannot take 0 values",
    "[].append(1, 2)": "append(item) cannot take 2 values",
    "(lambda a, b=1: a)(1, a=2)": "lambda(a, b=...) cannot take 1 value and a=",
    "(lambda a, b=1: a)(b=2)": "lambda(a, b=...) cannot take 0 values and b=",
    "a, b = 1, 2, 3": "expected 2 values to unpack, and got 3",
    "max([])": "max of nothing has no answer; give it a default=",
    "int('\u0663')": "'\u0663' is not a whole number",
    "f'{1:x}'": "the format 'x' is not known; try one like >8, +d or .2f",
    "assert 1 > 2, f'{1} is small'": "an assertion failed: 1 is small",
}


@pytest.mark.parametrize(("source", "words"), NOT_COMPILED.items(), ids=lambda text: text[:30])
def test_outside_the_subset(source, words):
    with pytest.raises(Fault) as caught:
        compile_source(f"pass\n{source}", "Rule 3")
    assert str(caught.value) == f"Rule 3, line 2: {caught.value.message}"
    assert words in caught.value.message


@pytest.mark.parametrize(
    "source", ["-" * 60_000 + "1", "1" + "+1" * 30_000, "a" + ".a" * 30_000, "lambda:" * 9000 + "1"], ids=len
)
def test_code_too_deep_for_the_parser_itself(source):
    assert "nested more than 50" in fault_of(source).message


def test_code_too_long():
    assert "longer than 64,000 characters" in fault_of("pass\n" * 13_000).message


@pytest.mark.parametrize(("source", "message"), FAULTS.items())
def test_faults_when_run(source, message):
    assert str(fault_of(f"pass\n{source}")) == f"test, line 2: {message}"


@pytest.mark.parametrize(
    ("source", "line"),
    [
        ("a = [\n  1,\n  1 / 0,\n]", 3),
        ("a = max(\n  1,\n  'a',\n)", 1),
        ("if False:\n  pass\nelif 1 / 0:\n  pass", 3),
        ("n = 2\nwhile 1 / n:\n  n -= 1", 2),
        ("f = lambda: 1 / 0\nf()", 1),
        ("def f():\n  return 1 / 0\nsorted([1], key=lambda n: f())", 2),
        ("[\n  n\n  for n in [0]\n  if 1 / n\n]", 4),
        ('pass\nf"""\n\n{1 / 0}"""', 2),
        ('a = (\n  "one"\n  f"{1 / 0}"\n)', 2),
        ("@keep\n@len\ndef f():\n  pass", 2),
    ],
)
def test_the_line_of_a_fault(source, line):
    assert fault_of(source).line == line
