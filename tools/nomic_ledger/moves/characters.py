"""Bytes and characters: a file's digest, its fences, and the characters that a reader cannot see."""

import hashlib
import re
from codecs import BOM_UTF8

from nomic_ledger.moves.limits import MAX_TEXT_BYTES

FENCE = re.compile(r"\s*-{3,}\s*|-*[\u2013\u2014][-\u2013\u2014]*\s*")  # phones turn `---` into a dash

# Fixed lists, so that every Python gives the same answer.
_NEVER_SHOWN = (
    r"\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u200b\u200e\u200f"
    r"\u2028-\u202e\u2060-\u206f\u3164\ud800-\udfff\ufeff\uffa0\ufff0-\ufffb\ufffe\uffff"
    r"\U0001bca0-\U0001bca3\U0001d173-\U0001d17a\U000e0000-\U000e00ff\U000e01f0-\U000e0fff"
)
_JOINERS = r"\u180b-\u180f\u200c\u200d\ufe00-\ufe0f\U000e0100-\U000e01ef"

_SUSPECT = re.compile(rf"[\r{_NEVER_SHOWN}{_JOINERS}]")
# Left for `re` to compile on first use, which takes milliseconds and which most runs never reach.
_HIDDEN = (
    # The flags of England, Scotland and Wales are spelled with tag characters.
    r"(?P<flag>\U0001f3f4[\U000e0030-\U000e0039\U000e0061-\U000e007a]{3,7}\U000e007f)"
    rf"|[{_NEVER_SHOWN}]|\r(?!\n)"
    # No script or emoji needs a joiner in the midst of ASCII, or a long run of them.
    rf"|(?<![^\x00-\x7f])[{_JOINERS}]{{1,3}}(?![^\x00-\x7f])|[{_JOINERS}]{{4,}}"
)


def hidden_character(text: str) -> str | None:
    """Returns the first hidden or direction-changing character, as "U+202E"."""
    if has_invisible(text):
        for match in re.finditer(_HIDDEN, text):
            if not match["flag"]:
                return f"U+{ord(match[0][0]):04X}"
    return None


def has_invisible(text: str) -> bool:
    """Returns whether any character takes no room, even a joiner that running text may hold."""
    return _SUSPECT.search(text) is not None


def reveal(text: str) -> str:
    """Returns the text with a replacement mark for each hidden character."""
    return re.sub(_HIDDEN, lambda match: match["flag"] or "\ufffd", text) if has_invisible(text) else text


def canonical(data: bytes) -> bytes:
    """Returns the file with no byte-order mark, and with a line feed for each line end."""
    return data.removeprefix(BOM_UTF8).replace(b"\r\n", b"\n").replace(b"\r", b"\n")


def digest(data: bytes) -> str:
    """Returns what the ledger knows a file by. This must never change.

    An oversized file is cut after its line ends are converted, so it too has one digest everywhere.
    """
    return hashlib.sha256(canonical(data)[: MAX_TEXT_BYTES + 1]).hexdigest()[:32]
