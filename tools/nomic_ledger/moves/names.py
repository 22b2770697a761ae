"""Handles and slugs, which become folder names, parts of URLs and words in Markdown."""

import re
from functools import lru_cache

from nomic_ledger import letters
from nomic_ledger.moves.characters import has_invisible
from nomic_ledger.moves.limits import MAX_HANDLE_LENGTH, MAX_NAME_BYTES, MAX_SLUG_LENGTH

NAME_RULE = "starts with a letter or digit, and holds only letters, digits, `-`, `_` and `.`"
MAX_SLUG_WORDS = 6

# Windows cannot check out a folder named after a device, and the others are generated pages.
_RESERVED = re.compile(
    r"(?:con|prn|aux|nul|com[0-9]|lpt[0-9])(?:\..*)?|readme\.md|index\.(?:md|html)", re.IGNORECASE
)
# After punctuation an underscore could open emphasis in Markdown.
_BAD_PUNCTUATION = re.compile(r"^[-_.]|[-_.]_|\.\.|\.$")


def is_reserved(name: str) -> bool:
    return _RESERVED.fullmatch(name) is not None


def _is_letter_or_digit(character: str) -> bool:
    category = letters.category(character)
    return category[0] == "L" or category in ("Nd", "Mn", "Mc")


@lru_cache(maxsize=4096)
def _is_safe(name: str) -> bool:
    return (
        letters.is_alnum(name[:1])
        and all(character in "-_." or _is_letter_or_digit(character) for character in name)
        and not (has_invisible(name) or _BAD_PUNCTUATION.search(name) or is_reserved(name))
        and len(name.encode()) <= MAX_NAME_BYTES
    )


def clean_handle(text: str) -> str | None:
    """Returns the handle in lower case and without its `@`, or None if the text can be no handle."""
    if len(text) > MAX_NAME_BYTES:
        return None
    handle = letters.nfc(letters.lower(text.strip().removeprefix("@")))
    return handle if len(handle) <= MAX_HANDLE_LENGTH and _is_safe(handle) else None


def clean_slug(folder: str) -> str | None:
    """Returns the folder's name with its accents composed, or None if it can be no slug."""
    slug = letters.nfc(folder)
    return slug if len(slug) <= MAX_SLUG_LENGTH and _is_safe(slug) else None


def suggest_slug(text: str) -> str:
    words = "".join(c if _is_letter_or_digit(c) else " " for c in letters.lower(text[:60])).split()
    slug = clean_slug("-".join(words))
    return slug if slug and not letters.is_decimal(slug) and "@" not in text else "my-proposal"


def slug_from(title: str) -> str:
    words = re.findall(r"[^\W_]+", letters.masked(letters.lower(letters.nfc(title))))
    slug = "-".join(words[:MAX_SLUG_WORDS])[:60].rstrip("-")
    return slug if slug and not slug.isdigit() else f"proposal-{slug}".rstrip("-")
