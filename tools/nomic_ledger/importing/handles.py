"""Make a handle of a player's name as a roster has it."""

import re
import unicodedata

from nomic_ledger.importing.columns import says_idle
from nomic_ledger.importing.contacts import LEFT_OUT
from nomic_ledger.moves import clean_handle

_REMARK = re.compile(r"[(\[<]([^()\[\]<>]*)[)\]>]")
_EMOJI_CODE = re.compile(r":[a-z0-9_+-]+:")


def handle_of(name: str) -> str | None:
    """Returns `ada-lovelace` for `Ada Lovelace`. Emoji, signs and a remark in brackets are left out."""
    if handle := clean_handle(name):
        return handle
    bare = _EMOJI_CODE.sub(" ", _REMARK.sub(" ", name.replace(LEFT_OUT, "")))
    letters = (c if c in "_-" or _is_in_a_word(c) else " " for c in re.sub("['\u2019]", "", bare))
    words = "".join(letters).split()
    if not words:  # the name is only emoji
        words = " ".join(unicodedata.name(c, "") for c in bare if unicodedata.category(c) == "So").split()
    return clean_handle(re.sub("[-_]{2,}", "-", "-".join(words)).strip("-_"))


def _is_in_a_word(character: str) -> bool:
    is_emoji_selector = "\ufe00" <= character <= "\ufe0f"
    return (unicodedata.category(character) in ("Mn", "Mc") and not is_emoji_selector) or character.isalnum()


def is_marked_idle(name: str) -> bool:
    """Returns whether the name is struck out, or has a remark such as `(idle)`."""
    return name.startswith("~~") or any(map(says_idle, _REMARK.findall(name)))
