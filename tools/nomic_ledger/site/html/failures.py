"""Notices that replace a page or a row that a bug kept from being made, so that the build can go on."""

from collections.abc import Callable
from typing import TypeVar

from markupsafe import Markup

from nomic_ledger import unforeseen
from nomic_ledger.site.html.page import SitePart, WebPage
from nomic_ledger.site.html.text import plain

Made = TypeVar("Made")


def apology(what: str) -> Markup:
    return Markup(
        f'<p class="notice danger">{plain(what)} could not be made, because of a bug in nomic-ledger. '
        "The game is not affected, and its ledger holds everything that would be shown here.</p>"
    )


class Failures:
    def __init__(self) -> None:
        self.count = 0

    def report(self, error: Exception, what: str) -> None:
        unforeseen.report_caught(error, what)
        self.count += 1

    def attempt(self, what: str, make: Callable[[], Made]) -> Made | None:
        """What `make` gives, or None once its failure has been reported."""
        try:
            return make()
        except Exception as error:
            self.report(error, what)
            return None

    def page(self, error: Exception, part: SitePart) -> list[WebPage]:
        """The page that stands in for a part. A file for programs is left out instead."""
        self.report(error, f"Making /{part.url} on the site")
        if part.url and not part.url.endswith("/"):
            return []
        return [WebPage(part.url, part.title, f"<h1>{plain(part.title)}</h1>{apology('This page')}")]
