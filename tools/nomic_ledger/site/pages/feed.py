"""The Atom feed of what has happened lately."""

from typing import NamedTuple
from uuid import uuid5

from nomic_ledger.game.explain.headlines import news
from nomic_ledger.game.explain.phrases import clipped
from nomic_ledger.game.explain.words import describe
from nomic_ledger.game.model.entries import Entry
from nomic_ledger.report.views import steps_of
from nomic_ledger.site.html.page import ROOT, Attachment
from nomic_ledger.site.html.view import Site
from nomic_ledger.site.pages.chronicle import body_of, counts_in, latest_news

MAX_SUMMARY = 2_000  # characters
MORE = "There is more on the site."


class FeedItem(NamedTuple):
    id: str
    title: str
    at: str
    url: str
    summary: str


def feed(site: Site) -> Attachment:
    items = [
        FeedItem(
            uuid5(site.game_id, str(entry["n"])).urn,
            news(entry, site.state),
            entry["at"],
            site.entry_url(entry["n"]).removeprefix(ROOT),
            _summary(site, entry),
        )
        for entry in latest_news(site)
    ]
    xml = site.templates.get_template("feed.xml").render(id=site.game_id.urn, items=items)
    return Attachment("feed.xml", xml.encode())


def _summary(site: Site, entry: Entry) -> str:
    """Returns the entry's steps. If they are too many, the count comes first and the cut is marked."""
    lines = [line.text for line in steps_of(entry, site.state)]
    whole = "\n".join(filter(None, [*lines, body_of(entry)])) or news(entry, site.state)
    if len(whole) <= MAX_SUMMARY:
        return whole
    opening = "".join(f"{line.text}\n" for line in describe(counts_in(entry), site.state))
    return f"{clipped(opening + whole, MAX_SUMMARY)}\n{MORE}"
