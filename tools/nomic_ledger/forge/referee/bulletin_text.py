"""The game's news in plain text, for a chat or a mailbox: proposals, reminders, results and waits."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple
from urllib.parse import quote, urlencode

from nomic_ledger.forge.receiving.recorded import latest_first
from nomic_ledger.forge.referee import inert
from nomic_ledger.forge.referee.news import closed_by, is_nearly_due, result_in_words, status_changes
from nomic_ledger.forge.referee.referee import Referee
from nomic_ledger.game.explain.headlines import expectation_words, news, winners_in
from nomic_ledger.game.explain.phrases import clipped, one_line, proposal_name
from nomic_ledger.game.explain.preview import yet_to_vote
from nomic_ledger.game.model.effects import value_of
from nomic_ledger.game.model.entries import Entry
from nomic_ledger.game.model.state import Expectation
from nomic_ledger.game.state.times import DAY, later, readable
from nomic_ledger.moves.characters import reveal

FIRST_LOOK_BACK = 7 * DAY  # a new address is sent the results of this long
LONGEST_TITLE, LONGEST_WORDS, LONGEST_PAGE = 80, 400, 400
# Slack and Discord read <…> as a mention, and Apprise also reads &gt; as its end.
INERT = str.maketrans(
    {
        "<": "\N{SINGLE LEFT-POINTING ANGLE QUOTATION MARK}",
        ">": "\N{SINGLE RIGHT-POINTING ANGLE QUOTATION MARK}",
        "&": f"&{inert.BREAK}",
    }
)


class Item(NamedTuple):
    label: str  # it changes when the item is news again
    words: str
    page: str  # on the site


def _plain(words: str, longest: int) -> str:
    """Returns words as one line, which mentions nobody and links nowhere."""
    return inert.without_mentions(clipped(one_line(reveal(words)), longest).translate(INERT))


class Bulletin:
    def __init__(self, referee: Referee) -> None:
        self.referee, self.ledger, self.state = referee, referee.ledger, referee.ledger.state
        self.title = _plain(f"News of {self.state['_about']['name']}", LONGEST_TITLE)
        self._proposals = [item for slug in self.state["_undecided"] for item in self._proposal(slug)]
        self._waits = [self._wait(id, each) for id, each in self.state["_expected"].items()]
        self.labels = [item.label for item in self._proposals + self._waits]

    def start(self) -> int:
        """Returns the entry after which a new address's news begins."""
        since = later(self.referee.now, -FIRST_LOOK_BACK)
        return next((entry["n"] for entry in latest_first(self.ledger) if entry["at"] < since), 0)

    def items_after(self, entry: int, labels: Collection[str]) -> list[Item]:
        results = [item for each in self.ledger.entries(entry + 1) for item in self._results(each)]
        return [item for item in self._proposals + results + self._waits if item.label not in labels]

    def text(self, items: Sequence[Item], room: int) -> str:
        """Returns as many items as fit in some number of characters, and a link for the rest."""
        site, web = self.referee.site_address(), self.state["_forge"]["web"]
        blocks = [
            f"{_plain(item.words, LONGEST_WORDS)}\n{site + item.page if site else web}" for item in items
        ]
        room -= len(self.title) + 2  # a chat with no titles puts it first
        if len(whole := "\n\n".join(blocks)) <= room:
            return whole
        rest, kept = f"There is more news at {site or web}", ""
        for block in blocks:
            if len(f"{kept}{block}\n\n{rest}") <= room:
                kept += f"{block}\n\n"
        return kept + rest

    def _proposal(self, slug: str) -> Iterator[Item]:
        record, name = self.state["proposals"][slug], proposal_name(self.state, slug)
        page, closes, now = f"proposals/{quote(slug)}/", record["closes"], self.referee.now
        label, until = f"{record['number']} {closes}", f" until {readable(closes)}" if closes else ""
        if closes and closes <= now:  # its result waits for a key, or for an officer
            return
        if record["status"] == "pending":
            yield Item(f"proposed {record['number']}", f"New from {record['author']}: {name}.", page)
        elif record["status"] == "open" and is_nearly_due(record["opens"] or record["made"], closes, now):
            if absent := ", ".join(yet_to_vote(self.ledger.game, slug)):
                words = f"Last call to vote on {name}. It is open{until}. Yet to vote: {absent}."
                yield Item(f"reminder {label}", words, f"{page}#vote")
        elif record["status"] == "open":
            yield Item(f"open {label}", f"Voting is open{until} on {name}.", f"{page}#vote")

    def _wait(self, id: str, expectation: Expectation) -> Item:
        by, form = expectation["by"], f"play/{quote(expectation['move'])}/"
        now = self.referee.now
        is_reminder = is_nearly_due(expectation["since"], by, now) or (by is not None and by <= now)
        words = expectation_words(expectation, self.state) + (f", by {readable(by)}" if by else "")
        given = {name: value for name, value in expectation["inputs"].items() if isinstance(value, str)}
        filled = f"{form}?{urlencode({'player': expectation['player'], **given})}"
        return Item(
            f"{'due' if is_reminder else 'waiting'} {id} {expectation['since']}",
            f"{'Still waiting' if is_reminder else 'Waiting'}: {words}.",
            filled if len(filled) <= LONGEST_PAGE else form,
        )

    def _results(self, entry: Entry) -> Iterator[Item]:
        statuses = {slug: value_of(effect) for slug, effect in status_changes(entry).items()}
        decided = {slug: status for slug, status in statuses.items() if status not in ("pending", "open")}
        for slug, status in decided.items():
            words = result_in_words(self.state, entry, slug, status)
            yield Item(f"result {entry['n']}", f"{words}.", f"proposals/{quote(slug)}/")
        if closed_by(entry) not in decided and winners_in(entry["effects"]):
            yield Item(f"win {entry['n']}", f"Victory: {news(entry, self.state)}.", "")
