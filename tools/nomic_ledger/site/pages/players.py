"""The standings, and each player's page with their statement, proposals and voting record."""

from collections.abc import Iterator
from functools import cached_property, partial

from nomic_ledger.game.model.effects import path_of
from nomic_ledger.game.model.entries import Entry, is_close
from nomic_ledger.game.model.state import fields_of
from nomic_ledger.report.histories import statement_lines
from nomic_ledger.site.html.archive import PROPOSALS, Archive, RowLayout
from nomic_ledger.site.html.failures import apology
from nomic_ledger.site.html.page import SitePart, WebPage
from nomic_ledger.site.html.view import Site
from nomic_ledger.site.pages.trends import Trends
from nomic_ledger.site.pages.voting_records import VotingRecords

STATEMENT = RowLayout("stacked statement", ("When", "Change", "Balance", "Rule", "Move"))


def _words_of_act(site: Site, entry: Entry) -> str:
    """Returns what its player wrote in the act that an entry makes or changes, if there is one."""
    acts = [path[1] for path in map(path_of, entry["effects"]) if len(path) > 1 and path[0] == "_acts"]
    return site.ledger.read(site.gathered.act_entries[acts[0]]).get("body", "") if acts else ""


class Players:
    def __init__(self, site: Site, trends: Trends) -> None:
        self.site, self.trends = site, trends
        self.voting_records = VotingRecords(site)
        self.statements = {
            handle: Archive(
                site, f"players/{handle}/", "statement", f"Statement of {handle}", STATEMENT, 40, kept=True
            )
            for handle in site.state["players"]
        }

    def add(self, entry: Entry) -> Iterator[WebPage]:
        what = f"Putting entry {entry['n']} in the players' statements"
        rows = self.site.failures.attempt(what, lambda: list(self._statement_rows(entry)))
        if rows is None:
            handles = {path[1] for path in map(path_of, entry["effects"]) if path[:1] == ["players"]}
            row = f'<tr><td colspan="5">{apology("A line of this statement")}</td></tr>\n'
            rows = [(handle, row) for handle in handles]
        for handle, row in rows:
            yield from self.statements[handle].add(row, entry["at"])

    def _statement_rows(self, entry: Entry) -> Iterator[tuple[str, str]]:
        rows, entry_url = self.site.rows, self.site.entry_url(entry["n"])
        # Most lines come from a close, whose proposal's page has the whole tally and a link to its entry.
        url, cause = (None, rows.close_of(entry["proposal"])) if is_close(entry) else (entry_url, "")
        for handle, line in statement_lines([entry], self.site.state):
            if line.before is not None or line.after not in ("", None):
                cause = cause or rows.cause(line.cause, _words_of_act(self.site, entry))
                yield handle, rows.statement(line, url, cause)

    def parts(self) -> Iterator[SitePart]:
        yield self.site.one_page("players.html", "players/", "Players", words="standings offices winners")
        for handle in self.site.standings:
            yield SitePart(f"players/{handle}/", handle, partial(self._pages_of, handle))

    @cached_property
    def _places(self) -> dict[str, int]:
        """Each player's place in the standings. Equals share one."""
        site = self.site
        scores = [name for name, field in site.fields["player"].items() if field.score]
        firsts: dict[str, int] = {}
        places = {}
        for place, handle in enumerate(site.standings, 1):
            values = fields_of(site.state["players"][handle])
            places[handle] = firsts.setdefault(repr([values[name] for name in scores]), place)
        return places

    @cached_property
    def _proposals(self) -> dict[str, list[str]]:
        """The proposals that each player made."""
        made: dict[str, list[str]] = {}
        for slug, record in self.site.state["proposals"].items():
            made.setdefault(record["author"], []).append(slug)
        return made

    def _pages_of(self, handle: str) -> Iterator[WebPage]:
        site, url = self.site, f"players/{handle}/"
        proposals = Archive(site, url, "proposals", f"Proposals by {handle}", PROPOSALS, 10)
        yield from proposals.fill(site.rows.of_proposals(self._proposals.get(handle, ())))
        votes = self.voting_records.settled[handle].copy()
        yield from votes.fill(self.voting_records.later_rows(handle))
        yield from self.statements[handle].last_page()
        player = site.state["players"][handle]
        offices = [officer.title for officer in site.officers if officer.holder == handle]
        names = [value for name in site.fields["player"] if isinstance(value := fields_of(player)[name], str)]
        yield site.page(
            "player.html",
            url,
            handle,
            words=" · ".join(filter(None, ["Player", *names, *offices])),
            player=player,
            place=self._places[handle],
            offices=offices,
            expected=[each for each in site.expected if each["player"] == handle],
            charts=self.trends.score_charts([handle]),
            proposals=proposals,
            votes=votes,
            statement=self.statements[handle],
        )
