"""Tell a player that the game is waiting for their move, and remind them before its time."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import partial
from itertools import takewhile

from nomic_ledger.forge.receiving.recorded import latest_thread, thread_of_proposal
from nomic_ledger.forge.referee import inert
from nomic_ledger.forge.referee.advice import ways_to_move
from nomic_ledger.forge.referee.mentions import Mentions, News
from nomic_ledger.forge.referee.referee import Referee
from nomic_ledger.forge.referee.text import Text
from nomic_ledger.game.explain.headlines import expectation_words
from nomic_ledger.game.model.effects import op_of, path_of
from nomic_ledger.game.model.entries import Entry
from nomic_ledger.game.model.forge import thread_of
from nomic_ledger.game.model.state import Expectation
from nomic_ledger.game.state.times import DAY, later, readable, seconds_between

LINES_IN_COMMENT = 20


def is_nearly_due(since: str, by: str | None, now: str) -> bool:
    """Whether a time is less than a day away, or past halfway if less than two days were allowed."""
    return by is not None and later(by, -min(DAY, int(seconds_between(since, by)) // 2)) <= now < by


class AwaitedMoves:
    """The news of awaited moves. Those that one entry began share a comment, so no rule can flood."""

    def __init__(self, referee: Referee, mentions: Mentions) -> None:
        self.referee, self.mentions = referee, mentions
        self.ledger, self.state = referee.ledger, referee.ledger.state

    def begun_by(self, entry: Entry) -> Iterator[News]:
        for thread, expectations in self._by_thread(entry).items():
            write = partial(self._write, "The game is waiting for a move", expectations)
            yield News(thread, f"waiting {entry['n']} {thread}", write)

    def reminders(self) -> Iterator[News]:
        times = sorted(
            {each["since"] for each in self.state["_expected"].values() if self._is_nearly_due(each)}
        )
        for entry in (entry for time in times for entry in self._entries_at(time)):
            for thread, expectations in self._by_thread(entry).items():
                due = [each for each in expectations if self._is_nearly_due(each)]
                for by in dict.fromkeys(each["by"] for each in due):
                    alike = [each for each in due if each["by"] == by]
                    write = partial(self._write, "The game is still waiting for a move", alike)
                    yield News(thread, f"due {entry['n']} {thread} {by}", write)

    def _is_nearly_due(self, expectation: Expectation) -> bool:
        return is_nearly_due(expectation["since"], expectation["by"], self.referee.now)

    def _entries_at(self, time: str) -> Iterator[Entry]:
        numbers = range(1, self.ledger.journal.count + 1)
        first = bisect_left(numbers, time, key=lambda number: self.ledger.read(number)["at"]) + 1
        return takewhile(lambda entry: entry["at"] == time, self.ledger.entries(first))

    def _by_thread(self, entry: Entry) -> dict[int, list[Expectation]]:
        """Returns the waits that an entry began and that still stand, for players who want mentions."""
        paths = (path_of(effect) for effect in entry["effects"] if op_of(effect) == "set")
        ids = dict.fromkeys(path[1] for path in paths if len(path) == 2 and path[0] == "_expected")
        grouped: dict[int, list[Expectation]] = {}
        for expectation in filter(None, map(self.state["_expected"].get, ids)):
            if self.mentions.is_wanted_by(expectation["player"]):
                thread = next(filter(None, self._threads_for(entry, expectation)), None)
                if thread:
                    grouped.setdefault(thread, []).append(expectation)
        return grouped

    def _threads_for(self, entry: Entry, expectation: Expectation) -> Iterator[int | None]:
        """Yields threads to try: its proposal's, the move's, the player's join's, the latest."""
        slug = expectation["inputs"].get("proposal") or entry.get("proposal")
        if isinstance(slug, str) and slug in self.state["proposals"]:
            yield thread_of_proposal(self.ledger, slug)
        joining = self.ledger.index.players[expectation["player"]][0]
        for number in (entry["n"], joining):
            yield thread_of(self.ledger.read(number).get("receipt"))
        yield latest_thread(self.ledger, entry["n"])

    def _write(self, heading: str, expectations: list[Expectation], text: Text) -> None:
        site = self.referee.site_address()
        lines, step = [self._line(each, site) for each in expectations], LINES_IN_COMMENT
        first, *rest = ("\n".join(lines[start : start + step]) for start in range(0, len(lines), step))
        text.add(f"### {heading}")
        text.add(first)
        text.sequels += rest
        self.mentions.sign(text)

    def _line(self, expectation: Expectation, site: str | None) -> str:
        player, move, by = expectation["player"], expectation["move"], expectation["by"]
        words = inert.text(expectation_words(expectation, self.state))
        ways = ways_to_move(self.ledger.game, move, expectation["inputs"], site, player)
        limit = f", by **{readable(by)}**" if by else ""
        return f"- {self.mentions.of(player)}: {words}{limit}. {ways}".rstrip()
