"""Rows of the chronicle, statements and lists. A long game has too many of them for templates.

Each is a string of HTML, in which every piece of text has been through `plain` or a method of `HtmlText`.
These rows are most of a long game's site, so their markup is kept short.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import groupby

from nomic_ledger.game.explain.affairs import SpoiltSeal
from nomic_ledger.game.explain.headlines import entered_by
from nomic_ledger.game.explain.phrases import proposal_name, status_of
from nomic_ledger.game.explain.words import Line
from nomic_ledger.game.model.entries import Entry, accepted_move
from nomic_ledger.game.model.forge import came_by_pull, source_of
from nomic_ledger.game.model.state import ProposalState, Stored
from nomic_ledger.game.state.boxes import SEALED_VOTE
from nomic_ledger.game.state.values import as_number
from nomic_ledger.report.addresses import Repository
from nomic_ledger.report.histories import Cause, StatementLine
from nomic_ledger.report.stories import Voter
from nomic_ledger.site.html.page import MAX_BLOCK_BYTES, size_of, within
from nomic_ledger.site.html.text import CUT, HtmlText, plain, proposal_url, when

REPAIR = '<span class="badge bad">repair</span> '
CUT_ITEM = f"<li>{CUT}</li>"
MAX_PROBLEMS_BYTES = 100_000
CLOSED = "closed, awaiting its result"
MAX_NAMED = 30  # voters, in the list of proposals
LONG_RUN = 4  # lines


def brief_time(time: str) -> str:
    """Returns a time as HTML, in half the bytes that `when` takes."""
    return f"<time>{time[:10]} {time[11:16] if time.endswith(':00Z') else time[11:19]}Z</time>"


def vote_in_words(vote: str) -> str:
    return "sealed" if vote == SEALED_VOTE else vote


def is_awaiting(proposal: ProposalState) -> bool:
    """Returns whether a proposal was adopted as prose alone, and nobody has carried it out."""
    is_prose = not proposal["changes"] and "_carried_out" not in proposal
    return is_prose and bool(proposal.get("applied")) and proposal["status"] == "adopted"


class HtmlRows:
    def __init__(
        self, text: HtmlText, repository: Repository | None, sides: tuple[str, ...], now: str
    ) -> None:
        self.text, self.repository, self.now = text, repository, now
        self.proposals = text.state["proposals"]
        self._tones = dict(zip(sides, ("good", "bad"), strict=False))
        self._vote = cache(self._new_vote)
        self._line = lru_cache(maxsize=8192)(self._new_line)
        self._change = lru_cache(maxsize=8192, typed=True)(self._new_change)
        self._cited = cache(lambda rule: text.linked(f"Rule {rule}") if text.rule(rule) else "")
        self._proposal = cache(self._new_proposal)  # it is in its author's list as well as the game's
        self._named = lru_cache(maxsize=256)(self._new_named)

    def tone(self, vote: str) -> str:
        """Returns the class that colours a vote, by the side that the rules count it on."""
        return "sealed" if vote == SEALED_VOTE else self._tones.get(vote, "other")

    def status(self, slug: str) -> str:
        record = self.proposals[slug]
        if record["status"] == "adopted" and record.get("applied") is False:
            return '<span class="badge warning">adopted, not applied</span>'
        if is_awaiting(record):
            return '<span class="badge warning">adopted, to carry out</span>'
        if self.has_closed(slug):
            return f'<span class="badge warning">{CLOSED}</span>'
        if record["status"] == "open" and (closes := record["closes"]):  # the site's script swaps these
            return (
                f'<span class="badge open" data-until="{closes}">open</span>'
                f'<span class="badge warning" data-from="{closes}" hidden>{CLOSED}</span>'
            )
        status = plain(status_of(record))
        return f'<span class="badge {status.replace(" ", "-")}">{status}</span>'

    def has_closed(self, slug: str) -> bool:
        """Returns whether a proposal's voting was over by the last tally, and it still has no result."""
        record = self.proposals[slug]
        return record["status"] == "open" and (record["closes"] or "later") <= self.now

    def steps(self, lines: Iterable[Line]) -> str:
        """Returns each line with the rule behind it, as the items of a list."""
        items = list(map(self._line, lines))
        html = "".join(items)
        return html if size_of(html) <= MAX_BLOCK_BYTES else str(within(items, CUT_ITEM))

    def steps_by_rule(self, lines: Iterable[Line]) -> str:
        """Returns the lines as `steps` does, but with a long run from one rule under one citation."""
        items: list[str] = []
        for rule, group in groupby(lines, key=lambda line: line.rule):
            run = list(group)
            if len(run) < LONG_RUN or not self.text.rule(rule):
                items += map(self._line, run)
            else:
                inner = "".join(f"<li>{self.text.linked(line.text)}" for line in run)  # HTML needs no </li>
                items.append(f"<li>Under {self.text.rule(rule)}<ul>{inner}</ul></li>")
        return str(within(items, CUT_ITEM, 2 * MAX_BLOCK_BYTES))

    def _new_line(self, line: Line) -> str:
        return f"<li>{self.text.linked(line.text)} {self.text.rule(line.rule)}</li>"

    def cause(self, cause: Cause, said: str = "") -> str:
        """Returns a step in a few words, with the start of what its mover said."""
        words, said = self.text.headline(cause.words, cause.proposal), cause.reason or said
        quotation = f": “{self.text.brief(said)}”" if said else ""
        return f"{REPAIR if cause.is_repair else ''}{words}{quotation}"

    def _new_named(self, slug: str) -> str:
        return f'<a href="{proposal_url(slug)}">{plain(proposal_name(self.text.state, slug))}</a>'

    def _dateline(self, entry: Entry, more: str = "") -> str:
        sent = self.repository and self.repository.discussion(entry.get("receipt"))
        source = "pull request" if came_by_pull(entry.get("receipt")) else "as it was sent"
        link = f' · <a href="{plain(sent)}">{source}</a>' if sent else ""
        if said := source_of(entry.get("receipt")):
            link += f' · <a href="{plain(said)}" rel="nofollow">the clerk\'s source</a>'
        return f"<small>{brief_time(entry['at'])} · entry {entry['n']}{link}{more}</small>"

    def only_a_vote(self, entry: Entry, vote: str) -> str:
        voter, proposal = self.text.player(entry["move"]["player"]), self._named(entry["proposal"])
        words = f"{voter} votes {plain(vote)} on {proposal}{plain(entered_by(entry))}"
        return f'<li id="e{entry["n"]}">{words} {self._dateline(entry)}</li>\n'

    def close(self, entry: Entry, words: str) -> str:
        tally = f' · <a href="{proposal_url(entry["proposal"])}#tally">the tally</a>'
        headline = self.text.headline(words, entry["proposal"])
        return f'<li id="e{entry["n"]}" class="is-news">{headline} {self._dateline(entry, tally)}</li>\n'

    def entry(self, entry: Entry, words: str, lines: list[Line], body: str) -> str:
        text, items = self.text, self.steps(lines)
        problems = (
            f'<li><b class="bad">Refused</b> at line {plain(problem["line"])}: '
            f"{text.linked(problem['cause'])} "
            f'<span class="quiet">{text.linked(problem["remedy"])}</span></li>'
            for problem in entry.get("problems", ())
        )
        items += str(within(problems, CUT_ITEM, MAX_PROBLEMS_BYTES))
        is_repair = accepted_move(entry) == "repair"
        style = "void" if entry.get("void") else "repair" if is_repair else "news"
        return "".join(
            [
                f'<li id="e{entry["n"]}" class="is-{style}">{REPAIR if is_repair else ""}',
                f"{text.headline(words, entry.get('proposal'))} {self._dateline(entry)}",
                f"<blockquote>{text.prose(body)}</blockquote>" if body else "",
                f'<ul class="effects">{items}</ul></li>\n' if items else "</li>\n",
            ]
        )

    def spoilt(self, entry: Entry, seal: SpoiltSeal) -> str:
        words = self.text.headline(f"Void: {seal.path}", None)
        refusal = f'<ul class="effects"><li>{self.text.linked(seal.words)}</li></ul>'
        return f'<li class="is-void">{words} {self._dateline(entry)}{refusal}</li>\n'

    def statement(self, line: StatementLine, entry_url: str | None, cause: str) -> str:
        values = line.field, line.label, line.before, line.after, line.reason
        is_hashable = not isinstance(line.before, dict | list) and not isinstance(line.after, dict | list)
        change = self._change(*values) if is_hashable else self._new_change(*values)
        day = brief_time(line.cause.at)
        day = f'<a href="{entry_url}">{day}</a>' if entry_url else day
        return f"<tr><td>{day}</td>{change}<td>{self._cited(line.rule)}</td><td>{cause}</td></tr>\n"

    def close_of(self, slug: str) -> str:
        """Returns a close as the cause of a line in a statement."""
        return f"Close of {self._named(slug)}"

    def _new_change(self, field: str, label: str, before: Stored, after: Stored, reason: str | None) -> str:
        """Returns two cells: the change with its reason, and the balance after it."""
        brief = self.text.brief
        why = f" <small>{brief(reason)}</small>" if reason else ""
        if field == "active":
            return f"<td>{'Joins' if after else 'Leaves'}{why}</td><td></td>"
        old, new = 0 if before is None else as_number(before), as_number(after)
        if old is not None and new is not None and new != old:
            sign, tone = ("+", "good") if new > old else ("\u2212", "bad")
            change = f' <b class="{tone}">{sign}{abs(new - old)}</b>'
        else:
            change = "" if before in ("", None) else f' <span class="quiet">(was {brief(before)})</span>'
        return f"<td>{plain(label)}{change}{why}</td><td>{brief(after)}</td>"

    def of_proposals(self, slugs: Iterable[str]) -> Iterator[tuple[str, str]]:
        """Yields each proposal's row in a list of them, with the time that it was made."""
        return ((self._proposal(slug), self.proposals[slug]["made"]) for slug in slugs)

    def _new_proposal(self, slug: str) -> str:
        record = self.proposals[slug]
        status = plain(status_of(record)).replace(" ", "-")
        return (
            f'<tr data-status="{status}{" waiting" if is_awaiting(record) else ""}">'
            f"<td>{record['number']}</td><td>{self.text.proposal(slug)}</td>"
            f"<td>{self.text.player(record['author'])}</td><td>{self.status(slug)}{self._progress(record)}</td>"
            f"<td>{when(record['made'], 'day')}</td></tr>\n"
        )

    def _progress(self, record: ProposalState) -> str:
        """Returns when an undecided proposal's voting closes, and who has voted."""
        if record["status"] not in ("pending", "open"):
            return ""
        voters = list(record["votes"])
        names = ", ".join(map(self.text.player, voters[:MAX_NAMED]))
        more = f" and {len(voters) - MAX_NAMED} more" if len(voters) > MAX_NAMED else ""
        word, time = ("until", record["closes"]) if record["closes"] else ("from", record["opens"])
        period = f"Voting {word} {when(time)}. " if time else ""
        return f" <small>{period}{f'Voted: {names}{more}.' if voters else 'No votes yet.'}</small>"

    def _new_vote(self, vote: str) -> str:
        return f'<b class="{self.tone(vote)}">{plain(vote_in_words(vote))}</b>'

    def past_vote(self, slug: str, handle: str) -> str:
        """Returns a row of a player's voting record."""
        record = self.proposals[slug]
        return (
            f"<tr><td>{record['number']}</td><td>{self.text.proposal(slug)}</td>"
            f"<td>{self._vote(record['votes'][handle])}</td><td>{plain(status_of(record))}</td></tr>\n"
        )

    def voters(self, alike: Sequence[Voter], is_counted: bool) -> str:
        """Returns a row of a proposal's votes: one voter, or several who did not vote and fared the same."""
        text, voter = self.text, alike[0]
        names = ", ".join(text.player(each.handle) for each in alike)
        names = f"<span>{names}</span>" if len(alike) > 1 else names
        cast = self._vote(voter.cast) if voter.cast else "<i>no vote</i>"
        fate = f"counted as {plain(voter.counted)}" if voter.counted else "not counted"
        notes = [f"<b>{fate}</b>"] if voter.counted != voter.cast and (is_counted or voter.counted) else []
        notes += [f"<b>weighs {text.brief(voter.weight)}</b>"] if voter.weight != 1 else []
        notes += [text.linked(remark.text) for remark in voter.remarks]
        said = f" <span>{' · '.join(notes)}</span>" if notes else ""
        return "".join(
            [
                f"<p>{names} {cast}{said} {brief_time(voter.at) if voter.at else ''}</p>\n",
                f"<blockquote>{text.prose(voter.comment)}</blockquote>" if voter.comment else "",
            ]
        )
