"""Rulesets of 150 rules that cite one another so often that many lines wrap just before a number."""

import random
import textwrap

import pytest

from importing.test_documents import SHAPES, assert_no_word_is_lost, read

SENTENCES = [
    "Members keep to this as they keep to Rule {}.",
    "The winner is the first member whose lanterns reach {}.",
    "Motions on oil are numbered from {}.",
    "Nobody else wins.",
    "The Keeper may not waive it (see Rule {}).",
    "It yields to Rules {} and {}.",
    "Each member shall trim a wick, as is said in Section {}.",
]
NUMBERINGS = {
    "hundreds": [*range(101, 117), *range(201, 214), *range(301, 543, 2)],
    "from one": list(range(1, 151)),
    "by topic": random.Random(0).sample(range(101, 2700), 150),
}


def long_ruleset(start, numbers, gap, seed):
    """The source, and the words of each rule."""
    rng, parts, texts = random.Random(seed), [], {}
    width = rng.randint(45, 80)
    for number in numbers:
        cited = [number, number + 1, number - 1 or 1, 200, 1, rng.choice(numbers)]
        text = " ".join(each.format(*rng.choices(cited, k=2)) for each in rng.choices(SENTENCES, k=4))
        head, _, run_in = start.format(n=number, title="Lamps and Oil").rpartition("\n")
        parts.append((head and head + "\n") + textwrap.fill(run_in + text, width))
        texts[number] = text.split()
    return gap.join(parts) + "\n", texts


def assert_is_read_whole(tmp_path, source, texts):
    rules, findings = read(tmp_path, source)
    assert findings.problems == []
    assert {number: rule.text.split() for number, rule in rules.items()} == texts
    assert_no_word_is_lost(source, rules, findings)


@pytest.mark.slow
@pytest.mark.parametrize("numbering", NUMBERINGS)
@pytest.mark.parametrize("shape", SHAPES)
def test_a_wrapped_line_starts_no_rule(tmp_path, shape, numbering):
    start = SHAPES[shape][0]
    numbers = NUMBERINGS[numbering if "{n}" in start else "from one"]
    assert_is_read_whole(tmp_path, *long_ruleset(start, numbers, "\n\n", shape + numbering))


@pytest.mark.parametrize("numbering", NUMBERINGS)
@pytest.mark.parametrize("start", ["{n}. ", "Rule {n}. ", "Rule {n}: {title}\n", "Rule {n}/2\n"])
def test_nor_does_it_where_no_blank_line_parts_the_rules(tmp_path, start, numbering):
    assert_is_read_whole(tmp_path, *long_ruleset(start, NUMBERINGS[numbering], "\n", start + numbering))
