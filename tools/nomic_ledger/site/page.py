"""What the site is made of: pages, other files, and the limit on a page's size."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from markupsafe import Markup

from nomic_ledger.moves.characters import reveal

# Stand-ins that `finished` resolves. They are control characters, which `Text` takes out of players' text.
ROOT = "\x01"  # the way from a page to the top of the site, so that a row is the same HTML on any page
BREAK = "\x02"  # a place between blocks where a page may be cut

MAX_PAGE_BYTES = 900_000
MAX_BLOCK_BYTES = 300_000


@dataclass(frozen=True)
class Page:
    url: str  # a folder: "" or "rules/3/"
    title: str  # plain text
    html: str
    scripts: tuple[str, ...] = ()
    words: str | None = None  # what search finds it by, beyond its title; None leaves it out of search


class Attachment(NamedTuple):
    url: str
    data: bytes


def size_of(html: str) -> int:
    """At least its size in bytes on a page."""
    return len(html.encode()) + 12 * html.count(ROOT)


def within(blocks: Iterable[str], rest: str, limit: int = MAX_BLOCK_BYTES) -> Markup:
    """As many of the blocks as fit, then `rest` if any did not."""
    kept = []
    for block in blocks:
        if (limit := limit - size_of(block)) < 0:
            kept.append(rest)
            break
        kept.append(block)
    return Markup("".join(kept))


def finished(page: Page) -> Iterator[Page]:
    """The page with its links resolved, and any overflow on further pages."""
    parts: list[list[str]] = [[]]
    room = MAX_PAGE_BYTES
    blocks = page.html.split(BREAK)
    for block in blocks if size_of(page.html) > room else ["".join(blocks)]:
        size = size_of(block)
        if size > room and parts[-1]:
            parts.append([])
            room = MAX_PAGE_BYTES
        parts[-1].append(block)
        room -= size
    title = reveal(page.title)
    for number, part in enumerate(parts, 1):
        url, html = page.url, "".join(part)
        if number > 1:
            url += f"~{number}/"  # no handle or slug has a tilde
            back = Markup('<h1>{}, part {}</h1><p><a href="../">Back to the start</a></p>')
            html = str(back.format(title, number)) + html
        if number < len(parts):
            onward = f'<a href="{"../" if number > 1 else ""}~{number + 1}/">Go on to part {number + 1}</a>'
            html += f'<p class="notice warning">This page is too long to show at once. {onward}.</p>'
        html = html.replace(ROOT, "../" * url.count("/") or "./")
        yield replace(page, url=url, title=title, html=html, words=page.words if number == 1 else None)
