"""A list that grows for as long as the game lasts, cut into pages whose addresses never change."""

from collections import deque
from dataclasses import dataclass
from itertools import accumulate
from urllib.parse import quote

from markupsafe import Markup

from nomic_ledger.site.page import MAX_BLOCK_BYTES, ROOT, Page, size_of
from nomic_ledger.site.view import Site

ROWS_TO_A_PAGE = 500


@dataclass
class Span:
    url: str
    first: str  # the times of its oldest and newest rows
    last: str


class Archive:
    """Rows go in oldest first, and each page shows its newest first.

    The page that owns the list shows `latest`, and links to `spans` if there is more.
    """

    def __init__(self, site: Site, home: str, name: str, title: str, layout: str, shown: int = 50) -> None:
        self.site, self.title, self.layout = site, title, layout
        self.home = home  # the address of the page that owns the list
        self.url = f"{home}{name}/" if name else home
        self.count = 0
        self.spans: list[Span] = []
        self._latest: deque[str] = deque(maxlen=shown)
        self._rows: list[str] = []
        self._room = 0

    def add(self, row: str, at: str) -> list[Page]:
        """Returns the page that the row did not fit on, if any."""
        size, full = size_of(row), []
        if not self._rows or size > self._room or len(self._rows) == ROWS_TO_A_PAGE:
            full = [self._page(has_newer=True)] if self._rows else []
            self.spans.append(Span(f"{ROOT}{quote(self.url)}{len(self.spans) + 1}/", at, at))
            self._rows, self._room = [], MAX_BLOCK_BYTES
        self._rows.append(row)
        self._latest.append(row)
        self._room -= size
        self.count += 1
        self.spans[-1].last = at
        return full

    def close(self, always: bool = False) -> list[Page]:
        """The last page, unless the owner's page shows every row."""
        return [self._page(has_newer=False)] if self._rows and (always or not self.is_whole) else []

    def _latest_that_fit(self) -> list[str]:
        sizes = accumulate(map(size_of, reversed(self._latest)))
        return list(reversed(self._latest))[: max(sum(size <= MAX_BLOCK_BYTES for size in sizes), 1)]

    @property
    def latest(self) -> Markup:
        return Markup("".join(self._latest_that_fit()))

    @property
    def is_whole(self) -> bool:
        return len(self._latest_that_fit()) == self.count

    def _page(self, has_newer: bool) -> Page:
        number = len(self.spans)
        return self.site.page(
            "archive.html",
            f"{self.url}{number}/",
            f"{self.title}, page {number}",
            archive=self,
            rows=Markup("".join(reversed(self._rows))),
            number=number,
            has_newer=has_newer,
        )
