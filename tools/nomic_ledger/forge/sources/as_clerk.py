"""`/as HANDLE`, with which a clerk begins another player's move. A link to its source may follow."""

import re
from dataclasses import replace
from typing import NamedTuple

from nomic_ledger.forge.sources.commands import Command, Draft, Slip
from nomic_ledger.game.state.errors import quoted
from nomic_ledger.ledger.receipts import SOURCE
from nomic_ledger.moves import clean_handle

START = re.compile(r"/as[ \t]+@?([^\s/:]+):?(?:\s+<?(https?://[^\s<>]+)>?)?(?:\s+|$)", re.IGNORECASE)
EXAMPLE = "/as HANDLE /vote for"


class Prefix(NamedTuple):
    handle: str  # as written
    source: str

    def __str__(self) -> str:
        return f"/as {self.handle} {self.source}".rstrip()

    def applied_to(self, command: Command | None) -> Command:
        """The command as that player's."""
        if isinstance(command, Slip):
            example = command.example and f"{self} {command.example}"
            return Slip(command.cause, example, f"{self} {command.line}".rstrip())
        line = f"{self} {command.line or ''}".rstrip() if command else str(self)
        handle = clean_handle(self.handle)
        if not isinstance(command, Draft) or handle is None:
            return Slip(
                "/as takes a player's handle, a link if you like, and then their move.", EXAMPLE, line
            )
        if self.source and not SOURCE.fullmatch(self.source):
            return Slip("The link is over 500 characters long, or has one that no address has.", "", line)
        stated, text = command.read().player, command.text
        if stated not in (None, handle):
            return Slip(f"This is a move by {quoted(str(stated))}, and /as names {handle}.", "", line)
        if stated is None:
            opening, _, rest = text.partition("\n") if text.startswith("---") else ("", "", text)
            text = f"{opening}\nplayer: {handle}\n{rest}".lstrip()
        return replace(command, text=text, line=command.line and line, is_entered=True, source=self.source)


def split_prefix(text: str) -> tuple[Prefix | None, str]:
    match = START.match(text)
    return (Prefix(match[1], match[2] or ""), text[match.end() :]) if match else (None, text)
