"""What one build leaves in the cache for the next, and the check that it is still valid.

A page about the past is made from its own entries, and from a few current facts: which fields there are, what
each proposal is called, and the votes and outcome of each settled one. `_conditions` lists those facts, and
missing_names.py adds the names that could not be linked. If any of it has changed, nothing of the last build
is used. So whatever else such a page is given to read must be added to that list, or to its own part's stamp.
"""

from dataclasses import dataclass
from itertools import islice

from nomic_ledger.game.explain.phrases import status_of
from nomic_ledger.ledger.cache import stamp_of
from nomic_ledger.site.building.output import Frame, WrittenPart, nothing_written
from nomic_ledger.site.folder import Folder
from nomic_ledger.site.html.gathered import Gathered
from nomic_ledger.site.html.page import WebPage
from nomic_ledger.site.html.view import Site

CACHE = "site"


@dataclass
class Build:
    gathered: Gathered
    full_pages: WrittenPart  # of the archives in `gathered`
    parts: dict[str, WrittenPart]  # those with a stamp, by address


def recall(site: Site, folder: Folder, frame: Frame) -> Build:
    """Returns the last build if it still holds and its full pages are whole, or else an empty one."""
    if cached := site.ledger.recall(CACHE):
        conditions, proposals, missed, last = cached
        gathered = Gathered(**last["gathered"])
        if (
            conditions == _conditions(site, frame, proposals, gathered.settled)
            and site.missing_names.are_still_missing(missed)
            and folder.keep(last["full_pages"]["files"])
        ):
            return Build(gathered, last["full_pages"], last["parts"])
    return Build(Gathered(), nothing_written("full"), {})


def remember(site: Site, frame: Frame, build: Build, missed: list[list[str]]) -> None:
    proposals = len(site.state["proposals"])
    conditions = _conditions(site, frame, proposals, build.gathered.settled)
    site.ledger.remember(CACHE, [conditions, proposals, missed, build])


def _conditions(site: Site, frame: Frame, proposals: int, settled: int) -> str:
    """Returns a stamp of the facts that old pages show, for so many proposals and so many settled ones."""
    state, book = site.state, site.game.book
    return stamp_of(
        [frame(WebPage(f"{section}/any/", "", "")) for section in site.sections()],
        [state["_fields"], state["_retired"], state["_renumbered"]],
        [book.sides, book.vote_options, site.terms, site.repository],
        site.ledger.index.takedowns,
        [proposal["title"] for proposal in islice(state["proposals"].values(), proposals)],
        [
            [slug, proposal["number"], proposal["made"], proposal["votes"], status_of(proposal)]
            for slug, proposal in islice(state["proposals"].items(), settled)
        ],
    )
