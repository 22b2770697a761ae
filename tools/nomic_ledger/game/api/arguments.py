"""Check the arguments that rule code gives to the game's functions."""

from typing import Any

from nomic_ledger.game.state.limits import MAX_CHOICES, MAX_NOTE, MAX_WHOLE
from nomic_ledger.language import Function, Misuse, type_name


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
