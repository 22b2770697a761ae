"""Find what is news, and for which thread: a newcomer, a vote, an auction, a result, an awaited move."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from functools import cache
from itertools import takewhile
from typing import TYPE_CHECKING, NamedTuple

from nomic_ledger.forge.receiving import recorded
from nomic_ledger.forge.referee.referee import Referee
from nomic_ledger.forge.referee.text import Text
from nomic_ledger.game.explain import affairs
from nomic_ledger.game.explain.headlines import news
from nomic_ledger.game.explain.phrases import capitalized, proposal_name
from nomic_ledger.game.model.effects import Effect, old_value_of, op_of, path_of, value_of
from nomic_ledger.game.model.entries import Entry, accepted_move, is_close
from nomic_ledger.game.model.forge import thread_of
from nomic_ledger.game.model.state import Expectation, State
from nomic_ledger.game.state.times import DAY, later, seconds_between

if TYPE_CHECKING:
    from nomic_ledger.forge.referee.news_text import NewsWriter


class News(NamedTuple):
    thread: int
    label: str
    write: Callable[["NewsWriter"], None]
    closes_issue: bool = False


def status_changes(entry: Entry) -> dict[str, Effect]:
    """Returns each proposal whose status an entry set, with the last effect that did so."""
    paths = ((path_of(effect), effect) for effect in entry["effects"])
    return {path[1]: effect for path, effect in paths if path[:1] + path[2:] == ["proposals", "status"]}


def closed_by(entry: Entry) -> str | None:
    """Returns the proposal whose vote an entry closed, if it closed one."""
    return entry["proposal"] if is_close(entry) else None


def result_in_words(state: State, entry: Entry, slug: str, status: str) -> str:
    if slug == closed_by(entry):
        return news(entry, state)
    return f"{capitalized(proposal_name(state, slug))}, is {status}"


def is_nearly_due(since: str, by: str | None, now: str) -> bool:
    """Whether a time is less than a day away, or past halfway if less than two days were allowed."""
    return by is not None and later(by, -min(DAY, int(seconds_between(since, by)) // 2)) <= now < by


def _waiting(thread: int, label: str, heading: str, waits: list[Expectation]) -> News:
    return News(thread, label, lambda writer: writer.waits(heading, waits))


class Newsroom:
    def __init__(self, referee: Referee) -> None:
        self.referee, self.ledger, self.state = referee, referee.ledger, referee.ledger.state
        quiet, seats = self.state["_forge"]["quiet"], self.state["_accounts"]
        self._mentioned = {handle: int(id) for id, handle in seats.items() if id not in quiet}
        self._account = cache(referee.forge.account)

    def write(self, item: News, text: Text) -> None:
        from nomic_ledger.forge.referee.news_text import NewsWriter  # most runs have no news

        item.write(NewsWriter(self.referee, self._login_of, text))

    def _login_of(self, handle: str) -> str | None:
        """Returns whom to mention. The login that a player joined under may be a stranger's by now."""
        account = self._account(self._mentioned[handle]) if handle in self._mentioned else None
        return account.login if account else None

    def latest_first(self) -> Iterator[News]:
        """Yields all the news since the game was attached, backwards."""
        for entry in recorded.latest_first(self.ledger):
            if entry["kind"] == "forge" and "receipt" not in entry:
                return
            yield from reversed(list(self._of_entry(entry)))

    def reminders(self) -> Iterator[News]:
        for slug in list(self.state["_undecided"]):
            yield from self._of_last_day(slug)
        times = sorted({each["since"] for each in self.state["_expected"].values() if self._is_due(each)})
        for entry in (entry for time in times for entry in self._entries_at(time)):
            for thread, waits in self._waits_by_thread(entry).items():
                due = [each for each in waits if self._is_due(each)]
                for by in dict.fromkeys(each["by"] for each in due):
                    label = f"due {entry['n']} {thread} {by}"
                    alike = [each for each in due if each["by"] == by]
                    yield _waiting(thread, label, "The game is still waiting for a move", alike)

    def _of_entry(self, entry: Entry) -> Iterator[News]:
        yield from self._of_move(entry)
        for slug, effect in status_changes(entry).items():
            yield from self._of_status(entry, slug, effect)
        for number, seal in enumerate(affairs.spoilt_seals(entry)):
            yield from self._of_spoilt_seal(entry, number, seal)
        # Looking first spares an idle run from compiling the rules.
        if affairs.ended_by(entry, self.state) or affairs.started_by(entry, self.state):
            for item in affairs.affair_news(entry, self.ledger.game):
                yield from self._of_affair(entry, item)
        for thread, waits in self._waits_by_thread(entry).items():
            yield _waiting(thread, f"waiting {entry['n']} {thread}", "The game is waiting for a move", waits)

    def _of_move(self, entry: Entry) -> Iterator[News]:
        receipt, thread = entry.get("receipt"), thread_of(entry.get("receipt"))
        if thread and "problems" in entry and not recorded.is_written(receipt):  # a post has had its reply
            yield News(thread, f"void {entry['n']}", lambda writer: writer.void(entry))
        elif thread and accepted_move(entry) == "join":
            yield News(thread, f"player {entry['n']}", lambda writer: writer.newcomer(entry))

    def _of_status(self, entry: Entry, slug: str, effect: Effect) -> Iterator[News]:
        state, record, status = self.state, self.state["proposals"][slug], value_of(effect)
        receipt, name = recorded.receipt_of_proposal(self.ledger, slug), f"{record['number']} {entry['n']}"
        thread = thread_of(receipt)
        if thread and status not in ("pending", "open"):
            yield News(
                thread,
                f"result {name}",
                lambda writer: writer.result(result_in_words(state, entry, slug, status), slug, entry),
                closes_issue=recorded.is_issue(receipt) and slug not in state["_undecided"],
            )
        elif thread and status == record["status"] == "open" and old_value_of(effect) != "stuck":
            yield News(thread, f"opening {name}", lambda writer: writer.opening(slug))

    def _of_spoilt_seal(self, entry: Entry, number: int, seal: affairs.SpoiltSeal) -> Iterator[News]:
        if thread := self._thread_of_move(seal.path, entry):
            yield News(thread, f"spoilt {entry['n']} {number}", lambda writer: writer.spoilt(seal))

    def _of_affair(self, entry: Entry, item: affairs.AffairNews) -> Iterator[News]:
        is_stale = item.is_start and (item.affair.ends or "~") <= self.referee.now
        if not is_stale and (thread := self._thread_of_move(item.affair.move, entry)):
            label = f"{'started' if item.is_start else 'ended'} {entry['n']} {item.affair.key}"
            yield News(thread, label, lambda writer: writer.affair(item, entry))

    def _thread_of_move(self, path: str | None, entry: Entry) -> int | None:
        """Returns the thread that a move came by, or else the latest before the entry."""
        move = recorded.last_entry_at(self.ledger, path) if path else None
        return (move and thread_of(move.get("receipt"))) or recorded.latest_thread(self.ledger, entry["n"])

    def _of_last_day(self, slug: str) -> Iterator[News]:
        record = self.state["proposals"][slug]
        opens, closes = record["opens"], record["closes"]
        # In a vote of a day or less, the call to vote was reminder enough.
        if not (opens and closes and opens < later(closes, -DAY) <= self.referee.now < closes):
            return
        label = f"reminder {record['number']} {closes}"
        thread = recorded.thread_of_proposal(self.ledger, slug)
        if not thread or record["status"] != "open" or label in self.referee.memory.told:
            return
        from nomic_ledger.game.explain.preview import yet_to_vote  # slow to import

        if absent := yet_to_vote(self.ledger.game, slug):
            yield News(thread, label, lambda writer: writer.last_day(slug, absent))

    def _is_due(self, wait: Expectation) -> bool:
        return is_nearly_due(wait["since"], wait["by"], self.referee.now)

    def _entries_at(self, time: str) -> Iterator[Entry]:
        numbers = range(1, self.ledger.journal.count + 1)
        first = bisect_left(numbers, time, key=lambda number: self.ledger.read(number)["at"]) + 1
        return takewhile(lambda entry: entry["at"] == time, self.ledger.entries(first))

    def _waits_by_thread(self, entry: Entry) -> dict[int, list[Expectation]]:
        """Returns the waits that an entry began and that still stand, for players who want mentions.

        Those on one thread share a comment, so that no rule can flood it.
        """
        paths = (path_of(effect) for effect in entry["effects"] if op_of(effect) == "set")
        ids = dict.fromkeys(path[1] for path in paths if len(path) == 2 and path[0] == "_expected")
        grouped: dict[int, list[Expectation]] = {}
        for wait in filter(None, map(self.state["_expected"].get, ids)):
            if wait["player"] in self._mentioned:
                thread = next(filter(None, self._threads_for(entry, wait)), None)
                if thread:
                    grouped.setdefault(thread, []).append(wait)
        return grouped

    def _threads_for(self, entry: Entry, wait: Expectation) -> Iterator[int | None]:
        """Yields threads to try: its proposal's, the move's, the player's join's, the latest."""
        slug = wait["inputs"].get("proposal") or entry.get("proposal")
        if isinstance(slug, str) and slug in self.state["proposals"]:
            yield recorded.thread_of_proposal(self.ledger, slug)
        joining = self.ledger.index.players[wait["player"]][0]
        for number in (entry["n"], joining):
            yield thread_of(self.ledger.read(number).get("receipt"))
        yield recorded.latest_thread(self.ledger, entry["n"])
