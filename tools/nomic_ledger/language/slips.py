"""Finds where code stops being valid.

Releases of Python agree on whether some text parses, but blame different lines when it does not. So we ask
only whether, of longer and shorter beginnings of the code.
"""

import ast
from collections.abc import Iterator
from typing import NamedTuple

from .lexical import CLOSERS, TOKEN
from .meter import MAX_NESTING

TOO_DEEP = f"the code is nested more than {MAX_NESTING} deep; break it into smaller steps"
_INVALID = "this is not valid code; look for a missing colon, comma or operator, or = in place of =="
_INDENTED = "the indentation is wrong here"
_SAFE_DEPTH = 500  # every release can build a tree this deep, and each gives up somewhere beyond it
_SAFE_LENGTH = 500  # fewer characters than this cannot make a parser give up
_MOST_READ = 150_000  # characters in all the probes; a slip in very long code is placed less exactly


class SyntaxSlip(NamedTuple):
    line: int
    message: str


class _Cut(NamedTuple):
    """A place where the code could stop, if one of the endings were added."""

    end: int
    resumes: int  # where the next token is
    endings: tuple[str, ...]
    ends_statement: bool


def read(text: str) -> ast.Module | SyntaxSlip:
    """Returns the tree that Python 3.11 makes of the text, or the running Python's objection to it."""
    try:
        tree = ast.parse(text, feature_version=(3, 11))
    except SyntaxError as error:
        return SyntaxSlip(error.lineno or 1, _INDENTED if isinstance(error, IndentationError) else _INVALID)
    except (RecursionError, MemoryError):  # how Python's parser reports its own limits on nesting
        return SyntaxSlip(1, TOO_DEEP)
    level: list[ast.AST] = [tree]
    for _ in range(_SAFE_DEPTH):
        if newer := next(filter(_is_newer_syntax, level), None):
            return SyntaxSlip(getattr(newer, "lineno", 1), _INVALID)
        if not (level := [child for node in level for child in ast.iter_child_nodes(node)]):
            return tree
    return SyntaxSlip(1, TOO_DEEP)


def _is_newer_syntax(node: ast.AST) -> bool:
    """Returns whether a node is one that Python 3.15 parses although it was asked for 3.11."""
    return (
        isinstance(getattr(node, "elt", None), ast.Starred)
        or (isinstance(node, ast.DictComp) and node.value is None)
        or bool(getattr(node, "is_lazy", False))
    )


def first_slip(text: str) -> SyntaxSlip:
    """Returns the first stretch that cannot be read, in text that `read` has refused."""
    cuts = list(_cuts(text))
    probes = iter(range(_MOST_READ // (1 + len(text))))
    sound, broken = _narrowed(text, [cut for cut in cuts if cut.ends_statement], probes)
    slip = read(text[: broken.end] + broken.endings[0])
    assert isinstance(slip, SyntaxSlip)
    message = f"{_INVALID}; or {TOO_DEEP}" if broken.end - sound.resumes > _SAFE_LENGTH else slip.message
    if message == _INDENTED:
        return SyntaxSlip(1 + text.count("\n", 0, sound.resumes), message)
    sound, broken = _narrowed(text, [cut for cut in cuts if sound.end <= cut.end <= broken.end], probes)
    first = 1 + text.count("\n", 0, sound.resumes)
    last = 1 + text[: broken.end].rstrip().count("\n")
    return SyntaxSlip(first, f"{message} (here, or as far as line {last})" if last > first else message)


def _narrowed(text: str, cuts: list[_Cut], probes: Iterator[int]) -> tuple[_Cut, _Cut]:
    """Returns a cut that parses and a later one that does not, as close together as the probes allow."""
    low, high = 0, len(cuts) - 1
    while high - low > 1 and next(probes, None) is not None:
        middle = (low + high) // 2
        cut = cuts[middle]
        if all(isinstance(read(text[: cut.end] + ending), SyntaxSlip) for ending in cut.endings):
            high = middle
        else:
            low = middle
    return cuts[low], cuts[high]


def _cuts(text: str) -> Iterator[_Cut]:
    """Yields the start, the end of each statement and of each line that ends in , or (, and the end."""
    tokens = [token for token in TOKEN.finditer(text) if not token["comment"]]
    yield _Cut(0, tokens[0].start() if tokens else 0, ("",), True)
    closers, first = "", 0
    for place, token in enumerate(tokens[:-1]):
        word, resumes = token[0], tokens[place + 1].start()
        closers = CLOSERS[word] + closers if word in CLOSERS else closers.removeprefix(word)
        if word == "\\" or tokens[place + 1][0] == "\\" or "\n" not in text[token.end() : resumes]:
            continue
        start = tokens[first].start()
        indent = text[text.rfind("\n", 0, start) + 1 : start]
        rest = f"\n{indent}def f(): pass" if tokens[first][0] == "@" else ""
        if not closers:
            yield _Cut(token.end(), resumes, (f"\n{indent} pass" if word == ":" else rest,), True)
            first = place + 1
        elif word == "," or word in CLOSERS:
            yield _Cut(token.end(), resumes, (f"{closers}: pass", closers + rest), False)
    yield _Cut(len(text), len(text), ("",), True)
