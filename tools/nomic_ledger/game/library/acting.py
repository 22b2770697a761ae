"""The functions with which rule code changes the game, other than by assigning to a field."""

from collections.abc import MutableSequence
from typing import Any

from nomic_ledger.game.api.arguments import handle_argument, sentence, slug_argument, whole_argument
from nomic_ledger.game.api.records import Player, Proposal, rule_record
from nomic_ledger.game.core import Amending, Game
from nomic_ledger.game.library.offering import offer
from nomic_ledger.game.model.state import Change
from nomic_ledger.game.play.amending import apply_as, apply_one
from nomic_ledger.game.play.calling import announce
from nomic_ledger.game.play.closing import give_effect
from nomic_ledger.game.play.deadlines import decide
from nomic_ledger.game.play.draws import draw_index, note_draw, roll
from nomic_ledger.game.play.expecting import end_waits
from nomic_ledger.game.play.standings import end_round, win
from nomic_ledger.game.play.value_changes import change_values
from nomic_ledger.game.rules.changes import read_change, verb_of
from nomic_ledger.game.rules.rulebook import CALLED_OFF
from nomic_ledger.game.state.dice import looks_like_dice, read_dice
from nomic_ledger.game.state.errors import Refusal, Unfit, listed
from nomic_ledger.game.state.kinds import WholeKind
from nomic_ledger.game.state.limits import BLUNDER_STEPS, MAX_TITLE, PARSE_STEPS
from nomic_ledger.game.state.values import stored_size, to_raw, to_stored
from nomic_ledger.language import Fault, Misuse


@offer(200)
def _reject(game: Game, /, proposal: Any) -> None:
    slug = slug_argument(game, proposal)
    if slug not in game.state["_undecided"] or slug == game.step.closing:
        raise Unfit("Only a proposal that is undecided, and not being counted, can be rejected.")
    game.require_allowed(["proposals", slug, "status"], "rejected")
    decide(game, slug, "rejected")
    announce(game, CALLED_OFF, {"proposal": Proposal(game, slug)})


@offer(100)
def _apply_changes(game: Game, /, proposal: Any) -> bool:
    slug, step = slug_argument(game, proposal), game.step
    if slug != step.closing or game.state["proposals"][slug]["status"] != "adopted" or step.amending:
        raise Misuse('apply_changes belongs in an @on("proposal adopted") function, for that proposal.')
    return give_effect(game, slug)


@offer(100)
def _change(game: Game, /, **parts: Any) -> bool:
    amending = game.step.amending
    if amending is None and game.calls:
        return _change_as_a_rule(game, parts)
    if not (amending and amending.running):
        raise Misuse("change works only in a run, or in a function that no other change has set off.")
    change = _read(game, parts, amending.is_repair)
    amending.running = "run" in change
    try:
        apply_one(game, change)
    finally:
        amending.running = True
    return True


def _read(game: Game, parts: dict[str, Any], repairing: bool) -> Change:
    raw = to_raw(to_stored({name.removesuffix("_"): part for name, part in parts.items()}, game.meter))
    game.meter.charge(PARSE_STEPS * stored_size(raw))
    change, refusals = read_change(raw, repairing)
    if refusals:
        raise Unfit(refusals[0].cause, refusals[0].remedy)
    return change


def _change_as_a_rule(game: Game, parts: dict[str, Any]) -> bool:
    """Makes a change that a rule's function asked for, and returns whether it was made.

    If a move's own function asked for it, a refusal voids the move.
    """
    caller = game.calls[-1]
    rule, point = rule_record(game, caller.rule), game.savepoint()
    try:
        change = _read(game, parts, False)
        if verb_of(change) in ("player", "game"):  # the rule could assign them, so this is no amendment
            change_values(game, change)
        else:
            apply_as(game, [change], Amending(len(game.calls), rule=(rule.key, rule.version)))
    except Refusal as error:
        refusal = Refusal(error.cause, error.remedy, rule=error.rule)
    except Unfit as unfit:
        refusal = unfit.as_refusal()
    except Fault as fault:
        if game.meter.left <= 0:
            raise
        refusal = Refusal(f"The change is refused, since it faults. {fault}", rule=fault.rule)
    else:
        return True
    game.roll_back(point)
    game.meter.charge(BLUNDER_STEPS)
    if caller.decorator == "move":
        raise refusal
    game.survived.append(refusal)
    game.store.note(f"Rule {rule.key} cannot make its change. {refusal}")
    return False


@offer(100)
def _remove_player(game: Game, /, handle: Any) -> None:
    leaver = Player(game, handle_argument(game, handle))
    if leaver.data["active"]:
        path = ["players", leaver.key, "active"]
        game.require_allowed(path, False)
        game.store.set(path, False)
        end_waits(game, lambda wait: wait["player"] == leaver.key)
        announce(game, "player leaves", {"leaver": leaver})


@offer(100)
def _win(game: Game, /, handle: Any) -> None:
    win(game, handle_argument(game, handle))


@offer(500)
def _end_round(game: Game, /, title: Any) -> None:
    end_round(game, sentence(game, title, MAX_TITLE))


@offer(100)
def _draw(game: Game, /, options: Any) -> Any:
    if not isinstance(options, MutableSequence | tuple) or not options:
        raise Misuse("draw takes a list with at least one thing in it.")
    if len(options) == 1:
        return options[0]
    drawn = options[draw_index(game, len(options))]
    names = listed([sentence(game, options[index]) for index in range(min(len(options), 13))], "and")
    note_draw(game, f"among {names}, gives {sentence(game, drawn)}")
    return drawn


@offer(100)
def _roll(game: Game, /, sides: Any) -> int:
    if isinstance(sides, str):  # as a setting gives it: dice, or a plain number
        is_dice = looks_like_dice(sides)
        return roll(game, read_dice(sides)) if is_dice else int(WholeKind().parse(sides, game.state))
    if whole_argument(sides, "The number of sides") < 1:
        raise Misuse("A die has at least one side.")
    face = draw_index(game, sides) + 1
    note_draw(game, f"from 1 to {sides}, gives {face}")
    return face
