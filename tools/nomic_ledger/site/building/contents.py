"""Everything that the site holds: the lists that grow with each entry, and the parts made from them."""

from collections.abc import Iterator

import orjson

from nomic_ledger.game.explain.export import public_state
from nomic_ledger.ledger.cache import stamp_of
from nomic_ledger.site import static
from nomic_ledger.site.building.second_core import make_each
from nomic_ledger.site.html.page import Attachment, SitePart, WebPage
from nomic_ledger.site.html.view import Site
from nomic_ledger.site.pages.affairs import RunningAffairs
from nomic_ledger.site.pages.calendar import calendar_part, note_times
from nomic_ledger.site.pages.chronicle import Chronicle, is_only_a_vote
from nomic_ledger.site.pages.citations import Citations
from nomic_ledger.site.pages.feed import feed
from nomic_ledger.site.pages.gathered import Gathered
from nomic_ledger.site.pages.home import home_page
from nomic_ledger.site.pages.play import play_pages
from nomic_ledger.site.pages.players import Players
from nomic_ledger.site.pages.proposals import Proposals
from nomic_ledger.site.pages.prospects import Prospects
from nomic_ledger.site.pages.records import Records
from nomic_ledger.site.pages.rounds import note_rounds, round_parts
from nomic_ledger.site.pages.rules import Rules
from nomic_ledger.site.pages.statistics import statistics_page
from nomic_ledger.site.pages.trends import Trends


class Contents:
    def __init__(self, site: Site, gathered: Gathered) -> None:
        self.site, self.gathered = site, gathered
        self.chronicle = Chronicle(site, gathered)
        self.trends = Trends(site, gathered)
        self.citations = Citations(site, gathered.act_entries)
        self.players = Players(site, gathered, self.trends, self.citations)
        self.affairs = RunningAffairs(site, gathered.affair_starts)
        self.records = Records(site, gathered, self.chronicle, self.affairs)
        self.prospects = Prospects(site)

    def catch_up(self) -> Iterator[WebPage]:
        """Takes in the entries that are new. Yields each page that they fill, which will never change."""
        site = self.site
        numbers = range(self.gathered.count + 1, site.ledger.journal.count + 1)
        # This process makes only a third of the rows, since it has the rest of this loop to do as well.
        rows = make_each(site, self.chronicle.row_of, numbers, own_share=1 / 3)
        for entry, (row, is_news) in zip(site.ledger.entries(numbers.start), rows, strict=True):
            yield from self.chronicle.add(entry, row, is_news)
            if not is_only_a_vote(entry):
                url = self.chronicle.url_of(entry["n"])
                self.citations.add(entry)
                yield from self.players.add(entry, url)
                yield from self.records.add(entry, url)
                site.failures.attempt(f"Charting entry {entry['n']}", self.trends.add, entry)
                site.failures.attempt(f"Finding the affairs of entry {entry['n']}", self.affairs.add, entry)
                note_times(entry, self.gathered.last_set)
                note_rounds(entry, self.gathered.round_ends)
        self.gathered.count = site.ledger.journal.count
        yield from self.players.voting_records.catch_up()

    def parts(self) -> Iterator[SitePart]:
        """Yields the parts of the site, once it has caught up. The writer adds the few that come last."""
        site, chronicle, prospects = self.site, self.chronicle, self.prospects
        rules = Rules(site, chronicle, self.citations)
        yield SitePart("", site.name, lambda: [home_page(site, chronicle, prospects, self.affairs)])
        yield from rules.parts()
        yield from self.players.parts()
        yield from self.records.parts()
        yield from round_parts(site, rules, self.gathered.round_ends)
        yield from Proposals(site, chronicle, rules, prospects, self.trends).parts()
        yield from chronicle.parts()
        yield SitePart("statistics/", "Statistics", lambda: [statistics_page(site, self.trends)])
        yield SitePart("play/", "How to play", lambda: play_pages(site, prospects.all))
        if site.own_pages and "docs/" not in site.own_pages:
            yield site.one_page("docs.html", "docs/", "Docs")
        yield SitePart("feed.xml", "Feed", lambda: [feed(site, chronicle)], stamp_of(self.gathered.news))
        yield calendar_part(site, self.affairs, self.gathered.last_set)
        yield SitePart("state.json", "State", lambda: [_state_file(site)])
        yield SitePart("assets", "Styles and scripts", _assets, stamp="the engine's own")


def _assets() -> list[Attachment]:
    return [Attachment(url, data) for url, data in static.assets()]


def _state_file(site: Site) -> Attachment:
    return Attachment("state.json", orjson.dumps(public_state(site.game.state)))
