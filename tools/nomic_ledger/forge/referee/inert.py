"""Escape players' text for a comment, where it must also mention nobody and refer to no other thread."""

import re

from nomic_ledger.markdown.escaping import inline
from nomic_ledger.moves.characters import reveal

# A forge finds these after it has undone Markdown's escapes. Only a character in between stops it.
LIVE = re.compile(r"@|[#!](?=\d)|(?i:\bgh-(?=\d)|\bwww(?=\.))|:(?=//)")
BREAK = "\N{ZERO WIDTH SPACE}"
CODE_SPAN = re.compile(r"(`[^`<]+`)")


def without_mentions(words: str) -> str:
    """Returns words in which nothing calls an account, names a thread or becomes a link."""
    return LIVE.sub(lambda match: match[0] + BREAK, words)


def text(words: object) -> str:
    return without_mentions(inline(words))


def message(words: str) -> str:
    """Returns one of the engine's messages, escaped but for its code spans, in which nothing can act."""
    line = " ".join(reveal(words).split())
    if "``" in line:
        return text(line)
    parts = CODE_SPAN.split(line)
    return "".join(part if index % 2 else _spaced(part) for index, part in enumerate(parts))


def _spaced(part: str) -> str:
    return " " * part.startswith(" ") + text(part.strip()) + " " * (part.endswith(" ") and part != " ")


def code(words: str) -> str:
    return message(f"`{words}`")
