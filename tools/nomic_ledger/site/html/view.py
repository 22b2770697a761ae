"""What every page is made from: the game as it stands, and the templates that show it."""

from bisect import bisect_right
from collections.abc import Mapping
from functools import cached_property
from typing import Any
from urllib.parse import quote, urlencode
from uuid import NAMESPACE_URL, UUID, uuid5

import orjson
from jinja2 import Environment
from markupsafe import Markup

from nomic_ledger.game.explain.export import Officer, officer_for, officers
from nomic_ledger.game.explain.headlines import act_in_words, expectation_words
from nomic_ledger.game.explain.phrases import counted, joined
from nomic_ledger.game.explain.records import field_named
from nomic_ledger.game.model.state import Expectation, RuleVersion, State, Stored
from nomic_ledger.game.play.forms import Form, forms
from nomic_ledger.game.play.standings import standings
from nomic_ledger.game.state.fields import Field
from nomic_ledger.game.state.kinds import Kind
from nomic_ledger.game.state.lookups import active_handles
from nomic_ledger.ledger.disk import Unusable
from nomic_ledger.ledger.ledger import Ledger
from nomic_ledger.moves import Raw, parse_time
from nomic_ledger.moves.characters import reveal
from nomic_ledger.report import blocks, views
from nomic_ledger.report.addresses import repository_of
from nomic_ledger.report.histories import rule_labels, shown_fields
from nomic_ledger.report.stories import Voter
from nomic_ledger.report.templating import environment
from nomic_ledger.report.wording import ANNOTATIONS, BY_HAND, outlook_in_words
from nomic_ledger.site.html import text
from nomic_ledger.site.html.accounts import as_html
from nomic_ledger.site.html.failures import Failures
from nomic_ledger.site.html.gathered import Gathered
from nomic_ledger.site.html.missing_names import MissingNames
from nomic_ledger.site.html.page import BREAK, ROOT, SitePart, WebPage
from nomic_ledger.site.html.rows import HtmlRows, brief_time, is_awaiting, vote_in_words
from nomic_ledger.site.html.values import Values

SECTIONS = ("rules", "proposals", "players", "chronicle", "records", "statistics", "docs", "play")
TEXT_FILTERS = (
    "linked",
    "prose",
    "rule_prose",
    "rule",
    "rule_name",
    "player",
    "proposal",
    "headline",
    "brief",
)


class Site:
    def __init__(self, ledger: Ledger, url: str, repo_url: str | None, tallied_at: str | None) -> None:
        self.ledger, self.game = ledger, ledger.game
        self.missing_names = MissingNames(ledger)
        self.state = self.missing_names.state
        self.name = " ".join(reveal(self.state["_about"]["name"]).split())
        self.url = url
        self.repository = repository_of(self.state["_forge"], repo_url)
        try:
            self.tallied_at = parse_time(tallied_at) if tallied_at else ledger.last_tallied()
        except ValueError as error:
            raise Unusable(f"NOMIC_TALLIED_AT: {error}") from None
        self.own_pages: dict[str, str] = {}  # the address of each page in docs/ -> its title
        self.gathered = Gathered()  # a build puts the last one's in its place, if that still holds
        self.failures = Failures()
        self.fields: dict[str, dict[str, Field]] = {
            owner: dict(sorted((item for item in fields.items() if not item[1].hidden), key=_column_order))
            for owner, fields in self.game.book.fields.items()
        }
        self.terms = self._terms()
        self.text = text.HtmlText(
            self.state, self.missing_names.rule_numbers, self.terms, rule_labels(ledger)
        )
        self.values = Values(self.text)
        self.standings = standings(self.game)
        self.officers = officers(self.game)
        self.rows = HtmlRows(self.text, self.repository, self.game.book.sides, self.tallied_at)
        self.templates = self._templates()
        self.items: Any = self.templates.get_template("items.html").module  # its macros

    @cached_property
    def forms(self) -> dict[str, Form]:
        """The form of each move. Finding one can run rule code, so a failure is reported and gives none."""
        return self.failures.attempt("Listing the moves", forms, self.game) or {}

    @cached_property
    def offers(self) -> list[tuple[str, int | None]]:
        """Each move, with the rule that offers it."""
        return [(name, form.rule) for name, form in self.forms.items()]

    @cached_property
    def awaiting(self) -> dict[str, None]:
        """The adopted proposals that were only prose, and that nobody has carried out."""
        return dict.fromkeys(slug for slug, record in self.state["proposals"].items() if is_awaiting(record))

    @cached_property
    def expected(self) -> list[Expectation]:
        """The moves that the game is waiting for, the most urgent first."""
        return sorted(self.state["_expected"].values(), key=lambda each: each["by"] or "later")

    @cached_property
    def playing(self) -> list[str]:
        """The players who have not left."""
        return active_handles(self.state)

    @cached_property
    def game_id(self) -> UUID:
        """Made from the founding entry, so that the ids in the feed and the calendar survive a move."""
        return uuid5(NAMESPACE_URL, self.ledger.read(1)["hash"])

    def entry_url(self, number: int) -> Markup:
        """Returns the address of an entry's row in the chronicle."""
        return Markup(f"{ROOT}chronicle/{bisect_right(self.gathered.page_starts, number)}/#e{number}")

    def keeper(self, duty: str) -> Officer | None:
        return officer_for(self.game, duty)

    def has_page(self, section: str, name: str) -> bool:
        """Returns whether there is such a rule, player or proposal."""
        if section == "rules":
            return name in self.ledger.index.rules
        return name in (self.game.state["players"] if section == "players" else self.game.state["proposals"])

    def voters_by_vote(self, cast: list[Voter]) -> dict[str, list[str]]:
        """Returns who cast each vote, in the order in which the rules offer them."""
        voters: dict[str, list[str]] = {vote: [] for vote in self.game.book.vote_options}
        for voter in cast:
            voters.setdefault(str(voter.cast), []).append(voter.handle)
        return {vote: handles for vote, handles in voters.items() if handles}

    def rule_tags(self, rule: RuleVersion) -> list[tuple[str, Stored]]:
        """Returns the label and the value of each field that a version of a rule shows."""
        fields = shown_fields(self.state, rule)
        return [(field_named(self.state, "rule", name)["label"], value) for name, value in fields.items()]

    def page(
        self,
        template: str,
        url: str,
        title: str,
        /,
        scripts: tuple[str, ...] = (),
        words: str | None = None,
        **values: object,
    ) -> WebPage:
        html = self.templates.get_template(template).render(values, title=title)
        return WebPage(url, title, html, scripts, words)

    def one_page(self, template: str, url: str, title: str, words: str | None = None) -> SitePart:
        """Returns a part that is a single page, whose template reads all that it needs from the site."""
        return SitePart(url, title, lambda: [self.page(template, url, title, words=words)])

    def sections(self) -> dict[str, str]:
        """Returns the sections that the header of every page links to, each with its label."""
        is_empty = {"records": not self.fields["game"], "docs": not self.own_pages}
        return {"": "Home"} | {name: name.capitalize() for name in SECTIONS if not is_empty.get(name)}

    def _terms(self) -> dict[str, int]:
        """Returns the words that the rules declare, with their rules. A text field's label is too common."""
        fields = (field for fields in self.fields.values() for field in fields.values())
        terms = {field.label: field.rule for field in fields if field.kind.type != "text"}
        terms |= {
            office.title: rule for rule, module in self.game.book.modules.items() for office in module.offices
        }
        return {term: rule for term, rule in terms.items() if str(rule) in self.state["rules"]}

    def _templates(self) -> Environment:
        templates = environment("nomic_ledger.site", autoescape=True, finalize=_escaped)
        templates.filters.update({name: getattr(self.text, name) for name in TEXT_FILTERS})
        templates.filters.update(
            when=text.when,
            brief_time=lambda time: Markup(brief_time(time)),
            code=text.code,
            links_as_of=text.links_as_of,
            label=text.label,
            proposal_url=text.proposal_url,
            entry_url=self.entry_url,
            value=self.values.of_field,
            status=lambda slug: Markup(self.rows.status(slug)),
            account=lambda account: as_html(account, self.text),
            steps=lambda lines: Markup(self.rows.steps(lines)),
            cause=lambda cause: Markup(self.rows.cause(cause)),
            tone=self.rows.tone,
            vote_in_words=vote_in_words,
            in_words=lambda expected: expectation_words(expected, self.state),
            act_terms=lambda act: joined(list(act_in_words(act))),
            form_url=lambda expected: form_url(expected, self.state),
            move_url=move_url,
            thousands="{:,}".format,
            counted=counted,
        )
        templates.globals.update(
            site=self,
            blocks=blocks,
            views=views,
            state=self.state,
            ROOT=Markup(ROOT),
            BREAK=Markup(BREAK),
            Kind=Kind,
            ANNOTATIONS=ANNOTATIONS,
            BY_HAND=BY_HAND,
            outlook_in_words=outlook_in_words,
        )
        return templates


def form_url(expected: Expectation, state: State) -> str:
    """Returns the address, from the top of the site, of an expected move's form, filled in."""
    inputs = {**expected["inputs"], "player": expected["player"]}
    if expected["move"] != "vote":
        return move_url(expected["move"], inputs)
    slug = str(inputs.pop("proposal", ""))
    if slug in state["_undecided"]:
        return f"proposals/{quote(slug)}/{_query(inputs)}#vote"
    return move_url("ballot", {"player": expected["player"]})


def move_url(move: str, inputs: Mapping[str, Raw]) -> str:
    """Returns the address, from the top of the site, of a move's form with some inputs filled in."""
    return f"play/{quote(move)}/{_query(inputs)}"


def _query(inputs: Mapping[str, Raw]) -> str:
    texts = {
        name: raw if isinstance(raw, str) else orjson.dumps(raw).decode() for name, raw in inputs.items()
    }
    return f"?{urlencode(texts)}" if texts else ""


def _column_order(item: tuple[str, Field]) -> tuple[bool, bool]:
    """Returns a sort key that puts scores first, and text last, which a narrow screen can best spare."""
    return not item[1].score, item[1].kind.type == "text"


def _escaped(value: object) -> object:
    return Markup(text.plain(value)) if type(value) is str else value
