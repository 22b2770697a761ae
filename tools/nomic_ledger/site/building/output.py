"""Writes the parts of the site, keeps those that have not changed, and survives those that fail."""

from collections.abc import Callable, Iterable
from typing import TypedDict

from nomic_ledger.site.folder import Folder, digest_of
from nomic_ledger.site.html.failures import Failures
from nomic_ledger.site.html.page import Attachment, Findable, Item, SitePart, WebPage, finished
from nomic_ledger.site.pages.search import shortened


class WrittenPart(TypedDict):
    """The files and the search entries that one part of the site produced."""

    stamp: str | None
    files: dict[str, str]  # path -> digest
    findable: list[tuple[str, str, str]]  # each `Findable`, as JSON can hold it


def nothing_written(stamp: str | None = None) -> WrittenPart:
    return {"stamp": stamp, "files": {}, "findable": []}


class Output:
    def __init__(
        self,
        folder: Folder,
        frame: Callable[[WebPage], str],
        failures: Failures,
        before: dict[str, WrittenPart],
    ) -> None:
        self.folder, self.frame, self.failures = folder, frame, failures
        self.before = before  # the parts of the last build, by address
        self.parts: dict[str, WrittenPart] = {}

    def write(self, part: SitePart) -> None:
        old = self.before.get(part.url)
        if part.stamp and old and old["stamp"] == part.stamp and self.folder.keep(old["files"]):
            self.parts[part.url] = old
            return
        written = self.parts[part.url] = nothing_written(part.stamp)
        try:
            self.add(part.make(), written)
        except OSError:
            raise  # a full disk is no fault of one page
        except Exception as error:
            self.add(self.failures.page(error, part), written)

    def add(self, items: Iterable[Item], written: WrittenPart) -> None:
        for item in items:
            if isinstance(item, Findable):
                written["findable"].append(shortened(item))
            elif isinstance(item, Attachment):
                self._file(item.url, item.data, written)
            else:
                for page in finished(item):
                    self._file(f"{page.url}index.html", self.frame(page).encode(), written)
                    if page.words is not None:
                        written["findable"].append(shortened(Findable(page.url, page.title, page.words)))

    def _file(self, path: str, data: bytes, written: WrittenPart) -> None:
        self.folder.write(path, data)
        if written["stamp"]:
            written["files"][path] = digest_of(data)
