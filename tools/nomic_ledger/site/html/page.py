"""What the site is made of: pages, other files, and the limit on a page's size."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple, TypeAlias
from urllib.parse import quote

from markupsafe import Markup, escape

from nomic_ledger.moves.characters import reveal

# Stand-ins that `finished` resolves. They are control characters, which are taken out of players' text.
ROOT = "\x01"  # the way from a page to the top of the site, so that a row is the same HTML on any page
BREAK = "\x02"  # a place between blocks where a page may be cut

MAX_PAGE_BYTES = 900_000
MAX_BLOCK_BYTES = 300_000
ANCHOR = re.compile(r' id="([^"]+)"')
SECTION = re.compile(r'<h2 id="([^"]+)"')
JUMP = re.compile(r' href="#([^"]+)"')


@dataclass(frozen=True)
class WebPage:
    url: str  # a folder: "" or "rules/3/"
    title: str  # plain text
    html: str
    scripts: tuple[str, ...] = ()
    words: str | None = None  # what search finds it by, beyond its title; None leaves it out of search


class Attachment(NamedTuple):
    url: str
    data: bytes


class Findable(NamedTuple):
    """Something that search finds: a page, or a place on one."""

    url: str
    title: str
    words: str


Item: TypeAlias = WebPage | Attachment | Findable


class SitePart(NamedTuple):
    """A page and the files that belong to it. They are made, kept or found to fail together."""

    url: str
    title: str
    make: Callable[[], Iterable[Item]]
    stamp: str | None = None  # changes whenever the part might; None if every build must make it


def size_of(html: str) -> int:
    """Returns a number of bytes that the HTML will not exceed on any page."""
    return len(html if html.isascii() else html.encode()) + 12 * html.count(ROOT)


def within(blocks: Iterable[str], rest: str, limit: int = MAX_BLOCK_BYTES) -> Markup:
    """Returns as many of the blocks as fit, then `rest` if any did not."""
    kept = []
    for block in blocks:
        if (limit := limit - size_of(block)) < 0:
            kept.append(rest)
            break
        kept.append(block)
    return Markup("".join(kept))


def in_blocks(pieces: Iterable[str], limit: int = MAX_BLOCK_BYTES) -> list[list[str]]:
    """Returns the pieces in order, as many to a block as fit."""
    blocks: list[list[str]] = []
    room = 0
    for piece in pieces:
        if not blocks or (room := room - size_of(piece)) < 0:
            blocks.append([])
            room = limit - size_of(piece)
        blocks[-1].append(piece)
    return blocks


def finished(page: WebPage) -> Iterator[WebPage]:
    """Yields the page with its links resolved, and then further pages if it is too long for one."""
    title = reveal(page.title)
    fits = size_of(page.html) <= MAX_PAGE_BYTES
    pieces = {page.url: page.html.replace(BREAK, "")} if fits else _split(page.url, title, page.html)
    for url, html in pieces.items():
        resolved = html.replace(ROOT, "../" * url.count("/") or "./")
        yield WebPage(url, title, resolved, page.scripts, page.words if url == page.url else None)


def _split(url: str, title: str, html: str) -> dict[str, str]:
    groups = in_blocks(html.split(BREAK), MAX_PAGE_BYTES)
    # No handle or slug has a tilde.
    urls = [url, *(f"{url}~{number}/" for number in range(2, len(groups) + 1))]
    pieces = dict(zip(urls, map("".join, groups), strict=True))
    homes = {
        anchor: f"{ROOT}{quote(home)}" for home, piece in pieces.items() for anchor in ANCHOR.findall(piece)
    }
    # Other pages link to a section by this page's address. They land on the way to the part that has it.
    sections = (name for later in urls[1:] for name in SECTION.findall(pieces[later]))
    pieces[url] += "".join(f'<span id="{name}"></span>' for name in sections)
    for number, (before, after) in enumerate(pairwise(urls), 2):
        onward = f'<a href="{ROOT}{quote(after)}">Go on to part {number}</a>'
        pieces[before] += f'<p class="notice warning">This page is too long to show at once. {onward}.</p>'
        back = f'<p><a href="{ROOT}{quote(url)}">Back to the start</a></p>'
        pieces[after] = f"<h1>{escape(title)}, part {number}</h1>{back}{pieces[after]}"
    return {
        home: JUMP.sub(lambda jump: f' href="{homes.get(jump[1], "")}#{jump[1]}"', piece)
        for home, piece in pieces.items()
    }
