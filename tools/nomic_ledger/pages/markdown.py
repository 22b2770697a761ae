"""Players' text as Markdown that cannot act: no HTML, no images, and no link but to the web or mail."""

import re
from functools import cache, lru_cache
from typing import TYPE_CHECKING
from urllib.parse import quote

from nomic_ledger.moves.characters import reveal

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.tree import SyntaxTreeNode

SPECIAL = re.compile(r"[\\`*_\[\]<>&|~$#!{}]")
ENTITIES = {"<": "&lt;", ">": "&gt;", "&": "&amp;"}
BLOCK_START = re.compile(r"^(\d*)((?<=\d)[.)]|(?<!\d)[-+=:])")
PLAIN = re.compile(r"[A-Za-z][A-Za-z0-9 ,.;:'\"?()%→“”-]*(?<! )")
# Without any of these, Markdown can make only paragraphs, lists and emphasis, and needs no parsing.
ACTIVE = re.compile(r"[\\`\[<>&|~$#{\r]|[-=][ \t]*$", re.MULTILINE)
SAFE_LINK = re.compile(r"(https?://|mailto:)", re.IGNORECASE)


def inline(text: object) -> str:
    """Any text, as itself, on one line. It is safe in a heading, a link's label or a table's cell."""
    line = str(text)
    if PLAIN.fullmatch(line):
        return line
    return BLOCK_START.sub(r"\1\\\2", _escaped(" ".join(reveal(line).split())))


def _escaped(text: str) -> str:
    return SPECIAL.sub(lambda match: ENTITIES.get(match[0], f"\\{match[0]}"), text)


def fenced(text: str, language: str = "") -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}{language}\n{reveal(text).rstrip()}\n{fence}"


@lru_cache(maxsize=1024)
def link_path(path: str) -> str:
    return quote(path)


@cache
def parser() -> "MarkdownIt":
    """The one dialect of players' text. Reference links are off: a few can expand to megabytes."""
    from markdown_it import MarkdownIt  # most tallies need no parser

    markdown = MarkdownIt("commonmark", {"html": False, "maxNesting": 12})
    markdown.disable(["image", "reference", "html_block", "html_inline"])
    markdown.validateLink = lambda url: bool(SAFE_LINK.match(url))  # type: ignore[method-assign]
    return markdown


def prose(text: str) -> str:
    """A player's Markdown, parsed and written again with only what is safe. Headings become bold lines."""
    text = text.strip("\n").rstrip()
    if not ACTIVE.search(text):
        return reveal(text)
    from markdown_it.tree import SyntaxTreeNode

    return _blocks(SyntaxTreeNode(parser().parse(reveal(text))))


def quoted_prose(text: str) -> str:
    """Set apart, so that it cannot pass for the page's own words."""
    return _indented(prose(text), "> ", "> ")


def _indented(text: str, first: str, rest: str) -> str:
    lines = text.split("\n")
    return "\n".join([first + lines[0], *((rest + line).rstrip() for line in lines[1:])])


def _blocks(parent: "SyntaxTreeNode") -> str:
    return "\n\n".join(map(_block, parent.children))


def _block(node: "SyntaxTreeNode") -> str:
    if node.type in ("fence", "code_block"):
        return fenced(node.content)
    if node.type == "blockquote":
        return _indented(_blocks(node), "> ", "> ")
    if node.type in ("bullet_list", "ordered_list"):
        start = int(node.attrs.get("start", 1))
        marks = [
            "- " if node.type == "bullet_list" else f"{start + at}. " for at in range(len(node.children))
        ]
        items = zip(marks, node.children, strict=True)
        return "\n".join(_indented(_blocks(item), mark, " " * len(mark)) for mark, item in items)
    if node.type == "hr":
        return "* * *"
    text = "\n".join(BLOCK_START.sub(r"\1\\\2", line.lstrip()) for line in _spans(node).split("\n"))
    return f"**{text}**" if node.type == "heading" and text else text


def _spans(parent: "SyntaxTreeNode") -> str:
    return "".join(map(_span, parent.children))


def _span(node: "SyntaxTreeNode") -> str:
    if node.type == "text":
        return _escaped(reveal(node.content).replace("\n", " ").replace("\r", " "))
    if node.type in ("softbreak", "hardbreak"):
        return "\n" if node.type == "softbreak" else "\\\n"
    if node.type == "code_inline":
        # Two spans could join up into one with live text between, unless nothing in them can act.
        return f"`{node.content}`" if not re.search(r"[`<\[\\|]", node.content) else _escaped(node.content)
    if node.type == "link":
        return f"[{_spans(node)}]({quote(str(node.attrs['href']), safe='%/:?#&=@+,;')})"
    mark = {"em": "*", "strong": "**"}.get(node.type, "")
    return f"{mark}{_spans(node)}{mark}"
