"""Turn a web page into Markdown that keeps the numbers of its lists."""

import re

from bs4 import BeautifulSoup, Tag
from bs4.element import NavigableString
from markdownify import MarkdownConverter

from nomic_ledger.importing.formats.sheets import markdown_table

# What a reader does not see, and what a site puts round every page. The classes are MediaWiki's.
_FURNITURE = (
    "head, script, style, noscript, template, svg, nav, button, select, [hidden], [role=navigation],"
    " .mw-editsection, .printfooter, .headerlink"
)
# Footnotes as Word, LibreOffice and MediaWiki save them, and a page's foot.
_FOOT = "ol:has(> li[id^=footnote-], > li[id^=endnote-]), #sdfootnote1, ol.references, body > footer, #footer"
_CONTENT = ("#mw-content-text", "main", "[role=main]")
_LIST_STYLES = {"a": "lowerLetter", "A": "upperLetter", "i": "lowerRoman", "I": "upperRoman"}
_ROMAN = (
    *((1000, "m"), (900, "cm"), (500, "d"), (400, "cd"), (100, "c"), (90, "xc"), (50, "l")),
    *((40, "xl"), (10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i")),
)


class _PageConverter(MarkdownConverter):
    def __init__(self, page: Tag) -> None:
        super().__init__(escape_asterisks=False, escape_underscores=False, heading_style="atx")
        paragraphs = [each.get_text().strip() for each in page.find_all("p") if not each.find_parent("table")]
        # Where empty paragraphs make the gaps, each of the others is one line.
        self.has_typed_lines = 5 * paragraphs.count("") > len(paragraphs)
        self.is_plain_text = 2 * sum(len(pre.get_text()) for pre in page.find_all("pre")) > len(
            page.get_text()
        )

    def convert_li(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        """Returns an item under the very label that a browser shows."""
        label = str(el.get("data-label", "-"))
        first, *rest = text.strip().split("\n")
        if heading := re.match("#+ ", first):  # word processors save a numbered heading as an item
            return "\n".join([f"\n{heading[0]}{label} {first[heading.end() :]}", *rest, "\n"])
        lines = [f"{label} {first}", *(line and " " * (len(label) + 1) + line for line in rest)]
        return "\n".join(lines) + "\n" if first else ""

    def convert_table(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        rows = self._grid(el.find_all("tr"))
        caption = el.caption.get_text().strip() if el.caption else ""
        return "\n".join(["\n", caption, "", *markdown_table(rows), "\n"]) if any(rows) else ""

    def _grid(self, rows: list[Tag]) -> list[list[str]]:
        """Returns the cells' words. A cell is repeated in each row that it spans, and in no other column."""
        grid: list[dict[int, str]] = [{} for _ in rows]
        for number, row in enumerate(rows):
            column = 0
            for cell in row.find_all(("td", "th"), recursive=False):
                while column in grid[number]:
                    column += 1
                height, width = (
                    min(max(_whole_number(cell, each, 1), 1), 50) for each in ("rowspan", "colspan")
                )
                words = [self.convert(cell.decode_contents())] + [""] * (width - 1)
                for spanned in grid[number : number + height]:
                    spanned.update(enumerate(words, column))
        return [[row.get(column, "") for column in range(max(row, default=-1) + 1)] for row in grid]

    def convert_a(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        """Keeps a link to another site, and only the words of any other, which would lead nowhere."""
        address = str(el.get("href", ""))
        is_link = address.startswith(("http://", "https://")) and text.strip() not in ("", address)
        return f"[{text}]({address})" if is_link and not parent_tags & {"_inline", "pre"} else text

    def convert_img(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return f"[picture: {el['alt']}]" if el.get("alt") else "[picture]"

    def convert_blockquote(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        """Indents a quotation, which is all that most pages mean by one."""
        return "\n\n" + re.sub("(?m)^(?=.)", "    ", text.strip("\n")) + "\n\n"

    convert_dd = convert_blockquote

    def convert_p(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        text = text.strip(" \n")
        if not self.has_typed_lines or parent_tags & {"li", "_inline"}:
            return f"\n\n{text}\n\n" if text else ""
        return f"\n{text}\n" if text.strip() else "\n\n"

    def convert_pre(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        fence = "" if self.is_plain_text else "```"
        return "\n".join(["\n", fence, text.strip("\n"), fence, "\n"])


def page_text(html: str) -> str:
    soup = BeautifulSoup(html, "lxml")
    for tag in soup.select(_FURNITURE):
        tag.extract()
    page = next((found[0] for each in _CONTENT if len(found := soup.select(each)) == 1), soup)
    for words in page.find_all(string=True):
        if type(words) is NavigableString and not words.find_parent("pre"):
            words.replace_with(re.sub(r"[ \t\n]+", " ", words))  # as a browser does
    if foot := page.select_one(_FOOT):  # or it would pass for the end of the last rule
        foot.insert_before(soup.new_tag("h1", string="Footnotes"))
    for numbered in page.find_all("ol"):
        _label_items(numbered)
    for table in page.find_all("table"):
        if table.find(("table", "h1", "h2", "h3", "pre")) or len(table.find_all(("td", "th"))) == 1:
            _unwrap_layout(table)
    text: str = _PageConverter(page).convert_soup(page)
    return re.sub(r"\n{3,}", "\n\n", re.sub(r"(?m)[ \xa0]+$", "", text)).strip("\n") + "\n"


def _whole_number(tag: Tag, attribute: str, default: int) -> int:
    value = str(tag.get(attribute, "")).strip()
    return int(value) if re.fullmatch("-?[0-9]{1,8}", value) else default


def _label_items(numbered: Tag) -> None:
    number = _whole_number(numbered, "start", 1) - 1
    for item in numbered.find_all("li", recursive=False):
        number = _whole_number(item, "value", number + 1)
        item["data-label"] = count_as(_LIST_STYLES.get(str(numbered.get("type")), "decimal"), number) + "."


def _unwrap_layout(table: Tag) -> None:
    """Makes plain blocks of a table that only lays out the page."""
    parts = table.find_all(("tbody", "tr", "td", "th"))
    for tag in [table, *(part for part in parts if part.find_parent("table") is table)]:
        tag.name = "div"


def count_as(style: str, number: int) -> str:
    """Returns an item's number in one of Word's styles, such as `upperRoman`, or else in digits."""
    if not 0 < number < 4000 or not style.endswith(("Letter", "Roman")):
        return f"{number:02}" if style == "decimalZero" else str(number)
    if style.endswith("Letter"):
        text = chr(ord("a") + (number - 1) % 26) * ((number + 25) // 26)
    else:
        text = ""
        for worth, letters in _ROMAN:
            times, number = divmod(number, worth)
            text += letters * times
    return text.upper() if style.startswith("upper") else text
