"""Announce the start and the result of an auction or the like, and tell the sender of a spoilt seal."""

from collections.abc import Iterator
from functools import partial

from nomic_ledger.forge.referee import inert, previews
from nomic_ledger.forge.referee.advice import ways_to_move
from nomic_ledger.forge.referee.mentions import Mentions, News
from nomic_ledger.forge.referee.publishing import site_address
from nomic_ledger.forge.referee.referee import Referee
from nomic_ledger.forge.referee.text import Text
from nomic_ledger.forge.sources.recorded import last_entry_at, latest_thread
from nomic_ledger.game.explain.affairs import (
    AffairNews,
    SpoiltSeal,
    affair_news,
    ended_by,
    moves_for,
    spoilt_seals,
    started_by,
)
from nomic_ledger.game.model.entries import Entry
from nomic_ledger.game.model.forge import thread_of
from nomic_ledger.game.state.lookups import active_handles
from nomic_ledger.game.state.times import readable
from nomic_ledger.report.views import steps_of


class Affairs:
    def __init__(self, referee: Referee, mentions: Mentions) -> None:
        self.referee, self.mentions, self.ledger = referee, mentions, referee.ledger

    def news_of(self, entry: Entry) -> Iterator[News]:
        for number, seal in enumerate(spoilt_seals(entry)):
            if thread := self._thread_of(seal.path, entry):
                yield News(thread, f"spoilt {entry['n']} {number}", partial(self._spoilt, seal))
        if not (ended_by(entry, self.ledger.state) or started_by(entry, self.ledger.state)):
            return  # an idle run need not compile the rules
        for news in affair_news(entry, self.ledger.game):
            is_stale = news.is_start and (news.affair.ends or "~") <= self.referee.now
            if not is_stale and (thread := self._thread_of(news.affair.move, entry)):
                label = f"{'started' if news.is_start else 'ended'} {entry['n']} {news.affair.key}"
                yield News(thread, label, partial(self._start if news.is_start else self._end, news, entry))

    def _thread_of(self, path: str | None, entry: Entry) -> int | None:
        """The thread that a move came by, or else the latest before the entry."""
        move = last_entry_at(self.ledger, path) if path else None
        return (move and thread_of(move.get("receipt"))) or latest_thread(self.ledger, entry["n"])

    def _start(self, news: AffairNews, entry: Entry, text: Text) -> None:
        affair, game, site = news.affair, self.ledger.game, site_address(self.referee)
        text.add(f"### {inert.text(news.headline)}")
        text.add(f"{inert.text(affair.words)} at **{readable(affair.ends)}**." if affair.ends else "")
        moves = moves_for(affair, game, entry).items()
        text.add(
            "\n".join(
                f"- {inert.text(name)}: {ways_to_move(game, name, given, site)}" for name, given in moves
            )
        )
        self._call_everyone(text)

    def _end(self, news: AffairNews, entry: Entry, text: Text) -> None:
        text.add(f"### {inert.text(news.headline)}")
        text.add(previews.bullets(self.ledger.state, steps_of(entry, self.ledger.state)), is_detail=True)
        self._call_everyone(text)

    def _call_everyone(self, text: Text) -> None:
        self.mentions.call("For", active_handles(self.ledger.state), text)
        self.mentions.sign(text)

    def _spoilt(self, seal: SpoiltSeal, text: Text) -> None:
        text.add(f"### A sealed {inert.text(seal.move)} did not count")
        text.add(f"{self.mentions.of(seal.player)}, yours was void when opened. {inert.message(seal.reason)}")
        self.mentions.sign(text)
