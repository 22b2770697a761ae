"""The home page: what is before the players, whom the game is waiting for, and the news."""

from markupsafe import Markup

from nomic_ledger.game.explain.headlines import news
from nomic_ledger.game.model.entries import Entry, accepted_move
from nomic_ledger.report.histories import cause_of
from nomic_ledger.report.stories import story_of
from nomic_ledger.site.html.page import WebPage
from nomic_ledger.site.html.view import Site
from nomic_ledger.site.pages.affairs import RunningAffair
from nomic_ledger.site.pages.chronicle import latest_news, refusals
from nomic_ledger.site.pages.prospects import Prospects

LATELY = 8
MAX_CARDS = 30
MAX_COLUMNS = 3


def _headline(site: Site, entry: Entry) -> Markup:
    headline = site.text.headline(news(entry, site.state), entry.get("proposal"))
    if accepted_move(entry) == "act" and entry.get("body"):  # its headline gives only its number
        headline += Markup(": “{}”").format(site.text.brief(entry["body"]))
    return headline


def home_page(site: Site, prospects: Prospects, affairs: list[RunningAffair]) -> WebPage:
    repairs, fields = site.ledger.index.repairs, site.fields["player"]
    last_repair = site.ledger.read(repairs[-1]) if repairs else None
    columns = [name for name, field in fields.items() if field.score or field.kind.type == "flag"]
    stories = {slug: story_of(site.ledger, slug) for slug in list(prospects.all)[:MAX_CARDS]}
    return site.page(
        "home.html",
        "",
        site.name,
        live=prospects.all,
        running=affairs,
        cards={slug: (story.voters, refusals(site, slug, story)) for slug, story in stories.items()},
        columns={name: fields[name] for name in columns[:MAX_COLUMNS]},
        lately=[(entry, _headline(site, entry)) for entry in latest_news(site, LATELY)],
        last_repair=last_repair,
        repair_reason=last_repair and cause_of(last_repair, site.state).reason,
    )
