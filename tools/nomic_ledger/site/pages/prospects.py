"""How each undecided proposal stands, and what a reader can do about it."""

from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from nomic_ledger.browser.snapshot import WrittenProposal
from nomic_ledger.game.explain.preview import Work, would_accept
from nomic_ledger.game.model.entries import move_kind
from nomic_ledger.instructions import written_fields
from nomic_ledger.moves import Move, Raw
from nomic_ledger.report.previews import Prospect, prospects_of
from nomic_ledger.site.html.view import Site

MAX_STEPS = 5_000_000  # for trying moves; past them, only a revision is offered, untried


@dataclass(frozen=True, kw_only=True)
class LiveProposal(Prospect):
    takes_votes: bool
    closes: str | None
    revisable: WrittenProposal | None  # if the rules would take a revision now


class Prospects:
    def __init__(self, site: Site) -> None:
        self.site, self._work = site, Work()

    @cached_property
    def all(self) -> dict[str, LiveProposal]:
        """The soonest to close first."""
        site, found = self.site, {}
        for slug, preview in prospects_of(site.ledger).items():
            record = site.state["proposals"][slug]
            is_in_time = bool(record["status"] == "open" or preview.absent or record["votes"])
            found[slug] = LiveProposal(
                **vars(preview),
                takes_votes="vote" in site.forms and is_in_time and not site.rows.has_closed(slug),
                closes=record["closes"],
                revisable=site.failures.attempt(f"Trying a revision of {slug}", self._revisable, slug),
            )
        return found

    @property
    def revisable(self) -> dict[str, WrittenProposal]:
        return {slug: each.revisable for slug, each in self.all.items() if each.revisable}

    def moves_on(self, slug: str) -> dict[str, dict[str, Raw]]:
        """Returns the moves that need only name a proposal and would now be taken, each with that input.

        Each is tried as the author, the officers, a voter and one other player.
        """
        site, record = self.site, self.site.state["proposals"][slug]
        others = (handle for handle in site.playing if handle != record["author"])
        officers = (officer.holder for officer in site.officers if officer.holder)
        movers = dict.fromkeys([record["author"], *officers, *islice(record["votes"], 1), *islice(others, 1)])
        found: dict[str, dict[str, Raw]] = {}
        for name, form in site.forms.items():
            needed = [key for key, kind in form.inputs.items() if kind.required]
            if [form.inputs[key].type for key in needed] == ["proposal"] and not form.for_maintainers:
                fields: dict[str, Raw] = {needed[0]: slug}
                moves = (Move("preview", name, mover, fields=fields) for mover in movers)
                if any(
                    self._work.steps < MAX_STEPS and would_accept(site.game, move, self._work)
                    for move in moves
                ):
                    found[name] = fields
        return found

    def _revisable(self, slug: str) -> WrittenProposal | None:
        site = self.site
        if "revise" not in site.forms:
            return None
        record, inputs = site.state["proposals"][slug], site.forms["revise"].inputs
        entries = map(site.ledger.read, reversed(site.ledger.index.proposals[slug]))
        own = (entry for entry in entries if entry.get("proposal") == slug)
        written = next(entry for entry in own if move_kind(entry) == "propose")
        fields = {key: raw for key, raw in written["move"]["fields"].items() if key in inputs}
        revision = Move(record["_path"], "propose", record["author"], slug, fields=fields)
        is_allowed = self._work.steps > MAX_STEPS or would_accept(site.game, revision, self._work)
        given = {key: raw for key, raw in written_fields(written).items() if key in inputs}
        return {"fields": given, "body": written.get("body", "")} if is_allowed and given else None
