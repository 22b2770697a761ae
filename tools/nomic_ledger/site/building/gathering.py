"""The one pass over the ledger's entries, which fills every list that only ever grows."""

from collections.abc import Iterator
from functools import partial

from nomic_ledger.site.html.page import WebPage
from nomic_ledger.site.html.view import Site
from nomic_ledger.site.pages.affairs import RunningAffairs
from nomic_ledger.site.pages.calendar import note_times
from nomic_ledger.site.pages.chronicle import Chronicle, is_only_a_vote
from nomic_ledger.site.pages.citations import Citations
from nomic_ledger.site.pages.gathered import Gathered
from nomic_ledger.site.pages.players import Players
from nomic_ledger.site.pages.records import Records
from nomic_ledger.site.pages.rounds import note_rounds
from nomic_ledger.site.pages.trends import Trends


class History:
    def __init__(self, site: Site, gathered: Gathered) -> None:
        self.site, self.gathered = site, gathered
        self.chronicle = Chronicle(site, gathered)
        self.trends = Trends(site, gathered["figures"])
        self.citations = Citations(site, gathered["act_entries"])
        self.players = Players(site, gathered, self.trends, self.citations)
        self.affairs = RunningAffairs(site, gathered["affair_starts"])
        self.records = Records(site, gathered, self.chronicle, self.affairs)

    def catch_up(self) -> Iterator[WebPage]:
        """Take in the entries that are new. Yields each page that they fill, which will never change."""
        site = self.site
        for entry in site.ledger.entries(self.gathered["count"] + 1):
            yield from self.chronicle.add(entry)
            if not is_only_a_vote(entry):
                url = self.chronicle.url_of(entry["n"])
                self.citations.add(entry)
                yield from self.players.add(entry, url)
                yield from self.records.add(entry, url)
                site.failures.attempt(f"Charting entry {entry['n']}", partial(self.trends.add, entry))
                site.failures.attempt(
                    f"Finding the affairs of entry {entry['n']}", partial(self.affairs.add, entry)
                )
                note_times(entry, self.gathered["last_set"])
                note_rounds(entry, self.gathered["round_ends"])
        self.gathered["count"] = site.ledger.journal.count
        yield from self.players.voting_records.catch_up()
