"""Remember the rules that seals were cast under, so that a later amendment does not judge them."""

from collections.abc import Iterator
from contextlib import contextmanager

from nomic_ledger.game.core import Game
from nomic_ledger.game.model.state import Seal, State, Terms
from nomic_ledger.game.play.loading import load_modules
from nomic_ledger.game.rules.rulebook import Rulebook
from nomic_ledger.game.state.store import clone


@contextmanager
def keeping_terms(game: Game) -> Iterator[None]:
    """Wraps a change of one rule. If it alters how some seals would be judged, stores the former rules."""
    state, before = game.state, game.book
    moves = {
        box["move"]: None
        for box in state["_boxes"].values()
        if any(_former_terms(state, box["move"], seals[-1]) is None for seals in box["seals"].values())
    }
    prevailing = dict(state["_prevailing"])
    yield
    for move in moves:
        if (sources := _governing(before, move)) != _governing(game.book, move):
            no_prose = {"text": "", "_template": "", "readings": ""}
            rules = {str(rule): clone(before.rules[str(rule)]) | no_prose for rule in sources}
            game.store.append(["_former_terms"], Terms(move=move, rules=rules, prevailing=prevailing))


def _governing(book: Rulebook, move: str) -> dict[int, str]:
    """Returns the source of each rule that offers, checks or follows a move, or says what it takes."""
    return {
        rule: module.source
        for rule, module in book.modules.items()
        if any(handler.topic == move for handler in module.handlers)
        or any(name == move for name, _ in module.inputs)
        or (move == "vote" and module.vote_options)
    }


def _former_terms(state: State, move: str, seal: Seal) -> Terms | None:
    since = state["_former_terms"][seal.get("terms", 0) :]
    return next((terms for terms in since if terms["move"] == move), None)


class TermsOfBox:
    """The rulebooks that judge the seals of one box."""

    def __init__(self, game: Game, move: str) -> None:
        self.game, self.move = game, move
        self._books: dict[int, Rulebook] = {}

    def book_for(self, seal: Seal) -> Rulebook:
        """Returns the rules in force, but with the seal's move as it stood when the seal was cast."""
        game = self.game
        if (terms := _former_terms(game.state, self.move, seal)) is None:
            return game.step.acting
        if id(terms) not in self._books:
            modules = load_modules(game, terms["rules"])
            then: State = {**game.state, "rules": terms["rules"], "_prevailing": terms["prevailing"]}
            self._books[id(terms)] = game.step.acting.with_move_of(Rulebook(then, modules), self.move)
        return self._books[id(terms)]
