"""Check the arguments that rule code gives to the game's functions."""

from typing import Any

from nomic_ledger import letters
from nomic_ledger.game.core import Game
from nomic_ledger.game.model.state import Owner
from nomic_ledger.game.rules.names import check_field_name
from nomic_ledger.game.state.errors import Unfit, quoted
from nomic_ledger.game.state.limits import MAX_CHOICES, MAX_NOTE, MAX_WHOLE
from nomic_ledger.game.state.lookups import slug_of
from nomic_ledger.game.state.times import moment_of
from nomic_ledger.game.state.values import stored_key
from nomic_ledger.language import Function, Misuse, text_of, type_name


def text_argument(value: Any, what: str) -> str:
    if not isinstance(value, str):
        raise Misuse(f"{what} must be text, not {type_name(value)}.")
    if len(value) > MAX_NOTE:
        raise Misuse(f"{what} is at most {MAX_NOTE:,} characters long.")
    return value


def whole_argument(value: Any, what: str) -> int:
    if type(value) is not int or abs(value) > MAX_WHOLE // 2:
        raise Misuse(f"{what} must be a whole number of ordinary size.")
    return value


def words_argument(words: Any, what: str) -> tuple[str, ...]:
    if not isinstance(words, list | tuple) or len(words) > MAX_CHOICES:
        raise Misuse(f"{what} must be a list of at most {MAX_CHOICES} words.")
    return tuple(text_argument(word, "Each choice") for word in words)


def function_argument(value: Any, taker: str) -> Function:
    if not isinstance(value, Function) or value.code.required:
        raise Misuse(f"{taker} takes a function that needs no arguments.")
    return value


def owner_argument(owner: Any, name: Any) -> Owner:
    """Returns the owner that rule code gave, if it can have a field of this name."""
    return check_field_name(owner, text_argument(name, "A field's name"))


def time_argument(game: Game, time: Any) -> str:
    """Returns the time that rule code gave, or now if it gave none."""
    if time is None:
        return game.now
    moment_of(time)
    return str(time)


def handle_argument(game: Game, player: Any) -> str:
    """Returns the handle of the player that rule code gave, who may have left the game."""
    handle = letters.lower(stored_key(player))
    if handle not in game.state["players"]:
        raise Unfit(f"There is no player {quoted(handle)}.")
    return handle


def slug_argument(game: Game, proposal: Any) -> str:
    """Returns the slug of a proposal to act on, and charges for a pass through the deadlines."""
    game.meter.charge(len(game.state["_deadlines"]))
    return slug_of(game.state, stored_key(proposal))


def sentence(game: Game, value: Any, limit: int = MAX_NOTE) -> str:
    """Returns a value as one line of text, cut to a limit, and charges for it."""
    text = text_of(value, game.meter)
    text = text if len(text) <= limit else text[:limit] + "…"
    game.meter.charge(len(text))
    return " ".join(text.split())
