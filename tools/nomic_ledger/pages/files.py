"""Hold the generated pages on disk to the ledger: write them, or say which are wrong."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from nomic_ledger.ledger.disk import write_whole
from nomic_ledger.ledger.intake import Progress, no_progress
from nomic_ledger.ledger.ledger import Ledger
from nomic_ledger.ledger.parallel import meanwhile
from nomic_ledger.ledger.scan import GENERATED, read_file
from nomic_ledger.moves import Problem, digest
from nomic_ledger.pages.repository import LEDGER_PAGE, Page, pages_of

MANY_PAGES = 500


def _on_disk(root: Path, digests: Mapping[str, str], path: str) -> str | None:
    """Where file names ignore case, the listing may have a page under another spelling."""
    if path not in digests and (root / path).is_file() and not (root / path).is_symlink():
        return digest(read_file(root, path) or b"")
    return digests.get(path)


def _rendered(
    ledger: Ledger, pages: list[Page], digests: Mapping[str, str], progress: Progress[Page], description: str
) -> Iterator[tuple[Page, tuple[str, bytes | None]]]:
    """Each page with its digest, and with its text if the one on disk differs."""

    def render(page: Page) -> tuple[str, bytes | None]:
        data = page.render().encode()
        page_digest = digest(data)
        return page_digest, None if page_digest == _on_disk(ledger.root, digests, page.path) else data

    is_long = len(pages) > MANY_PAGES
    half = len(pages) // 2 if is_long else len(pages)
    with meanwhile(lambda: list(map(render, pages[half:])), is_long) as second_half:
        later: list[tuple[str, bytes | None]] = []
        for index, page in enumerate(progress(pages, description)):
            later = second_half() if index == half else later
            yield page, render(page) if index < half else later[index - half]


def write_pages(
    ledger: Ledger, digests: Mapping[str, str], progress: Progress[Page] = no_progress
) -> list[str]:
    """Write each page that differs from the one on disk, given the digests of those. Returns their paths."""
    known, written = ledger.folded.pages, []
    stale = [
        page
        for page in pages_of(ledger)
        if page.made_from is None or known.get(page.path) != [page.made_from, digests.get(page.path)]
    ]
    ledger.folded.unsaved_work += sum(page.made_from is not None for page in stale)
    for path in _copied_pages(ledger, digests):
        (ledger.root / path).unlink()
    for page, (page_digest, data) in _rendered(ledger, stale, digests, progress, "Writing pages"):
        known[page.path] = [page.made_from or "", page_digest]
        if data is not None:
            with suppress(IsADirectoryError, NotADirectoryError, FileExistsError):  # the scan reports it
                write_whole(ledger.root, page.path, data)
                written.append(page.path)
    return written


def wrong_pages(
    ledger: Ledger, digests: Mapping[str, str], progress: Progress[Page] = no_progress
) -> list[Problem]:
    """Every generated page that is not as the ledger makes it."""
    problems = []
    for page, (_, data) in _rendered(ledger, list(pages_of(ledger)), digests, progress, "Checking pages"):
        if data is not None:
            found = _on_disk(ledger.root, digests, page.path)
            cause = (
                "This generated page is missing." if found is None else "This page differs from the ledger."
            )
            remedy = "Run `nomic tally` to restore it."
            if ledger.state["_forge"]:
                remedy = "The referee's next tally restores it."
            if page.path == LEDGER_PAGE:
                remedy = f"If git history shows no entry cut from the ledger's end: {remedy}"
            problems.append(Problem(page.path, 1, cause, remedy))
    return problems + false_pages(ledger, digests)


def false_pages(ledger: Ledger, digests: Mapping[str, str]) -> list[Problem]:
    """Files that pass for the page of a rule, a player or a proposal that the ledger does not have."""
    real = {f"rules/{number}.md" for number in (*ledger.index.rules, "README")}
    no_rule = "The ledger has no such rule, and only a proposal can enact one."
    copied = "This looks like a generated page, but the ledger has no such player or proposal."
    return [
        Problem(path, 1, no_rule, "Delete the file.")
        for path in sorted(path for path in digests if path.startswith("rules/") and path not in real)
        if path.lower().endswith(".md") and "/." not in path
    ] + [Problem(path, 1, copied, "A tally deletes it.") for path in _copied_pages(ledger, digests)]


def _copied_pages(ledger: Ledger, digests: Mapping[str, str]) -> list[str]:
    """Generated pages in the wrong place, as copying or renaming a folder leaves them."""
    real = {"players/README.md", "proposals/README.md"}
    real.update(f"{top}/{name}/README.md" for top in ("players", "proposals") for name in ledger.state[top])
    unknown = [path for path in sorted(digests.keys() - real) if not path.startswith("rules/")]
    if not unknown:
        return []
    # Where file names ignore case, players/Ada/README.md is the true players/ada/README.md.
    unlisted = [page for path in real - digests.keys() if (page := ledger.root / path).exists()]
    return [
        path
        for path in unknown
        if (read_file(ledger.root, path) or b"").startswith(GENERATED)
        and not any(map((ledger.root / path).samefile, unlisted))
    ]
