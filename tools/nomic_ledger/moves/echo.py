"""Quoting a player's text in a problem. Problems are published, and e-mail addresses are private."""

import re

from nomic_ledger.moves.characters import reveal

_LONGEST = 200
_PRIVATE_KEY = re.compile(
    r"""mail[\w -]{0,30}["'\u201d\u2019]?\s*[:=\uff1a]|^[\s-]*(?:e[-_ ]?)?mail\w*\b""", re.IGNORECASE
)
_ADDRESS = re.compile(r"""[^\s:=,(\[{"'\u201c\u2018]["']?[@\uff20]\S""")


def has_private_key(text: str) -> bool:
    return _PRIVATE_KEY.search(text) is not None


def echo(text: str) -> str:
    """One short line in backticks, less any address and the value of any key like `email`."""
    words = text[: _LONGEST + 1].replace("\n", " ").replace("\t", " ").split(" ")
    if len(text) > _LONGEST:
        words[-1] = "…"  # half a word could be half an address
    shown = " ".join("…" if _ADDRESS.search(word) else word for word in words)
    if (private := _PRIVATE_KEY.search(shown)) and shown[private.end() :].strip(": "):
        shown = shown[: private.end()].rstrip(": ") + ": …"
    shown = reveal(shown)
    return f"`` {shown} ``" if "`" in shown else f"`{shown}`"
