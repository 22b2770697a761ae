"""Random edits read back as themselves, and random words never break the reader."""

import random
import textwrap

import pytest

from instructions.club import outcome, reading_of, state_with, texts
from nomic_ledger.instructions import is_backed_by
from nomic_ledger.instructions.outline import MAX_OUTLINE

# Words of the grammar are among them, since a rule's text may hold any.
WORDS = ["tea", "with", "by", "replacing", "repeal", "rule", "5", "if", "and", "pot's", "(hot)", "\u00e9"]
ORDINALS = ["first", "second", "third", "fourth"]
NAMES = ["Rule 12", "R12", "rule 12 (Tea Time)", 'Rule 12, "Tea Time",', 'the rule "Tea Time"', "Rule 4E2"]
MARKS = [
    lambda text: f' "{text}"',
    lambda text: f" \u201c{text}\u201d",
    lambda text: f" {{{text}}}",
    lambda text: f":\n{{{{{{\n{text}\n}}}}}}\n",
    lambda text: f":\n```\n{text}\n```\n",
    lambda text: f":\n\n{textwrap.indent(textwrap.fill(text, 30, break_long_words=False), '    ')}\n\n",
    lambda text: f":\n\n> {text}\n\n",
]


class Writer:
    """A rule of paragraphs of sentences of words, and one edit of it in each form."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.count = 0
        self.rule = [[self.sentence() for _ in range(self.random.randint(2, 3))] for _ in range(4)]

    def sentence(self):
        """It begins with a word that no other has."""
        self.count += 1
        return f"Item{self.count} {' '.join(self.random.choices(WORDS, k=self.random.randint(2, 6)))} now."

    def marked(self, text):
        return self.random.choice(MARKS)(text)

    def text(self):
        return "\n\n".join(textwrap.fill(" ".join(sentences), 40) for sentences in self.rule)

    def edits(self):
        """Each as a step in the imperative, a step in -ing, and the paragraphs that it should leave."""
        choose, mark, new = self.random.choice, self.marked, self.sentence()
        p, s = self.random.randrange(4), self.random.randrange(2)
        paragraphs = [" ".join(sentences) for sentences in self.rule]
        old, opening = self.rule[p][s], self.rule[p][0].split()[0]
        sentence = choose(
            [
                mark(old),
                f" the sentence{mark(old)}",
                f' the sentence beginning "{old.split()[0]}"',
                f" the {ORDINALS[s]} sentence of the {ORDINALS[p]} paragraph",
            ]
        )
        paragraph = choose([f" the {ORDINALS[p]} paragraph", f' the paragraph that starts with "{opening}"'])
        before, own, after = paragraphs[:p], paragraphs[p], paragraphs[p + 1 :]

        def swapped(old, new):
            return [each.replace(old, new) for each in paragraphs]

        return [
            ("replace", f"{sentence} with{mark(new)}", swapped(old, new)),
            ("replace", f" every instance of{mark('now')} with{mark('at four')}", swapped("now", "at four")),
            ("replace", f"{paragraph} with the following{mark(new)}", [*before, new, *after]),
            ("replace", f" its text with{mark(new)}", [new]),
            ("delete", sentence, swapped(old, "")),
            ("remove", paragraph, before + after),
            ("append", f" the sentence{mark(new)}", [*paragraphs[:-1], f"{paragraphs[-1]} {new}"]),
            ("append", f" the following paragraph{mark(new)}", [*paragraphs, new]),
            ("prepend", f" a paragraph{mark(new)}", [new, *paragraphs]),
            ("add", f" the sentence{mark(new)} to{paragraph}", [*before, f"{own} {new}", *after]),
            ("insert", f" the sentence{mark(new)} before{sentence}", swapped(old, f"{new} {old}")),
            ("insert", f" the sentence{mark(new)} after{sentence}", swapped(old, f"{old} {new}")),
            ("insert", f" a paragraph{mark(new)} after{paragraph}", [*before, own, new, *after]),
            ("insert", f" a paragraph{mark(new)} before{paragraph}", [*before, new, own, *after]),
        ]


def passes_the_audit(reading, body):
    return is_backed_by({"move": {"fields": {"changes": reading.changes}}, "reading": reading.findings}, body)


@pytest.mark.parametrize("seed", range(30))
def test_a_random_edit_in_each_form_reads_back_as_that_edit(seed):
    writer = Writer(seed)
    state = state_with({12: {"enact": "Tea Time", "text": writer.text()}})
    state["rules"]["12"] |= {"label": "4E2", "_place": 1}
    for verb, rest, expected in writer.edits():
        name = writer.random.choice(NAMES)
        for opening in (f"Amend {name} by {verb.removesuffix('e')}ing", f"In {name.rstrip(',')}, {verb}"):
            body = f"[A remark.]\n\n{opening}{rest}"
            body = body.replace("\n with", "\nwith").replace("\n before", "\nbefore")
            body = body.replace("\n after", "\nafter").replace("\n to ", "\nto ")
            paragraphs = texts(body, state)[12].split("\n\n")
            assert [each.split() for each in paragraphs] == [each.split() for each in expected], body
            assert passes_the_audit(reading_of(body, state), body)


SOUND = [
    'Amend Rule 1 by replacing "five" with "six" and deleting the last sentence.',
    'In Rule 3 , change "7 days" to "1 day" and append "Fine."',
    'Amend Rule 2 by :\n * adding "Drying." to the list \n * deleting the first item',
    'Enact a rule called "Tea" : \n\n    Tea is at four. \n\n Repeal Rules 5 and 6 .',
    "Amend Rule 3 to read : { It needs 3 voters . The chair is Bo . }",
    'Insert "," before "days" in the first sentence of Rule 3 . Retitle Rule 6 to "Grades"',
]
NOISE = [*"\"\u201c\u201d{}[]().,:;>`'-*\n\t\u0130\u00df", '""', "\n\n", "\n    ", "\n```\n", "<<", "{days}"]


def test_damaged_instructions_give_a_change_that_the_engine_can_make_or_none():
    chance, read = random.Random(26), 0
    words = [word for body in SOUND for word in body.split(" ")]
    for _ in range(600):
        pieces = chance.choice(SOUND).split(" ")
        for _ in range(chance.randint(1, 2)):
            at = chance.randrange(len(pieces))
            pieces[at : at + chance.randint(0, 2)] = chance.choices(NOISE + words, k=chance.randint(0, 2))
        body = " ".join(pieces)
        reading = reading_of(body)
        assert all(0 <= each["span"][0] < each["span"][1] <= len(body) for each in reading.findings), body
        if reading.is_clear and reading.changes:
            read += len(outcome(body)) > 0
            assert passes_the_audit(reading, body), body
    assert read > 60


def test_a_text_past_the_limit_is_refused_and_a_long_passage_is_not():
    [finding] = reading_of("Repeal Rule 5. " + "Tea. " * MAX_OUTLINE).findings
    assert finding["kind"] == "unread"
    assert "Shorten it" in finding["advice"]
    assert texts(f"Repeal Rule 5. [{'Tea. ' * MAX_OUTLINE}]") == {5: None}


def test_too_many_changes_or_edits_are_refused():
    many = reading_of('Enact a rule "Tea": "Tea."\n' * 101)
    assert "at most 100 changes" in many.findings[-1]["advice"]
    state = state_with({1: {"enact": "Tea", "text": "tea " * 12_000}})
    long = reading_of('Amend Rule 1 by replacing every instance of "tea" with "cup".', state)
    assert "at most 100 places" in long.findings[-1]["advice"]
    costly = reading_of('Amend Rule 1 by appending "Cup."\n' * 20, state)
    assert "too many edits" in costly.findings[-1]["advice"]
