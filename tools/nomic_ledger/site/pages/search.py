"""The index that Material's search loads, kept small enough for a phone.

static/scripts/search-worker.js mends the queries that are put to it.
"""

import re
import unicodedata
from collections.abc import Iterable
from urllib.parse import quote

import orjson

from nomic_ledger import letters
from nomic_ledger.site.html.page import Attachment, Findable
from nomic_ledger.site.html.text import plain

INDEX = "search/search_index.json"
MAX_TITLE_BYTES = 3_000_000
MAX_TEXT_BYTES = 1_000_000
MAX_PROPOSAL_CHARACTERS = 2_000
MAX_OTHER_CHARACTERS = 20_000
# Scripts that put no spaces between words: Thai to Tibetan, Myanmar, Khmer, kana and Han.
# Each of their characters is indexed as a word.
UNSPACED = r"[\u0e00-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff]"
PUNCTUATION = (
    r"[\s\-_*,:;.!?()\[\]{}#@+=|~^`'/·\u00ab\u00bb\u2010-\u2027\u3000-\u3011\uff01-\uff0f\uff1a-\uff1f]"
)
CONFIG = {
    "lang": ["en"],
    "separator": rf"{PUNCTUATION}+|&(?:lt|gt|amp|quot|#x27);|(?<={UNSPACED})(?=[^])|(?<=[^])(?={UNSPACED})",
    "pipeline": [],  # no word is too common to be somebody's name
    "fields": {
        "title": {"boost": 1000},
        "text": {"boost": 1},
        "bare_title": {"boost": 1000},
        "bare_text": {"boost": 1},
    },
}
ACCENT = re.compile("[\u0300-\u036f]")
UNACCENTED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "\u0131": "i", "ß": "ss", "æ": "ae", "œ": "oe"})


def _is_proposal(url: str) -> bool:
    return url.startswith("proposals/") and url != "proposals/"


def shortened(findable: Findable) -> tuple[str, str, str]:
    most = MAX_PROPOSAL_CHARACTERS if _is_proposal(findable.url) else MAX_OTHER_CHARACTERS
    return findable.url, findable.title, findable.words[:most]


def _without_accents(text: str) -> str:
    """Returns the words of a text that have accents, as they are typed with the accents left out."""
    if text.isascii():
        return ""
    bare = {
        word: letters.nfc(ACCENT.sub("", unicodedata.normalize("NFD", word)).translate(UNACCENTED))
        for word in letters.lower(letters.masked(text)).split()
    }
    return plain(" ".join(typed for word, typed in bare.items() if typed != word))


def _document(url: str, title: str, words: str) -> dict[str, str]:
    """Returns an entry of the index, as HTML. It has paragraphs, since a result quotes those that match."""
    paragraphs = (" ".join(paragraph.split()) for paragraph in letters.nfc(words).split("\n\n"))
    document = {
        "location": quote(url, safe="/#"),
        "title": plain(letters.nfc(title)),
        "text": "".join(f"<p>{plain(each)}</p>" for each in paragraphs if each),
    }
    bare = {"bare_title": _without_accents(title), "bare_text": _without_accents(words)}
    return document | {field: text for field, text in bare.items() if text}


def search_index(findable: Iterable[tuple[str, str, str]]) -> Attachment:
    """Returns the index. Past its limits, the oldest proposals and records lose their text, then go."""
    pages: list[Findable] = []
    proposals: list[Findable] = []
    places: list[Findable] = []  # Material needs a page to come before the places on it
    for url, title, words in findable:
        group = places if "#" in url else proposals if _is_proposal(url) else pages
        group.append(Findable(url, title, words))
    ages = [*enumerate(reversed(proposals)), *enumerate(reversed(places))]
    documents, title_room, text_room = [], MAX_TITLE_BYTES, MAX_TEXT_BYTES
    for url, title, words in [*pages, *(each for _, each in sorted(ages))]:
        document = _document(url, title, words if text_room > 0 else "")
        text_size = len(f"{document['text']}{document.get('bare_text', '')}".encode())
        text_room -= text_size
        title_room -= len(orjson.dumps(document)) - text_size
        if title_room < 0:
            break
        documents.append(document)
    return Attachment(INDEX, orjson.dumps({"config": CONFIG, "docs": documents}))
