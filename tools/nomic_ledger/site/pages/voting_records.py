"""Each player's votes, in the order of the proposals.

The rows up to the first undecided proposal are kept from build to build. Only the rest are made every time.
"""

from collections.abc import Iterator
from functools import cached_property
from itertools import islice

from nomic_ledger.site.html.archive import Archive, RowLayout
from nomic_ledger.site.html.failures import apology
from nomic_ledger.site.html.page import WebPage
from nomic_ledger.site.html.view import Site
from nomic_ledger.site.pages.gathered import Gathered

VOTES = RowLayout("stacked votes", ("No.", "Proposal", "Vote", "Outcome"))


class VotingRecords:
    def __init__(self, site: Site, gathered: Gathered) -> None:
        self.site, self.gathered = site, gathered
        progress = gathered["archives"]
        self._kept = {
            handle: Archive(
                site, f"players/{handle}/", "votes", f"Voting record of {handle}", VOTES, 15, progress
            )
            for handle in site.state["players"]
        }

    def catch_up(self) -> Iterator[WebPage]:
        """Take in the proposals that are newly settled. Yields each page that they fill."""
        state = self.site.state
        for slug, record in islice(state["proposals"].items(), self.gathered["settled"], None):
            if slug in state["_undecided"]:
                break
            for handle in record["votes"]:
                if handle in state["players"]:
                    yield from self._kept[handle].add(self._row(slug, handle), record["made"])
            self.gathered["settled"] += 1

    def whole(self, handle: str) -> tuple[Archive, list[WebPage]]:
        """A player's record with the rows that are not kept, and any pages that those fill."""
        archive, records = self._kept[handle].copy(), self.site.state["proposals"]
        full = []
        for slug in self._unsettled.get(handle, ()):
            full += archive.add(self._row(slug, handle), records[slug]["made"])
        return archive, full

    @cached_property
    def _unsettled(self) -> dict[str, list[str]]:
        """The proposals that each player voted on, from the first undecided one."""
        voted: dict[str, list[str]] = {}
        for slug, record in islice(self.site.state["proposals"].items(), self.gathered["settled"], None):
            for handle in record["votes"]:
                voted.setdefault(handle, []).append(slug)
        return voted

    def _row(self, slug: str, handle: str) -> str:
        try:
            return self.site.rows.past_vote(slug, handle)
        except Exception as error:
            self.site.failures.report(error, f"Putting {slug} in the voting record of {handle}")
            return f'<tr><td colspan="4">{apology("A line of this record")}</td></tr>\n'
