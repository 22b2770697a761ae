"""The moves that need no rule code: a maintainer's, and keeping a value by hand."""

from collections.abc import Callable

from nomic_ledger.game.core import Game
from nomic_ledger.game.play import acts
from nomic_ledger.game.play.amending import apply_all
from nomic_ledger.game.play.forms import Values
from nomic_ledger.game.play.hand_keeping import record
from nomic_ledger.game.play.repairing import repair
from nomic_ledger.game.state.errors import Refusal, Unfit

EngineMove = Callable[[Game, str, Values], str | None]  # gives the proposal that it concerns, if any


def _carry_out(game: Game, mover: str, values: Values) -> str | None:
    slug = str(values["proposal"])
    proposal = game.state["proposals"][slug]
    name = f"Proposal {proposal['number']}"
    if proposal["status"] != "adopted":
        raise Refusal(
            f"{name} is {proposal['status']}.", "Only an adopted proposal is carried out.", "proposal"
        )
    if proposal["changes"] or "_carried_out" in proposal:
        cause = "has been carried out already" if "_carried_out" in proposal else "had changes of its own"
        raise Refusal(f"{name} {cause}.", "Make a new proposal, or a repair.", "proposal")
    if not proposal["applied"]:
        raise Refusal(f"{name} was given no effect by the rules.", "Make a repair.", "proposal")
    with game.caused_by(proposal.get("_applied_by")):
        game.store.set(["proposals", slug, "_carried_out"], values["changes"])
        apply_all(game, values["changes"], slug)
    return slug


def _redact(game: Game, mover: str, values: Values) -> str | None:
    # The ledger takes them down, since it has the bodies.
    game.store.note(f"The words of {values['path']} are taken down. The reason: {values['reason']}")
    return None


def _under_the_rule_of_acts(make: Callable[[Game, str, Values], None]) -> EngineMove:
    def made(game: Game, mover: str, values: Values) -> None:
        try:
            with game.caused_by(game.book.acts_rule):
                make(game, mover, values)
        except Unfit as unfit:
            raise unfit.as_refusal() from None

    return made


ENGINE_MOVES: dict[str, EngineMove] = {
    "repair": repair,
    "carry-out": _carry_out,
    "redact": _redact,
    "record": record,
    "act": _under_the_rule_of_acts(acts.act),
    "agree": _under_the_rule_of_acts(acts.agree),
    "undo": _under_the_rule_of_acts(acts.undo),
}
