"""The cache that one build leaves for the next, and the check that it is still valid.

A page about the past is made from its own entries, and from a few current facts: which fields there
are, what each proposal is called, and the votes and outcome of each settled one. `conditions_of` lists those
facts, and watched.py adds the names that could not be linked. If any of it has changed, nothing of the last
build is used. So whatever else such a page is given to read must be added to that list, or to the stamp of
its own part.
"""

from collections.abc import Callable
from itertools import islice
from typing import TypedDict, cast

import orjson

from nomic_ledger.game.explain.phrases import status_of
from nomic_ledger.site.building.output import WrittenPart
from nomic_ledger.site.folder import digest_of
from nomic_ledger.site.html.page import WebPage
from nomic_ledger.site.html.view import Site
from nomic_ledger.site.pages.gathered import Gathered

CACHE = "site"


class LastBuild(TypedDict):
    conditions: str
    proposals: int  # how many there were
    missed: list[list[str]]  # names that a page would have linked, had there been such a thing
    gathered: Gathered
    full_pages: WrittenPart  # of the archives in `gathered`
    parts: dict[str, WrittenPart]  # those with a stamp


def conditions_of(site: Site, frame: Callable[[WebPage], str], proposals: int, settled: int) -> str:
    state, book = site.state, site.game.book
    conditions = [
        [frame(WebPage(f"{section}/any/", "", "")) for section in site.sections()],
        [state["_fields"], state["_retired"], state["_renumbered"]],
        [book.sides, book.vote_options, site.terms, site.repository],
        site.ledger.index.takedowns,
        [proposal["title"] for proposal in islice(state["proposals"].values(), proposals)],
        [
            [slug, proposal["number"], proposal["made"], proposal["votes"], status_of(proposal)]
            for slug, proposal in islice(state["proposals"].items(), settled)
        ],
    ]
    return digest_of(orjson.dumps(conditions, default=repr))


def recall(site: Site, frame: Callable[[WebPage], str]) -> LastBuild | None:
    """The last build, if it was made by this engine from the start of this ledger, and still holds."""
    last = cast(LastBuild | None, site.ledger.recall(CACHE))
    if not last:
        return None
    if last["conditions"] != conditions_of(site, frame, last["proposals"], last["gathered"]["settled"]):
        return None
    return last if site.watched.still_misses(last["missed"]) else None


def remember(site: Site, build: LastBuild) -> None:
    site.ledger.remember(CACHE, build)
