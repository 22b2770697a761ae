"""Programs that would never stop, or would fill the memory. Run as a script, it reports where each stops."""

import json
import resource

from nomic_ledger.language import Fault, HostFunction, Meter
from nomic_ledger.language.program import compile_source

MEMORY = 200 * 2**20


def _forever(statement, setup=""):
    return f"{setup}\nwhile True:\n    {statement}\n".lstrip()


def _hoarding(expression, setup=""):
    return _forever(f"kept.append([{', '.join([expression] * 10)}])", f"kept = []; {setup}")


_SHARED = "a = b = (1,)\nfor i in range(30):\n    a, b = (a, a), (b, b)\n"
_BIG = "n = 3**640; m = 7**360; q = n / m; r = (n + 2) / (m + 6)"
_WIDE = "s = '\U0001f600' * 100000"
_LONG = "xs = list(range(20000))"
_ANY = "any(" * 14 + "f(n + 1)" + " for x in [1])" * 14
_IFS = "".join(f"{' ' * depth}for x in [1]:\n" for depth in range(1, 44)) + " " * 44

RUNAWAYS = {
    "endless loop": _forever("pass"),
    "endless range": "for i in range(10**15):\n    pass",
    "growing loop": "xs = [0]\nfor x in xs:\n    xs.append(x)",
    "endless comprehension": "[0 for i in range(10**9) for j in range(0)]",
    "endless any": "any(False for i in range(10**15))",
    "deep recursion": "def f(n):\n    return f(n + 1)\nf(0)",
    "deep recursion in deep statements": f"def f(n):\n{_IFS}f(n + 1)\nf(0)",
    "deep recursion in deep generators": f"def f(n):\n    return {_ANY}\nf(0)",
    "deep recursion in deep lists": f"def f(n):\n    return {'[0, 0, 0, ' * 44}f(n){']' * 44}\nf(0)",
    "deep recursion through sorted": "def f(n):\n    return sorted([n], key=f)\nf(0)",
    "deep recursion through the host": "def f(n):\n    return relay(f, n)\nf(0)",
    "wide recursion": "def f(n):\n    return n and f(n - 1) + f(n - 1)\nf(50)",
    "huge power": "9**9**9",
    "huge power of one": _forever("(-1) ** n", _BIG),
    "squaring": _forever("n *= n", "n = 3"),
    "shrinking fraction": _forever("q = q * q", "q = 2 / 3"),
    "large fractions": _forever("q * (1 / r) < r", "q = 3**320 / 7**180; r = 5**210 / 11**140"),
    "comparing large fractions": _forever("q < r", _BIG),
    "small fractions": _forever("q + q - q * q / q", "q = 2 / 3"),
    "rounding": _forever("round(q, 2)", "q = 2 / 3"),
    "large numbers as text": _forever("int(str(n))", _BIG),
    "formats": _forever("f'{q:.99f}{n:0999,}{1:5}'", _BIG),
    "small formats": _forever("f'{1:5}{2:+d}'"),
    "doubling text": _forever("s += s", _WIDE),
    "doubling f-string": _forever("s = f'{s}{s}'", _WIDE),
    "doubling list": _forever("xs += xs", "xs = [0]"),
    "huge repeat": "'ab' * 10**100",
    "huge range": "list(range(10**12))",
    "huge padding": "'a'.ljust(10**12)",
    "huge replace": "s = 'a' * 100000\ns.replace('a', s)",
    "huge join": "s = 'a' * 100000\ns.join(s)",
    "slow search": _forever("s.rfind(t)", "s = 'a' * 20000; t = 'ab' + 'a' * 300"),
    "slow strip": _forever("s.strip(t)", "s = '\u0416' * 2000; t = '\u0116' * 2000 + '\u0416'"),
    "recasing": _forever("s.upper().title().isalnum()", "s = '\xdf' * 9000"),
    "quoting": _forever("repr(s)", _WIDE),
    "shifting a list": _forever("xs.insert(0, xs.pop(0))", "xs = [0] * 200000"),
    "searching a list": _forever("-1 in xs", _LONG),
    "summing": _forever("sum(xs) + max(xs)", _LONG),
    "sorting numbers": _forever("sorted(ys)", "ys = [x * 7919 % 10007 for x in range(10000)]"),
    "sorting tuples": _forever("sorted(ys)", "ys = [(0, 'a', x * 7919 % 5003) for x in range(5000)]"),
    "sorting lists": _forever("sorted(ys)", "ys = [[x * 7919 % 503] for x in range(500)]"),
    "small built-ins": _forever("min(1, 2), sorted([1]), zip(), dict(), str([]), 'a'.split()"),
    "comparing shared values": _SHARED + "a == b",
    "ordering shared values": _SHARED + "sorted([a, b])",
    "printing shared values": _SHARED + "str(a)",
    "hashing shared values": _SHARED + "{a: 1}",
    "comparing a cycle": "a = []\na.append(a)\na == a",
    "hashing a deep tuple": "a = ()\nfor i in range(100000):\n    a = (a,)\n{a: 1}",
    "freezing a deep value": "a = ()\nfor i in range(100000):\n    a = (a,)",
    "colliding large keys": "{i * (2**61 - 1): 0 for i in range(10**6)}",
    "colliding small keys": _forever(
        "0 in d", "d = {8192: 0}\nk = 1\nfor i in range(5000):\n    d[k] = 0\n    k = (5 * k + 1) % 8192"
    ),
    "colliding tuple keys": "ks = [()]\nfor i in range(12):\n"
    "    ks = [k + (j,) for k in ks for j in (-1, -2)]\n"
    "{k: 0 for k in ks}",
    "walking an emptied dict": _forever(
        "list(d)", "d = {str(i): 0 for i in range(20000)}\nfor k in list(d)[:-1]:\n    del d[k]"
    ),
    "hoarding text": _hoarding("s[1:]", _WIDE),
    "hoarding characters": _hoarding("list(s)", "s = '\U0001f600' * 1000"),
    "hoarding lists": _hoarding("[]"),
    "hoarding dicts": _hoarding("{'a': 0}"),
    "hoarding pairs": _hoarding("enumerate(s)", "s = '\U0001f600' * 1000"),
    "hoarding numbers": _hoarding("-n", _BIG),
    "hoarding functions": _hoarding("lambda: 0"),
    "hoarding frames": _hoarding(
        "f()", f"pass\ndef f():\n    return lambda: 0\n    {'='.join('abcdefgh')} = 0"
    ),
    "chaining closures": _forever("g = f(g)", "g = 0\ndef f(g):\n    return lambda: g"),
}


class WatchedMeter(Meter):
    overdraft = 0

    def exhausted(self):
        self.overdraft = -self.left
        return super().exhausted()


def _relay(meter, function, value, frames=12):
    """Calls back from as many frames deep as a game's engine does."""
    return _relay(meter, function, value, frames - 1) if frames else function.call(meter, [value])


def stop_of(program):
    """The step at which a program stops (past the budget if it asked for more), the line and the reason."""
    meter = WatchedMeter()
    budget = meter.left
    try:
        program.run({"relay": HostFunction("relay", _relay)}, meter)
    except Fault as fault:
        return [budget - meter.left + meter.overdraft, fault.line, fault.message.split(";")[0]]
    raise AssertionError("the program ended")


if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    stops = (f"{json.dumps(n)}: {json.dumps(stop_of(compile_source(s, n)))}" for n, s in RUNAWAYS.items())
    print("{\n  " + ",\n  ".join(stops) + "\n}")
