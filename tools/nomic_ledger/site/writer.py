"""Every file of the site, from one pass over the ledger."""

from collections.abc import Iterator
from pathlib import Path

from nomic_ledger.pages.histories import cause_of
from nomic_ledger.site.chronicle import Chronicle, is_only_a_vote
from nomic_ledger.site.feeds import feeds
from nomic_ledger.site.figures import statistics_page
from nomic_ledger.site.page import Attachment, Page, finished
from nomic_ledger.site.play import play_pages
from nomic_ledger.site.players import Players
from nomic_ledger.site.proposals import Proposals, Prospect, prospects
from nomic_ledger.site.records import Records
from nomic_ledger.site.rules import Rules
from nomic_ledger.site.search import SearchIndex
from nomic_ledger.site.trends import Trends
from nomic_ledger.site.view import Site

ASSETS = Path(__file__).parent / "assets"
LATELY = 8


def write_site(site: Site) -> Iterator[Page | Attachment]:
    search = SearchIndex()
    for item in _drafts(site):
        if isinstance(item, Attachment):
            yield item
            continue
        for page in finished(item):
            search.add(page)
            yield page
    yield search.attachment()
    for path in sorted(ASSETS.iterdir()):
        yield Attachment(f"assets/{path.name}", path.read_bytes())


def _drafts(site: Site) -> Iterator[Page | Attachment]:
    chronicle, players, records, trends = Chronicle(site), Players(site), Records(site), Trends(site)
    for entry in site.ledger.entries():
        yield from chronicle.add(entry)
        if not is_only_a_vote(entry):
            url = chronicle.url_of(entry["n"])
            yield from players.add(entry, url)
            yield from records.add(entry, url)
            trends.add(entry)
    rules, live = Rules(site, chronicle), prospects(site)
    yield _home(site, chronicle, live)
    yield from rules.pages()
    yield from Proposals(site, chronicle, rules, live).pages()
    yield from players.pages(trends)
    yield from records.pages()
    yield from chronicle.pages()
    yield statistics_page(site, trends)
    yield from play_pages(site, live)
    yield from feeds(site, chronicle)


def _home(site: Site, chronicle: Chronicle, live: dict[str, Prospect]) -> Page:
    repairs = site.ledger.index.repairs
    return site.page(
        "home.html",
        "",
        site.name,
        live=live,
        lately=[(cause_of(entry, site.state), entry) for entry in list(chronicle.news)[: -LATELY - 1 : -1]],
        last_repair=site.ledger.read(repairs[-1]) if repairs else None,
    )
