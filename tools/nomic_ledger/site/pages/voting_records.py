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

VOTES = RowLayout("stacked votes", ("No.", "Proposal", "Vote", "Outcome"))
FAILED_ROW = f'<tr><td colspan="4">{apology("A line of this record")}</td></tr>\n'


class VotingRecords:
    def __init__(self, site: Site) -> None:
        self.site, self.gathered = site, site.gathered
        self.settled = {
            handle: Archive(
                site, f"players/{handle}/", "votes", f"Voting record of {handle}", VOTES, 15, kept=True
            )
            for handle in site.state["players"]
        }

    def catch_up(self) -> Iterator[WebPage]:
        """Takes in the proposals that are newly settled. Yields each page that they fill."""
        state = self.site.state
        for slug, record in islice(state["proposals"].items(), self.gathered.settled, None):
            if slug in state["_undecided"]:
                break
            for handle in record["votes"]:
                if handle in state["players"]:
                    yield from self.settled[handle].add(*self._row(slug, handle))
            self.gathered.settled += 1

    def later_rows(self, handle: str) -> list[tuple[str, str]]:
        """Returns the rest of a player's record, which may yet change and so is not kept."""
        return [self._row(slug, handle) for slug in self._unsettled.get(handle, ())]

    @cached_property
    def _unsettled(self) -> dict[str, list[str]]:
        """The proposals that each player voted on, from the first undecided one."""
        voted: dict[str, list[str]] = {}
        for slug, record in islice(self.site.state["proposals"].items(), self.gathered.settled, None):
            for handle in record["votes"]:
                voted.setdefault(handle, []).append(slug)
        return voted

    def _row(self, slug: str, handle: str) -> tuple[str, str]:
        """Returns the row of one vote, and the time of its proposal."""
        site, what = self.site, f"Putting {slug} in the voting record of {handle}"
        row = site.failures.attempt(what, site.rows.past_vote, slug, handle)
        return row or FAILED_ROW, site.state["proposals"][slug]["made"]
