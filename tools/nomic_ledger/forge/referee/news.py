"""What players are told: a newcomer, a vote that opens or is about to close, a result, a move awaited."""

from collections.abc import Iterator
from functools import partial

from nomic_ledger.forge.referee import inert, previews
from nomic_ledger.forge.referee.advice import form_link, is_sealed
from nomic_ledger.forge.referee.affairs import Affairs
from nomic_ledger.forge.referee.awaited import AwaitedMoves
from nomic_ledger.forge.referee.mentions import Mentions, News
from nomic_ledger.forge.referee.publishing import site_address
from nomic_ledger.forge.referee.referee import Referee
from nomic_ledger.forge.referee.text import Text
from nomic_ledger.forge.sources.recorded import proposals_on, thread_of_proposal
from nomic_ledger.game.explain.headlines import news
from nomic_ledger.game.explain.phrases import capitalized, proposal_name
from nomic_ledger.game.explain.preview import yet_to_vote
from nomic_ledger.game.explain.words import describe
from nomic_ledger.game.model.effects import old_value_of, path_of, value_of
from nomic_ledger.game.model.entries import Entry
from nomic_ledger.game.model.forge import came_by_pull, is_post, thread_of
from nomic_ledger.game.play.deadlines import CLOSES
from nomic_ledger.game.state.lookups import active_handles
from nomic_ledger.game.state.times import DAY, later, readable
from nomic_ledger.game.steps import problems_of
from nomic_ledger.report.views import steps_of


class Newsroom:
    def __init__(self, referee: Referee) -> None:
        self.referee, self.ledger = referee, referee.ledger
        self.state = self.ledger.state
        self.mentions = Mentions(referee)
        self._affairs = Affairs(referee, self.mentions)
        self._awaited = AwaitedMoves(referee, self.mentions)

    def _entries_backwards(self) -> Iterator[Entry]:
        for entry in map(self.ledger.read, range(self.ledger.journal.count, 0, -1)):
            if entry["kind"] == "forge" and "receipt" not in entry:
                return  # the game was attached here
            yield entry

    def latest_first(self) -> Iterator[News]:
        for entry in self._entries_backwards():
            yield from reversed(
                [
                    *self._news_of_move(entry),
                    *self._news_of_votes(entry),
                    *self._affairs.news_of(entry),
                    *self._awaited.begun_by(entry),
                ]
            )

    def reminders(self) -> Iterator[News]:
        yield from self._last_days()
        yield from self._awaited.reminders()

    def _news_of_move(self, entry: Entry) -> Iterator[News]:
        receipt, thread = entry.get("receipt"), thread_of(entry.get("receipt"))
        if (
            thread and "problems" in entry and (came_by_pull(receipt) or not is_post(receipt))
        ):  # else it has had a reply
            yield News(thread, f"void {entry['n']}", partial(self._void, entry))
        elif thread and "move" in entry and entry["move"]["kind"] == "join" and not entry.get("void"):
            yield News(thread, f"player {entry['n']}", partial(self._newcomer, entry))

    def _news_of_votes(self, entry: Entry) -> Iterator[News]:
        paths = ((path_of(effect), effect) for effect in entry["effects"])
        statuses = {
            path[1]: effect for path, effect in paths if path[:1] + path[2:] == ["proposals", "status"]
        }
        for slug, effect in statuses.items():
            record, thread = self.state["proposals"][slug], thread_of_proposal(self.ledger, slug)
            status, name = value_of(effect), f"{record['number']} {entry['n']}"
            if thread and status not in ("pending", "open"):
                write = partial(self._result, slug, status, entry)
                yield News(thread, f"result {name}", write, self._is_finished_issue(slug))
            elif thread and status == record["status"] == "open" and old_value_of(effect) != "stuck":
                yield News(thread, f"opening {name}", partial(self._opening, slug))

    def _is_finished_issue(self, slug: str) -> bool:
        receipt = self.ledger.read(self.ledger.index.proposals[slug][0]).get("receipt")
        return (
            is_post(receipt)
            and not receipt.keys() & {"comment", "review"}
            and slug not in self.state["_undecided"]
        )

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
        page, options = (
            previews.link(self.state, "the proposal", f"proposals/{slug}/README.md"),
            self.ledger.game.book.vote_options,
        )
        site = site_address(self.referee)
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
        is_close = "deadline" in entry and entry["deadline"]["event"] == CLOSES and entry["proposal"] == slug
        plain = f"{capitalized(proposal_name(self.state, slug))}, is {status}"
        text.add(f"### {inert.text(news(entry, self.state) if is_close else plain)}")
        text.add(previews.votes_cast(self.state["proposals"][slug]))
        text.add(previews.bullets(self.state, steps_of(entry, self.state)), is_detail=True)
        self.mentions.call("For", active_handles(self.state), text)
        self.mentions.sign(text, "proposals")
