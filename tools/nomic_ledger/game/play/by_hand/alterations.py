"""Note what an act did to hand-kept values, and work out the changes that would take it back."""

from collections.abc import Iterator

from nomic_ledger.game.core import Game
from nomic_ledger.game.model.state import Alteration, Change, Stored
from nomic_ledger.game.play.by_hand.kept_values import KeptValue, change_of
from nomic_ledger.game.state.errors import Refusal
from nomic_ledger.game.state.store import clone
from nomic_ledger.game.state.values import as_number, is_table, to_raw
from nomic_ledger.moves import Raw


def held_now(game: Game, values: list[KeptValue]) -> dict[KeptValue, Stored]:
    return {value: clone(game.store.get(value.path)) for value in values}


def alterations_since(game: Game, before: dict[KeptValue, Stored]) -> list[Alteration]:
    """Returns how some values differ from what `held_now` gave, entry by entry."""
    return [
        alteration
        for value, held in before.items()
        for alteration in _differences(value.path, held, game.store.get(value.path))
    ]


def _differences(path: list[str], before: Stored, after: Stored) -> Iterator[Alteration]:
    if is_table(before) and is_table(after):
        for key in {**before, **after}:
            yield from _differences([*path, key], before.get(key), after.get(key))
    elif before != after:
        yield Alteration(path=path, before=before, after=clone(after))


def reversal_of(game: Game, alteration: Alteration) -> Change:
    """Returns the change that takes an alteration back.

    A number gives back what it gained, whatever has happened to it since. Anything else is restored.
    """
    path, before, after = alteration["path"], alteration["before"], alteration["after"]
    whose, keys = (path[1], path[2:]) if path[0] == "players" else (None, path[1:])
    old, new = (0 if each is None else as_number(each) for each in (before, after))
    is_amount = old is not None and new is not None and (len(keys) < 3 or None not in (before, after))
    if not is_amount and game.store.find(path) != after:
        cause = f"{' '.join(keys)} has changed again since that act, so it cannot be put back."
        raise Refusal(cause, "Send an act that sets it right.", "act")
    raw: Raw = str((old or 0) - (new or 0)) if is_amount else to_raw(before)
    for key in reversed(keys[1:]):
        raw = {key: raw}
    return change_of(whose, "add" if is_amount else "set", {keys[0]: raw})
