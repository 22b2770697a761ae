"""The game as it stood just before each of some proposals was decided."""

from collections.abc import Collection, Iterator

from nomic_ledger.game.core import Game
from nomic_ledger.game.model.effects import Effect, had_value, old_value_of, op_of, path_of
from nomic_ledger.game.model.entries import Entry
from nomic_ledger.game.model.state import State
from nomic_ledger.game.state.store import clone, fold
from nomic_ledger.game.steps import open_game


def before_deciding(state: State, entries: list[Entry], slugs: Collection[str]) -> Iterator[tuple[str, Game]]:
    """Yields each game, by undoing the last entries on one copy of the state. Each lasts until the next."""
    waiting = set(slugs)
    state = clone(state) if waiting else state
    for back, entry in enumerate(reversed(entries)):
        if not waiting or entry["n"] != entries[-1]["n"] - back:
            return
        fold(state, map(_opposite, reversed(entry["effects"])))
        for slug in sorted(waiting & state["_undecided"].keys()):
            waiting.remove(slug)
            yield slug, open_game(state, entry["at"])


def _opposite(effect: Effect) -> Effect:
    op, path = op_of(effect), path_of(effect)
    if op == "note":
        return effect
    if not had_value(effect):
        return ["del", path]
    return ["add" if op == "del" and type(path[-1]) is int else "set", path, old_value_of(effect)]
