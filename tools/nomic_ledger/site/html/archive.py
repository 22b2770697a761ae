"""A list that grows for as long as the game lasts, cut into pages whose addresses never change."""

from collections.abc import Iterable, Iterator, Sequence
from copy import copy, deepcopy
from itertools import accumulate
from typing import NamedTuple
from urllib.parse import quote

from markupsafe import Markup

from nomic_ledger.site.html.gathered import ArchiveProgress, TimeSpan
from nomic_ledger.site.html.page import MAX_BLOCK_BYTES, ROOT, WebPage, size_of
from nomic_ledger.site.html.view import Site

ROWS_TO_A_PAGE = 500


class RowLayout(NamedTuple):
    """How rows are wrapped: in a table if they have columns, and otherwise in a list."""

    style: str
    columns: Sequence[str] = ()
    is_newest_first: bool = True


ENTRIES = RowLayout("entries")
PROPOSALS = RowLayout("stacked proposals", ("No.", "Title", "Author", "Status", "Made"))


def _without_end_tags(rows: str) -> str:
    """Returns rows without the end tags that HTML does not need. Those are a tenth of a long game's lists."""
    cells = str(rows).replace("</td><td>", "<td>").replace("</td></tr>\n<tr>", "\n<tr>")
    return cells.replace("</li>\n<li", "\n<li")


class Archive:
    """Rows go in oldest first.

    The page that owns the list shows `latest`, and links to the numbered pages if there is more.
    """

    def __init__(
        self, site: Site, home: str, name: str, title: str, layout: RowLayout, shown: int, kept: bool = False
    ) -> None:
        """`home` is the address of the page that owns the list. If `kept`, it goes on from the last build."""
        self.site, self.home, self.title, self.layout, self.shown = site, home, title, layout, shown
        self.url = f"{home}{name}/" if name else home
        self._quoted_url = quote(self.url)
        fresh = ArchiveProgress(count=0, spans=[], older=[], rows=[], room=0)
        self._progress = site.gathered.archives.setdefault(self.url, fresh) if kept else fresh

    def copy(self) -> "Archive":
        """Returns a copy, for rows that may change and so must not be kept for the next build."""
        other = copy(self)
        other._progress = deepcopy(self._progress)
        return other

    @property
    def spans(self) -> list[TimeSpan]:
        return self._progress["spans"]

    @property
    def count(self) -> int:
        return self._progress["count"]

    def link_to(self, number: int) -> str:
        return f"{ROOT}{self._quoted_url}{number}/"

    def add(self, row: str, at: str = "") -> list[WebPage]:
        """Returns the page that the row did not fit on, if any."""
        progress, size, full = self._progress, size_of(row), []
        if not progress["rows"] or size > progress["room"] or len(progress["rows"]) == ROWS_TO_A_PAGE:
            full = [self._page(has_newer=True)] if progress["rows"] else []
            self.spans.append({"first": at, "last": at})
            progress["older"] = self._latest_that_fit()
            progress["rows"], progress["room"] = [], MAX_BLOCK_BYTES
        progress["rows"].append(str(row))
        progress["room"] -= size
        progress["count"] += 1
        progress["spans"][-1]["last"] = at
        return full

    def fill(self, rows: Iterable[tuple[str, str]]) -> Iterator[WebPage]:
        """Adds the rest of its rows, each with its time. Yields the pages that they fill, and the last."""
        for row, at in rows:
            yield from self.add(row, at)
        yield from self.last_page()

    def last_page(self, always: bool = False) -> list[WebPage]:
        """Returns the newest numbered page. There is none while the owner's page can show every row."""
        return [self._page(has_newer=False)] if self.count and (always or not self.is_whole) else []

    def _latest_that_fit(self) -> list[str]:
        rows = (self._progress["older"] + self._progress["rows"])[-self.shown :]
        fitting = sum(size <= MAX_BLOCK_BYTES for size in accumulate(map(size_of, reversed(rows))))
        return rows[-max(fitting, 1) :]

    def _joined(self, rows: list[str]) -> Markup:
        return Markup("".join(reversed(rows) if self.layout.is_newest_first else rows))

    @property
    def latest(self) -> Markup:
        return self._joined(self._latest_that_fit())

    @property
    def is_whole(self) -> bool:
        return len(self._latest_that_fit()) == self.count

    def _page(self, has_newer: bool) -> WebPage:
        number = len(self.spans)
        return self.site.page(
            "archive.html",
            f"{self.url}{number}/",
            f"{self.title}, page {number}",
            archive=self,
            rows=Markup(_without_end_tags(self._joined(self._progress["rows"]))),
            number=number,
            has_newer=has_newer,
        )
