"""The hidden label that begins each of the referee's comments, so that none is ever made twice."""

import re
from collections.abc import Callable, Iterable

from nomic_ledger.forge.hosts.port import Account, Post

LABEL = re.compile(r"<!-- nomic-ledger: ([\w .:-]+) -->", re.ASCII)


def labelled(label: str, text: str) -> str:
    return f"<!-- nomic-ledger: {label} -->\n{text}"


def label_of(comment: Post) -> list[str]:
    match = LABEL.match(comment.body)
    return match[1].split() if match and comment.comment is not None else []


def find(comments: Iterable[Post], words: str, is_trusted: Callable[[Account], bool]) -> list[Post]:
    """Returns the comments whose labels start with some words. Anyone can copy one, so the author counts."""
    start = words.split()
    return [each for each in comments if label_of(each)[: len(start)] == start and is_trusted(each.author)]
