"""Keep what a game's forms call private out of the files and the replies that the referee writes."""

import re
from difflib import get_close_matches

from nomic_ledger.forge.commands.lines import value_spans
from nomic_ledger.game.core import Game
from nomic_ledger.game.play.forms import PRIVATE
from nomic_ledger.moves import Raw

EMAIL_ADDRESS = re.compile(r"[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,8}")


def without_private(fields: dict[str, Raw], keys: set[str]) -> dict[str, Raw]:
    """Returns a move's fields with a mark in place of each private value."""
    public = {key: PRIVATE if key in keys and value else value for key, value in fields.items()}
    if isinstance(votes := fields.get("votes"), dict):
        public["votes"] = {
            name: without_private(vote, keys) if isinstance(vote, dict) else vote
            for name, vote in votes.items()
        }
    return public


def private_values(game: Game, sent: str) -> dict[str, str]:
    """Returns each value that a post gives for a private key, even misspelt, with a word to show instead."""
    keys, found = list(game.book.private_keys()), {}
    for line in sent.splitlines() if keys else ():
        pairs = [(key, line[start:end]) for key, start, end in value_spans(line)]
        name, _, rest = line.partition(":")
        for written, value in [*pairs, (name.strip().lower(), rest)]:
            if (meant := get_close_matches(written[:60], keys, 1, 0.75)) and len(value.strip()) > 2:
                found[value.strip().strip("\"'“”.")] = meant[0].upper()
    return found


def masked(words: str, values: dict[str, str]) -> str:
    """Returns words for a reply, with those values and any e-mail address replaced."""
    for value in sorted(filter(None, values), key=len, reverse=True):
        words = words.replace(value, values[value])
    return EMAIL_ADDRESS.sub("EMAIL", words)
