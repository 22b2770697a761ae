"""The list of proposals, and each one's page."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from markupsafe import Markup

from nomic_ledger.game.explain.phrases import status_of
from nomic_ledger.game.model.entries import Entry, is_close
from nomic_ledger.game.state.times import later
from nomic_ledger.report.histories import Cause, amendments_in, cause_of
from nomic_ledger.report.stories import Voter, story_of
from nomic_ledger.report.views import steps_of
from nomic_ledger.site.html.archive import PROPOSALS, Archive
from nomic_ledger.site.html.page import BREAK, SitePart, WebPage, in_blocks
from nomic_ledger.site.html.view import Site
from nomic_ledger.site.pages.changes import shown_changes
from nomic_ledger.site.pages.chronicle import refusals, refused_votes
from nomic_ledger.site.pages.play import scripts_for
from nomic_ledger.site.pages.prospects import Prospects
from nomic_ledger.site.pages.reviews import Reviews
from nomic_ledger.site.pages.rules import Rules


class DecidingStep(NamedTuple):
    """A step that decided a proposal, or changed it afterwards."""

    cause: Cause
    lines: Markup
    just_before: str | None  # for a close: a time at which the rules were those that it went by


class Proposals:
    def __init__(self, site: Site, rules: Rules, prospects: Prospects) -> None:
        self.site, self.rules, self.prospects, self.reviews = site, rules, prospects, Reviews(site.ledger)

    def parts(self) -> Iterator[SitePart]:
        site = self.site
        yield SitePart("proposals/", "Proposals", self._lists)
        for slug, record in site.state["proposals"].items():
            last_entry = max([site.ledger.index.proposals[slug][-1], *refused_votes(site, slug).values()])
            stamp = None if slug in site.state["_undecided"] else str(last_entry)
            title = f"Proposal {record['number']}: {record['title']}"
            yield SitePart(f"proposals/{slug}/", title, partial(self._page, slug, title), stamp)

    def _lists(self) -> Iterator[WebPage]:
        site, records = self.site, self.site.state["proposals"]
        every = Archive(site, "proposals/", "~all", "Proposals", PROPOSALS, 100)
        waiting = Archive(site, "proposals/", "~waiting", "Waiting to be carried out", PROPOSALS, 5)
        yield from every.fill(site.rows.of_proposals(records))
        yield from waiting.fill(site.rows.of_proposals(site.awaiting))
        yield site.page(
            "proposals.html",
            "proposals/",
            "Proposals",
            scripts=("assets/list.js",),
            words="",
            every=every,
            closes=[each.closes for each in self.prospects.all.values() if each.takes_votes],
            waiting=waiting,
            statuses=Counter(map(status_of, records.values())),
            authors=sorted({record["author"] for record in records.values()}),
        )

    def _page(self, slug: str, title: str) -> Iterator[WebPage]:
        site, record, story = self.site, self.site.state["proposals"][slug], story_of(self.site.ledger, slug)
        prospect = self.prospects.all.get(slug) if slug in site.state["_undecided"] else None
        entries, voters = story.decisions, story.voters
        own = (entry for entry in entries if entry.get("proposal") == slug)
        made = [change for entry in own for change in amendments_in(entry)]
        changes = shown_changes(
            self.rules,
            record.get("_carried_out", record["changes"]),
            prospect.today.rule_changes if prospect else made,
            entries[0]["n"] if entries and not prospect else site.ledger.journal.count + 1,
        )
        present = (
            site.gathered.players_before(story.closes[-1]["n"]) if story.closes and "tally" in record else []
        )
        awaited = (
            [each for each in site.expected if each["inputs"].get("proposal") == slug] if prospect else []
        )
        named = {voter.handle for voter in voters}
        passages = [each.text for change in changes for each in change.passages if not each.is_code]
        yield site.page(
            "proposal.html",
            f"proposals/{slug}/",
            title,
            scripts=scripts_for("vote") if prospect and prospect.takes_votes else (),
            words="\n\n".join([story.body, *(change.summary for change in changes), *passages]),
            slug=slug,
            proposal=record,
            story=story,
            prospect=prospect,
            changes=changes,
            warnings=self.reviews.warnings(slug, prospect) if prospect else [],
            accounts=[self._account(entry) for entry in entries],
            voters=voters,
            absent=[handle for handle in present if handle not in named],
            moves=self.prospects.moves_on(slug) if prospect else {},
            expected=[each for each in awaited if each["move"] != "vote"],
            votes=self._votes(voters, is_counted="ballots" in record),
            refusals=refusals(site, slug, story),
            discussion=site.repository and site.repository.discussion(story.receipt),
        )

    def _account(self, entry: Entry) -> DecidingStep:
        site = self.site
        return DecidingStep(
            cause_of(entry, site.state),
            Markup(site.rows.steps_by_rule(steps_of(entry, site.state))),
            later(entry["at"], -1) if is_close(entry) else None,
        )

    def _votes(self, voters: list[Voter], is_counted: bool) -> Markup:
        """Returns a row for each voter, and one for each group of those who did not vote but mattered."""
        groups: dict[object, list[Voter]] = {}
        for voter in voters:
            key = (
                voter.handle
                if voter.cast or voter.at
                else (voter.counted, repr(voter.weight), *voter.remarks)
            )
            groups.setdefault(key, []).append(voter)
        rows = (self.site.rows.voters(alike, is_counted) for alike in groups.values())
        blocks = (f'<div class="voters">{"".join(block)}</div>' for block in in_blocks(rows))
        return Markup(BREAK.join(blocks))
