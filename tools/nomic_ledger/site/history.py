"""The one pass over the ledger's entries, which fills every list that only ever grows."""

from collections.abc import Iterator
from functools import partial

from nomic_ledger.site.affairs import Affairs
from nomic_ledger.site.calendar import note_times
from nomic_ledger.site.chronicle import Chronicle, is_only_a_vote
from nomic_ledger.site.citations import Citations
from nomic_ledger.site.gathered import Gathered
from nomic_ledger.site.page import Page
from nomic_ledger.site.players import Players
from nomic_ledger.site.records import Records
from nomic_ledger.site.rounds import note_rounds
from nomic_ledger.site.trends import Trends
from nomic_ledger.site.view import Site


class History:
    def __init__(self, site: Site, gathered: Gathered) -> None:
        self.site, self.gathered = site, gathered
        self.chronicle = Chronicle(site, gathered)
        self.trends = Trends(site, gathered["figures"])
        self.citations = Citations(site, gathered["act_entries"])
        self.players = Players(site, gathered, self.trends, self.citations)
        self.affairs = Affairs(site, gathered["affair_starts"])
        self.records = Records(site, gathered, self.chronicle, self.affairs)

    def catch_up(self) -> Iterator[Page]:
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
