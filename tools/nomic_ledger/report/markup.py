"""The markup within a line of players' text: plain emphasis, code and links, and nothing else."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from nomic_ledger import letters

# Emphasis must open a word and close one, so that a sign within a sum or a name stays a sign.
_OPENS, _CLOSES = r"(?<![^\s(\[\"'“\u2018«])", r"(?![^\s)\].,;:!?\"'”\u2019»])"
ADDRESS = r"https?://[^\s<>]*[^\s<>.,;:!?\"'*”\u2019»]"
MAY_HAVE_MARKUP = re.compile(r"[`*_/(]")  # most text has none, and this is many times quicker
MARKUP = re.compile(
    r"(?<!`)`(?P<code>[^`\s](?:[^`]{0,500}[^`\s])?)`(?!`)"
    r"|\[(?P<link>[^\[\]]{1,300})\]\((?P<to>(?:https?://|mailto:)(?:[^\s()]|\([^\s()]{0,100}\)){1,1000})\)"
    rf"|(?<![A-Za-z0-9])(?P<address>{ADDRESS})"
    rf"|{_OPENS}\*\*(?P<strong>[^\s*](?:[^*]{{0,500}}[^\s*\\])?)\*\*{_CLOSES}"
    rf"|{_OPENS}\*(?P<starred>[^\W\d_](?:[^*]{{0,500}}[^\s*\\])?)\*{_CLOSES}"
    rf"|{_OPENS}_(?P<underscored>[^\W\d_](?:[^_]{{0,500}}[^\s_\\])?)_{_CLOSES}"
)


class Span(NamedTuple):
    style: Literal["text", "code", "link", "strong", "em"]
    text: str  # within emphasis, it may hold further spans
    address: str = ""


def spans(line: str) -> Iterator[Span]:
    """Splits a line into runs of plain text, code, links and emphasis."""
    start, masked = 0, letters.masked(line) if MAY_HAVE_MARKUP.search(line) else ""
    while match := MARKUP.search(masked, start):
        yield Span("text", line[start : match.start()])
        start, name = match.end(), "link" if match["link"] else str(match.lastgroup)
        text = line[match.start(name) : match.end(name)]
        if name == "address":
            text = _without_closing_brackets(text)
            start = match.start() + len(text)
            yield Span("link", text, text)
        elif name == "link":
            yield Span("link", text, line[match.start("to") : match.end("to")])
        else:
            yield Span("code" if name == "code" else "strong" if name == "strong" else "em", text)
    yield Span("text", line[start:])


def _without_closing_brackets(address: str) -> str:
    """Drops the brackets that are the sentence's, like the last in "(see https://example.org/a_(b))"."""
    bare = address.rstrip(")]")
    unclosed = bare.count("(") + bare.count("[") - bare.count(")") - bare.count("]")
    return address[: len(bare) + max(unclosed, 0)]
