"""Notices that replace a page or a row that a bug kept from being made, so that the build can go on."""

from collections.abc import Callable
from typing import TypeVar, TypeVarTuple

from markupsafe import Markup

from nomic_ledger import unforeseen
from nomic_ledger.site.html.text import plain

Made = TypeVar("Made")
Arguments = TypeVarTuple("Arguments")


def apology(what: str) -> Markup:
    return Markup(
        f'<p class="notice danger">{plain(what)} could not be made, because of a bug in nomic-ledger. '
        "The game is not affected, and its ledger holds everything that would be shown here.</p>"
    )


class Failures:
    def __init__(self) -> None:
        self.has_any = False

    def report(self, error: Exception, what: str) -> None:
        unforeseen.report_caught(error, what)
        self.has_any = True

    def attempt(self, what: str, make: Callable[[*Arguments], Made], *arguments: *Arguments) -> Made | None:
        """Returns what `make` gives for the arguments, or None once its failure has been reported."""
        try:
            return make(*arguments)
        except Exception as error:
            self.report(error, what)
            return None
