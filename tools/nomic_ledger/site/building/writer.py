"""One build: every file of the site, made afresh or kept from the last build."""

import gzip
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from urllib.parse import quote

import orjson

from nomic_ledger.game.explain.export import public_state
from nomic_ledger.site.building import last_build
from nomic_ledger.site.building.gathering import History
from nomic_ledger.site.building.output import Output, nothing_written
from nomic_ledger.site.folder import Folder
from nomic_ledger.site.forms.bundle import bundled
from nomic_ledger.site.html.page import Attachment, Findable, Item, SitePart, WebPage
from nomic_ledger.site.html.view import Site
from nomic_ledger.site.packages import obtain_meanwhile
from nomic_ledger.site.pages.calendar import calendar_part
from nomic_ledger.site.pages.engine import PYODIDE, engine_parts
from nomic_ledger.site.pages.feed import feed
from nomic_ledger.site.pages.gathered import nothing_gathered
from nomic_ledger.site.pages.home import home_page
from nomic_ledger.site.pages.play import play_pages
from nomic_ledger.site.pages.proposals import Proposals
from nomic_ledger.site.pages.prospects import Prospects
from nomic_ledger.site.pages.rounds import round_parts
from nomic_ledger.site.pages.rules import Rules
from nomic_ledger.site.pages.search import INDEX, search_index
from nomic_ledger.site.pages.statistics import statistics_page

ASSETS = Path(__file__).parent.parent / "assets"
SCRIPTS = Path(__file__).parent.parent / "scripts"
STYLES = ("frame.css", "pages.css", "law.css", "forms.css", "engine.css")
ENTRY_SCRIPTS = ("site.js", "list.js", "past.js", "search-worker.js")
MAX_SITEMAP = 50_000  # addresses, by the protocol


def write_site(site: Site, folder: Folder, frame: Callable[[WebPage], str], own: list[Findable]) -> None:
    """`frame` puts a page in the theme, and `own` is what search should find in the game's own pages."""
    runtime = obtain_meanwhile(PYODIDE)
    last = last_build.recall(site, frame)
    if last and not folder.keep(last["full_pages"]["files"]):
        last = None
    output = Output(folder, frame, site.failures, last["parts"] if last else {})
    history = History(site, last["gathered"] if last else nothing_gathered())
    full_pages = last["full_pages"] if last else nothing_written("full")
    output.add(history.catch_up(), full_pages)

    prospects = Prospects(site)
    parts = list(_parts(site, history, prospects))
    for part in parts:
        if part.stamp:
            output.write(part)
    # Only the names that these parts missed can make a kept page stale. The others are made every time.
    missed = site.watched.missed()
    for part in parts:
        if not part.stamp:
            output.write(part)
    for part in engine_parts(site, prospects, runtime.result()):
        parts.append(part)
        output.write(part)
    findable = [*own, *(each for part in parts for each in output.parts[part.url]["findable"])]
    output.write(SitePart(INDEX, "Search", lambda: [search_index(findable)]))
    output.write(SitePart("sitemap.xml", "Sitemap", partial(_sitemap, site, folder.paths)))

    if not site.failures.count:  # or the next build would keep an apology, and report nothing
        proposals = len(site.state["proposals"])
        last_build.remember(
            site,
            {
                "conditions": last_build.conditions_of(site, frame, proposals, history.gathered["settled"]),
                "proposals": proposals,
                "missed": missed,
                "gathered": history.gathered,
                "full_pages": full_pages,
                "parts": {url: written for url, written in output.parts.items() if written["stamp"]},
            },
        )


def _parts(site: Site, history: History, prospects: Prospects) -> Iterator[SitePart]:
    chronicle = history.chronicle
    rules = Rules(site, chronicle, history.citations)
    yield SitePart("", site.name, lambda: [home_page(site, chronicle, prospects, history.affairs)])
    yield from rules.parts()
    yield from history.players.parts()
    yield from history.records.parts()
    yield from round_parts(site, rules, history.gathered["round_ends"])
    yield from Proposals(site, chronicle, rules, prospects, history.trends).parts()
    yield from chronicle.parts()
    yield SitePart("statistics/", "Statistics", lambda: [statistics_page(site, history.trends)])
    yield SitePart("play/", "How to play", lambda: play_pages(site, prospects.all))
    if site.own_pages and "docs/" not in site.own_pages:
        yield SitePart("docs/", "Docs", lambda: [site.page("docs.html", "docs/", "Docs")])
    yield SitePart("feed.xml", "Feed", lambda: [feed(site, chronicle)])
    yield calendar_part(site, history.affairs, history.gathered["last_set"])
    yield SitePart(
        "state.json", "State", lambda: [Attachment("state.json", orjson.dumps(public_state(site.game.state)))]
    )
    yield SitePart("assets", "Styles and scripts", _assets)


def _assets() -> Iterator[Attachment]:
    yield Attachment("assets/site.css", b"\n".join((ASSETS / name).read_bytes() for name in STYLES))
    for path in sorted(ASSETS.iterdir()):
        if path.is_file() and path.name not in STYLES:
            yield Attachment(f"assets/{path.name}", path.read_bytes())
    for name in ENTRY_SCRIPTS:
        yield Attachment(f"assets/{name}", bundled(SCRIPTS / name))


def _sitemap(site: Site, paths: Iterable[str]) -> Iterator[Item]:
    """Search engines take only whole addresses, so without the site's own it is empty."""
    pages = {path.removesuffix("index.html") for path in paths if path.endswith("index.html")}
    urls = [site.url + quote(page) for page in sorted(pages.union(site.own_pages)) if site.url]
    sitemap = site.templates.get_template("sitemap.xml").render(urls=urls[:MAX_SITEMAP]).encode()
    yield Attachment("sitemap.xml", sitemap)
    yield Attachment("sitemap.xml.gz", gzip.compress(sitemap, mtime=0))
