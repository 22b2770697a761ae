"""Run the standing rules, which hold at all times."""

from collections.abc import Collection

from nomic_ledger.game.core import Game
from nomic_ledger.game.play.calling import Objection, fault_in, react, uphold
from nomic_ledger.game.rules.rulebook import Handler
from nomic_ledger.game.state.limits import MAX_SETTLE_ROUNDS


def settle(game: Game, everything: bool = False) -> None:
    """Runs the standing rules that watch what changed, in order, until nothing changes."""
    if game.step.settling:
        return
    if not everything and game.book.watchers.keys().isdisjoint(game.store.touched):
        game.store.touched.clear()
        return
    due = set(game.book.standing) if everything else set()
    for _ in range(MAX_SETTLE_ROUNDS):
        book = game.book
        with game.within(game.step._replace(acting=book, settling=True)):
            for handler in book.standing:
                if game.store.touched:
                    _wake(game, due)
                if handler in due and game.book is book:
                    due.remove(handler)
                    react(game, handler, {})
        _wake(game, due)
        if game.book is not book:  # one of them changed the rules
            due = set(game.book.standing)
        if not due:
            return
    restless = next(handler for handler in game.book.standing if handler in due)
    fault = fault_in(restless, "The standing rules keep undoing each other's work.")
    uphold(game, Objection(restless.rule, fault), game.step.permitted_by)


def _wake(game: Game, due: set[Handler]) -> None:
    touched = game.store.touched
    while touched:
        due.update(game.book.watchers.get(touched.pop(), ()))


def bring_into_force(game: Game, enacted: Collection[int]) -> None:
    """Starts the rules that are new, and lets every standing rule have its say."""
    with game.within(game.step._replace(acting=game.book)):
        for handler in game.book.on.get("rule starts", ()):
            if handler.rule in enacted:
                react(game, handler, {})
        settle(game, everything=True)
