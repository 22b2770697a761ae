"""The moves that the game is waiting for particular players to make."""

from collections.abc import Callable

from nomic_ledger.game.core import Game
from nomic_ledger.game.model.state import Expectation
from nomic_ledger.game.play.shares import count_in_share, with_starter
from nomic_ledger.game.state.errors import Unfit
from nomic_ledger.game.state.limits import MAX_EXPECTED
from nomic_ledger.moves import Raw


def expect(game: Game, player: str, move: str, inputs: dict[str, Raw], by: str | None) -> None:
    """Waits for a move. If the game is waiting for just that already, only its time changes."""
    expected = game.state["_expected"]
    game.meter.charge(len(expected))
    for key, each in expected.items():
        if (each["player"], each["move"], each["inputs"]) == (player, move, inputs):
            game.store.set(["_expected", key, "by"], by)
            return
    if len(expected) >= MAX_EXPECTED and count_in_share(game, expected.values()) >= MAX_EXPECTED:
        raise Unfit(f"The game waits for at most {MAX_EXPECTED:,} moves at once.")
    wait = Expectation(player=player, move=move, inputs=inputs, since=game.now, by=by, rule=game.acting_rule)
    game.store.set(["_expected", str(game.store.count("deadline"))], with_starter(game, wait))


def end_waits(game: Game, is_over: Callable[[Expectation], bool]) -> None:
    """Stops waiting for each move for which `is_over` holds."""
    if expected := game.state["_expected"]:
        game.meter.charge(len(expected))
        for key in [key for key, each in expected.items() if is_over(each)]:
            game.meter.charge(len(expected) // 4)
            game.store.delete(["_expected", key])


def end_waits_for(game: Game, move: str, player: str | None, fits: Callable[[dict[str, Raw]], bool]) -> None:
    """Ends the waits for a move whose expected inputs fit: one player's, or with None everyone's."""

    def is_over(wait: Expectation) -> bool:
        return wait["move"] == move and player in (None, wait["player"]) and fits(wait["inputs"])

    end_waits(game, is_over)
