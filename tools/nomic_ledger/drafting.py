"""Write a move file from what the rules declare, under a name that no other player's move can have."""

import re
from itertools import count
from pathlib import Path
from unicodedata import normalize

from nomic_ledger.game.errors import Unfit
from nomic_ledger.game.kinds import slug_of
from nomic_ledger.ledger.ledger import Ledger
from nomic_ledger.moves import Raw

MAX_SLUG_WORDS = 6


def slug_from(title: str) -> str:
    words = re.findall(r"[^\W_]+", normalize("NFC", title).lower())
    slug = "-".join(words[:MAX_SLUG_WORDS])[:60].rstrip("-")
    return slug if slug and not slug.isdigit() else f"proposal-{slug}".rstrip("-")


def fresh_path(
    ledger: Ledger, handle: str, kind: str, fields: dict[str, Raw], slug: str | None = None
) -> str:
    """Where the move's file goes. For a vote, this takes `proposal` out of the fields."""
    if kind == "propose":
        stem = slug or slug_from(str(fields.get("title", "")))
        names = (f"proposals/{stem}{f'-{n}' if n > 1 else ''}/proposal.md" for n in count(1))
        return next(name for name in names if slug or _is_free(ledger, name))
    if kind == "vote":
        folder = f"proposals/{_folder_of(ledger, str(fields.pop('proposal', '')))}/votes"
        names = (f"{folder}/{handle}{f'--{n}' if n > 1 else ''}.md" for n in count(1))
    else:
        names = (f"players/{handle}/{kind}{f'-{n}' if n > 1 else ''}.md" for n in count(1))
    return next(name for name in names if _is_free(ledger, name))


def _is_free(ledger: Ledger, path: str) -> bool:
    return path not in ledger.index.files and not (ledger.root / path).exists()


def _folder_of(ledger: Ledger, proposal: str) -> str:
    try:
        return slug_of(ledger.state, proposal)
    except Unfit:
        return slug_from(proposal) if not proposal.isdigit() else proposal  # judging it says what is wrong


def save_new(root: Path, path: str, text: str) -> None:
    (root / path).parent.mkdir(parents=True, exist_ok=True)
    with (root / path).open("xb") as file:
        file.write(text.encode())
