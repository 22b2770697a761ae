"""One build: every file of the site, made afresh or kept from the last build."""

import gzip
from collections.abc import Iterable, Iterator
from urllib.parse import quote

from markupsafe import Markup

from nomic_ledger.site.building import last_build
from nomic_ledger.site.building.contents import Contents
from nomic_ledger.site.building.output import Frame, Output
from nomic_ledger.site.folder import Folder
from nomic_ledger.site.html.page import Attachment, Findable, SitePart
from nomic_ledger.site.html.text import plain
from nomic_ledger.site.html.view import Site
from nomic_ledger.site.packages import obtain_meanwhile
from nomic_ledger.site.pages.engine import PYODIDE, engine_parts
from nomic_ledger.site.pages.search import INDEX, search_index

MAX_SITEMAP = 50_000  # addresses, by the protocol


def write_site(site: Site, folder: Folder, frame: Frame, own: list[Findable]) -> None:
    """Writes every part that has changed. `own` is what search should find in the game's own pages."""
    runtime = obtain_meanwhile(PYODIDE)
    build = last_build.recall(site, folder, frame)
    site.gathered = build.gathered
    output, contents = Output(site, folder, frame, build.parts), Contents(site)
    output.add(contents.catch_up(), build.full_pages)

    parts = list(contents.parts())
    output.write(*(part for part in parts if part.stamp))
    # Only the names that these parts missed can make a kept page stale. The others are made every time.
    missed = site.missing_names.so_far()
    output.write(*(part for part in parts if not part.stamp))
    last_parts = list(engine_parts(site, contents.prospects, runtime.result()))
    output.write(*last_parts)
    findable = [*own, *(each for part in parts + last_parts for each in output.parts[part.url]["findable"])]
    output.write(SitePart(INDEX, "Search", lambda: [search_index(findable)]))
    output.write(SitePart("sitemap.xml", "Sitemap", lambda: _sitemap(site, folder.paths)))

    if not site.failures.has_any:  # or the next build would keep an apology, and report nothing
        build.parts = {url: written for url, written in output.parts.items() if written["stamp"]}
        last_build.remember(site, frame, build, missed)


def _sitemap(site: Site, paths: Iterable[str]) -> Iterator[Attachment]:
    """Yields the sitemap. Search engines take only whole addresses, so without the site's own it is empty."""
    pages = {path.removesuffix("index.html") for path in paths if path.endswith("index.html")}
    listed = sorted(pages.union(site.own_pages))[:MAX_SITEMAP] if site.url else []
    top = plain(site.url)  # a quoted path needs no escaping, and a long game has too many for a template
    rows = Markup("".join(f"<url><loc>{top}{quote(page)}</loc></url>\n" for page in listed))
    sitemap = site.templates.get_template("sitemap.xml").render(rows=rows).encode()
    yield Attachment("sitemap.xml", sitemap)
    yield Attachment("sitemap.xml.gz", gzip.compress(sitemap, mtime=0))
