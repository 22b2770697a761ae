"""The functions with which rule code refuses, explains, and says whom the game is waiting for."""

from collections.abc import MutableSequence
from typing import Any, NoReturn

from nomic_ledger.game.api.arguments import handle_argument, sentence, text_argument, time_argument
from nomic_ledger.game.core import Game
from nomic_ledger.game.library.offering import offer
from nomic_ledger.game.model.effects import HEADLINE, REMARK
from nomic_ledger.game.play.deadlines import due_time
from nomic_ledger.game.play.expecting import end_waits_for, expect
from nomic_ledger.game.state.errors import Refusal, Unfit, listed, quoted, suggestion
from nomic_ledger.game.state.limits import MAX_TITLE
from nomic_ledger.game.state.lookups import slug_of
from nomic_ledger.game.state.values import (
    includes,
    raw_values,
    shown,
    stored_key,
    stored_size,
    to_stored,
)
from nomic_ledger.language import Misuse
from nomic_ledger.moves import Raw

MAX_EXPECTED_INPUTS = 1_000  # characters; they go into a link


@offer(10)
def _refuse(game: Game, /, cause: Any, remedy: Any = "") -> NoReturn:
    amending = game.step.amending
    rule = None if amending and amending.running else game.store.rule
    raise Refusal(sentence(game, cause), sentence(game, remedy), rule=rule)


@offer(2)
def _require(game: Game, /, condition: Any, cause: Any, remedy: Any = "") -> None:
    if not condition:
        _refuse(game, cause, remedy)


@offer(20)
def _say(game: Game, /, text: Any) -> None:
    game.store.say(sentence(game, text))


@offer(20)
def _headline(game: Game, /, text: Any) -> None:
    game.store.say(sentence(game, text, MAX_TITLE), [HEADLINE])


@offer(10)
def _because(game: Game, /, text: Any) -> None:
    game.store.reason = None if text is None else sentence(game, text, MAX_TITLE)


@offer(30)
def _remark(game: Game, /, proposal: Any, voter: Any, text: Any) -> None:
    about = [REMARK, slug_of(game.state, stored_key(proposal)), handle_argument(game, voter)]
    game.store.say(sentence(game, text, MAX_TITLE), about)


@offer(10)
def _names(game: Game, /, things: Any) -> str:
    if not isinstance(things, MutableSequence | tuple):
        raise Misuse("names takes a list.")
    return listed(map(shown, to_stored(things, game.meter)), "and") or "nobody"


def _inputs(game: Game, inputs: dict[str, Any]) -> dict[str, Raw]:
    # An input may be called `by` or `player` too, and is then written `by_` or `player_`.
    stored = {name.removesuffix("_"): to_stored(value, game.meter) for name, value in inputs.items()}
    if stored_size(stored) > MAX_EXPECTED_INPUTS:
        raise Misuse(f"The inputs of an expected move are at most {MAX_EXPECTED_INPUTS:,} characters long.")
    return raw_values(stored)


@offer(100)
def _expect(game: Game, player: Any, move: Any, /, by: Any = None, **inputs: Any) -> None:
    handle, name = handle_argument(game, player), text_argument(move, "A move's name")
    if name not in game.book.move and name not in game.step.acting.move:
        raise Unfit(f"There is no move {quoted(name)}.", suggestion(name, game.book.move))
    if game.state["players"][handle]["active"]:
        time = None if by is None else due_time(game, time_argument(game, by))
        expect(game, handle, name, _inputs(game, inputs), time)


@offer(50)
def _stop_expecting(game: Game, move: Any, /, player: Any = None, **inputs: Any) -> None:
    name, given = text_argument(move, "A move's name"), _inputs(game, inputs)
    handle = None if player is None else handle_argument(game, player)
    end_waits_for(game, name, handle, lambda expected: includes(expected, given))
