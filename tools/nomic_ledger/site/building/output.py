"""Writes the parts of the site, keeps those that have not changed, and survives those that fail."""

from collections.abc import Callable, Iterable
from typing import TypedDict

from nomic_ledger.site.building.second_core import make_each
from nomic_ledger.site.folder import Folder
from nomic_ledger.site.html.failures import apology
from nomic_ledger.site.html.page import Attachment, Findable, Item, SitePart, WebPage, finished
from nomic_ledger.site.html.text import plain
from nomic_ledger.site.html.view import Site
from nomic_ledger.site.pages.search import shortened

Frame = Callable[[WebPage], str]  # puts a page in the theme, and gives the whole of its file


class WrittenPart(TypedDict):
    """The files and the search entries that one part of the site produced."""

    stamp: str | None
    files: dict[str, str]  # path -> digest
    findable: list[tuple[str, str, str]]  # each `Findable`, as JSON can hold it


def nothing_written(stamp: str | None = None) -> WrittenPart:
    return {"stamp": stamp, "files": {}, "findable": []}


class Output:
    def __init__(self, site: Site, folder: Folder, frame: Frame, last: dict[str, WrittenPart]) -> None:
        self.site, self.folder, self.frame = site, folder, frame
        self.last = last  # the parts of the last build, by address
        self.parts: dict[str, WrittenPart] = {}

    def write(self, *parts: SitePart) -> None:
        """Keeps the parts whose stamps and files are as the last build left them, and makes the others."""
        stale = []
        for part in parts:
            old = self.last.get(part.url)
            if part.stamp and old and old["stamp"] == part.stamp and self.folder.keep(old["files"]):
                self.parts[part.url] = old
            else:
                stale.append(part)
        made = make_each(self.site, self._make, stale)
        for part, written in zip(stale, made, strict=True):
            self.parts[part.url] = written
            self.folder.paths.update(written["files"])  # another process may have written them

    def _make(self, part: SitePart) -> WrittenPart:
        written = nothing_written(part.stamp)
        try:
            self.add(part.make(), written)
        except OSError:
            raise  # a full disk is no fault of one page
        except Exception as error:
            self.site.failures.report(error, f"Making /{part.url} on the site")
            if not part.url or part.url.endswith("/"):  # a file for programs is left out instead
                html = f"<h1>{plain(part.title)}</h1>{apology('This page')}"
                self.add([WebPage(part.url, part.title, html)], written)
        return written

    def add(self, items: Iterable[Item], written: WrittenPart) -> None:
        files = written["files"]
        for item in items:
            if isinstance(item, Findable):
                written["findable"].append(shortened(item))
            elif isinstance(item, Attachment):
                files[item.url] = self.folder.write(item.url, item.data)
            else:
                for page in finished(item):
                    path = f"{page.url}index.html"
                    files[path] = self.folder.write(path, self.frame(page).encode())
                    if page.words is not None:
                        written["findable"].append(shortened(Findable(page.url, page.title, page.words)))
