"""Everything that the site holds: the lists that grow with each entry, and the parts made from them."""

from collections.abc import Iterator

import orjson

from nomic_ledger.game.explain.export import public_state
from nomic_ledger.ledger.cache import stamp_of
from nomic_ledger.site import static
from nomic_ledger.site.building.second_core import make_each
from nomic_ledger.site.html.page import Attachment, SitePart, WebPage
from nomic_ledger.site.html.view import Site
from nomic_ledger.site.pages.affairs import note_affairs, running_affairs
from nomic_ledger.site.pages.calendar import calendar_part
from nomic_ledger.site.pages.chronicle import Chronicle, is_only_a_vote
from nomic_ledger.site.pages.feed import feed
from nomic_ledger.site.pages.home import home_page
from nomic_ledger.site.pages.play import play_pages
from nomic_ledger.site.pages.players import Players
from nomic_ledger.site.pages.proposals import Proposals
from nomic_ledger.site.pages.prospects import Prospects
from nomic_ledger.site.pages.records import Records
from nomic_ledger.site.pages.rounds import round_parts
from nomic_ledger.site.pages.rules import Rules
from nomic_ledger.site.pages.statistics import statistics_page
from nomic_ledger.site.pages.trends import Trends


class Contents:
    def __init__(self, site: Site) -> None:
        self.site = site
        self.chronicle = Chronicle(site)
        self.trends = Trends(site)
        self.players = Players(site, self.trends)
        self.records = Records(site)
        self.prospects = Prospects(site)

    def catch_up(self) -> Iterator[WebPage]:
        """Takes in the entries that are new. Yields each page that they fill, which will never change."""
        site, gathered = self.site, self.site.gathered
        numbers = range(gathered.count + 1, site.ledger.journal.count + 1)
        read = site.ledger.read
        # The rest of this loop is as much work as the rows, so the other process makes them all.
        rows = make_each(site, lambda number: self.chronicle.row_of(read(number)), numbers, takes_turns=False)
        for entry, (row, is_news) in zip(map(read, numbers), rows, strict=True):
            yield from self.chronicle.add(entry, row, is_news)
            if not is_only_a_vote(entry):
                gathered.note(entry)
                yield from self.players.add(entry)
                yield from self.records.add(entry)
                site.failures.attempt(f"Charting entry {entry['n']}", self.trends.add, entry)
                site.failures.attempt(f"Finding the affairs of entry {entry['n']}", note_affairs, site, entry)
        gathered.count = site.ledger.journal.count
        yield from self.players.voting_records.catch_up()

    def parts(self) -> Iterator[SitePart]:
        """Yields the parts of the site, once it has caught up. The writer adds the few that come last."""
        site, prospects, rules = self.site, self.prospects, Rules(self.site)
        affairs = site.failures.attempt("Listing what is running", running_affairs, site) or []
        yield SitePart("", site.name, lambda: [home_page(site, prospects, affairs)])
        yield from rules.parts()
        yield from self.players.parts()
        yield from self.records.parts(affairs)
        yield from round_parts(site, rules)
        yield from Proposals(site, rules, prospects).parts()
        yield from self.chronicle.parts()
        yield SitePart("statistics/", "Statistics", lambda: [statistics_page(site, self.trends)])
        yield SitePart("play/", "How to play", lambda: play_pages(site, prospects))
        if site.own_pages and "docs/" not in site.own_pages:
            yield site.one_page("docs.html", "docs/", "Docs")
        yield SitePart("feed.xml", "Feed", lambda: [feed(site)], stamp_of(site.gathered.news))
        yield calendar_part(site, affairs)
        yield SitePart("state.json", "State", lambda: [_state_file(site)])
        yield SitePart("assets", "Styles and scripts", _assets, stamp="the engine's own")


def _assets() -> list[Attachment]:
    return [Attachment(url, data) for url, data in static.assets()]


def _state_file(site: Site) -> Attachment:
    return Attachment("state.json", orjson.dumps(public_state(site.game.state)))
