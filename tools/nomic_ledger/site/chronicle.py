"""Everything that happened, in order."""

from bisect import bisect_right
from collections import deque
from collections.abc import Iterator

from markupsafe import Markup

from nomic_ledger.game.steps import Entry
from nomic_ledger.game.words import Line, headline
from nomic_ledger.pages.histories import steps_of
from nomic_ledger.site.archive import Archive
from nomic_ledger.site.page import Page, within
from nomic_ledger.site.text import CUT
from nomic_ledger.site.view import Site

NEWS = 50
VOTES = ("vote", "ballot")
# A proposal's and a vote's body is on the proposal's page. A join's may hold an address.
BODIES_LEFT_OUT = ("propose", "join", *VOTES)


def kind_of(entry: Entry) -> str:
    return "void" if entry.get("void") else entry.get("move", {}).get("kind") or entry["kind"]


def step_list(site: Site, lines: list[Line]) -> Markup:
    """Each line with the rule behind it, as the items of a list."""
    linked, cite = site.text.linked, site.text.rule
    items = (f"<li>{linked(line.text)} {cite(line.rule)}</li>" for line in lines)
    return within(items, f"<li>{CUT}</li>")


class Chronicle:
    def __init__(self, site: Site) -> None:
        self.site = site
        self.all = Archive(site, "chronicle/", "", "Chronicle", "entries", shown=100)
        self.repairs = Archive(site, "chronicle/repairs/", "", "Repairs", "entries")
        self.void = Archive(site, "chronicle/void/", "", "Void moves", "entries", shown=100)
        self.news: deque[Entry] = deque(maxlen=NEWS)  # the latest entries, votes aside
        self._firsts: list[int] = []  # each page's first entry

    def url_of(self, entry: int) -> Markup:
        return Markup(f"{self.all.spans[bisect_right(self._firsts, entry) - 1].url}#e{entry}")

    def add(self, entry: Entry) -> Iterator[Page]:
        row, kind = self._row(entry), kind_of(entry)
        yield from self.all.add(row, entry["at"])
        if len(self._firsts) < len(self.all.spans):
            self._firsts.append(entry["n"])
        if kind == "repair":
            yield from self.repairs.add(row, entry["at"])
        if "problems" in entry:
            yield from self.void.add(row, entry["at"])
        if kind not in (*VOTES, "void"):
            self.news.append(entry)

    def _row(self, entry: Entry) -> Markup:
        site, kind = self.site, kind_of(entry)
        words, lines = headline(entry, site.state), steps_of(entry, site.state)
        if kind == "vote" and len(lines) == 1 and entry["effects"][-1][1][2:3] == ["votes"]:
            # Most entries are votes, and one line says it all.
            words, lines = words.replace(" votes on ", f" votes {entry['effects'][-1][2]} on ", 1), []
        problems = (site.rows.problem(problem) for problem in entry.get("problems", ()))
        row: Markup = site.rows.entry(
            entry,
            kind,
            site.text.headline(words, entry.get("proposal")),
            step_list(site, lines) + within(problems, f"<li>{CUT}</li>", 100_000),
            "" if kind in BODIES_LEFT_OUT else entry.get("body", ""),
        )
        return row

    def pages(self) -> Iterator[Page]:
        yield from self.all.close(always=True) + self.repairs.close() + self.void.close()
        for archive in (self.all, self.repairs, self.void):
            yield self.site.page(
                "chronicle.html", archive.url, archive.title, chronicle=self, archive=archive, words=""
            )
