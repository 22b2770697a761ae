"""A random ruleset, written untidily in each known shape, comes back exactly, or is refused at a line."""

import random
import textwrap
from dataclasses import dataclass

import pytest

from importing.test_documents import LINE, SHAPES, read

TITLES = [
    "Lamps",
    "The Keeper",
    "Oil and Wicks",
    "Who may vote?",
    "Tea at four",
    "Moths",
    "Winning",
    "3 Wishes",
]
SECTIONS = ["First things", "Daily business", "Lamps & Oil", "Offices", "Endings"]
SENTENCES = [
    "Members keep to this as they keep to Rule {}.",
    "Rule {} does not bind the Keeper.",
    "It yields to Rules {} and {}.",
    "The winner is the first member whose lanterns reach 200.",
    "Motions on oil are numbered from 301.",
    "10 coins are paid to each member in May.",
    "Nobody else wins.",
    "Oil costs 2.5 coins (or 2*3 wicks).",
    "Adopted motions are kept in the history of the club.",
]
LISTS = [
    "A member may:\n\n1. light one;\n2. lend one; or\n3. rest.",
    "These count:\n- oil\n- wicks",
    "(a) Lit.\n(b) Dark.",
]
LAST_LINES = ["The Warden is: @ada", "Current price: 3 coins", "See also the Keeper's list"]
LABELS = {
    "hundreds": lambda rng, count: sorted(rng.sample(range(101, 140), count)),
    "from one": lambda rng, count: range(1, count + 1),
    "by topic": lambda rng, count: rng.sample(range(101, 2700), count),
    "eras": lambda rng, count: [f"4E{n}" for n in rng.sample(range(90), count)],
    "dashed": lambda rng, count: [f"{1 + n // 3}-{1 + n % 3}" for n in range(count)],
    "dotted": lambda rng, count: [f"{1 + n // 4}.{1 + n % 4}" for n in range(count)],
    "negative": lambda rng, count: range(-count // 2, count - count // 2 - count % 2),
    "lettered": lambda rng, count: [f"AB{n + 1}" for n in range(count)],
}


@dataclass
class Rule:
    label: str
    title: str
    words: list
    section: str
    history: list
    notes: list


def paragraphs(rng, labels):
    def prose():
        return " ".join(each.format(*rng.choices(labels, k=2)) for each in rng.choices(SENTENCES, k=3))

    first = "Each member has a lamp. " + prose()
    more = [rng.choice([prose(), *LISTS]) for _ in range(rng.choice([0, 0, 1, 2]))]
    return [first, *more] + [rng.choice(LAST_LINES)] * (rng.random() < 0.15)


def ruleset(rng, shape):
    """A document and its rules."""
    start, section_line, has_titles, _ = SHAPES[shape]
    numbering = rng.choice(list(LABELS)) if "{n}" in start else "from one"
    labels = [str(label) for label in LABELS[numbering](rng, rng.randint(3, 12))]
    width, indent = rng.choice([55, 72, 1000]), " " * rng.choice([0, 0, 3, 6])
    is_ruled, has_asides = rng.random() < 0.3, rng.random() < 0.3
    sections = rng.sample(SECTIONS, 3) if rng.random() < 0.6 else []
    sections = [name.upper() for name in sections] if rng.random() < 0.3 else sections
    firsts = dict(zip([0, *sorted(rng.sample(range(1, len(labels)), 2))], sections, strict=False))
    parts, rules, section = ["These are the rules of the Lantern Club."] * (rng.random() < 0.5), [], ""
    for place, label in enumerate(labels):
        if place in firsts:
            parts.append(section_line.format(section := firsts[place]))
        title, text = (
            rng.choice(TITLES[: -1 if start.startswith(("{title}", "**{title}")) else None]),
            "\n\n".join(paragraphs(rng, labels)),
        )
        lines = [
            each
            for line in text.split("\n")
            for each in textwrap.wrap(line, width, break_on_hyphens=False) or [""]
        ]
        body = textwrap.indent("\n".join(lines), indent)
        parts.append(start.format(n=label, title=title) + (body if start[-1] == "\n" else body.lstrip()))
        history = f"Enacted by motion {place}, 2 March 2020" * (has_asides and rng.random() < 0.8)
        notes = "Case 3: A late count is a count." * (has_asides and rng.random() < 0.4)
        parts += [f"History:\n{history}"] * bool(history) + [f"Annotations:\n\n{notes}"] * bool(notes)
        parts += [LINE] * is_ruled
        rules.append(
            Rule(label, title if has_titles else "", text.split(), section, history.split(), notes.split())
        )
    source = "".join(part + rng.choice(["\n\n", "\n\n", "\n\n\n", " \n \n"]) for part in parts)
    return source.replace("\n", rng.choice(["\n", "\r\n"])), rules


def refusals(tmp_path, shape, seeds):
    """How many of the rulesets are refused. Each of the others must be read exactly."""
    refused = 0
    for seed in seeds:
        source, written = ruleset(random.Random(f"{shape} {seed}"), shape)
        rules, findings = read(tmp_path, source)
        if findings.problems:
            refused += 1
            assert all(source.splitlines()[problem.line - 1].strip() for problem in findings.problems)
            continue
        found = [
            Rule(
                r.label,
                r.title if SHAPES[shape][2] else "",
                r.text.split(),
                r.section,
                r.history.split(),
                r.notes.split(),
            )
            for r in rules.values()
        ]
        assert found == written, source
    return refused


@pytest.mark.parametrize("seeds", [range(4), pytest.param(range(4, 60), marks=pytest.mark.slow)], ids=len)
def test_a_ruleset_is_read_exactly_and_seldom_refused(tmp_path, seeds):
    refused = sum(refusals(tmp_path, shape, seeds) for shape in SHAPES)
    print(f"{refused} of {len(seeds) * len(SHAPES)} were refused")
    assert refused <= 0.02 * len(seeds) * len(SHAPES)
