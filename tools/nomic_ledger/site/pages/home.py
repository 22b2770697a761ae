"""The home page: what is before the players, whom the game is waiting for, and the news."""

from typing import NamedTuple

from markupsafe import Markup

from nomic_ledger.game.explain.headlines import news
from nomic_ledger.game.model.entries import Entry
from nomic_ledger.report.histories import Voter, cause_of, story_of, voters_of
from nomic_ledger.site.html.page import WebPage
from nomic_ledger.site.html.view import Site
from nomic_ledger.site.pages.affairs import RunningAffairs
from nomic_ledger.site.pages.chronicle import Chronicle, move_in
from nomic_ledger.site.pages.prospects import Prospects, refusals_of

LATELY = 8
MAX_CARDS = 30
MAX_COLUMNS = 3


class NewsItem(NamedTuple):
    headline: Markup
    at: str
    url: Markup
    is_repair: bool


class Card(NamedTuple):
    """The votes on an undecided proposal."""

    voters: list[Voter]
    refusals: dict[str, Markup]


def _news_item(site: Site, chronicle: Chronicle, entry: Entry) -> NewsItem:
    headline = site.text.headline(news(entry, site.state), entry.get("proposal"))
    if move_in(entry) == "act" and entry.get("body"):  # its headline gives only its number
        headline += Markup(": “{}”").format(site.text.brief(entry["body"]))
    return NewsItem(headline, entry["at"], chronicle.url_of(entry["n"]), move_in(entry) == "repair")


def _card(site: Site, chronicle: Chronicle, slug: str) -> Card:
    story = story_of(site.ledger, slug)
    return Card(voters_of(site.state["proposals"][slug], story), refusals_of(site, chronicle, slug, story))


def home_page(site: Site, chronicle: Chronicle, prospects: Prospects, affairs: RunningAffairs) -> WebPage:
    repairs, fields = site.ledger.index.repairs, site.fields["player"]
    columns = [name for name, field in fields.items() if field.score or field.kind.type == "flag"]
    cards = list(prospects.all)[:MAX_CARDS]
    return site.page(
        "home.html",
        "",
        site.name,
        live=prospects.all,
        running=affairs.running,
        cards={slug: _card(site, chronicle, slug) for slug in cards},
        columns={name: fields[name] for name in columns[:MAX_COLUMNS]},
        lately=[_news_item(site, chronicle, entry) for entry in chronicle.news(LATELY)],
        last_repair=site.ledger.read(repairs[-1]) if repairs else None,
        repair_reason=cause_of(site.ledger.read(repairs[-1]), site.state).reason if repairs else None,
    )
