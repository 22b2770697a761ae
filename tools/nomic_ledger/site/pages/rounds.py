"""The finished rounds, each with its winners, its standings and its rules."""

from collections.abc import Iterator
from functools import partial
from itertools import takewhile

from markupsafe import Markup

from nomic_ledger.game.explain.export import sections_of
from nomic_ledger.game.model.effects import path_of
from nomic_ledger.game.model.state import RuleVersion
from nomic_ledger.report.histories import fold_rules, present_number
from nomic_ledger.site.html.page import BREAK, SitePart, WebPage
from nomic_ledger.site.html.text import relinked, rule_url
from nomic_ledger.site.html.view import Site
from nomic_ledger.site.pages.rules import Rules


def round_parts(site: Site, rules: Rules) -> Iterator[SitePart]:
    for place, finished in enumerate(site.state["_rounds"]):
        page = partial(_round_page, site, rules, place, site.gathered.round_ends[place])
        yield SitePart(f"rounds/{place + 1}/", finished["title"], page, finished["ended"])
    if site.state["_rounds"]:
        yield site.one_page("rounds.html", "rounds/", "Rounds", words="winners")


def _round_page(site: Site, rules: Rules, place: int, entry: int) -> Iterator[WebPage]:
    finished, versions = site.state["_rounds"][place], rules.all_before(entry)
    effects = site.ledger.read(entry)["effects"]
    fold_rules(versions, takewhile(lambda effect: path_of(effect) != ["_rounds", place], effects))
    anchors = {present_number(site.state, number): f"#rule-{number}" for number in versions}

    def html_of(number: str, rule: RuleVersion) -> Markup:
        html = str(site.items.rule(number, rule, is_past=True)).replace(BREAK, "")
        return relinked(html, lambda other: anchors.get(present_number(site.state, other), rule_url(other)))

    yield site.page(
        "round.html",
        f"rounds/{place + 1}/",
        finished["title"],
        words=" ".join(["Round", str(place + 1), *finished["winners"]]),
        number=place + 1,
        round=finished,
        sections=sections_of(site.state, versions),
        html_of=html_of,
    )
