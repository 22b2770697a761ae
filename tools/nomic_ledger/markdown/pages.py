"""The generated pages in a game's repository: which there are, and what each says."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache, partial
from itertools import islice
from typing import NamedTuple, TypeVar

from jinja2 import Environment

from nomic_ledger.game.explain.export import officer_for, officers, sections_of
from nomic_ledger.game.explain.headlines import expectation_words
from nomic_ledger.game.explain.phrases import clipped, count_in_words, joined, status_of, value_in_words
from nomic_ledger.game.explain.words import Line
from nomic_ledger.game.model.forge import takes_comments
from nomic_ledger.game.model.state import Expectation, Owner, StoredField
from nomic_ledger.game.play.standings import standings
from nomic_ledger.game.state.kinds import Kind
from nomic_ledger.game.state.times import readable
from nomic_ledger.ledger.cache import stamp_of
from nomic_ledger.ledger.ledger import Ledger
from nomic_ledger.markdown import escaping
from nomic_ledger.report import blocks, templating, views
from nomic_ledger.report.as_markdown import Style, as_markdown
from nomic_ledger.report.blocks import Block
from nomic_ledger.report.diffs import rule_diff
from nomic_ledger.report.histories import (
    amendments_in,
    cause_of,
    numbers_of,
    present_number,
    rule_labels,
    rule_versions,
    statement,
)
from nomic_ledger.report.previews import Prospect, prospects_of
from nomic_ledger.report.stories import Voter, story_of
from nomic_ledger.report.wording import ANNOTATIONS, BY_HAND, change_in_words, outlook_in_words

RECENT = 20
LEDGER_PAGE = "ledger/README.md"
MAX_PAGE_BYTES = 500_000
MAX_REMARKS = 150  # characters, beside one vote
RULE = re.compile(r"\bRule ([0-9]+)")

Item = TypeVar("Item")


class MarkdownPage(NamedTuple):
    path: str
    stamp: str  # changes whenever the page might
    render: Callable[[], str]


def _within(items: Iterable[Item], limit: int, caller: Callable[[Item], str]) -> str:
    """Returns the text of as many items as fit in `limit` bytes, then a mark. The rest are not drawn.

    Each part of a page that players can fill has its share of the page, so that none can push out another.
    """
    kept = []
    for text in map(caller, items):
        if (limit := limit - len(text.encode())) < 0:
            kept.append(f"\n{escaping.CUT}\n\n")
            break
        kept.append(text)
    return "".join(kept)


def _account(account: Iterable[Block], limit: int) -> str:
    """Returns blocks as Markdown for a proposal's page, cut at `limit` bytes."""
    fenced = partial(escaping.fenced, limit=limit * 4 // 5)
    style = Style(escaping.inline, escaping.inline, fenced, "../../rules/{}.md".format)
    return _within(as_markdown(account, style), limit, lambda paragraph: f"{paragraph[0]}\n\n")


def _numbered(lines: list[Line], limit: int) -> str:
    """Returns steps as a numbered list for a proposal's page, each with its rule."""
    return _within(lines, limit, _step)


@lru_cache(maxsize=4096)
def _step(line: Line) -> str:
    citation = "" if line.rule is None else f" ([Rule {line.rule}](../../rules/{line.rule}.md))"
    return f"1. {escaping.inline(line.text)}{citation}\n"


@lru_cache(maxsize=1024)
def _voter_link(handle: str) -> str:
    return f"[{escaping.inline(handle)}](../../players/{escaping.link_path(handle)}/README.md)"


def _votes_table(voters: list[Voter], is_counted: bool, limit: int) -> str:
    """Returns a proposal's votes as a table. A template would take several times as long over its rows."""
    has_remarks = any(voter.remarks for voter in voters)
    headings = ["Player", "Vote", "Cast", *["Counted as"] * is_counted, *["Remarks"] * has_remarks]

    def row(voter: Voter) -> str:
        cells = [
            _voter_link(voter.handle),
            escaping.inline(voter.cast or "did not vote"),
            readable(voter.at) if voter.at else "",
        ]
        if is_counted:
            weight = "" if voter.weight == 1 else f", with a weight of {value_in_words(voter.weight)}"
            cells.append(escaping.inline(f"{voter.counted or 'not counted'}{weight}"))
        if has_remarks:
            remarks = "; ".join([line.text for line in voter.remarks])
            cells.append(remarks and escaping.inline(clipped(remarks, MAX_REMARKS)))
        return f"| {' | '.join(cells)} |\n"

    return f"| {' | '.join(headings)} |\n|{' --- |' * len(headings)}\n{_within(voters, limit, row)}"


@cache
def _templates() -> Environment:
    environment = templating.environment("nomic_ledger.markdown")
    environment.filters.update(
        text=escaping.inline,
        prose=escaping.prose,
        quoted=escaping.quoted_prose,
        fenced=escaping.fenced,
        path=escaping.link_path,
        time=readable,
        clipped=clipped,
        joined=joined,
        account=_account,
        numbered=_numbered,
        votes_table=_votes_table,
        status=status_of,
        value=lambda value: escaping.inline(value_in_words(value)),
    )
    environment.globals.update(
        Kind=Kind,
        ANNOTATIONS=ANNOTATIONS,
        BY_HAND=BY_HAND,
        within=_within,
        amendments_in=amendments_in,
        cause_of=cause_of,
        change_in_words=change_in_words,
        count_in_words=count_in_words,
        expectation_words=expectation_words,
        outlook_in_words=outlook_in_words,
        blocks=blocks,
        rule_diff=rule_diff,
        views=views,
    )
    return environment


_labels_of = lru_cache(maxsize=1)(rule_labels)


def _render(template: str, ledger: Ledger, /, **values: object) -> str:
    labels = _labels_of(ledger)
    text = _templates().get_template(f"{template}.md.jinja").render(values, state=ledger.state, labels=labels)
    if labels:  # an imported rule's number is the engine's own, and players know the rule by its label
        text = RULE.sub(lambda name: escaping.inline(f"Rule {labels.get(name[1], name[1])}"), text)
    if len(data := text.encode()) >= MAX_PAGE_BYTES:  # only an index can be, and it is cut between rows
        text = data[: MAX_PAGE_BYTES - 100].rpartition(b"\n")[0].decode() + f"\n\n{escaping.CUT}"
    return text.rstrip() + "\n"


def _visible(ledger: Ledger, owner: Owner) -> dict[str, StoredField]:
    return {name: field for name, field in ledger.state["_fields"][owner].items() if not field.get("hidden")}


def _rule_page(ledger: Ledger, number: str) -> str:
    if (now := present_number(ledger.state, number)) != number:
        return _render("renumbered", ledger, number=number, now=now)
    versions = rule_versions(ledger, number)
    return _render(
        "rule",
        ledger,
        number=number,
        old_numbers=numbers_of(ledger.state, number)[:-1],
        rule=ledger.state["rules"].get(number) or versions[-1].before,
        versions=versions,
        fields=_visible(ledger, "rule"),
    )


def _player_page(ledger: Ledger, handle: str, offices: list[str], expected: list[Expectation]) -> str:
    return _render(
        "player",
        ledger,
        handle=handle,
        player=ledger.state["players"][handle],
        fields=_visible(ledger, "player"),
        offices=offices,
        expected=expected,
        lines=statement(ledger, handle, RECENT),
        is_whole=len(ledger.index.players[handle]) <= RECENT,
    )


def _proposal_page(ledger: Ledger, slug: str, prospect: Prospect | None) -> str:
    state, proposal, story = ledger.state, ledger.state["proposals"][slug], story_of(ledger, slug)
    return _render(
        "proposal",
        ledger,
        slug=slug,
        proposal=proposal,
        story=story,
        fields={name: field for name, field in _visible(ledger, "proposal").items() if name in proposal},
        cast=Counter(proposal["votes"].values()),
        prospect=prospect,
        options=ledger.game.book.vote_options,
        takes_comments=takes_comments(state["_forge"]),
    )


def _rules_index(ledger: Ledger) -> str:
    state = ledger.state
    gone = (number for number in ledger.index.rules if number not in state["rules"])
    return _render(
        "rules",
        ledger,
        sections=sections_of(state, state["rules"]),
        repealed=[number for number in gone if number not in state["_renumbered"]],
    )


def _players_index(ledger: Ledger) -> str:
    game, fields = ledger.game, _visible(ledger, "player")
    keepers = [(duty, officer) for duty in ("players", *fields) if (officer := officer_for(game, duty))]
    return _render(
        "players", ledger, order=standings(game), fields=fields, officers=officers(game), keepers=keepers
    )


def _proposals_index(ledger: Ledger) -> str:
    state = ledger.state
    decided = (slug for slug in reversed(state["proposals"]) if slug not in state["_undecided"])
    paused_until = state["_about"].get("paused_until", "")
    return _render(
        "proposals",
        ledger,
        recent=list(islice(decided, RECENT)),
        officer=officer_for(ledger.game, "proposals"),
        paused_until=paused_until if paused_until > ledger.index.at else None,
    )


class _Stamps:
    """Makes the stamp of a page from the entries that concern it."""

    def __init__(self, ledger: Ledger) -> None:
        state, index = ledger.state, ledger.index
        self.shared = stamp_of(len(index.takedowns), len(index.repairs), state["_fields"], state["_retired"])
        # An entry's headline names its proposal, which may be retitled until it is decided.
        self.titles: dict[int, list[str]] = {}
        for slug in state["_undecided"]:
            for number in index.proposals[slug]:
                self.titles.setdefault(number, []).append(state["proposals"][slug]["title"])
        self.first_titled = min(self.titles, default=ledger.journal.count + 1)

    def of(self, entries: list[int]) -> str:
        if entries[-1] < self.first_titled:
            return f"{entries[-1]}:{self.shared}:"
        titles = [self.titles[number] for number in entries if number in self.titles]
        return f"{entries[-1]}:{self.shared}:{stamp_of(titles) if titles else ''}"


def _player_pages(ledger: Ledger, stamps: _Stamps) -> Iterator[MarkdownPage]:
    state, holders = ledger.state, officers(ledger.game)
    awaited: dict[str, list[Expectation]] = {}
    for each in state["_expected"].values():
        awaited.setdefault(each["player"], []).append(each)
    for handle in state["players"]:
        offices = [officer.title for officer in holders if officer.holder == handle]
        expected = awaited.get(handle, [])
        waits = [(expectation_words(each, state), each["by"]) for each in expected]
        statement_stamp = stamps.of(ledger.index.players[handle][-RECENT:])
        stamp = stamp_of(statement_stamp, offices, waits, state["winners"].count(handle))
        page = partial(_player_page, ledger, handle, offices, expected)
        yield MarkdownPage(f"players/{handle}/README.md", stamp, page)


def pages_of(ledger: Ledger, cached: bool = True) -> Iterator[MarkdownPage]:
    """Yields every page. Unless `cached`, no preview that an earlier run worked out is believed."""
    state, index, stamps = ledger.state, ledger.index, _Stamps(ledger)
    head = ledger.journal.head  # the stamp of a page that depends on the whole game
    how_to_vote = ledger.game.book.vote_options, takes_comments(state["_forge"])
    prospects = prospects_of(ledger, cached)
    for number, entries in index.rules.items():
        now = present_number(state, number)
        stamp = f"{stamps.of(entries)}:{now}:{now in state['rules']}"
        yield MarkdownPage(f"rules/{number}.md", stamp, partial(_rule_page, ledger, number))
    yield from _player_pages(ledger, stamps)
    for slug in state["proposals"]:
        stamp, prospect = stamps.of(index.proposals[slug]), prospects.get(slug)
        if prospect:
            stamp += stamp_of(prospect, how_to_vote)
        yield MarkdownPage(
            f"proposals/{slug}/README.md", stamp, partial(_proposal_page, ledger, slug, prospect)
        )
    yield MarkdownPage("rules/README.md", head, partial(_rules_index, ledger))
    yield MarkdownPage("players/README.md", head, partial(_players_index, ledger))
    yield MarkdownPage("proposals/README.md", head, partial(_proposals_index, ledger))
    yield MarkdownPage(
        LEDGER_PAGE, head, partial(_render, "ledger", ledger, journal=ledger.journal, at=index.at)
    )
