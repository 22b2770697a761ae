"""What a reader sees of some text, on the site and on GitHub."""

from html.parser import HTMLParser

from markdown_it import MarkdownIt

from nomic_ledger.game.model.state import empty_state
from nomic_ledger.markdown.escaping import quoted_prose
from nomic_ledger.site.html.text import HtmlText

# As GitHub reads Markdown, with HTML on, and with no link held back.
GITHUB = MarkdownIt("commonmark").enable(["table", "strikethrough"])
GITHUB.validateLink = lambda url: True
TEXT = HtmlText(empty_state(), ["3"], {})


class Seen(HTMLParser):
    """`lines` has each line that a browser would start, with how many steps it is set in."""

    def __init__(self, html):
        super().__init__()
        self.tags, self.links, self.text, self._lines, self._open = [], [], "", [], []
        self.feed(str(html))
        self.close()

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.links += [value for name, value in attributes if name == "href"]
        if tag != "br":
            self._open.append(tag)
        if tag in ("p", "br", "tr", "pre"):
            self._lines.append([max(self._open.count("li") - 1, 0), ""])
        if tag in ("p", "br", "td", "th", "pre"):
            self.handle_data(" " if tag != "pre" else "\n")

    def handle_endtag(self, tag):
        if tag != "br":
            assert self._open.pop() == tag

    def handle_data(self, data):
        self.text += data
        if self._lines:
            self._lines[-1][1] += data

    @property
    def lines(self):
        return [
            (depth + text.count("\N{EM SPACE}") // 2, " ".join(text.split())) for depth, text in self._lines
        ]


def on_the_site(text):
    return Seen(TEXT.rule_prose(text, "1"))


def on_github(text):
    return Seen(GITHUB.render(quoted_prose(text)))
