"""Acts: what players do under rules that are only prose, with dice and changes to hand-kept values."""

from nomic_ledger.game.core import Game
from nomic_ledger.game.model.effects import HEADLINE
from nomic_ledger.game.model.state import LAPSES, Act, Change
from nomic_ledger.game.play.by_hand.alterations import alterations_since, held_now, reversal_of
from nomic_ledger.game.play.by_hand.kept_values import change_by_hand, change_of, recorder_of, values_in
from nomic_ledger.game.play.deadlines import clock_resumes, schedule_event
from nomic_ledger.game.play.draws import roll
from nomic_ledger.game.play.expecting import end_waits_for, expect
from nomic_ledger.game.play.forms import Values
from nomic_ledger.game.play.rule_moves import require_player
from nomic_ledger.game.play.settling import settle
from nomic_ledger.game.play.value_changes import Roller
from nomic_ledger.game.rules.changes import read_change, verb_of
from nomic_ledger.game.state.dice import Dice, read_dice
from nomic_ledger.game.state.errors import Refusal, Unfit, listed, refusing_unfit
from nomic_ledger.game.state.limits import ACT_DAYS, MAX_DICE
from nomic_ledger.game.state.store import clone
from nomic_ledger.game.state.times import DAY, later
from nomic_ledger.language import Fault


def make_act_move(game: Game, name: str, mover: str, values: Values) -> None:
    """Makes the move `act`, `agree` or `undo`, under the rule that allows acts."""
    require_player(game, mover)
    make = {"act": _act, "agree": _agree, "undo": _undo}[name]
    with game.caused_by(game.book.acts_rule), refusing_unfit():
        make(game, mover, values)


def _act(game: Game, mover: str, values: Values) -> None:
    """Enters an act, and performs it at once unless others must agree."""
    acts, path = game.state["_acts"], str(game.step.move)
    earlier = None if game.step.trial else next((n for n, each in acts.items() if each["path"] == path), None)
    if earlier:
        raise Refusal(f"This is act {earlier}, and an act cannot be edited.", "Undo it, or send a new one.")
    with refusing_unfit("roll"):
        dice = read_dice(values["roll"]).text if values["roll"] else ""
    number, changes = str(len(acts) + 1), _changes_of(game, mover, values)
    made = Act(
        player=mover,
        path=path,
        rule=values["rule"],
        status="waiting",
        changes=changes,
        roll=dice,
        waits_for=[],
        alterations=[],
    )
    game.store.set(["_acts", number], made)
    if others := _who_must_agree(game, mover, changes):
        _try_every_roll(game, number)
        game.store.note(f"{mover} offers act {number}", [HEADLINE])
        _wait_for(game, number, others)
    else:
        game.store.note(f"{mover} {'rolls' if dice and not changes else 'acts'} (act {number})", [HEADLINE])
        _perform(game, number)


def _changes_of(game: Game, mover: str, values: Values) -> list[Change]:
    """Returns an act's changes: one for each value in `set` and `add`, and then those in `changes`."""
    changes = []
    for part in ("set", "add"):
        for name, raw in (values[part] or {}).items():
            change, refusals = read_change({"player": mover, part: {name: raw}})
            if refusals:
                raise refusals[0]
            named = change["add"] if part == "add" else change["set"]
            # The game's own values may be named here too, since no player has one of that name.
            is_the_games = game.book.by_hand.get(next(iter(named)), ("player",))[0] == "game"
            changes.append(change_of(None if is_the_games else mover, part, named))
    for index, change in enumerate(values["changes"]):
        if verb_of(change) not in ("player", "game"):
            cause = "An act changes only values that are kept by hand."
            raise Refusal(cause, "Make a proposal for anything else.", f"changes.{index}")
    return [*changes, *clone(values["changes"])]


def _who_must_agree(game: Game, mover: str, changes: list[Change]) -> list[str]:
    values = (value for change in changes for value in values_in(game, change))
    recorders = dict.fromkeys(recorder_of(game, value) for value in values)
    return [handle for handle in recorders if handle is not None and handle != mover]


def _wait_for(game: Game, number: str, handles: list[str]) -> None:
    until = later(clock_resumes(game), ACT_DAYS * DAY)
    game.store.set(["_acts", number, "waits_for"], handles)
    for handle in handles:
        expect(game, handle, "agree", {"act": number}, until)
    schedule_event(game, LAPSES, until, {"act": int(number)})


def _stop_waiting(game: Game, number: str) -> None:
    game.store.set(["_acts", number, "waits_for"], [])
    end_waits_for(game, "agree", None, lambda inputs: inputs == {"act": number})
    if key := _lapse_of(game, number):
        game.store.delete(["_deadlines", key])


def _lapse_of(game: Game, number: str) -> str | None:
    """Returns the id of the deadline at which a waiting act lapses, or None if it is not waiting."""
    wanted = LAPSES, {"act": int(number)}
    deadlines = game.state["_deadlines"].items()
    return next((key for key, each in deadlines if (each["event"], each.get("args")) == wanted), None)


def _make_changes(game: Game, number: str, changes: list[Change], roller: Roller) -> None:
    for change in changes:
        change_by_hand(game, game.state["_acts"][number]["player"], change, f"Act {number}", roller)


def _try_every_roll(game: Game, number: str) -> list[Dice]:
    """Returns the dice in an act's changes. Raises if the changes fail with all low or with all high.

    So whether an act is void never depends on its roll, and a void act hides no bad one.
    """
    found: list[Dice] = []

    def lowest(game: Game, dice: Dice) -> int:
        found.append(dice)
        return dice.lowest

    for roller in (lowest, lambda game, dice: dice.highest):
        try:
            with game.taken_back():
                _make_changes(game, number, game.state["_acts"][number]["changes"], roller)
        except Unfit as unfit:
            because = " An act must be possible whatever its dice give." if found else ""
            raise Unfit(unfit.cause + because, unfit.remedy) from None
    if sum(dice.size for dice in found) > MAX_DICE:
        raise Unfit(f"An act's changes have at most {MAX_DICE} dice.", "Split it in two acts.")
    return found


def _perform(game: Game, number: str) -> None:
    """Rolls an act's dice and makes its changes. If a rule objects to the roll, only the dice stand."""
    made = game.state["_acts"][number]
    in_changes = _try_every_roll(game, number)
    if made["roll"]:
        roll(game, read_dice(made["roll"]))
    totals = iter([roll(game, dice) for dice in in_changes])
    point = game.savepoint()
    before = held_now(game, [value for change in made["changes"] for value in values_in(game, change)])
    try:
        game.store.reason = f"act {number}"
        _make_changes(game, number, made["changes"], lambda game, dice: next(totals))
        game.store.set(["_acts", number, "alterations"], alterations_since(game, before))
        game.store.set(["_acts", number, "status"], "done")
        settle(game)
    except (Refusal, Unfit, Fault) as error:
        if not in_changes:
            raise
        game.roll_back(point)  # some rule's code objects to this very roll
        game.store.set(["_acts", number, "status"], "failed")
        game.store.note(f"Act {number} changes nothing, though its dice stand. {error}")


def _act_named(game: Game, values: Values) -> tuple[str, Act, bool]:
    """Returns the act that a move names, and whether it is waiting for anyone."""
    number, acts = str(values["act"]), game.state["_acts"]
    if number not in acts:
        remedy = f"The last is act {len(acts)}." if acts else "Nobody has acted yet."
        raise Refusal(f"There is no act {number}.", remedy, "act")
    return number, acts[number], _lapse_of(game, number) is not None


def _agree(game: Game, mover: str, values: Values) -> None:
    """Records one player's agreement. After the last, it performs the act or its undoing."""
    number, made, is_waiting = _act_named(game, values)
    if not is_waiting:
        cause = f"Act {number} is {_final_status(made)}, and waits for nobody."
        raise Refusal(cause, "Send a new act.", "act")
    if mover not in made["waits_for"]:
        cause = f"Act {number} waits for {listed(made['waits_for'], 'and')}, and not for {mover}."
        raise Refusal(cause, "Leave it to them.", "act")
    undoing = made["status"] == "undoing"
    game.store.note(f"{mover} agrees to {'undo ' if undoing else ''}act {number}", [HEADLINE])
    if others := [handle for handle in made["waits_for"] if handle != mover]:
        game.store.set(["_acts", number, "waits_for"], others)
        end_waits_for(game, "agree", mover, lambda inputs: inputs == {"act": number})
        game.store.note(f"It still waits for {listed(others, 'and')}.")
        return
    _stop_waiting(game, number)
    if undoing:
        _take_back(game, number)
    else:
        _perform(game, number)


def _undo(game: Game, mover: str, values: Values) -> None:
    """Takes back an act. One that still waits is called off, by its player or by one whom it waits for."""
    number, made, is_waiting = _act_named(game, values)
    if is_waiting and made["status"] == "undoing":
        cause = f"The undoing of act {number} waits for {listed(made['waits_for'], 'and')}."
        raise Refusal(cause, f'They send "agree" for act {number}, or let it lapse.', "act")
    if not is_waiting and _final_status(made) != "done":
        cause = f"Act {number} is {_final_status(made)}, so there is nothing to undo."
        raise Refusal(cause, "Leave it.", "act")
    concerned = [made["player"], *made["waits_for"]] if is_waiting else [made["player"]]
    if not made["alterations"] and mover not in concerned:
        raise Refusal(f"Only {listed(concerned)} may call off act {number}.", "Ask them to.", "act")
    if is_waiting:
        game.store.note(f"{mover} calls off act {number}", [HEADLINE])
        _stop_waiting(game, number)
        game.store.set(["_acts", number, "status"], "called off")
        return
    reversals = [reversal_of(game, each) for each in made["alterations"]]
    if others := _who_must_agree(game, mover, reversals):
        game.store.note(f"{mover} asks to undo act {number}", [HEADLINE])
        game.store.set(["_acts", number, "status"], "undoing")
        _wait_for(game, number, others)
    else:
        game.store.note(f"{mover} undoes act {number}", [HEADLINE])
        _take_back(game, number)


def _take_back(game: Game, number: str) -> None:
    game.store.reason = f"act {number} is undone"
    alterations = game.state["_acts"][number]["alterations"]
    _make_changes(game, number, [reversal_of(game, each) for each in alterations], roll)
    game.store.set(["_acts", number, "status"], "undone")
    settle(game)


def lapse(game: Game, number: str) -> None:
    """Ends the wait of an act, or of its undoing, to which not all have agreed in time."""
    made = game.state["_acts"][number]
    what = f"The undoing of act {number}" if made["status"] == "undoing" else f"Act {number}"
    game.store.note(f"{what} lapses, as {listed(made['waits_for'], 'and')} did not agree", [HEADLINE])
    game.store.set(["_acts", number, "status"], _final_status(made))
    _stop_waiting(game, number)


def _final_status(made: Act) -> str:
    """Returns the status that an act has if nobody else agrees."""
    return {"waiting": "lapsed", "undoing": "done"}.get(made["status"], made["status"])
