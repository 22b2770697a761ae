"""A game's own pages. Each Markdown file in docs/ is an ordinary MkDocs page, published under docs/."""

import posixpath
import re
from collections.abc import Iterator
from html import unescape
from urllib.parse import quote, unquote, urlsplit
from xml.etree.ElementTree import Element

from markdown.treeprocessors import Treeprocessor
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File
from mkdocs.structure.pages import Page as MkDocsPage
from mkdocs.utils import get_relative_url

from markdown import Extension, Markdown
from nomic_ledger.site.html.page import Findable
from nomic_ledger.site.html.view import Site

DOCS = "docs"
GENERATED = re.compile(r"(?:(rules/[0-9]+)\.md|((?:rules|players|proposals)(?:/[^/]+)??)(?:/README\.md)?)")
HEADING = re.compile(r'<h[23] id="([^"]+)">(.*?)</h[23]>')
BLOCK_END = re.compile(r"</(?:p|li|tr|pre|h[1-6])>")
TAG = re.compile(r"<[^>]*>")


def own_files(site: Site, config: MkDocsConfig) -> Iterator[File]:
    root = site.ledger.root
    for path in sorted((root / DOCS).rglob("*")):
        is_shadowed = path.name == "README.md" and path.with_name("index.md").exists()
        if path.is_file() and not is_shadowed:
            yield File(path.relative_to(root).as_posix(), str(root), config.site_dir, use_directory_urls=True)


class OutwardLinks(Treeprocessor, Extension):
    """Mends the links that leave docs/, which work on the forge and would be broken on the site.

    A rule, a player or a proposal is linked on the site, and any other file in the repository. Where the
    repository's address is not known, only the link's words are left.
    """

    site: Site
    page: File  # the one that is being read

    def extendMarkdown(self, md: Markdown) -> None:
        md.treeprocessors.register(self, "outward_links", 1)  # just before MkDocs checks each link

    def run(self, root: Element) -> None:
        for link in root.iter("a"):
            href = link.get("href", "")
            if not href.startswith("../"):
                continue
            target = urlsplit(href)
            path = posixpath.normpath(posixpath.join(self.page.src_uri, "..", unquote(target.path)))
            # A link that leaves the game's folder can only be meant as an address on the site.
            if path.partition("/")[0] in (DOCS, ".."):
                continue
            if address := self._address_of(path):
                link.set("href", f"{address}#{target.fragment}".removesuffix("#"))
            else:
                link.tag = "span"
                del link.attrib["href"]

    def _address_of(self, path: str) -> str | None:
        if generated := GENERATED.fullmatch(path):
            url = generated[1] or generated[2]
            section, _, name = url.partition("/")
            if not name or name == "README.md" or self.site.has_page(section, name):
                return get_relative_url(quote(f"{url.removesuffix('/README.md')}/"), self.page.url)
        return self.site.repository.url("file", path) if self.site.repository else None


def _words(html: str) -> str:
    return unescape(TAG.sub("", BLOCK_END.sub("\n\n", html).replace("</td>", " ")))


def title_of(page: MkDocsPage) -> str:
    return _words(str(page.title))


def findable_in(page: MkDocsPage) -> Iterator[Findable]:
    """Yields the page, and each of its sections."""
    opening, *rest = HEADING.split(page.content or "")
    url = unquote(page.url)
    yield Findable(url, title_of(page), _words(opening.partition("</h1>")[2] or opening))
    for anchor, heading, html in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        yield Findable(f"{url}#{anchor}", _words(heading), _words(html))
