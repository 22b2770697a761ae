"""What players are told: a newcomer, a vote or an auction that opens, a last call, a result, a void move."""

from collections.abc import Iterator
from functools import partial

from nomic_ledger.forge.receiving.recorded import (
    is_issue,
    is_written,
    last_entry_at,
    latest_first,
    latest_thread,
    proposals_on,
    thread_of_proposal,
)
from nomic_ledger.forge.referee import inert, previews
from nomic_ledger.forge.referee.advice import form_link, is_sealed, ways_to_move
from nomic_ledger.forge.referee.awaited import AwaitedMoves
from nomic_ledger.forge.referee.mentions import Mentions, News
from nomic_ledger.forge.referee.referee import Referee
from nomic_ledger.forge.referee.text import Text
from nomic_ledger.game.explain.affairs import (
    AffairNews,
    SpoiltSeal,
    affair_news,
    ended_by,
    moves_for,
    spoilt_seals,
    started_by,
)
from nomic_ledger.game.explain.headlines import news
from nomic_ledger.game.explain.phrases import capitalized, proposal_name
from nomic_ledger.game.explain.preview import yet_to_vote
from nomic_ledger.game.explain.words import describe
from nomic_ledger.game.model.effects import Effect, old_value_of, path_of, value_of
from nomic_ledger.game.model.entries import Entry, accepted_move
from nomic_ledger.game.model.forge import thread_of
from nomic_ledger.game.model.state import State
from nomic_ledger.game.play.deadlines import is_close
from nomic_ledger.game.state.lookups import active_handles
from nomic_ledger.game.state.times import DAY, later, readable
from nomic_ledger.game.steps import problems_of
from nomic_ledger.report.views import steps_of, votes_cast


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


class Newsroom:
    def __init__(self, referee: Referee) -> None:
        self.referee, self.ledger = referee, referee.ledger
        self.state = self.ledger.state
        self.mentions = Mentions(referee)
        self._awaited = AwaitedMoves(referee, self.mentions)

    def latest_first(self) -> Iterator[News]:
        """Yields all the news since the game was attached, backwards."""
        for entry in latest_first(self.ledger):
            if entry["kind"] == "forge" and "receipt" not in entry:
                return
            found = [*self._news_of_move(entry), *self._news_of_votes(entry), *self._news_of_affairs(entry)]
            yield from reversed([*found, *self._awaited.begun_by(entry)])

    def reminders(self) -> Iterator[News]:
        yield from self._last_days()
        yield from self._awaited.reminders()

    def _news_of_move(self, entry: Entry) -> Iterator[News]:
        receipt, thread = entry.get("receipt"), thread_of(entry.get("receipt"))
        if thread and "problems" in entry and not is_written(receipt):  # a post has had its reply
            yield News(thread, f"void {entry['n']}", partial(self._void, entry))
        elif thread and accepted_move(entry) == "join":
            yield News(thread, f"player {entry['n']}", partial(self._newcomer, entry))

    def _news_of_votes(self, entry: Entry) -> Iterator[News]:
        for slug, effect in status_changes(entry).items():
            record, thread = self.state["proposals"][slug], thread_of_proposal(self.ledger, slug)
            status, name = value_of(effect), f"{record['number']} {entry['n']}"
            if thread and status not in ("pending", "open"):
                write = partial(self._result, slug, status, entry)
                yield News(thread, f"result {name}", write, self._is_finished_issue(slug))
            elif thread and status == record["status"] == "open" and old_value_of(effect) != "stuck":
                yield News(thread, f"opening {name}", partial(self._opening, slug))

    def _news_of_affairs(self, entry: Entry) -> Iterator[News]:
        for number, seal in enumerate(spoilt_seals(entry)):
            if thread := self._thread_of_move(seal.path, entry):
                yield News(thread, f"spoilt {entry['n']} {number}", partial(self._spoilt, seal))
        if not (ended_by(entry, self.state) or started_by(entry, self.state)):
            return  # an idle run need not compile the rules
        for item in affair_news(entry, self.ledger.game):
            is_stale = item.is_start and (item.affair.ends or "~") <= self.referee.now
            if not is_stale and (thread := self._thread_of_move(item.affair.move, entry)):
                label = f"{'started' if item.is_start else 'ended'} {entry['n']} {item.affair.key}"
                write = self._affair_start if item.is_start else self._affair_end
                yield News(thread, label, partial(write, item, entry))

    def _thread_of_move(self, path: str | None, entry: Entry) -> int | None:
        """Returns the thread that a move came by, or else the latest before the entry."""
        move = last_entry_at(self.ledger, path) if path else None
        return (move and thread_of(move.get("receipt"))) or latest_thread(self.ledger, entry["n"])

    def _is_finished_issue(self, slug: str) -> bool:
        receipt = self.ledger.read(self.ledger.index.proposals[slug][0]).get("receipt")
        return is_issue(receipt) and slug not in self.state["_undecided"]

    def _last_days(self) -> Iterator[News]:
        for slug in list(self.state["_undecided"]):
            record = self.state["proposals"][slug]
            opens, closes = record["opens"], record["closes"]
            # In a vote of a day or less, the call to vote was reminder enough.
            if not (opens and closes and opens < later(closes, -DAY) <= self.referee.now < closes):
                continue
            label, thread = f"reminder {record['number']} {closes}", thread_of_proposal(self.ledger, slug)
            is_wanted = thread and record["status"] == "open" and label not in self.referee.memory.told
            if thread and is_wanted and (absent := yet_to_vote(self.ledger.game, slug)):
                yield News(thread, label, partial(self._reminder, slug, closes, absent))

    def _name(self, slug: str) -> str:
        return inert.text(proposal_name(self.state, slug))

    def _how_to_vote(self, slug: str, closes: str | None) -> str:
        limit = f"A vote counts if it is sent before **{readable(closes)}**.\n\n" if closes else ""
        page = previews.link(self.state, "the proposal", f"proposals/{slug}/README.md")
        site, options = self.referee.site_address(), self.ledger.game.book.vote_options
        form = form_link(site, "vote", slug)
        if is_sealed(self.state, "vote", slug):
            return (
                f"{limit}Read {page}. The votes are sealed until the close, so vote with {form}, "
                "or with `nomic vote`. A reply here would be public, and would not count."
            )
        if self.referee.takes_comments:
            is_alone = len(proposals_on(self.ledger, thread_of_proposal(self.ledger, slug) or 0)) == 1
            start = "/vote" if is_alone else f"/vote {self.state['proposals'][slug]['number']}"
            lines = ", ".join(inert.code(f"{start} {option}") for option in options)
            how = f"reply with one of these lines: {lines}"
        else:
            file, choices = inert.code(f"proposals/{slug}/votes/HANDLE.md"), inert.text(", ".join(options))
            how = f"send {file} in a pull request, with one of these as its `vote`: {choices}"
        return f"{limit}Read {page}, and {how}." + (f" Or use {form}." if site else "")

    def _newcomer(self, entry: Entry, text: Text) -> None:
        handle = entry["move"]["player"]
        text.add(f"### {inert.text(handle)} has joined the game")
        text.add(previews.bullets(self.state, describe(entry["effects"], self.state)), is_detail=True)
        self.mentions.call("For", (other for other in active_handles(self.state) if other != handle), text)
        self.mentions.sign(text, "players")

    def _void(self, entry: Entry, text: Text) -> None:
        what = "This move" if entry.get("void") else "Part of this ballot"
        text.add(f"### {what} is void\n\nIt was judged as the game stood at {readable(entry['at'])}.")
        previews.faults(problems_of(entry), text)

    def _opening(self, slug: str, text: Text) -> None:
        text.add(f"### Voting is open on {self._name(slug)}")
        text.add(self._how_to_vote(slug, self.state["proposals"][slug]["closes"]))
        self.mentions.call("Yet to vote:", yet_to_vote(self.ledger.game, slug), text)
        self.mentions.sign(text, "proposals")

    def _reminder(self, slug: str, closes: str, absent: list[str], text: Text) -> None:
        text.add(f"### Last day to vote on {self._name(slug)}")
        text.add(self._how_to_vote(slug, closes))
        voters = ", ".join(self.state["proposals"][slug]["votes"])
        text.add(inert.text(f"The votes of {voters} are counted." if voters else "Nobody has voted yet."))
        self.mentions.call("Yet to vote:", absent, text)
        self.mentions.sign(text, "proposals")

    def _result(self, slug: str, status: str, entry: Entry, text: Text) -> None:
        text.add(f"### {inert.text(result_in_words(self.state, entry, slug, status))}")
        text.add(inert.text(votes_cast(self.state["proposals"][slug])))
        text.add(previews.bullets(self.state, steps_of(entry, self.state)), is_detail=True)
        self._call_everyone(text, "proposals")

    def _affair_start(self, item: AffairNews, entry: Entry, text: Text) -> None:
        affair, game, site = item.affair, self.ledger.game, self.referee.site_address()
        text.add(f"### {inert.text(item.headline)}")
        text.add(f"{inert.text(affair.words)} at **{readable(affair.ends)}**." if affair.ends else "")
        moves = moves_for(affair, game, entry).items()
        text.add(
            "\n".join(
                f"- {inert.text(name)}: {ways_to_move(game, name, given, site)}" for name, given in moves
            )
        )
        self._call_everyone(text)

    def _affair_end(self, item: AffairNews, entry: Entry, text: Text) -> None:
        text.add(f"### {inert.text(item.headline)}")
        text.add(previews.bullets(self.state, steps_of(entry, self.state)), is_detail=True)
        self._call_everyone(text)

    def _call_everyone(self, text: Text, duty: str | None = None) -> None:
        self.mentions.call("For", active_handles(self.state), text)
        self.mentions.sign(text, duty)

    def _spoilt(self, seal: SpoiltSeal, text: Text) -> None:
        text.add(f"### A sealed {inert.text(seal.move)} did not count")
        text.add(f"{self.mentions.of(seal.player)}, yours was void when opened. {inert.message(seal.reason)}")
        self.mentions.sign(text)
