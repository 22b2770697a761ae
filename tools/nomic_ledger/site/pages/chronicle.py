"""The chronicle: a row for every entry, with lists of the repairs and of the void moves."""

from collections.abc import Iterator
from functools import partial

from nomic_ledger.game.explain.affairs import spoilt_seals
from nomic_ledger.game.explain.headlines import news
from nomic_ledger.game.explain.words import Line
from nomic_ledger.game.model.effects import Effect, headline_of, path_of, value_of
from nomic_ledger.game.model.entries import Entry, accepted_move, is_close
from nomic_ledger.report.stories import Story
from nomic_ledger.report.views import steps_of
from nomic_ledger.site.html.archive import ENTRIES, Archive
from nomic_ledger.site.html.failures import apology
from nomic_ledger.site.html.page import SitePart, WebPage
from nomic_ledger.site.html.view import Site

NEWS = 50
VOTES = ("vote", "ballot")
# A proposal's and a vote's body is on the proposal's page. A join's may hold an address.
BODIES_LEFT_OUT = ("propose", "join", *VOTES)


def counts_in(entry: Entry) -> list[Effect]:
    """Returns the effect that records a close's count. One that faults, or waits for seals, has none."""
    tally = ["proposals", entry.get("proposal"), "tally"]
    return [effect for effect in entry["effects"] if path_of(effect) == tally] if is_close(entry) else []


def body_of(entry: Entry) -> str:
    """Returns what the mover wrote beneath a move, where the entry is the place to show it."""
    return entry.get("body", "") if accepted_move(entry) not in (None, *BODIES_LEFT_OUT) else ""


def is_only_a_vote(entry: Entry) -> bool:
    """Returns whether an entry records one vote and changes nothing else, as most do."""
    if accepted_move(entry) != "vote":
        return False
    paths = [path for path in map(path_of, entry["effects"]) if path[:1] != ["_draws"]]
    return len(paths) == 1 and path_of(entry["effects"][-1])[2:3] == ["votes"]


def latest_news(site: Site, most: int = NEWS) -> list[Entry]:
    """Returns the latest entries that are worth telling, newest first."""
    return [site.ledger.read(number) for number in reversed(site.gathered.news[-most:])]


def refused_votes(site: Site, slug: str) -> dict[str, int]:
    """Returns the players whose vote on a proposal was void, each with the latest entry that says so."""
    names = (slug.lower(), str(site.state["proposals"][slug]["number"]))
    found = (pair for name in names for pair in site.gathered.refused.get(name, {}).items())
    return dict(sorted(found, key=lambda pair: pair[1]))


def refusals(site: Site, slug: str, story: Story) -> dict[str, int]:
    """Returns those of `refused_votes` that no later vote has put right."""
    return {
        handle: entry
        for handle, entry in refused_votes(site, slug).items()
        if handle not in story.votes or story.votes[handle].at <= site.ledger.read(entry)["at"]
    }


class Chronicle:
    def __init__(self, site: Site) -> None:
        self.site, self.gathered = site, site.gathered
        self.all = Archive(site, "chronicle/", "", "Chronicle", ENTRIES, 100, kept=True)
        self.repairs = Archive(site, "chronicle/repairs/", "", "Repairs", ENTRIES, 50, kept=True)
        self.void = Archive(site, "chronicle/void/", "", "Void moves", ENTRIES, 100, kept=True)

    def row_of(self, entry: Entry) -> tuple[str, bool]:
        """Returns an entry's row, or an apology in its place, and whether it is news."""
        number = entry["n"]
        made = self.site.failures.attempt(f"Showing entry {number}", self._row, entry)
        return made or (f'<li id="e{number}">{apology(f"The account of entry {number}")}</li>\n', False)

    def add(self, entry: Entry, row: str, is_news: bool) -> Iterator[WebPage]:
        number = entry["n"]
        yield from self.all.add(row, entry["at"])
        if len(self.gathered.page_starts) < len(self.all.spans):
            self.gathered.page_starts.append(number)
        if accepted_move(entry) == "repair":
            yield from self.repairs.add(row, entry["at"])
        if "problems" in entry:
            self._note_refusal(entry)
            yield from self.void.add(row, entry["at"])
        for seal in spoilt_seals(entry):
            yield from self.void.add(self.site.rows.spoilt(entry, seal), entry["at"])
        if is_news:
            self.gathered.news = [*self.gathered.news[1 - NEWS :], number]

    def _row(self, entry: Entry) -> tuple[str, bool]:
        site = self.site
        if is_only_a_vote(entry):
            return site.rows.only_a_vote(entry, value_of(entry["effects"][-1])), False
        words = news(entry, site.state)
        if counts_in(entry):  # its steps are on its proposal's page
            return site.rows.close(entry, words), True
        lines = steps_of(entry, site.state)
        return site.rows.entry(entry, words, lines, body_of(entry)), _is_news(entry, lines)

    def _note_refusal(self, entry: Entry) -> None:
        move = entry["move"]
        votes = move.get("fields", {}).get("votes") if move["kind"] == "ballot" else None
        names = [move["proposal"]] if move["kind"] == "vote" and "proposal" in move else []
        if entry.get("void") and "player" in move:
            for name in votes if isinstance(votes, dict) else names:
                self.gathered.refused.setdefault(name.lower(), {})[move["player"]] = entry["n"]

    def parts(self) -> Iterator[SitePart]:
        for archive in (self.all, self.repairs, self.void):
            yield SitePart(archive.url, archive.title, partial(self._pages_of, archive))

    def _pages_of(self, archive: Archive) -> Iterator[WebPage]:
        yield from archive.last_page(always=archive is self.all)
        yield self.site.page(
            "chronicle.html", archive.url, archive.title, chronicle=self, archive=archive, words=""
        )


def _is_news(entry: Entry, lines: list[Line]) -> bool:
    """Returns whether an entry is news. Votes, void moves, bookkeeping and idle deadlines are not."""
    if "move" in entry:
        has_winner = any(path_of(effect)[:1] == ["winners"] for effect in entry["effects"])
        return has_winner or accepted_move(entry) not in (None, *VOTES)
    if "deadline" in entry:
        return bool(lines or headline_of(entry["effects"]))
    if entry["kind"] == "key":
        return False
    return entry["kind"] not in ("forge", "rename") or bool(entry["effects"])
