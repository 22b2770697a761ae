"""The words of each kind of news, in Markdown, with the players whom it mentions."""

from collections.abc import Callable, Iterable

from nomic_ledger.forge.receiving.recorded import proposals_on, thread_of_proposal
from nomic_ledger.forge.referee import inert, previews
from nomic_ledger.forge.referee.advice import form_link, is_sealed, ways_to_move
from nomic_ledger.forge.referee.referee import Referee
from nomic_ledger.forge.referee.text import Text
from nomic_ledger.game.explain.affairs import AffairNews, SpoiltSeal, moves_for
from nomic_ledger.game.explain.export import officer_for
from nomic_ledger.game.explain.headlines import expectation_words
from nomic_ledger.game.explain.phrases import proposal_name
from nomic_ledger.game.explain.preview import yet_to_vote
from nomic_ledger.game.explain.words import describe
from nomic_ledger.game.model.entries import Entry
from nomic_ledger.game.model.state import Expectation
from nomic_ledger.game.state.lookups import active_handles
from nomic_ledger.game.state.times import readable
from nomic_ledger.game.submissions import problems_of
from nomic_ledger.ledger.intake import SETTINGS_MOVE
from nomic_ledger.report.views import steps_of, votes_cast

MENTIONS_IN_COMMENT = 40  # a forge notifies only about 50
WAITS_IN_COMMENT = 20


class NewsWriter:
    """Writes one piece of news to a text."""

    def __init__(self, referee: Referee, login_of: Callable[[str], str | None], text: Text) -> None:
        self.referee, self.login_of, self.text = referee, login_of, text
        self.ledger, self.state = referee.ledger, referee.ledger.state

    def newcomer(self, entry: Entry) -> None:
        handle = entry["move"]["player"]
        self.text.add(f"### {inert.text(handle)} has joined the game")
        previews.effects(self.state, describe(entry["effects"], self.state), self.text)
        self._call("For", (other for other in active_handles(self.state) if other != handle))
        self._sign("players")

    def void(self, entry: Entry) -> None:
        what = "This move" if entry.get("void") else "Part of this ballot"
        self.text.add(f"### {what} is void\n\nIt was judged as the game stood at {readable(entry['at'])}.")
        previews.faults(problems_of(entry), self.text)

    def opening(self, slug: str) -> None:
        self._ask_for_votes("Voting is open on", slug)
        self._call("Yet to vote:", yet_to_vote(self.ledger.game, slug))
        self._sign("proposals")

    def last_day(self, slug: str, absent: list[str]) -> None:
        self._ask_for_votes("Last day to vote on", slug)
        voters = ", ".join(self.state["proposals"][slug]["votes"])
        so_far = f"The votes of {voters} are counted." if voters else "Nobody has voted yet."
        self.text.add(inert.text(so_far))
        self._call("Yet to vote:", absent)
        self._sign("proposals")

    def _ask_for_votes(self, lead: str, slug: str) -> None:
        self.text.add(f"### {lead} {inert.text(proposal_name(self.state, slug))}")
        closes = self.state["proposals"][slug]["closes"]
        self.text.add(f"A vote counts if it is sent before **{readable(closes)}**." if closes else "")
        self.text.add(self._how_to_vote(slug))

    def _how_to_vote(self, slug: str) -> str:
        page = previews.link(self.state, "the proposal", f"proposals/{slug}/README.md")
        site, options = self.referee.site_address(), self.ledger.game.book.vote_options
        form = form_link(site, "vote", slug)
        if is_sealed(self.state, "vote", slug):
            return (
                f"Read {page}. The votes are sealed until the close, so vote with {form}, "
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
        return f"Read {page}, and {how}." + (f" Or use {form}." if site else "")

    def result(self, headline: str, slug: str, entry: Entry) -> None:
        self.text.add(f"### {inert.text(headline)}")
        self.text.add(inert.text(votes_cast(self.state["proposals"][slug])))
        previews.effects(self.state, steps_of(entry, self.state), self.text)
        self._call("For", active_handles(self.state))
        self._sign("proposals")

    def affair(self, item: AffairNews, entry: Entry) -> None:
        affair, game, text = item.affair, self.ledger.game, self.text
        text.add(f"### {inert.text(item.headline)}")
        if item.is_start:
            text.add(f"{inert.text(affair.words)} at **{readable(affair.ends)}**." if affair.ends else "")
            site, moves = self.referee.site_address(), moves_for(affair, game, entry).items()
            ways = (f"- {inert.text(name)}: {ways_to_move(game, name, given, site)}" for name, given in moves)
            text.add("\n".join(ways))
        else:
            previews.effects(self.state, steps_of(entry, self.state), text)
        self._call("For", active_handles(self.state))
        self._sign()

    def spoilt(self, seal: SpoiltSeal) -> None:
        self.text.add(f"### A sealed {inert.text(seal.move)} did not count")
        reason = inert.message(seal.reason)
        self.text.add(f"{self._mention(seal.player)}, yours was void when opened. {reason}")
        self._sign()

    def waits(self, heading: str, waits: list[Expectation]) -> None:
        site = self.referee.site_address()
        self.text.add(f"### {heading}")
        self._add_in_parts([self._wait_line(each, site) for each in waits], WAITS_IN_COMMENT, "\n".join)
        self._sign()

    def _wait_line(self, wait: Expectation, site: str | None) -> str:
        words = inert.text(expectation_words(wait, self.state))
        ways = ways_to_move(self.ledger.game, wait["move"], wait["inputs"], site, wait["player"])
        limit = f", by **{readable(wait['by'])}**" if wait["by"] else ""
        return f"- {self._mention(wait['player'])}: {words}{limit}. {ways}".rstrip()

    def _mention(self, handle: str) -> str:
        """Returns a mention, or the bare handle of someone who cannot or will not be mentioned."""
        login = self.login_of(handle)
        if login is None:
            return inert.text(handle)
        return f"@{login}" if login.lower() == handle else f"@{login} ({inert.text(handle)})"

    def _call(self, lead: str, handles: Iterable[str]) -> None:
        mentions = [self._mention(handle) for handle in handles]
        self._add_in_parts(mentions, MENTIONS_IN_COMMENT, lambda some: f"{lead} {', '.join(some)}.")

    def _add_in_parts(self, items: list[str], most: int, joined: Callable[[list[str]], str]) -> None:
        """Add as many items as one comment may have, and leave the rest to further comments."""
        parts = [joined(items[start : start + most]) for start in range(0, len(items), most)]
        self.text.add(parts[0] if parts else "")
        self.text.sequels += parts[1:]

    def _sign(self, duty: str | None = None) -> None:
        """Add the footer: the officer whose duty this is, if the rules name one, and the way to opt out."""
        officer = officer_for(self.ledger.game, duty) if duty else None
        holder = f" ({officer.holder})" if officer and officer.holder else ""
        office = f", for the {inert.text(officer.title + holder)}" if officer else ""
        how = f"a file with `move: {SETTINGS_MOVE}` and `mentions: off`"
        if self.referee.takes_comments:
            how = f"`/move {SETTINGS_MOVE} mentions=off`"
        self.text.add(f"<sub>From the referee{office}. To not be mentioned, send {how}.</sub>")
