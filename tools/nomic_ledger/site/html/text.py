"""Players' text as HTML that cannot act, in which "Rule 3" and "proposal 12" are links."""

import re
from collections.abc import Callable, Container, Mapping
from functools import cache, lru_cache
from html import escape
from urllib.parse import quote

from markupsafe import Markup

from nomic_ledger.game.explain.phrases import capitalized, proposal_name, value_in_words
from nomic_ledger.game.model.state import State, Stored
from nomic_ledger.game.state.times import readable
from nomic_ledger.moves.characters import reveal
from nomic_ledger.site.html.page import MAX_BLOCK_BYTES, ROOT, size_of, within
from nomic_ledger.site.html.prose import as_html

NUMBER = r"[0-9]{1,9}\b"
TIME = r"[0-9]{4}-[0-9]{2}-[0-9]{2} [0-9]{2}:[0-9]{2}(?::[0-9]{2})? UTC"
RULE_LINK = re.compile(f'<a href="{ROOT}rules/([0-9]+)/"')
CUT = '<span class="cut">[Too long to show whole. The rest is in the ledger.]</span>'
NOTHING = Markup()
MAX_PROSE_SHOWN = 60_000  # more than a rule may hold


def plain(text: object) -> str:
    """Returns any text escaped, for an element or an attribute."""
    return _escaped(str(text))


@lru_cache(maxsize=4096)
def _escaped(text: str) -> str:
    return escape(reveal(text))


def capped(html: str, text: str) -> Markup:
    """Returns the HTML, or if it is huge, as much of its bare text as fits."""
    if size_of(html) <= MAX_BLOCK_BYTES:
        return Markup(html)
    pieces = (plain(text[at : at + 1000]) for at in range(0, len(text), 1000))
    return Markup(f'<span class="spaced">{within(pieces, CUT)}</span>')


@cache
def _highlighter() -> Callable[[str], str]:
    """Returns a function that colours code. Pygments is slow to import, and the practice table lacks it."""
    from pygments import highlight
    from pygments.formatters.html import HtmlFormatter
    from pygments.lexers.python import PythonLexer

    lexer, formatter = PythonLexer(), HtmlFormatter(nowrap=True)
    return lambda source: highlight(source, lexer, formatter)


@lru_cache(maxsize=256)
def code(source: str) -> Markup:
    coloured = capped(_highlighter()(reveal(source[:MAX_PROSE_SHOWN])), source)
    cut = CUT if len(source) > MAX_PROSE_SHOWN else ""
    return Markup(f'<pre class="code scroll" tabindex="0">{coloured}{cut}</pre>')


@lru_cache(maxsize=4096)
def when(time: str, style: str = "") -> Markup:
    """Returns a time in UTC, which a script puts in the reader's zone. The style is "day" or "due"."""
    words = time[:10] if style == "day" else readable(time)
    styled = f' class="{style}"' if style else ""
    return Markup(f'<time datetime="{plain(time)}"{styled}>{plain(words)}</time>')


def label(name: object) -> str:
    return capitalized(str(name).replace("_", " ").replace("-", " "))


def rule_url(number: object) -> str:
    return f"{ROOT}rules/{number}/"


def player_url(handle: str) -> str:
    return f"{ROOT}players/{quote(handle)}/"


@lru_cache(maxsize=4096)
def proposal_url(slug: str) -> str:
    return f"{ROOT}proposals/{quote(slug)}/"


def relinked(html: str, address_of: Callable[[str], str]) -> Markup:
    """Returns HTML with each link to a rule led to the address that `address_of` gives for its number."""
    return Markup(RULE_LINK.sub(lambda link: f'<a href="{address_of(link[1])}"', html))


def links_as_of(html: str, time: str) -> Markup:
    """Returns a past version's HTML, with its links leading to the rules as they stood at a time."""
    return relinked(html, lambda number: f"{ROOT}rules/as-of/?on={time}&amp;rule={number}")


def _mention_pattern(name: str) -> re.Pattern[str]:
    """Returns a pattern for "Rule 3", "Rules 1, 2 and 5", proposals alike, and times. `name` is a number."""
    several = rf"(?:{name})(?:(?:,|,?\s+(?:and|or|to))\s+(?:{name}))*"
    return re.compile(
        rf"\b(?:(?P<kind>rule|proposal)\s+#?(?P<number>{name})"
        rf"|(?P<kinds>rule|proposal)s\s+(?P<numbers>{several}))|{TIME}",
        re.IGNORECASE | re.ASCII,
    )


class HtmlText:
    """Links only to what the game has, so that no link is broken."""

    def __init__(
        self,
        state: State,
        rule_numbers: Container[str],
        terms: dict[str, int],
        labels: Mapping[str, str] = {},
    ) -> None:
        self.state, self.labels = state, labels
        self._labelled = {plain(label).lower(): number for number, label in labels.items()}
        # Labels come first, so that "Rule 2.3" is not read as Rule 2.
        own = (rf"{re.escape(label)}(?![.-]?\w)" for label in sorted(self._labelled, key=len, reverse=True))
        self._name = re.compile("|".join([*own, NUMBER]), re.IGNORECASE | re.ASCII)
        self._mentions = _mention_pattern(self._name.pattern)
        self.terms = {plain(term).lower(): str(rule) for term, rule in terms.items() if term.strip()}
        longest_first = sorted(self.terms, key=len, reverse=True)
        spelled = "|".join(r"\s+".join(map(re.escape, term.split(" "))) for term in longest_first)
        # Links, tags and entities are matched too, so that no term is found inside one.
        self._term = re.compile(rf"<a .*?</a>|<[^>]*>|&[^;]*;|\b({spelled})\b", re.IGNORECASE | re.DOTALL)
        self.linked = lru_cache(maxsize=4096)(self._linked)
        self.player = cache(self._player)
        self.proposal = cache(self._proposal)
        self.rule_numbers = rule_numbers
        self.rule = cache(self._rule)

    def _rule(self, number: int | str | None) -> Markup:
        if str(number) not in self.rule_numbers:
            return NOTHING
        return Markup(f'<a class="cite" href="{rule_url(number)}">Rule {plain(self.rule_name(number))}</a>')

    def rule_name(self, number: object) -> str:
        """Returns what follows the word "Rule": the game's own label, or else the number."""
        return self.labels.get(str(number), str(number))

    def _player(self, handle: str) -> Markup:
        if handle not in self.state["players"]:
            return Markup(plain(handle))
        return Markup(f'<a href="{player_url(handle)}">{plain(handle)}</a>')

    def _proposal(self, slug: str) -> Markup:
        return Markup(f'<a href="{proposal_url(slug)}">{plain(self.state["proposals"][slug]["title"])}</a>')

    def headline(self, words: str, slug: str | None) -> Markup:
        """Returns a step in a few words, with a link to its mover and one to its proposal."""
        first, space, rest = words.partition(" ")
        is_player = first in self.state["players"]
        mover, rest = (f"{self.player(first)}{space}", rest) if is_player else ("", words)
        if slug in self.state["proposals"]:
            name = proposal_name(self.state, str(slug))
            before, found, after = rest.partition(name if name in rest else capitalized(name))
            if found:
                link = f'<a href="{proposal_url(slug)}">{plain(found)}</a>'
                return Markup(f"{mover}{plain(before)}{link}{plain(after)}")
        return Markup(f"{mover}{self.linked(rest)}")

    def _linked(self, text: str) -> Markup:
        return Markup(self._mentions.sub(self._mention, plain(text)))

    def linked_as_written(self, text: str) -> str:
        """Returns a text with its mentions linked, but with each time left in the zone it was written in."""
        return self._mentions.sub(
            lambda match: self._mention(match) if match.lastgroup else match[0], plain(text)
        )

    def _mention(self, match: re.Match[str]) -> str:
        if match["kind"]:
            return self._link(match["kind"], match["number"], match[0].removesuffix(match["number"]))
        if match["kinds"]:
            links = self._name.sub(lambda name: self._link(match["kinds"], name[0]), match["numbers"])
            return match[0].removesuffix(match["numbers"]) + links
        day, clock, _ = match[0].split()
        return when(f"{day}T{(clock + ':00')[:8]}Z")

    def _link(self, kind: str, name: str, lead: str = "") -> str:
        if kind.lower() == "rule":
            number = self._labelled.get(name.lower(), name)
            url = rule_url(number) if number in self.rule_numbers else None
            name = plain(self.rule_name(name)) if name in self.labels else name
        else:
            slug = self.state["_aliases"].get(name)
            url = slug and proposal_url(slug)
        return f'<a href="{url}">{lead}{name}</a>' if url else lead + name

    def prose(self, text: str) -> Markup:
        """Returns a player's text, laid out as it was written."""
        html = as_html(reveal(text[:MAX_PROSE_SHOWN]), self.linked_as_written)
        return capped(html + (CUT if len(text) > MAX_PROSE_SHOWN else ""), text)

    def rule_prose(self, text: str, number: str) -> Markup:
        """Returns a rule's prose, in which a term's first use leads to the other rule that declares it."""
        unused = {term: rule for term, rule in self.terms.items() if rule != number}

        def link(match: re.Match[str]) -> str:
            rule = unused.pop(" ".join((match[1] or "").lower().split()), None)
            title = f"See Rule {plain(self.rule_name(rule))}"
            return f'<a href="{rule_url(rule)}" title="{title}">{match[0]}</a>' if rule else match[0]

        return Markup(self._term.sub(link, self.prose(text)))

    def brief(self, stored: Stored) -> Markup:
        return self.linked(value_in_words(stored)) if stored not in ("", None) else Markup("&mdash;")
