"""Players' text as HTML, laid out as it was written."""

from collections.abc import Callable, Iterable, Iterator
from html import escape

from nomic_ledger.game.rules.layout import Block, Paragraph, Preformatted, Table, blocks
from nomic_ledger.report.markup import spans

Linker = Callable[[str], str]  # turns running text into HTML
CLOSE_LIST = "</li></ul>"


def as_html(text: str, linked: Linker) -> str:
    """Returns a text as HTML. Its hidden characters must have been revealed already."""
    return "".join(_nested(blocks(text), linked))


def _nested(parts: Iterable[Block], linked: Linker) -> Iterator[str]:
    """Yields the blocks, with clauses as nested lists. Labels stay as text, so no browser renumbers them."""
    open_depths: list[int] = []
    for block in parts:
        depth = block.depth if isinstance(block, Paragraph) else 0
        is_clause = isinstance(block, Paragraph) and block.is_clause
        while open_depths and open_depths[-1] > (depth if is_clause else depth - 1):
            open_depths.pop()
            yield CLOSE_LIST
        if is_clause and open_depths[-1:] == [depth]:
            yield f"</li><li{_direction(block)}>"
        elif is_clause:
            open_depths.append(depth)
            yield f'<ul class="clauses"><li{_direction(block)}>'
        set_in = ' class="set-in"' if depth else ""
        yield _block(block, linked, "" if open_depths else set_in + _direction(block))
    yield CLOSE_LIST * len(open_depths)


def _direction(block: Block) -> str:
    """Returns the attribute that puts the label and the indent of right-to-left text on the right."""
    return ' dir="auto"' if isinstance(block, Paragraph) and not block.lines[0].isascii() else ""


def _block(block: Block, linked: Linker, attributes: str) -> str:
    if isinstance(block, Preformatted):
        caption = f'<p class="quiet">{escape(block.caption)}</p>' if block.caption else ""
        # A browser drops a line break that comes first in this element.
        return f'{caption}<pre class="code as-written" tabindex="0">\n{escape(block.text)}</pre>'
    if isinstance(block, Table):
        return _table(block, linked)
    html = "<br>\n".join(_spans(line, linked) for line in block.lines)
    if block.is_heading:  # only a bold line, so that it cannot pass for the page's own heading
        html = f"<strong>{html}</strong>"
    return f"<p{attributes}>{html}</p>\n"


def _table(table: Table, linked: Linker) -> str:
    def row(cells: list[str], tag: str) -> str:
        return "<tr>" + "".join(f"<{tag}>{_spans(cell, linked)}</{tag}>" for cell in cells) + "</tr>\n"

    head, body = row(table.rows[0], "th"), "".join(row(cells, "td") for cells in table.rows[1:])
    return f'<table class="plain as-written" tabindex="0"><thead>{head}</thead><tbody>{body}</tbody></table>'


def _spans(line: str, linked: Linker, is_nested: bool = False) -> str:
    pieces = []
    for style, text, address in spans(line):
        if style == "link":
            pieces.append(f'<a href="{escape(address)}" rel="nofollow ugc noreferrer">{escape(text)}</a>')
        elif style == "code":
            pieces.append(f"<code>{escape(text)}</code>")
        elif style != "text" and not is_nested:
            pieces.append(f"<{style}>{_spans(text, linked, is_nested=True)}</{style}>")
        else:
            pieces.append(linked(text))
    return "".join(pieces)
