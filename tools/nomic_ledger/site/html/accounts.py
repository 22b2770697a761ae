"""Draw the blocks of an account as HTML."""

from collections.abc import Iterable
from itertools import groupby

from markupsafe import Markup

from nomic_ledger.report.blocks import Block
from nomic_ledger.site.html.page import within
from nomic_ledger.site.html.text import CUT, HtmlText, plain


def as_html(account: Iterable[Block], text: HtmlText) -> Markup:
    """Returns an account as HTML, with each run of effects as one list."""
    runs = []
    for is_list, run in groupby(account, key=lambda block: block["kind"] == "effect"):
        drawn = [_drawn(block, text) for block in run]
        runs += [f'<ul class="effects">{"".join(drawn)}</ul>'] if is_list else drawn
    return within((f"{run}\n" for run in runs), f"<p>{CUT}</p>")


def _drawn(block: Block, text: HtmlText) -> str:
    words = block["text"]
    match block["kind"]:
        case "heading":
            return f"<h3>{text.linked(words)}</h3>"
        case "text":
            is_all_stressed = block.get("stress") == words
            return f"<p><b>{plain(words)}</b></p>" if is_all_stressed else f"<p>{text.linked(words)}</p>"
        case "warning" | "problem":
            return f'<p class="notice warning">{text.linked(words)}</p>'
        case "quote":
            return f"<blockquote>{plain(words)}</blockquote>"
        case "effect":
            return f"<li>{text.linked(words)} {text.rule(block['rule'])}</li>"
        case "diff" | "code":
            return f'<pre class="code">{plain(words)}</pre>'
