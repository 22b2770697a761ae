"""The pieces of an account. Each medium knows how to draw these few kinds, and nothing of what they say."""

from collections.abc import Iterable
from typing import Literal, NotRequired, TypedDict

from nomic_ledger.game.explain.phrases import clipped
from nomic_ledger.game.explain.words import Line
from nomic_ledger.game.model.state import State
from nomic_ledger.game.state.lookups import rule_name
from nomic_ledger.moves import Problem

MAX_WARNING = 2_000  # characters
MAX_SOURCE = 300


class Block(TypedDict):
    """Its text may hold anything that a player wrote, so whoever draws it escapes it."""

    kind: Literal["heading", "text", "effect", "problem", "warning", "quote", "diff", "code"]
    text: str
    is_detail: NotRequired[bool]  # it gives way first, where there is too little room
    stress: NotRequired[str]  # a few of our own words in a text, which a medium may set in bold
    rule: NotRequired[int | None]  # that caused an effect
    cited: NotRequired[str]  # that rule, as its players call it
    path: NotRequired[str]  # the file that has a problem,
    line: NotRequired[int]  # the line,
    source: NotRequired[str]  # and what that line says, if the file is at hand
    language: NotRequired[str]  # of code


def heading(words: str) -> Block:
    return {"kind": "heading", "text": words}


def text(words: str, stress: str = "") -> Block:
    return {"kind": "text", "text": words, "stress": stress}


def quotes(words: str) -> list[Block]:
    """Returns a player's own words as one block, or none if there are no words."""
    return [{"kind": "quote", "text": words}] if words else []


def warnings(sentences: Iterable[str]) -> list[Block]:
    return [{"kind": "warning", "text": clipped(sentence, MAX_WARNING)} for sentence in sentences]


def effects(state: State, lines: Iterable[Line]) -> list[Block]:
    return [
        {
            "kind": "effect",
            "text": words,
            "rule": rule,
            "cited": "" if rule is None else rule_name(state, rule),
        }
        for words, rule in lines
    ]


def problems(found: Iterable[Problem], file: str = "") -> list[Block]:
    """Returns a block for each problem. `file` is the text that their lines are in."""
    rows, blocks = file.split("\n"), list[Block]()
    for problem in dict.fromkeys(found):
        source = clipped("".join(rows[problem.line - 1 : problem.line]).strip(), MAX_SOURCE)
        said = f"{problem.cause} {problem.remedy}".rstrip()
        where: Block = {"kind": "problem", "text": said, "path": problem.path, "line": problem.line}
        blocks.append(where | {"source": source.strip("-") and source})
    return blocks


def details(blocks: Iterable[Block]) -> list[Block]:
    return [block | {"is_detail": True} for block in blocks]
