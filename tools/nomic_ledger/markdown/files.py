"""Write the generated pages, render them in memory for a check, or list those that differ on disk."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from nomic_ledger import unforeseen
from nomic_ledger.ledger.disk import write_whole
from nomic_ledger.ledger.ledger import Ledger
from nomic_ledger.ledger.parallel import in_batches
from nomic_ledger.ledger.progress import Progress, no_progress
from nomic_ledger.ledger.scan import GENERATED, Listing
from nomic_ledger.markdown.pages import LEDGER_PAGE, MarkdownPage, pages_of
from nomic_ledger.moves import Problem
from nomic_ledger.moves.characters import canonical

MANY_PAGES = 500
CACHE_NAME = "pages"
# It names no error, so that it is the same page on every machine.
STAND_IN = GENERATED + (
    b" by `nomic tally`. -->\n# This page could not be made\n\n"
    b"That is a fault in nomic-ledger. The ledger is whole, and the game goes on: `nomic state` shows it.\n"
)


class Rendered(NamedTuple):
    digest: str
    data: bytes | None  # None if the page on disk is the same
    has_failed: bool


@dataclass
class PageChanges:
    written: list[str] = field(default_factory=list)
    deleted: list[str] = field(default_factory=list)
    notices: list[Problem] = field(default_factory=list)  # of the pages that could not be made or written


def _pages(ledger: Ledger, cached: bool = True) -> list[MarkdownPage]:
    """Returns every page. If they cannot be listed, it returns only the ledger's page, as an apology."""
    try:
        return list(pages_of(ledger, cached))
    except Exception as error:
        unforeseen.report_caught(error, "Listing the pages")
        return [MarkdownPage(LEDGER_PAGE, ledger.journal.head, STAND_IN.decode)]


def _text_of(page: MarkdownPage) -> bytes:
    try:
        return canonical(page.render().encode())
    except Exception as error:
        unforeseen.report_caught(error, f"Making the page {page.path}")
        return STAND_IN


def _cannot_be_made(path: str) -> Problem:
    cause = "This page cannot be made, and says so instead. The ledger is not affected."
    return Problem(path, 1, cause, "Report it as a bug in nomic-ledger.")


def _render_all(pages: list[MarkdownPage], listing: Listing) -> Iterator[Rendered]:
    def render(page: MarkdownPage) -> Rendered:
        data = _text_of(page)
        digest = listing.digest_of_page(data)
        return Rendered(digest, None if digest == listing.page_at(page.path) else data, data == STAND_IN)

    for rendered in in_batches(lambda batch: list(map(render, batch)), pages, len(pages) > MANY_PAGES):
        yield from rendered


def write_pages(ledger: Ledger, listing: Listing, progress: Progress = no_progress) -> PageChanges:
    """Writes each page that differs from the listed one. Only those whose stamps have changed are made."""
    known: dict[str, list[str]] = ledger.recall(CACHE_NAME) or {}  # a page -> its stamp and its digest
    changes = PageChanges(deleted=_copied_pages(ledger, listing))
    for path in changes.deleted:
        (ledger.root / path).unlink(missing_ok=True)
    stale = [
        page for page in _pages(ledger) if known.get(page.path) != [page.stamp, listing.page_at(page.path)]
    ]
    for page, rendered in zip(progress(stale, "Writing pages"), _render_all(stale, listing), strict=True):
        if rendered.has_failed:  # so it is tried, and reported, by every tally
            changes.notices.append(_cannot_be_made(page.path))
        else:
            known[page.path] = [page.stamp, rendered.digest]
        if rendered.data is None:
            continue
        try:
            write_whole(ledger.root, page.path, rendered.data)
            changes.written.append(page.path)
        except OSError as error:
            cause = f"This page could not be written: {error.strerror}."
            changes.notices.append(Problem(page.path, 1, cause, "Mend that, and tally again."))
    if stale:
        ledger.remember(CACHE_NAME, known)
    return changes


def page_stamps(ledger: Ledger) -> dict[str, str]:
    """Returns each page's stamp. `try_pages` compares these with the stamps after some previewed moves."""
    return {page.path: page.stamp for page in _pages(ledger)}


def try_pages(ledger: Ledger, stamps_before: Mapping[str, str]) -> list[Problem]:
    """Makes, in memory, the pages that a tally would write after these moves. Returns those that fail."""
    changed = (page for page in _pages(ledger) if page.stamp != stamps_before.get(page.path))
    return [_cannot_be_made(page.path) for page in changed if _text_of(page) == STAND_IN]


def wrong_pages(
    ledger: Ledger, listing: Listing, progress: Progress = no_progress
) -> tuple[list[Problem], list[Problem]]:
    """Returns the pages that are not as the ledger makes them, and those that cannot be made."""
    pages, wrong, failed = _pages(ledger, cached=False), [], []
    for page, rendered in zip(progress(pages, "Checking pages"), _render_all(pages, listing), strict=True):
        if rendered.has_failed:
            failed.append(_cannot_be_made(page.path))
        if rendered.data is not None:
            wrong.append(_differs(ledger, page.path, is_missing=listing.page_at(page.path) is None))
    return wrong + false_pages(ledger, listing), failed


def _differs(ledger: Ledger, path: str, is_missing: bool) -> Problem:
    cause = "This generated page is missing." if is_missing else "This page differs from the ledger."
    remedy = "Run `nomic tally` to restore it."
    if ledger.state["_forge"]:
        remedy = "The referee's next tally restores it."
    if path == LEDGER_PAGE:
        remedy = f"If git history shows no entry cut from the ledger's end: {remedy}"
    return Problem(path, 1, cause, remedy)


def false_pages(ledger: Ledger, listing: Listing) -> list[Problem]:
    """Returns the files that pass for the page of a rule, player or proposal that the ledger lacks."""
    real = {f"rules/{number}.md" for number in (*ledger.index.rules, "README")}
    no_rule = "The ledger has no such rule, and only a proposal can enact one."
    copied = "This looks like a generated page, but the ledger has no such player or proposal."
    return [
        Problem(path, 1, no_rule, "Delete the file.")
        for path in sorted(path for path in listing.pages if path.startswith("rules/") and path not in real)
        if path.lower().endswith(".md") and "/." not in path
    ] + [Problem(path, 1, copied, "A tally deletes it.") for path in _copied_pages(ledger, listing)]


def _copied_pages(ledger: Ledger, listing: Listing) -> list[str]:
    """Returns generated pages in the wrong place, as copying or renaming a folder leaves them."""
    real = {"players/README.md", "proposals/README.md", LEDGER_PAGE}
    real.update(f"players/{handle}/README.md" for handle in ledger.state["players"])
    real.update(f"proposals/{slug}/README.md" for slug in ledger.state["proposals"])
    copied = [
        path
        for path in sorted(listing.pages.keys() - real)
        if not path.startswith("rules/") and (ledger.read_file(path) or b"").startswith(GENERATED)
    ]
    if not copied or (root := listing.root) is None:
        return copied
    # Where file names ignore case, players/Ada/README.md is the true players/ada/README.md.
    unlisted = [root / path for path in real - listing.pages.keys() if (root / path).exists()]
    return [path for path in copied if not any(map((root / path).samefile, unlisted))]
