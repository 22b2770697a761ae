"""Record a win, and the end of a round."""

from nomic_ledger.game.core import Game
from nomic_ledger.game.model.state import Round, fields_of
from nomic_ledger.game.play.standings import standings
from nomic_ledger.game.state.store import clone
from nomic_ledger.game.state.values import stored_size


def win(game: Game, handle: str) -> None:
    game.require_allowed(["game", "winners"], handle)
    game.store.append(["winners"], handle)


def end_round(game: Game, title: str) -> None:
    state = game.state
    columns = {name: field.label for name, field in game.book.fields["player"].items() if not field.hidden}
    table = {}
    for handle in standings(game):
        if (player := state["players"][handle])["active"]:
            table[handle] = {name: clone(fields_of(player)[name]) for name in columns}
            game.meter.charge(20 + stored_size(table[handle]))
    game.meter.charge(10 * len(state["rules"]) + len(state["_rounds"]) + len(state["players"]))
    finished = Round(
        title=title,
        ended=game.now,
        winners=state["winners"][sum(len(each["winners"]) for each in state["_rounds"]) :],
        columns=columns,
        standings=table,
        rules={number: rule["amendment"] for number, rule in state["rules"].items()},
    )
    game.store.append(["_rounds"], finished)
