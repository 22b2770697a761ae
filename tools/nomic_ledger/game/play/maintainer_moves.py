"""The moves that only a maintainer makes, and that no rule may refuse: repair, carry-out and redact."""

from nomic_ledger.game.api.records import Proposal
from nomic_ledger.game.core import Game
from nomic_ledger.game.play.amending import apply_all
from nomic_ledger.game.play.calling import announce
from nomic_ledger.game.play.deadlines import retry_stuck
from nomic_ledger.game.play.forms import Values
from nomic_ledger.game.play.settling import bring_into_force, settle
from nomic_ledger.game.rules.rulebook import CALLED_OFF, REPAIRED
from nomic_ledger.game.state.errors import Refusal, as_fault
from nomic_ledger.language import STEPS, Fault


def repair(game: Game, mover: str, values: Values) -> None:
    """Makes a repair. It is refused only if its values alone break rules that worked before.

    So no rule can stop a repair that mends a rule or decides a vote.
    """
    book, undecided = game.book, set(game.state["_undecided"])
    point, steps_left = game.savepoint(), game.meter.left
    if (fault := _apply_repair(game, values)) is None:
        return
    if game.book is book and undecided <= game.state["_undecided"].keys():
        game.roll_back(point)
        if _tell_the_rules(game, [], []) is None:
            cause = f"The rules cannot work with the values that this repair gives. {fault}"
            remedy = "Give them in the shape that the rule keeps, or amend that rule too."
            raise Refusal(cause, remedy, "changes")
        game.meter.left = steps_left  # the rules were broken already, so the repair is made again
        _apply_repair(game, values)
    game.store.note(f"The repair stands, but the rules still fault. {fault}")


def _apply_repair(game: Game, values: Values) -> Fault | None:
    """Makes a repair's changes, and tells the rules. Returns their fault, if they fault on hearing of it."""
    book, undecided = game.book, list(game.state["_undecided"])
    game.store.note(f"The reason: {values['reason']}")
    apply_all(game, values["changes"], None)
    retry_stuck(game)
    enacted = [number for number in game.book.modules if number not in book.modules]
    decided = [slug for slug in undecided if slug not in game.state["_undecided"]]
    return _tell_the_rules(game, enacted, decided)


def _tell_the_rules(game: Game, enacted: list[int], decided: list[str]) -> Fault | None:
    """Starts the new rules, and raises the repair's events. If the rules fault, that much is taken back."""
    point = game.savepoint()
    try:
        with game.within(game.step._replace(acting=game.book, meter=game.new_meter(STEPS))):
            bring_into_force(game, enacted)
            for slug in decided:
                announce(game, CALLED_OFF, {"proposal": Proposal(game, slug)})
            announce(game, REPAIRED, {})
            settle(game)
    except Exception as error:
        game.roll_back(point)
        return as_fault(error, None)
    return None


def carry_out(game: Game, mover: str, values: Values) -> None:
    """Applies the changes that a maintainer has spelt out for an adopted proposal that was only prose."""
    slug = str(values["proposal"])
    proposal = game.state["proposals"][slug]
    name = f"Proposal {proposal['number']}"
    if proposal["status"] != "adopted":
        cause = f"{name} is {proposal['status']}."
        raise Refusal(cause, "Only an adopted proposal is carried out.", "proposal")
    if proposal["changes"] or "_carried_out" in proposal:
        cause = "has been carried out already" if "_carried_out" in proposal else "had changes of its own"
        raise Refusal(f"{name} {cause}.", "Make a new proposal, or a repair.", "proposal")
    if not proposal["applied"]:
        raise Refusal(f"{name} was given no effect by the rules.", "Make a repair.", "proposal")
    with game.caused_by(proposal.get("_applied_by")):
        game.store.set(["proposals", slug, "_carried_out"], values["changes"])
        apply_all(game, values["changes"], slug)


def redact(game: Game, mover: str, values: Values) -> None:
    """Notes a redaction. The ledger takes the words down, since it has the bodies."""
    game.store.note(f"The words of {values['path']} are taken down. The reason: {values['reason']}")
