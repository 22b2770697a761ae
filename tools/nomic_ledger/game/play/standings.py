"""How the players stand: their order, their offices, their wins, and the rounds that have ended."""

from fractions import Fraction

from nomic_ledger.game.core import Game
from nomic_ledger.game.model.state import Round, fields_of
from nomic_ledger.game.rules.rulebook import Office
from nomic_ledger.game.state.store import clone
from nomic_ledger.game.state.values import as_number, stored_size


def standings(game: Game) -> list[str]:
    """Returns the handles, best first by the fields that are scores. Those who left come last."""
    scores = [(name, field.kind.choices) for name, field in game.book.fields["player"].items() if field.score]

    def position(handle: str) -> list[int | Fraction]:
        player = game.state["players"][handle]
        values = [(fields_of(player)[name], choices) for name, choices in scores]
        ranks = [
            choices.index(value) if value in choices else as_number(value) or 0 for value, choices in values
        ]
        return [player["active"], *ranks]

    return sorted(game.state["players"], key=position, reverse=True)


def holder_of(game: Game, office: Office) -> str | None:
    holder = game.state["game"].get(office.field)
    if office.key is not None:
        holder = holder.get(office.key) if isinstance(holder, dict) else None
    return holder if isinstance(holder, str) and holder in game.state["players"] else None


def win(game: Game, handle: str) -> None:
    game.require_allowed(["game", "winners"], handle)
    game.store.append(["winners"], handle)


def end_round(game: Game, title: str) -> None:
    """Stores the standings, the winners and the rules in force as a finished round."""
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
