"""The index that Material's search loads, kept small enough for a phone."""

from urllib.parse import quote

import orjson

from nomic_ledger.site.page import Attachment, Page
from nomic_ledger.site.text import plain

MAX_TITLE_BYTES = 3_000_000
MAX_TEXT_BYTES = 1_000_000
MAX_PROPOSAL_WORDS = 2_000  # characters
MAX_OTHER_WORDS = 20_000
CONFIG = {
    "lang": ["en"],
    "separator": r"[\s\-_*,:;.!?()\[\]“”·/]+|&(?:lt|gt|amp|quot|#x27);",
    "pipeline": ["stopWordFilter"],
    "fields": {"title": {"boost": 1000}, "text": {"boost": 1}},
}


class SearchIndex:
    """Rules, players and records come first, then proposals from the newest. The oldest keep only a title."""

    def __init__(self) -> None:
        self._proposals: list[tuple[str, str, str]] = []
        self._others: list[tuple[str, str, str]] = []

    def add(self, page: Page) -> None:
        if page.words is None:
            return
        if page.url.startswith("proposals/") and page.url != "proposals/":
            self._proposals.append((page.url, page.title, page.words[:MAX_PROPOSAL_WORDS]))
        else:
            self._others.append((page.url, page.title, page.words[:MAX_OTHER_WORDS]))

    def attachment(self) -> Attachment:
        documents, title_room, text_room = [], MAX_TITLE_BYTES, MAX_TEXT_BYTES
        for url, title, words in [*self._others, *reversed(self._proposals)]:
            # Material shows both as HTML.
            document = {"location": quote(url), "title": plain(title), "text": ""}
            if (title_room := title_room - len(orjson.dumps(document))) < 0:
                break
            if text_room > 0:
                # A result quotes only the paragraphs that match.
                paragraphs = (" ".join(paragraph.split()) for paragraph in words.split("\n\n"))
                document["text"] = "".join(f"<p>{plain(each)}</p>" for each in paragraphs if each)
                text_room -= len(orjson.dumps(document["text"]))
            documents.append(document)
        return Attachment("search/search_index.json", orjson.dumps({"config": CONFIG, "docs": documents}))
