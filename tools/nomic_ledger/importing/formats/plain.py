"""Read a file of text, however it was saved."""

import re
import unicodedata
from math import inf
from pathlib import Path

from charset_normalizer import from_bytes

from nomic_ledger.importing.model import Findings, Unclear

MAX_SOURCE_BYTES = 5_000_000
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]  # what editors, Windows and spreadsheets write
_MOST_CHAOS = 0.2  # the library's measure of nonsense, which another alphabet gives when read as cp1252
# Soft hyphens, zero-width spaces, page breaks and the like, which word processors leave in text.
_INVISIBLE = re.compile("[\f\x1a\xad\u200b\u200e\u200f\u2060\ufeff]")
_WIDE_SPACE = re.compile("[\xa0\u2002-\u200a\u202f]")


def plain_text(file: Path, findings: Findings) -> str:
    """Returns a file's text, with a line feed for each line end."""
    if file.stat().st_size > MAX_SOURCE_BYTES:
        cause = f"The file is larger than {MAX_SOURCE_BYTES:,} bytes."
        raise Unclear(file, cause, "Take out what is neither a rule nor a player.")
    # The library's own choice takes some UTF-8 for cp1252, so take the first that fits.
    fitting = from_bytes(file.read_bytes(), cp_isolation=_ENCODINGS, threshold=inf)
    decoded = min(fitting, key=lambda each: _ENCODINGS.index(each.encoding), default=None)
    remedy = "Save it as plain text, Markdown or CSV, with the encoding UTF-8."
    is_garbled = decoded is not None and decoded.encoding == "cp1252" and decoded.chaos > _MOST_CHAOS
    if decoded is None or is_garbled or "\0" in str(decoded):
        raise Unclear(file, "The file is not text in an encoding that can be told.", remedy)
    text = re.sub("\r+\n|[\r\v\u2028\u2029]", "\n", str(decoded))
    if decoded.encoding == "cp1252" and (word := re.search(r"\w{0,20}[^\x00-\x7f]\w{0,20}", text)):
        cause = f'The file was read as Western European text, which gives "{word[0]}".'
        line = text.count("\n", 0, word.start()) + 1
        findings.notice(file, line, cause, "If that is wrong, save it as UTF-8.")
    return text


def without_invisibles(text: str) -> str:
    """Returns the text as a reader sees it: with plain spaces, composed accents and no invisible marks."""
    return unicodedata.normalize("NFC", _WIDE_SPACE.sub(" ", _INVISIBLE.sub("", text)))
