"""Draw blocks as Markdown, for the referee's comments and for the pages in a game's repository."""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from nomic_ledger.report.blocks import Block


class Style(NamedTuple):
    """What differs between the places where Markdown is shown."""

    text: Callable[[str], str]  # escapes a player's words
    message: Callable[[str], str]  # the same, but it keeps the code spans of the engine's messages
    fenced: Callable[[str, str], str]  # some code, and its language
    rule_address: Callable[[int], str]


def as_markdown(blocks: Iterable[Block], style: Style) -> Iterator[tuple[str, bool]]:
    """Yields each paragraph, with whether it is a detail. A run of effects is one list."""
    for (is_list, is_detail), run in groupby(blocks, key=_sort_of):
        drawn = [_drawn(block, style) for block in run]
        for paragraph in ["\n".join(drawn)] if is_list else drawn:
            yield paragraph, is_detail


def _sort_of(block: Block) -> tuple[bool, bool]:
    return block["kind"] == "effect", block.get("is_detail", False)


def _drawn(block: Block, style: Style) -> str:
    words = block["text"]
    match block["kind"]:
        case "heading":
            return f"#### {style.text(words)}"
        case "text":
            return _stressed(style.text(words), style.text(block.get("stress", "")))
        case "warning":
            return f"**Warning:** {style.message(words)}"
        case "quote":
            return f"> {style.text(words)}"
        case "effect":
            if (rule := block["rule"]) is None:
                return f"- {style.text(words)}"
            return f"- {style.text(words)} ([Rule {style.text(block['cited'])}]({style.rule_address(rule)}))"
        case "problem":
            path = style.message(f"`{block['path']}`")
            return f"- {path}, line {block['line']}: {style.message(words)}"
        case "diff":
            return style.fenced(words, "diff")
        case "code":
            return style.fenced(words, block["language"])


def _stressed(words: str, stress: str) -> str:
    """Returns the words with `stress` in bold. A colon at its end becomes a full stop."""
    bold = f"{stress[:-1]}." if stress.endswith(":") else stress
    return words.replace(stress, f"**{bold}**", 1) if stress else words
