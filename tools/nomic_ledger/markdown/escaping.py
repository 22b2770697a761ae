"""Players' text as Markdown that cannot act: no HTML, no images, and no link but to the web or mail."""

import re
from collections.abc import Iterator
from functools import lru_cache
from urllib.parse import quote

from nomic_ledger.game.rules.layout import Block, Paragraph, Preformatted, Table, blocks
from nomic_ledger.moves.characters import reveal
from nomic_ledger.report.markup import spans

CUT = "**[Too long to show whole. The rest is in the ledger.]**"
MAX_PROSE_BYTES = 60_000
INDENT = "&emsp;&emsp;"

# Within a word, as in a web address, `_` and `#` do nothing, and `&` acts only as an entity's start.
SPECIAL = re.compile(
    r"[\\`*\[\]<>|~${}]|(?<![A-Za-z0-9])_|_(?![A-Za-z0-9])|(?<![A-Za-z0-9/])#|&(?=#?[A-Za-z0-9]{1,40};)|!$"
)
ENTITIES = {"<": "&lt;", ">": "&gt;", "&": "&amp;"}
BLOCK_START = re.compile(r"^([0-9]*)((?<=[0-9])[.)]|(?<![0-9])[-+=:])")
PLAIN = re.compile(r"[A-Za-z][A-Za-z0-9 ,.;:'\"?()%→“”-]*(?<! )")
HARMLESS = re.compile(r"[A-Za-z0-9 ,.;:'\"?()%→“”-]*")  # within a line
# GitHub makes a link of a bare address before it reads escapes, and so would keep their backslashes.
ADDRESS_START = re.compile(r":(?=//)|(?<=www)\.", re.IGNORECASE | re.ASCII)
ESCAPE = re.compile(r"\\|&(?:lt|gt|amp);")


def inline(text: object) -> str:
    """Returns any text escaped, on one line. It is safe in a heading, a link's label or a table's cell."""
    line = str(text)
    return line if PLAIN.fullmatch(line) else _escaped_line(line)


@lru_cache(maxsize=1024)
def _escaped_line(line: str) -> str:
    words = map(_escaped, reveal(line).split())
    safe = " ".join(_unlinked(word) if ESCAPE.search(word) else word for word in words)
    return BLOCK_START.sub(r"\1\\\2", safe)


def _escaped(text: str) -> str:
    return SPECIAL.sub(lambda match: ENTITIES.get(match[0], f"\\{match[0]}"), text)


def _is_all(pattern: re.Pattern[str], text: str) -> bool:
    """Returns whether the text fits the pattern, and holds no bare address."""
    return pattern.fullmatch(text) is not None and "www." not in text.lower()


def _unlinked(text: str) -> str:
    return ADDRESS_START.sub(r"\\\g<0>", text)


def _start_of(text: str, size: int) -> str:
    """Returns as much of the text as fits in so many bytes."""
    return text[:size].encode()[:size].decode(errors="ignore")


def fenced(text: str, language: str = "", limit: int = MAX_PROSE_BYTES) -> str:
    """Returns a block of code. Past `limit` bytes it is cut, with a mark."""
    whole = reveal(text[: limit + 1])
    shown = _start_of(whole, limit)
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", shown))])
    return f"{fence}{language}\n{shown.rstrip()}\n{fence}" + (f"\n\n{CUT}" if shown != whole else "")


@lru_cache(maxsize=1024)
def link_path(path: str) -> str:
    return quote(path)


def prose(text: str, limit: int = MAX_PROSE_BYTES, margin: str = "") -> str:
    """Returns a player's text as written, with `margin` before each line. Past `limit` bytes it is cut."""
    if len(line := text.strip("\n")) < limit // 4 and _is_all(PLAIN, line):  # as most comments are
        return margin + line
    whole = reveal(text[: limit + 1])
    source = _start_of(whole, limit)
    while True:
        written = [*map(_block, blocks(source)), *([CUT] if source != whole else [])]
        result = "\n".join((margin + line).rstrip() for line in "\n\n".join(written).split("\n"))
        if (size := len(result.encode())) <= limit + 100:
            return result
        source = source[: len(source) * limit * 9 // (size * 10)]  # escapes and margins have made it longer


def quoted_prose(text: str, limit: int = MAX_PROSE_BYTES) -> str:
    """Returns a player's text as a quotation, so that it cannot pass for the page's own words."""
    return prose(text, limit, "> ")


def _block(block: Block) -> str:
    if isinstance(block, Paragraph):
        return _paragraph(block)
    if isinstance(block, Preformatted):
        caption = f"{inline(block.caption)}\n\n" if block.caption else ""
        return caption + fenced(block.text, limit=4 * len(block.text))
    return "\n".join(_table(block))


def _paragraph(paragraph: Paragraph) -> str:
    """Returns a paragraph as lines. None is a list's item, since GitHub would then choose its label."""
    if paragraph.is_heading:
        return f"{INDENT * paragraph.depth}**{inline(paragraph.lines[0])}**"
    first, *rest = (BLOCK_START.sub(r"\1\\\2", _spans(line)) for line in paragraph.lines)
    hanging = INDENT * (paragraph.depth + paragraph.is_clause)
    return "\\\n".join([INDENT * paragraph.depth + first, *(hanging + line for line in rest)])


def _table(table: Table) -> Iterator[str]:
    for number, row in enumerate(table.rows):
        yield f"| {' | '.join(map(_spans, row))} |"
        if number == 0:
            yield "|" + " --- |" * len(row)


def _spans(line: str, is_nested: bool = False) -> str:
    pieces = []
    for style, text, address in spans(line):
        if style == "link":
            pieces.append(f"[{_escaped(text)}]({quote(address, safe='%/:?#&=@+,;')})")
        elif style == "code" and "|" not in text:  # which would end a table's cell
            pieces.append(f"`{text}`")
        elif style in ("strong", "em") and not is_nested:
            mark = "**" if style == "strong" else "*"
            pieces.append(f"{mark}{_spans(text, is_nested=True)}{mark}")
        else:
            pieces.append(text if _is_all(HARMLESS, text) else _unlinked(_escaped(text)))
    return "".join(pieces)
