"""The standings, and each player's page with their statement, proposals and voting record."""

from collections.abc import Iterator

from nomic_ledger.game.steps import Entry
from nomic_ledger.pages.histories import statement_lines
from nomic_ledger.site.archive import Archive
from nomic_ledger.site.charts import over_time
from nomic_ledger.site.page import Page
from nomic_ledger.site.trends import Trends
from nomic_ledger.site.view import Site


class Players:
    def __init__(self, site: Site) -> None:
        self.site = site
        self.statements = {
            handle: Archive(
                site, f"players/{handle}/", "statement", f"Statement of {handle}", "statement", 40
            )
            for handle in site.state["players"]
        }

    def add(self, entry: Entry, entry_url: str) -> Iterator[Page]:
        rows, cause = self.site.rows, ""
        for handle, line in statement_lines([entry], self.site.state):
            if line.before is not None or line.after not in ("", None):
                cause = cause or rows.cause(line.cause)
                yield from self.statements[handle].add(rows.statement(line, entry_url, cause), entry["at"])

    def pages(self, trends: Trends) -> Iterator[Page]:
        site = self.site
        yield site.page("players.html", "players/", "Players", words="standings offices winners")
        made: dict[str, list[str]] = {handle: [] for handle in site.standings}
        voted: dict[str, list[str]] = {handle: [] for handle in site.standings}
        for slug, record in site.state["proposals"].items():
            made[record["author"]].append(slug)
            for handle in record["votes"]:
                voted[handle].append(slug)
        scores = [name for name, field in site.fields["player"].items() if field.score]
        places: dict[str, int] = {}  # equals share a place
        for at, handle in enumerate(site.standings, 1):
            place = places.setdefault(repr([site.state["players"][handle][name] for name in scores]), at)
            yield from self._pages_of(handle, place, made[handle], voted[handle], trends)

    def _pages_of(
        self, handle: str, place: int, made: list[str], voted: list[str], trends: Trends
    ) -> Iterator[Page]:
        site, url = self.site, f"players/{handle}/"
        proposals = Archive(site, url, "proposals", f"Proposals by {handle}", "proposals", 10)
        votes = Archive(site, url, "votes", f"Voting record of {handle}", "votes", 15)
        for slug in made:
            yield from proposals.add(site.rows.proposal(slug), site.state["proposals"][slug]["made"])
        for slug in voted:
            yield from votes.add(site.rows.past_vote(slug, handle), site.state["proposals"][slug]["made"])
        statement = self.statements.pop(handle)
        for archive in (proposals, votes, statement):
            yield from archive.close()
        end = max(site.tallied_at, site.ledger.index.at)
        charts = (
            over_time(
                f"{field.label} over time", {handle: trends.scores[name][handle]}, end, field.kind.choices
            )
            for name, field in trends.charted.items()
        )
        player = site.state["players"][handle]
        offices = [officer.title for officer in site.officers if officer.holder == handle]
        names = [player[name] for name in site.fields["player"] if isinstance(player[name], str)]
        yield site.page(
            "player.html",
            url,
            handle,
            words=" · ".join(filter(None, ["Player", *names, *offices])),
            player=player,
            place=place,
            offices=offices,
            charts=[chart for chart in charts if chart],
            proposals=proposals,
            votes=votes,
            statement=statement,
        )
