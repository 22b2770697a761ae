"""Seeded sources: programs within the subset, odd calls of everything, and mutations of both."""

import re
from random import Random

from nomic_ledger.language.library import BUILT_INS
from nomic_ledger.language.methods import METHODS

# A capital letter between « and » stands for any form of that kind.
LEAVES = {
    "I": ["0", "1", "2", "3", "7", "-1", "-4", "12", "a", "b", "10**20"],
    "K": ["0", "1", "2", "-1", "-2", "3"],
    "N": ["a", "1.5", "0.125", "q", "2"],
    "B": ["True", "False", "a > b"],
    "S": ["''", "'a'", "'b c'", "' Ab,cD '", "'é-Ж'", "s", "'12'"],
    "L": ["[]", "[3, 1, 2]", "xs", "ys"],
    "D": ["{}", "d", "{'a': 1, 'z': -2}"],
}
FORMS = {
    "I": """«I» + «I»; «I» - «I»; «I» * «I»; «I» // («I» or 1); «I» % («I» or 3); -«I»; «K» ** 3; abs(«I»);
        len(«L»); len(«S»); len(«D»); sum(«L»); max(«L», default=«I»); min(«I», «I», «I»); («L» or [0])[-1];
        «D».get(«S», «I»); «I» if «B» else «I»; «I» and «I»; «I» or «I»; round(«N»); int(«N»); floor(«N»);
        ceil(«N»); «S».find(«S»); «S».count(«S»); «L».count(«I»); twice(«I»); twice(by=«I», n=«I»);
        twice(*[«I», «I»]); twice(**{'n': «I»}); (lambda a, c=«I»: a - c + b)(«I»); adder(«I»)(«I»);
        sum(a * b for a in «L» if «B»); next((a for a in «L» if «B»), «I»); divmod(«I», 7)[1];
        max(«L» + [1], key=lambda a: «I»); «B» + 0; round(«I», -1); [5, 6, 7, 8][«K»]; «N» // 1""",
    "N": """«I» / («I» or 2); «N» + «N»; «N» * «N»; «N» - «I»; «N» % 2; abs(«N»); round(«N», 1);
        max(«N», «N»); («N» or 1) ** -2; fraction(«I», 6); sum([«N», «N»]); sorted([«N», «N», «N»])[1]""",
    "B": """«I» < «I»; «N» <= «N» < «N»; «N» == «N»; «S» >= «S»; «L» < «L»; «L» == «L»; «D» != «D»;
        («I», «S») > («I», «S»); not «L»; «B» and «B»; «B» or «B»; «I» in «L»; «S» not in «D»; «S» in «S»;
        any(«B» for a in «L»); all(«B» for b in «L»); any(«L»); «D».get(«S») is None; bool(«S»);
        «S».startswith((«S», «S»)); «S».isdigit(); «S».isalpha(); «S».islower(); «I» in range(«K», 9, 2)""",
    "S": """«S» + «S»; «S» * «K»; «S»[«K»:]; «S»[::-1]; «S».upper(); «S».lower(); «S».title(); «S».strip();
        «S».capitalize(); «S».replace(«S», «S»); «S».join(«S».split()); str(«I»); str(«N»); str(«L»);
        str(«D»); repr(«S»); «S».rjust(5, '.'); «S».partition(',')[2]; «S».zfill(4); «S».rstrip(«S»);
        f"{a:+05d}|{b:>{4},}|{s!r:^9}|{q}"; f"{xs}{d}{s:.2}{a:.1f}{{}}"; min(«D», key=len, default='')""",
    "L": """[«I», «I»]; «L» + «L»; «L» * «K»; «L»[«K»:«K»]; «L»[::«K» or 1]; [*«L», «I»]; sorted(«L»);
        sorted(«L», key=lambda a: «I», reverse=«B»); sorted(«L», key=lambda a: («B», «N»)); «L».copy();
        sorted(«L», key=lambda a: (a % 2, «S»), reverse=True); list(reversed(«L»)); list(range(«K», 5));
        [«I» for a in «L» if «B»]; [a - b for a in «L»[:3] for b in «L»[:3] if «B»]; list(«D».values());
        [a * b for a, b in zip(«L», «L»)]; [a + b for a, b in enumerate(«L», «K»)]; list(map(twice, «L»));
        list(filter(lambda a: «B», «L»)); [g() for g in [lambda: a for a in «L»]]; list(tuple(«L»))""",
    "D": """{«S»: «I», «S»: «I»}; {str(a): «I» for a in «L»}; {**«D», «S»: «I»}; «D» | «D»; dict(«D», k=«I»);
        dict(zip(«S», «L»)); dict(sorted(«D».items())); {s: a for s, a in «D».items() if «B»}; «D».copy()""",
}
SIMPLE = """a = «I» % 1000; b = «I» % 1000; a, b = b, «I» % 50; a += «K»; b //= «K» or 2; q = «N» % 9;
    s = «S»[:9]; ys = «L»[:6]; xs.append(«I»); xs += «L»[:2]; xs.insert(«K», «I»); xs.sort(reverse=«B»);
    xs.reverse(); xs[«K»:«K»] = «L»[:3]; del xs[«K»:]; xs[0] -= «I»; show(xs.pop(«K»));
    a, *ys = [1] + «L»[:5];
    d[«S»] = «I»; d.update(«D»); d |= «D»; show(d.pop(«S», None)); show(d.setdefault(«S», «I»)); pass;
    ys = xs; xs *= «K» % 2 + 1; assert «B» or «B» or «B»; show(«I», «S»); show(«B», «L»);
    show(«D», str(«N»))"""
PRELUDE = """
def twice(n, by=2):
    return n * by
def adder(n):
    def add(m):
        return n + m
    return add
def main(a, b, q, s, xs, ys, d):
"""


def _choices(text):
    return [form.strip() for form in text.split(";")]


def _fill(form, random, depth):
    def part(match):
        kind = match[1]
        if kind not in FORMS or depth == 0 or random.random() < 0.25:
            return f"({random.choice(LEAVES[kind])})"
        return f"({_fill(random.choice(_choices(FORMS[kind])), random, depth - 1)})"

    return re.sub("«(.)»", part, form)


def _block(random, depth, in_loop=False):
    lines = []
    for _ in range(random.randint(1, 3) if depth else 8):
        shape = random.choice(["if", "for", "while", "jump", "", "", "", ""]) if depth < 3 else ""
        if shape == "if":
            for head in ["if «B»:", "elif «B»:", "else:"][: random.randint(1, 3)]:
                lines += [head, *_block(random, depth + 1, in_loop)]
        elif shape in ("for", "while"):
            count = f"n{depth}"
            heads = {
                "for": [
                    random.choice(["for a in «L»[:3]:", "for b in range(«K»):", "for s in list(«D»)[:3]:"])
                ],
                "while": [f"{count} = 0", f"while {count} < 3 and «B»:", f"    {count} += 1"],
            }
            lines += [*heads[shape], *_block(random, depth + 1, True)]
            if random.random() < 0.3:
                lines += ["else:", *_block(random, depth + 1, in_loop)]
        elif shape == "jump" and depth:
            lines += ["if «B»:", "    " + random.choice(["break", "continue"] if in_loop else ["return «I»"])]
        else:
            lines.append(random.choice(_choices(SIMPLE)))
    return ["    " + line for line in lines]


def program(seed):
    """Needs `show`, and a list and a dict to work on: `given_list` and `given_dict`."""
    random = Random(seed)
    body = _fill("\n".join(_block(random, 0)), random, 3)
    return (
        f"{PRELUDE}{body}\n    show(a, b, str(q), s, xs, ys, d)\n"
        "show(main(5, -3, 2 / 3, 'x y', given_list, [9], given_dict))\n"
    )


_ODD_VALUES = _choices(
    """None; True; 0; 1; -1; 2; 5; 10**30; -10**300; 1.5; -2.5; ''; 'a'; 'a b,a'; '-12'; '1/0'; 'Ünï'; "it's";
    []; [2, 1]; ['b', 'a']; [[1, 2], [0, 3]]; [None, 1]; (); (1, 'a'); ('a',); {}; {'a': 1}; {1: [2]};
    len; str; (lambda x: x); (lambda x: 0); [(1, 'b'), (1, 2)]; [1.5, 1];
    given_list; given_dict"""
)
_OPERATORS = ["+", "-", "*", "/", "//", "%", "**", "|", "==", "<", ">=", "in"]
_FORMATS = ["", "5", "<5", "*^7", "+d", "06", "08,", ",d", ".2f", "9.0f", ".1%", "s", ".1", "x", "0>4", " d"]


def odd_call(seed):
    """One built-in, method or operator, on values that mostly do not suit it."""
    random = Random(seed)
    x, y, z = (f"({random.choice(_ODD_VALUES)})" for _ in range(3))
    arguments = [y, z, x][: random.choice([0, 1, 1, 1, 2, 2, 3])]
    if random.random() < 0.15:
        arguments.append(f"{random.choice(['key', 'default', 'reverse', 'start', 'meter'])}={z}")
    receiver, kind = random.choice([("'a b,a'", "text"), ("[2, 1, 2]", "a list"), ("{'a': 1}", "a dict")])
    method = f"v.{random.choice(sorted(METHODS[kind]))}({', '.join(arguments)})"
    statement = random.choice(
        [
            *[f"show({random.choice(sorted(BUILT_INS))}({', '.join(arguments)}))"] * 4,
            *[f"v = {receiver}\nshow({method})"] * 4,
            *[f"show(v {random.choice(_OPERATORS)} {y})"] * 2,
            f"v {random.choice(_OPERATORS[:8])}= {y}",
            f"show(f'{{v:{random.choice(_FORMATS)}}}')",
            random.choice([f"show(v[{y}])", f"show(v[{y}:{z}])", f"show(v[::{y}])", "a, *b = v", "show(-v)"]),
            random.choice([f"v[{y}] = {z}", f"del v[{y}]", f"v[::{y}] = {z}", f"del v[{y}:]", "show(*v)"]),
        ]
    )
    return f"v = {x}\n{statement}\nshow(v)\n"


_SYMBOLS = """( ) [ ] { } , : . * ** = == += @ ! !r ' " ''' f' f" rf' \\ \\N # ; _ -> := ..."""
_WORDS = "if else for in is not lambda def return del while break import class yield await async None type"
_ODDITIES = "1e9 1e999 0x1 1j 09 1. 9**99 show xs __class__ é \u202e \0 \r \f \n \t"
_PIECES = [*f"{_SYMBOLS} {_WORDS} {_ODDITIES}".split(" "), "\n    ", " "]


def mutated(seed):
    random = Random(seed)
    source = program(seed) if seed % 2 else odd_call(seed)
    tokens = re.findall(r"\w+|\s+|.", source)
    for _ in range(random.randint(1, 3)):
        at = random.randrange(len(tokens))
        if random.random() < 0.5:  # a word for a word often still parses
            words = [place for place, token in enumerate(tokens) if token[:1].isalnum()] or [at]
            tokens[random.choice(words)] = tokens[random.choice(words)]
        else:
            tokens[at] = random.choice(["", tokens[at]]) + random.choice(["", *_PIECES])
    return "".join(tokens)
